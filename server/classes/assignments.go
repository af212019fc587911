package classes

import (
	"cmp"
	"strings"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

func (s service) showAssignments(c echo.Context) error {
	b, err := s.openBook(c.Request().Context(), classOf(c), "")
	if err != nil {
		return err
	}
	return s.showTab(c, assignmentsTab, nil, assignmentsPage(b))
}

// finishedBy counts the students who have done all of an assignment.
func (b book) finishedBy(a database.Assignment) (students int) {
	for _, seat := range b.seats {
		if b.mark(a, seat).state == done {
			students++
		}
	}
	return students
}

func (s service) openAssignment(c echo.Context) (book, database.Assignment, error) {
	b, err := s.openBook(c.Request().Context(), classOf(c), "")
	if err != nil {
		return b, database.Assignment{}, err
	}
	a, err := b.assignment(c.Param("assignment"))
	return b, a, err
}

func (s service) showAssignment(c echo.Context) error {
	b, a, err := s.openAssignment(c)
	if err != nil {
		return err
	}
	return s.showTab(c, assignmentsTab, nil, assignmentPage(b, a, termsForm(b.class, a)))
}

func (s service) updateAssignment(c echo.Context) error {
	ctx, form := c.Request().Context(), c.Request().PostForm
	b, a, err := s.openAssignment(c)
	if err != nil {
		return err
	}
	changed := a
	changed.Title, err = site.Line(c, "title", "The title", 2*nameRunesMax)
	if err := cmp.Or(err, readTerms(form, b.class, &changed)); err != nil {
		return s.showTab(c, assignmentsTab, err, assignmentPage(b, a, form))
	}
	if err := s.DB.UpdateAssignment(ctx, changed); err != nil {
		return err
	}
	return back(c, "/assignments/"+a.ID+"?done=saved", s.retime(ctx, b.class))
}

func (s service) extend(c echo.Context) error {
	ctx := c.Request().Context()
	b, a, err := s.openAssignment(c)
	if err != nil {
		return err
	}
	seat, err := s.DB.Seat(ctx, b.class.ID, c.FormValue("seat"))
	if err != nil {
		return err
	}
	r := reader{form: c.Request().PostForm}
	extension := database.Extension{
		Due:          r.time("until", "The new due date", b.class.Zone),
		ExtraMinutes: r.number("extra-minutes", "Extra minutes", minutesMax), ExtraAttempts: r.number("extra-attempts", "Extra attempts", attemptsMax),
	}
	if !extension.Due.IsZero() && (a.Due.IsZero() || !extension.Due.After(a.Due)) {
		r.refuse("An extension must end after the assignment's own due date.")
	}
	if r.err != nil {
		return s.showTab(c, assignmentsTab, r.err, assignmentPage(b, a, termsForm(b.class, a)))
	}
	// The form starts blank, so a field that is left so keeps what the student has. Only Remove sends nothing at all.
	if old := a.Extensions[seat.ID]; extension != (database.Extension{}) {
		extension.Due = cmp.Or(extension.Due, old.Due)
		extension.ExtraMinutes, extension.ExtraAttempts = cmp.Or(extension.ExtraMinutes, old.ExtraMinutes), cmp.Or(extension.ExtraAttempts, old.ExtraAttempts)
	}
	if err := s.DB.Extend(ctx, a.ID, seat.ID, extension); err != nil {
		return err
	}
	return back(c, "/assignments/"+a.ID+"?done=saved", s.retime(ctx, b.class))
}

func describeExtension(class database.Class, e database.Extension) string {
	var parts []string
	if !e.Due.IsZero() {
		parts = append(parts, "due "+when(class, e.Due))
	}
	if e.ExtraMinutes > 0 {
		parts = append(parts, site.Count(e.ExtraMinutes, "extra minute"))
	}
	if e.ExtraAttempts > 0 {
		parts = append(parts, site.Count(e.ExtraAttempts, "extra attempt"))
	}
	return strings.Join(parts, " · ")
}

func (s service) deleteAssignment(c echo.Context) error {
	_, a, err := s.openAssignment(c)
	if err != nil {
		return err
	}
	return back(c, "/assignments?done=deleted", s.DB.DeleteAssignment(c.Request().Context(), a.ID))
}
