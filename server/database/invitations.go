package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"math"
	"time"
)

// How long links work for.
const (
	InvitationLife = 14 * 24 * time.Hour
	ResetLife      = 3 * 24 * time.Hour
)

// Invitation is what a one-time link offers: a role, or a seat in a class.
type Invitation struct {
	Role Role
	// These are for a seat.
	ClassID, ClassName string
	Person             Person
}

const endAdminInvitations = `DELETE FROM invitations WHERE role = 'admin'`

// InviteFirstAdmin returns the token of an invitation, or "" if there is an admin. It replaces any earlier one,
// except among replicas, each of which has its own. Using one ends them all.
func (db *DB) InviteFirstAdmin(ctx context.Context) (token string, err error) {
	found, err := db.exists(ctx, `SELECT 1 FROM users WHERE role = 'admin'`)
	if err == nil && (found || db.presence == nil || !db.presence.shared) {
		err = db.exec(ctx, endAdminInvitations)
	}
	if found || err != nil {
		return "", err
	}
	return db.invite(ctx, Admin, math.MaxInt64)
}

// InviteInstructor returns the token of a new invitation.
func (db *DB) InviteInstructor(ctx context.Context, at time.Time) (token string, err error) {
	return db.invite(ctx, Instructor, at.Add(InvitationLife).Unix())
}

func (db *DB) invite(ctx context.Context, role Role, expires int64) (token string, err error) {
	token = rand.Text()
	return token, db.exec(ctx, `INSERT INTO invitations (token_hash, role, expires_at) VALUES ($1, $2, $3)`, hash(token), role, expires)
}

// OpenInvitations counts the invitations to be an instructor that still work.
func (db *DB) OpenInvitations(ctx context.Context, at time.Time) (count int, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT COUNT(*) FROM invitations WHERE role = 'instructor' AND expires_at > $1`, at.Unix()).Scan(&count)
	return count, err
}

// WithdrawInvitations ends all invitations to be an instructor.
func (db *DB) WithdrawInvitations(ctx context.Context) error {
	return db.exec(ctx, `DELETE FROM invitations WHERE role = 'instructor'`)
}

// Invitation returns what a token offers, or ErrNotFound.
func (db *DB) Invitation(ctx context.Context, token string, at time.Time) (Invitation, error) {
	found := Invitation{Role: Student}
	err := db.sql.QueryRowContext(ctx, `SELECT role FROM invitations WHERE token_hash = $1 AND expires_at > $2`, hash(token), at.Unix()).Scan(&found.Role)
	if errors.Is(err, ErrNotFound) {
		err = db.sql.QueryRowContext(ctx, `
			SELECT classes.id, classes.name, students.name, email, login FROM students JOIN classes ON classes.id = class_id WHERE invitation = $1`,
			token).Scan(&found.ClassID, &found.ClassName, &found.Person.Name, &found.Person.Email, &found.Person.Login)
	}
	return found, err
}

// Accept spends an invitation on an account that exists. It returns ErrNotFound, or ErrInClass.
func (db *DB) Accept(ctx context.Context, userID, token string, at time.Time) error {
	return db.transact(ctx, func(tx *sql.Tx) error { return accept(ctx, tx, userID, token, false, at) })
}

func accept(ctx context.Context, tx *sql.Tx, userID, token string, madeAccount bool, at time.Time) error {
	var offered Role
	err := tx.QueryRowContext(ctx, `DELETE FROM invitations WHERE token_hash = $1 AND expires_at > $2 RETURNING role`, hash(token), at.Unix()).Scan(&offered)
	if errors.Is(err, ErrNotFound) {
		return takeSeat(ctx, tx, userID, token, madeAccount)
	}
	if err == nil && offered == Admin {
		err = execAll(ctx, tx, nil, endAdminInvitations)
	}
	var user User
	if err == nil {
		err = tx.QueryRowContext(ctx, `SELECT role FROM users WHERE id = $1`, userID).Scan(&user.Role)
	}
	if err != nil || user.Is(offered) {
		return err
	}
	return setRole(ctx, tx, userID, offered)
}

// IssueReset returns the token of a link that sets an account's password, and replaces any earlier one.
func (db *DB) IssueReset(ctx context.Context, userID string, at time.Time) (token string, err error) {
	token = rand.Text()
	return token, db.exec(ctx, `
		INSERT INTO resets (user_id, token_hash, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id) DO UPDATE SET token_hash = excluded.token_hash, expires_at = excluded.expires_at`,
		userID, hash(token), at.Add(ResetLife).Unix())
}

// AccountToReset returns the account that a reset link is for, or ErrNotFound.
func (db *DB) AccountToReset(ctx context.Context, token string, at time.Time) (Account, error) {
	return only(db.accounts(ctx, `id IN (SELECT user_id FROM resets WHERE token_hash = $1 AND expires_at > $2)`, hash(token), at.Unix()))
}

// Reset spends a reset link as SetPassword, or returns ErrNotFound.
func (db *DB) Reset(ctx context.Context, token, passwordHash string, at time.Time) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		var userID string
		if err := tx.QueryRowContext(ctx, `DELETE FROM resets WHERE token_hash = $1 AND expires_at > $2 RETURNING user_id`,
			hash(token), at.Unix()).Scan(&userID); err != nil {
			return err
		}
		return setPassword(ctx, tx, userID, passwordHash)
	})
}
