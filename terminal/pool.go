package terminal

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"glassplane/terminal/wire"
	"glassplane/terminal/worker"
)

// Options are the settings of a Pool. A zero field takes its default.
type Options struct {
	Workers    int           // commands at work at one time; three for each CPU, from 6 to 24
	Watches    int           // commands that may stay waiting, such as kubectl get -w; 128
	PerStudent int           // commands of one student at one time; 8
	CPU        time.Duration // per command; 10 seconds
	Memory     int64         // bytes per command; 256 MiB
	NoLandlock bool          // rely on the allow-list alone
}

// A Pool runs kubectl, helm, jq and diff in worker processes, for every shell of the program.
type Pool struct {
	setup    wire.Setup // its Dir holds a folder for each worker
	gateway  *gateway
	slots    *slots
	forwards forwards
	maxIdle  int
	exited   sync.WaitGroup

	mu     sync.Mutex
	all    map[*process]bool
	idle   []*process // the most recently used last
	lowly  []*process // idle too, but with a low priority, which a process cannot raise again
	closed bool
}

var errClosed = errors.New("the sandbox is shutting down")

// RunWorkerIfAsked turns the process into a worker, and never returns, if a Pool started it.
// Call it first in main and in TestMain.
func RunWorkerIfAsked() {
	if len(os.Args) == 2 && os.Args[1] == wire.WorkerArgument {
		worker.Serve()
	}
}

// NewPool starts a pool with one worker. More start when they are needed.
func NewPool(options Options) (*Pool, error) {
	if options.Workers < 0 || options.Watches < 0 || options.PerStudent < 0 || options.CPU < 0 || options.Memory < 0 {
		return nil, errors.New("the terminal's limits must not be negative")
	}
	// A command spends most of its time waiting for the server, above all while that collects garbage. With a worker for each core, the queue then grows.
	workers := cmp.Or(options.Workers, min(max(3*runtime.NumCPU(), 6), 24))
	p := &Pool{
		setup: wire.Setup{
			CPU: cmp.Or(options.CPU, 10*time.Second), Memory: cmp.Or(options.Memory, 256<<20), Landlock: !options.NoLandlock,
		},
		slots: newSlots(workers, cmp.Or(options.Watches, 128), cmp.Or(options.PerStudent, 8)), maxIdle: workers + 2, all: map[*process]bool{},
	}
	p.forwards.open = map[localPort]*forward{}
	var err error
	if p.gateway, err = newGateway(); err != nil {
		return nil, err
	}
	p.setup.Port = p.gateway.port
	if p.setup.Dir, err = makeScratch(); err == nil {
		err = p.keepOneReady()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// makeScratch returns the folder's real path, which is how kubectl will print it.
func makeScratch() (string, error) {
	dir, err := os.MkdirTemp("", "glassplane-workers-")
	if err != nil {
		return "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Landlock reports whether the kernel confines the workers, beside the allow-list.
func (p *Pool) Landlock() bool { return p.setup.Landlock && worker.LandlockAvailable() }

// Load returns how many worker processes there are, and how many commands have stepped aside to watch, wait or run long.
func (p *Pool) Load() (workers, long int) {
	p.mu.Lock()
	workers = len(p.all)
	p.mu.Unlock()
	p.slots.mu.Lock()
	defer p.slots.mu.Unlock()
	return workers, len(p.slots.waiting)
}

// Close ends the workers and removes their scratch folders.
func (p *Pool) Close() error {
	p.mu.Lock()
	p.closed, p.idle, p.lowly = true, nil, nil
	for w := range p.all {
		w.kill()
	}
	p.mu.Unlock()
	p.exited.Wait()
	return errors.Join(p.gateway.close(), os.RemoveAll(p.setup.Dir))
}

// take returns a worker for one command, which must go to give afterwards.
func (p *Pool) take(class class) (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idleOf(class == heavy)
	*idle = slices.DeleteFunc(*idle, func(w *process) bool {
		dead := !w.alive()
		if dead {
			w.discard()
		}
		return dead
	})
	i := len(*idle) - 1
	if class == lasting || class == busy {
		i = min(i-1, 0) // the least used, and never the last, which ordinary commands need
	}
	if i < 0 {
		w, err := p.start()
		if err == nil && class == heavy {
			worker.StartSlowly(w.cmd.Process.Pid)
		}
		return w, err
	}
	w := (*idle)[i]
	*idle = slices.Delete(*idle, i, i+1)
	return w, nil
}

// give reports whether the worker is kept.
func (p *Pool) give(w *process, reusable, gaveWay bool) bool {
	p.mu.Lock()
	idle := p.idleOf(gaveWay)
	keep := reusable && !p.closed && len(*idle) < p.maxIdle
	if keep {
		*idle = append(*idle, w)
	}
	p.mu.Unlock()
	if !keep {
		w.discard()
	}
	if !keep || gaveWay {
		_ = p.keepOneReady() // the next command will try again, and report a failure
	}
	return keep
}

func (p *Pool) idleOf(gaveWay bool) *[]*process {
	if gaveWay {
		return &p.lowly
	}
	return &p.idle
}

// keepOneReady starts a worker if none is idle, so that the next command need not wait for one.
func (p *Pool) keepOneReady() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) > 0 {
		return nil
	}
	w, err := p.start()
	if err == nil {
		p.idle = append(p.idle, w)
	}
	return err
}

// start is called with p.mu held.
func (p *Pool) start() (*process, error) {
	if p.closed {
		return nil, errClosed
	}
	w, err := startProcess(p.setup)
	if err != nil {
		return nil, err
	}
	p.all[w] = true
	p.exited.Go(func() {
		w.wait()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.all, w)
	})
	return w, nil
}
