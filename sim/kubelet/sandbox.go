package kubelet

import (
	"fmt"
	"net/netip"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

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
	w.Note("The sandbox holds the network namespace that all of the pod's containers share.")
	w.busyFor(sandboxTime)
}

func (w *podWorker) mountVolumes() {
	var names []string
	for _, volume := range w.pod.Spec.Volumes {
		if problem := w.missingSource(volume.VolumeSource); problem != "" {
			w.blockedBy("MountVolumes", "FailedMount", fmt.Sprintf("MountVolume.SetUp failed for volume %q : %s", volume.Name, problem))
			return
		}
		names = append(names, volume.Name)
	}
	w.mounted = true
	w.Say("MountVolumes", "Saw that Pod %s is bound to this node, and mounted its volumes.", w.pod.Name)
	w.Note("Volumes: %s.", strings.Join(names, ", "))
	w.busyFor(mountTime)
}

// blockedBy reports, once, why the pod cannot go on.
func (w *podWorker) blockedBy(action, reason, message string) {
	if w.blocked != message {
		w.blocked = message
		w.Event(w.pod, corev1.EventTypeWarning, reason, "%s", message)
		w.Fail(action, "Cannot start Pod %s yet. %s.", w.pod.Name, message)
	}
}

// missingSource says what a volume needs that does not exist.
func (w *podWorker) missingSource(source corev1.VolumeSource) string {
	switch {
	case source.ConfigMap != nil:
		return missing[*corev1.ConfigMap](w, source.ConfigMap.Name, source.ConfigMap.Optional)
	case source.Secret != nil:
		return missing[*corev1.Secret](w, source.Secret.SecretName, source.Secret.Optional)
	case source.PersistentVolumeClaim != nil:
		name := source.PersistentVolumeClaim.ClaimName
		if claim := store.Get[*corev1.PersistentVolumeClaim](w.Store, w.pod.Namespace, name); claim != nil && claim.Status.Phase != corev1.ClaimBound {
			return "PVC is not bound"
		}
		return missing[*corev1.PersistentVolumeClaim](w, name, nil)
	case source.Projected != nil:
		var problem string
		for _, part := range source.Projected.Sources {
			if part.ConfigMap != nil && problem == "" {
				problem = missing[*corev1.ConfigMap](w, part.ConfigMap.Name, part.ConfigMap.Optional)
			}
			if part.Secret != nil && problem == "" {
				problem = missing[*corev1.Secret](w, part.Secret.Name, part.Secret.Optional)
			}
		}
		return problem
	}
	return ""
}

// missing returns the API's words for an object of the pod's namespace that is needed and absent.
func missing[T store.Object](w *podWorker, name string, optional *bool) string {
	key := store.KeyFor[T](w.pod.Namespace, name)
	if ptr.Deref(optional, false) || w.Store.Entry(key) != nil {
		return ""
	}
	return fmt.Sprintf("%s %q not found", strings.ToLower(key.Kind), name)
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
