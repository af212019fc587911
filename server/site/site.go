// Package site is what all routes share: the database, who is asking, refusals, and the frame around a page.
// It knows nothing of Kubernetes, so what is built on it alone is quick to build and test.
package site

import (
	"context"
	"log/slog"
	"net/netip"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
)

// Site is one installation.
type Site struct {
	DB  *database.DB
	Log *slog.Logger
	// PublicURL is where visitors reach the server through a TLS proxy, or nil.
	PublicURL *url.URL
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// GuestsPerAddress and AccountsPerAddress are how many one address may make in an hour. Zero is any number.
	GuestsPerAddress, AccountsPerAddress int
	// Uploads is how many of one user's may be under way. Zero is any number.
	Uploads int
	// Now is the wall clock.
	Now func() time.Time
	// Evict saves and closes a user's live sandboxes, with their sockets, and returns once they are gone.
	Evict func(ctx context.Context, userID string) error
	// Discard is Evict without the save, for sandboxes whose stored places have been replaced or deleted under them.
	Discard func(ctx context.Context, userID string) error
	// HasUnsaved reports whether a user has a sandbox here that could not be saved, and that Evict would lose.
	HasUnsaved func(userID string) bool

	arrivals arrivals
	uploads  uploads
}

// Router returns a router without routes, which guards every request and identifies its visitor.
func (s *Site) Router() *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = s.replyWithError
	e.Use(s.observe, secureHeaders, s.checkOrigin, s.identify, s.limitUploads)
	return e
}

// Link returns the whole address of a path, for a link that is to be passed on.
func (s *Site) Link(c echo.Context, path string) string {
	switch {
	case s.PublicURL != nil:
		return s.PublicURL.String() + path
	case c.IsTLS():
		return "https://" + c.Request().Host + path
	}
	return "http://" + c.Request().Host + path
}
