package database

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"glassplane/quizzes"
	"glassplane/server/database/databasetest"
)

// examHall is three replicas' views of one database, which has a quiz whose keys are the first options.
type examHall struct {
	t        *testing.T
	replicas [3]*DB
	began    time.Time
}

const examQuestions = 5

func newExamHall(t *testing.T) *examHall {
	where, hall := databasetest.New(t), &examHall{t: t, began: time.Now()}
	for i := range hall.replicas {
		hall.replicas[i] = mustOpen(t, where)
	}
	hall.publish("first")
	return hall
}

func (h *examHall) publish(wording string) {
	course := Publication{Course: Course{ID: quizzes.BuiltinCourse, Digest: wording}, Quizzes: []Quiz{{ID: "quiz"}}}
	course.Lessons = []PublishedLesson{{Lesson: Lesson{ID: "lesson", Title: wording}}}
	for i := range examQuestions {
		question := twoOptions
		question.ID, question.Stem, question.Ordered = fmt.Sprint("q", i), wording, true
		course.Questions, course.Quizzes[0].Questions = append(course.Questions, question), append(course.Quizzes[0].Questions, question.ID)
	}
	succeed(h.t, h.replicas[0].PublishCourse(h.t.Context(), course))
}

// begin starts a new student's attempt, which ends an hour after the hall began.
func (h *examHall) begin(db *DB) (userID, id string) {
	user, _, err := db.CreateUser(h.t.Context(), "", Guest)
	succeed(h.t, err)
	id, err = db.BeginAttempt(h.t.Context(), AttemptPlan{UserID: user.ID, AssignmentID: "A", QuizID: "quiz", Deadline: h.began.Add(time.Hour)}, h.began)
	succeed(h.t, err)
	return user.ID, id
}

func TestAReplicaSeesWhatAnotherPublishes(t *testing.T) {
	hall, ctx := newExamHall(t), t.Context()
	db := hall.replicas[1]
	_, earlier := hall.begin(db)
	for _, wording := range []string{"first", "second"} {
		hall.publish(wording)
		_, id := hall.begin(db)
		bank, bankErr := db.Questions(ctx, quizzes.BuiltinCourse)
		titles, titlesErr := db.LessonTitles(ctx, quizzes.BuiltinCourse)
		_, asked, askedErr := db.Attempt(ctx, id, hall.began)
		_, kept, keptErr := db.Attempt(ctx, earlier, hall.began)
		succeed(t, bankErr, titlesErr, askedErr, keptErr)
		if got, want := []string{bank[0].Stem, titles["lesson"], asked[0].Stem, kept[0].Stem}, []string{wording, wording, wording, "first"}; !slices.Equal(got, want) {
			t.Errorf("the bank, the lesson, a new attempt and an old one say %q, want %q", got, want)
		}
	}
}

func TestAnOlderChoiceNeverReplacesANewerOne(t *testing.T) {
	hall, ctx := newExamHall(t), t.Context()
	user, id := hall.begin(hall.replicas[0])
	at := func(seconds time.Duration) time.Time { return hall.began.Add(seconds * time.Second) }
	older, newer := AttemptChange{Places: []int{0}, At: at(10)}, AttemptChange{Places: []int{1}, At: at(11)}
	for i, step := range []struct {
		change AttemptChange
		now    time.Time
		want   int
	}{
		{older, at(10), 0},
		{newer, at(8), 1},  // This replica's clock is behind.
		{older, at(40), 1}, // This one had stalled, with a copy of the first request.
	} {
		succeed(t, hall.replicas[i].ChangeAttempt(ctx, user, id, step.change, step.now))
		_, questions, err := hall.replicas[0].Attempt(ctx, id, step.now)
		succeed(t, err)
		if !slices.Equal(questions[0].Chosen, []int{step.want}) {
			t.Errorf("after step %d the choice is %v, want %d", i, questions[0].Chosen, step.want)
		}
	}
}

func TestReplicasAgreeOnAttemptsThatEndTogether(t *testing.T) {
	const students = 30
	hall, ctx := newExamHall(t), t.Context()
	before, after := hall.began.Add(time.Hour-time.Second), hall.began.Add(time.Hour)
	users, ids := make([]string, students), make([]string, students)
	for i := range students {
		users[i], ids[i] = hall.begin(hall.replicas[i%3])
		succeed(t, hall.replicas[0].ChangeAttempt(ctx, users[i], ids[i], AttemptChange{Position: 0, Places: []int{0}}, hall.began))
	}
	_, questions, err := hall.replicas[0].Attempt(ctx, ids[0], hall.began)
	succeed(t, err)

	// Every replica ends every attempt, while a last answer comes in and the instructor gives everyone the third mark.
	var racing sync.WaitGroup
	race := func(work func() error) {
		racing.Go(func() {
			if err := work(); err != nil {
				t.Error(err)
			}
		})
	}
	acknowledged := make([]bool, students)
	for i, id := range ids {
		for _, db := range hall.replicas {
			race(func() error { _, _, err := db.Attempt(ctx, id, after); return err })
		}
		race(func() error {
			err := hall.replicas[i%3].ChangeAttempt(ctx, users[i], id, AttemptChange{Position: 1, Places: []int{0}}, before)
			if acknowledged[i] = err == nil; errors.Is(err, ErrSubmitted) {
				return nil
			}
			return err
		})
		if i == students/2 {
			race(func() error {
				return hall.replicas[1].SetRegrade(ctx, "A", questions[2].Version, &Regrade{Everyone: true}, before)
			})
		}
	}
	racing.Wait()

	for i, id := range ids {
		attempt, _, attemptErr := hall.replicas[2].Attempt(ctx, id, after)
		history, err := hall.replicas[2].AnswerHistory(ctx, users[i], after)
		succeed(t, attemptErr, err)
		want, right := 2, 0
		if acknowledged[i] {
			want++
		}
		for _, answer := range history {
			if answer.Correct {
				right++
			}
		}
		if attempt.Correct != want || right != want || len(history) != examQuestions {
			t.Errorf("an attempt scores %d, and its history has %d right of %d; want %d of %d", attempt.Correct, right, len(history), want, examQuestions)
		}
	}
}

func TestAnAttemptThatNobodyReadsIsSettledByTheSweep(t *testing.T) {
	hall, ctx := newExamHall(t), t.Context()
	db := hall.replicas[0]
	user, id := hall.begin(db)
	succeed(t, db.ChangeAttempt(ctx, user, id, AttemptChange{Places: []int{0}}, hall.began))
	for hours, want := range []int{0, 1} {
		succeed(t, db.SettleAbandoned(ctx, hall.began.Add(time.Duration(hours)*time.Hour)))
		if answered, err := db.AnsweredQuestions(ctx, user); err != nil || len(answered) != want {
			t.Errorf("after %d hours, %v are answered: %v", hours, answered, err)
		}
	}
}
