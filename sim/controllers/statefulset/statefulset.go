// Package statefulset gives each pod of a StatefulSet a lasting identity: an ordinal, and with it
// a name and volume claims that outlive the pod. Pods start from the lowest ordinal up, and are
// removed and updated from the highest down.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/
package statefulset

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller/history"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the StatefulSet controller.
func Components() []control.Component {
	return []control.Component{{Name: "statefulset-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *appsv1.StatefulSet:
		w.Wake(event.Key)
	case *corev1.Pod, *appsv1.ControllerRevision:
		workload.WakeClaimants[*appsv1.StatefulSet](w, event)
	case *corev1.PersistentVolumeClaim:
		if event.New == nil {
			w.WakeAll(store.KeyFor[*appsv1.StatefulSet]("", "").GroupKind(), event.Key.Namespace)
		}
	}
}

// set is one look at a StatefulSet.
type set struct {
	*appsv1.StatefulSet
	c *control.Context
	// The ordinals that should have a pod run from first up to, but not including, end.
	first, end int
	// pods are those that exist, by ordinal, as they were before this look acted.
	pods    map[int]*corev1.Pod
	history workload.History
	// current is the revision that the pods are leaving; history.Latest is the one they are moving to.
	current *appsv1.ControllerRevision
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	s := &set{StatefulSet: store.Get[*appsv1.StatefulSet](c.Store, key.Namespace, key.Name), c: c}
	if s.StatefulSet == nil {
		return nil
	}
	if err := s.look(); err != nil {
		return err
	}
	var err error
	if s.DeletionTimestamp == nil {
		err = s.act()
	}
	return cmp.Or(err, s.updateStatus(), s.trimHistory())
}

func (s *set) look() error {
	if s.Spec.Ordinals != nil {
		s.first = int(s.Spec.Ordinals.Start)
	}
	s.end = s.first + int(*s.Spec.Replicas)

	named := slices.DeleteFunc(store.List[*corev1.Pod](s.c.Store, s.Namespace), func(pod *corev1.Pod) bool { return s.ordinalOf(pod) < 0 })
	pods, err := workload.Claim(s.c, s.StatefulSet, named)
	if err != nil {
		return err
	}
	s.pods = map[int]*corev1.Pod{}
	for _, pod := range pods {
		s.pods[s.ordinalOf(pod)] = pod
	}
	s.c.Note("Wanted %s, and saw %d.", control.Plural(*s.Spec.Replicas, "pod"), len(pods))

	naming := workload.Naming{Label: history.ControllerRevisionHashLabel, Hash: history.HashControllerRevision}
	s.history, err = workload.SyncHistory(s.c, s.StatefulSet, &s.Spec.Template, new(ptr.Deref(s.Status.CollisionCount, 0)), naming)
	s.current = s.history.Latest
	for _, revision := range s.history.Old {
		if revision.Name == s.Status.CurrentRevision {
			s.current = revision
		}
	}
	return err
}

// act fills the ordinals, then removes the surplus, then updates. In order, each waits for the one before.
func (s *set) act() error {
	if done, err := s.scaleUp(); err != nil || !done && s.ordered() {
		return err
	}
	if done, err := s.scaleDown(); err != nil || !done && s.ordered() {
		return err
	}
	return s.rollingUpdate()
}

func (s *set) ordered() bool { return s.Spec.PodManagementPolicy != appsv1.ParallelPodManagement }

func (s *set) wants(ordinal int) bool { return s.first <= ordinal && ordinal < s.end }

func (s *set) podName(ordinal int) string { return s.Name + "-" + strconv.Itoa(ordinal) }

// ordinalOf reads the ordinal from a pod's name. It is negative for a name that is not one of this set's.
func (s *set) ordinalOf(pod *corev1.Pod) int {
	ordinal, err := strconv.Atoi(strings.TrimPrefix(pod.Name, s.Name+"-"))
	if err != nil || pod.Name != s.podName(ordinal) {
		return -1
	}
	return ordinal
}

// descending returns the ordinals that have a pod, highest first.
func (s *set) descending() []int {
	return slices.SortedFunc(maps.Keys(s.pods), func(a, b int) int { return b - a })
}

func (s *set) available(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && workload.Available(s.c, pod, s.Spec.MinReadySeconds)
}

func revisionOf(pod *corev1.Pod) string { return pod.Labels[appsv1.StatefulSetRevisionLabel] }

func (s *set) updateStatus() error {
	status := appsv1.StatefulSetStatus{
		ObservedGeneration: s.Generation, CurrentRevision: s.current.Name, UpdateRevision: s.history.Latest.Name,
		CollisionCount: s.history.Collisions, Conditions: s.Status.Conditions,
	}
	for _, pod := range workload.Controlled[*corev1.Pod](s.c.Store, s.StatefulSet) {
		status.Replicas++
		if pod.Status.Phase == corev1.PodRunning && podutil.IsPodReady(pod) {
			status.ReadyReplicas++
			if workload.Available(s.c, pod, s.Spec.MinReadySeconds) {
				status.AvailableReplicas++
			}
		}
		if pod.DeletionTimestamp == nil && revisionOf(pod) == status.CurrentRevision {
			status.CurrentReplicas++
		}
		if pod.DeletionTimestamp == nil && revisionOf(pod) == status.UpdateRevision {
			status.UpdatedReplicas++
		}
	}
	wanted := *s.Spec.Replicas
	complete := status.Replicas == wanted && status.ReadyReplicas == wanted && status.UpdatedReplicas == wanted && s.current != s.history.Latest
	if complete {
		status.CurrentRevision, status.CurrentReplicas = status.UpdateRevision, status.UpdatedReplicas
	}
	if equality.Semantic.DeepEqual(status, s.Status) {
		return nil
	}
	updated := s.DeepCopy()
	updated.Status = status
	if err := s.c.UpdateStatus(updated); err != nil {
		return err
	}
	if complete {
		s.c.Say("CompleteRollout", "Marked the update of StatefulSet %s complete, because every pod is ready and has revision %d.", s.Name, s.history.Latest.Revision)
	}
	s.c.Mention("UpdateStatus", "Recorded that StatefulSet %s has %s (%d up to date, %d ready).",
		s.Name, control.Plural(status.Replicas, "pod"), status.UpdatedReplicas, status.ReadyReplicas)
	return nil
}

// trimHistory keeps the revisions that are in use, and revisionHistoryLimit others.
func (s *set) trimHistory() error {
	inUse := map[string]bool{s.current.Name: true}
	for _, pod := range s.pods {
		inUse[revisionOf(pod)] = true
	}
	unused := slices.DeleteFunc(s.history.Old, func(revision *appsv1.ControllerRevision) bool { return inUse[revision.Name] })
	if limit := int(*s.Spec.RevisionHistoryLimit); limit >= 0 {
		return workload.Prune(s.c, unused, len(unused)-limit)
	}
	return nil
}
