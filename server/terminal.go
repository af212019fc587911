package server

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"glassplane/server/database"
	"glassplane/terminal"
)

const (
	// waitingBytesMax bounds a terminal's input that has not been run yet.
	waitingBytesMax = 4 << 20
	// A script longer than this is parsed only at the end of a paste, and not again at each of its lines.
	longScriptBytes = 8 << 10
)

// session is one terminal. The page edits the line being typed; all that stays on the screen is written here.
// The mutex of terminals guards it, and is held when any method is called but work and run.
type session struct {
	all    *terminals
	number int
	// life tells this terminal from an earlier one with its number, whose offsets mean nothing here.
	life  string
	shell *terminal.Shell
	ctx   context.Context
	close context.CancelFunc
	// changed is closed, and replaced, whenever a page or a command may have something to wait for no longer.
	changed chan struct{}

	screen scrollback
	// restored is the end of what came from the database, and delivered of what the owner has been sent.
	restored, delivered int64
	draft, draftBy      string
	// heard has the number of each page's latest request, so that one sent twice is acted on once.
	heard map[string]int
	// history ends with the latest of the commands that have been run, which are counted.
	history []string
	ran     int

	waiting []input
	// script has the lines so far of a command that is not whole.
	script []byte
	// working is true from a line being taken until nothing is waiting. interrupt ends the work on that line.
	working   bool
	interrupt context.CancelFunc
	command   *command
}

// input is text that waits its turn.
type input struct {
	kind inputKind
	text string
}

type inputKind int

const (
	// typedLines go to a command that reads, or else to the prompt. The last has no line end.
	typedLines inputKind = iota
	// clickedLines come from a lesson, and wait for the prompt. They are begunLines once the first has been taken.
	clickedLines
	begunLines
	// These two are for the running command only.
	typedKeys
	endOfInput
)

func newSession(all *terminals, stored database.Terminal) *session {
	ctx, cancel := context.WithCancel(all.box.ctx)
	t := &session{
		all: all, number: stored.Number, life: rand.Text(), shell: terminal.NewShell(all.box.all.pool, all.box.cluster, all.box.files),
		ctx: ctx, close: cancel, changed: make(chan struct{}), draft: stored.Draft, heard: map[string]int{}, history: all.history,
	}
	t.shell.SetHistory(all.history)
	t.screen.write(stored.Scrollback)
	t.restored, t.delivered = t.screen.end, t.screen.end
	return t
}

func (t *session) announce() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// await lets go of the mutex until a condition holds or ctx ends.
func (t *session) await(ctx context.Context, holds func() bool) error {
	for ctx.Err() == nil && !holds() {
		changed := t.changed
		t.all.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		t.all.mu.Lock()
	}
	return ctx.Err()
}

func (t *session) prompt() string {
	if len(t.script) > 0 {
		return "> "
	}
	return t.shell.Prompt()
}

func (t *session) give(given input) {
	bytes := len(t.script) + len(given.text)
	for _, earlier := range t.waiting {
		bytes += len(earlier.text) + 64 // So that empty lines count too.
	}
	if bytes > waitingBytesMax {
		t.screen.remark("That input was dropped: at most 4 MiB can wait for a terminal (the sandbox's limit).")
		return
	}
	t.waiting = append(t.waiting, given)
	if !t.working {
		if ctx := t.takeLine(); ctx != nil {
			t.all.work.Go(func() { t.work(ctx) })
		}
	}
}

// takeLine adds the next waiting line to the script, and returns the context to run it in; nil if there is none.
func (t *session) takeLine() context.Context {
	t.waiting = slices.DeleteFunc(t.waiting, func(left input) bool { return left.kind == typedKeys || left.kind == endOfInput })
	if t.working = len(t.waiting) > 0 && t.ctx.Err() == nil; !t.working {
		return nil
	}
	if t.waiting[0].kind == clickedLines {
		t.waiting[0].kind, t.script = begunLines, nil
	}
	line := t.cutLine(0)
	t.screen.echo(t.prompt(), line)
	t.script = append(append(t.script, line...), '\n')
	var ctx context.Context
	ctx, t.interrupt = context.WithCancel(t.ctx)
	return ctx
}

func (t *session) cutLine(i int) string {
	line, rest, more := strings.Cut(t.waiting[i].text, "\n")
	if t.waiting[i].text = rest; !more {
		t.waiting = slices.Delete(t.waiting, i, i+1)
	}
	return line
}

// stop is Ctrl-C. Commands from the lesson that have not begun keep their turn.
func (t *session) stop(draft string) {
	t.waiting = slices.DeleteFunc(t.waiting, func(left input) bool { return left.kind != clickedLines })
	if t.working {
		t.interrupt()
		t.screen.write([]byte("^C"))
	} else {
		t.screen.echo(t.prompt(), draft+"^C")
	}
	t.script = nil
}

// work runs lines until none is waiting.
func (t *session) work(ctx context.Context) {
	mu := &t.all.mu
	mu.Lock()
	for ; ctx != nil; ctx = t.takeLine() {
		if len(t.script) < longScriptBytes || len(t.waiting) == 0 || t.waiting[0].kind == clickedLines {
			script := strings.TrimSuffix(string(t.script), "\n")
			t.announce()
			mu.Unlock()
			incomplete := false
			t.all.box.survive("a command's parser", func() { incomplete = t.shell.Incomplete(script) })
			if !incomplete {
				t.run(ctx, script)
			}
			mu.Lock()
		}
		t.interrupt()
	}
	t.screen.endLine()
	t.announce()
	closed := t.all.find(t.number) != t
	mu.Unlock()
	if closed {
		t.shell.Close()
	}
}

// run returns only once the command's files are in the database.
func (t *session) run(ctx context.Context, script string) {
	box, running := t.all.box, &command{session: t, ctx: ctx, script: script}
	t.all.mu.Lock()
	t.script, t.command = nil, running
	if history := withCommand(t.history, script); !slices.Equal(history, t.history) {
		t.history, t.ran = history, t.ran+1
	}
	t.announce()
	t.all.mu.Unlock()

	t.shell.SetConsole(running)
	began := time.Now()
	t.shell.Run(ctx, script, running, running, running)
	box.all.meters.commands.Observe(time.Since(began).Seconds())
	cutOff := box.ctx.Err() != nil
	err := box.saveFiles()
	t.all.remember(script)
	unsaved, _ := box.saveFailed.get()
	_, away := box.all.member.Status()

	t.all.mu.Lock()
	defer t.all.mu.Unlock()
	t.command = nil
	if cutOff {
		t.screen.remark("The command was stopped, because its cluster was reset, put away or moved to another server.")
	}
	if isFault(err) {
		box.log.Error("a command's files cannot be saved", "error", err)
	}
	if err != nil || unsaved || away {
		t.screen.remark("The server cannot write to its database, so this is not saved yet.")
	}
}
