package container

import (
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/shell"
)

// A script pays for its work in simulated time, at stepsPerSecond or at its share of the
// cluster's. So one that spins slows only itself, and all together take a bounded part of a CPU.
const (
	stepsPerSecond        = 1000
	clusterStepsPerSecond = 30_000
	resumeSteps           = 10
	// What a probe or a hook prints is only for an event.
	outputBytesMax = 1 << 10
)

// script is a command line that the shell runs.
type script struct {
	// Wake is when it next runs; zero if it has nothing more to do by itself.
	Wake time.Time `json:"wake,omitzero"`
	// process is nil before the first run.
	process *shell.Process
	// replay is set for a script that begins again, because its place was not saved.
	replay bool
}

// Hook is a postStart or preStop command.
type Hook struct {
	Running bool
	Status  int
	Output  string

	args []string
	script
}

// Hook returns how the latest hook is doing.
func (c *Container) Hook() Hook { return c.hook }

// StartHook runs a command beside the container's own, from the next Advance.
func (r *Runtime) StartHook(pod *corev1.Pod, name string, args []string) {
	if c := r.running(pod, name); c != nil {
		c.hook = Hook{Running: true, args: args, script: script{Wake: r.Now}}
		if problem := cannotStart(r.inside(pod, c).system(c), args[0]); problem != "" {
			c.hook = Hook{Status: StatusStartError, Output: problem}
		}
	}
}

// Next returns when a pod's containers next need Advance.
func (s *State) Next(pod *corev1.Pod) (next time.Time, set bool) {
	consider := func(times ...time.Time) {
		for _, at := range times {
			if !at.IsZero() && (!set || at.Before(next)) {
				next, set = at, true
			}
		}
	}
	if box := s.sandbox(pod); box != nil {
		for _, c := range box.Containers {
			consider(c.Main.Wake, c.hook.Wake)
			for _, server := range c.Servers {
				consider(server.Opens, server.Ends.At)
			}
		}
	}
	return next, set
}

// Advance runs whatever is due in a pod. The caller is its kubelet, and goes on to look at the result.
func (r *Runtime) Advance(pod *corev1.Pod) {
	if next, set := r.Next(pod); set && !next.After(r.Now) {
		for _, c := range r.edit(pod).Containers {
			if r.due(c.Main.Wake) {
				r.resumeMain(pod, c)
			}
			if r.sandbox(pod) == nil {
				return // The script has deleted its own pod.
			}
			r.advanceServers(pod, c)
			if r.due(c.hook.Wake) {
				r.resumeHook(pod, c)
			}
		}
	}
	if box := r.sandbox(pod); box != nil {
		if i := slices.Index(r.changed, box.Key); i >= 0 {
			r.changed = slices.Delete(r.changed, i, i+1)
		}
	}
}

func (r *Runtime) due(at time.Time) bool { return !at.IsZero() && !at.After(r.Now) }

func (r *Runtime) resumeMain(pod *corev1.Pod, c *Container) {
	output, replay := &tail{limit: logBytesMax / 2}, c.Main.replay
	pause := r.resume(pod, c, &c.Main, c.Args, output)
	if r.sandbox(pod) == nil || c.Exit != nil {
		return
	}
	if !replay {
		r.print(c, string(output.data))
	}
	c.load.spinning = pause.Busy
	for i := range c.Servers {
		s := &c.Servers[i]
		s.Main = !s.Background && len(pause.Command) > 0 && s.CommandLine == shell.Join(pause.Command)
	}
	if pause.Exited {
		r.exit(pod, c, Exit{Status: pause.Status, Message: r.lastWords(pod, c)})
	}
}

func (r *Runtime) resumeHook(pod *corev1.Pod, c *Container) {
	output := &tail{limit: outputBytesMax / 2, data: []byte(c.hook.Output)}
	pause := r.resume(pod, c, &c.hook.script, c.hook.args, output)
	if r.sandbox(pod) == nil || c.Exit != nil {
		return
	}
	if c.hook.Output = string(output.data); pause.Exited {
		c.hook = Hook{Status: pause.Status, Output: c.hook.Output}
		r.touch(pod)
	}
}

func (r *Runtime) resume(pod *corev1.Pod, c *Container, s *script, args []string, output *tail) shell.Pause {
	system := r.inside(pod, c).system(c)
	if s.process == nil {
		s.process = new(shell.Start(system, args, c.Stdin))
	}
	next, pause := s.process.Resume(system, r.Now, output, output)
	if c.Exit != nil || s.process == nil { // It has sent a signal to itself.
		return pause
	}
	*s = script{process: &next}
	if !pause.Exited && !pause.Forever {
		s.Wake = r.Now.Add(max(pause.For, r.price(pause.Steps)))
	}
	return pause
}

// price returns how long a container must wait after so much work.
func (s *State) price(steps int) time.Duration {
	return time.Duration(steps+resumeSteps) * time.Second / time.Duration(min(stepsPerSecond, clusterStepsPerSecond/max(s.containers, 1)))
}

// Result is what came of a probe's command.
type Result struct {
	Status   int
	Output   string
	TimedOut bool
	// Steady is set if the result can change only when the pod's Version does.
	Steady bool
	// Rest is how long the work that it did must be paid for.
	Rest time.Duration
}

// ErrNotRunning is for a container that has ended, or has not begun.
var ErrNotRunning = errors.New("container is not running")

// Check runs a probe's command. It takes no time: what the command sleeps only counts towards the timeout.
func (r *Runtime) Check(pod *corev1.Pod, name string, args []string, timeout time.Duration) (Result, error) {
	const stepsMax = 5000
	c := r.running(pod, name)
	if c == nil {
		return Result{}, ErrNotRunning
	}
	inside := r.inside(pod, c)
	system := inside.system(c)
	if problem := cannotStart(system, args[0]); problem != "" {
		return Result{}, execError(problem)
	}
	process, output, steps := shell.Start(system, args, false), &tail{limit: outputBytesMax / 2}, 0
	for took := time.Duration(0); ; {
		var pause shell.Pause
		process, pause = process.Resume(system, r.Now.Add(took), output, output)
		took, steps, inside.unsteady = took+pause.For, steps+pause.Steps+resumeSteps, inside.unsteady || pause.ReadClock
		if pause.Exited || pause.Forever || took >= timeout || steps > stepsMax {
			return Result{pause.Status, string(output.data), !pause.Exited, !inside.unsteady && !c.SharesFiles(), r.price(steps)}, nil
		}
	}
}

func execError(problem string) error {
	return errors.New("OCI runtime exec failed: exec failed: unable to start container process: " + problem)
}
