// Package sitetest runs routes on a real database and a loopback port, for tests that need no cluster.
package sitetest

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/database/databasetest"
	"glassplane/server/site"
	"glassplane/static"
)

// Site is a running site. It stops when its test ends.
type Site struct {
	*site.Site
	URL   string
	t     testing.TB
	ahead atomic.Int64
}

// New starts a site with an empty database and the given routes.
func New(t testing.TB, routes ...func(*echo.Echo, *site.Site)) *Site {
	db, err := database.Open(t.Context(), databasetest.New(t))
	if err != nil {
		t.Fatal(err)
	}
	s := &Site{Site: &site.Site{DB: db, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}, t: t}
	s.Now = func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }
	s.Evict = func(context.Context, string) error { return nil }
	s.Discard = s.Evict
	s.HasUnsaved = func(string) bool { return false }
	router := s.Router()
	router.GET(static.Prefix+"*", echo.WrapHandler(static.Handler()))
	for _, mount := range routes {
		mount(router, s.Site)
	}
	server := httptest.NewServer(router)
	t.Cleanup(func() {
		server.Close()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	s.URL = server.URL
	return s
}

// Advance moves the site's clock on.
func (s *Site) Advance(span time.Duration) { s.ahead.Add(int64(span)) }

// Visitor is one browser. It keeps cookies, and follows redirects.
type Visitor struct {
	database.User
	Client *http.Client
	site   *Site
}

// Stranger returns a visitor who has no session.
func (s *Site) Stranger() *Visitor {
	jar, _ := cookiejar.New(nil) // It cannot fail without options.
	return &Visitor{Client: &http.Client{Jar: jar}, site: s}
}

// Visitor returns a new user with a session.
func (s *Site) Visitor(name string, role database.Role) *Visitor {
	user, token, err := s.DB.CreateUser(s.t.Context(), name, role)
	if err != nil {
		s.t.Fatal(err)
	}
	v := s.Stranger()
	v.User = user
	address, _ := url.Parse(s.URL) // httptest made it.
	v.Client.Jar.SetCookies(address, []*http.Cookie{{Name: site.SessionCookie, Value: token}})
	return v
}

// Do sends a request and reads the reply. A body that begins with { is sent as JSON, and any other as a form.
func (v *Visitor) Do(method, path, body string) (*http.Response, string) {
	t := v.site.t
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, v.site.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set(echo.HeaderContentType, echo.MIMEApplicationForm)
	if strings.HasPrefix(body, "{") {
		request.Header.Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	}
	response, err := v.Client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(text)
}

// Want is Do, but fails the test unless the reply has that status and all of the parts.
func (v *Visitor) Want(code int, method, path, body string, parts ...string) string {
	t := v.site.t
	t.Helper()
	response, text := v.Do(method, path, body)
	if response.StatusCode != code {
		t.Fatalf("%s %s: got %d, want %d:\n%s", method, path, response.StatusCode, code, text)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s %s: %q is not in:\n%s", method, path, part, text)
		}
	}
	return text
}
