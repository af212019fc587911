package database

import (
	"context"
	"database/sql"
	"time"

	"glassplane/quizzes"
)

// QuestionReport is what a student finds wrong with a question.
type QuestionReport struct {
	UserID string
	// Question is in the wording that they saw.
	Question quizzes.Question
	// AssignmentID is empty unless they met it in one.
	AssignmentID    string
	Reason, Comment string
	At              time.Time
}

// ReportQuestion stores a report, in place of the user's earlier one on that question.
func (db *DB) ReportQuestion(ctx context.Context, report QuestionReport) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		versions, err := keepVersions(ctx, tx, report.Question)
		if err != nil {
			return err
		}
		course, _ := quizzes.SplitID(report.Question.ID)
		_, err = tx.ExecContext(ctx, `
			INSERT INTO question_reports (user_id, question_id, course_id, version, assignment_id, reason, comment, reported_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (user_id, question_id) DO UPDATE SET version = excluded.version, assignment_id = excluded.assignment_id,
				reason = excluded.reason, comment = excluded.comment, reported_at = excluded.reported_at, resolved = FALSE`,
			report.UserID, report.Question.ID, course, versions[0], report.AssignmentID, report.Reason, report.Comment, report.At.Unix())
		return err
	})
}

// CourseReports returns the open reports on a course's questions, newest first.
func (db *DB) CourseReports(ctx context.Context, courseID string) ([]QuestionReport, error) {
	return db.reports(ctx, `course_id = $1 AND NOT resolved`, courseID)
}

// AssignmentReports returns the reports that were made in an assignment, newest first. Whether an author has closed them does not matter to its marks.
func (db *DB) AssignmentReports(ctx context.Context, assignmentID string) ([]QuestionReport, error) {
	return db.reports(ctx, `assignment_id = $1`, assignmentID)
}

// ResolveReports closes the reports on a question that were made up to a time.
func (db *DB) ResolveReports(ctx context.Context, questionID string, until time.Time) error {
	_, err := db.sql.ExecContext(ctx, `UPDATE question_reports SET resolved = TRUE WHERE question_id = $1 AND reported_at <= $2`, questionID, until.Unix())
	return err
}

func (db *DB) reports(ctx context.Context, where, arg string) ([]QuestionReport, error) {
	return collect(ctx, db.sql, func(rows *sql.Rows) (report QuestionReport, err error) {
		err = rows.Scan(&report.UserID, fromJSON{&report.Question}, &report.AssignmentID, &report.Reason, &report.Comment, instant{&report.At})
		return report, err
	}, `SELECT user_id, body, assignment_id, reason, comment, reported_at FROM question_reports JOIN question_versions USING (version)
		WHERE `+where+` ORDER BY reported_at DESC LIMIT 1000`, arg)
}
