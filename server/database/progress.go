package database

import (
	"context"
	"database/sql"

	"glassplane/quizzes"
)

// CompletedTasks returns the IDs of the tasks of a lesson that a user has done.
func (db *DB) CompletedTasks(ctx context.Context, userID, lessonID string) (map[string]bool, error) {
	done := map[string]bool{}
	return done, db.each(ctx, func(rows *sql.Rows) error {
		var id string
		err := rows.Scan(&id)
		done[id] = true
		return err
	}, `SELECT task_id FROM task_completions WHERE user_id = $1 AND lesson_id = $2`, userID, lessonID)
}

// CompleteTask records that a user has done a task. The first time stands.
func (db *DB) CompleteTask(ctx context.Context, userID, lessonID, taskID string) error {
	_, err := db.sql.ExecContext(ctx, `
		INSERT INTO task_completions (user_id, lesson_id, task_id, completed_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, lesson_id, task_id) DO NOTHING`, userID, lessonID, taskID, now())
	return err
}

// LatestChoices returns the text of the option that a user last chose, by question ID.
func (db *DB) LatestChoices(ctx context.Context, userID string) (map[string]string, error) {
	choices := map[string]string{}
	return choices, db.each(ctx, func(rows *sql.Rows) error {
		var id, choice string
		err := rows.Scan(&id, &choice)
		choices[id] = choice
		return err
	}, `SELECT question_id, choice FROM answers WHERE user_id = $1 ORDER BY attempt`, userID)
}

// Answer records a user's next attempt at a question.
func (db *DB) Answer(ctx context.Context, userID, questionID string, choice quizzes.Option) error {
	_, err := db.sql.ExecContext(ctx, `
		INSERT INTO answers (user_id, question_id, attempt, choice, correct, answered_at)
		VALUES ($1, $2, (SELECT COUNT(*) + 1 FROM answers WHERE user_id = $1 AND question_id = $2), $3, $4, $5)`,
		userID, questionID, choice.Text, choice.Correct, now())
	return err
}
