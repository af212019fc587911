package control

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/client"
	"glassplane/sim/container"
	"glassplane/sim/network"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Context is all that one call of Reconcile can see and do.
type Context struct {
	// Client writes through the API server. A write is in Store as soon as the call returns.
	client.Client
	// Store is for reading. Its objects are shared: DeepCopy one before changing it.
	Store *store.Store
	Rand  *random.Source
	// Node is the node that the work was woken on, if any.
	Node string
	// Step is the step being made. Its Object starts as the key being reconciled.
	Step *trace.Step
	// Runtime runs the containers. A script may write to the API server, whose step then takes
	// all writes so far as its own: so run scripts before writing.
	Runtime *container.Runtime
	// Network holds the rules that kube-proxy programs.
	Network *network.State

	loop      *Loop
	work      work
	timers    []timer
	cancelled timer
}

// Now returns the simulated time.
func (c *Context) Now() time.Time { return c.loop.now }

// Timestamp returns the simulated time as objects store it, in whole seconds.
func (c *Context) Timestamp() metav1.Time { return metav1.NewTime(c.loop.now.Truncate(time.Second)) }

// Say gives the step a sentence, and its Action if it is the first. Write it for a student, in
// the past tense and without the actor: "Created 3 pods, because ReplicaSet web wants 3 and had 0."
func (c *Context) Say(action, format string, args ...any) {
	sentence := fmt.Sprintf(format, args...)
	if c.Step.Summary != "" && !c.Step.Minor {
		c.Step.Summary += " " + sentence
		return
	}
	if c.Step.Summary != "" {
		c.Note("%s", c.Step.Summary)
	}
	c.Step.Action, c.Step.Summary, c.Step.Minor = action, sentence, false
}

// Fail is Say for something that could not be done.
func (c *Context) Fail(action, format string, args ...any) {
	c.Say(action, format, args...)
	c.Step.Failed = true
}

// Mention is Say for bookkeeping, such as a status update. It makes a minor step if nothing else
// is said, and otherwise becomes a note.
func (c *Context) Mention(action, format string, args ...any) {
	if c.Step.Summary != "" {
		c.Note(format, args...)
		return
	}
	c.Step.Action, c.Step.Summary, c.Step.Minor = action, fmt.Sprintf(format, args...), true
}

// Note adds detail to the step. Notes alone do not make a step.
func (c *Context) Note(format string, args ...any) {
	c.Step.Notes = append(c.Step.Notes, fmt.Sprintf(format, args...))
}

// Again reconciles this key again after a delay, or at the back of the queue if that is not positive.
// A key has one timer, and the earliest wins.
func (c *Context) Again(after time.Duration) { c.Wake(c.work.key, after) }

// Wake is Again for another key of this component.
func (c *Context) Wake(key store.Key, after time.Duration) {
	next := work{c.work.component, c.work.node, key}
	c.timers = append(c.timers, timer{task{work: next}, c.loop.now.Add(after)})
}

// CancelTimer drops the timer that an earlier call set for this key. A Reconcile that asks Again for
// all it is waiting for can begin with this, so that no timer outlives its reason.
func (c *Context) CancelTimer() {
	if i := slices.IndexFunc(c.loop.timers, func(t timer) bool { return t.work == c.work }); i >= 0 {
		c.cancelled = c.loop.timers[i]
		c.loop.timers = slices.Delete(c.loop.timers, i, i+1)
	}
}

// Retries returns how many times in a row this key's Reconcile has returned an error.
func (c *Context) Retries() int { return c.loop.failures[c.work] }

// StoppedSince reports whether a process, or a NodeProcess, is stopped, and since when.
func (c *Context) StoppedSince(process string) (time.Time, bool) {
	since, stopped := c.loop.stopped[process]
	return since, stopped
}

// HasMachine reports whether a node has a kubelet, stopped or not.
func (c *Context) HasMachine(node string) bool { return slices.Contains(c.loop.machines, node) }

// Remember keeps a value for this component. Copies of the cluster share it, so it must never be
// changed afterwards: clone its maps and slices, and Remember the new value.
func (c *Context) Remember(key store.Key, value any) {
	c.loop.memory[work{c.work.component, c.work.node, key}] = value
}

// Forget drops what was remembered. Call it when the object is gone.
func (c *Context) Forget(key store.Key) {
	delete(c.loop.memory, work{c.work.component, c.work.node, key})
}

// Recall returns what this component remembered under a key.
func Recall[T any](c *Context, key store.Key) (T, bool) {
	value, ok := c.loop.memory[work{c.work.component, c.work.node, key}].(T)
	return value, ok
}

// Cache keeps one value that the component could work out again. Copies of the cluster go without it.
func (c *Context) Cache(value any) {
	if c.loop.caches == nil {
		c.loop.caches = map[int]any{}
	}
	c.loop.caches[c.work.component] = value
}

// Cached returns what was last given to Cache, if it is still there.
func Cached[T any](c *Context) (T, bool) {
	value, ok := c.loop.caches[c.work.component].(T)
	return value, ok
}

// Plural counts a noun for a sentence: "1 pod", "3 pods".
func Plural[N int | int32 | int64](count N, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
