package server

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/quizzes"
	"glassplane/server/authoring"
	"glassplane/server/course"
	"glassplane/server/database"
	"glassplane/server/practice"
	"glassplane/server/site"
)

// page is what the workspace shows before its script has heard from the cluster.
type page struct {
	User   database.User
	Place  string
	Lesson *lessons.Lesson
	// Done holds the IDs of the tasks that the visitor has completed.
	Done map[string]bool
	// Quiz is nil if the lesson has none.
	Quiz templ.Component
	// Outdated says that the lesson has a newer version than the visitor is on.
	Outdated bool
	course.Bearings
}

func (s *Server) showPlayground(c echo.Context) error { return s.showPlace(c, database.Playground) }

func (s *Server) showExperiment(c echo.Context) error {
	return s.showPlace(c, experimentPrefix+c.Param("question"))
}

func (s *Server) showLesson(c echo.Context) error {
	ctx, id := c.Request().Context(), c.Param("id")
	// A link in an instructor's course to a lesson that the course lacks is to the built-in one.
	if _, builtinID := quizzes.SplitID(id); builtinID != id {
		if _, err := s.catalog.Lesson(ctx, site.User(c).ID, id); errors.Is(err, database.ErrNotFound) {
			if builtin, err := s.db.Lesson(ctx, builtinID); err == nil {
				return c.Redirect(http.StatusSeeOther, "/lessons/"+builtin.ID)
			}
		}
	}
	return s.showPlace(c, database.LessonPlace("", id).Name)
}

// showPlace stores nothing: a place is made when the page's script first asks for its cluster.
func (s *Server) showPlace(c echo.Context, name string) error {
	ctx, user := c.Request().Context(), site.User(c)
	place := database.Place{UserID: user.ID, Name: name}
	lesson, err := s.lessonOf(ctx, place)
	if err != nil {
		return err
	}
	p := page{User: user, Place: name, Lesson: lesson}
	id, isLesson := place.Lesson()
	if p.Bearings, err = course.BearingsOf(ctx, s.db, user.ID, lesson.Course, id); err != nil {
		return err
	}
	if isLesson {
		if p.Done, err = s.db.CompletedTasks(ctx, user.ID, id); err != nil {
			return err
		}
		p.Outdated = p.Latest.ID != "" && p.Latest.Version != database.LessonVersion(lesson.Source)
		if len(p.Latest.Quiz) > 0 {
			if p.Quiz, err = practice.LessonQuiz(ctx, s.site, user.ID, p.Latest); err != nil {
				return err
			}
		}
	}
	if !lesson.NeedsCluster() {
		return s.site.Show(c, site.Page{Title: lesson.Title, Section: "/course", Bundle: "reading"}, readingPage(p))
	}
	return s.showWorkspace(c, p)
}

func (s *Server) showWorkspace(c echo.Context, p page) error {
	body := templ.Attributes{"data-place": p.Place, "data-view": cmp.Or(p.Lesson.View, "map")}
	return s.site.Show(c, site.Page{Title: p.Lesson.Title, Bundle: "workspace", Bare: true, Body: body}, workspacePage(p))
}

// section returns the navigation's entry that the page belongs under.
func (p page) section() string {
	switch _, isLesson := (database.Place{Name: p.Place}).Lesson(); {
	case p.Place == database.Playground:
		return "/"
	case p.Lesson.IsLab:
		return "/labs"
	case isLesson || strings.HasPrefix(p.Place, authoring.PlacePrefix):
		return "/course"
	}
	return "/practice"
}

// noun is what the page calls what it shows.
func (p page) noun() string {
	return map[string]string{"/": "Playground", "/labs": "Lab", "/course": "Lesson", "/practice": "Experiment"}[p.section()]
}
