package database

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"time"
)

// An attempt is settled when it has been submitted if its time has ended, and released if its keys are due.
// Whoever reads or changes attempts first settles those, and no others. So nobody waits for a stranger's marks, and a deadline
// holds although the server was down when it passed. SettleAbandoned sees to those that nobody reads.

// overdue is a condition on attempts, given the time as $2.
const overdue = `NOT released AND ((submitted_at = 0 AND deadline BETWEEN 1 AND $2) OR (submitted_at > 0 AND keys_at BETWEEN 1 AND $2))`

// unsettled is a condition on attempts, given the scope's value as $1 and the time as $2.
func (s scope) unsettled() string {
	return s.column + ` = $1 AND $1 <> '' AND ` + overdue
}

// settle comes before reading. Each attempt has a transaction of its own, so that a school's deadline holds up no other write for long.
func (db *DB) settle(ctx context.Context, attempts scope, now time.Time) error {
	return db.settleWhere(ctx, attempts.unsettled(), attempts.value, now)
}

// SettleAbandoned settles every attempt that is due, so that progress and exports count those whose students never came back.
func (db *DB) SettleAbandoned(ctx context.Context, now time.Time) error {
	return db.settleWhere(ctx, `id <> $1 AND `+overdue, "", now)
}

func (db *DB) settleWhere(ctx context.Context, condition, value string, now time.Time) error {
	due, err := collectSet(ctx, db.sql, `SELECT id FROM attempts WHERE `+condition, value, now.Unix())
	for id := range due {
		if err == nil {
			err = db.settled(ctx, withID(id), now, func(*sql.Tx) error { return nil })
		}
	}
	return err
}

// settled settles attempts and runs work, in one transaction.
func (db *DB) settled(ctx context.Context, attempts scope, now time.Time, work func(*sql.Tx) error) error {
	return db.transactOn(ctx, attempts, func(tx *sql.Tx) error {
		due, err := findAttempts(ctx, tx, attempts.unsettled(), attempts.value, now.Unix())
		for _, attempt := range due {
			if err == nil && attempt.Running() {
				err = submit(ctx, tx, attempt, attempt.Deadline, now)
			} else if err == nil {
				err = submit(ctx, tx, attempt, attempt.SubmittedAt, now) // Only its release is left to do.
			}
		}
		if err != nil {
			return err
		}
		return work(tx)
	})
}

// submit marks an attempt, and releases it unless its keys are held back.
func submit(ctx context.Context, tx *sql.Tx, attempt Attempt, at, now time.Time) error {
	attempt.SubmittedAt = at
	attempt.Released = attempt.Keys != KeysLater || (!attempt.KeysAt.IsZero() && !attempt.KeysAt.After(now))
	result, err := tx.ExecContext(ctx, `UPDATE attempts SET submitted_at = $2, released = $3 WHERE id = $1 AND NOT released`, attempt.ID, at.Unix(), attempt.Released)
	if err != nil {
		return err
	}
	if changed, err := result.RowsAffected(); changed == 0 {
		return err // It has been deleted, or has passed to an account and been released under that one's lock.
	}
	if attempt.IsRound() {
		if _, err := tx.ExecContext(ctx, `DELETE FROM attempt_questions WHERE attempt_id = $1 AND chosen = '[]'`, attempt.ID); err != nil {
			return err
		}
	}
	questions, err := attemptQuestions(ctx, tx, `q.attempt_id = $1`, attempt.ID)
	if err == nil {
		err = mark(ctx, tx, attempt, questions)
	}
	if err != nil || !attempt.Released {
		return err
	}
	return release(ctx, tx, attempt, questions)
}

// mark brings the stored marks of some of an attempt's questions up to date.
func mark(ctx context.Context, tx *sql.Tx, attempt Attempt, questions []AttemptQuestion) error {
	var changed []string
	for _, question := range questions {
		pending := attempt.Running() && (attempt.Keys != KeysAtOnce || len(question.Chosen) == 0)
		if !pending && question.Correct != question.earnsMark() {
			changed = append(changed, strconv.Itoa(question.Position))
		}
	}
	if changed == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `UPDATE attempt_questions SET correct = NOT correct WHERE attempt_id = $1 AND position IN (`+strings.Join(changed, ",")+`)`, attempt.ID)
	return err
}

// release adds a marked attempt's answers to its student's others.
func release(ctx context.Context, tx *sql.Tx, attempt Attempt, questions []AttemptQuestion) error {
	var rows [][]any
	for _, question := range questions {
		if attempt.Keys != KeysAtOnce || len(question.Chosen) == 0 { // The others were added as they were given.
			rows = append(rows, []any{question.Position, choiceText(question.Question, question.Chosen)})
		}
	}
	return execRows(ctx, tx, rows, `
		INSERT INTO answers (user_id, question_id, attempt, choice, correct, answered_at, attempt_id)
		SELECT a.user_id, q.question_id, (SELECT COALESCE(MAX(attempt), 0) + 1 FROM answers WHERE user_id = a.user_id AND question_id = q.question_id),
			given.column2, q.correct, a.submitted_at, a.id
		FROM (VALUES %s) AS given CROSS JOIN attempts a CROSS JOIN attempt_questions q
		WHERE a.id = $1 AND q.attempt_id = $1 AND q.position = given.column1`, attempt.ID)
}
