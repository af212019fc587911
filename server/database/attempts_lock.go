package database

import (
	"context"
	"database/sql"
	"sync"
)

// scope is some attempts: those with a value in a column.
type scope struct{ column, value string }

func withID(id string) scope       { return scope{"id", id} }
func ofUser(id string) scope       { return scope{"user_id", id} }
func ofAssignment(id string) scope { return scope{"assignment_id", id} }

// transactOn is transact for a change to attempts or answers.
func (db *DB) transactOn(ctx context.Context, attempts scope, work func(*sql.Tx) error) error {
	turns := db.settling.get(db)
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.transactLocked(ctx, work, attempts.lock)
}

// lock makes the changes to one student's attempts take turns. A change to a whole assignment waits for everyone's.
func (s scope) lock(ctx context.Context, tx *sql.Tx) (err error) {
	const (
		everyone = `(hashtext('glassplane attempts'), hashtext(current_schema()))`
		student  = `SELECT pg_advisory_xact_lock_shared` + everyone + `, pg_advisory_xact_lock(hashtext('glassplane student'), hashtext`
	)
	switch s {
	case ofUser(s.value):
		_, err = tx.ExecContext(ctx, student+`($1))`, s.value)
	case withID(s.value):
		_, err = tx.ExecContext(ctx, student+`(user_id)) FROM attempts WHERE id = $1`, s.value)
	default:
		_, err = tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock`+everyone)
	}
	return err
}

// turns gives changes to attempts a third of PostgreSQL's connections, or one place in the queue for SQLite's writer,
// so that a cluster's save never waits behind a thousand of them.
type turns struct {
	once  sync.Once
	taken chan struct{}
}

func (t *turns) get(db *DB) chan struct{} {
	t.once.Do(func() { t.taken = make(chan struct{}, max(1, db.sql.Stats().MaxOpenConnections/3)) })
	return t.taken
}
