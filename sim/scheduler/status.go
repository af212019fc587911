package scheduler

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// unschedulable tries preemption for a pod that fits no node, and reports the outcome unless the
// pod's status already does.
func unschedulable(c *control.Context, p *profile, d *decision) error {
	pod, message := d.pod, "no nodes available to schedule pods"
	var plan eviction
	switch {
	case len(d.statuses) == 0:
	case d.refusal.Code() == fwk.UnschedulableAndUnresolvable:
		// Kubernetes never gets to preemption here: its device plugin stumbles first, and leaves these two words.
		plan.node, message = pod.Status.NominatedNodeName, fitMessage(d, d.statuses, d.refusal.Message(), "not found")
	default:
		var outcome string
		plan, outcome = p.planPreemption(d, c.Rand)
		message = fitMessage(d, d.statuses, d.refusal.Message(), "preemption: "+outcome)
	}
	deleted, err := preempt(c, p.snapshot, pod, plan)
	if err != nil {
		return err
	}
	before := condition(pod, corev1.PodScheduled)
	if len(deleted) == 0 && before.Message == message && before.ObservedGeneration == pod.Generation && plan.node == pod.Status.NominatedNodeName {
		return nil
	}

	c.Step.Scheduling = &d.table
	if err := reportFailure(c, pod, corev1.PodReasonUnschedulable, message, plan.node); err != nil {
		return err
	}
	switch {
	case len(deleted) > 0:
		c.Say("Preempt", "Deleted %s from %s to make room for pod %s, which has higher priority and fits nowhere.", podNames(deleted), plan.node, pod.Name)
		if plan.budgetViolations > 0 {
			c.Note("This breaks a disruption budget. Preemption respects budgets only when it has a choice.")
		}
	case plan.node != "" && d.refusal == nil:
		c.Mention("Unschedulable", "Pod %s is waiting for pods of lower priority to leave %s.", pod.Name, plan.node)
	case before.Reason == corev1.PodReasonUnschedulable:
		c.Mention("Unschedulable", "Still found no node for pod %s: %s.", pod.Name, obstacles(d))
	default:
		c.Fail("Unschedulable", "Found no node for pod %s, so it stays Pending: %s.", pod.Name, obstacles(d))
		c.Note("It will be tried again when the cluster changes in a way that could help.")
	}
	noteWhatWasSeen(c, d)
	return nil
}

// fitMessage is Kubernetes' "0/4 nodes are available: ...".
func fitMessage(d *decision, statuses []*fwk.Status, refusal, suffix string) string {
	byNode := framework.NewDefaultNodeToStatus()
	for i, status := range statuses {
		byNode.Set(d.table.Nodes[i].Node, status)
	}
	diagnosis := framework.Diagnosis{NodeToStatus: byNode, PreFilterMsg: refusal, PostFilterMsg: suffix}
	return (&framework.FitError{Pod: d.pod, NumAllNodes: len(statuses), Diagnosis: diagnosis}).Error()
}

// reportError says, once, that scheduling went wrong for another reason than a lack of room.
func reportError(c *control.Context, pod *corev1.Pod, message string) error {
	if condition(pod, corev1.PodScheduled).Message == message {
		return nil
	}
	c.Fail("Unschedulable", "Could not schedule pod %s: %s.", pod.Name, message)
	return reportFailure(c, pod, corev1.PodReasonSchedulerError, message, pod.Status.NominatedNodeName)
}

func reportFailure(c *control.Context, pod *corev1.Pod, reason, message, nominated string) error {
	c.ActionEvent(pod, nil, corev1.EventTypeWarning, "FailedScheduling", "Scheduling", "%s", message)
	return patchStatus(c, pod, &corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: reason, Message: message}, nominated)
}

// condition returns one of a pod's conditions, or the zero value.
func condition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// patchStatus sets a pod's nominated node, and a condition unless that is nil.
func patchStatus(c *control.Context, pod *corev1.Pod, set *corev1.PodCondition, nominated string) error {
	before := corev1.Pod{Status: corev1.PodStatus{Conditions: pod.Status.Conditions, NominatedNodeName: pod.Status.NominatedNodeName}}
	after := corev1.Pod{Status: corev1.PodStatus{Conditions: slices.Clone(pod.Status.Conditions), NominatedNodeName: nominated}}
	if set != nil {
		set.ObservedGeneration, set.LastTransitionTime = pod.Generation, c.Timestamp()
		conditions := after.Status.Conditions
		if i := slices.IndexFunc(conditions, func(old corev1.PodCondition) bool { return old.Type == set.Type }); i < 0 {
			after.Status.Conditions = append(conditions, *set)
		} else {
			if conditions[i].Status == set.Status {
				set.LastTransitionTime = conditions[i].LastTransitionTime
			}
			conditions[i] = *set
		}
	}
	beforeJSON, err := json.Marshal(before)
	if err != nil {
		return err
	}
	afterJSON, err := json.Marshal(after)
	if err != nil {
		return err
	}
	patch, err := strategicpatch.CreateTwoWayMergePatch(beforeJSON, afterJSON, corev1.Pod{})
	if err != nil {
		return err
	}
	return c.Patch(store.KeyOf(pod), "status", types.StrategicMergePatchType, patch)
}
