package daemonset

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller/daemon"
	"k8s.io/kubernetes/pkg/controller/daemon/util"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// A node that keeps rejecting its pod gets the next one later each time.
const (
	failureBackoffFirst = time.Second
	failureBackoffMax   = 15 * time.Minute
)

// move is a pod to delete from a node or, without one, a pod to create for it.
type move struct {
	node    string
	delete  *corev1.Pod
	because string
}

// place returns the moves that leave one pod on each eligible node, and none where it may not stay.
func (s *set) place(nodes []node, strays []*corev1.Pod) []move {
	var moves []move
	for _, pod := range strays {
		name, _ := util.GetTargetNodeName(pod)
		moves = append(moves, move{name, pod, "that node is gone"})
	}
	surging := util.AllowsSurge(s.DaemonSet)
	for _, n := range nodes {
		var kept []*corev1.Pod
		for _, pod := range n.pods {
			// A surge has an old and a new pod side by side.
			duplicates := func(other *corev1.Pod) bool { return !surging || s.upToDate(other) == s.upToDate(pod) }
			switch {
			case pod.DeletionTimestamp != nil:
			case !n.mayStay:
				moves = append(moves, move{n.name, pod, fmt.Sprintf("the node selector, affinity or tolerations of DaemonSet %s no longer allow it there", s.Name)})
			case podutil.IsPodTerminal(pod):
				if s.mayReplace(n, pod) {
					moves = append(moves, move{n.name, pod, "it has ended, and must make way for a new one"})
				}
			case slices.ContainsFunc(kept, duplicates):
				moves = append(moves, move{n.name, pod, "a node needs only one, and the oldest stays"})
			default:
				kept = append(kept, pod)
			}
		}
		if n.eligible && (len(n.pods) == 0 || surging && len(kept) == 0 && !slices.ContainsFunc(n.pods, podutil.IsPodTerminal)) {
			moves = append(moves, move{n.name, nil, fmt.Sprintf("DaemonSet %s runs one on every eligible node", s.Name)})
		}
	}
	return moves
}

// failures is what the controller remembers of the pods that failed under one version of a DaemonSet.
type failures struct {
	uid        types.UID
	generation int64
	byNode     map[string]failure
}

type failure struct {
	at      time.Time
	backoff time.Duration
}

// mayReplace reports whether a pod that has ended can be deleted now, and if so announces it.
func (s *set) mayReplace(n node, pod *corev1.Pod) bool {
	if pod.Status.Phase == corev1.PodSucceeded {
		s.c.Event(s.DaemonSet, corev1.EventTypeNormal, daemon.SucceededDaemonPodReason, "Found succeeded daemon pod %s/%s on node %s, will try to delete it", pod.Namespace, pod.Name, n.name)
		return true
	}
	key, byNode := store.KeyOf(s.DaemonSet), map[string]failure{}
	if past, _ := control.Recall[failures](s.c, key); past.uid == s.UID && past.generation == s.Generation {
		maps.Copy(byNode, past.byNode)
	}
	last := byNode[n.name]
	since := s.c.Now().Sub(last.at)
	if since < last.backoff {
		s.c.Again(last.backoff - since)
		return false
	}
	next := failure{s.c.Now(), failureBackoffFirst}
	if since < 2*failureBackoffMax {
		next.backoff = min(2*last.backoff, failureBackoffMax)
	}
	byNode[n.name] = next
	s.c.Remember(key, failures{s.UID, s.Generation, byNode})
	s.c.Event(s.DaemonSet, corev1.EventTypeWarning, daemon.FailedDaemonPodReason, "Found failed daemon pod %s/%s on node %s, will try to kill it", pod.Namespace, pod.Name, n.name)
	return true
}

// make carries out moves until one is refused. Those with the same reason share a sentence.
func (s *set) make(moves []move) error {
	for len(moves) > 0 {
		lead := moves[0]
		var nodes []string
		var pods []*corev1.Pod
		var err error
		for _, m := range moves {
			if m.because != lead.because || m.delete == nil && !workload.MayCreate(s.c) {
				continue
			}
			pod := m.delete
			if pod != nil {
				err = workload.DeletePods(s.c, s.DaemonSet, pod)
			} else {
				pod = s.newPod(m.node)
				err = workload.CreatePod(s.c, s.DaemonSet, pod)
			}
			if err != nil {
				break
			}
			nodes, pods = append(nodes, m.node), append(pods, pod)
		}
		switch {
		case len(pods) > 0 && lead.delete != nil:
			s.c.Say("DeletePods", "Deleted %s from %s, because %s.", workload.Pods(pods), list(nodes), lead.because)
		case len(pods) > 0:
			s.c.Say("CreatePods", "Created %s for %s, because %s.", workload.Pods(pods), list(nodes), lead.because)
		}
		if err != nil && lead.delete == nil {
			return workload.CreateFailed(s.c, s.DaemonSet, err)
		}
		if err != nil {
			return err
		}
		moves = slices.DeleteFunc(moves, func(m move) bool { return m.because == lead.because })
	}
	return nil
}

// newPod pins a pod to its node, and lets it tolerate the taints of a node that is in trouble or cordoned.
func (s *set) newPod(node string) *corev1.Pod {
	template := util.CreatePodTemplate(s.Spec.Template, s.generation, s.hash)
	template.Spec.Affinity = util.ReplaceDaemonSetPodNodeNameNodeAffinity(template.Spec.Affinity, node)
	return workload.NewPod(s.DaemonSet, &template)
}

// list names a few nodes in a sentence, and counts more.
func list(nodes []string) string {
	last := len(nodes) - 1
	switch {
	case last == 0:
		return nodes[0]
	case last < 4:
		return strings.Join(nodes[:last], ", ") + " and " + nodes[last]
	default:
		return control.Plural(len(nodes), "node")
	}
}
