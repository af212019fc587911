package accounts

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

// door is what the pages for signing in and up show.
type door struct {
	Problem, Done, Next, Name, Login string
	// Provider is the name of the OpenID Connect provider, if there is one.
	Provider string
	Settings database.Settings
	Visitor  database.User
	// Invitation has no Role if there is none.
	Invitation database.Invitation
}

func (s *service) door(c echo.Context) (door, error) {
	d := door{Next: localPath(c.FormValue("next")), Name: c.FormValue("name"), Login: c.FormValue("login"), Visitor: site.User(c)}
	if s.provider != nil {
		d.Provider = s.provider.Name
	}
	var err error
	d.Settings, err = s.DB.Settings(c.Request().Context())
	return d, err
}

func (s *service) showSignIn(c echo.Context) error { return s.signInPage(c, nil) }

func (s *service) signInPage(c echo.Context, problem error) error {
	d, err := s.door(c)
	if err != nil {
		return err
	}
	d.Done = confirmations[c.QueryParam("done")]
	page := site.Page{Title: "Sign in", Bundle: "accounts"}
	page.Status, d.Problem = s.outcome(c, problem)
	return s.Show(c, page, signInForm(d))
}

func (s *service) signIn(c echo.Context) error {
	wrong := site.Refuse(http.StatusUnauthorized, "The username or the password is wrong.")
	login := foldLogin(c.FormValue("login"))
	if !loginPattern.MatchString(login) {
		return s.signInPage(c, wrong)
	}
	account, err := s.DB.AccountByLogin(c.Request().Context(), login)
	if err != nil && !errors.Is(err, database.ErrNotFound) {
		return err
	}
	account.Login = login
	if right, err := s.checkPassword(c, account, c.FormValue("password")); err != nil {
		return s.signInPage(c, err)
	} else if !right {
		return s.signInPage(c, wrong)
	}
	return s.enter(c, account.User, c.FormValue("next"))
}

// signOut does nothing to a guest, whose session is their only way to their work.
func (s *service) signOut(c echo.Context) error {
	if user := site.User(c); user.Is(database.Student) {
		if err := s.DB.EndSession(c.Request().Context(), site.Cookie(c, site.SessionCookie)); err != nil {
			return err
		}
		forgetSession(c)
		// A socket outlives its session, and this may be a shared computer.
		if err := s.Evict(c.Request().Context(), user.ID); err != nil {
			return err
		}
	}
	return c.Redirect(http.StatusSeeOther, "/sign-in")
}

func forgetSession(c echo.Context) {
	c.SetCookie(&http.Cookie{Name: site.SessionCookie, Path: "/", MaxAge: -1})
}

func (s *service) showReset(c echo.Context) error { return s.resetPage(c, nil) }

func (s *service) accountToReset(c echo.Context) (database.Account, error) {
	account, err := s.DB.AccountToReset(c.Request().Context(), c.Param("token"), s.Now())
	if errors.Is(err, database.ErrNotFound) {
		err = site.Refuse(http.StatusNotFound, "This link has been used, replaced, or has expired. Ask whoever gave it to you for another.")
	}
	return account, err
}

func (s *service) resetPage(c echo.Context, problem error) error {
	account, err := s.accountToReset(c)
	if err != nil {
		return err
	}
	status, sentence := s.outcome(c, problem)
	return s.Show(c, site.Page{Title: "Choose a new password", Bundle: "accounts", Status: status}, resetForm(account, sentence))
}

func (s *service) reset(c echo.Context) error {
	account, err := s.accountToReset(c)
	if err != nil {
		return err
	}
	hash, err := s.newPassword(c, account.Login)
	if err == nil {
		err = s.DB.Reset(c.Request().Context(), c.Param("token"), hash, s.Now())
	}
	if err != nil {
		return s.resetPage(c, err)
	}
	if err := s.Evict(c.Request().Context(), account.ID); err != nil {
		return err
	}
	return s.enter(c, account.User, "")
}
