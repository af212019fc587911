package terminal

import (
	"context"
	"slices"
	"sync"

	"glassplane/sim/share"
	"glassplane/terminal/wire"
)

// quickPerStudent is enough for a pipeline.
const quickPerStudent = 3

type class int

const (
	ordinary class = iota
	// A lasting command says that it will wait, and so keep its worker.
	lasting
	// A busy command is one of a student who may be turning heavy, as at the start of a loop.
	busy
	// A heavy command is one of a student who has used much CPU, or has many running.
	heavy
	classes
)

// classOf only guesses. An ordinary command that waits steps aside a little later.
func classOf(args []string, owner share.Share) class {
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	waits := has("-w", "--watch", "--watch-only", "--follow", "wait") || has("logs") && has("-f") || has("rollout") && has("status")
	switch {
	case owner.Heavy():
		return heavy
	case waits && args[0] == "kubectl":
		return lasting
	case owner.Busy():
		return busy
	}
	return ordinary
}

// slots bound the number of workers, and keep long commands from starving short ones.
//
// A command queues for one of a few working slots. One that turns out to wait, or to take
// long, steps aside into the waiting room. When that is full, the student who has most
// commands there loses the oldest, which is usually a watch in a forgotten tab.
//
// Each class of command queues for slots of its own, so a hundred watches that begin at once hold up only each other.
type slots struct {
	lanes                     [classes]chan struct{}
	maxWaiting, maxPerStudent int

	mu      sync.Mutex
	waiting []*slot // oldest first
	counts  map[user]int
}

// A user is known by their share, which spans their clusters, or else by their files.
type user struct {
	share share.Share
	files *Workspace
}

func userOf(owner share.Share, files *Workspace) user {
	if owner == (share.Share{}) {
		return user{files: files}
	}
	return user{share: owner}
}

type slot struct {
	slots   *slots
	student user
	evict   context.CancelCauseFunc
	class   class
	working bool // it holds a place in its class's lane
}

func newSlots(working, waiting, perStudent int) *slots {
	s := &slots{maxWaiting: waiting, maxPerStudent: perStudent, counts: map[user]int{}}
	for class := range s.lanes {
		s.lanes[class] = make(chan struct{}, max(working/3, 2))
	}
	s.lanes[ordinary] = make(chan struct{}, working)
	return s
}

func (s *slots) acquire(ctx context.Context, student user, class class, evict context.CancelCauseFunc) (*slot, error) {
	held := &slot{slots: s, student: student, evict: evict, class: class}
	s.mu.Lock()
	s.counts[student]++
	tooMany := s.counts[student] > s.maxPerStudent
	atWork := s.counts[student]
	for _, other := range s.waiting {
		if other.student == student {
			atWork--
		}
	}
	if atWork > quickPerStudent {
		held.class = heavy
	}
	s.mu.Unlock()
	if tooMany {
		held.release()
		return nil, wire.OverLimit("at most %d kubectl, helm and jq commands of yours may run at one time", s.maxPerStudent)
	}
	lane := s.lanes[held.class]
	if held.class == ordinary && len(lane) > cap(lane)/2 {
		student.share.Crowded()
	}
	select {
	case lane <- struct{}{}:
		held.working = true
		return held, nil
	case <-ctx.Done():
		held.release()
		return nil, context.Cause(ctx)
	}
}

// stepAside moves to the waiting room. It reports false if the command is there already, or has ended.
func (held *slot) stepAside() bool {
	s := held.slots
	s.mu.Lock()
	defer s.mu.Unlock()
	if !held.working {
		return false
	}
	if len(s.waiting) >= s.maxWaiting {
		victim := slices.MaxFunc(s.waiting, func(a, b *slot) int { return s.counts[a.student] - s.counts[b.student] })
		victim.evict(wire.OverLimit("at most %d commands may be watching or waiting at one time, and this was the oldest", s.maxWaiting))
		s.leave(victim)
	}
	s.leave(held)
	s.waiting = append(s.waiting, held)
	return true
}

func (held *slot) release() {
	s := held.slots
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leave(held)
	if s.counts[held.student]--; s.counts[held.student] == 0 {
		delete(s.counts, held.student)
	}
}

func (s *slots) leave(held *slot) {
	if held.working {
		held.working = false
		<-s.lanes[held.class]
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(other *slot) bool { return other == held })
}
