package database

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"glassplane/quizzes"
	"glassplane/quizzes/study"
)

// choiceSeparator joins the options of a multi-select answer.
const choiceSeparator = "\x1f"

// sitting selects the questions of the user's running attempts that hold their keys back.
const sitting = `SELECT question_id FROM attempt_questions JOIN attempts ON id = attempt_id
	WHERE user_id = $1 AND submitted_at = 0 AND key_policy <> 'at-once'`

// LatestChoices returns the texts of the options that a user last chose outside any attempt, by question ID.
func (db *DB) LatestChoices(ctx context.Context, userID string) (map[string][]string, error) {
	choices := map[string][]string{}
	return choices, db.each(ctx, func(rows *sql.Rows) error {
		var id, choice string
		err := rows.Scan(&id, &choice)
		choices[id] = strings.Split(choice, choiceSeparator)
		return err
	}, `SELECT question_id, choice FROM answers WHERE user_id = $1 AND attempt_id = '' ORDER BY attempt`, userID)
}

// Answer records a user's answer to a question outside any attempt. What is chosen is indexes of its options.
func (db *DB) Answer(ctx context.Context, userID string, question quizzes.Question, chosen []int, now time.Time) error {
	return db.settled(ctx, ofUser(userID), now, func(tx *sql.Tx) error {
		return insertAnswer(ctx, tx, userID, "", question, chosen, question.Right(chosen), now)
	})
}

func insertAnswer(ctx context.Context, tx *sql.Tx, userID, attemptID string, question quizzes.Question, chosen []int, correct bool, at time.Time) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO answers (user_id, question_id, attempt, choice, correct, answered_at, attempt_id)
		VALUES ($1, $2, (SELECT COALESCE(MAX(attempt), 0) + 1 FROM answers WHERE user_id = $1 AND question_id = $2), $3, $4, $5, $6)`,
		userID, question.ID, choiceText(question, chosen), correct, at.Unix(), attemptID)
	return err
}

// choiceText is how an answer is stored. It outlasts a change to the options' order.
func choiceText(question quizzes.Question, chosen []int) string {
	var texts []string
	for _, option := range chosen {
		texts = append(texts, question.Options[option].Text)
	}
	return strings.Join(texts, choiceSeparator)
}

// AnswerHistory returns every answer whose key the user may see at now.
func (db *DB) AnswerHistory(ctx context.Context, userID string, now time.Time) (study.History, error) {
	if err := db.settle(ctx, ofUser(userID), now); err != nil {
		return nil, err
	}
	return collect(ctx, db.sql, func(rows *sql.Rows) (answer study.Answer, err error) {
		var at int64
		err = rows.Scan(&answer.QuestionID, &answer.Correct, &answer.Blank, &at)
		answer.At = time.Unix(at, 0).UTC()
		return answer, err
	}, `SELECT question_id, correct, choice = '', answered_at FROM answers WHERE user_id = $1 ORDER BY answered_at, attempt`, userID)
}

// HeldQuestions returns the questions of the exams that a user is sitting at now. No page may show their keys.
func (db *DB) HeldQuestions(ctx context.Context, userID string, now time.Time) (map[string]bool, error) {
	if err := db.settle(ctx, ofUser(userID), now); err != nil {
		return nil, err
	}
	return collectSet(ctx, db.sql, sitting, userID)
}

// HasSeenKey reports whether a user has been shown a question's key, and is not sitting an exam that asks it.
func (db *DB) HasSeenKey(ctx context.Context, userID, questionID string) (bool, error) {
	return db.exists(ctx, `SELECT 1 FROM answers WHERE user_id = $1 AND question_id = $2 AND question_id NOT IN (`+sitting+`)`, userID, questionID)
}

// Bookmarks returns the IDs of the questions that a user has bookmarked.
func (db *DB) Bookmarks(ctx context.Context, userID string) (map[string]bool, error) {
	return collectSet(ctx, db.sql, `SELECT question_id FROM bookmarks WHERE user_id = $1`, userID)
}

// SetBookmark adds or removes a bookmark.
func (db *DB) SetBookmark(ctx context.Context, userID, questionID string, on bool) error {
	statement := `DELETE FROM bookmarks WHERE user_id = $1 AND question_id = $2`
	if on {
		statement = `INSERT INTO bookmarks (user_id, question_id) VALUES ($1, $2) ON CONFLICT (user_id, question_id) DO NOTHING`
	}
	_, err := db.sql.ExecContext(ctx, statement, userID, questionID)
	return err
}

// ExamDate returns the day of a user's exam as 2006-01-02, or "".
func (db *DB) ExamDate(ctx context.Context, userID string) (day string, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT COALESCE(MAX(day), '') FROM exam_dates WHERE user_id = $1`, userID).Scan(&day)
	return day, err
}

// SetExamDate stores what ExamDate returns.
func (db *DB) SetExamDate(ctx context.Context, userID, day string) error {
	_, err := db.sql.ExecContext(ctx, `INSERT INTO exam_dates (user_id, day) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET day = excluded.day`, userID, day)
	return err
}

func collectSet(ctx context.Context, from querier, query string, args ...any) (map[string]bool, error) {
	set := map[string]bool{}
	_, err := collect(ctx, from, func(rows *sql.Rows) (member string, err error) {
		err = rows.Scan(&member)
		set[member] = true
		return member, err
	}, query, args...)
	return set, err
}

// AnsweredQuestions returns the IDs of the questions that a user has answered.
func (db *DB) AnsweredQuestions(ctx context.Context, userID string) (map[string]bool, error) {
	return collectSet(ctx, db.sql, `SELECT DISTINCT question_id FROM answers WHERE user_id = $1 AND choice <> ''`, userID)
}
