package server

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

// repeat does a chore now and then, until ctx ends. Replicas may do the same one at the same time.
func (s *Server) repeat(ctx context.Context, every time.Duration, failure string, chore func(context.Context) error) {
	for {
		if err := chore(ctx); isFault(err) && ctx.Err() == nil {
			s.log.Error(failure, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
	}
}

func (s *Server) sweepGuests(ctx context.Context) error {
	deleted, err := s.db.DeleteAbandonedGuests(ctx, time.Now().Add(-s.settings.GuestLifetime))
	if deleted > 0 {
		s.log.Info("deleted abandoned guests", "count", deleted)
	}
	return err
}

func (s *Server) sweepAttempts(ctx context.Context) error {
	return s.db.SettleAbandoned(ctx, s.site.Now())
}

// showReadiness says yes for a server that is full, or whose disk is: taking it out of service would cut off those whom it has.
// So does a replica whose database is away for all, since all would leave at once and nobody would be told why.
func (s *Server) showReadiness(c echo.Context) error {
	if s.sandboxes.isStopping() {
		return site.Refuse(http.StatusServiceUnavailable, "The server is stopping.")
	}
	if s.member.IsCutOff() {
		return site.Refuse(http.StatusServiceUnavailable, "This replica alone cannot reach the database.")
	}
	if _, err := s.db.Settings(c.Request().Context()); err != nil && (s.settings.ReplicaAddr == "" || !database.IsAway(err)) {
		if isFault(err) && c.Request().Context().Err() == nil {
			s.log.Error("the database cannot be read", "error", err)
		}
		return site.Refuse(http.StatusServiceUnavailable, "The database cannot be read.")
	}
	return c.String(http.StatusOK, "ok\n")
}
