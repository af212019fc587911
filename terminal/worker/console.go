package worker

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"time"

	"glassplane/terminal/wire"
)

const chunkBytes = 32 << 10

// A console is a job's line to the pool. It sends both outputs in the order they were
// written, a line at a time, and nothing once it is closed.
type console struct {
	worker *worker
	hide   func([]byte) []byte

	mu      sync.Mutex
	kind    wire.Kind
	partial []byte
	timer   *time.Timer
	closed  bool
	gathers bool
	done    chan struct{} // closed with it

	asking sync.Mutex // one question at a time
	input  []byte
}

type stream struct {
	console *console
	kind    wire.Kind
}

func (s stream) print(text string) { _, _ = s.Write([]byte(text)) }

func (s stream) Write(p []byte) (int, error) {
	c := s.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return len(p), nil
	}
	if c.kind != s.kind {
		c.flush()
	}
	c.kind, c.partial = s.kind, append(c.partial, p...)
	if !c.gathers && bytes.HasSuffix(p, []byte("\n")) || len(c.partial) >= chunkBytes {
		c.flush()
	} else if c.timer == nil {
		c.timer = time.AfterFunc(3*time.Millisecond, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.flush()
		})
	}
	return len(p), nil
}

// gather has lines that come together sent together, which would lose the last if the process exited.
func (c *console) gather() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gathers = true
}

func (c *console) flush() {
	if c.timer != nil {
		c.timer.Stop()
	}
	for chunk := range slices.Chunk(c.hide(c.partial), chunkBytes) {
		c.worker.report(wire.Report{Kind: c.kind, Data: chunk})
	}
	c.partial, c.timer = c.partial[:0], nil
}

func (c *console) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.flush(); !c.closed {
		c.closed = true
		close(c.done)
	}
}

// ask waits for the pool's answer. Output can go on meanwhile, as it must for kubectl exec.
func (c *console) ask(question wire.Report) *wire.Answer {
	c.asking.Lock()
	defer c.asking.Unlock()
	c.mu.Lock()
	if c.flush(); !c.closed {
		c.worker.report(question)
	}
	c.mu.Unlock()
	select {
	case answer := <-c.worker.answers:
		return answer
	case <-c.done:
		return &wire.Answer{}
	}
}

// Read is the job's standard input. Nothing is taken from the shell until it is called.
func (c *console) Read(p []byte) (int, error) {
	if len(c.input) == 0 {
		if c.input = c.ask(wire.Report{Kind: wire.ReadStdin}).Data; len(c.input) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(p, c.input)
	c.input = c.input[n:]
	return n, nil
}
