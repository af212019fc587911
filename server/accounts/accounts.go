// Package accounts is signing up and in, a person's own account, and the admin's page. docs/accounts.md is its manual.
package accounts

import (
	"errors"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/static"
)

type service struct {
	*site.Site
	// provider is nil if there is none.
	provider *provider
	throttle throttle
	// hashing bounds the memory and CPU that passwords take at one time.
	hashing chan struct{}
	// exporting is held by the one export that is being sent.
	exporting chan struct{}
}

// Routes mounts accounts, and the gate that keeps guests out of every route when the site is closed to them.
func Routes(e *echo.Echo, shared *site.Site, oidc OIDC) {
	s := &service{Site: shared, throttle: throttle{clear: map[tab]time.Time{}}, hashing: make(chan struct{}, max(runtime.NumCPU()/2, 1))}
	s.exporting = make(chan struct{}, 1)
	if oidc.Issuer != "" {
		s.provider = &provider{OIDC: oidc}
	}
	form, account, admin := site.ReadForm(16<<10), s.RequireRole(database.Student), s.RequireRole(database.Admin)
	e.Use(s.gate)

	e.GET("/sign-in", s.showSignIn)
	e.POST("/sign-in", s.signIn, form)
	e.POST("/sign-out", s.signOut)
	e.GET("/sign-up", s.showSignUp)
	e.POST("/sign-up", s.signUp, form)
	e.GET("/invitations/:token", s.showSignUp)
	e.POST("/invitations/:token", s.signUp, form)
	e.GET("/reset/:token", s.showReset)
	e.POST("/reset/:token", s.reset, form)
	e.GET("/oidc/start", s.startOIDC)
	e.GET(callbackPath, s.finishOIDC)

	e.GET("/account", func(c echo.Context) error { return s.showAccount(c, nil) }, account)
	e.POST("/account/name", s.rename, account, form)
	e.POST("/account/password", s.changePassword, account, form)
	e.POST("/account/disconnect", s.disconnect, account)
	e.GET("/account/export", s.export, s.RequireUser)
	e.POST("/account/delete", s.deleteSelf, s.RequireUser, form)

	e.GET("/admin", s.showAdmin, admin)
	e.POST("/admin/access", s.setAccess, admin, form)
	e.POST("/admin/invitations", s.invite, admin)
	e.POST("/admin/invitations/withdraw", s.withdrawInvitations, admin)
	e.POST("/admin/people/:user/role", s.setRole, admin, form)
	e.POST("/admin/people/:user/reset", s.issueReset, admin)
	e.POST("/admin/people/:user/delete", s.deletePerson, admin)
}

// doors are the routes that stay open when the site is closed to guests.
var doors = []string{
	"/sign-in", "/sign-out", "/sign-up", "/invitations/:token", "/reset/:token", "/oidc/start", callbackPath, "/join/:code",
	"/account/export", "/account/delete", "/healthz", "/readyz", "/robots.txt", static.Prefix + "*",
}

func (s *service) gate(next echo.HandlerFunc) echo.HandlerFunc {
	closed := s.RequireRole(database.Student)(next)
	return func(c echo.Context) error {
		if site.User(c).Is(database.Student) || slices.Contains(doors, c.Path()) {
			return next(c)
		}
		settings, err := s.DB.Settings(c.Request().Context())
		if err != nil {
			return err
		}
		if !settings.Guests {
			return closed(c)
		}
		return next(c)
	}
}

// enter signs the browser in to an account with a new session, and brings along what it did as a guest.
func (s *service) enter(c echo.Context, user database.User, next string) error {
	ctx := c.Request().Context()
	if before := site.User(c); before.Role == database.Guest && before.ID != user.ID {
		if s.HasUnsaved(before.ID) || s.HasUnsaved(user.ID) {
			return site.Refuse(http.StatusServiceUnavailable, "The server cannot save your latest work just now, and signing in would lose it. Try again in a while.")
		}
		if err := errors.Join(s.Evict(ctx, before.ID), s.Evict(ctx, user.ID)); err != nil {
			return err
		}
		if err := s.DB.MergeGuest(ctx, before.ID, user.ID); err != nil {
			return err
		}
		// An open tab may have come back meanwhile, to a place as it was before. The guest is gone, so signing in must not fail now.
		if err := errors.Join(s.Discard(ctx, user.ID), s.Discard(ctx, before.ID)); err != nil {
			s.Log.Warn("sandboxes from before a guest was merged may still be open", "user", user.ID, "error", err)
		}
	}
	if err := s.DB.EndSession(ctx, site.Cookie(c, site.SessionCookie)); err != nil {
		return err
	}
	token, err := s.DB.StartSession(ctx, user.ID)
	if err != nil {
		return err
	}
	s.SetSession(c, user, token)
	if next = localPath(next); next == "" {
		classes, err := s.DB.Classes(ctx, user.ID)
		if err != nil {
			return err
		}
		if next = "/course"; len(classes) > 0 || user.Is(database.Instructor) {
			next = "/classes"
		}
	}
	return c.Redirect(http.StatusSeeOther, next)
}

// localPath returns an address if a browser would take it for a path on this site, and otherwise "".
func localPath(address string) string {
	if _, err := url.Parse(address); err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return ""
	}
	return address
}

// withNext passes on where the visitor is going.
func withNext(path, next string) string {
	if next == "" {
		return path
	}
	return path + "?next=" + url.QueryEscape(next)
}

// outcome gives the status and the sentence with which a form is shown again.
func (s *service) outcome(c echo.Context, problem error) (int, string) {
	switch {
	case problem == nil:
		return http.StatusOK, ""
	case errors.Is(problem, database.ErrLoginTaken):
		return http.StatusConflict, "Another account has that username or e-mail address. If it is yours, sign in."
	}
	return s.Explain(problem, c.Path())
}
