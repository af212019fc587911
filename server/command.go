package server

import (
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gorilla/websocket"
)

const (
	// windowBytes is how far output may run ahead of what the page has drawn.
	// It keeps a flood from freezing the page, and Ctrl-C prompt.
	windowBytes = 64 << 10
	chunkBytes  = 16 << 10
)

// window counts the output that the page has not yet shown.
type window struct {
	unshown atomic.Int64
	opened  chan struct{}
}

func newWindow() *window { return &window{opened: make(chan struct{}, 1)} }

func (w *window) shown(bytes int) {
	w.unshown.Add(-int64(bytes))
	select {
	case w.opened <- struct{}{}:
	default:
	}
}

func (w *window) take(ctx context.Context, bytes int) error {
	for w.unshown.Load() >= windowBytes {
		select {
		case <-w.opened:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	w.unshown.Add(int64(bytes))
	return nil
}

// command is the standard input and output of one script.
type command struct {
	ctx       context.Context
	interrupt context.CancelFunc
	socket    *socket
	window    *window
	lines     chan string

	// asking keeps a request for input from reaching the page after the next prompt.
	asking sync.Mutex
	ended  atomic.Bool

	reading sync.Mutex
	unread  string
}

func newCommand(ctx context.Context, socket *socket, window *window) *command {
	ctx, cancel := context.WithCancel(ctx)
	return &command{ctx: ctx, interrupt: cancel, socket: socket, window: window, lines: make(chan string, 1)}
}

func (c *command) end() {
	c.interrupt()
	c.asking.Lock()
	defer c.asking.Unlock()
	c.ended.Store(true)
}

func (c *command) Write(data []byte) (int, error) {
	written := 0
	for chunk := range slices.Chunk(data, chunkBytes) {
		if err := c.window.take(c.ctx, len(chunk)); err != nil {
			return written, err
		}
		if err := c.socket.write(websocket.BinaryMessage, chunk); err != nil {
			return written, err
		}
		written += len(chunk)
	}
	return written, nil
}

// give answers a request for input. An empty line, without a line end, is the end of the input.
func (c *command) give(line string) {
	select {
	case c.lines <- line:
	default: // Nothing asked for it.
	}
}

// Read asks the page for a line only when the command wants one, so that what is typed ahead
// of a command that reads nothing is left for the next prompt.
func (c *command) Read(into []byte) (int, error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.unread == "" {
		if err := c.ask(); err != nil {
			return 0, err
		}
		select {
		case c.unread = <-c.lines:
		case <-c.ctx.Done():
			return 0, c.ctx.Err()
		}
		if c.unread == "" {
			return 0, io.EOF
		}
	}
	n := copy(into, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *command) ask() error {
	c.asking.Lock()
	defer c.asking.Unlock()
	if err := c.ctx.Err(); err != nil {
		return err
	}
	return c.socket.send(terminalEvent{Type: "read"})
}
