package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"glassplane/migrations"
)

const (
	// The URL's pool_max_conns overrides connectionsDefault.
	connectionsDefault = 10
	connectTimeout     = 5 * time.Second
	// stalledAfter ends the transaction of a program that has stalled, so that its locks hold up no other.
	stalledAfter = "5s"
	retriesMax   = 12
)

// IsPostgresURL reports whether Open takes its argument for PostgreSQL's address.
func IsPostgresURL(where string) bool {
	return strings.HasPrefix(where, "postgres://") || strings.HasPrefix(where, "postgresql://")
}

// IsBadText reports whether an error is PostgreSQL's refusal of a NUL or of bytes that are not UTF-8, which SQLite takes as text.
func IsBadText(err error) bool { return hasState(err, "22021") }

func hasState(err error, state string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == state
}

// openPostgres keeps the URL out of its errors, since it may hold a password. The presence that it returns is not yet connected.
func openPostgres(ctx context.Context, address string) (*DB, *presence, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, nil, errors.New("the database's URL is not like postgres://USER:PASSWORD@HOST/DATABASE; percent-encode any @, / or # in the password")
	}
	size := connectionsDefault
	if text, set := config.RuntimeParams["pool_max_conns"]; set {
		if size, err = strconv.Atoi(text); err != nil || size < 3 {
			return nil, nil, fmt.Errorf("pool_max_conns must be at least 3, not %q", text)
		}
		delete(config.RuntimeParams, "pool_max_conns")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	config.RuntimeParams["idle_in_transaction_session_timeout"] = stalledAfter
	config.RuntimeParams["default_transaction_isolation"] = "read committed" // So that a statement sees all that came before its lock.
	own := &presence{config: config.Copy(), line: newLine(config.DialFunc)}
	own.config.RuntimeParams["lock_timeout"] = "500ms" // Expelling another replica must not hold up this one's renewal.
	config.DialFunc = own.line.connect
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	if err := migrateAlone(ctx, pool); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("open the database %s on %s: %w", config.Database, config.Host, err), pool.Close())
	}
	return &DB{sql: &connections{DB: pool, readers: pool}, isPostgres: true, turn: make(chan struct{}, 1)}, own, nil
}

// attendPostgres opens the database for a server. It refuses to mix a lone one with any other, since nothing can be forwarded to that.
func attendPostgres(ctx context.Context, address string, shared bool) (*DB, error) {
	db, own, err := openPostgres(ctx, address)
	if err != nil {
		return nil, err
	}
	own.shared, db.presence, db.lock = shared, own, own
	if err := own.use(ctx, func(*pgx.Conn) error { return own.lock(ctx) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// migrateAlone makes servers that start together take turns. goose's own lock does not cover the making of its table.
func migrateAlone(ctx context.Context, pool *sql.DB) error {
	const lock = `(hashtext('glassplane migrations in ' || current_schema()))`
	holder, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer holder.Close()
	if _, err := holder.ExecContext(ctx, `SELECT pg_advisory_lock`+lock); err != nil {
		return err
	}
	err = migratePostgres(ctx, pool)
	_, unlockErr := holder.ExecContext(ctx, `SELECT pg_advisory_unlock`+lock)
	return errors.Join(err, unlockErr)
}

func migratePostgres(ctx context.Context, pool *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, pool, migrations.Files)
	if err != nil {
		return err
	}
	schema, err := provider.GetDBVersion(ctx)
	if err != nil {
		return err
	}
	if schema > Schema() {
		return tooNew(schema)
	}
	_, err = provider.Up(ctx)
	return err
}

func takeTurn(ctx context.Context, tx *sql.Tx) error {
	return execAll(ctx, tx, nil, `SELECT pg_advisory_xact_lock(hashtext('glassplane writer in ' || current_schema()))`)
}

// untilUnopposed tries a transaction again when it has lost a race with one under another lock, each time after a longer and random wait.
func untilUnopposed(ctx context.Context, try func() error) error {
	const deadlock, uniqueViolation = "40P01", "23505"
	for retry := 0; ; retry++ {
		err := try()
		// Of two that insert the same new row, the second is sometimes told only that. Next time it sees the row.
		lost := hasState(err, deadlock) || hasState(err, uniqueViolation) && retry < 2
		if !lost || retry == retriesMax {
			return err
		}
		select {
		case <-time.After(rand.N(2 * time.Millisecond << min(retry, 9))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
