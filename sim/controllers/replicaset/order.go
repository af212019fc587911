package replicaset

import (
	"slices"
	"sort"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// inDeletionOrder returns the pods with the one that would be missed least first.
func inDeletionOrder(c *control.Context, owner store.Object, pods []*corev1.Pod) []*corev1.Pod {
	crowd := relativesByNode(c.Store, owner)
	order := controller.ActivePodsWithRanks{Pods: slices.Clone(pods), Now: metav1.NewTime(c.Now())}
	for _, pod := range pods {
		order.Rank = append(order.Rank, crowd[pod.Spec.NodeName])
	}
	sort.Stable(order)
	return order.Pods
}

// relativesByNode counts each node's pods of the same Deployment, old and new alike,
// so that a rollout leaves them spread out.
func relativesByNode(s *store.Store, owner store.Object) map[string]int {
	parent := metav1.GetControllerOfNoCopy(owner)
	if parent == nil {
		return nil
	}
	var selectors []labels.Selector
	for _, sibling := range store.List[*appsv1.ReplicaSet](s, owner.GetNamespace()) {
		if ref := metav1.GetControllerOfNoCopy(sibling); ref != nil && ref.UID == parent.UID {
			selectors = append(selectors, workload.Selector(sibling))
		}
	}
	crowd := map[string]int{}
	for _, pod := range store.List[*corev1.Pod](s, owner.GetNamespace()) {
		matches := func(selector labels.Selector) bool { return selector.Matches(labels.Set(pod.Labels)) }
		if controller.IsPodActive(pod) && slices.ContainsFunc(selectors, matches) {
			crowd[pod.Spec.NodeName]++
		}
	}
	return crowd
}
