package view

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-helpers/resource"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	coreconversion "k8s.io/kubernetes/pkg/apis/core/v1"
	"k8s.io/kubernetes/pkg/printers"
	"k8s.io/kubernetes/pkg/printers/internalversion"

	"glassplane/sim/store"
)

// The tables behind kubectl get, so that the picture and the terminal use the same words.
var tables = printers.NewTableGenerator().With(internalversion.AddHandlers)

// Picture is the state of a cluster, as far as the page draws it.
type Picture struct {
	Revision  int64      `json:"revision"`
	Objects   int        `json:"objects"`
	Nodes     []Node     `json:"nodes"`
	Pods      []Pod      `json:"pods"`
	Workloads []Workload `json:"workloads"`
	Services  []Service  `json:"services"`
}

// Shows reports whether another picture, which may be nil, differs in nothing but its revision.
func (p *Picture) Shows(other *Picture) bool {
	return other != nil && p.Objects == other.Objects && slices.Equal(p.Pods, other.Pods) && slices.Equal(p.Nodes, other.Nodes) &&
		reflect.DeepEqual(p.Workloads, other.Workloads) && reflect.DeepEqual(p.Services, other.Services)
}

// Node is a node, with what its pods request of it.
type Node struct {
	Name         string `json:"name"`
	Status       string `json:"status"`
	ControlPlane bool   `json:"controlPlane,omitempty"`
	MilliCPU     Usage  `json:"milliCPU"`
	MemoryBytes  Usage  `json:"memoryBytes"`
}

// Usage is requests against capacity.
type Usage struct {
	Requested   int64 `json:"requested"`
	Allocatable int64 `json:"allocatable"`
}

// Pod is a pod. Status and Ready are the columns of kubectl get.
type Pod struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Node      string `json:"node,omitempty"`
	Status    string `json:"status"`
	Ready     string `json:"ready"`
	// Health is "ready", "working", "failing", "leaving" or "done".
	Health string `json:"health"`
	// Image is the first container's, without its registry and path.
	Image  string `json:"image"`
	IP     string `json:"ip,omitempty"`
	System bool   `json:"system,omitempty"`
}

// A Painter draws one cluster again and again, and keeps what it made of each pod and node while that
// stays the same. Its zero value is ready, and it is not safe for concurrent use.
type Painter struct {
	pods  map[*corev1.Pod]paintedPod
	nodes map[*corev1.Node]Node
}

type paintedPod struct {
	Pod
	milliCPU, memoryBytes int64
}

// PictureOf reads a store, which nothing else may use meanwhile.
func PictureOf(objects *store.Store) (*Picture, error) { return new(Painter).PictureOf(objects) }

// PictureOf is the function of that name.
func (p *Painter) PictureOf(objects *store.Store) (_ *Picture, err error) {
	pods := store.List[*corev1.Pod](objects, "")
	// Oldest first, so that a new pod does not push the others around.
	slices.SortStableFunc(pods, func(a, b *corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	nodes := store.List[*corev1.Node](objects, "")
	if p.pods, err = repaint(p.pods, pods, podOf); err != nil {
		return nil, err
	}
	if p.nodes, err = repaint(p.nodes, nodes, nodeOf); err != nil {
		return nil, err
	}
	picture := &Picture{
		Revision: objects.Revision(), Objects: objects.Len(), Nodes: make([]Node, len(nodes)), Pods: make([]Pod, len(pods)),
		Workloads: workloadsOf(objects, pods), Services: servicesOf(objects),
	}
	for i, node := range nodes {
		picture.Nodes[i] = p.nodes[node]
	}
	for i, pod := range pods {
		painted := p.pods[pod]
		picture.Pods[i] = painted.Pod
		if on := slices.IndexFunc(picture.Nodes, func(node Node) bool { return node.Name == painted.Node }); on >= 0 {
			picture.Nodes[on].MilliCPU.Requested += painted.milliCPU
			picture.Nodes[on].MemoryBytes.Requested += painted.memoryBytes
		}
	}
	slices.SortStableFunc(picture.Nodes, func(a, b Node) int { return cmp.Compare(a.rank(), b.rank()) })
	return picture, nil
}

func repaint[O comparable, P any](known map[O]P, objects []O, paint func(O) (P, error)) (map[O]P, error) {
	if len(known) == len(objects) && !slices.ContainsFunc(objects, func(object O) bool { _, found := known[object]; return !found }) {
		return known, nil
	}
	all := make(map[O]P, len(objects))
	for _, object := range objects {
		painted, found := known[object]
		if !found {
			var err error
			if painted, err = paint(object); err != nil {
				return nil, err
			}
		}
		all[object] = painted
	}
	return all, nil
}

// rank puts the control plane first, and worker-10 after worker-9.
func (n Node) rank() int {
	if n.ControlPlane {
		return 0
	}
	return len(n.Name)
}

func podOf(pod *corev1.Pod) (painted paintedPod, _ error) {
	var internal core.Pod
	if err := coreconversion.Convert_v1_Pod_To_core_Pod(pod, &internal, nil); err != nil {
		return painted, err
	}
	columns, err := columnsOf(&internal)
	painted.Pod = Pod{
		Namespace: pod.Namespace, Name: pod.Name, Node: pod.Spec.NodeName, IP: pod.Status.PodIP, System: isSystem(pod),
		Status: columns["Status"], Ready: columns["Ready"], Health: healthOf(pod, columns["Status"]),
		Image: path.Base(pod.Spec.Containers[0].Image),
	}
	if !podutil.IsPodTerminal(pod) {
		requests := resource.PodRequests(pod, resource.PodResourcesOptions{})
		painted.milliCPU, painted.memoryBytes = requests.Cpu().MilliValue(), requests.Memory().Value()
	}
	return painted, err
}

func healthOf(pod *corev1.Pod, status string) string {
	_, scheduled := podutil.GetPodCondition(&pod.Status, corev1.PodScheduled)
	troubled := slices.ContainsFunc([]string{"Err", "BackOff", "OOMKilled", "Invalid", "ExitCode", "Unknown"}, func(word string) bool {
		return strings.Contains(status, word)
	})
	switch {
	case pod.DeletionTimestamp != nil:
		return "leaving"
	case pod.Status.Phase == corev1.PodSucceeded:
		return "done"
	case podutil.IsPodReady(pod):
		return "ready"
	case troubled, pod.Status.Phase == corev1.PodFailed, scheduled != nil && scheduled.Reason == corev1.PodReasonUnschedulable:
		return "failing"
	}
	return "working"
}

// nodeOf leaves out what is requested.
func nodeOf(node *corev1.Node) (Node, error) {
	var internal core.Node
	if err := coreconversion.Convert_v1_Node_To_core_Node(node, &internal, nil); err != nil {
		return Node{}, err
	}
	columns, err := columnsOf(&internal)
	drawn := Node{Name: node.Name, Status: columns["Status"], ControlPlane: strings.Contains(columns["Roles"], "control-plane")}
	allocatable := node.Status.Allocatable
	drawn.MilliCPU.Allocatable, drawn.MemoryBytes.Allocatable = allocatable.Cpu().MilliValue(), allocatable.Memory().Value()
	return drawn, err
}

func columnsOf(object runtime.Object) (map[string]string, error) {
	table, err := tables.GenerateTable(object, printers.GenerateOptions{})
	if err != nil {
		return nil, err
	}
	columns := map[string]string{}
	for i, column := range table.ColumnDefinitions {
		columns[column.Name] = fmt.Sprint(table.Rows[0].Cells[i])
	}
	return columns, nil
}

// isSystem reports whether an object is part of the cluster's own machinery, which the page folds away.
func isSystem(object metav1.Object) bool { return object.GetNamespace() == metav1.NamespaceSystem }
