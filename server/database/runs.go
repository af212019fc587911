package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// ErrTooManyRuns is returned by ShareRun for a user who has runsMax already.
var ErrTooManyRuns = errors.New("too many shared runs")

// Run names a shared run. Whoever knows its ID may read it.
type Run struct {
	ID      string
	Title   string
	Created time.Time
}

// Recording is what a run holds.
type Recording struct {
	Cluster []byte
	Files   map[string]string
}

// ShareRun stores a run, and returns its ID.
func (db *DB) ShareRun(ctx context.Context, userID, title string, recording Recording, runsMax int) (id string, err error) {
	files, err := json.Marshal(recording.Files)
	if err != nil {
		return "", err
	}
	id = rand.Text()
	return id, db.transact(ctx, func(tx *sql.Tx) error {
		if err := refuseIf(ctx, tx, ErrTooManyRuns, `SELECT 1 FROM runs WHERE user_id = $1 GROUP BY user_id HAVING COUNT(*) >= $2`, userID, runsMax); err != nil {
			return err
		}
		return execAll(ctx, tx, []any{id, userID, title, now(), string(files), recording.Cluster},
			`INSERT INTO runs (id, user_id, title, created_at, files, recording) VALUES ($1, $2, $3, $4, $5, $6)`)
	})
}

// Run returns a run, or ErrNotFound.
func (db *DB) Run(ctx context.Context, id string) (Run, error) {
	return only(db.runs(ctx, `id = $1`, id))
}

// Runs returns those that a user has shared, the latest first.
func (db *DB) Runs(ctx context.Context, userID string) ([]Run, error) {
	return db.runs(ctx, `user_id = $1`, userID)
}

func (db *DB) runs(ctx context.Context, condition string, args ...any) (found []Run, err error) {
	err = db.each(ctx, func(rows *sql.Rows) error {
		var run Run
		err := rows.Scan(&run.ID, &run.Title, instant{&run.Created})
		found = append(found, run)
		return err
	}, `SELECT id, title, created_at FROM runs WHERE `+condition+` ORDER BY created_at DESC, id`, args...)
	return found, err
}

// Recording returns what a run holds, or ErrNotFound.
func (db *DB) Recording(ctx context.Context, id string) (recording Recording, err error) {
	var files []byte
	if err := db.sql.QueryRowContext(ctx, `SELECT recording, files FROM runs WHERE id = $1`, id).Scan(&recording.Cluster, &files); err != nil {
		return recording, err
	}
	err = json.Unmarshal(files, &recording.Files)
	return recording, err
}

// RevokeRun deletes one of a user's runs, or returns ErrNotFound.
func (db *DB) RevokeRun(ctx context.Context, userID, id string) error {
	return db.sql.QueryRowContext(ctx, `DELETE FROM runs WHERE user_id = $1 AND id = $2 RETURNING id`, userID, id).Scan(&id)
}
