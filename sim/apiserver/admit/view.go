package admit

import (
	"net/http"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/initializer"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"glassplane/sim/store"
)

// view shows upstream's plugins one cluster's store, in the shape of the informers that they expect.
type view struct {
	store       *store.Store
	authorizer  authorizer.Authorizer
	informers   informers.SharedInformerFactory
	initializer admission.PluginInitializer
}

func newView(authorizer authorizer.Authorizer) *view {
	v := &view{authorizer: authorizer, informers: informers.NewSharedInformerFactory(emptyClient(), 0)}
	for _, example := range []runtime.Object{
		&corev1.Namespace{}, &corev1.Node{}, &corev1.Pod{}, &corev1.ServiceAccount{}, &networkingv1.IngressClass{},
		&nodev1.RuntimeClass{}, &schedulingv1.PriorityClass{}, &storagev1.StorageClass{},
	} {
		v.informers.InformerFor(example, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
			return informer{indexer: indexer{view: v, kind: store.KindOf(example).GroupKind()}}
		})
	}
	version := compatibility.DefaultBuildEffectiveVersion()
	v.initializer = initializer.New(emptyClient(), nil, v.informers, authorizer, feature.DefaultFeatureGate, version, nil, nil)
	return v
}

// upstream builds the plugin that an upstream package registers.
func (v *view) upstream(register func(*admission.Plugins), facts func(runtime.Object) []string) plugin {
	registry := admission.NewPlugins()
	register(registry)
	name := registry.Registered()[0]
	built, err := registry.InitPlugin(name, nil, v.initializer)
	utilruntime.Must(err)
	return plugin{Interface: built, name: name, facts: facts}
}

// informer is always in sync. Plugins call none of its other methods.
type informer struct {
	cache.SharedIndexInformer
	indexer indexer
}

func (i informer) HasSynced() bool           { return true }
func (i informer) GetIndexer() cache.Indexer { return i.indexer }

// indexer has the methods that listers call. It lists in key order.
type indexer struct {
	cache.Indexer
	view *view
	kind schema.GroupKind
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
	object := i.view.store.Object(store.Key{Group: i.kind.Group, Kind: i.kind.Kind, Namespace: namespace, Name: name})
	return object, object != nil, nil
}

func (i indexer) list(namespace string) (objects []any) {
	for entry := range i.view.store.Range(i.kind, namespace) {
		objects = append(objects, entry.Object)
	}
	return objects
}

// emptyClient finds nothing. A plugin asks it only after a lister found nothing, in case the lister
// is stale, and these never are.
var emptyClient = sync.OnceValue(func() kubernetes.Interface {
	client, err := kubernetes.NewForConfigAndClient(&rest.Config{QPS: -1}, &http.Client{Transport: notFound{}})
	utilruntime.Must(err)
	return client
})

type notFound struct{}

func (notFound) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
}
