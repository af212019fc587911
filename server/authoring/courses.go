package authoring

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glassplane/quizzes"
	"glassplane/server/database"
	"glassplane/server/site"
)

const titleLengthMax = 120

// standing is how a draft compares with what students get.
type standing struct {
	// published is the number of the last version that was, or 0.
	published int
	digests   map[string]string
	changed   bool
}

func (s *Studio) standingOf(ctx context.Context, d *draft) (standing, error) {
	versions, err := s.DB.Versions(ctx, d.ID)
	i := slices.IndexFunc(versions, func(version database.Version) bool { return version.Published })
	if i < 0 {
		return standing{changed: true}, err
	}
	listing, err := s.DB.VersionListing(ctx, d.ID, versions[i].Number)
	now := standing{versions[i].Number, map[string]string{}, !slices.Equal(listing, d.listing)}
	for _, file := range listing {
		now.digests[file.Name] = file.Digest
	}
	return now, err
}

// course is a draft at the head of one of its pages.
type course struct {
	*draft
	standing
}

func (s *Studio) course(ctx context.Context, id string) (course, error) {
	d, err := s.draft(ctx, id)
	if err != nil {
		return course{}, err
	}
	now, err := s.standingOf(ctx, d)
	return course{d, now}, err
}

func (s *Studio) courseOf(c echo.Context) (course, error) {
	return s.course(c.Request().Context(), c.Param("course"))
}

// listCourses also shows an admin other people's, so that a course is not stranded when its authors leave.
func (s *Studio) listCourses(c echo.Context) error {
	ctx, user := c.Request().Context(), site.User(c)
	own, err := s.DB.AuthoredCourseIDs(ctx, user.ID)
	all := own
	if err == nil && user.Is(database.Admin) {
		all, err = s.DB.DraftIDs(ctx)
	}
	if err != nil {
		return err
	}
	var mine, others []course
	for _, id := range all {
		listed, err := s.course(ctx, id)
		if err != nil {
			return err
		}
		if slices.Contains(own, id) {
			mine = append(mine, listed)
		} else {
			others = append(others, listed)
		}
	}
	return s.Show(c, page("Write"), coursesPage(mine, others))
}

func titleOf(c echo.Context) (string, error) {
	return site.Line(c, "title", "The title", titleLengthMax)
}

// idFor leaves room for a number or a question's suffix.
func idFor(title, fallback string) string {
	return cmp.Or(quizzes.Slug(fmt.Sprintf("%.40s", title)), fallback)
}

func (s *Studio) createCourse(c echo.Context) error {
	title, err := titleOf(c)
	if err != nil {
		return err
	}
	return s.create(c, title, database.Folder{"course.yaml": fill("course.yaml", "", title)})
}

// create gives a course an ID that cannot be guessed, since whoever has its address can take it once it is published.
func (s *Studio) create(c echo.Context, title string, files database.Folder) error {
	id := idFor(fmt.Sprintf("%.20s", title), "course") + "-" + strings.ToLower(rand.Text()[:10])
	if err := s.DB.CreateDraft(c.Request().Context(), id, site.User(c).ID, files); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/author/"+id)
}

func (s *Studio) showSettings(c echo.Context) error {
	shown, err := s.courseOf(c)
	if err != nil {
		return err
	}
	authors, others, err := s.DB.DraftAuthors(c.Request().Context(), shown.ID)
	if err != nil {
		return err
	}
	return s.Show(c, page("Authors · "+shown.title()), settingsPage(shown, authors, others))
}

func (s *Studio) changeAuthors(c echo.Context) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	ctx, id := c.Request().Context(), c.Param("course")
	authors, others, err := s.DB.DraftAuthors(ctx, id)
	if err != nil {
		return err
	}
	userID, adding := cmp.Or(c.FormValue("add"), c.FormValue("remove")), c.FormValue("add") != ""
	switch {
	case !slices.ContainsFunc(slices.Concat(authors, others), func(user database.User) bool { return user.ID == userID }):
		return site.Refuse(http.StatusBadRequest, "Only an instructor can be an author.")
	case !adding && len(authors) == 1:
		return site.Refuse(http.StatusConflict, "A course needs an author. Add another first, or delete the course.")
	}
	if err := s.DB.SetDraftAuthor(ctx, id, userID, adding); err != nil {
		return err
	}
	if !adding && userID == site.User(c).ID {
		return c.Redirect(http.StatusSeeOther, "/author")
	}
	return goTo(c, "/settings")
}

func (s *Studio) deleteCourse(c echo.Context) error {
	s.proofs.stop(c.Param("course"))
	if err := storeOf(c).DeleteDraft(c.Request().Context(), c.Param("course")); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/author")
}

func (d *draft) size() string {
	labs := 0
	for _, lesson := range d.Lessons {
		if lesson.IsLab {
			labs++
		}
	}
	return site.Count(len(d.Lessons)-labs, "lesson") + ", " + site.Count(labs, "lab") + ", " + site.Count(len(d.Questions()), "question")
}
