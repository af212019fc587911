package database

import (
	"context"
	"crypto/rand"
	"database/sql"
)

// CreateGuest makes a user without credentials, and returns the token of their session.
func (db *DB) CreateGuest(ctx context.Context) (token string, err error) {
	id, token := rand.Text(), rand.Text()
	return token, db.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO users (id, created_at) VALUES ($1, $2)`, id, now()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO sessions (token_hash, user_id, seen_at) VALUES ($1, $2, $3)`, hash(token), id, now())
		return err
	})
}

// SessionUser returns the ID of the user whose session has that token, or ErrNotFound.
func (db *DB) SessionUser(ctx context.Context, token string) (id string, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT user_id FROM sessions WHERE token_hash = $1`, hash(token)).Scan(&id)
	return id, err
}

// TouchSession records that a session is still in use.
func (db *DB) TouchSession(ctx context.Context, token string) error {
	_, err := db.sql.ExecContext(ctx, `UPDATE sessions SET seen_at = $1 WHERE token_hash = $2`, now(), hash(token))
	return err
}
