package accounts

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

const invitationPath = "/invitations/"

var errSignUpClosed = site.Refuse(http.StatusForbidden, "Sign-up is closed here. Ask your instructor for a personal link.")

// signUpDoor is for both /sign-up and an invitation, which works even when sign-up is closed.
func (s *service) signUpDoor(c echo.Context) (door, error) {
	d, err := s.door(c)
	if token := c.Param("token"); err == nil && token != "" {
		d.Next = invitationPath + token
		if d.Invitation, err = s.DB.Invitation(c.Request().Context(), token, s.Now()); errors.Is(err, database.ErrNotFound) {
			err = site.Refuse(http.StatusNotFound, "This link is mistyped, has been used, or has expired. If it was you who used it, sign in.")
		}
	}
	return d, err
}

func (d door) takesPasswords() bool {
	return d.Invitation.Role != "" || d.Settings.SignUp == database.SignUpOpen
}

func (s *service) showSignUp(c echo.Context) error {
	d, err := s.signUpDoor(c)
	if err != nil {
		return err
	}
	if d.Visitor.Is(database.Student) && d.Invitation.Role == "" {
		return c.Redirect(http.StatusSeeOther, cmp.Or(d.Next, "/account"))
	}
	person := d.Invitation.Person
	d.Name, d.Login = person.Name, cmp.Or(person.Email, person.Login)
	return s.signUpPage(c, d, nil)
}

func (s *service) signUpPage(c echo.Context, d door, problem error) error {
	page := site.Page{Title: d.heading(), Bundle: "accounts"}
	page.Status, d.Problem = s.outcome(c, problem)
	return s.Show(c, page, signUpForm(d))
}

func (d door) heading() string {
	switch d.Invitation.Role {
	case database.Admin:
		return "Make the admin's account"
	case database.Instructor:
		return "Teach with Glassplane"
	case database.Student:
		return "Join " + d.Invitation.ClassName
	}
	return "Make an account"
}

// destination is where an invitation leads once it is accepted.
func destination(invitation database.Invitation) string {
	if invitation.ClassID != "" {
		return "/classes/" + invitation.ClassID
	}
	return "/classes"
}

func (s *service) signUp(c echo.Context) error {
	d, err := s.signUpDoor(c)
	if err != nil {
		return err
	}
	if d.Visitor.Is(database.Student) {
		return s.acceptSignedIn(c, d)
	}
	if !d.takesPasswords() {
		return errSignUpClosed
	}
	r := database.Registration{Invitation: c.Param("token")}
	if r.Name, r.Login, err = readNameAndLogin(c); err != nil {
		return s.signUpPage(c, d, err)
	}
	if wait := s.throttle.signUp(s.Address(c), s.AccountsPerAddress, s.Now()); wait > 0 {
		return s.signUpPage(c, d, tooOften(c, "Too many accounts have been made from your address.", wait))
	}
	if r.PasswordHash, err = s.newPassword(c, r.Login); err != nil {
		return s.signUpPage(c, d, err)
	}
	next := d.Next
	if r.Invitation != "" {
		next = destination(d.Invitation)
	}
	if err := s.register(c, r, next); err != nil {
		return s.signUpPage(c, d, err)
	}
	return nil
}

// register makes the account and signs in to it. A guest becomes the account, and so keeps everything.
func (s *service) register(c echo.Context, r database.Registration, next string) error {
	ctx := c.Request().Context()
	r.GuestID = site.User(c).ID
	id, err := s.DB.Register(ctx, r, s.Now())
	if err != nil {
		return err
	}
	account, err := s.DB.Account(ctx, id)
	if err != nil {
		return err
	}
	return s.enter(c, account.User, next)
}

func (s *service) acceptSignedIn(c echo.Context, d door) error {
	if d.Invitation.Role == "" {
		return site.Refuse(http.StatusConflict, "You already have an account. Sign out to make another.")
	}
	err := s.DB.Accept(c.Request().Context(), d.Visitor.ID, c.Param("token"), s.Now())
	if errors.Is(err, database.ErrInClass) {
		return s.signUpPage(c, d, site.Refuse(http.StatusConflict, "You are already on this class's roster, and this link is for %s.", d.Invitation.Person.Name))
	}
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, destination(d.Invitation))
}
