package apiserver

import (
	"net/http"
	"slices"
	"sync"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apiserver"
	listers "k8s.io/apiextensions-apiserver/pkg/client/listers/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kube-openapi/pkg/spec3"

	"glassplane/sim/apiserver/etcd"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/kinds"
)

type definition = apiextensionsv1.CustomResourceDefinition

// served is what is built, on first use, from one revision of a CustomResourceDefinition.
type served struct {
	handler func() (http.Handler, error)
	specs   map[string]func() (*spec3.OpenAPI, error)
}

// servedFor caches by the stored object itself, which is immutable.
func (s *Server) servedFor(crd *definition) *served {
	if cached, ok := s.definitions.Get(crd); ok {
		return cached.(*served)
	}
	built := &served{
		handler: sync.OnceValues(func() (http.Handler, error) { return s.newCustomHandler(crd) }),
		specs:   map[string]func() (*spec3.OpenAPI, error){},
	}
	for _, version := range kinds.ServedVersions(crd) {
		built.specs[version] = sync.OnceValues(func() (*spec3.OpenAPI, error) {
			return builder.BuildOpenAPIV3(crd, version, builder.Options{IncludeSelectableFields: true})
		})
	}
	s.definitions.Add(crd, built)
	return built
}

func (s *Server) serveCustomResource(w http.ResponseWriter, r *http.Request, info *request.RequestInfo) {
	definitions := kinds.Established(exchange.From(r.Context()).Store)
	i := slices.IndexFunc(definitions, func(crd *definition) bool { return crd.Name == info.Resource+"."+info.APIGroup })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	handler, err := s.servedFor(definitions[i]).handler()
	if err != nil {
		writeError(w, r, err)
		return
	}
	handler.ServeHTTP(w, r)
}

// newCustomHandler returns upstream's handler for custom resources, knowing of one definition.
func (s *Server) newCustomHandler(stored *definition) (http.Handler, error) {
	crd := stored.DeepCopy()
	// A conversion webhook would be a call to the network.
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
	// The handler sleeps, for the sake of other API servers, if the wall clock finds the definition new.
	for i := range crd.Status.Conditions {
		crd.Status.Conditions[i].LastTransitionTime = metav1.Time{}
	}
	only := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	if err := only.Add(crd); err != nil {
		return nil, err
	}
	return apiextensions.NewCustomResourceDefinitionHandler(nil, nil, fixedDefinitions{only: only}, http.NotFoundHandler(),
		etcd.Custom{Kind: crd.Status.AcceptedNames.Kind}, s.admission, nil, nil, nil, 1, s.authorizer,
		time.Minute, watchTimeout, s.openAPI.schemas, RequestBytesMax)
}

// fixedDefinitions is an informer whose contents never change.
type fixedDefinitions struct {
	cache.SharedIndexInformer
	only cache.Indexer
}

func (f fixedDefinitions) Informer() cache.SharedIndexInformer { return f }

func (f fixedDefinitions) Lister() listers.CustomResourceDefinitionLister {
	return listers.NewCustomResourceDefinitionLister(f.only)
}

func (fixedDefinitions) AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return nil, nil
}
