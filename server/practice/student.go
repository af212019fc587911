package practice

import (
	"context"
	"fmt"
	"math"
	"time"

	"glassplane/quizzes"
	"glassplane/quizzes/study"
	"glassplane/server/database"
)

// student is what one user has done with the built-in bank. Instructors' questions are no part of it.
type student struct {
	now     time.Time
	bank    []quizzes.Question
	history study.History
	latest  map[string]study.Answer
	// pool is what they may practise on: neither what is kept for a mock that they have yet to sit, nor what is in one now.
	pool      []quizzes.Question
	bookmarks map[string]bool
	// attempts are their mocks, and whatever else is running.
	attempts []database.Attempt
	lessons  []database.Lesson
}

func (h handlers) student(ctx context.Context, userID string) (s student, err error) {
	s.now = h.Now()
	if s.bank, err = h.DB.Questions(ctx, quizzes.BuiltinCourse); err != nil {
		return s, err
	}
	if s.lessons, err = h.DB.Lessons(ctx, quizzes.BuiltinCourse); err != nil {
		return s, err
	}
	if s.history, err = h.DB.AnswerHistory(ctx, userID, s.now); err != nil {
		return s, err
	}
	if s.bookmarks, err = h.DB.Bookmarks(ctx, userID); err != nil {
		return s, err
	}
	if s.attempts, err = h.DB.UserAttempts(ctx, userID, s.now); err != nil {
		return s, err
	}
	held, err := h.DB.HeldQuestions(ctx, userID, s.now)
	s.latest = s.history.Latest()
	for _, question := range s.bank {
		if _, seen := s.latest[question.ID]; (seen || !question.Mock) && !held[question.ID] {
			s.pool = append(s.pool, question)
		}
	}
	return s, err
}

func (s student) lessonTitle(id string) string {
	for _, lesson := range s.lessons {
		if lesson.ID == id {
			return lesson.Title
		}
	}
	return ""
}

// satMocks returns the mocks that have been submitted with an answer in them.
func (s student) satMocks() []database.Attempt {
	var mocks []database.Attempt
	for _, attempt := range s.attempts {
		if attempt.Kind == database.MockAttempt && !attempt.Running() && attempt.Answered > 0 {
			mocks = append(mocks, attempt)
		}
	}
	return mocks
}

// score is a number of right answers out of a number of questions.
type score struct{ right, of int }

func scoreOf(attempt database.Attempt) score { return score{attempt.Correct, attempt.Questions} }

// percent rounds down, so that a fail never reads as the pass mark.
func (s score) percent() int { return 100 * s.right / max(1, s.of) }

func (s score) passes() bool { return s.percent() >= quizzes.KCNA.PassPercent }

// tone is the class that colours a score.
func (s score) tone() string {
	switch {
	case s.of == 0:
		return ""
	case s.passes():
		return "ready"
	case s.percent() >= 50:
		return "working"
	}
	return "failing"
}

func (s *score) add(right bool) {
	s.of++
	if right {
		s.right++
	}
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Round(100*share)) }
