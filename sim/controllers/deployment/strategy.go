package deployment

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller/deployment/util"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
)

// ceiling is how many pods the ReplicaSets may want in all: replicas plus maxSurge.
func (r *rollout) ceiling() int32 { return r.replicas + util.MaxSurge(*r.d) }

// floor is how many pods must stay available: replicas less maxUnavailable.
func (r *rollout) floor() int32 { return r.replicas - util.MaxUnavailable(*r.d) }

// rollingUpdate makes one move: it grows the new ReplicaSet up to the ceiling or, if there is no
// room, shrinks the old ones down to the floor.
func (r *rollout) rollingUpdate() error {
	if r.newRS == nil {
		return r.createReplicaSet()
	}
	size, err := util.NewRSNewReplicas(r.d, r.all(), r.newRS)
	if err != nil {
		return err
	}
	switch size = min(size, r.replicas); {
	case size == *r.newRS.Spec.Replicas:
		return r.shrinkOld()
	case size < *r.newRS.Spec.Replicas || util.GetReplicaCountForReplicaSets(r.oldRSs) == 0:
		return r.scale(r.newRS, size, r.wants())
	default:
		total := util.GetReplicaCountForReplicaSets(r.all())
		return r.scale(r.newRS, size, fmt.Sprintf("maxSurge allows %s in all, and old and new came to %d", control.Plural(r.ceiling(), "pod"), total))
	}
}

// shrinkOld first drops old pods that are not available anyway, and then available ones that the floor can spare.
func (r *rollout) shrinkOld() error {
	// New pods that are not available yet may never be, so they buy nothing: a bad image stalls here.
	spare := util.GetReplicaCountForReplicaSets(r.oldRSs) + r.newRS.Status.AvailableReplicas - r.floor()
	if spare <= 0 {
		return nil
	}
	for _, rs := range r.oldRSs {
		// A ReplicaSet that was just shrunk still counts its departing pods. Its next status wakes us.
		if rs.Status.AvailableReplicas > *rs.Spec.Replicas && rs.DeletionTimestamp == nil {
			return nil
		}
	}

	for _, rs := range r.oldRSs {
		unavailable := max(*rs.Spec.Replicas-rs.Status.AvailableReplicas, 0)
		drop := min(spare, unavailable)
		spare -= drop
		if err := r.scale(rs, *rs.Spec.Replicas-drop, fmt.Sprintf("it is old and %s not available anyway", workload.Are(unavailable, "pod"))); err != nil {
			return err
		}
	}

	available := util.GetAvailableReplicaCountForReplicaSets(r.all())
	because := fmt.Sprintf("it is old, %s available and only %d must be", workload.Are(available, "pod"), r.floor())
	spare = max(available-r.floor(), 0)
	for _, rs := range r.oldRSs {
		drop := min(spare, *rs.Spec.Replicas)
		spare -= drop
		if err := r.scale(rs, *rs.Spec.Replicas-drop, because); err != nil {
			return err
		}
	}
	r.c.Note("With maxUnavailable, %d of the %d may be unavailable.", r.replicas-r.floor(), r.replicas)
	return nil
}

// recreate stops every old pod, and waits until they have ended, before it starts a new one.
func (r *rollout) recreate() error {
	if util.GetReplicaCountForReplicaSets(r.oldRSs) > 0 {
		return r.scaleOldToZero("the Recreate strategy stops all old pods before it starts new ones")
	}
	switch {
	case slices.ContainsFunc(r.oldRSs, r.hasPods):
		return nil
	case r.newRS == nil:
		return r.createReplicaSet()
	default:
		return r.scale(r.newRS, r.replicas, r.wants()+" and no old pod is left")
	}
}

func (r *rollout) hasPods(rs *appsv1.ReplicaSet) bool {
	running := func(pod *corev1.Pod) bool { return !podutil.IsPodTerminal(pod) }
	return rs.Status.Replicas > 0 || slices.ContainsFunc(workload.Controlled[*corev1.Pod](r.c.Store, rs), running)
}
