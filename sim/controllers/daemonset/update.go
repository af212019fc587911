package daemonset

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/daemon/util"

	"glassplane/sim/control"
)

// rollingUpdate returns the next moves towards the current template. With OnDelete there are none:
// a node gets it when someone deletes its pod.
func (s *set) rollingUpdate(nodes []node) []move {
	if s.Spec.UpdateStrategy.Type != appsv1.RollingUpdateDaemonSetStrategyType {
		return nil
	}
	// Validation has already refused a percentage that these could not read.
	maxSurge, _ := util.SurgeCount(s.DaemonSet, countEligible(nodes))
	maxUnavailable, _ := util.UnavailableCount(s.DaemonSet, countEligible(nodes))
	if maxSurge > 0 {
		return s.surge(nodes, maxSurge)
	}
	return s.replace(nodes, max(maxUnavailable, 1))
}

// versions returns a node's pod of an earlier template and its pod of the current one. Either may be nil.
func (s *set) versions(n node) (old, updated *corev1.Pod) {
	for _, pod := range n.pods {
		switch {
		case !controller.IsPodActive(pod):
		case s.upToDate(pod):
			updated = pod
		default:
			old = pod
		}
	}
	return old, updated
}

// replace deletes old pods, leaving at most maxUnavailable nodes without an available one. place then fills the gaps.
func (s *set) replace(nodes []node, maxUnavailable int) []move {
	var moves, candidates []move
	because := fmt.Sprintf("the update to revision %d replaces the pod of %s at a time", s.history.Latest.Revision, control.Plural(maxUnavailable, "node"))
	spare := maxUnavailable
	for _, n := range nodes {
		switch old, updated := s.versions(n); {
		case s.available(old):
			candidates = append(candidates, move{n.name, old, because})
		case old != nil:
			moves = append(moves, move{n.name, old, "an old pod that is unavailable anyway need not wait its turn"})
			spare--
		case !s.available(updated) && (n.eligible || len(n.pods) > 0):
			spare--
		}
	}
	return append(moves, first(spare, candidates)...)
}

// surge starts the new pod beside the old one on at most maxSurge nodes, and deletes the old once the new is available.
func (s *set) surge(nodes []node, maxSurge int) []move {
	var moves, candidates, unwanted []move
	because := fmt.Sprintf("the update to revision %d starts a new pod beside the old on %s at a time", s.history.Latest.Revision, control.Plural(maxSurge, "node"))
	const ineligible = "the new template may not run there"
	spare, served := maxSurge, 0
	for _, n := range nodes {
		old, updated := s.versions(n)
		if s.available(old) || s.available(updated) {
			served++
		}
		switch {
		case old == nil:
		case s.available(updated):
			moves = append(moves, move{n.name, old, "the new pod there is available"})
		case updated != nil && !podutil.IsPodReady(old):
			moves = append(moves, move{n.name, old, "an old pod that is not ready is of no use beside the new one"})
			spare--
		case updated != nil:
			spare--
		case n.eligible && s.available(old):
			candidates = append(candidates, move{n.name, nil, because})
		case n.eligible:
			moves = append(moves, move{n.name, nil, "the old pod there is unavailable, so the update need not wait"})
		case s.available(old):
			unwanted = append(unwanted, move{n.name, old, ineligible})
		default:
			moves = append(moves, move{n.name, old, ineligible})
		}
	}
	moves = append(moves, first(served-countEligible(nodes), unwanted)...)
	return append(moves, first(spare, candidates)...)
}

func first(count int, moves []move) []move { return moves[:min(max(count, 0), len(moves))] }
