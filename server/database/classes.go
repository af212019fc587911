package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
	_ "time/tzdata" // Classes have time zones, and a container may have no database of them.
)

// ErrLastInstructor means that a class would be left with nobody to teach it.
var ErrLastInstructor = errors.New("a class would have no instructor left")

// teaching selects the IDs of the classes that user $1 teaches. Somebody who has lost the role teaches none.
const teaching = `SELECT class_id FROM class_instructors JOIN users ON users.id = class_instructors.user_id
	WHERE users.id = $1 AND users.role IN ('instructor', 'admin')`

// attending selects the IDs of the classes in which user $1 is a student.
const attending = `SELECT class_id FROM students WHERE user_id = $1`

// Class is a class as one user sees it.
type Class struct {
	ID, Name string
	Zone     *time.Location
	// Code lets anyone with an account join. It is empty while joining is closed.
	Code     string
	Students int
	// Presented has no UserID while nothing is.
	Presented Place
	// Teaches and Attends say what the user is to the class.
	Teaches, Attends bool
}

// A class's code is for a whole room to type, and a seat's for one student to type from paper.
const (
	classCodeLength = 9
	SeatCodeLength  = 12
)

// newCode returns characters that cannot be mistaken for each other.
func newCode(length int) string {
	const alphabet = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
	code := make([]byte, length)
	_, _ = rand.Read(code) // It cannot fail.
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	return string(code)
}

// CreateClass makes a class that is open to joining by code.
func (db *DB) CreateClass(ctx context.Context, instructorID, name string, zone *time.Location) (id string, err error) {
	id = rand.Text()
	return id, db.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO classes (id, name, time_zone, code, created_at) VALUES ($1, $2, $3, $4, $5)`,
			id, name, zone.String(), newCode(classCodeLength), now()); err != nil {
			return err
		}
		return execAll(ctx, tx, []any{id, instructorID}, `INSERT INTO class_instructors (class_id, user_id) VALUES ($1, $2)`)
	})
}

// Class returns a class, whether or not the user is in it, or ErrNotFound.
func (db *DB) Class(ctx context.Context, userID, classID string) (Class, error) {
	return only(db.classes(ctx, `id = $2`, userID, classID))
}

// ClassByCode is like Class.
func (db *DB) ClassByCode(ctx context.Context, userID, code string) (Class, error) {
	return only(db.classes(ctx, `code = $2`, userID, code))
}

// Classes returns those that a user teaches or attends, newest first.
func (db *DB) Classes(ctx context.Context, userID string) ([]Class, error) {
	return db.classes(ctx, `id IN (`+teaching+` UNION `+attending+`)`, userID)
}

func (db *DB) classes(ctx context.Context, condition string, args ...any) (found []Class, err error) {
	err = db.each(ctx, func(rows *sql.Rows) error {
		var class Class
		var zone string
		err := rows.Scan(&class.ID, &class.Name, &zone, &class.Code, &class.Presented.UserID, &class.Presented.Name,
			&class.Students, &class.Teaches, &class.Attends)
		if err == nil {
			class.Zone, err = time.LoadLocation(zone)
		}
		found = append(found, class)
		return err
	}, `SELECT id, name, time_zone, COALESCE(code, ''), COALESCE(presenter_id, ''), presented_place,
			(SELECT COUNT(*) FROM students WHERE class_id = classes.id), id IN (`+teaching+`), id IN (`+attending+`)
		FROM classes WHERE `+condition+` ORDER BY created_at DESC, name, id`, args...)
	return found, err
}

// UpdateClass changes a class's name and time zone. Its dates stay the same instants.
func (db *DB) UpdateClass(ctx context.Context, classID, name string, zone *time.Location) error {
	return db.exec(ctx, `UPDATE classes SET name = $2, time_zone = $3 WHERE id = $1`, classID, name, zone.String())
}

// ReplaceCode ends a class's code, and gives it another if it is to be open.
func (db *DB) ReplaceCode(ctx context.Context, classID string, open bool) error {
	return db.exec(ctx, `UPDATE classes SET code = $2 WHERE id = $1`, classID, sql.NullString{String: newCode(classCodeLength), Valid: open})
}

// DeleteClass deletes a class with its roster and assignments. Its students keep their accounts and their progress in lessons.
func (db *DB) DeleteClass(ctx context.Context, classID string, at time.Time) error {
	if err := db.settleWhere(ctx, `assignment_id IN (SELECT id FROM assignments WHERE class_id = $1) AND `+overdue, classID, at); err != nil {
		return err
	}
	return db.transact(ctx, func(tx *sql.Tx) error {
		return execAll(ctx, tx, []any{classID},
			`DELETE FROM attempts WHERE NOT released AND assignment_id IN (SELECT id FROM assignments WHERE class_id = $1)`,
			`DELETE FROM classes WHERE id = $1`)
	})
}

// Instructors returns who teaches a class.
func (db *DB) Instructors(ctx context.Context, classID string) ([]Account, error) {
	return db.accounts(ctx, `role <> 'student' AND id IN (SELECT user_id FROM class_instructors WHERE class_id = $1)`, classID)
}

// AddInstructor lets a user teach a class, for as long as they have the role.
func (db *DB) AddInstructor(ctx context.Context, classID, userID string) error {
	return db.exec(ctx, `INSERT INTO class_instructors (class_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, classID, userID)
}

// RemoveInstructor also ends their presentation. It returns ErrLastInstructor rather than leave a class with none.
func (db *DB) RemoveInstructor(ctx context.Context, classID, userID string) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		if err := refuseIf(ctx, tx, ErrLastInstructor, teachingAlone+` AND mine.class_id = $2`, userID, classID); err != nil {
			return err
		}
		return execAll(ctx, tx, []any{userID, classID},
			`DELETE FROM class_instructors WHERE user_id = $1 AND class_id = $2`,
			`UPDATE classes SET presenter_id = NULL WHERE presenter_id = $1 AND id = $2`)
	})
}

// teachingAlone selects the IDs of the classes that have no instructor but user $1.
const teachingAlone = `SELECT mine.class_id FROM class_instructors AS mine WHERE mine.user_id = $1 AND NOT EXISTS (
	SELECT 1 FROM class_instructors AS other JOIN users ON users.id = other.user_id
	WHERE other.class_id = mine.class_id AND other.user_id <> $1 AND users.role IN ('instructor', 'admin'))`

// Present shows a place to a class. The zero Place ends the presentation.
func (db *DB) Present(ctx context.Context, classID string, place Place) error {
	return db.exec(ctx, `UPDATE classes SET presenter_id = NULLIF($2, ''), presented_place = $3 WHERE id = $1`, classID, place.UserID, place.Name)
}

// Presented returns the place that is being shown to a class, or ErrNotFound if none is or the viewer is not in the class.
func (db *DB) Presented(ctx context.Context, viewerID, classID string) (Place, error) {
	class, err := db.Class(ctx, viewerID, classID)
	if err == nil && (class.Presented.UserID == "" || !class.Teaches && !class.Attends) {
		return Place{}, ErrNotFound
	}
	return class.Presented, err
}

// MayWatch reports whether the viewer teaches a class that has both the student and the lesson.
func (db *DB) MayWatch(ctx context.Context, viewerID, studentID, lessonID string) (bool, error) {
	return db.exists(ctx, `
		SELECT 1 FROM students JOIN assignments USING (class_id)
		WHERE class_id IN (`+teaching+`) AND students.user_id = $2 AND kind = 'lesson' AND content_id = $3`, viewerID, studentID, lessonID)
}
