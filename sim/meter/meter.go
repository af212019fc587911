// Package meter measures what pods and nodes use, in metrics-server's place. The metrics API
// and the autoscaler read the same figures.
package meter

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/metrics/pkg/apis/metrics"

	"glassplane/sim/container"
	"glassplane/sim/store"
)

// Window is metrics-server's resolution. A rate takes two readings, so a container that is
// younger than this has no metrics.
const Window = 15 * time.Second

// What a node uses with no pod on it: millicores and bytes.
const (
	systemCPU    = 30
	systemMemory = 300 << 20
)

// Meter reads one cluster at one instant.
type Meter struct {
	Store   *store.Store
	Runtime *container.Runtime
	// Reachable reports whether a node has a kubelet that answers.
	Reachable func(node string) bool
}

// Pod returns what a pod's running containers use, or nil if that is not known.
func (m Meter) Pod(pod *corev1.Pod) *metrics.PodMetrics {
	running := m.Runtime.Usage(pod)
	if len(running) == 0 || !m.Reachable(pod.Spec.NodeName) {
		return nil
	}
	reading := &metrics.PodMetrics{ObjectMeta: m.describe(pod), Timestamp: m.timestamp(), Window: metav1.Duration{Duration: Window}}
	for _, usage := range running {
		if m.Runtime.Now.Sub(m.Runtime.Container(pod, usage.Container).Started) < Window {
			return nil
		}
		reading.Containers = append(reading.Containers, metrics.ContainerMetrics{Name: usage.Container, Usage: quantities(usage.CPU, usage.Memory)})
	}
	slices.SortFunc(reading.Containers, func(a, b metrics.ContainerMetrics) int { return cmp.Compare(a.Name, b.Name) })
	return reading
}

// Node returns what a node and all its pods use, or nil if that is not known.
func (m Meter) Node(node *corev1.Node) *metrics.NodeMetrics {
	if !m.Reachable(node.Name) {
		return nil
	}
	var cpu, memory int64 = systemCPU, systemMemory
	for _, pod := range store.List[*corev1.Pod](m.Store, "") {
		if pod.Spec.NodeName != node.Name {
			continue
		}
		for _, usage := range m.Runtime.Usage(pod) {
			cpu, memory = cpu+usage.CPU, memory+usage.Memory
		}
	}
	capacity := node.Status.Capacity
	return &metrics.NodeMetrics{
		ObjectMeta: m.describe(node), Timestamp: m.timestamp(), Window: metav1.Duration{Duration: Window},
		Usage: quantities(min(cpu, capacity.Cpu().MilliValue()), min(memory, capacity.Memory().Value())),
	}
}

func (m Meter) timestamp() metav1.Time { return metav1.NewTime(m.Runtime.Now.Truncate(time.Second)) }

func (m Meter) describe(object store.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName(), Labels: object.GetLabels(), CreationTimestamp: m.timestamp()}
}

func quantities(millicores, bytes int64) corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewMilliQuantity(millicores, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(bytes&^1023, resource.BinarySI),
	}
}
