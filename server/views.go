package server

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"glassplane/server/site"
	"glassplane/server/view"
	"glassplane/server/view/apply"
	"glassplane/server/view/diagnosis"
	"glassplane/sim"
	"glassplane/sim/store"
)

// viewRoutes serves what the views need beyond the feed. They change nothing.
func (s *Server) viewRoutes(e *echo.Echo, held echo.MiddlewareFunc) {
	for name, show := range map[string]func(viewing) (any, error){
		"objects":   viewing.objects,
		"diagnosis": viewing.diagnosis,
		"causes":    viewing.causes,
		"apply":     viewing.apply,
		"deletion":  viewing.deletion,
	} {
		e.GET("/ui/views/"+name, s.showView(show), held)
	}
}

// viewing is one request for a view.
type viewing struct {
	request echo.Context
	// fork is the cluster at the moment that the visitor is looking at.
	fork     *sim.Cluster
	files    func() map[string][]byte
	hidesWhy bool
}

func (s *Server) showView(show func(viewing) (any, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := viewing{request: c}
		if err := s.inViewedSandbox(c, func(box *sandbox) error {
			v.files, v.hidesWhy = box.files.Export, !box.isRun() && box.hidesWhy()
			return nil
		}); err != nil {
			return err
		}
		return s.viewed(c, func(fork *sim.Cluster) error {
			v.fork = fork
			answer, err := show(v)
			if err != nil {
				return err
			}
			return c.JSON(http.StatusOK, answer)
		})
	}
}

// object is the one that the query names, or zero.
func (v viewing) object() store.Key {
	query := v.request.QueryParam
	return store.Key{Group: query("group"), Kind: query("kind"), Namespace: query("namespace"), Name: query("name")}
}

func (v viewing) objects() (any, error) {
	graph, err := view.GraphOf(v.fork.Store(), v.request.QueryParam("system") == "true")
	if err == nil && v.hidesWhy {
		graph.HideVerdicts()
	}
	return graph, err
}

func (v viewing) diagnosis() (any, error) {
	if v.hidesWhy {
		return nil, site.Refuse(http.StatusForbidden,
			"The diagnosis is off here, so that you can find the cause with kubectl, as on a real cluster. It comes back when the tasks are done.")
	}
	findings, key := diagnosis.Of(v.fork), v.object()
	if key.Name == "" {
		return diagnosis.Stuck(findings), nil
	}
	graph, err := view.GraphOf(v.fork.Store(), view.IsSystem(key))
	if err != nil {
		return nil, err
	}
	return diagnosis.About(findings, key, graph.Behind(key)), nil
}

func (v viewing) causes() (any, error) {
	return view.CausesOf(v.fork.Store(), v.fork.Trace(), v.object()), nil
}

func (v viewing) apply() (any, error) {
	return apply.ReportOn(v.fork, v.files(), v.object()), nil
}

func (v viewing) deletion() (any, error) {
	root, _ := strconv.ParseInt(v.request.QueryParam("root"), 10, 64) // Anything else means "the latest".
	return view.DeletionsOf(v.fork.Store(), v.fork.Trace(), root), nil
}
