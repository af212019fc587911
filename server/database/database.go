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
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"

	"glassplane/migrations"
)

// ErrNotFound means that no row matched.
var ErrNotFound = sql.ErrNoRows

const fileName = "glassplane.db"

// DB is safe for concurrent use.
type DB struct {
	sql *connections
	// lock is nil unless this is the server's.
	lock       io.Closer
	isPostgres bool
	// presence is nil unless this is a server's PostgreSQL, and fence unless it comes from Fenced.
	presence *presence
	fence    func(context.Context, *sql.Tx) error
	turn     chan struct{}
	settling turns
	builtin  builtinCache
}

// Own is Open for a server, which keeps other servers and Restore out of the folder. Past bytesMax, the database is full.
func Own(ctx context.Context, dir string, bytesMax int64) (*DB, error) {
	if IsPostgresURL(dir) {
		return attendPostgres(ctx, dir, false)
	}
	held, err := lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	db, err := open(ctx, dir, bytesMax)
	if err != nil {
		return nil, errors.Join(err, held.Close())
	}
	db.lock = held
	return db, nil
}

// Share is Own for one of several replicas, on PostgreSQL. It keeps out only a server that wants the database to itself.
func Share(ctx context.Context, address string) (*DB, error) {
	return attendPostgres(ctx, address, true)
}

// Open opens the database in a folder, creating it if need be, or at a postgres:// URL, and brings its schema up to date.
// A server may be running on it.
func Open(ctx context.Context, dir string) (*DB, error) {
	if IsPostgresURL(dir) {
		db, _, err := openPostgres(ctx, dir)
		return db, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	return open(ctx, dir, 0)
}

func open(ctx context.Context, dir string, bytesMax int64) (*DB, error) {
	path := filepath.Join(dir, fileName)
	// SQLite would make the file readable by everyone, and it holds the TLS key.
	if err := writeNew(path, strings.NewReader("")); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	if _, err := readSchema(ctx, path); err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	pools, err := openConnections(path, bytesMax)
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pools.DB, migrations.Files)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), pools.Close())
	}
	return &DB{sql: pools}, nil
}

// Schema returns the number of the latest migration.
func Schema() int64 {
	names, _ := fs.Glob(migrations.Files, "*.sql")           // The pattern is sound.
	latest, _ := goose.NumericComponent(names[len(names)-1]) // Goose refuses to start with any other name.
	return latest
}

// readSchema returns a database's schema, or 0 if it has none, and refuses one that is newer than this program. It writes nothing.
func readSchema(ctx context.Context, path string) (schema int64, err error) {
	pool, err := openReadOnly(path)
	if err != nil {
		return 0, err
	}
	defer pool.Close()
	err = pool.QueryRowContext(ctx, `SELECT 1 FROM sqlite_schema WHERE name = 'goose_db_version'`).Scan(new(int))
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	} else if err == nil {
		err = pool.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&schema)
	}
	if schema > Schema() {
		return 0, tooNew(schema)
	}
	return schema, err
}

func tooNew(schema int64) error {
	return fmt.Errorf("it was written by a newer Glassplane (schema %d; this one knows %d)", schema, Schema())
}

// Close closes the database.
func (db *DB) Close() error {
	err := db.sql.Close()
	if db.lock != nil {
		err = errors.Join(err, db.lock.Close())
	}
	return err
}

// transact runs work in its turn, as SQLite's one writer would. It may call work more than once, and only the last call counts.
// What all students do often needs no turn: a place's writes have its lease, and a student's attempts a lock of their own.
func (db *DB) transact(ctx context.Context, work func(*sql.Tx) error) error {
	if db.isPostgres {
		// Waiting here holds no connection, and leaves a replica that stalls only one place in the database's queue.
		select {
		case db.turn <- struct{}{}:
			defer func() { <-db.turn }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return db.transactLocked(ctx, work, takeTurn, db.fence)
}

// transactOnPlace is transact for a write to a place, which only its lease's holder makes.
func (db *DB) transactOnPlace(ctx context.Context, work func(*sql.Tx) error) error {
	return db.transactLocked(ctx, work, db.fence)
}

// transactLocked first takes the locks that are not nil, on PostgreSQL. SERIALIZABLE would need no locks, but it finds conflicts between students
// whose rows merely share a page, and with a school at one deadline some of them lose every retry.
func (db *DB) transactLocked(ctx context.Context, work func(*sql.Tx) error, locks ...func(context.Context, *sql.Tx) error) error {
	if !db.isPostgres {
		return db.tryTransaction(ctx, work)
	}
	return untilUnopposed(ctx, func() error {
		return db.tryTransaction(ctx, func(tx *sql.Tx) error {
			for _, lock := range locks {
				if lock == nil {
					continue
				} else if err := lock(ctx, tx); err != nil {
					return err
				}
			}
			return work(tx)
		})
	})
}

func (db *DB) tryTransaction(ctx context.Context, work func(*sql.Tx) error) error {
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
