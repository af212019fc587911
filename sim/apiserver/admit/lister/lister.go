// Package lister shows a cluster's store to upstream code in the shape of the informers it expects.
package lister

import (
	"net/http"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"glassplane/sim/store"
)

// Source is the store to read. It can be pointed at another between reads.
type Source struct{ Store *store.Store }

// Indexer returns what a lister of one kind is built on. It lists in key order.
func (s *Source) Indexer(kind schema.GroupKind) cache.Indexer { return indexer{source: s, kind: kind} }

// Informer returns an informer that has only its indexer, and is always in sync.
func (s *Source) Informer(kind schema.GroupKind) cache.SharedIndexInformer {
	return informer{indexer: s.Indexer(kind)}
}

type informer struct {
	cache.SharedIndexInformer
	indexer cache.Indexer
}

func (i informer) HasSynced() bool           { return true }
func (i informer) GetIndexer() cache.Indexer { return i.indexer }

// indexer has only the methods that listers call.
type indexer struct {
	cache.Indexer
	source *Source
	kind   schema.GroupKind
}

func (i indexer) List() []any { return i.list(metav1.NamespaceAll) }

func (i indexer) Index(_ string, inNamespace any) ([]any, error) {
	return i.list(inNamespace.(metav1.Object).GetNamespace()), nil
}

func (i indexer) GetByKey(key string) (any, bool, error) {
	namespace, name, namespaced := strings.Cut(key, "/")
	if !namespaced {
		namespace, name = "", key
	}
	object := i.source.Store.Object(store.Key{Group: i.kind.Group, Kind: i.kind.Kind, Namespace: namespace, Name: name})
	return object, object != nil, nil
}

func (i indexer) list(namespace string) (objects []any) {
	for entry := range i.source.Store.Range(i.kind, namespace) {
		objects = append(objects, entry.Object)
	}
	return objects
}

// EmptyClient finds nothing, and opens no connection. Upstream asks a client only after a lister
// found nothing, in case the lister is stale, and these never are.
var EmptyClient = sync.OnceValue(func() kubernetes.Interface {
	client, err := kubernetes.NewForConfigAndClient(&rest.Config{QPS: -1}, &http.Client{Transport: notFound{}})
	utilruntime.Must(err)
	return client
})

type notFound struct{}

func (notFound) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
}
