package shell

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
)

const (
	// A script that works for sliceSteps without sleeping is charged sliceTime for them.
	sliceSteps = 500
	sliceTime  = time.Second
	// maxResumeSteps bounds what cannot pause: $(...), and all but the end of a pipeline.
	maxResumeSteps = 20_000
	// Shorter sleeps are added up, so that a fast loop does not flood the cluster's timers.
	shortestPause = 100 * time.Millisecond
)

var errTooMuchAtOnce = overLimit("a container's pipeline or $(...) may do at most %d steps of work", maxResumeSteps)

// A Process is a container's command, stopped between two statements. It never changes, so
// copies of a cluster can share it, and resuming it in the same system gives the same result.
type Process struct {
	threads []thread // the main one, and then those started with &
	lastJob int
}

// A thread is a paused runner, without its world.
type thread struct {
	id      int
	runner  *runner
	wake    time.Time
	forever bool
	waiting bool     // in the wait builtin
	command []string // that it paused in
	trapped bool     // SIGTERM has come, and its trap has yet to run
}

// A Pause says when a Process wants to be resumed.
type Pause struct {
	Exited bool
	Status int // if it has exited

	Forever bool          // only Terminate can move it
	For     time.Duration // otherwise, more than zero
	Busy    bool          // it was working rather than sleeping, so For is CPU time
	Command []string      // what the main script is in the middle of, such as ["sleep", "5"]

	Steps     int  // the work that it did
	ReadClock bool // it asked for the time
}

// resumption is the part of a world that only a Process has. Its clock stands still:
// sleeping runs up a debt, which the next pause pays.
type resumption struct {
	process *Process
	now     time.Time
	owed    time.Duration
	busy    bool
	waiting bool
	command []string

	steps     int
	readClock bool
}

// Start returns a process that has not run yet. If stdinOpen is set, reading its input waits for ever.
func Start(system System, args []string, stdinOpen bool) Process {
	args = slices.Clone(args)
	r := &runner{state: newState(&system), streams: standardStreams(&input{open: stdinOpen}, false), outermost: true}
	r.rest = []func(*runner){func(r *runner) { r.execute(args) }}
	return Process{threads: []thread{{runner: r}}}
}

// Terminate delivers SIGTERM. As the first process of a container, a script ignores that
// unless it has set a trap. If it has, resume the result: the trap runs once the command in
// the foreground has ended, or at once during wait.
func (p Process) Terminate() (next Process, trapped bool) {
	if len(p.threads) == 0 || p.threads[0].runner.onTerm == "" {
		return p, false
	}
	p.threads = slices.Clone(p.threads)
	p.threads[0].trapped = true
	return p, true
}

// Resume runs whatever is due at now. Resuming early is harmless. The system's functions
// are called only from this goroutine, and nothing of the system is kept.
func (p Process) Resume(system System, now time.Time, stdout, stderr io.Writer) (Process, Pause) {
	if len(p.threads) == 0 {
		return p, Pause{Exited: true}
	}
	p.threads = slices.Clone(p.threads)
	var ran []int
	busy, steps, readClock := false, 0, false
	for {
		i := slices.IndexFunc(p.threads, func(t thread) bool { return !slices.Contains(ran, t.id) && p.due(t, now) })
		if i < 0 || len(ran) > 2*maxJobs {
			break
		}
		t := p.threads[i]
		ran = append(ran, t.id)
		r, state := t.run(&system, &resumption{process: &p, now: now}, stdout, stderr)
		busy, steps, readClock = busy || state.busy, steps+state.steps, readClock || state.readClock
		switch i = slices.IndexFunc(p.threads, func(other thread) bool { return other.id == t.id }); {
		case !r.paused && t.id == 0:
			return Process{}, Pause{Exited: true, Status: r.status, Steps: steps, ReadClock: readClock}
		case i < 0: // it killed itself
		case r.paused:
			p.threads[i] = thread{
				id: t.id, runner: r, wake: now.Add(state.owed), forever: state.owed >= forever, waiting: state.waiting, command: state.command,
			}
		default:
			p.threads = slices.Delete(p.threads, i, i+1)
		}
	}
	pause := Pause{Forever: true, Busy: busy, Command: p.threads[0].command, Steps: steps, ReadClock: readClock}
	for _, t := range p.threads {
		if wait := max(t.wake.Sub(now), time.Millisecond); (!t.forever || p.due(t, now)) && (!t.waiting || p.due(t, now)) {
			if pause.Forever || wait < pause.For {
				pause.Forever, pause.For = false, wait
			}
		}
	}
	return p, pause
}

func (p Process) due(t thread, now time.Time) bool {
	if t.waiting {
		return t.trapped || len(p.threads) == 1
	}
	return !t.forever && !t.wake.After(now)
}

// run carries on with a copy of the thread's runner, until it pauses or ends.
func (t thread) run(system *System, state *resumption, stdout, stderr io.Writer) (*runner, *resumption) {
	ctx, abort := context.WithCancelCause(context.Background())
	defer abort(nil)
	screen := &screen{}
	r := t.runner.fork()
	r.ctx = ctx
	r.world = &world{system: system, resumption: state, budget: newFixedBudget(abort), outputs: [2]sink{screen.sink(stdout), screen.sink(stderr)}}
	r.survive(func() {
		rest := r.rest
		r.paused, r.rest = false, nil
		if t.trapped {
			r.runTrap(r.onTerm)
		}
		for _, f := range rest {
			r.then(f)
		}
	})
	if cause := context.Cause(ctx); cause != nil {
		screen.lastWords(stderr, fmt.Sprintf("%s: %v\n", r.name, cause))
		r.paused, r.status = false, 1
	}
	state.steps = int(r.budget.work.used / stepCost)
	r.ctx, r.world = nil, nil
	return r, state
}

// fork copies all that a runner changes in place.
func (r *runner) fork() *runner {
	c := *r
	c.state, c.locals, c.inputs = r.clone(), maps.Clone(r.locals), nil
	for _, in := range r.inputs {
		c.inputs = append(c.inputs, &input{pending: in.pending, open: in.open})
	}
	return &c
}

// then calls f now, unless the runner has paused, in which case f is what to do after all
// that is already left to do. So code that follows a statement goes through then, and may
// hold on only to values that never change: a fork of the cluster will call it again.
func (r *runner) then(f func(*runner)) {
	if r.paused {
		r.rest = append(r.rest, f)
	} else {
		f(r)
	}
}

// yield pauses a Process that has slept, or has worked for long enough.
func (r *runner) yield() {
	state := r.resumption
	if state == nil || r.paused {
		return
	}
	if r.outermost && !state.busy && r.budget.work.used > sliceSteps*stepCost && state.owed < shortestPause {
		state.busy = true
		_ = r.sleep(r.ctx, sliceTime-state.owed)
	}
	if !r.deadline.IsZero() && !r.now().Before(r.deadline) {
		r.jump = timeoutJump
	}
	r.paused = r.outermost && r.ctx.Err() == nil && (state.owed >= shortestPause || state.waiting)
}

func (r *runner) now() time.Time {
	if r.resumption == nil {
		return r.shell.clock.Now()
	}
	r.resumption.readClock = true
	return r.resumption.now.Add(r.resumption.owed)
}

// sleep waits in a Shell, and adds to the next pause in a Process.
func (r *runner) sleep(ctx context.Context, d time.Duration) error {
	if state := r.resumption; state != nil {
		if !r.deadline.IsZero() {
			d = min(d, r.deadline.Sub(r.now()))
		}
		state.owed = min(state.owed+min(max(d, 0), forever), forever)
		return nil
	}
	if d >= forever {
		<-ctx.Done()
		return ctx.Err()
	}
	return r.shell.clock.Sleep(ctx, d)
}

// blocked reports whether a command of a Process is waiting for ever.
func (r *runner) blocked() bool { return r.resumption != nil && r.resumption.owed >= forever }
