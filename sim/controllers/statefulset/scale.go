package statefulset

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
)

// scaleUp sees to each wanted ordinal, lowest first, and reports whether all have an available pod.
func (s *set) scaleUp() (done bool, err error) {
	var created []*corev1.Pod
	defer func() { s.sayCreated(created, err) }()

	done = true
	for ordinal := s.first; ordinal < s.end && (done || !s.ordered()); ordinal++ {
		pod := s.pods[ordinal]
		done = done && pod != nil && s.available(pod)
		switch {
		case pod == nil && s.claimsAreLeaving(ordinal):
		case pod == nil:
			if !workload.MayCreate(s.c) {
				return false, nil
			}
			if pod, err = s.createPod(ordinal); err == nil {
				created = append(created, pod)
				_, err = s.applyRetention(pod)
			}
		case pod.DeletionTimestamp != nil:
		case podutil.IsPodTerminal(pod):
			err = s.deletePods("it has ended, and its replacement needs its name", pod)
		case pod.Status.Phase == corev1.PodPending:
			if err = s.createClaims(ordinal); err == nil {
				_, err = s.applyRetention(pod)
			}
		case done || !s.ordered():
			err = s.repair(pod)
		}
		if err != nil {
			return false, err
		}
	}
	return done, nil
}

func (s *set) sayCreated(pods []*corev1.Pod, failure error) {
	if len(pods) > 0 {
		ordinal := s.ordinalOf(pods[0])
		because := fmt.Sprintf("StatefulSet %s wants %s and had %d", s.Name, control.Plural(*s.Spec.Replicas, "pod"), len(s.pods))
		switch {
		case len(pods) > 1:
			because += ", and with the Parallel policy none waits for another"
		case s.ordered() && ordinal > s.first:
			because = fmt.Sprintf("it was missing and %s, the one before it, is ready", s.podName(ordinal-1))
		case s.ordered() && len(s.pods) == 0 && s.end-s.first > 1:
			because += "; the next waits until this one is ready"
		case len(s.pods) > 0:
			because = fmt.Sprintf("StatefulSet %s had no pod with ordinal %d", s.Name, ordinal)
		}
		s.c.Say("CreatePods", "Created %s, because %s.", workload.Pods(pods), because)
	}
	if failure != nil {
		s.c.Fail("CreatePods", "Could not go on with StatefulSet %s: %v.", s.Name, failure)
	}
}

// scaleDown deletes the pods whose ordinals are not wanted, and reports whether none is left.
func (s *set) scaleDown() (done bool, err error) {
	var surplus []*corev1.Pod
	for _, ordinal := range slices.DeleteFunc(s.descending(), s.wants) {
		surplus = append(surplus, s.pods[ordinal])
		if _, err := s.applyRetention(s.pods[ordinal]); err != nil {
			return false, err
		}
	}
	if len(surplus) == 0 {
		return true, nil
	}
	because := fmt.Sprintf("StatefulSet %s wants %s", s.Name, control.Plural(*s.Spec.Replicas, "pod"))
	if s.first > 0 {
		because += fmt.Sprintf(" from ordinal %d", s.first)
	}
	if s.ordered() {
		// An unhealthy pod goes only if it is the lowest such, so that a broken set is not taken apart out of order.
		unavailable := func(pod *corev1.Pod) bool { return !s.available(pod) }
		if unavailable(surplus[0]) && slices.ContainsFunc(surplus[1:], unavailable) {
			return false, nil
		}
		surplus, because = surplus[:1], because+" and the highest ordinal goes first"
	}
	return false, s.deletePods(because, slices.DeleteFunc(surplus, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })...)
}

// rollingUpdate deletes pods of an old revision from the highest ordinal down to the partition,
// as fast as maxUnavailable allows. scaleUp then brings each back with the new template.
func (s *set) rollingUpdate() error {
	if s.Spec.UpdateStrategy.Type != appsv1.RollingUpdateStatefulSetStrategyType {
		return nil
	}
	settings := ptr.Deref(s.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	replicas, partition := s.end-s.first, int(ptr.Deref(settings.Partition, 0))
	maxUnavailable, err := intstr.GetScaledValueFromIntOrPercent(intstr.ValueOrDefault(settings.MaxUnavailable, intstr.FromInt32(1)), replicas, false)
	if err != nil {
		return err
	}
	maxUnavailable = max(maxUnavailable, 1)

	spare := maxUnavailable - replicas
	var broken, working []*corev1.Pod
	for _, ordinal := range s.descending() {
		pod := s.pods[ordinal]
		if !s.wants(ordinal) || pod.DeletionTimestamp != nil || podutil.IsPodTerminal(pod) {
			continue
		}
		outdated := revisionOf(pod) != s.history.Latest.Name && ordinal >= s.first+partition
		if s.available(pod) {
			spare++
			if outdated {
				working = append(working, pod)
			}
		} else if outdated {
			broken = append(broken, pod) // Only with the Parallel policy: in order, scaleUp is still waiting for it.
		}
	}
	if partition > 0 {
		s.c.Note("The partition keeps pods below %s on their revision.", s.podName(s.first+partition))
	}
	update := fmt.Sprintf("the update to revision %d", s.history.Latest.Revision)
	if err := s.deletePods(update+" need not wait for pods that are unavailable anyway", broken...); err != nil {
		return err
	}
	because := fmt.Sprintf("%s replaces pods from the highest ordinal down, %d at a time", update, maxUnavailable)
	return s.deletePods(because, working[:min(max(spare, 0), len(working))]...)
}
