package practice_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"glassplane/quizzes"
	"glassplane/server/database"
)

func TestAMockKeepsItsKeysUntilItIsSubmitted(t *testing.T) {
	s := newSchool(t)
	v := s.Visitor("Student 1", database.Student)
	mock := s.start(v, "/exams", "")
	if again := s.start(v, "/exams", ""); again.id != mock.id {
		t.Error("starting twice made two mocks")
	}
	attempt, questions := mock.stored()
	domains, keyPlaces := map[string]int{}, map[int]bool{}
	for _, q := range questions {
		domains[q.Domain]++
		keyPlaces[q.Layout[0]] = true
	}
	if !maps.Equal(domains, quizzes.KCNA.Quotas()) || len(keyPlaces) < 3 || attempt.Deadline.Sub(attempt.StartedAt) != 90*time.Minute {
		t.Errorf("the mock has %v, first options %v and the times %+v", domains, keyPlaces, attempt)
	}

	for position := range 58 {
		wantNoKey(t, mock.choose(position, position/45))
	}
	wantNoKey(t, v.Want(ok, "GET", mock.path, "", "Question 60"))
	if seen, err := s.DB.HasSeenKey(t.Context(), v.ID, questions[0].ID); seen || err != nil || mock.history() != 0 {
		t.Errorf("a running mock's answers count already (%v)", err)
	}
	if attempt, _ := mock.stored(); attempt.Correct != 0 {
		t.Error("a running mock has a score")
	}

	results := mock.submit("75%", "✓ Pass", "45 of 60 right", "2 left blank", "Core Concepts", `href="/lessons/`, "/experiments/"+questions[45].ID)
	if misses := strings.Count(results, `data-result="wrong"`); misses != 15 || strings.Count(results, "Taught in") != 15 {
		t.Errorf("the results list %d misses", misses)
	}
	v.Want(ok, "GET", "/readiness", "", "From 58 first answers")
	s.Advance(time.Minute) // Mocks are ordered by the second in which they began.
	second := s.start(v, "/exams", "")
	_, next := second.stored()
	for _, q := range next {
		if strings.Contains(results, `"`+q.ID+`"`) || !q.Mock {
			t.Errorf("the second mock has %s", q.ID)
		}
	}
	second.choose(0, 0)
	second.submit("Below the pass mark")
	v.Want(ok, "GET", "/exams", "", "oldest first: [75 1]", "24 questions will be new")
}

func TestTwoTabsShareOneAttempt(t *testing.T) {
	s := newSchool(t)
	mock := s.start(s.Visitor("", database.Guest), "/exams", "")
	change := func(body string, args ...any) string {
		return mock.Want(ok, "POST", "/ui"+mock.path, fmt.Sprintf(body, args...))
	}
	offlineAt := s.Now().UnixMilli()
	s.Advance(time.Minute)
	change(`{"position": 0, "places": [2], "at": %d}`, s.Now().UnixMilli())
	// The other tab comes back with an older answer to the same question, another answer, and a flag.
	change(`{"position": 0, "places": [1], "at": %d}`, offlineAt)
	change(`{"position": 1, "places": [3], "at": %d}`, offlineAt)
	change(`{"position": 0, "flagged": true}`)
	mock.Want(ok, "GET", "/ui"+mock.path, "", `"questions":[{"places":[2],"flagged":true},{"places":[3],"flagged":false},{"places":[],`)

	// A device whose clock runs ahead cannot pin its answer.
	change(`{"position": 1, "places": [0], "at": %d}`, s.Now().Add(time.Hour).UnixMilli())
	change(`{"position": 1, "places": []}`)
	mock.Want(ok, "GET", "/ui"+mock.path, "", `"flagged":true},{"places":[],`)

	mock.submit()
	mock.Want(http.StatusConflict, "POST", "/ui"+mock.path, `{"position": 5, "places": [0]}`, "not saved")
	mock.Want(ok, "GET", "/ui"+mock.path, "", `"submitted":true`)
}

func TestSubmittingTwiceCountsOnce(t *testing.T) {
	s := newSchool(t)
	mock := s.start(s.Visitor("", database.Guest), "/exams", "")
	mock.choose(0, 0)
	var submits sync.WaitGroup
	for range 3 {
		submits.Go(func() {
			response, err := mock.Client.Post(s.URL+mock.path+"/submit", "", nil)
			if err != nil || response.Body.Close() != nil || response.StatusCode != ok {
				t.Errorf("got %v, %v", response, err)
			}
		})
	}
	submits.Wait()
	first, _ := mock.stored()
	s.Advance(time.Minute)
	mock.submit("1 of 60 right")
	if again, _ := mock.stored(); again != first || mock.history() != 60 {
		t.Errorf("%+v became %+v, with %d answers", first, again, mock.history())
	}
}

func TestAnAnswerAfterTheDeadlineIsRefused(t *testing.T) {
	s := newSchool(t)
	mock := s.start(s.Visitor("", database.Guest), "/exams", "")
	s.Advance(85 * time.Minute)
	mock.choose(0, 0)
	backdated := strings.Replace(mock.choice(1, 0), "{", fmt.Sprintf(`{"at": %d, `, s.Now().UnixMilli()), 1)
	s.Advance(5 * time.Minute)
	mock.Want(http.StatusConflict, "POST", "/ui"+mock.path, backdated)
	s.Advance(time.Hour)
	mock.Want(ok, "GET", mock.path, "", "submitted when the time ended", "90 minutes", "1 of 60 right")
}

func TestOneDeadlineEndsEveryAttemptBeforeAnyIsShown(t *testing.T) {
	s := newSchool(t)
	var sittings []sitting
	for range 13 {
		sittings = append(sittings, s.assigned(s.Visitor("", database.Guest), database.AttemptPlan{QuizID: "own.quiz", Deadline: s.Now().Add(time.Minute)}))
	}
	s.Advance(time.Hour)
	attempts, err := s.DB.AssignmentAttempts(t.Context(), s.assignmentID, s.Now())
	must(t, err)
	if len(attempts) != len(sittings) || slices.ContainsFunc(attempts, database.Attempt.Running) {
		t.Errorf("not all of the %d have ended: %+v", len(sittings), attempts)
	}
	for _, each := range sittings {
		if got := each.history(); got != len(ownQuestions()) {
			t.Errorf("a student has %d answers", got)
		}
	}
}

func TestAnAttemptIsItsStudentsAlone(t *testing.T) {
	s := newSchool(t)
	mock := s.start(s.Visitor("", database.Guest), "/exams", "")
	for _, role := range []database.Role{database.Guest, database.Admin} {
		other := s.Visitor("Someone", role)
		other.Want(http.StatusNotFound, "GET", mock.path, "")
		other.Want(http.StatusNotFound, "GET", "/ui"+mock.path, "")
		other.Want(http.StatusNotFound, "POST", "/ui"+mock.path, mock.choice(0, 0))
		other.Want(http.StatusNotFound, "POST", mock.path+"/submit", "")
	}
	s.Stranger().Want(http.StatusNotFound, "GET", mock.path, "")
	for body, code := range map[string]int{
		`{"position": 0, "places": [4]}`: 400, `{"position": 0, "places": [-1]}`: 400, `{"position": 0, "places": [0, 1]}`: 400,
		`{"position": 60, "places": [0]}`: 404, `{"position": -1}`: 404, `{"position": "first"}`: 400,
	} {
		mock.Want(code, "POST", "/ui"+mock.path, body)
	}
	if attempt, _ := mock.stored(); attempt.Answered != 0 || !attempt.Running() {
		t.Errorf("the attempt became %+v", attempt)
	}
}

func TestNoOtherPageShowsTheKeyOfAnExamInProgress(t *testing.T) {
	s := newSchool(t)
	v := s.Visitor("Student 1", database.Student)
	const answer = `{"lesson": "delivery", "question": "delivery-0", "places": [0]}`
	v.Want(ok, "POST", "/ui/answers", answer, "Because")
	earlier := s.assigned(v, database.AttemptPlan{QuizID: "delivery"})
	earlier.submit("Because", "0 of 1 right") // The question that is kept for mocks is left out.

	exam := s.assigned(v, database.AttemptPlan{QuizID: "delivery"})
	wantNoKey(t, v.Want(ok, "POST", "/ui/answers", answer, "an exam that you are sitting"))
	wantNoKey(t, v.Want(ok, "GET", earlier.path, ""))
	if _, round := s.start(v, "/practice", "topic=domain:delivery").stored(); len(round) != 5 {
		t.Errorf("practice offers %d of the six questions", len(round))
	}
	if seen, _ := s.DB.HasSeenKey(t.Context(), v.ID, "delivery-0"); seen {
		t.Error("its experiment is open")
	}
	exam.submit()
	v.Want(ok, "GET", earlier.path, "", "Because")
}
