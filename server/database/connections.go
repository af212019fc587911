package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	readersMax = 4
	pageBytes  = 4096
)

// connections send a SELECT to a pool of readers, which wait for no write, and all else to the one writer.
type connections struct {
	*sql.DB
	readers *sql.DB
	// prepared has the writer's statements by their text. They close with it.
	prepared sync.Map
}

// openConnections lets the database grow to bytesMax, unless that is 0.
func openConnections(path string, bytesMax int64) (*connections, error) {
	pragmas := []string{"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(1)", "journal_size_limit(67108864)"}
	if bytesMax > 0 {
		pragmas = append(pragmas, fmt.Sprintf("max_page_count(%d)", min(bytesMax/pageBytes, 1<<31-1)))
	}
	// A transaction that reads first would fail, and not wait, if a command such as reset-link wrote meanwhile.
	writer, err := openFile(path, url.Values{"_pragma": pragmas, "_txlock": {"immediate"}})
	if err != nil {
		return nil, err
	}
	readers, err := openFile(path, url.Values{"_pragma": {"busy_timeout(10000)", "query_only(1)"}})
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers.SetMaxOpenConns(readersMax)
	readers.SetMaxIdleConns(readersMax)
	return &connections{DB: writer, readers: readers}, nil
}

// openFile gives one connection. SQLite has one writer, and queueing here is fairer than its busy loop.
func openFile(path string, parameters url.Values) (*sql.DB, error) {
	escaped := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	pool, err := sql.Open("sqlite", "file:"+escaped+"?"+parameters.Encode())
	if err == nil {
		pool.SetMaxOpenConns(1)
	}
	return pool, err
}

func openReadOnly(path string) (*sql.DB, error) {
	return openFile(path, url.Values{"mode": {"ro"}, "_pragma": {"busy_timeout(10000)"}})
}

func (c *connections) poolFor(query string) *sql.DB {
	if strings.HasPrefix(strings.TrimSpace(query), "SELECT") {
		return c.readers
	}
	return c.DB
}

func (c *connections) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return c.poolFor(query).QueryContext(ctx, query, args...)
}

func (c *connections) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return c.poolFor(query).QueryRowContext(ctx, query, args...)
}

// execPrepared parses a statement only once, which takes SQLite longer than running it. PostgreSQL's driver always does so.
func (c *connections) execPrepared(ctx context.Context, statement string, args ...any) error {
	if c.readers == c.DB {
		_, err := c.ExecContext(ctx, statement, args...)
		return err
	}
	prepared, known := c.prepared.Load(statement)
	if !known {
		fresh, err := c.PrepareContext(ctx, statement)
		if err != nil {
			return err
		}
		if prepared, known = c.prepared.LoadOrStore(statement, fresh); known {
			_ = fresh.Close() // Another call was quicker.
		}
	}
	_, err := prepared.(*sql.Stmt).ExecContext(ctx, args...)
	return err
}

// Close ends with the writer, which then folds the write-ahead log into the database's file.
func (c *connections) Close() error { return errors.Join(c.readers.Close(), c.DB.Close()) }

// IsFull reports whether a write failed for want of room. It changed nothing.
func IsFull(err error) bool { return hasCode(err, sqlite3.SQLITE_FULL) || hasState(err, "53100") }

func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == code
}
