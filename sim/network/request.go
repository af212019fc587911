// Package network carries a request from a pod, or from outside the cluster, to whatever answers
// it: through cluster DNS, the node's Service rules, NetworkPolicies and the ingress controllers.
// It never opens a socket. Everything is worked out at once, and the time it would have taken is
// part of the result.
package network

import (
	"net/http"
	"time"

	"glassplane/sim/trace"
)

// Source is the pod that sends. The zero Source is the student's prompt, outside the cluster.
type Source struct{ Namespace, Pod string }

// Request is one attempt to reach a host. It asks for the first of these that is set: a Lookup,
// a Ping, an HTTP exchange, or else only a connection.
type Request struct {
	// Host is a name or an address.
	Host string `json:"host"`
	Port int    `json:"port,omitempty"`
	UDP  bool   `json:"udp,omitempty"`

	Lookup *Lookup      `json:"lookup,omitempty"`
	Ping   bool         `json:"ping,omitempty"`
	HTTP   *HTTPRequest `json:"http,omitempty"`
	TLS    *TLS         `json:"tls,omitempty"`

	// Forward, if set, is where a port-forward takes the connection, whatever Host and Port are.
	Forward *Forward `json:"forward,omitempty"`
	// Timeout is how long the sender waits for a connection. Zero leaves that to the kernel.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Typed marks a request that a person asked for, and not a loop. It is always traced.
	Typed bool `json:"typed,omitempty"`
	// Command names the request in the trace, as in "curl web".
	Command string `json:"command,omitempty"`
}

// Lookup is a question for DNS.
type Lookup struct {
	// Type is "A", "AAAA", "CNAME", "SRV" or "PTR". For a PTR, Host is the address.
	Type string `json:"type"`
	// Server is asked in place of the one in resolv.conf.
	Server string `json:"server,omitempty"`
	// Exact leaves the search path out, as dig does.
	Exact bool `json:"exact,omitempty"`
}

// TLS says whom the sender trusts. No public authority has signed anything in the sandbox.
type TLS struct {
	// ServerName is the name that the certificate must have, if not Host.
	ServerName string `json:"serverName,omitempty"`
	Insecure   bool   `json:"insecure,omitempty"`
	// Authorities are certificates in PEM.
	Authorities string `json:"authorities,omitempty"`
}

// Forward is a port on a pod's own loopback address.
type Forward struct {
	Namespace string `json:"namespace"`
	Pod       string `json:"pod"`
	Port      int    `json:"port"`
}

// HTTPRequest is what a server receives.
type HTTPRequest struct {
	Method string `json:"method"`
	// Host is the Host header, and Target the path with its query.
	Host   string      `json:"host"`
	Target string      `json:"target"`
	Header http.Header `json:"header,omitempty"`
	Body   []byte      `json:"body,omitempty"`
}

// Response is what a server answers.
type Response struct {
	Status int         `json:"status"`
	Header http.Header `json:"header,omitempty"`
	Body   []byte      `json:"body,omitempty"`
	// Took is how long the server worked on it.
	Took time.Duration `json:"-"`
}

// Failure is why a request got no answer. An HTTP error, such as a 503, is an answer.
type Failure string

// The ways to fail.
const (
	NameNotFound Failure = "name not found"
	NoDNS        Failure = "no answer from DNS"
	Refused      Failure = "connection refused"
	TimedOut     Failure = "timed out"
	NoRoute      Failure = "no route to host"
	Unreachable  Failure = "network unreachable"
	// EmptyReply comes from a server that does not speak HTTP, and NotTLS from one that does not speak TLS.
	EmptyReply Failure = "empty reply"
	NotTLS     Failure = "not TLS"
	Untrusted  Failure = "certificate not trusted"
	WrongName  Failure = "certificate for another name"
)

// Result is what became of a request.
type Result struct {
	Failure Failure `json:"failure,omitempty"`
	// Address is what the host resolved to or, for a Lookup, the server that was asked.
	Address string `json:"address,omitempty"`
	// Records answer a Lookup. Misses are the names that were tried first and do not exist.
	Records  []Record  `json:"records,omitempty"`
	Misses   []string  `json:"misses,omitempty"`
	Response *Response `json:"response,omitempty"`
	// Took is simulated time, which the sender must wait out.
	Took time.Duration `json:"took"`
	Hops []trace.Hop   `json:"hops"`
}

// Record is one answer of DNS. Names have no final dot.
type Record struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value string `json:"value"`
}
