package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"glassplane/quizzes"
	"glassplane/quizzes/study"
)

// The reasons that an attempt cannot begin.
var (
	ErrNoAttemptsLeft = errors.New("no attempts are left")
	ErrNoQuestions    = errors.New("there are no questions to ask")
)

// AttemptPlan describes a mock, or an assigned quiz. Its fields mean what Attempt's do.
type AttemptPlan struct {
	UserID, AssignmentID, Title, Back string
	// QuizID is empty for a mock of the KCNA.
	QuizID           string
	Keys             KeyPolicy
	Deadline, KeysAt time.Time
	// AttemptsMax is how many the user may make at the assignment, or 0 for any number.
	AttemptsMax int
}

// BeginAttempt returns the ID of the user's running attempt at the same thing, or else of a new one.
// It fails with ErrNoAttemptsLeft, ErrNoQuestions, or ErrNotFound if there is no such quiz.
func (db *DB) BeginAttempt(ctx context.Context, plan AttemptPlan, now time.Time) (id string, err error) {
	attempt := Attempt{
		UserID: plan.UserID, AssignmentID: plan.AssignmentID, Kind: MockAttempt, Title: plan.Title, Back: plan.Back,
		Keys: cmp.Or(plan.Keys, KeysAtSubmission), KeysAt: plan.KeysAt, Deadline: plan.Deadline, StartedAt: now,
	}
	var questions []quizzes.Question
	if plan.QuizID == "" {
		questions, err = db.drawMock(ctx, plan.UserID, now)
	} else {
		attempt.Kind = QuizAttempt
		questions, err = db.quizQuestions(ctx, plan.QuizID)
	}
	if err != nil {
		return "", err
	}
	versions, err := keepVersions(ctx, db.sql, questions...)
	if err != nil {
		return "", err
	}
	err = db.settled(ctx, ofUser(plan.UserID), now, func(tx *sql.Tx) error {
		earlier, err := findAttempts(ctx, tx, `user_id = $1 AND assignment_id = $2 AND kind = $3`, plan.UserID, plan.AssignmentID, attempt.Kind)
		if err != nil {
			return err
		}
		if running := slices.IndexFunc(earlier, Attempt.Running); running >= 0 {
			id = earlier[running].ID
			return nil
		}
		if plan.AttemptsMax > 0 && len(earlier) >= plan.AttemptsMax {
			return ErrNoAttemptsLeft
		}
		id, err = insertAttempt(ctx, tx, attempt, questions, versions)
		return err
	})
	return id, err
}

// BeginRound starts a round of practice or review, and ends the user's earlier one. It fails with ErrNoQuestions.
func (db *DB) BeginRound(ctx context.Context, userID, topic, title string, questions []quizzes.Question, now time.Time) (id string, err error) {
	versions, err := keepVersions(ctx, db.sql, questions...)
	if err != nil {
		return "", err
	}
	err = db.settled(ctx, ofUser(userID), now, func(tx *sql.Tx) error {
		id, err = insertAttempt(ctx, tx, Attempt{UserID: userID, Kind: RoundAttempt, Topic: topic, Title: title, Back: "/practice", Keys: KeysAtOnce, StartedAt: now}, questions, versions)
		if err != nil {
			return err
		}
		earlier, err := findAttempts(ctx, tx, `user_id = $1 AND submitted_at = 0 AND id <> $2`, userID, id)
		for _, attempt := range earlier {
			switch {
			case err != nil || !attempt.IsRound():
			case attempt.Answered == 0:
				_, err = tx.ExecContext(ctx, `DELETE FROM attempts WHERE id = $1`, attempt.ID)
			default:
				err = submit(ctx, tx, attempt, now, now)
			}
		}
		return err
	})
	return id, err
}

// Random returns a source for draws and shuffles that nobody can foresee.
func Random() *mathrand.Rand {
	var seed [32]byte
	_, _ = rand.Read(seed[:]) // It never fails.
	return mathrand.New(mathrand.NewChaCha8(seed))
}

// quizQuestions leaves out the built-in questions that are kept for mocks.
func (db *DB) quizQuestions(ctx context.Context, quizID string) ([]quizzes.Question, error) {
	quiz, err := db.Quiz(ctx, quizID)
	if err != nil {
		return nil, err
	}
	var questions []quizzes.Question
	for _, id := range quiz.Questions {
		question, err := db.Question(ctx, id)
		if err != nil {
			return nil, err
		}
		if !question.Reserved() {
			questions = append(questions, question)
		}
	}
	return questions, nil
}

// drawMock goes by when the user last met each question, whether or not they have seen its key.
func (db *DB) drawMock(ctx context.Context, userID string, now time.Time) ([]quizzes.Question, error) {
	bank, err := db.Questions(ctx, quizzes.BuiltinCourse)
	if err == nil {
		err = db.settle(ctx, ofUser(userID), now)
	}
	if err != nil {
		return nil, err
	}
	seen := map[string]time.Time{}
	_, err = collect(ctx, db.sql, func(rows *sql.Rows) (id string, err error) {
		var at int64
		err = rows.Scan(&id, &at)
		seen[id] = time.Unix(at, 0)
		return id, err
	}, `SELECT question_id, answered_at FROM answers WHERE user_id = $1
		UNION ALL
		SELECT question_id, started_at FROM attempt_questions JOIN attempts ON id = attempt_id WHERE user_id = $1 AND NOT released AND kind IN ($2, $3)
		ORDER BY 2`, userID, MockAttempt, QuizAttempt)
	return study.DrawMock(bank, seen, Random()), err
}

func insertAttempt(ctx context.Context, tx *sql.Tx, a Attempt, questions []quizzes.Question, versions []string) (string, error) {
	if len(questions) == 0 {
		return "", ErrNoQuestions
	}
	id, random := rand.Text(), Random()
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO attempts (id, user_id, kind, title, assignment_id, back, key_policy, keys_at, started_at, deadline, topic)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		id, a.UserID, a.Kind, a.Title, a.AssignmentID, a.Back, a.Keys, unixOrZero(a.KeysAt), a.StartedAt.Unix(), unixOrZero(a.Deadline), a.Topic); err != nil {
		return "", err
	}
	rows := make([][]any, len(questions))
	for position, question := range questions {
		rows[position] = []any{position, question.ID, versions[position], asJSON(study.Layout(question, random))}
	}
	return id, execRows(ctx, tx, rows, `INSERT INTO attempt_questions (attempt_id, position, question_id, version, layout)
		SELECT $1, column1, column2, column3, column4 FROM (VALUES %s) AS asked`, id)
}
