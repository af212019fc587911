package shell

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// This file has "command &", and the builtins that go with it. In a Shell a job is a
// goroutine, and in a Process it is a thread.

const (
	maxJobs       = 8
	maxHeldOutput = 64 << 10
	firstPID      = 100 // $! is this plus the job's number
)

var errManyJobs = overLimit("at most %d commands may run in the background", maxJobs)

// jobs are a Shell's. What they print between two runs is held for the next.
type jobs struct {
	mu      sync.Mutex
	running []*job
	closed  bool
	screen  *runner // of the current run
	held    [2][]byte
	spoke   chan struct{} // closed when the latest job prints or ends
}

type job struct {
	number  int
	command string
	stop    context.CancelCauseFunc
	done    chan struct{}
	status  int
}

func (r *runner) background(stmt *syntax.Stmt) error {
	if !r.outermost {
		return unsupported("& inside a pipeline, a substitution or another job")
	}
	foreground := *stmt
	foreground.Background = false
	sub := r.subshell()
	sub.inputs, sub.onScreen, sub.onTerm, sub.testing = []*input{{}}, false, "", false
	if r.resumption == nil {
		number, err := r.shell.jobs.start(sub, &foreground)
		if r.lastJob = number; err == nil && r.depth == 0 && r.width() > 0 {
			r.say(r.err, fmt.Sprintf("[%d] %d\n", number, firstPID+number))
		}
		return err
	}
	p := r.resumption.process
	if len(p.threads) > maxJobs {
		return errManyJobs
	}
	p.lastJob++
	r.lastJob = p.lastJob
	sub.world, sub.ctx, sub.outermost = nil, nil, true
	sub.rest = []func(*runner){func(r *runner) { r.stmt(&foreground) }}
	p.threads = append(p.threads, thread{id: p.lastJob, runner: sub})
	return nil
}

func (js *jobs) start(r *runner, stmt *syntax.Stmt) (int, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if len(js.running) >= maxJobs || js.closed {
		return 0, errManyJobs
	}
	var command strings.Builder
	_ = syntax.NewPrinter(syntax.SingleLine(true)).Print(&command, stmt) // writing to a string cannot fail
	ctx, stop := context.WithCancelCause(context.Background())
	j := &job{number: 1, command: command.String(), stop: stop, done: make(chan struct{})}
	if n := len(js.running); n > 0 {
		j.number = js.running[n-1].number + 1
	}
	js.running, js.spoke = append(js.running, j), make(chan struct{})

	// A job spends from the run that started it, so that starting more gains nothing.
	budget := &budget{abort: stop, work: r.budget.work, output: r.budget.output, tooMuch: errTooMuchWork}
	r.ctx, r.world = ctx, &world{system: r.system, shell: r.shell, budget: budget, outputs: [2]sink{jobSink{js, 0}, jobSink{js, 1}}}
	go func() {
		defer close(j.done)
		r.survive(func() { r.stmt(stmt) })
		if j.status = r.status; ctx.Err() != nil {
			j.status = statusTerminated
		}
		last := ""
		if cause := context.Cause(ctx); cause != nil && cause != context.Canceled { //nolint:errorlint // never wrapped
			last = fmt.Sprintf("%s: [%d] %v\n", r.name, j.number, cause)
		}
		_ = jobSink{js, 1}.write(ctx, nil, []byte(last))
		stop(nil)
		js.mu.Lock()
		defer js.mu.Unlock()
		js.running = slices.DeleteFunc(js.running, func(other *job) bool { return other == j })
	}()
	return j.number, nil
}

type jobSink struct {
	jobs *jobs
	fd   int
}

func (s jobSink) write(_ context.Context, _ *world, data []byte) error {
	js := s.jobs
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.screen != nil {
		js.screen.say(js.screen.outputs[s.fd], string(data))
	} else if len(js.held[s.fd]) < maxHeldOutput {
		js.held[s.fd] = append(js.held[s.fd], data...)
	}
	if js.spoke != nil {
		close(js.spoke)
		js.spoke = nil
	}
	return nil
}

func (js *jobs) attach(r *runner) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.screen = &runner{ctx: r.ctx, world: r.world}
	for fd, data := range js.held {
		r.say(r.outputs[fd], string(data))
	}
	js.held = [2][]byte{}
}

// detach first gives a new job a moment to say that it has started, or why it cannot.
func (js *jobs) detach(ctx context.Context) {
	js.mu.Lock()
	spoke := js.spoke
	js.mu.Unlock()
	if spoke != nil {
		select {
		case <-spoke:
			time.Sleep(20 * time.Millisecond)
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	js.mu.Lock()
	defer js.mu.Unlock()
	js.screen, js.spoke = nil, nil
}

func (js *jobs) close() {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.closed = true
	for _, j := range js.running {
		j.stop(nil)
	}
}

// jobNumber reads %1, or a value of $!.
func jobNumber(arg string) int {
	number, isJob := strings.CutPrefix(arg, "%")
	n, _ := strconv.Atoi(number)
	if !isJob {
		n -= firstPID
	}
	return n
}

// namedJobs returns the Shell's jobs that the arguments name, or all of them.
func (c *Call) namedJobs() []*job {
	if c.r.shell == nil {
		return nil
	}
	js := &c.r.shell.jobs
	js.mu.Lock()
	defer js.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(js.running), func(j *job) bool {
		return len(c.Args) > 0 && !slices.ContainsFunc(c.Args, func(arg string) bool { return jobNumber(arg) == j.number })
	})
}

func listJobs(c *Call) int {
	for _, j := range c.namedJobs() {
		c.printf("[%d]   Running                 %s &\n", j.number, j.command)
	}
	return 0
}

// wait, in a Process, waits for every job whatever its arguments.
func wait(c *Call) int {
	if state := c.r.resumption; state != nil && c.r.outermost {
		state.waiting = len(state.process.threads) > 1
	}
	for _, j := range c.namedJobs() {
		select {
		case <-j.done:
			if len(c.Args) > 0 {
				c.status = j.status
			}
		case <-c.Context.Done():
			return statusInterrupted
		}
	}
	return c.status
}

func fg(c *Call) int {
	named := c.namedJobs()
	if len(named) == 0 {
		return c.fail("no such job")
	}
	j := named[len(named)-1]
	c.print(j.command + "\n")
	select {
	case <-j.done:
		return j.status
	case <-c.Context.Done():
		j.stop(nil)
		return statusInterrupted
	}
}

// kill ends jobs, whichever signal is named. Signal 0 only asks whether they are running.
func kill(c *Call) int {
	signal := "TERM"
	if len(c.Args) > 1 && c.Args[0] == "-s" {
		signal, c.Args = c.Args[1], c.Args[2:]
	} else if len(c.Args) > 0 && strings.HasPrefix(c.Args[0], "-") {
		signal = c.Args[0][1:]
	}
	asking := signal == "0"
	targets := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	if len(targets) == 0 {
		return c.misuse("usage: kill %%JOB | PID")
	}
	for _, target := range targets {
		c.Args = []string{target}
		found := false
		for _, j := range c.namedJobs() {
			if found = true; !asking {
				j.stop(nil)
				select {
				case <-j.done:
				case <-c.Context.Done():
				}
			}
		}
		if state := c.r.resumption; state != nil {
			state.process.threads = slices.DeleteFunc(state.process.threads, func(t thread) bool {
				named := t.id > 0 && t.id == jobNumber(target)
				found = found || named
				return named && !asking
			})
		}
		if pid, err := strconv.Atoi(target); !found && err == nil && c.r.system.Signal != nil {
			if !c.r.system.Signal(pid, strings.TrimPrefix(strings.ToUpper(signal), "SIG")) {
				c.fail("(%d) - No such process", pid)
			}
		} else if !found {
			c.fail("%s: no such job; the sandbox's kill reaches only this shell's own", target)
		}
	}
	return c.status
}

// trap knows EXIT, and TERM in a container's own script. No other signal is ever sent.
func trap(c *Call) int {
	if len(c.Args) < 2 {
		return 0
	}
	action := strings.Clone(c.Args[0])
	if len(action) > maxFunctionBytes {
		return c.fail("%v", errDefinitions)
	}
	if action == "-" {
		action = ""
	}
	for _, signal := range c.Args[1:] {
		switch strings.TrimPrefix(strings.ToUpper(signal), "SIG") {
		case "TERM", "15":
			c.r.onTerm = action
		case "EXIT", "0":
			c.r.onExit = action
		}
	}
	return 0
}

// runTrap leaves the script as it was, unless the trap exits.
func (r *runner) runTrap(action string) {
	if action == "" {
		return
	}
	status, pending := r.status, r.jump
	r.jump = noJump
	r.nested(func() { r.script(action) })
	r.then(func(r *runner) {
		if r.jump == noJump {
			r.status, r.jump = status, pending
		}
	})
}
