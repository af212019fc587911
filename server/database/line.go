package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
)

var errAway = errors.New("the database is away")

// IsAway reports whether PostgreSQL could not be reached, or stopped answering. A write may or may not have been stored.
func IsAway(err error) bool {
	const connectionException, shutdown = "08", "57P"
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && (strings.HasPrefix(refusal.Code, connectionException) || strings.HasPrefix(refusal.Code, shutdown)) {
		return true
	}
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	return unreachable || errors.Is(err, errAway) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed)
}

// line carries a pool's connections. While it is cut every statement fails at once, so that
// nothing waits on a database that has gone silent, and no statement needs a time limit of its own.
type line struct {
	dial pgconn.DialFunc

	mu sync.Mutex
	// whole ends when the line is cut.
	whole  context.Context
	cancel context.CancelFunc
}

func newLine(dial pgconn.DialFunc) *line {
	l := &line{dial: dial}
	l.whole, l.cancel = context.WithCancel(context.Background())
	return l
}

func (l *line) setCut(cut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if cut {
		l.cancel()
	} else if l.whole.Err() != nil {
		l.whole, l.cancel = context.WithCancel(context.Background())
	}
}

func (l *line) connect(ctx context.Context, network, address string) (net.Conn, error) {
	l.mu.Lock()
	whole := l.whole
	l.mu.Unlock()
	if whole.Err() != nil {
		return nil, errAway
	}
	conn, err := l.dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return lineConn{conn, context.AfterFunc(whole, func() { _ = conn.Close() })}, nil
}

// lineConn marks its errors for IsAway.
type lineConn struct {
	net.Conn
	unwatch func() bool
}

func (c lineConn) Read(into []byte) (int, error)  { return marked(c.Conn.Read(into)) }
func (c lineConn) Write(data []byte) (int, error) { return marked(c.Conn.Write(data)) }

func (c lineConn) Close() error {
	if !c.unwatch() {
		return nil // The line was cut.
	}
	return c.Conn.Close()
}

// marked leaves a deadline's error alone, since that is how pgx cancels a statement.
func marked(n int, err error) (int, error) {
	if err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	return n, fmt.Errorf("%w: %v", errAway, err)
}
