package scheduler

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// notStarted is later than any start time. Preemption would read the wall clock for a pod that has none.
var notStarted = metav1.NewTime(time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC))

// snapshot is the nodes, and the pods on them, at one revision. It is immutable.
type snapshot struct {
	revision int64
	nodes    []fwk.NodeInfo // By name.
	// nominees are the pods that room is kept for, by node.
	nominees map[string][]fwk.PodInfo
	// waiting is the pods that need a node, highest priority first and then oldest first.
	waiting []*corev1.Pod
	// infos spares the next snapshot from adding up the requests of pods that have not changed.
	infos map[*corev1.Pod]fwk.PodInfo
}

func takeSnapshot(c *control.Context) *snapshot {
	last, found := control.Cached[*snapshot](c)
	if !found {
		last = &snapshot{}
	} else if last.revision == c.Store.Revision() {
		return last
	}
	s := &snapshot{
		revision: c.Store.Revision(), nodes: nodeInfos(store.List[*corev1.Node](c.Store, "")),
		nominees: map[string][]fwk.PodInfo{}, infos: make(map[*corev1.Pod]fwk.PodInfo, len(last.infos)+1),
	}
	for _, pod := range store.List[*corev1.Pod](c.Store, "") {
		if needsNode(pod) && heldBack(pod) == "" {
			s.waiting = append(s.waiting, pod)
		}
		node := s.node(heldNode(pod))
		if node == nil || finished(pod) {
			continue
		}
		info := last.infos[pod]
		if info == nil {
			info = podInfo(pod)
		}
		s.infos[pod] = info
		if nominee(pod) {
			s.nominees[node.Node().Name] = append(s.nominees[node.Node().Name], info)
		} else {
			node.AddPodInfo(info)
		}
	}
	slices.SortStableFunc(s.waiting, func(a, b *corev1.Pod) int {
		return cmp.Or(cmp.Compare(priority(b), priority(a)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	c.Cache(s)
	return s
}

func nodeInfos(nodes []*corev1.Node) []fwk.NodeInfo {
	infos := make([]fwk.NodeInfo, len(nodes))
	images := map[string]*fwk.ImageStateSummary{}
	for i, node := range nodes {
		info := framework.NewNodeInfo()
		info.SetNode(node)
		for _, image := range node.Status.Images {
			for _, name := range image.Names {
				if images[name] == nil {
					images[name] = &fwk.ImageStateSummary{Size: image.SizeBytes}
				}
				images[name].NumNodes++
				info.ImageStates[name] = images[name]
			}
		}
		infos[i] = info
	}
	return infos
}

func podInfo(pod *corev1.Pod) fwk.PodInfo {
	if pod.Status.StartTime == nil {
		pod = new(*pod)
		pod.Status.StartTime = &notStarted
	}
	info, _ := framework.NewPodInfo(pod) // Terms that do not parse are left out, as in the real scheduler's cache.
	info.CalculateResource()             // It keeps its result, so it must run before the info is shared.
	return info
}

// node returns the node with that name, or nil.
func (s *snapshot) node(name string) fwk.NodeInfo {
	for _, node := range s.nodes {
		if node.Node().Name == name {
			return node
		}
	}
	return nil
}

// The rest is how plugins read a snapshot.

func (s *snapshot) List() ([]fwk.NodeInfo, error) { return s.nodes, nil }

func (s *snapshot) Get(name string) (fwk.NodeInfo, error) {
	if node := s.node(name); node != nil {
		return node, nil
	}
	return nil, fmt.Errorf("nodeinfo not found for node name %q", name)
}

func (s *snapshot) HavePodsWithAffinityList() ([]fwk.NodeInfo, error) {
	return s.having(fwk.NodeInfo.GetPodsWithAffinity), nil
}

func (s *snapshot) HavePodsWithRequiredAntiAffinityList() ([]fwk.NodeInfo, error) {
	return s.having(fwk.NodeInfo.GetPodsWithRequiredAntiAffinity), nil
}

func (s *snapshot) HavePodsWithRequiredNonHostScopedAntiAffinityList() ([]fwk.NodeInfo, error) {
	return s.having(fwk.NodeInfo.GetPodsWithRequiredNonHostScopedAntiAffinity), nil
}

func (s *snapshot) having(pods func(fwk.NodeInfo) []fwk.PodInfo) []fwk.NodeInfo {
	return slices.DeleteFunc(slices.Clone(s.nodes), func(node fwk.NodeInfo) bool { return len(pods(node)) == 0 })
}

func (s *snapshot) IsPVCUsedByPods(key string) bool {
	return slices.ContainsFunc(s.nodes, func(node fwk.NodeInfo) bool { return node.GetPVCRefCounts()[key] > 0 })
}
