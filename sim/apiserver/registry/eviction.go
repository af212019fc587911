package registry

import (
	"context"
	"time"

	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	policyclient "k8s.io/client-go/kubernetes/typed/policy/v1"
	podstore "k8s.io/kubernetes/pkg/registry/core/pod/storage"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

func init() {
	// Requests to a cluster take turns, so a conflict would be the same on every retry.
	podstore.EvictionsRetry.Steps = 1
}

// evictions is upstream's eviction subresource, reading the budgets of the request's cluster.
type evictions struct {
	*podstore.EvictionREST
	options generic.RESTOptionsGetter
}

func (e evictions) Create(ctx context.Context, name string, object runtime.Object, validate rest.ValidateObjectFunc, options *metav1.CreateOptions) (runtime.Object, error) {
	bound, err := podstore.NewStorage(e.options, kubelets{}, nil, budgets{ex: exchange.From(ctx)}, nil)
	if err != nil {
		return nil, err
	}
	return bound.Eviction.Create(ctx, name, object, validate, options)
}

// budgets has the three calls of a PodDisruptionBudget client that an eviction makes.
type budgets struct {
	policyclient.PodDisruptionBudgetInterface
	ex        *exchange.Exchange
	namespace string
}

func (b budgets) PodDisruptionBudgets(namespace string) policyclient.PodDisruptionBudgetInterface {
	b.namespace = namespace
	return b
}

func (b budgets) Get(_ context.Context, name string, _ metav1.GetOptions) (*policyv1.PodDisruptionBudget, error) {
	if budget := store.Get[*policyv1.PodDisruptionBudget](b.ex.Store, b.namespace, name); budget != nil {
		return budget.DeepCopy(), nil
	}
	return nil, apierrors.NewNotFound(policyv1.Resource("poddisruptionbudgets"), name)
}

func (b budgets) List(context.Context, metav1.ListOptions) (*policyv1.PodDisruptionBudgetList, error) {
	list := &policyv1.PodDisruptionBudgetList{}
	for _, budget := range store.List[*policyv1.PodDisruptionBudget](b.ex.Store, b.namespace) {
		list.Items = append(list.Items, *budget.DeepCopy())
	}
	return list, nil
}

// UpdateStatus first puts the times that the eviction read from the wall clock on the simulated one.
func (b budgets) UpdateStatus(_ context.Context, budget *policyv1.PodDisruptionBudget, _ metav1.UpdateOptions) (*policyv1.PodDisruptionBudget, error) {
	now := metav1.NewTime(b.ex.Now.Truncate(time.Second))
	for pod, evicted := range budget.Status.DisruptedPods {
		if evicted.Nanosecond() != 0 {
			budget.Status.DisruptedPods[pod] = now
		}
	}
	for i, condition := range budget.Status.Conditions {
		if condition.LastTransitionTime.Nanosecond() != 0 {
			budget.Status.Conditions[i].LastTransitionTime = now
		}
	}
	return budget, b.ex.Loopback.UpdateStatus(budget)
}
