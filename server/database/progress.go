package database

import (
	"context"
	"database/sql"
	"time"
)

// Progress is how far a user has got with one lesson.
type Progress struct {
	// Version is the one that they are on.
	Version       string
	Began, Active time.Time
	// Completed holds when each task was first done, by its ID.
	Completed map[string]time.Time
}

// Progress returns a user's progress in every lesson that they have begun, by the lesson's ID.
func (db *DB) Progress(ctx context.Context, userID string) (map[string]Progress, error) {
	all := map[string]Progress{}
	if err := db.each(ctx, func(rows *sql.Rows) error {
		var id, version string
		var began, active int64
		err := rows.Scan(&id, &version, &began, &active)
		all[id] = Progress{version, time.Unix(began, 0), time.Unix(active, 0), map[string]time.Time{}}
		return err
	}, `SELECT lesson_id, version, began_at, active_at FROM lesson_visits WHERE user_id = $1`, userID); err != nil {
		return nil, err
	}
	return all, db.each(ctx, func(rows *sql.Rows) error {
		var id, task string
		var completed int64
		err := rows.Scan(&id, &task, &completed)
		at := time.Unix(completed, 0)
		if _, visited := all[id]; !visited { // Visits were not always recorded.
			all[id] = Progress{Began: at, Active: at, Completed: map[string]time.Time{}}
		}
		all[id].Completed[task] = at
		return err
	}, `SELECT lesson_id, task_id, completed_at FROM task_completions WHERE user_id = $1`, userID)
}

// VersionBegun returns the version of a lesson that a user is on, or ErrNotFound.
func (db *DB) VersionBegun(ctx context.Context, userID, lessonID string) (version string, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT version FROM lesson_visits WHERE user_id = $1 AND lesson_id = $2`, userID, lessonID).Scan(&version)
	return version, err
}

// VisitLesson records that a user is at work on a lesson. The version of their first visit stands.
func (db *DB) VisitLesson(ctx context.Context, userID, lessonID, version string) error {
	return db.sql.execPrepared(ctx, `
		INSERT INTO lesson_visits (user_id, lesson_id, version, began_at, active_at) VALUES ($1, $2, $3, $4, $4)
		ON CONFLICT (user_id, lesson_id) DO UPDATE SET active_at = excluded.active_at,
			resumed_at = CASE WHEN lesson_visits.active_at < $5 THEN excluded.active_at ELSE lesson_visits.resumed_at END`,
		userID, lessonID, version, now(), now()-int64(Pause.Seconds()))
}

// RestartLesson moves a user to a lesson's latest version, if it is still published, and reopens its tasks.
func (db *DB) RestartLesson(ctx context.Context, userID, lessonID string) error {
	return db.transactOnPlace(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `
			UPDATE lesson_visits SET version = COALESCE((SELECT version FROM lessons WHERE id = $2), version)
			WHERE user_id = $1 AND lesson_id = $2`, userID, lessonID); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE task_completions SET reopened = TRUE WHERE user_id = $1 AND lesson_id = $2`, userID, lessonID)
		return err
	})
}

// CompletedTasks returns the IDs of the tasks that a user has done since they last started a lesson.
func (db *DB) CompletedTasks(ctx context.Context, userID, lessonID string) (map[string]bool, error) {
	done := map[string]bool{}
	return done, db.each(ctx, func(rows *sql.Rows) error {
		var id string
		err := rows.Scan(&id)
		done[id] = true
		return err
	}, `SELECT task_id FROM task_completions WHERE user_id = $1 AND lesson_id = $2 AND NOT reopened`, userID, lessonID)
}

// CompleteTask records that a user has done a task. The first time stands.
func (db *DB) CompleteTask(ctx context.Context, userID, lessonID, taskID string) error {
	return db.exec(ctx, `
		INSERT INTO task_completions (user_id, lesson_id, task_id, completed_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, lesson_id, task_id) DO UPDATE SET reopened = FALSE`, userID, lessonID, taskID, now())
}
