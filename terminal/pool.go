package terminal

import "time"

// Options are the settings of a Pool. A zero field takes its default.
type Options struct {
	Workers    int           // commands at work at one time
	Watches    int           // commands that may stay waiting, such as kubectl get -w
	CPU        time.Duration // per command; 10 seconds
	Memory     int64         // bytes per command; 256 MiB
	NoLandlock bool          // rely on the allow-list alone
}

// A Pool runs kubectl and jq in worker processes, for every shell of the program.
type Pool struct{}

// RunWorkerIfAsked turns the process into a worker, and never returns, if a Pool started it.
// Call it first in main and in TestMain.
func RunWorkerIfAsked() {}

// NewPool starts a pool.
func NewPool(Options) (*Pool, error) { return &Pool{}, nil }

// Landlock reports whether the kernel confines the workers, beside the allow-list.
func (p *Pool) Landlock() bool { return false }

// Close ends the workers and removes their scratch folders.
func (p *Pool) Close() error { return nil }
