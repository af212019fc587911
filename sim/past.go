package sim

import (
	"errors"
	"slices"
	"time"

	"glassplane/sim/control"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// ErrNotKept is returned for a step that is too old, or has not been made.
var ErrNotKept = errors.New("the cluster does not keep that step")

// switches is what Operate can change outside the store, as it stood up to and including a step.
type switches struct {
	Until      int64                `json:"until"`
	Stopped    map[string]time.Time `json:"stopped"`
	Machines   []string             `json:"machines"`
	Encryption []int64              `json:"encryption,omitempty"`
}

func (c *Cluster) switches() switches {
	return switches{c.Trace().Seq(), c.loop.Stopped(), c.loop.Machines(), c.encryption}
}

// keepSwitches records how things stood before an operation, if that made a step.
func (c *Cluster) keepSwitches(before switches) {
	if before.Until != c.Trace().Seq() {
		kept := slices.DeleteFunc(slices.Clone(c.switched), func(old switches) bool { return old.Until < c.Earliest() })
		c.switched = append(kept, before)
	}
}

// Earliest returns the first step that AsOf can show. It may be the number before the first in the trace.
func (c *Cluster) Earliest() int64 { return c.Trace().WholeAfter() }

// AsOf returns the cluster as it was after a step, for looking at. It takes back the writes in
// the trace and runs nothing, so it has the objects, trace, clock and stopped processes of then,
// but no queues or timers, and the containers of now. History gives a past that can go on.
func (c *Cluster) AsOf(seq int64) (*Cluster, error) {
	later := c.Trace().After(seq)
	if seq == c.Trace().Seq() {
		return c.Fork(), nil
	}
	if seq < c.Earliest() || seq > c.Trace().Seq() {
		return nil, ErrNotKept
	}
	objects, err := c.objectsAsOf(seq)
	if err != nil {
		return nil, err
	}

	now := c.Now()
	if step := c.Trace().Step(seq); step != nil {
		now = step.Time
	} else if len(later) > 0 {
		now = later[0].Time
	}
	then := c.switches()
	if i := slices.IndexFunc(c.switched, func(old switches) bool { return old.Until >= seq }); i >= 0 {
		then = c.switched[i]
	}
	loop := control.NewLoop(components, objects, c.Trace().Until(seq), c.loop.Rand, now)
	loop.Containers = c.loop.Containers.Copy()
	loop.SetMachines(then.Machines)
	loop.SetStopped(then.Stopped)
	return &Cluster{loop: loop, limits: c.limits, secret: c.secret, encryption: then.Encryption, parts: c.parts}, nil
}

func (c *Cluster) objectsAsOf(seq int64) (*store.Store, error) {
	var writes []store.Change
	for _, step := range c.Trace().After(seq) {
		for _, change := range step.Changes {
			writes = append(writes, store.Change{Key: change.Object, Revision: change.Revision, Before: change.Before})
		}
	}
	return c.Store().Before(writes)
}

// LastCommand returns the first step of the latest command after seq that changed something, or nil.
func (c *Cluster) LastCommand(after int64) *trace.Step {
	changed := map[int64]bool{}
	for _, step := range slices.Backward(c.Trace().After(after)) {
		if len(step.Changes) > 0 || step.Actor == trace.Sandbox || step.Action == "Exec" || step.Action == "Attach" {
			changed[step.Root] = true
		}
		if step.Command != "" && changed[step.Seq] {
			return step
		}
	}
	return nil
}

// Succeed makes the cluster fit to take the place of another: its revisions and steps go on from
// the other's, and a watch of the other gets 410 Gone.
func (c *Cluster) Succeed(other *Cluster) {
	c.Store().Compact(other.Store().Revision() + 1)
	c.Trace().SkipTo(other.Trace().Seq())
}
