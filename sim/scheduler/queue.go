package scheduler

import (
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// changeKind is the kind of the keys that stand for a write, named by its revision, that may
// have made room for a pod.
const changeKind = "Change"

// parkedMax is how long the real scheduler leaves a pod without another try.
const parkedMax = 5 * time.Minute

// parked is remembered for a pod that was tried and now waits for the cluster to change.
// A waiting pod that is not parked is in the active queue.
type parked struct {
	uid types.UID
	at  time.Time
	// rejectors are the plugins that turned it down. If there are none, any change is worth a try.
	rejectors []string
}

func park(c *control.Context, pod *corev1.Pod, rejectors []string) {
	c.Remember(store.KeyOf(pod), parked{pod.UID, c.Now(), rejectors})
}

func parkedAs(c *control.Context, pod *corev1.Pod) (parked, bool) {
	p, found := control.Recall[parked](c, store.KeyOf(pod))
	return p, found && p.uid == pod.UID
}

func watch(w *control.Watcher, event store.Event) {
	if pod, ok := event.Latest().(*corev1.Pod); ok {
		old, _ := event.Old.(*corev1.Pod)
		changed := old == nil || event.New == nil || old.Generation != pod.Generation || !maps.Equal(old.Labels, pod.Labels)
		if changed && pod.Spec.NodeName == "" || old != nil && needsNode(old) && !needsNode(pod) {
			w.Wake(event.Key)
		}
	}
	if len(clusterEvents(event.Old, event.New)) > 0 {
		w.Wake(store.Key{Kind: changeKind, Name: strconv.FormatInt(event.Revision, 10)})
	}
}

// giveWay sends a pod to the back of the queue while one of higher priority has yet to be tried.
func giveWay(c *control.Context, nodes *snapshot, pod *corev1.Pod) bool {
	gave := false
	for _, other := range nodes.waiting {
		if priority(other) <= priority(pod) {
			break
		}
		if _, tried := parkedAs(c, other); !tried {
			c.Wake(store.KeyOf(other), 0)
			gave = true
		}
	}
	if gave {
		c.Again(0)
	}
	return gave
}

// requeue wakes the parked pods that a change may help, as the plugins that rejected them judge it.
func requeue(c *control.Context, key store.Key) {
	// Every parked pod is in the last snapshot, and usually there is none.
	last, found := control.Cached[*snapshot](c)
	if !found {
		last = takeSnapshot(c)
	}
	if !slices.ContainsFunc(last.waiting, func(pod *corev1.Pod) bool { _, tried := parkedAs(c, pod); return tried }) {
		return
	}
	nodes := takeSnapshot(c)
	profile := borrowProfile(c.Store, nodes)
	defer profile.release()
	old, current := readChange(c.Store, key)
	events := clusterEvents(old, current)
	anything := len(events) == 0 || slices.Contains(events, framework.EventUnschedulableTimeout)
	_, aboutNode := current.(*corev1.Node)
	for _, pod := range nodes.waiting {
		p, tried := parkedAs(c, pod)
		switch {
		case !tried:
		case anything || len(p.rejectors) == 0 || profile.mayHelp(p.rejectors, pod, events, old, current):
			c.Forget(store.KeyOf(pod))
			c.Wake(store.KeyOf(pod), 0)
		case aboutNode:
			// The pod still does not fit, but its message may now be out of date.
			c.Wake(store.KeyOf(pod), parkedMax-c.Now().Sub(p.at)%parkedMax)
		}
	}
}

// readChange returns an object before and after the write that a key names, or nothing if that is no longer kept.
func readChange(objects *store.Store, key store.Key) (old, current store.Object) {
	revision, _ := strconv.ParseInt(key.Name, 10, 64) // Written by watch.
	changes, _ := objects.Since(revision - 1)
	if len(changes) == 0 {
		return nil, nil
	}
	// The store has decoded both before, so neither can fail.
	if changes[0].Before.Exists() {
		old, _ = changes[0].Before.Decode()
	}
	if changes[0].After.Exists() {
		current, _ = changes[0].After.Decode()
	}
	return old, current
}

// clusterEvents names a write in the terms in which plugins say what they wait for.
func clusterEvents(old, current store.Object) []fwk.ClusterEvent {
	action, latest := fwk.Update, current
	if old == nil {
		action = fwk.Add
	} else if current == nil {
		action, latest = fwk.Delete, old
	}
	var resource fwk.EventResource
	switch latest := latest.(type) {
	case *corev1.Pod:
		before, _ := old.(*corev1.Pod)
		after, _ := current.(*corev1.Pod)
		return podEvents(before, after)
	case *corev1.Node:
		if action == fwk.Update {
			return framework.NodeSchedulingPropertiesChange(latest, old.(*corev1.Node))
		}
		resource = fwk.Node
	case *corev1.PersistentVolume:
		resource = fwk.PersistentVolume
	case *corev1.PersistentVolumeClaim:
		resource = fwk.PersistentVolumeClaim
	case *storagev1.StorageClass:
		resource = fwk.StorageClass
	case *storagev1.CSIDriver:
		resource = fwk.CSIDriver
	case *storagev1.CSIStorageCapacity:
		resource = fwk.CSIStorageCapacity
	default:
		return nil
	}
	return []fwk.ClusterEvent{{Resource: resource, ActionType: action}}
}

func podEvents(old, current *corev1.Pod) []fwk.ClusterEvent {
	was, is := old != nil && occupies(old), current != nil && occupies(current)
	switch {
	case old != nil && nominee(old) && (current == nil || heldNode(current) != heldNode(old)):
		return []fwk.ClusterEvent{framework.EventUnschedulableTimeout} // The room that was kept for it is anyone's again.
	case was && is:
		// Most writes are the kubelet's reports, which change none of these.
		if old.Generation == current.Generation && maps.Equal(old.Labels, current.Labels) && !resizing(old, current) {
			return nil
		}
		return framework.PodSchedulingPropertiesChange(current, old, false)
	case was:
		return []fwk.ClusterEvent{framework.EventAssignedPodDelete}
	case is:
		return []fwk.ClusterEvent{framework.EventAssignedPodAdd}
	default:
		return nil
	}
}

// resizing reports whether the kubelet has just taken up a change to the pod's spec.
func resizing(old, current *corev1.Pod) bool {
	return current.Generation > 1 && old.Status.ObservedGeneration != current.Status.ObservedGeneration
}

func occupies(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" && !finished(pod) }

// nominee reports whether a pod is waiting for room that is kept for it on a node.
func nominee(pod *corev1.Pod) bool { return needsNode(pod) && pod.Status.NominatedNodeName != "" }

func heldNode(pod *corev1.Pod) string {
	if nominee(pod) {
		return pod.Status.NominatedNodeName
	}
	return pod.Spec.NodeName
}
