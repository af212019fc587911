package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"glassplane/sim/share"
	"glassplane/sim/shell"
	"glassplane/terminal/wire"
)

const (
	// A command leaves its working slot this long after it starts to watch or to read its
	// input, since most such waits are brief, and after longestTurn whatever it does.
	briefWait   = 150 * time.Millisecond
	longestTurn = 2 * time.Second
	// An interrupted command has lost its cluster at once, but has this long to end by
	// itself, which saves starting a new worker after "kubectl get pods | head -1".
	killDelay = 30 * time.Millisecond
	// chargeMax is about as much CPU as a worker uses before it gives way to everything else.
	chargeMax = 1500 * time.Millisecond
)

// A remoteCall is one command of a shell that runs in a worker.
type remoteCall struct {
	*shell.Call
	pool    *Pool
	cluster Cluster
	files   *Workspace
	stdout  io.Writer

	waiting func()
	forward *wire.Forward
	raw     bool
	failure error // found on this side, such as a full workspace
}

// run returns the command's exit status.
func (c *remoteCall) run(args []string) int {
	status, err := c.attempt(args)
	if err == nil && status == 0 && c.forward != nil {
		return c.pool.forwards.serve(c.Call, c.files, c.forward)
	}
	if err == nil {
		return status
	}
	_, _ = fmt.Fprintf(c.Stderr, "%s: %v\n", args[0], err)
	return max(status, 1)
}

func (c *remoteCall) attempt(args []string) (int, error) {
	ctx, stop := context.WithCancelCause(c.Context)
	defer stop(nil)
	if observer, ok := c.cluster.(Observer); ok && (args[0] == "kubectl" || args[0] == "helm") {
		defer observer.ClientStarted()()
	}
	owner := share.Behind(c.cluster)
	owner.Wait(ctx)
	class := classOf(args, owner)
	slot, err := c.pool.slots.acquire(ctx, userOf(owner, c.files), class, stop)
	if err != nil {
		return 1, err
	}
	defer slot.release()
	stepAside := func(fine time.Duration) {
		if slot.stepAside() {
			if slot.class != heavy {
				owner.Spend(fine) // for the slot, which a command can hold without using any CPU
			}
			_ = c.pool.keepOneReady() // the next command will try again, and report a failure
		}
	}
	defer time.AfterFunc(longestTurn, func() { stepAside(longestTurn / 2) }).Stop()
	c.waiting = sync.OnceFunc(func() { time.AfterFunc(briefWait, func() { stepAside(briefWait) }) })
	if class == lasting {
		c.waiting = func() { stepAside(0) }
	}

	w, err := c.pool.take(class)
	if err != nil {
		return 1, err
	}
	var settled atomic.Bool // whoever sets it decides the worker's fate
	defer context.AfterFunc(ctx, func() {
		if time.Sleep(killDelay); settled.CompareAndSwap(false, true) {
			w.kill()
		}
	})()
	t := &ticket{ctx: ctx, cluster: c.cluster, command: shell.Join(args), waiting: c.waiting}
	exit, reported := c.converse(w, &wire.Command{
		Args: args, Dir: c.Dir, Env: c.Environ(), Console: c.Console() != nil, GiveWay: class == heavy, Ticket: c.pool.gateway.issue(t),
	})
	owner.Spend(min(exit.CPU, chargeMax))
	w.charged += exit.CPU
	reusable := settled.CompareAndSwap(false, true) && exit.Reusable
	defer func() {
		if !c.pool.give(w, reusable, exit.GaveWay) {
			// Whoever uses a worker up pays for its start, and for what it did not live to report.
			go func() { owner.Spend(min(w.cpuAtDeath()-w.charged, chargeMax)) }()
		}
	}()
	switch {
	case ctx.Err() != nil:
		return wire.StatusKilled, context.Cause(ctx)
	case !reported:
		defer time.AfterFunc(time.Second, w.kill).Stop() // in case it has not exited, but garbled its reports
		return w.obituary()
	}
	return exit.Status, c.failure
}

// converse serves a worker until it reports an exit, or is gone.
func (c *remoteCall) converse(w *process, command *wire.Command) (exit wire.Report, reported bool) {
	// Input is read on the side, so its answer may come too late, and must then not be sent.
	var mu sync.Mutex
	over := false
	send := func(message wire.Message) {
		mu.Lock()
		defer mu.Unlock()
		if !over {
			_ = w.messages.Encode(message) // a dead worker shows in its reports
		}
	}
	defer func() {
		c.setRaw(false)
		mu.Lock()
		defer mu.Unlock()
		over = true
	}()

	send(wire.Message{Command: command})
	for {
		var report wire.Report
		if err := w.reports.Decode(&report); err != nil {
			return wire.Report{}, false
		}
		switch report.Kind {
		case wire.Stdout:
			c.show(c.stdout, report.Data)
		case wire.Stderr:
			c.show(c.Stderr, report.Data)
		case wire.ReadStdin:
			c.waiting()
			go func() {
				buffer := make([]byte, 32<<10)
				// An interruption is not the end of the input.
				if n, _ := io.ReadAtLeast(c.Stdin, buffer, 1); c.Context.Err() == nil {
					send(wire.Message{Answer: &wire.Answer{Data: buffer[:n]}})
				}
			}()
		case wire.ReadFiles:
			send(wire.Message{Answer: &wire.Answer{Files: c.filesBeneath(report.Path)}})
		case wire.WriteFile:
			if err := c.files.Write(report.Path, report.Data); err != nil {
				c.failure = fmt.Errorf("%s: %s", report.Path, shell.Reason(err))
			}
		case wire.Edit:
			c.waiting()
			edited, err := editText(c.Call, report.Path, report.Data)
			answer := &wire.Answer{Data: edited}
			if err != nil {
				answer.Failure = shell.Reason(err)
			}
			send(wire.Message{Answer: answer})
		case wire.SetRaw:
			c.setRaw(report.Raw)
		case wire.ForwardPorts:
			c.forward = report.Forward
		case wire.Exit:
			return report, true
		}
	}
}

// show ignores a failed write, which ends the call's context and so the worker.
func (c *remoteCall) show(to io.Writer, data []byte) {
	if c.raw {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
	}
	_, _ = to.Write(data)
}

func (c *remoteCall) setRaw(on bool) {
	if console := c.Console(); console != nil && c.raw != on {
		c.raw = on
		console.Raw(on)
	}
}

func (c *remoteCall) filesBeneath(path string) []wire.File {
	var files []wire.File
	for _, file := range c.files.Walk(path) {
		if data, err := c.files.Read(file.Name); err == nil || file.Folder {
			files = append(files, wire.File{Path: file.Name, Folder: file.Folder, Data: data})
		}
	}
	return files
}
