package shell

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/term"
)

// Attach is Exec at a terminal in raw mode, as for "kubectl exec -it": it echoes and edits
// lines, and takes Ctrl-C and Ctrl-D from keys. If the command starts a shell with no script,
// it then prompts for commands until exit. Call Resize to give the terminal's width.
func (s *Shell) Attach(ctx context.Context, args []string, keys io.Reader, screen io.Writer) int {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	t := &tty{shell: s, keys: make(chan byte, 4096), hungUp: ctx.Done()}
	t.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{t, screen}, "")
	t.editor.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		completion := s.Complete(ctx, line[:at])
		if len(completion.Candidates) == 0 {
			return line, at, true
		}
		start := line[:at-len(completion.Word)] + commonPrefix(completion.Candidates)
		return start + line[at:], len(start), true
	}
	go t.listen(keys, hangUp)

	status, _ := t.run(ctx, func(r *runner) { r.execute(args) })
	if t.shellName == "" {
		return status
	}
	status, _ = t.run(ctx, func(r *runner) { r.name = t.shellName })
	for exited := false; !exited; {
		script, err := t.readScript(ctx)
		if errors.Is(err, errInterrupted) {
			continue
		} else if err != nil {
			_, _ = io.WriteString(screen, "\r\n")
			break
		}
		s.remember(script)
		status, exited = t.run(ctx, func(r *runner) { r.script(script) })
	}
	return status
}

var errInterrupted = errors.New("interrupted")

// A tty is the line discipline of an attached shell.
type tty struct {
	shell     *Shell
	editor    *term.Terminal
	keys      chan byte
	hungUp    <-chan struct{}
	shellName string // of a shell that was started without a script

	raw atomic.Bool // keys go to the command as they come

	reading     sync.Mutex // the editor takes one reader at a time
	readCtx     context.Context
	interrupted bool

	mu        sync.Mutex
	interrupt context.CancelFunc // of the running command
}

const ctrlC = 3

func (t *tty) listen(keys io.Reader, hangUp func()) {
	defer close(t.keys)
	for buffer := make([]byte, 1024); ; {
		n, err := keys.Read(buffer)
		for _, key := range buffer[:n] {
			t.mu.Lock()
			interrupt := t.interrupt
			t.mu.Unlock()
			if key == ctrlC && interrupt != nil && !t.raw.Load() {
				interrupt()
				continue
			}
			select {
			case t.keys <- key:
			case <-t.hungUp:
				return
			}
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				hangUp()
			}
			return
		}
	}
}

// Read feeds the editor a key at a time, so that it takes nothing past the end of its line.
func (t *tty) Read(p []byte) (int, error) {
	key, err := t.readKey(t.readCtx)
	if t.interrupted = err == nil && key[0] == ctrlC; t.interrupted {
		return copy(p, "\x05^C\r"), nil // the editor would take it for the end of input
	}
	return copy(p, key), err
}

func (t *tty) readKey(ctx context.Context) ([]byte, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case key, open := <-t.keys:
		if !open {
			return nil, io.EOF
		}
		return []byte{key}, nil
	}
}

func (t *tty) Raw(on bool) { t.raw.Store(on) }

func (t *tty) Edit(context.Context, string) (bool, error) {
	return false, errors.New("there is no editor here: it opens only at the page's prompt")
}

func (t *tty) readLine(ctx context.Context, prompt string) (string, error) {
	t.reading.Lock()
	defer t.reading.Unlock()
	t.readCtx = ctx
	t.shell.mu.Lock()
	columns := t.shell.columns
	t.shell.mu.Unlock()
	if columns > 0 {
		_ = t.editor.SetSize(columns, 24) // a failed repaint shows up in the next write
	}
	t.editor.SetPrompt(prompt)
	line, err := t.editor.ReadLine()
	if err == nil && t.interrupted {
		return "", errInterrupted
	}
	return line + "\n", err
}

func (t *tty) readScript(ctx context.Context) (string, error) {
	script, err := t.readLine(ctx, t.shell.Prompt())
	for err == nil && t.shell.Incomplete(script) {
		var more string
		more, err = t.readLine(ctx, "> ")
		script += more
	}
	return script, err
}

func (t *tty) run(ctx context.Context, evaluate func(*runner)) (status int, exited bool) {
	runCtx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	t.setInterrupt(interrupt)
	defer t.setInterrupt(nil)
	stdin := &input{tty: t, next: func(ctx context.Context) ([]byte, error) {
		if t.raw.Load() {
			return t.readKey(ctx)
		}
		line, err := t.readLine(ctx, "")
		if err != nil {
			return nil, err
		}
		return []byte(line), nil
	}}
	status, exited = t.shell.run(runCtx, stdin, t.editor, t.editor, evaluate)
	if runCtx.Err() != nil && ctx.Err() == nil {
		_, _ = t.editor.Write([]byte("^C\n"))
	}
	return status, exited
}

func (t *tty) setInterrupt(interrupt context.CancelFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.interrupt = interrupt
}

func commonPrefix(sorted []string) string {
	prefix := sorted[0]
	for !strings.HasPrefix(sorted[len(sorted)-1], prefix) {
		prefix = prefix[:len(prefix)-1]
	}
	return strings.ToValidUTF8(prefix, "")
}
