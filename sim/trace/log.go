package trace

import (
	"slices"
	"sort"
)

// Bounds say that a log keeps at least so many steps, if their object revisions and request bodies fit in so many bytes.
type Bounds struct{ Steps, Bytes int }

// Log keeps a cluster's latest steps. It is not safe for concurrent use.
type Log struct {
	steps  []*Step
	bounds Bounds
	bytes  int
	seq    int64
	whole  int64
}

// NewLog returns a log that continues from the given steps, and numbers the next one after seq.
func NewLog(bounds Bounds, seq int64, steps []*Step) *Log {
	return NewWholeLog(bounds, seq, seq, steps)
}

// NewWholeLog is NewLog for steps of which those after whole still have their changes' revisions.
func NewWholeLog(bounds Bounds, whole, seq int64, steps []*Step) *Log {
	log := &Log{steps: steps, bounds: bounds, seq: seq, whole: whole}
	for _, step := range steps {
		log.bytes += step.size()
	}
	return log
}

// Seq returns the number of the latest step.
func (l *Log) Seq() int64 { return l.seq }

// WholeAfter returns the step after which all are kept, with the revisions of their changes.
func (l *Log) WholeAfter() int64 { return l.whole }

// SkipTo numbers the next step after seq, if that is later.
func (l *Log) SkipTo(seq int64) { l.seq = max(l.seq, seq) }

// Until returns a copy of the log that ends with a step.
func (l *Log) Until(seq int64) *Log {
	steps := slices.Clone(l.steps[:len(l.steps)-len(l.After(seq))]) // So that the later ones can be freed.
	return NewWholeLog(l.bounds, min(l.whole, seq), seq, steps)
}

// Append numbers a step and keeps it. Root must be set unless the step begins a chain.
func (l *Log) Append(step *Step) {
	l.seq++
	step.Seq = l.seq
	if step.Root == 0 {
		step.Root = step.Seq
	}
	l.steps = append(l.steps, step)
	l.bytes += step.size()
	if len(l.steps) > l.bounds.Steps+l.bounds.Steps/4 || l.bytes > l.bounds.Bytes {
		l.KeepLast(len(l.steps) - len(l.steps)/5) // In bulk, which keeps the copying rare.
	}
}

// KeepLast drops all but so many steps.
func (l *Log) KeepLast(steps int) {
	dropped := max(len(l.steps)-steps, 0)
	for _, old := range l.steps[:dropped] {
		l.bytes, l.whole = l.bytes-old.size(), max(l.whole, old.Seq)
	}
	l.steps = slices.Clone(l.steps[dropped:])
}

// After returns the kept steps whose Seq is above seq, oldest first.
// The result stays valid, and may be read after the cluster's lock is released.
func (l *Log) After(seq int64) []*Step {
	first := sort.Search(len(l.steps), func(i int) bool { return l.steps[i].Seq > seq })
	return slices.Clip(l.steps[first:])
}

// Step returns one step, or nil if it is not kept.
func (l *Log) Step(seq int64) *Step {
	if later := l.After(seq - 1); len(later) > 0 && later[0].Seq == seq {
		return later[0]
	}
	return nil
}

// Copy returns an independent log that shares the steps so far.
func (l *Log) Copy() *Log {
	c := *l
	c.steps = slices.Clip(l.steps)
	return &c
}

func (s *Step) size() int {
	size := len(s.Summary) + len(s.Command)
	for _, request := range s.Requests {
		size += len(request.URL) + len(request.Body)
	}
	for _, change := range s.Changes {
		size += max(len(change.Before.Data), len(change.After.Data))
	}
	return size
}
