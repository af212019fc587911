package apiserver

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	restful "github.com/emicklei/go-restful/v3"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints"
	namer "k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/mux"
	"k8s.io/apiserver/pkg/server/routes"
	enablement "k8s.io/apiserver/pkg/util/openapi"
	aggregatorscheme "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	"k8s.io/kube-openapi/pkg/builder3"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/handler3"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	generated "k8s.io/kubernetes/pkg/generated/openapi"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/apiserver/registry"
)

// openAPI holds the schemas of the built-in kinds. Each document is built when first asked for.
type openAPI struct {
	v2Config *common.Config
	v3Config *common.OpenAPIV3Config
	schemas  map[string]*spec.Schema
	// documents has a handler for "/openapi/v2", and for each group version's path under v3.
	documents map[string]func() http.Handler
	// building is held while a document is built, since the builders share the schemas.
	building sync.Mutex
}

func newOpenAPI(groups []registry.Group) (*openAPI, error) {
	definitions := enablement.GetOpenAPIDefinitionsWithoutDisabledFeatures(generated.GetOpenAPIDefinitions)
	names := namer.NewDefinitionNamer(legacyscheme.Scheme, apiextensions.Scheme, aggregatorscheme.Scheme)
	o := &openAPI{v2Config: server.DefaultOpenAPIConfig(definitions, names), v3Config: server.DefaultOpenAPIV3Config(definitions, names)}
	info := &spec.Info{InfoProps: spec.InfoProps{Title: "Kubernetes", Version: Version.GitVersion}}
	o.v2Config.Info, o.v3Config.Info = info, info

	var types []string
	for _, group := range groups {
		for version, resources := range group.VersionedResourcesStorageMap {
			for _, storage := range resources {
				kind, err := endpoints.GetResourceKind(schema.GroupVersion{Group: group.Name, Version: version}, storage, group.Scheme)
				if err != nil {
					return nil, err
				}
				sample, err := group.Scheme.New(kind)
				if err != nil {
					return nil, err
				}
				types = append(types, util.GetCanonicalTypeName(sample))
			}
		}
	}
	var err error
	o.schemas, err = builder3.BuildOpenAPIDefinitionsForResources(o.v3Config, types...)
	return o, err
}

func (o *openAPI) serve(containers map[string]*restful.Container) {
	lazily := func(install func(*mux.PathRecorderMux)) func() http.Handler {
		return sync.OnceValue(func() http.Handler {
			o.building.Lock()
			defer o.building.Unlock()
			paths := mux.NewPathRecorderMux("openapi")
			install(paths)
			return paths
		})
	}
	o.documents = map[string]func() http.Handler{"/openapi/v2": lazily(func(paths *mux.PathRecorderMux) {
		all := restful.NewContainer()
		for _, path := range slices.Sorted(maps.Keys(containers)) {
			all.Add(containers[path].RegisteredWebServices()[0])
		}
		routes.OpenAPI{Config: o.v2Config}.InstallV2(all, paths)
	})}
	for path, container := range containers {
		o.documents["/openapi/v3"+path] = lazily(func(paths *mux.PathRecorderMux) {
			routes.OpenAPI{V3Config: o.v3Config}.InstallV3(container, paths)
		})
	}
}

func (s *Server) serveOpenAPI(w http.ResponseWriter, r *http.Request) {
	path := strings.TrimSuffix(r.URL.Path, "/")
	if document, builtin := s.openAPI.documents[path]; builtin {
		// The hash in our index names the release, not the content, so upstream's handler must not see it.
		r.URL.RawQuery = ""
		document().ServeHTTP(w, r)
		return
	}
	definitions := kinds.Established(exchange.From(r.Context()).Store)
	index := handler3.OpenAPIV3Discovery{Paths: map[string]handler3.OpenAPIV3DiscoveryGroupVersion{}}
	list := func(path string, content any) {
		url := fmt.Sprintf("/openapi/v3%s?hash=%X", path, sha256.Sum256(fmt.Append(nil, content)))
		index.Paths[path[1:]] = handler3.OpenAPIV3DiscoveryGroupVersion{ServerRelativeURL: url}
	}
	for path := range s.routes {
		list(path, Version.GitVersion+path)
	}
	for _, version := range customVersions(definitions) {
		var revisions []string
		var specs []func() (*spec3.OpenAPI, error)
		for _, crd := range definitions {
			if build := s.servedFor(crd).specs[version.Version]; crd.Spec.Group == version.Group && build != nil {
				revisions, specs = append(revisions, crd.Spec.String()), append(specs, build)
			}
		}
		if path == "/openapi/v3"+versionPath(version) {
			serveMerged(w, r, specs)
			return
		}
		list(versionPath(version), revisions)
	}
	if path != "/openapi/v3" {
		http.NotFound(w, r)
		return
	}
	writeJSON(w, runtime.ContentTypeJSON, index)
}

func serveMerged(w http.ResponseWriter, r *http.Request, builds []func() (*spec3.OpenAPI, error)) {
	specs := make([]*spec3.OpenAPI, len(builds))
	for i, build := range builds {
		var err error
		if specs[i], err = build(); err != nil {
			writeError(w, r, err)
			return
		}
	}
	merged, err := builder.MergeSpecsV3(specs...)
	if err != nil {
		writeError(w, r, err)
		return
	}
	writeJSON(w, runtime.ContentTypeJSON, merged)
}
