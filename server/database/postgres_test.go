package database

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glassplane/quizzes"
	"glassplane/server/database/databasetest"
)

func mustOpen(t *testing.T, where string) *DB {
	t.Helper()
	db, err := Open(t.Context(), where)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

var twoOptions = quizzes.Question{ID: "q", Stem: "Which?", Options: []quizzes.Option{{Text: "a", Correct: true}, {Text: "b"}}}

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	where := databasetest.Postgres(t)
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() {
			db, err := Open(t.Context(), where)
			if err == nil {
				_, _, err = db.CreateUser(t.Context(), "", Guest)
				err = errors.Join(err, db.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
}

func TestRacingWritersLoseNothingAndRepeatNothing(t *testing.T) {
	const racers = 8
	db, ctx := mustOpen(t, databasetest.New(t)), t.Context()
	user, _, err := db.CreateUser(ctx, "", Guest)
	succeed(t, err, db.PublishCourse(ctx, Publication{Course: Course{ID: "C"}, Questions: []quizzes.Question{twoOptions}, Quizzes: []Quiz{{"quiz", "Quiz", []string{"q"}}}}))
	var racing sync.WaitGroup
	var attempts sync.Map
	for range racers {
		racing.Go(func() {
			id, err := db.BeginAttempt(ctx, AttemptPlan{UserID: user.ID, QuizID: "quiz"}, time.Now())
			attempts.Store(id, true)
			if err := errors.Join(err, db.Answer(ctx, user.ID, twoOptions, []int{0}, time.Now())); err != nil {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	history, err := db.AnswerHistory(ctx, user.ID, time.Now())
	begun := 0
	for range attempts.Range {
		begun++
	}
	if err != nil || len(history) != racers || begun != 1 {
		t.Errorf("got %d answers and %d attempts (%v), want %d and 1", len(history), begun, err, racers)
	}
}

func TestACopyHoldsEverythingAndOverwritesNobody(t *testing.T) {
	target, source, ctx := mustOpen(t, databasetest.Postgres(t)), mustOpen(t, t.TempDir()), t.Context()
	user, token, err := source.CreateUser(ctx, "Student 1", Student)
	place := Place{user.ID, Playground}
	succeed(t, err,
		source.SaveCluster(ctx, place, Cluster{Snapshot: []byte{0, 0xff}, Pace: "fast", Paused: true}),
		source.SaveFiles(ctx, place, map[string][]byte{"empty": nil, "é.txt": []byte("ü")}, nil),
		source.CompleteTask(ctx, user.ID, "lesson", "task"),
		source.Answer(ctx, user.ID, twoOptions, []int{0}, time.Now()),
		target.PublishCourse(ctx, Publication{Course: Course{ID: quizzes.BuiltinCourse}}),
	)

	copied, err := source.CopyTo(ctx, target)
	succeed(t, err)
	if !strings.Contains(fmt.Sprint(copied), "{files 2}") {
		t.Errorf("the copy reports %v", copied)
	}
	for what, read := range map[string]func(*DB) (any, error){
		"session":  func(db *DB) (any, error) { return db.SessionUser(ctx, token) },
		"cluster":  func(db *DB) (any, error) { return db.Cluster(ctx, place) },
		"progress": func(db *DB) (any, error) { return db.Progress(ctx, user.ID) },
		"answers":  func(db *DB) (any, error) { return db.AnswerHistory(ctx, user.ID, time.Now()) },
		"files": func(db *DB) (any, error) {
			files, err := db.Files(ctx, place)
			return fmt.Sprintf("%q", files), err
		},
	} {
		want, wantErr := read(source)
		got, err := read(target)
		if succeed(t, wantErr, err); !reflect.DeepEqual(got, want) {
			t.Errorf("the %s: got %v, want %v", what, got, want)
		}
	}
	if _, err := source.CopyTo(ctx, target); err == nil || !strings.Contains(err.Error(), "already has users") {
		t.Errorf("a second copy gave %v", err)
	}
}

func TestACopyThatFailsStoresNothing(t *testing.T) {
	target, source, ctx := mustOpen(t, databasetest.Postgres(t)), mustOpen(t, t.TempDir()), t.Context()
	user, token, err := source.CreateUser(ctx, "", Guest)
	succeed(t, err, source.CompleteTask(ctx, user.ID, "lesson", "not\x00text"))
	if _, err := source.CopyTo(ctx, target); !IsBadText(err) || !strings.Contains(err.Error(), "task_completions") {
		t.Errorf("got %v", err)
	}
	if _, err := target.SessionUser(ctx, token); !errors.Is(err, ErrNotFound) {
		t.Errorf("the user was copied all the same: %v", err)
	}
}

// A trigger stands in for the disk, and raises the error that a full one does.
func TestAFullDiskUnderPostgreSQLIsToldApart(t *testing.T) {
	db, ctx := mustOpen(t, databasetest.Postgres(t)), t.Context()
	user, _, err := db.CreateUser(ctx, "", Guest)
	place := Place{user.ID, Playground}
	succeed(t, err, db.SaveFiles(ctx, place, map[string][]byte{"kept": []byte("text")}, nil))
	for _, statement := range []string{
		`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`,
		`CREATE TRIGGER no_room BEFORE INSERT ON files EXECUTE FUNCTION no_room()`,
	} {
		_, err := db.sql.ExecContext(ctx, statement)
		succeed(t, err)
	}
	if err := db.SaveFiles(ctx, place, map[string][]byte{"new": nil}, []string{"kept"}); !IsFull(err) || IsAway(err) {
		t.Fatalf("got %v", err)
	}
	if files, err := db.Files(ctx, place); err != nil || len(files) != 1 || string(files["kept"]) != "text" {
		t.Errorf("got %q, %v", files, err)
	}
}

func TestABadURLIsNotRepeated(t *testing.T) {
	if _, err := Open(t.Context(), "postgres://user:hunter2@[bad"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestASecondServerIsRefusedUntilTheFirstHasStopped(t *testing.T) {
	where := databasetest.Postgres(t)
	first, err := Own(t.Context(), where, 0)
	succeed(t, err)
	if _, err := Own(t.Context(), where, 0); err == nil || !strings.Contains(err.Error(), "another Glassplane server") {
		t.Errorf("got %v", err)
	}
	succeed(t, first.Close())
	// PostgreSQL notices a closed connection a moment later.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if second, err := Own(t.Context(), where, 0); err == nil {
			succeed(t, second.Close())
			return
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func TestAWholeClassArrivesAtOnceThroughSeveralReplicas(t *testing.T) {
	const students = 150
	where, ctx := databasetest.Postgres(t), t.Context()
	replicas := []*DB{mustOpen(t, where), mustOpen(t, where), mustOpen(t, where)}
	instructor, _, err := replicas[0].CreateUser(ctx, "Instructor 1", Instructor)
	succeed(t, err)
	class, err := replicas[0].CreateClass(ctx, instructor.ID, "Class 1", time.UTC)
	succeed(t, err)
	var arriving sync.WaitGroup
	var namesakes atomic.Int32
	for i := range students {
		arriving.Go(func() {
			db, login := replicas[i%len(replicas)], fmt.Sprint("student", i)
			guest, _, err := db.CreateUser(ctx, "", Guest)
			_, registerErr := db.Register(ctx, Registration{GuestID: guest.ID, Name: login, Login: login}, time.Now())
			if err := errors.Join(err, registerErr, db.Join(ctx, class, Account{User: guest, Login: login})); err != nil {
				t.Error(err)
			}
			if err := db.Rename(ctx, guest.ID, login, "same"); err == nil {
				namesakes.Add(1)
			} else if !errors.Is(err, ErrLoginTaken) {
				t.Error(err)
			}
		})
	}
	arriving.Wait()
	if seated, err := seats(ctx, replicas[0].sql, `class_id = $1`, class); len(seated) != students || namesakes.Load() != 1 {
		t.Errorf("%d have a seat (%v), and %d took the same login", len(seated), err, namesakes.Load())
	}
}
