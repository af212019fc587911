// Package sim is one simulated Kubernetes cluster, as a plain state machine: requests and time
// go in, steps come out. It has no goroutine, socket or wall clock; package live adds those.
package sim

import (
	"cmp"
	"crypto/rand"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassplane/sim/apiserver"
	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/client"
	"glassplane/sim/control"
	"glassplane/sim/meter"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Limits bound one cluster. A zero field takes its default.
type Limits struct {
	Nodes, Pods, Objects int
	// Bytes is the encoded size of all objects.
	Bytes int
	// Steps and StepBytes are how much of the trace is kept.
	Steps, StepBytes int
	// Streams are the logs, exec, attach and port-forward that may be open together.
	Streams int
}

func (l Limits) orDefaults() Limits {
	return Limits{
		cmp.Or(l.Nodes, 20), cmp.Or(l.Pods, 400), cmp.Or(l.Objects, 5000), cmp.Or(l.Bytes, 64<<20),
		cmp.Or(l.Steps, 5000), cmp.Or(l.StepBytes, 24<<20), cmp.Or(l.Streams, 32),
	}
}

func (l Limits) ofTrace() trace.Bounds { return trace.Bounds{Steps: l.Steps, Bytes: l.StepBytes} }

// Options describe a new cluster. The same options and inputs give the same trace.
type Options struct {
	Seed uint64
	// Start is the simulated time at which the cluster begins. The default is now.
	Start  time.Time
	Limits Limits
	// Revision and Seq are those of a cluster that this one replaces, so that neither goes back.
	Revision, Seq int64
}

// Cluster is not safe for concurrent use.
type Cluster struct {
	loop       *control.Loop
	limits     Limits
	secret     []byte
	encryption exchange.Encryption
	commands   []command
	// These two are replaced, never changed.
	switched []switches
	revoked  exchange.Revoked
	// parts has those of the latest snapshot of the cluster or of a fork.
	parts *atomic.Value
}

// New returns a cluster with its four nodes and system pods running, and an empty trace.
func New(options Options) *Cluster {
	baseLock.Lock()
	loop := base().Copy()
	baseLock.Unlock()

	if options.Start.IsZero() {
		options.Start = time.Now()
	}
	c := &Cluster{loop: loop, limits: options.Limits.orDefaults(), secret: []byte(rand.Text() + rand.Text()), parts: &atomic.Value{}}
	loop.Begin(trace.NewLog(c.limits.ofTrace(), options.Seq, nil), random.New(options.Seed, 1), options.Start.UTC())
	loop.Store.Compact(options.Revision + 1)
	return c
}

// baseLock guards copying the base, which counts as writing to it.
var baseLock sync.Mutex

// Fork returns an independent copy that, given the same inputs, makes the same steps.
func (c *Cluster) Fork() *Cluster {
	fork := *c
	fork.loop, fork.commands = c.loop.Copy(), slices.Clone(c.commands)
	return &fork
}

// Limits returns the cluster's own, with the defaults filled in.
func (c *Cluster) Limits() Limits { return c.limits }

// Store returns the cluster's objects, for reading.
func (c *Cluster) Store() *store.Store { return c.loop.Store }

// Trace returns the cluster's latest steps.
func (c *Cluster) Trace() *trace.Log { return c.loop.Trace }

// Now returns the simulated time.
func (c *Cluster) Now() time.Time { return c.loop.Now() }

// Busy reports whether work is waiting that needs no time to pass.
func (c *Cluster) Busy() bool { return c.loop.Busy() }

// NextTimer returns when a component next wants to act.
func (c *Cluster) NextTimer() (time.Time, bool) { return c.loop.NextTimer() }

// AdvanceTo moves the clock forward without making a step. Timers that fall due wait their turn.
func (c *Cluster) AdvanceTo(now time.Time) { c.loop.AdvanceTo(now) }

// Step lets the next waiting component act, and returns nil if none has anything to do.
func (c *Cluster) Step() *trace.Step { return c.stepThrough(apiserver.Shared()) }

func (c *Cluster) stepThrough(api *apiserver.Server) *trace.Step {
	return c.loop.Step(func(caller control.Caller, request client.Request) (trace.Request, error) {
		return api.Call(c.served(), caller.User, caller.Manager, request)
	}, c.Runtime())
}

// RunFor makes every step that falls within a span of simulated time. Steps take no time.
func (c *Cluster) RunFor(span time.Duration) {
	end := c.Now().Add(span)
	for {
		if c.Step() != nil {
			continue
		}
		next, set := c.NextTimer()
		if !set || next.After(end) {
			c.AdvanceTo(end)
			return
		}
		c.AdvanceTo(next)
	}
}

// AdminToken returns the bearer token of the user "admin", who may do anything.
func (c *Cluster) AdminToken() string { return auth.AdminToken(c.secret) }

func (c *Cluster) served() exchange.Cluster {
	return exchange.Cluster{
		Store: c.loop.Store, Rand: &c.loop.Rand, Now: c.Now(), Secret: c.secret, IsStopped: c.loop.IsStopped, Encryption: c.encryption,
		Revoked: c.revoked,
		Limits:  exchange.Limits{Nodes: c.limits.Nodes, Pods: c.limits.Pods, Objects: c.limits.Objects, Bytes: c.limits.Bytes},
		Meter:   meter.Meter{Store: c.loop.Store, Runtime: c.Runtime(), Reachable: c.loop.NodeRuns},
	}
}

// ForgetSteps empties the trace, so that it does not show how the cluster was prepared. Their numbers go on rising.
func (c *Cluster) ForgetSteps() {
	c.loop.Trace, c.commands = trace.NewLog(c.limits.ofTrace(), c.Trace().Seq(), nil), nil
}
