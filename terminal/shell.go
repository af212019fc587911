package terminal

import (
	"context"
	"fmt"
	"io"
)

// A Shell is one open terminal. Its folder, variables and functions last from one Run to the
// next. Its methods are safe for concurrent use; runs take turns.
type Shell struct{}

// Completion is the answer to Tab. Each candidate replaces Word, which is the end of the line,
// and ends in a space if nothing more can follow it.
type Completion struct {
	Word       string
	Candidates []string
}

// NewShell opens a terminal on a cluster. It writes ~/.kube/config if the workspace has none.
// A shell holds nothing that needs closing.
func NewShell(pool *Pool, cluster Cluster, files *Workspace) *Shell { return &Shell{} }

// Run adds a script to the history, runs it and returns its exit status. Cancelling ctx is
// Ctrl-C: Run then returns 130 promptly, even if stdin is blocked. stdin may be nil. Lines end
// in "\n", writes never overlap, and none comes after Run has returned.
func (s *Shell) Run(ctx context.Context, script string, stdin io.Reader, stdout, stderr io.Writer) int {
	_, _ = fmt.Fprintln(stderr, "the shell is not built yet")
	return 1
}

// Prompt returns the prompt as plain text, such as "student@sandbox:~$ ".
func (s *Shell) Prompt() string { return "student@sandbox:~$ " }

// Incomplete reports whether text needs more lines: it has an open quote, heredoc or loop.
func (s *Shell) Incomplete(text string) bool { return false }

// Complete completes the last word of line, which is the text before the cursor.
func (s *Shell) Complete(ctx context.Context, line string) Completion { return Completion{} }

// History returns the scripts run so far, oldest first.
func (s *Shell) History() []string { return nil }

// SetHistory replaces the history, to carry it over from an earlier terminal.
func (s *Shell) SetHistory(lines []string) {}

// Resize says that output goes to a screen of that many columns, so that ls prints columns
// and watch redraws. Zero, the default, means that it goes to a file.
func (s *Shell) Resize(columns int) {}
