package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/replicas"
)

// Refuse returns an error whose sentence is for the visitor.
func Refuse(code int, format string, args ...any) error {
	return echo.NewHTTPError(code, fmt.Sprintf(format, args...))
}

// Explain returns the status and the sentence for an error, and logs one that the visitor did not cause.
func (s *Site) Explain(err error, route string) (int, string) {
	if errors.Is(err, echo.ErrNotFound) || errors.Is(err, database.ErrNotFound) {
		return http.StatusNotFound, "There is nothing at this address. It may have been removed."
	}
	if database.IsBadText(err) {
		return http.StatusBadRequest, "The request holds something that is not text."
	}
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		return refusal.Code, fmt.Sprint(refusal.Message)
	}
	if database.IsAway(err) { // The log has the outage once.
		return http.StatusServiceUnavailable, "The server cannot reach its database just now, so nothing is being saved. What was saved before is safe. Try again in a moment."
	}
	if errors.Is(err, replicas.ErrMoving) || errors.Is(err, database.ErrLeaseLost) {
		s.Log.Warn("request did not reach the replica that holds its lease", "route", route, "error", err)
		return http.StatusServiceUnavailable, "Your work is moving to another server. Try again in a moment."
	}
	if !errors.Is(err, context.Canceled) {
		s.Log.Error("request failed", "route", route, "error", err)
	}
	if database.IsFull(err) {
		return http.StatusInsufficientStorage, "The server's disk is full, so this was not saved. What was saved before is safe. Please tell whoever runs the server."
	}
	return http.StatusInternalServerError, "Something went wrong on the server. Its log says what."
}

// replyWithError answers a browser that is navigating with a page, and anything else with the bare sentence.
func (s *Site) replyWithError(err error, c echo.Context) {
	code, sentence := s.Explain(err, c.Path())
	if code == http.StatusServiceUnavailable { // A new connection may reach another replica.
		c.Response().Header().Set("Connection", "close")
	}
	switch { // A failure to reply means that the visitor has gone.
	case c.Response().Committed:
	case wantsPage(c):
		_ = s.Show(c, Page{Title: http.StatusText(code), Status: code}, refusal(code, sentence))
	default:
		_ = c.String(code, sentence+"\n")
	}
}

func wantsPage(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

// ReadJSON decodes a request's body, which may be of up to bytesMax.
func ReadJSON(c echo.Context, into any, bytesMax int64) error {
	err := json.NewDecoder(http.MaxBytesReader(c.Response(), c.Request().Body, bytesMax)).Decode(into)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return Refuse(http.StatusRequestEntityTooLarge, "This route takes at most %d KiB.", bytesMax>>10)
	}
	if err != nil {
		return Refuse(http.StatusBadRequest, "The request's body is not the JSON that this route takes.")
	}
	return nil
}
