package server

import (
	"bufio"
	"crypto/tls"
	"errors"
	"net"
	"time"
)

const (
	firstByteTimeout = 30 * time.Second
	acceptRetry      = 50 * time.Millisecond
	// handshakeRecord is the first byte of every TLS connection, and of no HTTP request.
	handshakeRecord = 0x16
)

// bothListener serves plain HTTP and TLS on one port. Browsers get a page without a certificate
// warning, and kubectl, which sends no token without TLS, needs no second port to be opened.
type bothListener struct {
	net.Listener
	config *tls.Config
	sorted chan net.Conn
	closed chan struct{}
}

func acceptBoth(listener net.Listener, config *tls.Config) net.Listener {
	l := &bothListener{Listener: listener, config: config, sorted: make(chan net.Conn), closed: make(chan struct{})}
	go func() {
		defer close(l.closed)
		for {
			conn, err := listener.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(acceptRetry) // Out of file descriptors, most likely.
			default:
				go l.sort(conn)
			}
		}
	}()
	return l
}

func (l *bothListener) sort(raw net.Conn) {
	reader := bufio.NewReaderSize(raw, 16)
	_ = raw.SetReadDeadline(time.Now().Add(firstByteTimeout)) // If it is closed, Peek says so.
	first, err := reader.Peek(1)
	if err != nil || raw.SetReadDeadline(time.Time{}) != nil {
		_ = raw.Close()
		return
	}
	var conn net.Conn = peekedConn{raw, reader}
	if first[0] == handshakeRecord {
		conn = tls.Server(conn, l.config)
	}
	select {
	case l.sorted <- conn:
	case <-l.closed:
		_ = raw.Close()
	}
}

func (l *bothListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.sorted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(into []byte) (int, error) { return c.reader.Read(into) }
