package kubelet

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	schedulinghelper "k8s.io/component-helpers/scheduling/corev1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/apis/scheduling"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// The kubelet's defaults for eviction.
const (
	memoryAvailableMin = 100 << 20
	housekeeping       = 10 * time.Second
	pressureLasts      = 5 * time.Minute
)

const evicted = "Evicted"

// watchMemory has the node's memory looked at, if this pod could be a reason to.
func (w *podWorker) watchMemory() {
	const modest = 32 << 20 // A node full of smaller containers is not short of memory.
	version := w.Runtime.Version(w.stored)
	if version == w.version {
		return
	}
	w.version = version
	for _, usage := range w.Runtime.Usage(w.stored) {
		if usage.Growing || usage.Memory > modest {
			w.Wake(store.KeyOf(w.node), housekeeping)
		}
	}
}

func pressureCondition(node *corev1.Node) *corev1.NodeCondition {
	for i, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeMemoryPressure {
			return &node.Status.Conditions[i]
		}
	}
	return &corev1.NodeCondition{}
}

// refusedForPressure reports whether a pod that has asked for nothing comes to a node that is short of memory.
func (w *podWorker) refusedForPressure() bool {
	taint := corev1.Taint{Key: corev1.TaintNodeMemoryPressure, Effect: corev1.TaintEffectNoSchedule}
	tolerated := slices.ContainsFunc(w.pod.Spec.Tolerations, func(t corev1.Toleration) bool { return t.Key == taint.Key || t.Key == "" })
	return pressureCondition(w.node).Status == corev1.ConditionTrue && w.pod.Status.QOSClass == corev1.PodQOSBestEffort && !tolerated && !critical(w.pod)
}

func critical(pod *corev1.Pod) bool {
	return schedulinghelper.PodPriority(pod) >= scheduling.SystemCriticalPriority
}

// tenant is a running pod, and how far its use of memory is above its request.
type tenant struct {
	pod    *corev1.Pod
	excess int64
}

// syncPressure reports whether the node is short of memory and, while it is, evicts a pod at a time.
func syncPressure(c *control.Context, node *corev1.Node) error {
	available := node.Status.Allocatable.Memory().Value()
	var tenants []tenant
	for _, pod := range store.List[*corev1.Pod](c.Store, "") {
		if pod.Spec.NodeName != node.Name || podutil.IsPodTerminal(pod) {
			continue
		}
		var used int64
		for _, usage := range c.Runtime.Usage(pod) {
			if used += usage.Memory; usage.Growing {
				c.Again(housekeeping)
			}
		}
		if available -= used; used > 0 && !critical(pod) {
			tenants = append(tenants, tenant{pod, used - new(requests(pod)[corev1.ResourceMemory]).Value()})
		}
	}
	short, condition := available < memoryAvailableMin, pressureCondition(node)
	switch pressed := condition.Status == corev1.ConditionTrue; {
	case short && condition.Status == corev1.ConditionFalse:
		return reportPressure(c, node, true)
	case short && len(tenants) > 0:
		c.Again(housekeeping)
		return work(c, node, slices.MinFunc(tenants, evictionOrder).pod, func(w *podWorker) error { return w.evict(max(available, 0)) })
	case !short && pressed:
		if left := pressureLasts - c.Now().Sub(condition.LastTransitionTime.Time); left > 0 {
			c.Again(left)
			return nil
		}
		return reportPressure(c, node, false)
	}
	return nil
}

// evictionOrder puts first the pods that use more than they asked for, then those of low priority, then the greediest.
func evictionOrder(a, b tenant) int {
	over := func(t tenant) int64 { return min(max(t.excess, 0), 1) }
	return cmp.Or(cmp.Compare(over(b), over(a)),
		cmp.Compare(schedulinghelper.PodPriority(a.pod), schedulinghelper.PodPriority(b.pod)), cmp.Compare(b.excess, a.excess))
}

func reportPressure(c *control.Context, node *corev1.Node, short bool) error {
	node = node.DeepCopy()
	condition, event := pressureCondition(node), "NodeHasSufficientMemory"
	if *condition = healthyConditions(c.Timestamp())[0]; short {
		condition.Status, condition.Reason, condition.Message = corev1.ConditionTrue, "KubeletHasInsufficientMemory", "kubelet has insufficient memory available"
		event = "NodeHasInsufficientMemory"
	}
	if err := c.UpdateStatus(node); err != nil {
		return err
	}
	if c.Event(node, corev1.EventTypeNormal, event, "Node %s status is now: %s", node.Name, event); short {
		c.Fail("ReportPressure", "Reported that Node %s is under MemoryPressure: its pods have left less than 100Mi free.", node.Name)
	} else {
		c.Say("ReportPressure", "Reported that Node %s has enough memory again.", node.Name)
	}
	return nil
}

// evict ends a pod without grace, as a hard threshold does. The Pod stays, as Failed.
func (w *podWorker) evict(available int64) error {
	kibi := func(bytes int64) *resource.Quantity { return resource.NewQuantity(bytes>>10<<10, resource.BinarySI) }
	message := fmt.Sprintf("The node was low on resource: memory. Threshold quantity: %v, available: %v. ", kibi(memoryAvailableMin), kibi(available))
	for _, c := range w.containers() {
		for _, usage := range w.Runtime.Usage(w.stored) {
			if request := c.Resources.Requests.Memory(); usage.Container == c.Name && usage.Memory > request.Value() {
				message += fmt.Sprintf("Container %s was using %s, request is %s, has larger consumption of memory. ", c.Name, kibi(usage.Memory), request)
			}
		}
	}
	w.Event(w.node, corev1.EventTypeWarning, "EvictionThresholdMet", "Attempting to reclaim memory")
	w.Event(w.pod, corev1.EventTypeWarning, evicted, "%s", message)
	w.killAll()
	w.fail(evicted, message)
	w.setConditions(corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: corev1.PodReasonTerminationByKubelet, Message: message})
	w.Step.Object = store.KeyOf(w.pod)
	w.Fail("Evict", "Evicted Pod %s (%s), because the node is short of memory.", w.pod.Name, w.pod.Status.QOSClass)
	w.Note("Pods that use more than they requested go first, lowest priority first. So BestEffort pods are most at risk, and Guaranteed ones least.")
	return w.report()
}
