package disruption

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// expectation is how many pods a budget should have, and how many of them must stay healthy.
type expectation struct {
	pods, healthy int32
	// unmanaged counts the pods that were left out because they have no controller.
	unmanaged int
}

// expect works out a budget's numbers. A whole number in minAvailable needs only the pods; the
// other forms are relative to the replicas that the pods' controllers want. Percentages round up.
func expect(objects *store.Store, budget *policyv1.PodDisruptionBudget, pods []*corev1.Pod) (expectation, error) {
	minimum, maximum := budget.Spec.MinAvailable, budget.Spec.MaxUnavailable
	if minimum == nil && maximum == nil {
		return expectation{}, nil
	}
	if minimum != nil && minimum.Type == intstr.Int {
		return expectation{pods: int32(len(pods)), healthy: minimum.IntVal}, nil
	}

	var want expectation
	counted := map[types.UID]bool{}
	for _, pod := range pods {
		if metav1.GetControllerOfNoCopy(pod) == nil {
			want.unmanaged++
			continue
		}
		owner, replicas, err := scaleOf(objects, pod)
		if err != nil {
			return expectation{}, err
		}
		if !counted[owner] {
			counted[owner] = true
			want.pods += replicas
		}
	}
	if minimum != nil {
		healthy, err := intstr.GetScaledValueFromIntOrPercent(minimum, int(want.pods), true)
		want.healthy = int32(healthy)
		return want, err
	}
	unavailable, err := intstr.GetScaledValueFromIntOrPercent(maximum, int(want.pods), true)
	want.healthy = max(want.pods-int32(unavailable), 0)
	return want, err
}

// controllerOf returns an object's controller, or nil.
func controllerOf(objects *store.Store, object store.Object) store.Object {
	if ref := metav1.GetControllerOfNoCopy(object); ref != nil {
		if owner := objects.Object(control.OwnerKey(object.GetNamespace(), *ref)); owner != nil && owner.GetUID() == ref.UID {
			return owner
		}
	}
	return nil
}

// scaleOf returns the workload that a pod with a controller belongs to, and the replicas it wants.
func scaleOf(objects *store.Store, pod *corev1.Pod) (types.UID, int32, error) {
	switch owner := controllerOf(objects, pod).(type) {
	case nil:
		return "", 0, fmt.Errorf("found no controllers for pod %q", pod.Name)
	case *appsv1.ReplicaSet:
		if deployment, ok := controllerOf(objects, owner).(*appsv1.Deployment); ok {
			return deployment.UID, *deployment.Spec.Replicas, nil
		}
		return owner.UID, *owner.Spec.Replicas, nil
	case *appsv1.Deployment:
		return owner.UID, *owner.Spec.Replicas, nil
	case *appsv1.StatefulSet:
		return owner.UID, *owner.Spec.Replicas, nil
	case *corev1.ReplicationController:
		return owner.UID, *owner.Spec.Replicas, nil
	case *unstructured.Unstructured:
		replicas, err := customScale(objects, owner)
		return owner.GetUID(), replicas, err
	default:
		resource, _ := meta.UnsafeGuessKindToResource(store.KindOf(owner))
		return "", 0, noScale(resource.GroupResource())
	}
}

// customScale reads a custom resource's replicas from where its definition says they are.
func customScale(objects *store.Store, owner *unstructured.Unstructured) (int32, error) {
	kind := owner.GroupVersionKind()
	resource := schema.GroupResource{Group: kind.Group}
	for _, definition := range store.List[*apiextensionsv1.CustomResourceDefinition](objects, "") {
		if definition.Spec.Group != kind.Group || definition.Spec.Names.Kind != kind.Kind {
			continue
		}
		resource.Resource = definition.Spec.Names.Plural
		for _, version := range definition.Spec.Versions {
			if version.Name == kind.Version && version.Subresources != nil && version.Subresources.Scale != nil {
				path := strings.Split(strings.TrimPrefix(version.Subresources.Scale.SpecReplicasPath, "."), ".")
				replicas, _, err := unstructured.NestedInt64(owner.Object, path...)
				return int32(replicas), err
			}
		}
	}
	return 0, noScale(resource)
}

func noScale(resource schema.GroupResource) error {
	return fmt.Errorf("%s does not implement the scale subresource", resource)
}
