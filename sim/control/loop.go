package control

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"glassplane/sim/client"
	"glassplane/sim/container"
	"glassplane/sim/network"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// The back-off of client-go's default work queue.
const (
	backoffFirst = 5 * time.Millisecond
	backoffMax   = 1000 * time.Second
)

// work is one key for one component, on one node if the component runs on each.
type work struct {
	component int
	node      string
	key       store.Key
}

type cause struct{ seq, root int64 }

type task struct {
	work
	cause cause
}

type timer struct {
	task
	at time.Time
}

// Caller is who a component's request comes from.
type Caller struct{ User, Manager string }

// API serves a component's request, and returns its record for the trace.
type API func(Caller, client.Request) (trace.Request, error)

// Loop is a cluster's state: its objects, trace, clock, queues and the memory of its components.
// It is not safe for concurrent use.
type Loop struct {
	Store      *store.Store
	Trace      *trace.Log
	Rand       random.Source
	Network    network.State
	Containers container.State

	components []Component
	now        time.Time
	queue      []task
	queued     map[work]bool
	timers     []timer // Earliest first; equal times in the order they were set.
	failures   map[work]int
	memory     map[work]any
	caches     map[int]any // By component. A copy begins without.
	recorders  map[recorderKey]*recorder
	stopped    map[string]time.Time
	machines   []string // Sorted, and replaced rather than changed.
	reconciles int64
}

// NewLoop returns a loop with nothing queued. Call Resync to have the components look at a store that is not empty.
func NewLoop(components []Component, objects *store.Store, log *trace.Log, source random.Source, now time.Time) *Loop {
	return &Loop{
		Store: objects, Trace: log, Rand: source, components: components, now: now,
		queued: map[work]bool{}, failures: map[work]int{}, memory: map[work]any{},
		recorders: map[recorderKey]*recorder{}, stopped: map[string]time.Time{},
	}
}

// Copy returns an independent loop that, given the same inputs, makes the same steps.
func (l *Loop) Copy() *Loop {
	c := *l
	c.Store, c.Trace = l.Store.Copy(), l.Trace.Copy()
	c.Network, c.Containers = l.Network.Copy(), l.Containers.Copy()
	c.queue, c.timers = slices.Clone(l.queue), slices.Clone(l.timers)
	c.queued = make(map[work]bool, len(l.queue)) // A clone would be as large as the queue has ever been.
	for _, t := range l.queue {
		c.queued[t.work] = true
	}
	c.failures, c.memory, c.caches = maps.Clone(l.failures), maps.Clone(l.memory), nil
	c.recorders, c.stopped = maps.Clone(l.recorders), maps.Clone(l.stopped)
	return &c
}

// Begin starts a copy on a life of its own, with another trace, other chances and its own clock.
func (l *Loop) Begin(log *trace.Log, source random.Source, now time.Time) {
	l.Trace, l.Rand, l.now = log, source, now
	clear(l.recorders)
}

// Now returns the simulated time.
func (l *Loop) Now() time.Time { return l.now }

// Reconciles counts the calls of Reconcile so far, as a measure of work.
func (l *Loop) Reconciles() int64 { return l.reconciles }

// Busy reports whether work is waiting that needs no time to pass.
func (l *Loop) Busy() bool { return len(l.queue) > 0 || l.Containers.HasChanged() }

// NextTimer returns when the earliest timer is due.
func (l *Loop) NextTimer() (time.Time, bool) {
	if len(l.timers) == 0 {
		return time.Time{}, false
	}
	return l.timers[0].at, true
}

// AdvanceTo moves the clock forward, and queues the timers that are then due. It makes no step.
func (l *Loop) AdvanceTo(now time.Time) {
	if now.After(l.now) {
		l.now = now
	}
	for len(l.timers) > 0 && !l.timers[0].at.After(l.now) {
		l.enqueue(l.timers[0].task)
		l.timers = l.timers[1:]
	}
}

// Step reconciles queued work until one call makes a step, and returns it; nil if the queue runs out.
func (l *Loop) Step(api API, runtime *container.Runtime) *trace.Step {
	for l.notifyOfContainers(); len(l.queue) > 0; l.notifyOfContainers() {
		next := l.queue[0]
		l.queue = l.queue[1:]
		delete(l.queued, next.work)
		if !l.runs(next.work) {
			continue
		}
		seq := l.Trace.Seq()
		if step := l.reconcile(next, api, runtime); step != nil {
			return step
		}
		if l.Trace.Seq() != seq {
			return l.Trace.Step(l.Trace.Seq()) // A container sent a request, which is a step of the network's.
		}
	}
	return nil
}

func (l *Loop) reconcile(t task, api API, runtime *container.Runtime) *trace.Step {
	l.reconciles++
	component := &l.components[t.component]
	step := &trace.Step{Cause: t.cause.seq, Root: t.cause.root, Actor: component.Name, Node: t.node, Object: t.key}
	caller := Caller{User: component.user(t.node), Manager: component.Process}
	c := &Context{Store: l.Store, Rand: &l.Rand, Node: t.node, Step: step, Runtime: runtime, Network: &l.Network, loop: l, work: t.work}
	c.Client = func(request client.Request) error {
		record, err := api(caller, request)
		step.Requests = append(step.Requests, record)
		return err
	}

	if err := component.Reconcile(c, t.key); err != nil {
		delay := min(backoffFirst<<min(c.Retries(), 20), backoffMax)
		if !step.Failed {
			c.Fail("Retry", "Could not finish with %s: %v.", t.key, err)
		}
		c.Note("It will try again in %s.", delay)
		step.Minor = c.Retries() > 0
		l.failures[t.work]++
		c.Again(delay)
	} else {
		delete(l.failures, t.work)
	}

	if step.Summary == "" && len(step.Requests) > 0 {
		c.Mention("Update", "Brought %s up to date.", t.key)
	}
	if step.Summary == "" {
		// A look that changed nothing does not become the cause of what was already coming.
		if slices.ContainsFunc(c.timers, func(again timer) bool { return again.at.Equal(c.cancelled.at) }) {
			t.cause = c.cancelled.cause
		}
		l.setTimers(c.timers, t.cause)
		return nil
	}
	l.Record(step)
	l.setTimers(c.timers, cause{step.Seq, step.Root})
	return step
}

func (c *Component) user(node string) string {
	switch {
	case c.User != "":
		return c.User
	case node != "":
		return "system:node:" + node
	default:
		return ServiceAccount(c.Name)
	}
}

// Record logs a step as the author of all writes since the last one, and tells the components of them.
func (l *Loop) Record(step *trace.Step) {
	events := l.Store.TakeEvents()
	for _, event := range events {
		step.Changes = append(step.Changes, trace.ChangeOf(event.Change))
	}
	step.Time = l.now
	l.Trace.Append(step)
	for _, event := range events {
		if event.New == nil {
			l.forgetEvents(event)
			l.Containers.Forget(event.Old)
		}
		l.notify(event, step)
	}
}

// Resync shows every object to every component, as the list before a watch does.
// The work that follows has the given step, which may be nil, as its cause.
func (l *Loop) Resync(because *trace.Step) {
	for entry := range l.Store.All() {
		change := store.Change{Key: entry.Key, Revision: entry.Revision, After: entry.Version}
		l.notify(store.Event{Change: change, New: entry.Object}, because)
	}
}

func (l *Loop) notify(event store.Event, because *trace.Step) {
	watcher := Watcher{Store: l.Store, loop: l}
	if because != nil {
		watcher.cause = cause{because.Seq, because.Root}
	}
	for i := range l.components {
		watcher.component = i
		l.components[i].Watch(&watcher, event)
	}
}

// notifyOfContainers tells of the pods in which something has happened that was not a write.
func (l *Loop) notifyOfContainers() {
	for _, key := range l.Containers.TakeChanged() {
		for i, component := range l.components {
			if component.WatchContainers != nil {
				component.WatchContainers(&Watcher{Store: l.Store, loop: l, component: i}, key)
			}
		}
	}
}

func (l *Loop) enqueue(t task) {
	if !l.queued[t.work] {
		l.queued[t.work] = true
		l.queue = append(l.queue, t)
	}
}

func (l *Loop) setTimers(timers []timer, because cause) {
	for _, t := range timers {
		t.cause = because
		if !t.at.After(l.now) {
			l.enqueue(t.task)
			continue
		}
		if old := slices.IndexFunc(l.timers, func(other timer) bool { return other.work == t.work }); old >= 0 {
			if !t.at.Before(l.timers[old].at) {
				continue
			}
			l.timers = slices.Delete(l.timers, old, old+1)
		}
		place, _ := slices.BinarySearchFunc(l.timers, t.at, func(other timer, at time.Time) int {
			return cmp.Or(other.at.Compare(at), -1)
		})
		l.timers = slices.Insert(l.timers, place, t)
	}
}
