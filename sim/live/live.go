// Package live runs a cluster against the wall clock, and serves its API to many clients at once.
//
// The simulated clock runs only while no component has work waiting. So a delay between steps
// slows the cluster without changing what it does, and a timeout never fires because a student
// was reading. A cluster with nothing to do has no goroutine and no timer.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"glassplane/sim"
	"glassplane/sim/share"
	"glassplane/sim/streams"
	"glassplane/sim/trace"
)

// ErrStopped is returned once a cluster has been stopped.
var ErrStopped = errors.New("the cluster has been stopped")

// Pace is how fast a cluster runs.
type Pace struct {
	// Paused holds the components and the clock. The API still answers.
	Paused bool
	// Speed is simulated seconds per second. Zero means 1.
	Speed float64
	// StepDelay is the wait after each step, so that a person can follow. Bookkeeping waits less.
	StepDelay time.Duration
}

// Cluster is safe for concurrent use.
type Cluster struct {
	share share.Share

	mu      sync.Mutex
	cluster *sim.Cluster
	history *sim.History
	pace    Pace
	breaks  []string
	broke   int64
	era     int
	eraOver chan struct{}
	// counted is the wall time up to which the simulated clock has been advanced.
	counted time.Time
	// resting is the wall time before which no step is made.
	resting  time.Time
	last     *trace.Step
	sleepers []*sleeper
	kubelets streams.Server
	streams  int
	timer    *time.Timer
	changed  chan struct{}
	altered  chan struct{}
	done     chan struct{}
	err      error
}

type sleeper struct {
	until time.Time
	woken chan struct{}
}

// Start takes a cluster over. From then on it is reached only through View and Update.
func Start(cluster *sim.Cluster, pace Pace) *Cluster {
	return StartWithin(share.Share{}, cluster, pace)
}

// StartWithin is Start for a cluster that pays for its steps and requests from its owner's share of the CPU.
func StartWithin(owner share.Share, cluster *sim.Cluster, pace Pace) *Cluster {
	l := &Cluster{
		share: owner, cluster: cluster, history: sim.NewHistory(cluster), counted: time.Now(),
		eraOver: make(chan struct{}), changed: make(chan struct{}), altered: make(chan struct{}), done: make(chan struct{}),
	}
	l.timer = time.AfterFunc(time.Hour, l.turn)
	l.SetPace(pace)
	return l
}

// Share returns its owner's share of the CPU.
func (l *Cluster) Share() share.Share { return l.share }

// View calls read with the cluster held. Objects and steps are immutable, so they may be kept.
func (l *Cluster) View(read func(*sim.Cluster)) {
	l.lock()
	defer l.mu.Unlock()
	read(l.cluster)
}

// Update calls change with the cluster held, and lets the components act on what it did.
func (l *Cluster) Update(change func(*sim.Cluster) error) error {
	return l.held(func() error {
		l.history.Settle(l.cluster)
		return l.change(change)
	})
}

func (l *Cluster) change(change func(*sim.Cluster) error) error {
	before := l.cluster.Trace().Seq()
	err := change(l.cluster)
	l.history.Outside(l.cluster, before, true)
	return err
}

// held calls work with the lock held, unless the cluster has stopped, and announces what it did.
func (l *Cluster) held(work func() error) (err error) {
	l.lock()
	defer l.mu.Unlock()
	if l.stopped() {
		return ErrStopped
	}
	defer l.contain(&err)
	defer l.announce()
	defer l.share.Since(time.Now())
	return work()
}

// Changed returns a channel that is closed at the next step or change of pace, when the cluster
// stops and, while a stream is open, when a log grows. Take it before View, so that nothing falls between the two.
func (l *Cluster) Changed() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changed
}

// Altered is Changed without the requests that only read, which leave nothing but their steps.
func (l *Cluster) Altered() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.altered
}

// Now returns the simulated time.
func (l *Cluster) Now() (now time.Time) {
	l.View(func(c *sim.Cluster) { now = c.Now() })
	return now
}

// AdminToken returns the bearer token of the cluster's admin.
func (l *Cluster) AdminToken() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cluster.AdminToken()
}

// Pace returns the current pace.
func (l *Cluster) Pace() Pace {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pace
}

// SetPace takes effect at once.
func (l *Cluster) SetPace(pace Pace) { l.ChangePace(func(current *Pace) { *current = pace }) }

// ChangePace is SetPace for a part of the pace, which a break may be changing at the same time.
func (l *Cluster) ChangePace(change func(*Pace)) {
	l.lock()
	defer l.mu.Unlock()
	if change(&l.pace); !(l.pace.Speed > 0) {
		l.pace.Speed = 1
	}
	if !l.pace.Paused {
		l.broke = 0
	}
	l.counted, l.resting = time.Now(), time.Time{}
	l.announce()
}

// Sleep waits until a span of simulated time has passed, and its steps have been made.
func (l *Cluster) Sleep(ctx context.Context, span time.Duration) error {
	l.lock()
	s := &sleeper{l.cluster.Now().Add(span), make(chan struct{})}
	l.sleepers = append(l.sleepers, s)
	l.schedule()
	l.mu.Unlock()
	select {
	case <-s.woken:
		return nil
	case <-l.done:
		return ErrStopped
	case <-ctx.Done():
		l.mu.Lock()
		defer l.mu.Unlock()
		l.sleepers = slices.DeleteFunc(l.sleepers, func(other *sleeper) bool { return other == s })
		return ctx.Err()
	}
}

// Sleepers counts the calls of Sleep that are waiting.
func (l *Cluster) Sleepers() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.sleepers)
}

// Stop ends the cluster's steps, watches, streams and API. View still works.
func (l *Cluster) Stop() {
	l.lock()
	defer l.mu.Unlock()
	l.stop()
}

// Err returns what stopped the cluster, if it was a panic.
func (l *Cluster) Err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

func (l *Cluster) stop() {
	if !l.stopped() {
		close(l.done)
		l.announce()
	}
}

func (l *Cluster) stopped() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// contain, when deferred with the lock held, turns a panic into the end of this cluster alone.
func (l *Cluster) contain(err *error) {
	if problem := recover(); problem != nil {
		slog.Error("a cluster panicked", "panic", problem, "stack", string(debug.Stack()))
		l.err = fmt.Errorf("the cluster stopped on an internal error: %v", problem)
		*err = l.err
		l.stop()
	}
}

// announce tells those waiting on Changed or Altered, and looks again at what to do next.
func (l *Cluster) announce() {
	close(l.altered)
	l.altered = make(chan struct{})
	l.announceRead()
}

func (l *Cluster) announceRead() {
	close(l.changed)
	l.changed = make(chan struct{})
	l.schedule()
}
