package network

import (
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
