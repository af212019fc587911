package scheduler

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/preemption"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"

	"glassplane/sim/control"
	"glassplane/sim/random"
	"glassplane/sim/store"
)

// eviction is a way to make room: a node, and the pods that would have to leave it, most important first.
type eviction struct {
	node             string
	victims          []*corev1.Pod
	budgetViolations int
}

// planPreemption returns the gentlest way to make room, if there is one, and the scheduler's words
// for the outcome. The node of the result is the one that the pod should now be nominated to.
func (p *profile) planPreemption(d *decision, rand *random.Source) (eviction, string) {
	pod := d.pod
	var nominatedStatus *fwk.Status
	for i, row := range d.table.Nodes {
		if row.Node == pod.Status.NominatedNodeName {
			nominatedStatus = d.statuses[i]
		}
	}
	if eligible, why := p.preemption.PodEligibleToPreemptOthers(quiet, pod, nominatedStatus); !eligible {
		return eviction{node: pod.Status.NominatedNodeName}, why
	}

	var options []eviction
	statuses := make([]*fwk.Status, len(d.statuses))
	for i, node := range p.snapshot.nodes {
		// Removing pods cannot change a node's taints, labels or size.
		if d.statuses[i].Code() != fwk.Unschedulable {
			statuses[i] = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "Preemption is not helpful for scheduling")
			continue
		}
		var option eviction
		if option, statuses[i] = p.victimsOn(d, node); len(option.victims) > 0 {
			options = append(options, option)
		}
	}
	if len(options) == 0 {
		return eviction{}, fitMessage(d, statuses, "", "")
	}
	gentlest := slices.MinFunc(options, compareHarm)
	options = slices.DeleteFunc(options, func(option eviction) bool { return compareHarm(option, gentlest) != 0 })
	// A tie must not move a nomination, or each retry could cause the next.
	choice := slices.IndexFunc(options, func(option eviction) bool { return option.node == pod.Status.NominatedNodeName })
	if choice < 0 {
		choice = rand.IntN(len(options))
	}
	chosen := options[choice]
	return chosen, fmt.Sprintf("found a potential placement for pod on node %s, preempting %d victims", chosen.node, len(chosen.victims))
}

// victimsOn finds the fewest and least important pods whose leaving lets the pod fit a node.
func (p *profile) victimsOn(d *decision, node fwk.NodeInfo) (eviction, *fwk.Status) {
	var candidates []*preemption.DomainVictim
	var budgets []*policyv1.PodDisruptionBudget
	state := d.state
	// With nobody to remove the plugin only gives its reason, so nothing needs to be copied for it.
	if slices.ContainsFunc(node.GetPods(), func(other fwk.PodInfo) bool { return priority(other.GetPod()) < priority(d.pod) }) {
		var err error
		if candidates, err = p.preemption.Evaluator.GetVictimsOnNode(quiet, node); err != nil {
			return eviction{}, fwk.AsStatus(err)
		}
		state, node, budgets = state.Clone(), node.Snapshot(), store.List[*policyv1.PodDisruptionBudget](p.source.Store, "")
	}
	victims, violations, status := p.preemption.SelectVictimsOnNode(quiet, state, d.pod, node, candidates, budgets)
	return eviction{node.Node().Name, victims, violations}, status
}

// compareHarm puts first the eviction that breaks the fewest disruption budgets, then the one
// whose victims matter least, are fewest, and have run for the shortest time.
func compareHarm(a, b eviction) int {
	return cmp.Or(
		cmp.Compare(a.budgetViolations, b.budgetViolations),
		cmp.Compare(priority(a.victims[0]), priority(b.victims[0])),
		cmp.Compare(a.totalPriority(), b.totalPriority()),
		cmp.Compare(len(a.victims), len(b.victims)),
		cmp.Compare(b.earliestStart(), a.earliestStart()),
	)
}

// totalPriority counts from the lowest possible priority, so that every victim adds to it.
func (e eviction) totalPriority() int64 {
	var total int64
	for _, victim := range e.victims {
		total += int64(priority(victim)) - math.MinInt32
	}
	return total
}

func (e eviction) earliestStart() int64 {
	return schedulerutil.GetEarliestPodStartTime(&extenderv1.Victims{Pods: e.victims}).Unix()
}

// preempt deletes the victims that are not already leaving, and returns their names.
func preempt(c *control.Context, nodes *snapshot, pod *corev1.Pod, plan eviction) ([]string, error) {
	var deleted []string
	for _, victim := range plan.victims {
		if victim.DeletionTimestamp != nil {
			continue
		}
		victim = store.Get[*corev1.Pod](c.Store, victim.Namespace, victim.Name)
		condition := &corev1.PodCondition{
			Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: corev1.PodReasonPreemptionByScheduler,
			Message: pod.Spec.SchedulerName + ": preempting to accommodate a higher priority pod",
		}
		if err := patchStatus(c, victim, condition, victim.Status.NominatedNodeName); err != nil {
			return nil, err
		}
		if err := c.Delete(store.KeyOf(victim), metav1.DeleteOptions{}); err != nil {
			return nil, err
		}
		c.ActionEvent(victim, pod, corev1.EventTypeNormal, "Preempted", "Preempting", "Preempted by pod %s on node %s", pod.UID, plan.node)
		c.Note("Pod %s has priority %d.", victim.Name, priority(victim))
		deleted = append(deleted, victim.Name)
	}
	if len(deleted) == 0 {
		return nil, nil
	}
	// Pods of lower priority that were waiting for this node may no longer fit it.
	for _, nominee := range nodes.nominees[plan.node] {
		if other := nominee.GetPod(); priority(other) < priority(pod) {
			if err := patchStatus(c, other, nil, ""); err != nil {
				return nil, err
			}
		}
	}
	return deleted, nil
}
