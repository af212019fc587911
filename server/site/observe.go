package site

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/labstack/echo/v4"
)

// observe logs a request by its route, since a path or a query may hold a token. It turns a panic into an error.
func (s *Site) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		if err := Survive(func() error { return next(c) }); err != nil {
			c.Error(err)
		}
		if r := c.Request(); s.Log.Enabled(r.Context(), slog.LevelDebug) {
			s.Log.Debug("request", "method", r.Method, "route", c.Path(), "status", c.Response().Status, "took", time.Since(began), "user", User(c).ID)
		}
		return nil
	}
}

// Survive turns a panic into an error, so that it is logged and stops nobody else's work. A request can still be aborted.
func Survive(work func() error) (err error) {
	defer func() {
		if problem := recover(); problem == http.ErrAbortHandler {
			panic(problem)
		} else if problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
	}()
	return work()
}
