package accounts

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/site"
)

const (
	// An export holds one of the database's few connections, so they go one at a time and cannot last.
	exportTimeMax = 5 * time.Minute
	exportWaitMax = 10 * time.Second
)

// export sends its rows as it reads them, since a user may have stored more than fits in memory.
func (s *service) export(c echo.Context) error {
	select {
	case s.exporting <- struct{}{}:
		defer func() { <-s.exporting }()
	case <-time.After(exportWaitMax):
		return site.Refuse(http.StatusServiceUnavailable, "Another download is under way. Try again in a few minutes.")
	}
	ctx, cancel := context.WithTimeout(c.Request().Context(), exportTimeMax)
	defer cancel()
	_ = http.NewResponseController(c.Response()).SetWriteDeadline(time.Now().Add(exportTimeMax)) // Only a closed connection takes none.

	site.BeginDownload(c, "glassplane-data.json", echo.MIMEApplicationJSON)
	err := s.writeExport(ctx, c.Response(), site.User(c).ID)
	if err != nil && c.Response().Committed {
		s.Log.Warn("an export was cut short", "user", site.User(c).ID, "error", err)
		panic(http.ErrAbortHandler) // So that the browser does not take a part for the whole.
	} else if err != nil {
		clear(c.Response().Header())
		site.SetSecureHeaders(c.Response().Header())
	}
	return err
}

func (s *service) writeExport(ctx context.Context, to io.Writer, userID string) error {
	out, last := bufio.NewWriter(to), ""
	_, _ = fmt.Fprintf(out, "{\n  \"format\": 1,\n  \"exported\": %q,\n  \"data\": {", s.Now().UTC().Format(time.RFC3339Nano)) // Flush has any error.
	err := s.DB.PersonalData(ctx, userID, func(table string, row map[string]any) error {
		text, err := json.MarshalIndent(row, "      ", "  ")
		if err != nil {
			return err
		}
		before := ","
		if last == "" {
			before = fmt.Sprintf("\n    %q: [", table)
		} else if last != table {
			before = fmt.Sprintf("\n    ],\n    %q: [", table)
		}
		last = table
		_, _ = out.WriteString(before + "\n      ")
		_, err = out.Write(text)
		return err
	})
	if err != nil {
		return err
	}
	if last != "" {
		_, _ = out.WriteString("\n    ]")
	}
	_, _ = out.WriteString("\n  }\n}\n")
	return out.Flush()
}
