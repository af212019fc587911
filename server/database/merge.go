package database

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// mergedFolder starts the name of the folder in which a merge puts files.
const mergedFolder = "merged"

// IsMerged reports whether a file is in a folder that a merge makes. Those may not all fit in the workspace.
var IsMerged = regexp.MustCompile(`^` + mergedFolder + `(-\d+)?/`).MatchString

// MergeGuest moves a guest's work into an account, and deletes the guest. Neither may have a live sandbox.
func (db *DB) MergeGuest(ctx context.Context, guestID, accountID string) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		both := []any{guestID, accountID}
		shared, err := collect(ctx, tx, func(rows *sql.Rows) (name string, err error) {
			err = rows.Scan(&name)
			return name, err
		}, `SELECT place FROM clusters WHERE user_id = $1 INTERSECT SELECT place FROM clusters WHERE user_id = $2`, both...)
		if err != nil {
			return err
		}
		for _, name := range shared {
			if err := mergePlace(ctx, tx, Place{guestID, name}, Place{accountID, name}); err != nil {
				return err
			}
		}
		// Attempts at a question are numbered in order, so the guest's follow the account's.
		// They are negative in between, so that no two collide.
		statements := []string{`
			UPDATE answers SET attempt = -attempt - (
				SELECT COALESCE(MAX(attempt), 0) FROM answers AS kept WHERE kept.user_id = $2 AND kept.question_id = answers.question_id)
			WHERE user_id = $1`,
			`UPDATE answers SET user_id = $2, attempt = -attempt WHERE user_id = $1`}
		for _, p := range personalTables {
			if !p.staysBehind {
				statements = append(statements, p.move())
			}
		}
		if err := execAll(ctx, tx, both, statements...); err != nil {
			return err
		}
		return execAll(ctx, tx, []any{guestID}, `DELETE FROM users WHERE id = $1 AND role = 'guest'`)
	})
}

// move is the statement that gives user $1's rows to user $2.
func (p personal) move() string {
	statement := `UPDATE ` + p.table + ` SET user_id = $2 WHERE user_id = $1`
	if p.key == nil {
		return statement
	}
	statement += ` AND NOT EXISTS (SELECT 1 FROM ` + p.table + ` AS kept WHERE kept.user_id = $2`
	for _, column := range p.key {
		statement += fmt.Sprintf(` AND kept.%s = %s.%[1]s`, column, p.table)
	}
	return statement + `)`
}

// mergePlace leaves one of two sandboxes at a place: the account's, unless commands were run only in the guest's.
// The other's files join it in a folder. If the other was used at all, it is also set aside whole, where the user's export has it.
func mergePlace(ctx context.Context, tx *sql.Tx, guest, account Place) error {
	used := map[Place]bool{}
	for _, place := range []Place{guest, account} {
		var found bool
		if err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM histories WHERE user_id = $1 AND place = $2 AND commands NOT IN ('[]', 'null'))`,
			place.UserID, place.Name).Scan(&found); err != nil {
			return err
		}
		used[place] = found
	}
	kept, other := account, guest
	if used[guest] && !used[account] {
		kept, other = guest, account
	}
	hadOwnFiles, err := mergeFiles(ctx, tx, kept, other)
	if err != nil {
		return err
	}
	for _, table := range []string{"clusters", "files", "histories"} {
		if used[other] || hadOwnFiles {
			_, err = tx.ExecContext(ctx, `UPDATE `+table+` SET place = $3 WHERE user_id = $1 AND place = $2`,
				other.UserID, other.Name, "merged/"+guest.UserID+"/"+other.Name)
		} else {
			_, err = tx.ExecContext(ctx, `DELETE FROM `+table+` WHERE user_id = $1 AND place = $2`, other.UserID, other.Name)
		}
		if err != nil {
			return err
		}
	}
	if lessonID, isLesson := other.Lesson(); isLesson { // The version must be that of the cluster.
		if err := execAll(ctx, tx, []any{other.UserID, lessonID}, `DELETE FROM lesson_visits WHERE user_id = $1 AND lesson_id = $2`); err != nil {
			return err
		}
	}
	return execAll(ctx, tx, []any{other.UserID, other.Name},
		`DELETE FROM kubeconfigs WHERE user_id = $1 AND place = $2`, `DELETE FROM terminals WHERE user_id = $1 AND place = $2`)
}

type storedFile struct {
	name    string
	content []byte
}

// mergeFiles copies the files whose contents the kept place lacks, and reports whether there were any.
func mergeFiles(ctx context.Context, tx *sql.Tx, kept, other Place) (found bool, err error) {
	read := func(place Place) ([]storedFile, error) {
		return collect(ctx, tx, func(rows *sql.Rows) (file storedFile, err error) {
			err = rows.Scan(&file.name, &file.content)
			return file, err
		}, `SELECT name, content FROM files WHERE user_id = $1 AND place = $2 ORDER BY name`, place.UserID, place.Name)
	}
	have, err := read(kept)
	if err != nil {
		return false, err
	}
	coming, err := read(other)
	if err != nil {
		return false, err
	}
	folder := mergedFolder
	for n := 2; slices.ContainsFunc(have, func(file storedFile) bool { return strings.HasPrefix(file.name+"/", folder+"/") }); n++ {
		folder = fmt.Sprint(mergedFolder, "-", n)
	}
	for _, file := range coming {
		if len(file.content) == 0 || slices.ContainsFunc(have, func(had storedFile) bool { return bytes.Equal(had.content, file.content) }) {
			continue
		}
		found = true
		if err := execAll(ctx, tx, []any{kept.UserID, kept.Name, folder + path.Clean("/"+file.name), file.content},
			`INSERT INTO files (user_id, place, name, content) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`); err != nil {
			return false, err
		}
	}
	return found, nil
}
