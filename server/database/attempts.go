package database

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"glassplane/quizzes"
)

// AttemptKind is what an attempt is at.
type AttemptKind string

// A round of practice or review is for its student alone, and drops the questions that they do not get to.
const (
	MockAttempt  AttemptKind = "mock"
	QuizAttempt  AttemptKind = "quiz"
	RoundAttempt AttemptKind = "round"
)

// KeyPolicy is when an attempt's keys and reasons are shown.
type KeyPolicy string

// With KeysAtOnce an answer cannot be changed. With KeysLater the score comes at submission, and the keys at KeysAt.
const (
	KeysAtOnce       KeyPolicy = "at-once"
	KeysAtSubmission KeyPolicy = "at-submission"
	KeysLater        KeyPolicy = "later"
)

// Attempt is one sitting. A zero time means that there is none, or none yet.
type Attempt struct {
	ID, UserID, AssignmentID string
	Kind                     AttemptKind
	Title                    string
	// Topic is what a round was drawn from, such as "competency:storage".
	Topic string
	// Back is the path of the page that it was begun from.
	Back                                     string
	Keys                                     KeyPolicy
	KeysAt, StartedAt, Deadline, SubmittedAt time.Time
	// Released means that it is submitted and its keys may be seen.
	Released bool
	// Correct counts only what has been marked: with KeysAtOnce each answer as it is given, and otherwise all at submission.
	Questions, Answered, Correct int
}

// Running reports whether the attempt takes answers.
func (a Attempt) Running() bool { return a.SubmittedAt.IsZero() }

// IsRound reports whether the attempt is a round of practice or review.
func (a Attempt) IsRound() bool { return a.Kind == RoundAttempt }

// AttemptQuestion is a question of an attempt, in the wording that was asked.
type AttemptQuestion struct {
	quizzes.Question
	Version  string
	Position int
	// Layout is the order in which the options are shown. It and Chosen hold indexes into Options.
	Layout, Chosen   []int
	Flagged, Correct bool
	// Regrade, if there is one, stands in for the options' own key.
	Regrade *Regrade
}

// Accepts reports whether an option is a key, after any regrade.
func (q AttemptQuestion) Accepts(option int) bool {
	if q.Regrade != nil {
		return slices.Contains(q.Regrade.Accepted, option)
	}
	return q.Options[option].Correct
}

func (q AttemptQuestion) earnsMark() bool {
	switch {
	case q.Regrade == nil:
		return q.Right(q.Chosen)
	case q.Regrade.Everyone:
		return true
	case q.Multiple:
		return slices.Equal(q.Chosen, q.Regrade.Accepted)
	}
	return len(q.Chosen) == 1 && q.Accepts(q.Chosen[0])
}

// Attempt returns an attempt and its questions as they stand at now, or ErrNotFound.
func (db *DB) Attempt(ctx context.Context, id string, now time.Time) (attempt Attempt, questions []AttemptQuestion, err error) {
	if err = db.settle(ctx, withID(id), now); err == nil {
		attempt, err = findAttempt(ctx, db.sql, id)
	}
	if err == nil { // In this order, a submitted attempt never comes with unmarked questions.
		questions, err = attemptQuestions(ctx, db.sql, `q.attempt_id = $1`, id)
	}
	return attempt, questions, err
}

// AssignmentAttempts returns every attempt at an assignment as it stands at now, oldest first.
func (db *DB) AssignmentAttempts(ctx context.Context, assignmentID string, now time.Time) ([]Attempt, error) {
	if err := db.settle(ctx, ofAssignment(assignmentID), now); err != nil {
		return nil, err
	}
	return findAttempts(ctx, db.sql, `assignment_id = $1 AND $1 <> ''`, assignmentID)
}

// UserAttempts returns a user's mocks and whatever else they have running at now, oldest first.
func (db *DB) UserAttempts(ctx context.Context, userID string, now time.Time) ([]Attempt, error) {
	if err := db.settle(ctx, ofUser(userID), now); err != nil {
		return nil, err
	}
	return findAttempts(ctx, db.sql, `user_id = $1 AND (kind = $2 OR submitted_at = 0)`, userID, MockAttempt)
}

func findAttempt(ctx context.Context, from querier, id string) (Attempt, error) {
	return only(findAttempts(ctx, from, `id = $1`, id))
}

func findAttempts(ctx context.Context, from querier, where string, args ...any) ([]Attempt, error) {
	return collect(ctx, from, func(rows *sql.Rows) (a Attempt, err error) {
		err = rows.Scan(&a.ID, &a.UserID, &a.AssignmentID, &a.Kind, &a.Title, &a.Topic, &a.Back, &a.Keys,
			instant{&a.KeysAt}, instant{&a.StartedAt}, instant{&a.Deadline}, instant{&a.SubmittedAt}, &a.Released, &a.Questions, &a.Answered, &a.Correct)
		return a, err
	}, `SELECT id, user_id, assignment_id, kind, title, topic, back, key_policy, keys_at, started_at, deadline, submitted_at, released,
			(SELECT COUNT(*) FROM attempt_questions WHERE attempt_id = attempts.id),
			(SELECT COUNT(*) FROM attempt_questions WHERE attempt_id = attempts.id AND chosen <> '[]'),
			(SELECT COUNT(*) FROM attempt_questions WHERE attempt_id = attempts.id AND correct)
		FROM attempts WHERE `+where+` ORDER BY started_at, submitted_at = 0, submitted_at, id`, args...)
}

// attemptQuestions takes a condition on q, the question, and a, its attempt.
func attemptQuestions(ctx context.Context, from querier, where string, args ...any) ([]AttemptQuestion, error) {
	questions, err := collect(ctx, from, func(rows *sql.Rows) (q AttemptQuestion, err error) {
		var regraded bool
		var regrade Regrade
		err = rows.Scan(&q.Version, &q.Position, fromJSON{&q.Layout}, fromJSON{&q.Chosen}, &q.Flagged, &q.Correct,
			&regraded, fromJSON{&regrade.Accepted}, &regrade.Everyone)
		if regraded {
			q.Regrade = &regrade
		}
		return q, err
	}, `SELECT q.version, q.position, q.layout, q.chosen, q.flagged, q.correct,
			r.version IS NOT NULL, COALESCE(r.accepted, '[]'), COALESCE(r.everyone, FALSE)
		FROM attempt_questions q
		JOIN attempts a ON a.id = q.attempt_id
		LEFT JOIN regrades r ON r.assignment_id = a.assignment_id AND r.version = q.version
		WHERE `+where+` ORDER BY q.position`, args...)
	for i := 0; i < len(questions) && err == nil; i++ {
		questions[i].Question, err = questionVersion(ctx, from, questions[i].Version)
	}
	return questions, err
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect runs a query and returns what read makes of each row.
func collect[T any](ctx context.Context, from querier, read func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := read(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
