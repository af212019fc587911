package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"slices"
)

// Role says what a user may do. Each may do all that those before it may.
type Role string

// The roles.
const (
	Guest      Role = "guest"
	Student    Role = "student"
	Instructor Role = "instructor"
	Admin      Role = "admin"
)

var roles = []Role{Guest, Student, Instructor, Admin}

// User is somebody with a session. The zero User is a visitor who has none yet.
type User struct {
	ID   string
	Name string
	Role Role
}

// Is reports whether the user has a role, or a greater one.
func (u User) Is(role Role) bool { return slices.Index(roles, u.Role) >= slices.Index(roles, role) }

// CreateUser makes a user without credentials, and returns the token of their session.
func (db *DB) CreateUser(ctx context.Context, name string, role Role) (user User, token string, err error) {
	user, token = User{ID: rand.Text(), Name: name, Role: role}, rand.Text()
	return user, token, db.tryTransaction(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO users (id, name, role, created_at) VALUES ($1, $2, $3, $4)`, user.ID, name, role, now()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO sessions (token_hash, user_id, seen_at) VALUES ($1, $2, $3)`, hash(token), user.ID, now())
		return err
	})
}

// SessionUser returns the user whose session has that token, or ErrNotFound. Once a day it notes that they came.
func (db *DB) SessionUser(ctx context.Context, token string) (user User, err error) {
	const daySeconds = 24 * 60 * 60
	var seen int64
	err = db.sql.QueryRowContext(ctx, `
		SELECT users.id, users.name, users.role, seen_at FROM sessions JOIN users ON users.id = sessions.user_id WHERE token_hash = $1`,
		hash(token)).Scan(&user.ID, &user.Name, &user.Role, &seen)
	if err == nil && now()-seen > daySeconds {
		_ = db.TouchSession(ctx, token) // A full disk is no reason to keep them from reading.
	}
	return user, err
}

// TouchSession records that a session is still in use.
func (db *DB) TouchSession(ctx context.Context, token string) error {
	_, err := db.sql.ExecContext(ctx, `UPDATE sessions SET seen_at = $1 WHERE token_hash = $2`, now(), hash(token))
	return err
}
