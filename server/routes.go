package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/static"
)

func (s *Server) handler() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.replyWithError
	e.Use(secureHeaders, s.checkOrigin)

	reads := []string{http.MethodGet, http.MethodHead}
	e.Match(reads, "/", s.showPage)
	e.Match(reads, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.Match(reads, "/robots.txt", func(c echo.Context) error { return c.String(http.StatusOK, "User-agent: *\nDisallow: /ui/\n") })
	e.Match(reads, static.Prefix+"*", echo.WrapHandler(static.Handler()))

	e.POST("/ui/session", s.ensureSession)
	e.GET("/ui/session", func(c echo.Context) error { return c.NoContent(http.StatusNoContent) }, s.requireUser)
	e.GET("/ui/feed", s.socket(s.serveFeed), s.requireUser)
	e.GET("/ui/terminal", s.socket(s.serveTerminal), s.requireUser)
	e.GET("/ui/steps/:seq", s.showStep, s.requireUser)
	e.GET("/ui/etcd", s.showEtcd, s.requireUser)
	e.POST("/ui/pace", s.setPace, s.requireUser)
	e.POST("/ui/step", s.stepOnce, s.requireUser)
	e.POST("/ui/operate", s.operate, s.requireUser)
	e.POST("/ui/reset", s.reset, s.requireUser)
	e.GET("/ui/file", s.readFile, s.requireUser)
	e.Match([]string{http.MethodPost, http.MethodPut}, "/ui/file", s.writeFile, s.requireUser)
	e.DELETE("/ui/file", s.removeFile, s.requireUser)
	e.GET("/ui/quiz", s.showBlankQuiz)
	e.POST("/ui/answers", s.answer, s.requireUser)
	e.GET("/ui/kubeconfigs", s.listKubeconfigs, s.requireUser)
	e.POST("/ui/kubeconfigs", s.createKubeconfig, s.requireUser)
	e.DELETE("/ui/kubeconfigs/:id", s.revokeKubeconfig, s.requireUser)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isForCluster(r) {
			s.serveCluster(w, r)
		} else {
			e.ServeHTTP(w, r)
		}
	})
}

// refuse is an error whose sentence is for the visitor.
func refuse(code int, format string, args ...any) error {
	return echo.NewHTTPError(code, fmt.Sprintf(format, args...))
}

// explain returns the status and the sentence for an error, and logs one that the visitor did not cause.
func (s *Server) explain(err error, route string) (int, string) {
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		return refusal.Code, fmt.Sprint(refusal.Message)
	}
	if !errors.Is(err, context.Canceled) {
		s.log.Error("request failed", "route", route, "error", err)
	}
	return http.StatusInternalServerError, "Something went wrong on the server. Its log says what."
}

func (s *Server) replyWithError(err error, c echo.Context) {
	code, sentence := s.explain(err, c.Path())
	if !c.Response().Committed {
		_ = c.String(code, sentence+"\n") // The visitor may have gone.
	}
}
