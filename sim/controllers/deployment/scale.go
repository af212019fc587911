package deployment

import (
	"fmt"
	"slices"
	"sort"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/deployment/util"

	"glassplane/sim/control"
)

// wasRescaled reports whether spec.replicas has changed since a ReplicaSet in use was last sized.
func (r *rollout) wasRescaled() bool {
	return slices.ContainsFunc(r.active(), func(rs *appsv1.ReplicaSet) bool {
		sizedFor, known := util.GetDesiredReplicasAnnotation(quiet, rs)
		return known && sizedFor != r.replicas
	})
}

// rescale follows spec.replicas without moving a rollout on.
func (r *rollout) rescale() error {
	if only := util.FindActiveOrLatest(r.newRS, slices.Clone(r.oldRSs)); only != nil {
		return r.scale(only, r.replicas, r.wants())
	}
	if util.IsSaturated(r.d, r.newRS) {
		return r.scaleOldToZero("the new ReplicaSet already has all the pods that are wanted")
	}
	if util.IsRollingUpdate(r.d) {
		return r.scaleInProportion()
	}
	return nil
}

// scaleInProportion shares a change of size among the ReplicaSets of an unfinished rollout, so that
// scaling does not bet on either version. What rounding leaves over goes to the largest.
func (r *rollout) scaleInProportion() error {
	sets := r.active()
	if len(sets) == 0 {
		return nil
	}
	change := -util.GetReplicaCountForReplicaSets(sets)
	if r.replicas > 0 {
		change += r.ceiling()
	}
	if change > 0 {
		sort.Sort(controller.ReplicaSetsBySizeNewer(sets))
	} else {
		sort.Sort(controller.ReplicaSetsBySizeOlder(sets))
	}

	shares, shared := make([]int32, len(sets)), int32(0)
	for i, rs := range sets {
		shares[i] = util.GetReplicaSetProportion(quiet, rs, *r.d, change, shared)
		shared += shares[i]
	}
	shares[0] += change - shared
	for i, rs := range sets {
		if err := r.resize(rs, max(*rs.Spec.Replicas+shares[i], 0), r.wants()+", shared in proportion in mid-rollout"); err != nil {
			return err
		}
	}
	return nil
}

func (r *rollout) scaleOldToZero(because string) error {
	for _, rs := range r.oldRSs {
		if err := r.scale(rs, 0, because); err != nil {
			return err
		}
	}
	return nil
}

// scale gives a ReplicaSet a size, unless it has it.
func (r *rollout) scale(rs *appsv1.ReplicaSet, size int32, because string) error {
	if *rs.Spec.Replicas == size {
		return nil
	}
	return r.resize(rs, size, because)
}

// resize writes a ReplicaSet's size, and in its annotations the Deployment's size that it was chosen for.
func (r *rollout) resize(rs *appsv1.ReplicaSet, size int32, because string) error {
	was := *rs.Spec.Replicas
	if !util.SetReplicasAnnotations(rs, r.replicas, r.ceiling()) && was == size {
		return nil
	}
	rs.Spec.Replicas = new(size)
	if err := r.c.Update(rs); err != nil {
		return err
	}
	if was == size {
		r.c.Mention("UpdateReplicaSet", "Left ReplicaSet %s at %d, and noted on it that %s.", rs.Name, size, r.wants())
		return nil
	}
	direction := "up"
	if size < was {
		direction = "down"
	}
	r.c.Event(r.d, corev1.EventTypeNormal, "ScalingReplicaSet", "Scaled %s replica set %s from %d to %d", direction, rs.Name, was, size)
	r.c.Say("ScaleReplicaSet", "Scaled ReplicaSet %s from %d to %d, because %s.", rs.Name, was, size, because)
	return nil
}

func (r *rollout) wants() string {
	return fmt.Sprintf("Deployment %s wants %s", r.d.Name, control.Plural(r.replicas, "pod"))
}
