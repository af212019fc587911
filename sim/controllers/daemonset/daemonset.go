// Package daemonset runs one pod of a DaemonSet on each node that is eligible. It has no count of
// replicas: the nodes are the count. The scheduler still binds each pod, to the one node that its
// affinity allows.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/
package daemonset

import (
	"cmp"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/klog/v2"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/daemon"
	"k8s.io/kubernetes/pkg/controller/daemon/util"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the DaemonSet controller.
func Components() []control.Component {
	return []control.Component{{
		Name: "daemonset-controller", Process: control.ControllerManager, User: control.ServiceAccount("daemon-set-controller"),
		Watch: watch, Reconcile: reconcile,
	}}
}

func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *appsv1.DaemonSet:
		w.Wake(event.Key)
	case *corev1.Pod, *appsv1.ControllerRevision:
		workload.WakeClaimants[*appsv1.DaemonSet](w, event)
	case *corev1.Node:
		old, _ := event.Old.(*corev1.Node)
		if old == nil || event.New == nil || !maps.Equal(old.Labels, object.Labels) || !equality.Semantic.DeepEqual(old.Spec.Taints, object.Spec.Taints) {
			w.WakeAll(store.KeyFor[*appsv1.DaemonSet]("", "").GroupKind(), "")
		}
	}
}

// set is one look at a DaemonSet.
type set struct {
	*appsv1.DaemonSet
	c       *control.Context
	history workload.History
	// hash and generation mark the pods that have the current template.
	hash       string
	generation *int64
}

// node is one node, with the set's pods that are on it or meant for it, oldest first.
type node struct {
	name string
	// A NoSchedule taint makes a node ineligible, yet a pod that is already there may stay.
	eligible, mayStay bool
	pods              []*corev1.Pod
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	ds := store.Get[*appsv1.DaemonSet](c.Store, key.Namespace, key.Name)
	if ds == nil || ds.DeletionTimestamp != nil {
		c.Forget(key)
		return nil
	}
	history, err := workload.SyncHistory(c, ds, &ds.Spec.Template, ds.Status.CollisionCount, workload.Naming{
		Label: appsv1.DefaultDaemonSetUniqueLabelKey,
		Hash: func(_ *appsv1.ControllerRevision, collisions *int32) string {
			return controller.ComputeHash(&ds.Spec.Template, collisions)
		},
	})
	if err != nil {
		return err
	}
	pods, err := workload.Claim(c, ds, store.List[*corev1.Pod](c.Store, key.Namespace))
	if err != nil {
		return err
	}
	s := &set{DaemonSet: ds, c: c, history: history, hash: cmp.Or(history.Latest.Labels[appsv1.DefaultDaemonSetUniqueLabelKey], history.Latest.Name)}
	s.generation, _ = util.GetTemplateGeneration(ds) // Without it, the hash alone decides.

	nodes, strays := s.byNode(pods)
	c.Note("%d of %s eligible.", countEligible(nodes), workload.Are(len(nodes), "node"))
	moves := s.place(nodes, strays)
	if len(moves) == 0 {
		moves = s.rollingUpdate(nodes)
	}
	err = s.make(moves)
	return cmp.Or(err, s.updateStatus(), s.trimHistory(pods))
}

// byNode sorts pods onto the nodes. Strays are still waiting for a node that is gone.
func (s *set) byNode(pods []*corev1.Pod) (nodes []node, strays []*corev1.Pod) {
	for _, object := range store.List[*corev1.Node](s.c.Store, "") {
		eligible, mayStay := daemon.NodeShouldRunDaemonPod(klog.Logger{}, object, s.DaemonSet)
		nodes = append(nodes, node{name: object.Name, eligible: eligible, mayStay: mayStay})
	}
	for _, pod := range slices.SortedStableFunc(slices.Values(pods), bySeniority) {
		name, err := util.GetTargetNodeName(pod)
		if err != nil || pod.DeletionTimestamp != nil && podutil.IsPodTerminal(pod) {
			continue
		}
		if i := slices.IndexFunc(nodes, func(n node) bool { return n.name == name }); i >= 0 {
			nodes[i].pods = append(nodes[i].pods, pod)
		} else if pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil {
			strays = append(strays, pod)
		}
	}
	return nodes, strays
}

// bySeniority puts bound pods before unbound ones, and then the older first.
func bySeniority(a, b *corev1.Pod) int {
	bound := func(pod *corev1.Pod) int { return min(len(pod.Spec.NodeName), 1) }
	return cmp.Or(bound(b)-bound(a), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
}

func countEligible(nodes []node) int {
	count := 0
	for _, n := range nodes {
		if n.eligible {
			count++
		}
	}
	return count
}

func (s *set) upToDate(pod *corev1.Pod) bool { return util.IsPodUpdated(pod, s.hash, s.generation) }

func (s *set) available(pod *corev1.Pod) bool {
	return pod != nil && workload.Available(s.c, pod, s.Spec.MinReadySeconds)
}

// updateStatus counts nodes, not pods: each by its oldest pod.
func (s *set) updateStatus() error {
	status := appsv1.DaemonSetStatus{ObservedGeneration: s.Generation, CollisionCount: s.history.Collisions, Conditions: s.Status.Conditions}
	nodes, _ := s.byNode(workload.Controlled[*corev1.Pod](s.c.Store, s.DaemonSet))
	for _, n := range nodes {
		if len(n.pods) == 0 {
			continue
		}
		if !n.eligible {
			status.NumberMisscheduled++
			continue
		}
		status.CurrentNumberScheduled++
		if podutil.IsPodReady(n.pods[0]) {
			status.NumberReady++
		}
		if s.available(n.pods[0]) {
			status.NumberAvailable++
		}
		if s.upToDate(n.pods[0]) {
			status.UpdatedNumberScheduled++
		}
	}
	status.DesiredNumberScheduled = int32(countEligible(nodes))
	status.NumberUnavailable = status.DesiredNumberScheduled - status.NumberAvailable
	if equality.Semantic.DeepEqual(status, s.Status) {
		return nil
	}
	updated := s.DeepCopy()
	updated.Status = status
	if err := s.c.UpdateStatus(updated); err != nil {
		return err
	}
	s.c.Mention("UpdateStatus", "Recorded that DaemonSet %s has a ready pod on %d of its %s.", s.Name, status.NumberReady, control.Plural(status.DesiredNumberScheduled, "node"))
	return nil
}

// trimHistory keeps revisionHistoryLimit old revisions, and more if pods still use them.
func (s *set) trimHistory(pods []*corev1.Pod) error {
	surplus := len(s.history.Old) - int(*s.Spec.RevisionHistoryLimit)
	unused := slices.DeleteFunc(s.history.Old, func(revision *appsv1.ControllerRevision) bool {
		return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
			return pod.Labels[appsv1.DefaultDaemonSetUniqueLabelKey] == revision.Labels[appsv1.DefaultDaemonSetUniqueLabelKey]
		})
	})
	return workload.Prune(s.c, unused, surplus)
}
