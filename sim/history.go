package sim

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/control"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	// markEvery bounds a rewind's work: it repeats at most about this many reconciles and steps.
	markEvery = 600
	marksMax  = 128
	// markedBytesMax bounds the containers' files and logs that marks could hold, if they shared none.
	markedBytesMax = 64 << 20
	revokedMax     = 2000
)

// History lets a cluster go back to a kept step and on from there. It keeps a fork, a mark, after
// each change from outside and now and then between, and reaches any other step by making the
// same steps again from the mark before it. Its owner must tell it of all that the cluster does.
type History struct {
	marks []mark
	// outside are the steps that no component made, in order. A replay copies them.
	outside []span
	// unmarked says that something was changed from outside since the last mark.
	unmarked bool
}

type mark struct {
	seq, work int64
	bytes     int
	// cluster has no trace and, unless it has writes that no step owns yet, no objects: the trace can give them back.
	cluster *Cluster
}

// open returns the cluster as it was at a mark, given the cluster as it is.
func (m mark) open(c *Cluster) (past *Cluster, err error) {
	if past = m.cluster.Fork(); past.Store().Len() == 0 {
		past.loop.Store, err = c.objectsAsOf(m.seq)
	}
	return past, err
}

type span struct{ after, last int64 }

// NewHistory begins at the cluster as it is.
func NewHistory(c *Cluster) *History {
	h := &History{}
	h.mark(c)
	return h
}

func (c *Cluster) work() int64 { return c.loop.Reconciles() + c.Trace().Seq() }

// Earliest returns the first step that Rewind can go back to.
func (h *History) Earliest() int64 { return h.marks[0].seq }

// Step is the cluster's Step.
func (h *History) Step(c *Cluster) *trace.Step {
	h.Settle(c)
	step := c.Step()
	h.markIfDue(c)
	return step
}

// Settle marks a change from outside that made no step. Call it before the next request or operation.
// It is put off until then because a shell in a container makes thousands of such changes in a row.
func (h *History) Settle(c *Cluster) {
	if h.unmarked {
		h.mark(c)
	}
}

// Outside takes note of a request or operation that began after step seq, and may have changed more than the trace.
func (h *History) Outside(c *Cluster, seq int64, changed bool) {
	h.unmarked = h.unmarked || changed
	last := c.Trace().Seq()
	if last == seq {
		return
	}
	if n := len(h.outside); n > 0 && h.outside[n-1].last == seq {
		h.outside[n-1].last = last
	} else {
		h.outside = append(h.outside, span{seq, last})
	}
	h.Settle(c)
	h.markIfDue(c)
}

// Shed frees memory by forgetting the older half of a long trace, and the way back to it. It reports whether there was any.
// It leaves as many steps as a snapshot does, which is what a lesson's checks can count on.
func (h *History) Shed(c *Cluster) bool {
	steps := c.Trace().After(0)
	if len(steps) <= snapshotSteps {
		return false
	}
	h.Settle(c)
	c.Trace().KeepLast(max(len(steps)/2, snapshotSteps))
	writes := 0
	for _, step := range c.Trace().After(0) {
		writes += len(step.Changes)
	}
	c.Store().KeepLast(writes)
	h.markIfDue(c)
	return true
}

func (h *History) markIfDue(c *Cluster) {
	if c.work()-h.marks[len(h.marks)-1].work >= markEvery || h.Earliest() < c.Earliest() {
		h.mark(c)
	}
}

func (h *History) mark(c *Cluster) {
	seq, fork := c.Trace().Seq(), c.Fork()
	// The cluster has these, and forgets them in its own time.
	fork.loop.Trace, fork.commands = trace.NewLog(c.limits.ofTrace(), seq, nil), nil
	if fork.Store().Compact(0); len(fork.Store().Undelivered()) == 0 {
		fork.loop.Store = store.New(0)
	}
	h.marks = slices.DeleteFunc(h.marks, func(old mark) bool { return old.seq >= seq || old.seq < c.Earliest() })
	h.marks = append(h.marks, mark{seq, c.work(), c.loop.Containers.Bytes(), fork})
	h.unmarked = false

	first, bytes := len(h.marks)-1, 0
	for ; first > 0 && len(h.marks)-first < marksMax && bytes < markedBytesMax; first-- {
		bytes += h.marks[first].bytes
	}
	h.marks = slices.Delete(h.marks, 0, first)
	h.outside = slices.DeleteFunc(h.outside, func(old span) bool { return old.last <= h.Earliest() })
}

func (h *History) isOutside(seq int64) bool {
	i := sort.Search(len(h.outside), func(i int) bool { return h.outside[i].last >= seq })
	return i < len(h.outside) && h.outside[i].after < seq
}

// Rewind returns a cluster to take the place of c: c as it was after a step, without the later ones.
func (h *History) Rewind(c *Cluster, seq int64) (*Cluster, error) {
	past, err := h.replay(c, seq)
	if err != nil {
		return nil, err
	}
	return past, h.takeOver(past, c, fmt.Sprintf("Went back to step %d", past.Trace().Seq()))
}

// Undo is Rewind to just before the latest command that changed something.
func (h *History) Undo(c *Cluster, command int64) (*Cluster, error) {
	step := c.LastCommand(h.Earliest())
	if step == nil || step.Seq != command {
		return nil, ErrNotKept
	}
	past, err := h.replay(c, step.Seq-1)
	if err != nil {
		return nil, err
	}
	past.runUntil(step.Time)
	return past, h.takeOver(past, c, fmt.Sprintf("Went back to just before “%.200s”", step.Command))
}

// replay may end a little after seq, where one call or one turn of a component made several steps.
func (h *History) replay(c *Cluster, seq int64) (*Cluster, error) {
	h.Settle(c)
	if seq < h.Earliest() || seq > h.Earliest() && c.Trace().Step(seq) == nil {
		return nil, ErrNotKept
	}
	next := sort.Search(len(h.marks), func(i int) bool { return h.marks[i].seq > seq })
	past, err := h.marks[next-1].open(c)
	if err != nil {
		return nil, err
	}
	for _, step := range c.Trace().Until(seq).After(past.Trace().Seq()) {
		if step.Seq <= past.Trace().Seq() {
			continue
		}
		past.runUntil(step.Time)
		switch {
		case !h.isOutside(step.Seq):
			past.Step()
		case len(step.Changes) > 0 || step.Actor == trace.Sandbox:
			return h.marks[next].open(c)
		default:
			past.Trace().SkipTo(step.Seq)
			continue
		}
		if again := past.Trace().Step(step.Seq); again == nil || again.Summary != step.Summary {
			return nil, fmt.Errorf("step %d did not come out the same when it was made again", step.Seq)
		}
	}
	return past, nil
}

// runUntil lets time pass in which the cluster is known to make no step.
func (c *Cluster) runUntil(end time.Time) {
	for c.Now().Before(end) && c.Step() == nil {
		next, set := c.NextTimer()
		if !set || next.After(end) {
			next = end
		}
		c.AdvanceTo(next)
	}
}

func (h *History) takeOver(past, c *Cluster, summary string) error {
	seq := past.Trace().Seq()
	undone := c.Trace().After(seq)
	step := &trace.Step{Actor: trace.Sandbox, Action: "Rewind", Notes: []string{
		"A real cluster cannot do this. The nearest thing is restoring etcd from a backup, which also ends every watch.",
	}}
	step.Summary = fmt.Sprintf("%s, undoing %s.", summary, control.Plural(len(undone), "step"))
	revoked, err := c.revokedBy(undone)
	if err != nil {
		return err
	}
	if past.revoked = revoked; !maps.Equal(revoked, c.revoked) {
		step.Notes = append(step.Notes, "Tokens of a ServiceAccount or Secret that was deleted stay revoked, though it may be back. Make new ones.")
	}
	past.loop.Containers.ForgetTokens()
	past.loop.Trace = c.Trace().Until(seq)
	past.commands = slices.DeleteFunc(slices.Clone(c.commands), func(known command) bool { return known.step.Seq > seq })
	past.Succeed(c)
	past.loop.Record(step)

	h.marks = slices.DeleteFunc(h.marks, func(later mark) bool { return later.seq > seq })
	h.outside = slices.DeleteFunc(h.outside, func(later span) bool { return later.after >= seq })
	if n := len(h.outside); n > 0 {
		h.outside[n-1].last = min(h.outside[n-1].last, seq)
	}
	h.mark(past)
	return nil
}

// revokedBy adds to the cluster's revocations the ServiceAccounts and Secrets that some steps deleted.
func (c *Cluster) revokedBy(steps []*trace.Step) (exchange.Revoked, error) {
	revoked := exchange.Revoked{}
	maps.Copy(revoked, c.revoked)
	for _, step := range steps {
		for _, change := range step.Changes {
			if change.After.Exists() || !bindsTokens(change.Object) {
				continue
			}
			object, err := change.Before.Decode()
			if err != nil {
				return nil, err
			}
			revoked[object.GetUID()] = c.Store().Revision()
		}
	}
	if len(revoked) > revokedMax {
		return map[types.UID]int64{exchange.EveryUID: c.Store().Revision()}, nil
	}
	return revoked, nil
}

func bindsTokens(key store.Key) bool {
	return key.Group == "" && (key.Kind == "ServiceAccount" || key.Kind == "Secret")
}
