package live

import (
	"runtime"
	"slices"
	"time"

	"glassplane/sim/trace"
)

const (
	// A step of bookkeeping, or the same as the last on another node, waits this share of the delay.
	minorShare = 8
	// arrearsMax is how much wall time a cluster that was kept waiting for a CPU may make up.
	arrearsMax = time.Second
	// Waits are cut to this, so that no speed or timer overflows a Duration.
	waitMax = 24 * time.Hour
)

// lock takes the lock and brings the simulated clock up to date, as far as its next alarm.
func (l *Cluster) lock() {
	l.mu.Lock()
	wall := time.Now()
	switch {
	case l.pace.Paused || l.pace.Speed == 0 || l.stopped():
		l.counted = wall
	case l.cluster.Busy():
		if l.pace.StepDelay > 0 {
			l.counted = wall
		}
	default:
		now := l.cluster.Now()
		due := time.Duration(min(float64(wall.Sub(l.counted))*l.pace.Speed, float64(365*waitMax)))
		l.counted = wall
		if alarm, set := l.nextAlarm(); set && alarm.Sub(now) < due {
			reached := max(alarm.Sub(now), 0)
			l.counted = wall.Add(-min(l.wallSpan(due-reached), arrearsMax))
			due = reached
		}
		l.cluster.AdvanceTo(now.Add(due))
	}
}

func (l *Cluster) wallSpan(simulated time.Duration) time.Duration {
	return time.Duration(min(float64(simulated)/l.pace.Speed, float64(waitMax)))
}

// nextAlarm returns the earliest time that a component or a sleeper is waiting for.
func (l *Cluster) nextAlarm() (time.Time, bool) {
	alarm, set := l.cluster.NextTimer()
	for _, s := range l.sleepers {
		if !set || s.until.Before(alarm) {
			alarm, set = s.until, true
		}
	}
	return alarm, set
}

// schedule sets the wall-clock timer for the next turn, if there is to be one.
func (l *Cluster) schedule() {
	alarm, set := l.nextAlarm()
	switch {
	case l.stopped() || l.pace.Paused:
		l.timer.Stop()
	case l.cluster.Busy():
		l.timer.Reset(max(time.Until(l.resting), l.share.Delay()))
	case set:
		l.timer.Reset(max(l.wallSpan(max(alarm.Sub(l.cluster.Now()), 0))-time.Since(l.counted), l.share.Delay()))
	default:
		l.timer.Stop()
	}
}

// turn makes at most one step, so that requests are served between any two.
func (l *Cluster) turn() {
	defer l.share.Turn()()
	growStack()
	l.lock()
	defer l.mu.Unlock()
	defer l.contain(new(error))
	before := l.progress()
	if !l.stopped() && !l.pace.Paused && !time.Now().Before(l.resting) {
		began := time.Now()
		step := l.step()
		if l.share.Since(began); step != nil {
			l.rest(step)
			l.announce()
			return
		}
	}
	if !l.cluster.Busy() {
		l.wakeSleepers()
	}
	if l.progress() != before {
		l.announce()
		return
	}
	l.schedule()
}

// growStack gives a new goroutine the stack that a step needs, while there is nothing on it.
// Otherwise it is doubled and copied several times, deep inside the API server.
//
//go:noinline
func growStack() {
	var room [48 << 10]byte
	runtime.KeepAlive(&room)
}

// rest holds the next step back for as long as a person needs to take this one in.
func (l *Cluster) rest(step *trace.Step) {
	delay := l.pace.StepDelay
	echo := l.last != nil && l.last.Actor == step.Actor && l.last.Action == step.Action && l.last.Object == step.Object
	if step.Minor || echo {
		delay /= minorShare
	}
	l.last, l.resting = step, time.Now().Add(delay)
}

func (l *Cluster) wakeSleepers() {
	l.sleepers = slices.DeleteFunc(l.sleepers, func(s *sleeper) bool {
		due := !s.until.After(l.cluster.Now())
		if due {
			close(s.woken)
		}
		return due
	})
}
