package database

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// ErrExpelled means that the other replicas have given this one up for dead, and that its leases are gone.
var ErrExpelled = errors.New("this replica was given up for dead")

// nowMillis is the one clock by which replicas expire, so that their own need not agree.
const nowMillis = `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`

// Replica is one run of one server on PostgreSQL.
type Replica struct {
	ID string
	// Address is where the others reach it. A lone server has none.
	Address string
	// Edition names its pages' scripts and styles.
	Edition string
	Expired bool
}

// HasReplicas reports whether the methods of replicas and leases can be used: Own or Share has opened PostgreSQL.
// Enlist, Renew, Expel and Withdraw must not be called at the same time.
func (db *DB) HasReplicas() bool { return db.presence != nil }

// Enlist adds a replica that expires after a span. A lone server expels all others, since it holds the lock that they would.
func (db *DB) Enlist(ctx context.Context, replica Replica, span time.Duration) error {
	return db.presence.use(ctx, func(conn *pgx.Conn) error {
		if err := db.presence.lock(ctx); err != nil {
			return err
		}
		if !db.presence.shared {
			if _, err := conn.Exec(ctx, `DELETE FROM replicas`); err != nil {
				return err
			}
		}
		_, err := conn.Exec(ctx, `INSERT INTO replicas (id, address, edition, expires_at) VALUES ($1, $2, $3, `+nowMillis+` + $4) ON CONFLICT DO NOTHING`,
			replica.ID, replica.Address, replica.Edition, span.Milliseconds())
		return err
	})
}

// Renew puts off a replica's expiry, and returns the others, or ErrExpelled. If the database does not
// answer before ctx ends, all statements fail as IsAway until a later call gets through.
func (db *DB) Renew(ctx context.Context, id string, span time.Duration) (others []Replica, err error) {
	err = db.presence.use(ctx, func(conn *pgx.Conn) error {
		renewed, err := conn.Exec(ctx, `UPDATE replicas SET expires_at = `+nowMillis+` + $2 WHERE id = $1`, id, span.Milliseconds())
		if err != nil {
			return err
		} else if renewed.RowsAffected() == 0 {
			return ErrExpelled
		}
		rows, _ := conn.Query(ctx, `SELECT id, address, edition, expires_at < `+nowMillis+` FROM replicas WHERE id <> $1`, id) // The rows carry the error.
		others, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Replica])
		return err
	})
	return others, err
}

// Expel deletes a replica with its leases, and reports false if it has not expired after all.
// Once that is done, no write under those leases can be stored.
func (db *DB) Expel(ctx context.Context, id string) (expelled bool, err error) {
	err = db.presence.use(ctx, func(conn *pgx.Conn) error {
		deleted, err := conn.Exec(ctx, `DELETE FROM replicas WHERE id = $1 AND expires_at < `+nowMillis, id)
		expelled = deleted.RowsAffected() > 0
		return err
	})
	return expelled, err
}

// Withdraw deletes a replica that has stopped, with its leases.
func (db *DB) Withdraw(ctx context.Context, id string) error {
	return db.presence.use(ctx, func(conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `DELETE FROM replicas WHERE id = $1`, id)
		return err
	})
}
