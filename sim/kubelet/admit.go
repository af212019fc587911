package kubelet

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim/store"
)

// admit takes a pod on, unless it cannot run here. Only one that went round the scheduler is refused.
func (w *podWorker) admit() bool {
	w.pod.Status.StartTime = new(w.Timestamp())
	reason, message := w.misfit()
	if reason == "" {
		return true
	}
	w.Event(w.pod, corev1.EventTypeWarning, reason, "%s", message)
	w.fail(reason, "Pod was rejected: "+message)
	w.Fail("Reject", "Refused to run Pod %s. %s.", w.pod.Name, message)
	return false
}

func (w *podWorker) misfit() (reason, message string) {
	if w.refusedForPressure() {
		return evicted, "The node had condition: [MemoryPressure]. "
	}
	used := corev1.ResourceList{}
	for entry := range w.Store.Range(store.KeyOf(w.pod).GroupKind(), "") {
		other := entry.Object.(*corev1.Pod)
		if other.Spec.NodeName == w.Node && other.Status.StartTime != nil && !podutil.IsPodTerminal(other) {
			for name, quantity := range requests(other) {
				quantity.Add(used[name])
				used[name] = quantity
			}
		}
	}
	wanted := requests(w.pod)
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		value := (*resource.Quantity).Value
		if name == corev1.ResourceCPU {
			value = (*resource.Quantity).MilliValue
		}
		want, have, capacity := value(new(wanted[name])), value(new(used[name])), value(new(w.node.Status.Allocatable[name]))
		if want > 0 && want > capacity-have {
			return "OutOf" + string(name), fmt.Sprintf("Node didn't have enough resource: %s, requested: %d, used: %d, capacity: %d", name, want, have, capacity)
		}
	}
	if matches, _ := nodeaffinity.GetRequiredNodeAffinity(w.pod).Match(w.node); !matches {
		return "NodeAffinity", "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector"
	}
	return "", ""
}

func requests(pod *corev1.Pod) corev1.ResourceList {
	list := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	list[corev1.ResourcePods] = *resource.NewQuantity(1, resource.DecimalSI)
	return list
}

// pastDeadline ends a pod that has outlived its activeDeadlineSeconds.
func (w *podWorker) pastDeadline() bool {
	seconds := w.pod.Spec.ActiveDeadlineSeconds
	if seconds == nil || !w.due(w.pod.Status.StartTime.Add(time.Duration(*seconds)*time.Second)) {
		return false
	}
	const message = "Pod was active on the node longer than the specified deadline"
	w.EventOnce(w.pod, corev1.EventTypeNormal, "DeadlineExceeded", message)
	if w.stopAll(w.Now().Add(w.grace()), fmt.Sprintf("has passed its deadline of %d seconds", *seconds)) {
		w.fail("DeadlineExceeded", message)
	}
	return true
}

func (w *podWorker) fail(reason, message string) {
	w.pod.Status.Phase, w.pod.Status.Reason, w.pod.Status.Message = corev1.PodFailed, reason, message
}
