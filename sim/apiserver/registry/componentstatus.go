package registry

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	api "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/probe"
	"k8s.io/kubernetes/pkg/registry/core/componentstatus"

	"glassplane/sim/apiserver/etcd"
	"glassplane/sim/apiserver/exchange"
)

// componentStatuses is upstream's ComponentStatus, probing the request's cluster.
type componentStatuses struct{ *componentstatus.REST }

func newComponentStatuses() componentStatuses {
	return componentStatuses{componentstatus.NewStorage(nil)}
}

func (componentStatuses) bound(ctx context.Context) *componentstatus.REST {
	stopped := exchange.From(ctx).IsStopped
	servers := map[string]componentstatus.Server{
		"scheduler":          healthCheck{stopped("kube-scheduler"), 10259},
		"controller-manager": healthCheck{stopped("kube-controller-manager"), 10257},
		"etcd-0":             healthCheck{stopped(etcd.Process), 2379},
	}
	return componentstatus.NewStorage(func() map[string]componentstatus.Server { return servers })
}

func (c componentStatuses) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	return c.bound(ctx).Get(ctx, name, options)
}

func (c componentStatuses) List(ctx context.Context, options *metainternalversion.ListOptions) (runtime.Object, error) {
	reply, err := c.bound(ctx).List(ctx, options)
	if list, ok := reply.(*api.ComponentStatusList); ok {
		slices.SortFunc(list.Items, func(a, b api.ComponentStatus) int { return cmp.Compare(a.Name, b.Name) })
	}
	return reply, err
}

type healthCheck struct {
	stopped bool
	port    int
}

func (h healthCheck) DoServerCheck() (probe.Result, string, error) {
	if h.stopped {
		return probe.Failure, fmt.Sprintf(`Get "https://127.0.0.1:%d/healthz": dial tcp 127.0.0.1:%[1]d: connect: connection refused`, h.port), nil
	}
	return probe.Success, "ok", nil
}
