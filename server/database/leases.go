package database

import (
	"context"
	"database/sql"
	"errors"
)

// ErrLeaseLost refuses a write of a replica that no longer holds the lease for it.
var ErrLeaseLost = errors.New("the lease has passed to another replica")

// Lease is one replica's right to keep something in memory and to store it. It lasts until it is released, or its replica is expelled.
type Lease struct {
	Name string
	// Token is new at each claim.
	Token string
}

// Holder returns the replica that holds a lease, or ErrNotFound.
func (db *DB) Holder(ctx context.Context, name string) (holder Replica, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT id, address FROM leases JOIN replicas ON id = replica_id WHERE name = $1`, name).Scan(&holder.ID, &holder.Address)
	return holder, err
}

// Claim gives a lease to a replica unless another has it, and returns who does. It replaces the replica's own earlier token.
func (db *DB) Claim(ctx context.Context, lease Lease, claimant Replica) (holder Replica, err error) {
	const foreignKeyViolation = "23503"
	for {
		if holder, err = db.Holder(ctx, lease.Name); !errors.Is(err, ErrNotFound) && holder.ID != claimant.ID {
			return holder, err
		}
		err = db.sql.QueryRowContext(ctx, `
			INSERT INTO leases (name, replica_id, token) VALUES ($1, $2, $3)
			ON CONFLICT (name) DO UPDATE SET token = excluded.token WHERE leases.replica_id = excluded.replica_id RETURNING 1`,
			lease.Name, claimant.ID, lease.Token).Scan(new(int))
		if hasState(err, foreignKeyViolation) {
			return Replica{}, ErrExpelled
		} else if !errors.Is(err, ErrNotFound) { // Otherwise another was quicker.
			return claimant, err
		}
	}
}

// Release ends a lease, unless it has been claimed again.
func (db *DB) Release(ctx context.Context, lease Lease) error {
	return db.exec(ctx, `DELETE FROM leases WHERE name = $1 AND token = $2`, lease.Name, lease.Token)
}

// Fenced returns the same database, for writes that are stored only while a lease is held.
// After that they return ErrLeaseLost, and call lost. It is not to be closed.
func (db *DB) Fenced(lease Lease, lost func()) *DB {
	return &DB{sql: db.sql, isPostgres: db.isPostgres, turn: db.turn, fence: func(ctx context.Context, tx *sql.Tx) error {
		// The row stays locked until the commit, so the lease cannot pass on between this look and the write.
		err := tx.QueryRowContext(ctx, `SELECT 1 FROM leases WHERE name = $1 AND token = $2 FOR SHARE`, lease.Name, lease.Token).Scan(new(int))
		if errors.Is(err, ErrNotFound) {
			lost()
			return ErrLeaseLost
		}
		return err
	}}
}
