package apiserver

import (
	"fmt"
	"maps"
	"net/http"
	"runtime"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"

	"glassplane/sim/apiserver/etcd"
	"glassplane/sim/apiserver/exchange"
)

// Version is the release of Kubernetes that is imported. A test holds it to go.mod.
var Version = version.Info{
	Major: "1", Minor: "37", GitVersion: "v1.37.2", EmulationMajor: "1", EmulationMinor: "37",
	MinCompatibilityMajor: "1", MinCompatibilityMinor: "36",
	GoVersion: runtime.Version(), Compiler: runtime.Compiler, Platform: "linux/amd64",
}

// serveStatusPage answers the root, /version and the health checks.
func (s *Server) serveStatusPage(w http.ResponseWriter, r *http.Request, page string) {
	switch page {
	case "":
		paths := slices.AppendSeq([]string{"/api", "/apis", "/healthz", "/livez", "/openapi/v2", "/openapi/v3", "/readyz", "/version"}, maps.Keys(s.routes))
		slices.Sort(paths)
		responsewriters.WriteRawJSON(http.StatusOK, metav1.RootPaths{Paths: paths}, w)
	case "version":
		responsewriters.WriteRawJSON(http.StatusOK, Version, w)
	case "healthz", "livez", "readyz":
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		text := "ok"
		if exchange.From(r.Context()).IsStopped(etcd.Process) {
			w.WriteHeader(http.StatusInternalServerError)
			text = "[+]ping ok\n[+]log ok\n[-]etcd failed: reason withheld\n" + page + " check failed\n"
		} else if r.URL.Query().Has("verbose") {
			text = "[+]ping ok\n[+]log ok\n[+]etcd ok\n" + page + " check passed\n"
		}
		_, _ = fmt.Fprint(w, text) // The reply is kept in memory.
	default:
		http.NotFound(w, r)
	}
}
