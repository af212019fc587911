package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/server/accounts"
	"glassplane/server/classes"
	"glassplane/server/course"
	"glassplane/server/database"
	"glassplane/server/practice"
	"glassplane/server/site"
	"glassplane/sim/live"
	"glassplane/static"
)

func (s *Server) handler() http.Handler {
	e := s.router()
	visitors := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site.HurryBody(w, r)
		if isForCluster(r) {
			s.serveCluster(w, r)
		} else {
			e.ServeHTTP(w, r)
		}
	})
	told := http.NewServeMux()
	told.HandleFunc("POST "+evictPath, s.serveEviction)
	return s.member.Receive(visitors, told)
}

// router has every route but those of the clusters' API. Each needs a row in routes_test.go.
func (s *Server) router() *echo.Echo {
	e := s.site.Router()
	course.Routes(e, s.site)
	accounts.Routes(e, s.site, s.oidc)
	classes.Routes(e, s.site)
	practice.Routes(e, s.site)
	s.studio.Routes(e, s.atStudio)
	e.GET("/author/:course/preview", s.showDraft, s.site.RequireRole(database.Instructor), s.studio.RequireAuthor)

	reads := []string{http.MethodGet, http.MethodHead}
	e.Match(reads, "/", s.showPlayground)
	e.Match(reads, "/lessons/:id", s.showLesson)
	e.Match(reads, "/experiments/:question", s.showExperiment)
	e.Match(reads, "/runs/:id", s.showRun)
	e.Match(reads, "/watch/:user/:lesson", s.showWatched, s.site.RequireRole(database.Instructor))
	e.Match(reads, "/presentations/:class", s.showPresentation, s.site.RequireRole(database.Student))
	e.Match(reads, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.Match(reads, "/readyz", s.showReadiness)
	e.Match(reads, "/robots.txt", func(c echo.Context) error { return c.String(http.StatusOK, "User-agent: *\nDisallow: /ui/\n") })
	e.Match(reads, static.Prefix+"*", s.serveAsset)

	e.POST("/ui/session", s.site.RenewSession, s.site.EnsureUser)
	e.GET("/ui/session", func(c echo.Context) error { return c.NoContent(http.StatusNoContent) }, s.site.RequireUser)
	held := func(next echo.HandlerFunc) echo.HandlerFunc { return s.site.RequireUser(s.atHolder(next)) }
	e.GET("/ui/feed", s.socket(s.serveFeed), held)
	e.GET("/ui/terminal", s.socket(s.serveTerminal), held)
	e.POST("/ui/terminals", s.addTerminal, held)
	e.DELETE("/ui/terminals/:number", s.closeTerminal, held)
	e.GET("/ui/steps/:seq", s.showStep, held)
	e.GET("/ui/etcd", s.showEtcd, held)
	s.viewRoutes(e, held)
	e.POST("/ui/pace", s.setPace, held)
	e.POST("/ui/step", s.stepOnce, held)
	e.POST("/ui/skip", s.skip, held)
	e.POST("/ui/breaks", s.setBreaks, held)
	e.GET("/ui/moment", s.showMoment, held)
	e.POST("/ui/rewind", s.goingBack((*live.Cluster).Rewind), held)
	e.POST("/ui/undo", s.goingBack((*live.Cluster).Undo), held)
	e.GET("/ui/runs", s.listRuns, s.site.RequireUser)
	e.POST("/ui/runs", s.shareRun, held)
	e.DELETE("/ui/runs/:id", s.revokeRun, s.site.RequireUser)
	e.POST("/ui/runs/:id/copies", s.copyRun, s.site.RequireUser, s.atPlayground)
	e.POST("/ui/operate", s.operate, held)
	e.POST("/ui/reset", s.reset, held)
	e.GET("/ui/file", s.readFile, held)
	e.Match([]string{http.MethodPost, http.MethodPut}, "/ui/file", s.writeFile, held)
	e.DELETE("/ui/file", s.removeFile, held)
	e.GET("/ui/schema/kinds", s.listKinds, held)
	e.GET("/ui/schema/field", s.explainField, held)
	e.POST("/ui/schema/check", s.checkManifests, held)
	e.GET("/ui/kubeconfigs", s.listKubeconfigs, s.site.RequireUser)
	e.POST("/ui/kubeconfigs", s.createKubeconfig, s.site.RequireUser)
	e.DELETE("/ui/kubeconfigs/:id", s.revokeKubeconfig, held)
	return e
}
