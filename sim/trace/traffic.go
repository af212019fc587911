package trace

import "glassplane/sim/store"

// Network is the actor of the steps that follow a request from a pod or from the prompt.
const Network = "network"

// Traffic is the way that one request took.
type Traffic struct {
	// From is "NAMESPACE/POD", or empty for the prompt, which is outside the cluster.
	From string `json:"from,omitempty"`
	// To is what was asked for, such as a URL.
	To string `json:"to"`
	// Outcome is a few words, such as "200 OK" or "connection refused".
	Outcome string `json:"outcome"`
	Hops    []Hop  `json:"hops"`
	// Repeats counts the requests like this one that were left out of the trace since the last that was kept.
	Repeats int `json:"repeats,omitempty"`
}

// The kinds of hop.
const (
	HopDNS          = "dns"
	HopRoute        = "route"
	HopLoadBalancer = "load-balancer"
	HopService      = "service"
	HopPolicy       = "policy"
	HopIngress      = "ingress"
	HopGateway      = "gateway"
	HopTLS          = "tls"
	HopPod          = "pod"
	HopAPIServer    = "apiserver"
)

// Hop is one thing that happened to a request on its way.
type Hop struct {
	Kind string `json:"kind"`
	// Node is where it happened, and Object what decided it, where either is known.
	Node    string    `json:"node,omitempty"`
	Object  store.Key `json:"object,omitzero"`
	Summary string    `json:"summary"`
	Failed  bool      `json:"failed,omitempty"`
}
