package kubelet

import (
	"net/netip"
	"time"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

const (
	mountTime   = 200 * time.Millisecond
	sandboxTime = 300 * time.Millisecond
)

func (w *podWorker) hasSandbox() bool { return w.pod.Status.PodIP != "" }

// prepare mounts the pod's volumes and then, in a step of its own, makes its sandbox.
func (w *podWorker) prepare() {
	if !w.mounted && len(w.pod.Spec.Volumes) > 0 {
		w.mountVolumes()
		return
	}
	address, network := w.hostIP(), "It shares the node's network, so its address is"
	if !w.pod.Spec.HostNetwork {
		address, network = w.freeAddress(), "The CNI plugin gave it the address"
	}
	if address == "" {
		w.blockedBy("RunPodSandbox", "FailedCreatePodSandBox", "Failed to create pod sandbox: no IP addresses available in range set: "+w.node.Spec.PodCIDR)
		return
	}
	w.pod.Status.PodIP, w.pod.Status.PodIPs = address, []corev1.PodIP{{IP: address}}
	w.Say("RunPodSandbox", "Had the container runtime make the sandbox of Pod %s. %s %s.", w.pod.Name, network, address)
	if w.pod.Spec.HostNetwork {
		w.Note("CRI RunPodSandbox needed no CNI plugin for it.")
	} else {
		w.Note("CRI RunPodSandbox made the network namespace that all of the pod's containers share, and called CNI ADD to connect it.")
	}
	w.busyFor(sandboxTime)
}

// blockedBy reports, once, why the pod cannot go on.
func (w *podWorker) blockedBy(action, reason, message string) {
	if w.blocked != message {
		w.blocked = message
		w.Event(w.pod, corev1.EventTypeWarning, reason, "%s", message)
		w.Fail(action, "Cannot start Pod %s yet. %s.", w.pod.Name, message)
	}
}

func (w *podWorker) hostIP() string {
	for _, address := range w.node.Status.Addresses {
		if address.Type == corev1.NodeInternalIP {
			return address.Address
		}
	}
	return ""
}

// freeAddress hands out the node's range in turn, so that an address is not reused at once.
func (w *podWorker) freeAddress() string {
	const first, count = 2, 253
	network, err := netip.ParsePrefix(w.node.Spec.PodCIDR)
	if err != nil || !network.Addr().Is4() {
		return ""
	}
	taken := map[string]bool{}
	for entry := range w.Store.Range(store.KeyOf(w.pod).GroupKind(), "") {
		if other := entry.Object.(*corev1.Pod); other.Spec.NodeName == w.Node && !podutil.IsPodTerminal(other) {
			taken[other.Status.PodIP] = true
		}
	}
	nodeKey, octets := store.KeyOf(w.node), network.Addr().As4()
	next, _ := control.Recall[int](w.Context, nodeKey)
	for i := range count {
		octets[3] = byte(first + (next+i)%count)
		if address := netip.AddrFrom4(octets).String(); !taken[address] {
			w.Remember(nodeKey, next+i+1)
			return address
		}
	}
	return ""
}
