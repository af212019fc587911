// Package worker is the process that runs kubectl, helm, jq and diff, one command at a time.
//
// kubectl exits, keeps global state, reads any path and fetches URLs, and Go cannot cap the
// memory of a goroutine. So these programs run here, behind two guards: the allow-lists (see
// policy.go) with the path mapping in scratch.go, and Landlock where the kernel has it.
package worker

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync"
	"time"

	"glassplane/sim/share"
	"glassplane/terminal/wire"
)

// programs are what a worker can run. Each returns its exit status.
var programs = map[string]func(*job) int{"kubectl": kubectl, "helm": helm, "jq": jq, "diff": diffCommand}

// Environment is all that a worker is started with. helm reads its own as the program starts,
// and would otherwise look for plugins in the current folder, which is the student's.
// A command does one thing at a time, so a second thread would only spin. newLimits turns the collector on.
var Environment = []string{"GOMAXPROCS=1", "GOGC=off", "HELM_PLUGINS=" + os.DevNull}

type worker struct {
	setup    wire.Setup
	commands chan *wire.Command
	answers  chan *wire.Answer
	limits   *limits
	frame    *frame

	mu      sync.Mutex
	reports *gob.Encoder
}

// Serve runs commands from standard input until it closes. It never returns.
func Serve() {
	// The frame replaces these, and a file that nobody holds is closed.
	stdin, stderr := os.Stdin, os.Stderr
	defer runtime.KeepAlive([]*os.File{stdin, stderr})
	in := gob.NewDecoder(polled(stdin))
	w := &worker{commands: make(chan *wire.Command), answers: make(chan *wire.Answer, 1), reports: gob.NewEncoder(os.Stdout)}
	if err := w.start(in); err != nil {
		_, _ = fmt.Fprintln(stderr, "cannot start a worker:", err)
		os.Exit(1)
	}
	goroutines := runtime.NumGoroutine()
	for command := range w.commands {
		j := newJob(w, command)
		status := j.run()
		j.finish(status, j.cleanUp() && settles(goroutines) && w.limits.roomForAnother())
	}
}

func (w *worker) start(in *gob.Decoder) error {
	if err := in.Decode(&w.setup); err != nil {
		return err
	}
	time.Local = time.UTC
	// Manifests and kustomize bases named by URL are fetched through this.
	http.DefaultTransport = noNetwork{}
	// This starts the goroutine behind os/signal now, so that it is not taken for a leak later.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	var err error
	if w.limits, err = newLimits(w.setup); err != nil {
		return err
	}
	if w.frame, err = newFrame(w.setup.Dir); err != nil {
		return err
	}
	WakeSeldom()
	if err := prepareKubectl(w.setup.Dir); err != nil {
		return err
	}
	if w.setup.Landlock {
		if err := Confine(w.setup); err != nil {
			return err
		}
	}
	go w.listen(in)
	return nil
}

// listen ends the process as soon as the pool is gone, even in the middle of a command.
func (w *worker) listen(in *gob.Decoder) {
	for {
		var message wire.Message
		switch err := in.Decode(&message); {
		case err != nil:
			os.Exit(0)
		case message.Command != nil:
			if len(w.answers) > 0 {
				<-w.answers // input that came as the last command ended
			}
			w.commands <- message.Command
		default:
			w.answers <- cmp.Or(message.Answer, &wire.Answer{})
		}
	}
}

func (w *worker) report(report wire.Report) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.reports.Encode(report); err != nil {
		os.Exit(0)
	}
}

// settles reports whether every goroutine that a command started has ended. One that lived
// on could log one student's objects to the next student's screen.
func settles(goroutines int) bool {
	for range 10 {
		runtime.Gosched() // most need only a turn
	}
	for pause := 50 * time.Microsecond; runtime.NumGoroutine() > goroutines; pause *= 2 {
		if pause > 50*time.Millisecond {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// A job is one command in a worker.
type job struct {
	*wire.Command
	worker         *worker
	scratch        *scratch
	console        *console
	stdout, stderr stream

	cpuBefore time.Duration
	tainted   bool // it changed global state that cannot be put back
	closers   []func()
}

func newJob(w *worker, command *wire.Command) *job {
	j := &job{Command: command, worker: w, cpuBefore: share.ProcessCPU()}
	j.scratch = newScratch(j)
	j.console = &console{worker: w, hide: j.scratch.hide, done: make(chan struct{})}
	j.stdout, j.stderr = stream{j.console, wire.Stdout}, stream{j.console, wire.Stderr}
	return j
}

func (j *job) run() int {
	if j.GiveWay {
		j.worker.limits.giveWay()
	}
	stop := j.worker.limits.watch(func(limit error) {
		j.complain("%v", limit)
		j.finish(wire.StatusKilled, false)
	})
	defer stop()
	return programs[j.Args[0]](j)
}

func (j *job) cleanUp() bool {
	j.console.close()
	for _, closer := range j.closers {
		closer()
	}
	return j.scratch.clear() == nil && !j.tainted
}

func (j *job) finish(status int, reusable bool) {
	j.console.close()
	j.worker.report(wire.Report{Kind: wire.Exit, Status: status, Reusable: reusable, GaveWay: j.worker.limits.gaveWay.Load(), CPU: share.ProcessCPU() - j.cpuBefore})
	if !reusable {
		os.Exit(0)
	}
}

func (j *job) complain(format string, args ...any) {
	j.stderr.print(j.Args[0] + ": " + fmt.Sprintf(format, args...) + "\n")
}

func (j *job) getenv(name string) string {
	for _, pair := range j.Env {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

var errNoNetwork = errors.New("the sandbox has no network: put the file in your workspace and name it instead")

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return nil, errNoNetwork }
