package streams

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

const (
	// inputBytesMax bounds what one exec or attach receives, and so the frame that it may hold in memory.
	inputBytesMax = 8 << 20
	// farewell is how long a stream that must end has for sending its last words.
	farewell = 2 * time.Second
)

var errTooMuchInput = fmt.Errorf("a command takes at most %d MiB of input (a limit of Glassplane, not of Kubernetes)", inputBytesMax>>20)

// upgradable ties a request's context to its connection even after an upgrade, when net/http no
// longer does: the end of either ends the other. Call hangUp once the stream is served.
func upgradable(w http.ResponseWriter, r *http.Request, inputBytes int64) (_ http.ResponseWriter, _ *http.Request, hangUp func()) {
	ctx, cancel := context.WithCancelCause(r.Context())
	return &upgrader{w, ctx, cancel, inputBytes}, r.WithContext(ctx), func() { cancel(nil) }
}

type upgrader struct {
	http.ResponseWriter
	ctx        context.Context
	cancel     context.CancelCauseFunc
	inputBytes int64
}

// Hijack implements http.Hijacker.
func (u *upgrader) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(u.ctx, func() { time.AfterFunc(farewell, func() { _ = conn.Close() }) })
	watched := &watchedConn{conn, buffered.Reader, u.cancel, u.inputBytes}
	return watched, bufio.NewReadWriter(bufio.NewReader(watched), bufio.NewWriter(watched)), nil
}

type watchedConn struct {
	net.Conn
	input     io.Reader
	cancel    context.CancelCauseFunc
	bytesLeft int64
}

func (c *watchedConn) Read(p []byte) (int, error) {
	if c.bytesLeft < 0 {
		c.cancel(errTooMuchInput)
		_, _ = io.Copy(io.Discard, c.input) // Failing now would close the connection before the client is told why.
		return 0, errTooMuchInput
	}
	n, err := c.input.Read(p)
	if c.bytesLeft -= int64(n); err != nil {
		c.cancel(err)
	}
	return n, err
}

// tunnelEnd lets a SPDY server answer inside upstream's websocket tunnel, which expects to read
// a proxied "101 Switching Protocols" from the hijacked connection.
type tunnelEnd struct{ http.ResponseWriter }

func (t tunnelEnd) WriteHeader(code int) {
	if code != http.StatusSwitchingProtocols {
		t.ResponseWriter.WriteHeader(code)
	}
}

// Hijack implements http.Hijacker.
func (t tunnelEnd) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, _, err := http.NewResponseController(t.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	switching := http.Response{StatusCode: http.StatusSwitchingProtocols, ProtoMajor: 1, ProtoMinor: 1, Header: t.Header()}
	return conn, bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn)), switching.Write(conn)
}
