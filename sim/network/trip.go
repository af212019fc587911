package network

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	// PromptAddress is the address of the student's machine, on the nodes' network.
	PromptAddress = "172.18.0.100"

	targetBytesMax = 16 << 10

	roundTrip = time.Millisecond
	// How long Linux goes on trying to connect, and to find a neighbour; and how long a resolver waits.
	connectTimeout   = 130 * time.Second
	neighbourTimeout = 3 * time.Second
	dnsTimeout       = 5 * time.Second
)

// trip is one request under way.
type trip struct {
	*World
	hops []trace.Hop
	took time.Duration
	// proxies counts those passed, which may be set up in a ring, and patterns the regular expressions tried.
	proxies, patterns int
}

// Do carries a request as far as it gets.
func (w *World) Do(from Source, request Request) Result {
	t := &trip{World: w, hops: make([]trace.Hop, 0, 6)}
	result := t.carry(from, request)
	result.Hops, result.Took = t.hops, t.took
	return result
}

func (t *trip) carry(from Source, request Request) (result Result) {
	var sender *corev1.Pod
	if from != (Source{}) {
		if sender = store.Get[*corev1.Pod](t.Store, from.Namespace, from.Pod); sender == nil {
			return Result{Failure: t.fail(Unreachable, trace.Hop{Kind: trace.HopRoute}, "Pod %s is gone.", from.Pod)}
		}
	}
	if request.Lookup != nil {
		return t.lookUp(sender, request.Host, *request.Lookup)
	}

	var reached connection
	if request.Forward != nil {
		result.Address = loopback
		reached, result.Failure = t.forward(*request.Forward)
	} else if result.Address, result.Failure = t.resolve(sender, request.Host); result.Failure == "" {
		p := t.packetFrom(sender, result.Address, request.Port)
		if request.UDP {
			p.protocol = corev1.ProtocolUDP
		} else if request.Ping {
			p.protocol = icmp
		}
		reached, result.Failure = t.connect(p)
	}
	limit := cmp.Or(request.Timeout, connectTimeout)
	t.took += waitFor(result.Failure)
	if t.took > limit && result.Failure != "" {
		if t.took = limit; result.Failure == NoRoute {
			result.Failure = TimedOut // The sender gave up before the kernel did.
		}
	}
	if result.Failure == "" && request.HTTP != nil && !request.Ping {
		result.Response, result.Failure = t.exchange(reached, request)
	}
	return result
}

// waitFor returns how long an attempt to connect takes to end in that way.
func waitFor(failure Failure) time.Duration {
	switch failure {
	case TimedOut:
		return connectTimeout
	case NoRoute:
		return neighbourTimeout
	}
	return roundTrip
}

func (t *trip) say(hop trace.Hop, format string, args ...any) {
	hop.Summary = fmt.Sprintf(format, args...)
	t.hops = append(t.hops, hop)
}

func (t *trip) fail(failure Failure, hop trace.Hop, format string, args ...any) Failure {
	hop.Failed = true
	t.say(hop, format, args...)
	return failure
}

func hopAt(kind string, pod *corev1.Pod) trace.Hop {
	return trace.Hop{Kind: kind, Node: pod.Spec.NodeName, Object: store.KeyOf(pod)}
}

// String names what is asked for, such as a URL.
func (r Request) String() string {
	switch {
	case r.Lookup != nil || r.Ping:
		return r.Host
	case r.HTTP == nil:
		return net.JoinHostPort(r.Host, strconv.Itoa(r.Port))
	case r.TLS != nil:
		return "https://" + r.HTTP.Host + r.HTTP.Target
	}
	return "http://" + r.HTTP.Host + r.HTTP.Target
}

// Noun names the sort of request, for a sentence.
func (r Request) Noun() string {
	switch {
	case r.Ping:
		return "a ping"
	case r.HTTP != nil:
		return "a " + r.HTTP.Method
	}
	return "a connection"
}

// Validate refuses what no real sender could send, and what would be too long to keep in the trace.
func (r Request) Validate() error {
	const nameBytesMax, methodBytesMax = 261, 20 // A name may have its port.
	names := []string{r.Host}
	if r.Lookup != nil {
		names = append(names, r.Lookup.Server, r.Lookup.Type)
	}
	if r.TLS != nil {
		names = append(names, r.TLS.ServerName)
	}
	if r.Forward != nil {
		names = append(names, r.Forward.Pod)
	}
	if r.HTTP != nil {
		names = append(names, r.HTTP.Host)
	}
	switch {
	case slices.ContainsFunc(names, func(name string) bool { return len(name) > nameBytesMax }):
		return errors.New("a host's name can be at most 253 characters")
	case r.Port < 0 || r.Port > 65535 || r.Timeout < 0:
		return errors.New("a port must be from 0 to 65535, and a time-out cannot be negative")
	case r.HTTP != nil && (r.HTTP.Method == "" || len(r.HTTP.Method) > methodBytesMax || !strings.HasPrefix(r.HTTP.Target, "/")):
		return errors.New("an HTTP request needs a short method, and a path that begins with a slash")
	case r.HTTP != nil && len(r.HTTP.Target) > targetBytesMax:
		return errors.New("a URL can be at most 16 KiB (a limit of Glassplane, not of Kubernetes)")
	}
	return nil
}

// Outcome is the result in a few words.
func (r Result) Outcome() string {
	switch {
	case r.Failure != "":
		return string(r.Failure)
	case r.Response != nil:
		return statusLine(r.Response.Status)
	}
	return "success"
}

func statusLine(status int) string { return strconv.Itoa(status) + " " + http.StatusText(status) }
