// Package node holds the controllers that deal with nodes in trouble: noticing that one is lost,
// tainting it, evicting its pods, and clearing away the pods of one that is gone.
package node

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// How long kube-controller-manager waits for a heartbeat, and for the first one.
const (
	monitorGrace = 50 * time.Second
	startupGrace = time.Minute
)

// Components returns the three controllers.
func Components() []control.Component {
	account := control.ServiceAccount("node-controller")
	return []control.Component{
		{
			Name: "node-lifecycle-controller", Process: control.ControllerManager, User: account, EventSource: "node-controller",
			Watch: watchNodes, Reconcile: reconcileNode,
		},
		{Name: "taint-eviction-controller", Process: control.ControllerManager, User: account, Watch: watchPlacement, Reconcile: reconcileTolerations},
		{Name: "pod-garbage-collector", Process: control.ControllerManager, Watch: watchPlacement, Reconcile: reconcileOrphan},
	}
}

func watchNodes(w *control.Watcher, event store.Event) {
	if _, ok := event.Latest().(*corev1.Node); ok {
		w.Wake(event.Key)
	}
}

func reconcileNode(c *control.Context, key store.Key) error {
	c.CancelTimer()
	node, _ := c.Store.Object(key).(*corev1.Node)
	if node == nil {
		c.Forget(key)
		return nil
	}
	// Work without a cause follows a restore, which is no news to the real controller.
	if _, known := control.Recall[bool](c, key); !known && c.Step.Cause != 0 {
		c.Event(node, corev1.EventTypeNormal, "RegisteredNode", "Node %s event: Registered Node %[1]s in Controller", node.Name)
		c.Mention("Monitor", "Began to follow the heartbeats of Node %s.", node.Name)
	}
	c.Remember(key, true)
	if deadline, silent := heartbeatDeadline(c, node); silent && status(node, corev1.NodeReady) != corev1.ConditionUnknown {
		if !deadline.After(c.Now()) {
			return giveUp(c, node.DeepCopy())
		}
		c.Again(deadline.Sub(c.Now()))
	}
	return syncTaints(c, node)
}

// heartbeatDeadline returns when a node whose kubelet is silent will be given up.
// Heartbeats are not sent one by one; a running kubelet is taken to be sending them.
func heartbeatDeadline(c *control.Context, node *corev1.Node) (time.Time, bool) {
	if !c.HasMachine(node.Name) {
		return node.CreationTimestamp.Add(startupGrace), true
	}
	since, stopped := c.StoppedSince(control.NodeProcess(node.Name))
	return since.Add(monitorGrace), stopped
}

func status(node *corev1.Node, conditionType corev1.NodeConditionType) corev1.ConditionStatus {
	for _, condition := range node.Status.Conditions {
		if condition.Type == conditionType {
			return condition.Status
		}
	}
	return ""
}

// giveUp marks a node's conditions unknown, and its pods not ready.
func giveUp(c *control.Context, node *corev1.Node) error {
	wasReady := status(node, corev1.NodeReady) == corev1.ConditionTrue
	for _, conditionType := range []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure} {
		unknown := corev1.NodeCondition{Type: conditionType, Status: corev1.ConditionUnknown, LastTransitionTime: c.Timestamp()}
		if i := slices.IndexFunc(node.Status.Conditions, func(old corev1.NodeCondition) bool { return old.Type == conditionType }); i >= 0 {
			unknown.Reason, unknown.Message = "NodeStatusUnknown", "Kubelet stopped posting node status."
			unknown.LastHeartbeatTime = node.Status.Conditions[i].LastHeartbeatTime
			node.Status.Conditions[i] = unknown
		} else {
			unknown.Reason, unknown.Message, unknown.LastHeartbeatTime = "NodeStatusNeverUpdated", "Kubelet never posted node status.", node.CreationTimestamp
			node.Status.Conditions = append(node.Status.Conditions, unknown)
		}
	}
	if err := c.UpdateStatus(node); err != nil {
		return err
	}
	c.Say("MarkNotReady", "Marked Node %s and its pods as not ready, because its kubelet has sent no heartbeat for too long.", node.Name)
	if wasReady {
		c.Event(node, corev1.EventTypeNormal, "NodeNotReady", "Node %s status is now: NodeNotReady", node.Name)
	}
	for _, pod := range store.List[*corev1.Pod](c.Store, "") {
		if pod.Spec.NodeName != node.Name || !podutil.IsPodReady(pod) {
			continue
		}
		pod = pod.DeepCopy()
		_, ready := podutil.GetPodCondition(&pod.Status, corev1.PodReady)
		ready.Status, ready.LastTransitionTime = corev1.ConditionFalse, c.Timestamp()
		if err := c.UpdateStatus(pod); err != nil {
			return err
		}
		c.Event(pod, corev1.EventTypeWarning, "NodeNotReady", "Node is not ready")
	}
	return nil
}

// syncTaints keeps the taints that stand for a node's conditions, and for a cordon.
func syncTaints(c *control.Context, node *corev1.Node) error {
	const noSchedule, noExecute = corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute
	ready := status(node, corev1.NodeReady)
	rules := []struct {
		key    string
		effect corev1.TaintEffect
		holds  bool
	}{
		{corev1.TaintNodeUnschedulable, noSchedule, node.Spec.Unschedulable},
		{corev1.TaintNodeMemoryPressure, noSchedule, status(node, corev1.NodeMemoryPressure) == corev1.ConditionTrue},
		{corev1.TaintNodeDiskPressure, noSchedule, status(node, corev1.NodeDiskPressure) == corev1.ConditionTrue},
		{corev1.TaintNodePIDPressure, noSchedule, status(node, corev1.NodePIDPressure) == corev1.ConditionTrue},
		{corev1.TaintNodeNetworkUnavailable, noSchedule, status(node, corev1.NodeNetworkUnavailable) == corev1.ConditionTrue},
		{corev1.TaintNodeNotReady, noSchedule, ready == corev1.ConditionFalse},
		{corev1.TaintNodeNotReady, noExecute, ready == corev1.ConditionFalse},
		{corev1.TaintNodeUnreachable, noSchedule, ready == corev1.ConditionUnknown},
		{corev1.TaintNodeUnreachable, noExecute, ready == corev1.ConditionUnknown},
	}
	taints := slices.Clone(node.Spec.Taints)
	var changes []string
	for _, rule := range rules {
		taint := corev1.Taint{Key: rule.key, Effect: rule.effect, TimeAdded: new(c.Timestamp())}
		switch i := slices.IndexFunc(taints, func(t corev1.Taint) bool { return t.MatchTaint(&taint) }); {
		case rule.holds && i < 0:
			taints, changes = append(taints, taint), append(changes, "added "+taint.ToString())
		case !rule.holds && i >= 0:
			taints, changes = slices.Delete(taints, i, i+1), append(changes, "removed "+taint.ToString())
		}
	}
	if len(changes) == 0 {
		return nil
	}
	if err := c.Merge(store.KeyOf(node), map[string]any{"spec": map[string]any{"taints": taints}}); err != nil {
		return err
	}
	c.Say("Taint", "Brought the taints of Node %s in line with its state: %s.", node.Name, strings.Join(changes, ", "))
	return nil
}
