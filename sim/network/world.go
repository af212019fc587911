package network

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/random"
	"glassplane/sim/store"
)

// World is all that a request can meet.
type World struct {
	Store   *store.Store
	Now     time.Time
	Rand    *random.Source
	State   *State
	Servers Servers
	// Rules returns the rules that are in force on a node.
	Rules func(node string) []Rule
	// IsOn reports whether a node has a machine that is switched on.
	IsOn func(node string) bool
	// API is the API server.
	API func(HTTPRequest) Response
}

// Servers is what runs in the pods. Cluster DNS, the API server and the ingress and gateway
// controllers are not asked about: this package answers for them while their containers run.
type Servers interface {
	// Listener returns what has a port open in a pod, if anything does.
	Listener(pod *corev1.Pod, port int, protocol corev1.Protocol) (Listener, bool)
	// Answer serves a request on an open port, from the given address. It returns false if the
	// program there does not speak HTTP.
	Answer(pod *corev1.Pod, port int, client string, request HTTPRequest) (Response, bool)
	// Log adds a line to a container's log.
	Log(pod *corev1.Pod, container, line string)
}

// Listener is an open port.
type Listener struct {
	Container string
	// Loopback is set if it is bound to 127.0.0.1, which only the pod itself can reach.
	Loopback bool
}

// The programs whose work on a request is done in this package, by the names of their images.
const (
	dnsImage     = "coredns/coredns"
	IngressImage = "glassplane/ingress-controller"
	GatewayImage = "glassplane/gateway-controller"
)

// Running returns the name of a pod's running container whose image has that name, or "".
func Running(pod *corev1.Pod, image string) string {
	for i := range pod.Spec.Containers {
		if container := &pod.Spec.Containers[i]; strings.Contains(container.Image, image) {
			for j := range pod.Status.ContainerStatuses {
				if status := &pod.Status.ContainerStatuses[j]; status.Name == container.Name && status.State.Running != nil {
					return container.Name
				}
			}
		}
	}
	return ""
}

// IsInstalled reports whether any pod in a namespace is running an image.
func IsInstalled(objects *store.Store, namespace, image string) bool {
	return slices.ContainsFunc(store.List[*corev1.Pod](objects, namespace), func(pod *corev1.Pod) bool { return Running(pod, image) != "" })
}

func addressOf(node *corev1.Node) string {
	for _, address := range node.Status.Addresses {
		if address.Type == corev1.NodeInternalIP {
			return address.Address
		}
	}
	return ""
}

func (w *World) nodeAddress(name string) string {
	if node := store.Get[*corev1.Node](w.Store, "", name); node != nil {
		return addressOf(node)
	}
	return ""
}

// find returns the first object of a kind, in any namespace, that passes a test, or nil.
func find[T store.Object](objects *store.Store, test func(T) bool) (none T) {
	for entry := range objects.Range(store.KeyFor[T]("", "").GroupKind(), "") {
		if object := entry.Object.(T); test(object) {
			return object
		}
	}
	return none
}

// hasSandbox reports whether a pod still holds the address in its status.
func hasSandbox(pod *corev1.Pod) bool {
	return pod.Status.PodIP != "" && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}
