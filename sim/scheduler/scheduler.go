// Package scheduler is kube-scheduler: it finds a node for each pod that has none.
//
// A decision has three parts. Filter plugins rule out the nodes that cannot run the pod, score
// plugins rank the rest, and a Binding records the winner. If no node is left, preemption looks
// for pods of lower priority to remove. The plugins are Kubernetes' own; the loop around them is ours.
package scheduler

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Components returns the scheduler.
func Components() []control.Component {
	return []control.Component{{
		Name: "scheduler", Process: control.Scheduler, User: "system:kube-scheduler",
		EventSource: corev1.DefaultSchedulerName, Watch: watch, Reconcile: reconcile,
	}}
}

func reconcile(c *control.Context, key store.Key) error {
	if key.Kind == changeKind {
		requeue(c, key)
		return nil
	}
	c.CancelTimer()
	pod := store.Get[*corev1.Pod](c.Store, key.Namespace, key.Name)
	if pod == nil || !needsNode(pod) {
		c.Forget(key)
		c.Forget(volumeWaitKey(key))
		return nil
	}
	if why := heldBack(pod); why != "" {
		leaveAlone(c, pod, why)
		return nil
	}
	nodes := takeSnapshot(c)
	if giveWay(c, nodes, pod) {
		return nil
	}

	profile := borrowProfile(c.Store, nodes)
	defer profile.release()
	d := profile.decide(pod, c.Rand)
	park(c, pod, d.rejectors())
	switch {
	case d.err != nil:
		return reportError(c, pod, d.err.Error())
	case d.table.Winner == "":
		return unschedulable(c, profile, d)
	default:
		return bind(c, d)
	}
}

func needsNode(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && !finished(pod)
}

// finished pods hold none of their node's resources.
func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// heldBack says why a pod does not even enter the queue, or returns "".
func heldBack(pod *corev1.Pod) string {
	switch {
	case pod.Spec.SchedulerName != corev1.DefaultSchedulerName:
		return "it asks for another scheduler, " + pod.Spec.SchedulerName
	case len(pod.Spec.SchedulingGates) > 0:
		var gates []string
		for _, gate := range pod.Spec.SchedulingGates {
			gates = append(gates, gate.Name)
		}
		return "its scheduling gates must be removed first: " + strings.Join(gates, ", ")
	case len(pod.Spec.ResourceClaims) > 0:
		return "it claims a device, and no node in this sandbox has a device driver"
	default:
		return ""
	}
}

// leaveAlone explains, once, why a pod gets no node. A pod from before a restore is old news.
func leaveAlone(c *control.Context, pod *corev1.Pod, why string) {
	key := store.KeyOf(pod)
	_, recent := c.Store.Since(c.Store.Entry(key).Revision - 1)
	if said, _ := control.Recall[string](c, key); said != why && recent {
		c.Say("Skip", "Left pod %s Pending, because %s.", pod.Name, why)
	}
	c.Remember(key, why)
}

func priority(pod *corev1.Pod) int32 { return corev1helpers.PodPriority(pod) }
