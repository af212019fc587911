package classes

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

func (s service) showSettings(c echo.Context, problem error) error {
	instructors, err := s.DB.Instructors(c.Request().Context(), classOf(c).ID)
	if err != nil {
		return err
	}
	return s.showTab(c, settingsTab, problem, settingsPage(classOf(c), instructors))
}

func (s service) updateClass(c echo.Context) error {
	name, zone, err := readClass(c)
	if err != nil {
		return s.showSettings(c, err)
	}
	return back(c, "/settings?done=saved", s.DB.UpdateClass(c.Request().Context(), classOf(c).ID, name, zone))
}

func (s service) replaceCode(c echo.Context) error {
	return back(c, "/students", s.DB.ReplaceCode(c.Request().Context(), classOf(c).ID, c.FormValue("close") == ""))
}

func (s service) addInstructor(c echo.Context) error {
	ctx := c.Request().Context()
	account, err := s.DB.AccountByLogin(ctx, c.FormValue("login"))
	if err != nil && !errors.Is(err, database.ErrNotFound) {
		return err
	}
	if !account.Is(database.Instructor) {
		return s.showSettings(c, site.Refuse(http.StatusBadRequest,
			"No instructor has the username %.100q. An admin can invite them, or give their account that role.", c.FormValue("login")))
	}
	return back(c, "/settings?done=saved", s.DB.AddInstructor(ctx, classOf(c).ID, account.ID))
}

func (s service) removeInstructor(c echo.Context) error {
	err := s.DB.RemoveInstructor(c.Request().Context(), classOf(c).ID, c.Param("user"))
	switch {
	case errors.Is(err, database.ErrLastInstructor):
		return s.showSettings(c, site.Refuse(http.StatusConflict, "A class needs an instructor. Add another first."))
	case err == nil && c.Param("user") == site.User(c).ID:
		return c.Redirect(http.StatusSeeOther, "/classes")
	}
	return back(c, "/settings?done=removed", err)
}

func (s service) deleteClass(c echo.Context) error {
	if c.FormValue("sure") == "" {
		return s.showSettings(c, site.Refuse(http.StatusBadRequest, "Tick the box to confirm that the class is to be deleted."))
	}
	if err := s.DB.DeleteClass(c.Request().Context(), classOf(c).ID, s.Now()); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/classes")
}
