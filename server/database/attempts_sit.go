package database

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"
)

// The reasons that a change to an attempt is refused.
var (
	ErrSubmitted    = errors.New("the attempt has been submitted")
	ErrNoSuchOption = errors.New("the question has no such option")
)

// clockSkewMax is how far ahead a choice may be dated. The page takes its time from whichever replica answered last.
const clockSkewMax = 5 * time.Second

// AttemptChange is what a student did to one question of an attempt. A nil field is left as it is.
type AttemptChange struct {
	Position int
	// Places are the chosen options' places in the question's Layout. An empty list takes the answer back.
	Places []int
	// At is when they chose. A choice that was held up on its way does not replace one that was made after it.
	At      time.Time
	Flagged *bool
}

// ChangeAttempt saves a change to a user's running attempt. It fails with ErrNotFound, ErrSubmitted or ErrNoSuchOption.
func (db *DB) ChangeAttempt(ctx context.Context, userID, id string, change AttemptChange, now time.Time) error {
	return db.settled(ctx, withID(id), now, func(tx *sql.Tx) error {
		attempt, err := findAttempt(ctx, tx, id)
		switch {
		case err != nil:
			return err
		case attempt.UserID != userID:
			return ErrNotFound
		case !attempt.Running():
			return ErrSubmitted
		}
		found, err := attemptQuestions(ctx, tx, `q.attempt_id = $1 AND q.position = $2`, id, change.Position)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return ErrNotFound
		}
		if change.Flagged != nil {
			if _, err := tx.ExecContext(ctx, `UPDATE attempt_questions SET flagged = $3 WHERE attempt_id = $1 AND position = $2`,
				id, change.Position, *change.Flagged); err != nil {
				return err
			}
		}
		if change.Places == nil {
			return nil
		}
		return choose(ctx, tx, attempt, found[0], change, now)
	})
}

func choose(ctx context.Context, tx *sql.Tx, attempt Attempt, question AttemptQuestion, change AttemptChange, now time.Time) (err error) {
	marked := attempt.Keys == KeysAtOnce
	if marked && (len(question.Chosen) > 0 || len(change.Places) == 0) {
		return nil // The first answer stands.
	}
	if question.Chosen, err = ChosenOptions(question.Layout, change.Places, question.Multiple); err != nil {
		return err
	}
	question.Correct = marked && question.earnsMark()
	if change.At.IsZero() || change.At.After(now.Add(clockSkewMax)) {
		change.At = now
	}
	if _, err := tx.ExecContext(ctx, `
		UPDATE attempt_questions SET chosen = $3, chosen_at_ms = $4, correct = $5 WHERE attempt_id = $1 AND position = $2 AND chosen_at_ms <= $4`,
		attempt.ID, question.Position, asJSON(question.Chosen), max(0, change.At.UnixMilli()), question.Correct); err != nil || !marked {
		return err
	}
	return insertAnswer(ctx, tx, attempt.UserID, attempt.ID, question.Question, question.Chosen, question.Correct, now)
}

// ChosenOptions turns places in a layout into sorted indexes of options, or fails with ErrNoSuchOption.
func ChosenOptions(layout, places []int, multiple bool) ([]int, error) {
	chosen := []int{}
	for _, place := range places {
		if place < 0 || place >= len(layout) || slices.Contains(chosen, layout[place]) || (len(chosen) > 0 && !multiple) {
			return nil, ErrNoSuchOption
		}
		chosen = append(chosen, layout[place])
	}
	slices.Sort(chosen)
	return chosen, nil
}

// SubmitAttempt ends a user's attempt, unless it has ended. It fails with ErrNotFound.
func (db *DB) SubmitAttempt(ctx context.Context, userID, id string, now time.Time) error {
	return db.settled(ctx, withID(id), now, func(tx *sql.Tx) error {
		attempt, err := findAttempt(ctx, tx, id)
		if err == nil && attempt.UserID != userID {
			err = ErrNotFound
		}
		if err != nil || !attempt.Running() {
			return err
		}
		return submit(ctx, tx, attempt, now, now)
	})
}

// SetAttemptDeadline moves or, with a zero time, removes the deadline of an attempt that is still running at now.
func (db *DB) SetAttemptDeadline(ctx context.Context, id string, deadline, now time.Time) error {
	if !deadline.IsZero() && deadline.Before(now) {
		deadline = now // Answers have been taken until now.
	}
	return db.settled(ctx, withID(id), now, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE attempts SET deadline = $2 WHERE id = $1 AND submitted_at = 0`, id, unixOrZero(deadline))
		return err
	})
}

// SetKeysAt sets when an assignment's attempts show their keys, if they have KeysLater and do not yet. A zero time withholds them.
func (db *DB) SetKeysAt(ctx context.Context, assignmentID string, at time.Time) error {
	_, err := db.sql.ExecContext(ctx, `UPDATE attempts SET keys_at = $2 WHERE assignment_id = $1 AND NOT released`, assignmentID, unixOrZero(at))
	return err
}
