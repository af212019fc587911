package database

import (
	"cmp"
	"context"
	"database/sql"
	"strings"
	"unicode/utf8"
)

// personal says what happens to a table that refers to users. A test checks that none is missing.
type personal struct {
	table string
	// key holds the columns that, with the user, are unique. When a guest is merged, the account's row stands if both have one.
	key []string
	// staysBehind rows are not moved in a merge: guests have none, or they end with the guest, or MergeGuest sees to them.
	staysBehind bool
	// query selects user $1's rows for their export, if that is not all of them.
	query string
}

var personalTables = []personal{
	{table: "users", staysBehind: true, query: `SELECT id, name, login, role, created_at FROM users WHERE id = $1`},
	{table: "sessions", staysBehind: true},
	{table: "identities", staysBehind: true},
	{table: "resets", staysBehind: true},

	{table: "clusters", key: []string{"place"}},
	{table: "files", key: []string{"place", "name"}},
	{table: "histories", key: []string{"place"}},
	{table: "terminals", key: []string{"place", "number"}},
	{table: "kubeconfigs"},
	{table: "runs"},
	{table: "lesson_visits", key: []string{"lesson_id"}},
	{table: "task_completions", key: []string{"lesson_id", "task_id"}},

	{table: "answers", staysBehind: true},
	{table: "attempts"},
	// Keys may be held back, so which are correct is left to answers. A choice counts options in the author's order, which can hint at the key.
	{table: "attempt_questions", staysBehind: true, query: `
		SELECT attempt_id, position, question_id, CASE WHEN released THEN chosen END AS chosen, flagged
		FROM attempt_questions JOIN attempts ON id = attempt_id WHERE user_id = $1`},
	{table: "bookmarks", key: []string{"question_id"}},
	{table: "exam_dates", key: []string{}},
	// The version is left out, because it is a hash of the question with its key.
	{table: "question_reports", key: []string{"question_id"}, query: `
		SELECT question_id, assignment_id, reason, comment, reported_at, resolved FROM question_reports WHERE user_id = $1`},

	{table: "classes", staysBehind: true, query: `SELECT id, name, time_zone FROM classes WHERE id IN (` + teaching + ` UNION ` + attending + `)`},
	{table: "class_instructors", staysBehind: true},
	{table: "students", staysBehind: true},
	{table: "extensions", staysBehind: true, query: `SELECT extensions.* FROM extensions JOIN students ON id = student_id WHERE user_id = $1`},
	{table: "help_requests", staysBehind: true},

	{table: "draft_authors", staysBehind: true},
	{table: "draft_uploads", staysBehind: true},
	{table: "course_versions", staysBehind: true},
}

// PersonalData gives every row that is about a user, table by table, without the hashes of their secrets. It holds one row at a time.
// Bytes are text if they are UTF-8, and otherwise {"base64": …} once they are JSON.
func (db *DB) PersonalData(ctx context.Context, userID string, give func(table string, row map[string]any) error) error {
	for _, p := range personalTables {
		err := db.each(ctx, func(rows *sql.Rows) error {
			row, err := scanAny(rows)
			if err != nil {
				return err
			}
			return give(p.table, row)
		}, cmp.Or(p.query, `SELECT * FROM `+p.table+` WHERE user_id = $1`), userID)
		if err != nil {
			return err
		}
	}
	return nil
}

func scanAny(rows *sql.Rows) (map[string]any, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(columns))
	for i := range values {
		values[i] = &values[i]
	}
	if err := rows.Scan(values...); err != nil {
		return nil, err
	}
	row := map[string]any{}
	for i, column := range columns {
		switch bytes, isBytes := values[i].([]byte); {
		case strings.HasSuffix(column, "_hash"):
		case isBytes && utf8.Valid(bytes):
			row[column] = string(bytes)
		case isBytes:
			row[column] = map[string][]byte{"base64": bytes}
		default:
			row[column] = values[i]
		}
	}
	return row, nil
}

// DeleteUser deletes a user with everything about them, and the empty classes that they alone teach.
// It returns ErrLastAdmin, or ErrLastInstructor if such a class has students.
func (db *DB) DeleteUser(ctx context.Context, userID string) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		if err := keepAnAdmin(ctx, tx, userID); err != nil {
			return err
		}
		if err := refuseIf(ctx, tx, ErrLastInstructor, `SELECT 1 FROM students WHERE class_id IN (`+teachingAlone+`)`, userID); err != nil {
			return err
		}
		return execAll(ctx, tx, []any{userID}, `DELETE FROM classes WHERE id IN (`+teachingAlone+`)`, `DELETE FROM users WHERE id = $1`)
	})
}
