package database

import (
	"context"
	"database/sql"
	"slices"

	"glassplane/quizzes"
)

// Quiz is the questions of one file, which can be assigned together.
type Quiz struct {
	ID, Title string
	Questions []string
}

// Question returns one question, or ErrNotFound.
func (db *DB) Question(ctx context.Context, id string) (question quizzes.Question, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT body FROM questions WHERE id = $1`, id).Scan(fromJSON{&question})
	return question, err
}

// Questions returns all of a course's questions. Their options and sources are shared, and must not be changed.
func (db *DB) Questions(ctx context.Context, courseID string) ([]quizzes.Question, error) {
	questions, err := db.builtin.questions.get(ctx, db, courseID, func() ([]quizzes.Question, error) {
		return collect(ctx, db.sql, func(rows *sql.Rows) (question quizzes.Question, err error) {
			err = rows.Scan(fromJSON{&question})
			return question, err
		}, `SELECT body FROM questions WHERE course_id = $1 ORDER BY position`, courseID)
	})
	return slices.Clone(questions), err
}

// LessonTitles returns the titles of a course's lessons, by ID. The map is shared, and must not be changed.
func (db *DB) LessonTitles(ctx context.Context, courseID string) (map[string]string, error) {
	return db.builtin.titles.get(ctx, db, courseID, func() (map[string]string, error) {
		lessons, err := db.Lessons(ctx, courseID)
		titles := map[string]string{}
		for _, lesson := range lessons {
			titles[lesson.ID] = lesson.Title
		}
		return titles, err
	})
}

// Quiz returns one quiz, or ErrNotFound.
func (db *DB) Quiz(ctx context.Context, id string) (Quiz, error) {
	quiz := Quiz{ID: id}
	err := db.sql.QueryRowContext(ctx, `SELECT title, questions FROM quizzes WHERE id = $1`, id).Scan(&quiz.Title, fromJSON{&quiz.Questions})
	return quiz, err
}

// Quizzes returns a course's quizzes, by title.
func (db *DB) Quizzes(ctx context.Context, courseID string) (all []Quiz, err error) {
	err = db.each(ctx, func(rows *sql.Rows) error {
		var quiz Quiz
		err := rows.Scan(&quiz.ID, &quiz.Title, fromJSON{&quiz.Questions})
		all = append(all, quiz)
		return err
	}, `SELECT id, title, questions FROM quizzes WHERE course_id = $1 ORDER BY title, id`, courseID)
	return all, err
}
