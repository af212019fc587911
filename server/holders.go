package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"glassplane/server/authoring"
	"glassplane/server/database"
	"glassplane/server/replicas"
	"glassplane/server/site"
	"glassplane/static"
)

const (
	// studioLease covers what all authors share in memory: proofs, recordings, the turn to write, and so their previews too.
	studioLease = "studio"
	// evictPath is for replicas only.
	evictPath = "/evict"
)

// leaseOf names the lease for a place. All of a user's clusters are with one replica, and so are their limits and their share of the CPU.
func leaseOf(place database.Place) string {
	if strings.HasPrefix(place.Name, authoring.PlacePrefix) {
		return studioLease
	}
	return "user/" + place.UserID
}

// atHolder is middleware that takes a request to the replica that has the cluster it is about. It comes after RequireUser.
func (s *Server) atHolder(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v, err := s.visitTo(c, placeOf(c).Name)
		if err != nil || v.place.UserID == "" { // The route refuses in its own way, and any replica can show a shared run.
			return next(c)
		}
		return s.member.AtHolder(c.Response(), c.Request(), leaseOf(v.place), func(*replicas.Lease) error { return next(c) })
	}
}

// atPlayground is atHolder for a request that changes the visitor's playground, whatever page it comes from.
func (s *Server) atPlayground(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		name := leaseOf(database.Place{UserID: site.User(c).ID, Name: database.Playground})
		return s.member.AtHolder(c.Response(), c.Request(), name, func(*replicas.Lease) error { return next(c) })
	}
}

func (s *Server) atStudio(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		return s.member.AtHolder(c.Response(), c.Request(), studioLease, func(lease *replicas.Lease) error {
			lease.Keep()
			authoring.WriteThrough(c, lease.DB)
			return next(c)
		})
	}
}

// evict closes a user's sandboxes, wherever they are.
func (s *Server) evict(ctx context.Context, userID string, save bool) error {
	s.sandboxes.evict(userID, save)
	path := evictPath + "?" + url.Values{"user": {userID}, "save": {strconv.FormatBool(save)}}.Encode()
	return errors.Join(s.member.Tell(ctx, leaseOf(database.Place{UserID: userID}), path), s.member.Tell(ctx, studioLease, path))
}

// serveAsset finds a page its own scripts during an upgrade, when the page may have come from a replica of the other version.
func (s *Server) serveAsset(c echo.Context) error {
	if r := c.Request(); static.IsOurs(r.URL) || !s.member.AtOtherEdition(c.Response(), r) {
		static.Handler().ServeHTTP(c.Response(), r)
	}
	return nil
}

func (s *Server) serveEviction(w http.ResponseWriter, r *http.Request) {
	s.sandboxes.evict(r.FormValue("user"), r.FormValue("save") != "false")
	w.WriteHeader(http.StatusNoContent)
}
