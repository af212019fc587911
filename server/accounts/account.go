package accounts

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

// confirmations are what ?done= says after a change.
var confirmations = map[string]string{
	"name":         "Saved.",
	"password":     "Your password is changed, and your other devices are signed out.",
	"connected":    "Connected.",
	"disconnected": "Disconnected.",
	"access":       "Saved.",
	"role":         "The role is changed.",
	"withdrawn":    "The invitations no longer work.",
	"deleted":      "The account is deleted, with everything that it had stored.",
}

func (s *service) showAccount(c echo.Context, problem error) error {
	account, err := s.DB.Account(c.Request().Context(), site.User(c).ID)
	if err != nil {
		return err
	}
	provider := ""
	if s.provider != nil {
		provider = s.provider.Name
	}
	status, sentence := s.outcome(c, problem)
	return s.Show(c, site.Page{Title: "Your account", Bundle: "accounts", Status: status},
		accountPage(account, provider, sentence, confirmations[c.QueryParam("done")]))
}

// changed answers a form of the account's page.
func (s *service) changed(c echo.Context, done string, problem error) error {
	if problem != nil {
		return s.showAccount(c, problem)
	}
	return c.Redirect(http.StatusSeeOther, "/account?done="+done)
}

func (s *service) rename(c echo.Context) error {
	name, login, err := readNameAndLogin(c)
	if err == nil {
		err = s.DB.Rename(c.Request().Context(), site.User(c).ID, name, login)
	}
	return s.changed(c, "name", err)
}

// confirmed returns the visitor's account if the form has its password, or it has none.
func (s *service) confirmed(c echo.Context) (database.Account, error) {
	account, err := s.DB.Account(c.Request().Context(), site.User(c).ID)
	if err != nil || account.PasswordHash == "" {
		return account, err
	}
	right, err := s.checkPassword(c, account, c.FormValue("current"))
	if err == nil && !right {
		err = site.Refuse(http.StatusBadRequest, "That is not your current password.")
	}
	return account, err
}

func (s *service) changePassword(c echo.Context) error {
	account, err := s.confirmed(c)
	if err != nil {
		return s.showAccount(c, err)
	}
	hash, err := s.newPassword(c, account.Login)
	if err != nil {
		return s.showAccount(c, err)
	}
	if err := s.DB.SetPassword(c.Request().Context(), account.ID, hash); err != nil {
		return err
	}
	if err := s.Evict(c.Request().Context(), account.ID); err != nil {
		return err
	}
	return s.enter(c, account.User, "/account?done=password")
}

func (s *service) disconnect(c echo.Context) error {
	ctx := c.Request().Context()
	account, err := s.DB.Account(ctx, site.User(c).ID)
	if err != nil {
		return err
	}
	if account.PasswordHash == "" {
		return s.showAccount(c, site.Refuse(http.StatusConflict, "Set a password first, or you could not sign in again."))
	}
	return s.changed(c, "disconnected", s.DB.Disconnect(ctx, account.ID))
}

func (s *service) deleteSelf(c echo.Context) error {
	user := site.User(c)
	if c.FormValue("sure") == "" {
		return site.Refuse(http.StatusBadRequest, "Tick the box to confirm that everything is to be deleted.")
	}
	if user.Is(database.Student) {
		if _, err := s.confirmed(c); err != nil {
			return s.showAccount(c, err)
		}
	}
	if err := s.deleteUser(c, user.ID); err != nil {
		return err
	}
	forgetSession(c)
	return c.Redirect(http.StatusSeeOther, "/sign-in?done=deleted")
}

func (s *service) deleteUser(c echo.Context, userID string) error {
	if err := s.Evict(c.Request().Context(), userID); err != nil {
		return err
	}
	switch err := s.DB.DeleteUser(c.Request().Context(), userID); {
	case errors.Is(err, database.ErrLastAdmin):
		return site.Refuse(http.StatusConflict, "This is the only admin's account. Make somebody else an admin first.")
	case errors.Is(err, database.ErrLastInstructor):
		return site.Refuse(http.StatusConflict, "This account is the only instructor of a class that has students. First delete the class, or give it another instructor.")
	case err != nil:
		return err
	}
	return s.Discard(c.Request().Context(), userID) // An open tab may have come back meanwhile.
}
