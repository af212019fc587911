package database

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

func (db *DB) exec(ctx context.Context, statement string, args ...any) error {
	if db.fence != nil {
		return db.transactOnPlace(ctx, func(tx *sql.Tx) error { return execAll(ctx, tx, args, statement) })
	}
	_, err := db.sql.ExecContext(ctx, statement, args...)
	return err
}

// execOften is exec for the few statements that follow every command.
func (db *DB) execOften(ctx context.Context, statement string, args ...any) error {
	if db.fence != nil {
		return db.exec(ctx, statement, args...)
	}
	return db.sql.execPrepared(ctx, statement, args...)
}

// exists reports whether a query has any row.
func (db *DB) exists(ctx context.Context, query string, args ...any) (found bool, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT EXISTS (`+query+`)`, args...).Scan(&found)
	return found, err
}

// execAll runs statements that take the same arguments.
func execAll(ctx context.Context, tx *sql.Tx, args []any, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// refuseIf returns the refusal if a query has any row.
func refuseIf(ctx context.Context, tx *sql.Tx, refusal error, query string, args ...any) error {
	var found bool
	if err := tx.QueryRowContext(ctx, `SELECT EXISTS (`+query+`)`, args...).Scan(&found); err != nil || !found {
		return err
	}
	return refusal
}

// only returns the first of what was found, or ErrNotFound.
func only[T any](found []T, err error) (none T, _ error) {
	if err != nil {
		return none, err
	}
	if len(found) == 0 {
		return none, ErrNotFound
	}
	return found[0], nil
}

// instant scans Unix seconds into what it points at. Zero and NULL are the zero time.
type instant struct{ into *time.Time }

func (i instant) Scan(column any) error {
	seconds, ok := column.(int64)
	if !ok && column != nil {
		return fmt.Errorf("a column of times holds a %T", column)
	}
	if *i.into = (time.Time{}); seconds != 0 {
		*i.into = time.Unix(seconds, 0)
	}
	return nil
}

// unixOrZero is what instant scans.
func unixOrZero(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.Unix()
}
