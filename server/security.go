package server

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"glassplane/server/database"
)

const (
	sessionCookie = "glassplane_session"
	// sessionSeconds is the longest that browsers keep a cookie. Every visit renews it.
	sessionSeconds = 400 * 24 * 60 * 60
	userKey        = "user"
	// playground is the place that the page works in.
	playground   = "playground"
	formBytesMax = 4 << 10
)

// contentPolicy allows nothing from another host and no inline script.
// The nonce is for the style elements that the terminal and the editor make.
func contentPolicy(nonce string) string {
	return "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; img-src 'self'; font-src 'self'; " +
		"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		setSecureHeaders(c.Response().Header())
		return next(c)
	}
}

func setSecureHeaders(header http.Header) {
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

// checkOrigin refuses a websocket or a state-changing request that another site's page made.
func (s *Server) checkOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		if (!reads || websocket.IsWebSocketUpgrade(r)) && !s.isOwnOrigin(r) {
			return refuse(http.StatusForbidden, "This request came from another site. Behind a proxy, start Glassplane with --public-url.")
		}
		return next(c)
	}
}

func (s *Server) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" { // Browsers send it, so this is a program, which has no cookie but its own.
		site := r.Header.Get("Sec-Fetch-Site")
		return site == "" || site == "same-origin"
	}
	if s.publicURL != nil {
		return strings.EqualFold(origin, s.publicURL.String())
	}
	address, err := url.Parse(origin)
	return err == nil && strings.EqualFold(address.Host, r.Host)
}

// identify returns the visitor's user ID, or "" if they have no session.
func (s *Server) identify(c echo.Context) (string, error) {
	id, err := s.db.SessionUser(c.Request().Context(), cookieValue(c, sessionCookie))
	if errors.Is(err, database.ErrNotFound) {
		return "", nil
	}
	return id, err
}

func cookieValue(c echo.Context, name string) string {
	if cookie, err := c.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *Server) requireUser(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := s.identify(c)
		if err != nil {
			return err
		}
		if id == "" {
			return refuse(http.StatusUnauthorized, "You have no session. Allow cookies for this site, and reload the page.")
		}
		c.Set(userKey, id)
		return next(c)
	}
}

// placeOf returns the place that a request is about. It must have passed requireUser.
func placeOf(c echo.Context) database.Place {
	return database.Place{UserID: c.Get(userKey).(string), Name: playground}
}

// ensureSession is what the page's script calls first. Fetching the page, as a crawler does, stores nothing.
func (s *Server) ensureSession(c echo.Context) error {
	id, err := s.identify(c)
	if err != nil {
		return err
	}
	ctx, token := c.Request().Context(), cookieValue(c, sessionCookie)
	if id == "" {
		token, err = s.db.CreateGuest(ctx)
	} else {
		err = s.db.TouchSession(ctx, token)
	}
	if err != nil {
		return err
	}
	c.SetCookie(&http.Cookie{
		Name: sessionCookie, Value: token, Path: "/", MaxAge: sessionSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.publicURL != nil,
	})
	return c.NoContent(http.StatusNoContent)
}

// readForm decodes a small JSON body.
func readForm(c echo.Context, into any) error {
	if err := json.NewDecoder(http.MaxBytesReader(c.Response(), c.Request().Body, formBytesMax)).Decode(into); err != nil {
		return refuse(http.StatusBadRequest, "The request's body is not the JSON that this route takes.")
	}
	return nil
}
