// Package database keeps what outlives the server: users, clusters, files, content and progress.
// It knows nothing of Kubernetes, and holds only hashes of the tokens that it hands out.
package database

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver.

	"glassplane/migrations"
)

// ErrNotFound means that no row matched.
var ErrNotFound = sql.ErrNoRows

// DB is safe for concurrent use.
type DB struct {
	sql *sql.DB
}

// Open opens the database in a folder, creating both if need be, and brings its schema up to date.
func Open(ctx context.Context, dir string) (*DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	path := filepath.Join(dir, "glassplane.db")
	// SQLite would make the file readable by everyone, and it holds the TLS key.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}

	pragmas := url.Values{"_pragma": {"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(1)"}}
	escaped := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	pool, err := sql.Open("sqlite", "file:"+escaped+"?"+pragmas.Encode())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1) // SQLite has one writer; queueing here is fairer than its busy loop.
	if err := migrate(ctx, pool); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), pool.Close())
	}
	return &DB{sql: pool}, nil
}

func migrate(ctx context.Context, pool *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, migrations.Files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("it was written by a newer Glassplane (schema %d; this one knows %d)", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (db *DB) Close() error { return db.sql.Close() }

func (db *DB) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := db.sql.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // The first error is the one that explains.
		return err
	}
	return tx.Commit()
}

// each runs a query and calls read for every row.
func (db *DB) each(ctx context.Context, read func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.sql.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	for rows.Next() {
		if err := read(rows); err != nil {
			return errors.Join(err, rows.Close())
		}
	}
	return rows.Err()
}

// hash needs no salt or stretching, because tokens are 128 random bits.
func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

func now() int64 { return time.Now().Unix() }
