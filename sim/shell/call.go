package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"
)

// A Call is one run of a builtin or a Program. Its Context ends on Ctrl-C, when a limit is
// passed and when its output cannot be written; reads and writes then fail at once.
type Call struct {
	Context        context.Context
	Name           string
	Args           []string
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	r       *runner
	options map[string][]string
	status  int // what fail has made of it
}

func (r *runner) newCall(ctx context.Context, stop context.CancelCauseFunc, args []string) *Call {
	c := &Call{
		Context: ctx, Name: args[0], Args: args[1:], Dir: r.dir, r: r,
		Stdout: writer{ctx, stop, r.out, r.world},
		Stderr: writer{ctx, stop, r.err, r.world},
	}
	c.Stdin = reader{c, r.stdin()}
	return c
}

// Environ lists the exported variables as NAME=value.
func (c *Call) Environ() []string { return c.r.environ() }

// Files returns the files that the command sees. Use Resolve with Dir to name one.
func (c *Call) Files() FS { return c.r.system.Files }

// Now returns the simulated time.
func (c *Call) Now() time.Time { return c.r.now() }

// Sleep takes that much simulated time. In a Process it returns at once, and the time
// passes after the command has ended.
func (c *Call) Sleep(d time.Duration) error { return c.r.sleep(c.Context, d) }

// Typed reports whether a person is waiting to see what comes of this: it is true in a Shell,
// the first few times that the commands of one Run ask.
func (c *Call) Typed() bool {
	const few = 10
	return c.r.shell != nil && c.r.typed.Add(1) <= few
}

// Stay keeps the command running for ever, as a server does. Return right after it: in a
// Process it returns at once, and in a Shell on Ctrl-C.
func (c *Call) Stay() { _ = c.Sleep(forever) }

// Columns returns the width of the screen that the command prints to, or 0.
func (c *Call) Columns() int { return c.r.width() }

// Console returns the shell's console, or nil if it has none or the command is not at it.
func (c *Call) Console() Console {
	if c.r.shell == nil || !c.r.onScreen || len(c.r.inputs) > 1 {
		return nil
	}
	if t := c.r.stdin().tty; t != nil {
		return t
	}
	c.r.shell.mu.Lock()
	defer c.r.shell.mu.Unlock()
	return c.r.shell.console
}

func (c *Call) take(in *input, limit int, oneLine bool) ([]byte, error) {
	if in.open {
		c.Stay()
	}
	return in.take(c.Context, limit, oneLine)
}

type reader struct {
	call *Call
	in   *input
}

func (r reader) Read(p []byte) (int, error) {
	data, err := r.call.take(r.in, len(p), false)
	r.call.r.budget.spend(len(data))
	return copy(p, data), err
}

type writer struct {
	ctx  context.Context
	stop context.CancelCauseFunc
	to   sink
	*world
}

func (w writer) Write(p []byte) (int, error) {
	w.budget.spend(len(p) + 4*lineCost)
	err := w.ctx.Err()
	if err == nil {
		err = w.to.write(w.ctx, w.world, p)
	}
	if err != nil {
		w.stop(err)
		return 0, err
	}
	return len(p), nil
}

func (c *Call) done() bool { return c.Context.Err() != nil }

// print writes to standard output. A failure ends the call's Context, which loops check.
func (c *Call) print(s string) { _, _ = io.WriteString(c.Stdout, s) }

func (c *Call) printf(format string, args ...any) { c.print(fmt.Sprintf(format, args...)) }

// fail reports a problem in the command's name, and makes its status 1.
func (c *Call) fail(format string, args ...any) int {
	_, _ = fmt.Fprintf(c.Stderr, "%s: %s\n", c.Name, fmt.Sprintf(format, args...))
	c.status = 1
	return c.status
}

// misuse is fail for the commands whose status 1 is an answer.
func (c *Call) misuse(format string, args ...any) int {
	c.fail(format, args...)
	c.status = statusUsage
	return c.status
}

// inputs opens the named files in turn, or standard input if there are none.
func (c *Call) inputs(names []string) iter.Seq2[string, *input] {
	if len(names) == 0 {
		names = []string{"-"}
	}
	return func(yield func(string, *input) bool) {
		for _, name := range names {
			in, err := c.r.stdin(), error(nil)
			if name != "-" {
				in, err = c.r.open(name)
			}
			if err != nil {
				c.fail("%s: %s", name, Reason(err))
			} else if c.done() || !yield(name, in) {
				return
			}
		}
	}
}

// chunks yields an input's bytes as they arrive.
func (c *Call) chunks(in *input) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			data, err := c.take(in, chunkBytes, false)
			if err != nil || !c.r.budget.spend(len(data)) || !yield(data) {
				return
			}
		}
	}
}

// line reads one line, with its newline if it has one.
func (c *Call) line(in *input) (string, bool) {
	var line []byte
	for len(line) == 0 || line[len(line)-1] != '\n' {
		data, err := c.take(in, chunkBytes, true)
		if err != nil {
			return string(line), len(line) > 0 && errors.Is(err, io.EOF)
		}
		if line = append(line, data...); len(line) > maxStringBytes {
			c.r.budget.abort(errLongString)
		}
	}
	return string(line), c.r.budget.spend(len(line) + lineCost)
}

// rawLines yields lines as line does.
func (c *Call) rawLines(in *input) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			if line, ok := c.line(in); !ok || !yield(line) {
				return
			}
		}
	}
}

// lines yields the lines of the named files, without their newlines.
func (c *Call) lines(names []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, in := range c.inputs(names) {
			for line := range c.rawLines(in) {
				if !yield(strings.TrimSuffix(line, "\n")) {
					return
				}
			}
		}
	}
}

// readAll returns the whole of the named files.
func (c *Call) readAll(names ...string) string {
	var all strings.Builder
	for _, in := range c.inputs(names) {
		c.hold(&all, in)
	}
	return all.String()
}

// drain returns the rest of an input.
func (c *Call) drain(in *input) string {
	var all strings.Builder
	c.hold(&all, in)
	return all.String()
}

func (c *Call) hold(all *strings.Builder, in *input) {
	for chunk := range c.chunks(in) {
		if all.Write(chunk); all.Len() > maxHeldBytes {
			c.r.budget.abort(errHeldInput)
		}
	}
}
