package database

import (
	"context"
	"database/sql"
	"time"
)

// Regrade is an instructor's key for one version of a question, within one assignment.
type Regrade struct {
	// Accepted are sorted indexes of options. Any one of them earns the mark, or for a multi-select question exactly all.
	Accepted []int
	// Everyone earns the mark, whatever they chose.
	Everyone bool
}

// SetRegrade marks an assignment's attempts again, and holds for those to come. Nil goes back to the question's own key.
func (db *DB) SetRegrade(ctx context.Context, assignmentID, version string, regrade *Regrade, now time.Time) error {
	if err := db.settle(ctx, ofAssignment(assignmentID), now); err != nil {
		return err
	}
	return db.settled(ctx, ofAssignment(assignmentID), now, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM regrades WHERE assignment_id = $1 AND version = $2`, assignmentID, version); err != nil {
			return err
		}
		if regrade != nil {
			if _, err := tx.ExecContext(ctx, `INSERT INTO regrades (assignment_id, version, accepted, everyone) VALUES ($1, $2, $3, $4)`,
				assignmentID, version, asJSON(regrade.Accepted), regrade.Everyone); err != nil {
				return err
			}
		}
		// The others have no marks yet.
		attempts, err := findAttempts(ctx, tx, `assignment_id = $1 AND (submitted_at > 0 OR key_policy = $2)`, assignmentID, KeysAtOnce)
		for _, attempt := range attempts {
			if err == nil {
				err = markAgain(ctx, tx, attempt, version)
			}
		}
		return err
	})
}

// markAgain also corrects the answer in its student's history, if it is there yet.
func markAgain(ctx context.Context, tx *sql.Tx, attempt Attempt, version string) error {
	questions, err := attemptQuestions(ctx, tx, `q.attempt_id = $1 AND q.version = $2`, attempt.ID, version)
	if err != nil || len(questions) == 0 {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE answers SET correct = $4 WHERE user_id = $1 AND question_id = $2 AND attempt_id = $3 AND correct <> $4`,
		attempt.UserID, questions[0].ID, attempt.ID, questions[0].earnsMark()); err != nil {
		return err
	}
	return mark(ctx, tx, attempt, questions)
}

// AssignmentHeading returns an assignment's title and the ID of its class, or ErrNotFound.
func (db *DB) AssignmentHeading(ctx context.Context, id string) (title, classID string, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT title, class_id FROM assignments WHERE id = $1`, id).Scan(&title, &classID)
	return title, classID, err
}
