package practice_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"glassplane/quizzes"
	"glassplane/server/database"
	"glassplane/server/practice"
	"glassplane/server/site/sitetest"
)

const ok = http.StatusOK

// school is a site with a built-in bank large enough for two unseen mocks, and a class with an instructor's quiz.
type school struct {
	*sitetest.Site
	t                   *testing.T
	instructor          *sitetest.Visitor
	class, assignmentID string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// question's first option is its key. Every reason begins with "Because".
func question(id string) quizzes.Question {
	q := quizzes.Question{ID: id, Stem: "Stem of " + id + "?"}
	for _, name := range []string{"one", "two", "three", "four"} {
		q.Options = append(q.Options, quizzes.Option{Text: "Option " + name, Correct: name == "one", Why: "Because " + name + "."})
	}
	return q
}

func ownQuestions() []quizzes.Question {
	several := question("own.several")
	several.Multiple, several.Options[1].Correct = true, true
	truth := quizzes.Question{ID: "own.truth", Stem: "`kubectl logs <pod>` <script>reads</script> logs.", Options: []quizzes.Option{{Text: "True", Correct: true}, {Text: "False"}}}
	return []quizzes.Question{question("own.single"), several, truth}
}

func newSchool(t *testing.T) *school {
	s := &school{Site: sitetest.New(t, practice.Routes), t: t}
	builtin := database.Publication{Course: database.Course{ID: quizzes.BuiltinCourse}}
	for _, domain := range quizzes.KCNA.Domains {
		quota := quizzes.KCNA.Quotas()[domain.ID]
		for i := range 2*quota + 6 {
			q := question(fmt.Sprintf("%s-%d", domain.ID, i))
			q.Domain, q.Competency, q.Lesson = domain.ID, domain.Competencies[i%len(domain.Competencies)].ID, domain.ID
			q.Mock, q.Experiment = i >= 6, &quizzes.Experiment{Steps: []quizzes.ExperimentStep{{Run: "kubectl get pods"}}}
			builtin.Questions = append(builtin.Questions, q)
		}
		lesson := database.Lesson{ID: domain.ID, Title: "Lesson on " + domain.ID, Quiz: []string{domain.ID + "-0", domain.ID + "-6"}}
		builtin.Lessons = append(builtin.Lessons, database.PublishedLesson{Lesson: lesson})
		builtin.Quizzes = append(builtin.Quizzes, database.Quiz{ID: domain.ID, Questions: lesson.Quiz})
	}
	must(t, s.DB.PublishCourse(t.Context(), builtin))

	s.instructor = s.Visitor("Instructor 1", database.Instructor)
	must(t, s.DB.CreateDraft(t.Context(), "own", s.instructor.ID, nil))
	s.publish(ownQuestions())
	var err error
	s.class, err = s.DB.CreateClass(t.Context(), s.instructor.ID, "Class 1", time.UTC)
	must(t, err)
	must(t, s.DB.Assign(t.Context(), s.class, database.Assignment{Kind: database.QuizAssignment, ContentID: "own.quiz", Title: "Week 1"}))
	assignments, err := s.DB.Assignments(t.Context(), s.class)
	must(t, err)
	s.assignmentID = assignments[0].ID
	return s
}

func (s *school) publish(questions []quizzes.Question) {
	quiz := database.Quiz{ID: "own.quiz"}
	for _, q := range questions {
		quiz.Questions = append(quiz.Questions, q.ID)
	}
	must(s.t, s.DB.PublishCourse(s.t.Context(), database.Publication{Course: database.Course{ID: "own"}, Questions: questions, Quizzes: []database.Quiz{quiz}}))
}

// sitting is one visitor's attempt.
type sitting struct {
	*sitetest.Visitor
	school   *school
	id, path string
}

// start presses a button that begins an attempt.
func (s *school) start(v *sitetest.Visitor, path, form string) sitting {
	s.t.Helper()
	response, _ := v.Do("POST", path, form)
	id, found := strings.CutPrefix(response.Request.URL.Path, "/attempts/")
	if !found || response.StatusCode != ok {
		s.t.Fatalf("POST %s %s ended at %s with %s", path, form, response.Request.URL, response.Status)
	}
	return sitting{v, s, id, "/attempts/" + id}
}

// assigned begins an attempt at the class's assignment, as its page does.
func (s *school) assigned(v *sitetest.Visitor, plan database.AttemptPlan) sitting {
	s.t.Helper()
	plan.UserID, plan.AssignmentID, plan.Title = v.ID, s.assignmentID, "Week 1"
	id, err := s.DB.BeginAttempt(s.t.Context(), plan, s.Now())
	must(s.t, err)
	return sitting{v, s, id, "/attempts/" + id}
}

func (a sitting) stored() (database.Attempt, []database.AttemptQuestion) {
	attempt, questions, err := a.school.DB.Attempt(a.school.t.Context(), a.id, a.school.Now())
	must(a.school.t, err)
	return attempt, questions
}

// choice is the request that chooses some options, given by their index in the question as it was written.
func (a sitting) choice(position int, options ...int) string {
	_, questions := a.stored()
	var places []string
	for _, option := range options {
		places = append(places, fmt.Sprint(slices.Index(questions[position].Layout, option)))
	}
	return fmt.Sprintf(`{"position": %d, "places": [%s]}`, position, strings.Join(places, ","))
}

func (a sitting) choose(position int, options ...int) string {
	a.school.t.Helper()
	return a.Want(ok, "POST", "/ui"+a.path, a.choice(position, options...))
}

func (a sitting) submit(parts ...string) string {
	a.school.t.Helper()
	return a.Want(ok, "POST", a.path+"/submit", "", parts...)
}

func (a sitting) history() int {
	history, err := a.school.DB.AnswerHistory(a.school.t.Context(), a.ID, a.school.Now())
	must(a.school.t, err)
	return len(history)
}

var keyTell = regexp.MustCompile(`Because|option key|[Cc]orrect|data-result="(right|wrong)"|/experiments/`)

func wantNoKey(t *testing.T, text string) {
	t.Helper()
	if tell := keyTell.FindString(text); tell != "" {
		t.Errorf("%q gives a key away", tell)
	}
}
