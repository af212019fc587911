// Package shell evaluates the part of bash that tutorials use, against a workspace.
//
// It runs inside the server, so it has no way to touch the host, and every loop, string and
// pattern is paid for from a budget (see budget.go).
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"glassplane/terminal/workspace"
)

// Exit statuses that bash gives a meaning.
const (
	statusUsage       = 2
	statusTimedOut    = 124
	statusNotFound    = 127
	statusInterrupted = 130
	statusBrokenPipe  = 141
)

const (
	maxHistory      = 500
	maxHistoryBytes = 256 << 10
)

// Clock is the time that date, sleep, timeout and watch use.
type Clock interface {
	Now() time.Time
	Sleep(context.Context, time.Duration) error
}

// A Program is a command that the shell does not have built in.
type Program struct {
	Summary string
	Run     func(*Call) int
	// Complete, if set, lists what may replace the last of the call's Args, and says whether
	// file names may too. A candidate ends in a space if nothing more can follow it.
	Complete func(*Call) (candidates []string, files bool)
}

// A Shell keeps its folder, variables and functions from one Run to the next.
// It is safe for concurrent use; runs take turns.
type Shell struct {
	files    *workspace.Workspace
	clock    Clock
	programs map[string]Program
	turn     chan struct{}

	mu      sync.Mutex
	state   *state // as the last run left it; replaced, never changed
	history []string
	columns int
}

// New returns a shell in the workspace's home folder.
func New(files *workspace.Workspace, clock Clock, programs map[string]Program, aliases map[string]string) *Shell {
	return &Shell{files: files, clock: clock, programs: programs, turn: make(chan struct{}, 1), state: newState(aliases)}
}

// Run adds a script to the history, runs it and returns its exit status. Cancelling ctx is
// Ctrl-C. stdin may be nil. Writes never overlap, and none comes after Run has returned.
func (s *Shell) Run(ctx context.Context, script string, stdin io.Reader, stdout, stderr io.Writer) int {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return statusInterrupted
	}
	s.remember(script)

	runCtx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r := s.newRunner(runCtx, abort)
	screen := &screen{budget: r.budget}
	r.streams = streams{in: readerInput(stdin), out: screen.sink(stdout), err: screen.sink(stderr), onScreen: true}

	r.survive(func() { r.script(script) })
	if ctx.Err() != nil {
		r.status = statusInterrupted
	} else if cause := context.Cause(runCtx); cause != nil {
		r.status = 1
		if !errors.Is(cause, errScreenGone) {
			screen.lastWords(stderr, fmt.Sprintf("bash: %v\n", cause))
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.state = r.state
	return r.status
}

func (s *Shell) newRunner(ctx context.Context, abort context.CancelCauseFunc) *runner {
	return &runner{shell: s, ctx: ctx, budget: newBudget(abort), state: s.snapshot().clone()}
}

func (s *Shell) snapshot() *state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Prompt returns the prompt as plain text.
func (s *Shell) Prompt() string {
	dir := s.snapshot().dir
	if workspace.Within(workspace.Home, dir) {
		dir = "~" + strings.TrimPrefix(dir, workspace.Home)
	}
	return user + "@" + host + ":" + dir + "$ "
}

// Resize says that output goes to a screen of that many columns, so that ls prints columns
// and watch redraws. Zero, the default, means that it goes to a file.
func (s *Shell) Resize(columns int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.columns = min(max(columns, 0), 1000)
}

func (s *Shell) width() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.columns
}

// History returns the latest scripts, oldest first.
func (s *Shell) History() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.history)
}

// SetHistory replaces the history, to carry it over from an earlier terminal.
func (s *Shell) SetHistory(scripts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history = slices.Clone(latest(scripts))
}

func (s *Shell) remember(script string) {
	script = strings.TrimRight(script, "\r\n")
	if strings.TrimSpace(script) == "" || len(script) > maxHistoryBytes/4 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.history); n == 0 || s.history[n-1] != script {
		s.history = latest(append(s.history, script))
	}
}

// latest returns as much of the end of a history as its limits allow.
func latest(scripts []string) []string {
	bytes := 0
	for i, script := range slices.Backward(scripts) {
		if bytes += len(script); bytes > maxHistoryBytes || len(scripts)-i > maxHistory {
			return scripts[i+1:]
		}
	}
	return scripts
}
