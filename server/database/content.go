package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"glassplane/quizzes"
)

// LessonFile is a lesson as its author wrote it.
type LessonFile struct {
	ID     string
	Name   string
	Source string
}

// ReplaceBuiltin makes these the built-in lessons and questions. Progress is kept.
func (db *DB) ReplaceBuiltin(ctx context.Context, lessons []LessonFile, questions []quizzes.Question) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		for _, statement := range []string{`DELETE FROM lessons WHERE builtin`, `DELETE FROM questions WHERE builtin`} {
			if _, err := tx.ExecContext(ctx, statement); err != nil {
				return err
			}
		}
		for _, lesson := range lessons {
			if _, err := tx.ExecContext(ctx, `INSERT INTO lessons (id, builtin, file_name, source) VALUES ($1, TRUE, $2, $3)`,
				lesson.ID, lesson.Name, lesson.Source); err != nil {
				return fmt.Errorf("store the lesson %q: %w", lesson.ID, err)
			}
		}
		for _, question := range questions {
			body, err := json.Marshal(question)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `INSERT INTO questions (id, builtin, format, body) VALUES ($1, TRUE, $2, $3)`,
				question.ID, quizzes.Format, string(body)); err != nil {
				return fmt.Errorf("store the question %q: %w", question.ID, err)
			}
		}
		return nil
	})
}

// FirstLesson returns the lesson that comes first in teaching order.
func (db *DB) FirstLesson(ctx context.Context) (LessonFile, error) {
	var lesson LessonFile
	err := db.sql.QueryRowContext(ctx, `SELECT id, file_name, source FROM lessons ORDER BY file_name LIMIT 1`).
		Scan(&lesson.ID, &lesson.Name, &lesson.Source)
	return lesson, err
}

// Question returns one question, or ErrNotFound.
func (db *DB) Question(ctx context.Context, id string) (quizzes.Question, error) {
	var question quizzes.Question
	var body []byte
	if err := db.sql.QueryRowContext(ctx, `SELECT body FROM questions WHERE id = $1`, id).Scan(&body); err != nil {
		return question, err
	}
	err := json.Unmarshal(body, &question)
	return question, err
}
