// Package authoring is where instructors write courses. A draft is a folder of the files that docs/authoring.md describes,
// kept in the database, and publishing it takes the same proof as "glassplane check".
package authoring

import (
	"context"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
	"k8s.io/utils/lru"

	"glassplane/lessons/capture"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/terminal"
)

// Previews are the workspaces in which authors try their drafts.
type Previews interface {
	// Scene returns a copy of a workspace as it is now.
	Scene(ctx context.Context, place database.Place) (capture.Scene, error)
	// Renew makes a workspace take up its lesson's latest draft, and with restart also that draft's starting state.
	Renew(ctx context.Context, place database.Place, restart bool) error
}

// Studio serves the pages under /author, and courses' images.
type Studio struct {
	*site.Site
	pool     *terminal.Pool
	previews Previews

	// writing is held from the look at a draft to the write that depends on it.
	writing sync.Mutex
	// parsed holds the drafts that were read last, recordings each author's scene before a task, and editors who has which file open.
	parsed, recordings, editors *lru.Cache
	proofs                      *proofs
}

// New returns a studio, which must be closed before its database is.
func New(s *site.Site, pool *terminal.Pool, previews Previews) *Studio {
	return &Studio{
		Site: s, pool: pool, previews: previews,
		parsed: lru.New(32), recordings: lru.New(64), editors: lru.New(256), proofs: newProofs(),
	}
}

// Close stops the proofs that are running.
func (s *Studio) Close() { s.proofs.close() }

// Routes mounts the studio. Since it keeps things in memory, atStudio must bring all authors to the same replica, and call WriteThrough.
func (s *Studio) Routes(e *echo.Echo, atStudio echo.MiddlewareFunc) {
	instructor := func(next echo.HandlerFunc) echo.HandlerFunc {
		return s.RequireRole(database.Instructor)(atStudio(next))
	}
	small := site.ReadForm(64 << 10)
	e.GET("/author", s.listCourses, instructor)
	e.POST("/author", s.createCourse, instructor, small)
	e.POST("/author/import", s.takeUpload, instructor)
	e.GET("/author/import/:upload", s.previewImport, instructor)
	e.POST("/author/import/:upload", s.confirmImport, instructor, small)
	e.GET("/courses/:course/images/:name", s.serveImage)

	route := func(method, path string, handler echo.HandlerFunc) {
		e.Add(method, "/author/:course"+path, handler, instructor, s.RequireAuthor)
	}
	form := func(path string, handler echo.HandlerFunc) { route(http.MethodPost, path, small(handler)) }
	route(http.MethodGet, "", s.showCourse)
	form("/new", s.addFromTemplate)
	route(http.MethodPost, "/images", s.addImages)
	form("/remove", s.removeFile)
	route(http.MethodGet, "/copy", s.showBuiltin)
	form("/copy", s.copyBuiltin)
	route(http.MethodGet, "/edit", s.showEditor)
	route(http.MethodGet, "/file", s.readFile)
	route(http.MethodPut, "/file", s.writeFile)
	route(http.MethodGet, "/state", s.showState)
	route(http.MethodPost, "/build", s.build)
	route(http.MethodGet, "/proof", s.showProof)
	form("/proof", s.startProof)
	route(http.MethodGet, "/versions", s.listVersions)
	form("/versions", s.saveVersion)
	route(http.MethodGet, "/versions/:number", s.compareVersion)
	form("/versions/:number", s.restoreVersion)
	route(http.MethodGet, "/transfer", s.showTransfer)
	route(http.MethodGet, "/export", s.export)
	route(http.MethodPost, "/import", s.takeUpload)
	route(http.MethodGet, "/import/:upload", s.previewImport)
	form("/import/:upload", s.confirmImport)
	route(http.MethodGet, "/settings", s.showSettings)
	form("/authors", s.changeAuthors)
	form("/delete", s.deleteCourse)
}

const storeKey = "authoring.store"

// WriteThrough names the database for a request's changes to drafts and courses. It refuses them once another replica has the studio.
func WriteThrough(c echo.Context, db *database.DB) { c.Set(storeKey, db) }

func storeOf(c echo.Context) *database.DB { return c.Get(storeKey).(*database.DB) }

// RequireAuthor guards a route with a :course. To anybody else the course is not there.
func (s *Studio) RequireAuthor(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		may, err := s.DB.MayEditDraft(c.Request().Context(), site.User(c).ID, c.Param("course"))
		if err != nil {
			return err
		}
		if !may {
			return database.ErrNotFound
		}
		return next(c)
	}
}

func page(title string) site.Page {
	return site.Page{Title: title, Section: "/author", Bundle: "author"}
}

// goTo ends a form's request on one of its course's pages.
func goTo(c echo.Context, path string) error {
	return c.Redirect(http.StatusSeeOther, "/author/"+c.Param("course")+path)
}
