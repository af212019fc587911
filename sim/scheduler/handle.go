package scheduler

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	fwk "k8s.io/kube-scheduler/framework"

	"glassplane/sim/store"
)

// handle is what plugins see of the scheduler: a store and a snapshot where the real one has
// informers and a cache. Here and below, the embedded interface is nil and stands for the methods
// that these plugins never call.
type handle struct {
	fwk.Handle
	objects   *store.Store
	snapshot  *snapshot
	informers informers.SharedInformerFactory
}

func (h *handle) SharedInformerFactory() informers.SharedInformerFactory { return h.informers }
func (h *handle) SnapshotSharedLister() fwk.SharedLister                 { return lister{handle: h} }
func (h *handle) Parallelizer() fwk.Parallelizer                         { return inTurn{} }
func (h *handle) ClientSet() kubernetes.Interface                        { return nil }
func (h *handle) SharedDRAManager() fwk.SharedDRAManager                 { return nil }

func (h *handle) MutableSnapshotSharedLister() fwk.MutableSnapshotSharedLister {
	return lister{handle: h}
}

type lister struct {
	fwk.MutableSnapshotSharedLister
	handle *handle
}

func (l lister) NodeInfos() fwk.NodeInfoLister       { return l.handle.snapshot }
func (l lister) StorageInfos() fwk.StorageInfoLister { return l.handle.snapshot }

// inTurn does one piece after another what the real scheduler spreads over goroutines.
type inTurn struct{}

func (inTurn) Until(_ context.Context, pieces int, do workqueue.DoWorkPieceFunc, _ string) {
	for piece := range pieces {
		do(piece)
	}
}

// newInformers returns informers that never run, and whose listers read the store.
func (h *handle) newInformers() informers.SharedInformerFactory {
	factory := informers.NewSharedInformerFactory(nil, 0)
	for _, example := range []store.Object{
		&corev1.Pod{}, &corev1.Node{}, &corev1.Namespace{}, &corev1.Service{}, &corev1.ReplicationController{},
		&corev1.PersistentVolume{}, &corev1.PersistentVolumeClaim{}, &appsv1.ReplicaSet{}, &appsv1.StatefulSet{},
		&storagev1.StorageClass{}, &storagev1.CSINode{}, &storagev1.CSIDriver{}, &storagev1.CSIStorageCapacity{},
		&policyv1.PodDisruptionBudget{},
	} {
		factory.InformerFor(example, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
			return &informer{indexer: &indexer{handle: h, kind: store.KindOf(example).GroupKind()}}
		})
	}
	return factory
}

type informer struct {
	cache.SharedIndexInformer
	indexer *indexer
}

func (i *informer) GetIndexer() cache.Indexer              { return i.indexer }
func (i *informer) SetTransform(cache.TransformFunc) error { return nil }
func (i *informer) AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return nil, nil
}

type indexer struct {
	cache.Indexer
	handle  *handle
	kind    schema.GroupKind
	indexes cache.Indexers
}

func (i *indexer) AddIndexers(indexes cache.Indexers) error {
	i.indexes = indexes
	return nil
}

func (i *indexer) GetByKey(key string) (any, bool, error) {
	namespace, name, err := cache.SplitMetaNamespaceKey(key)
	object := i.handle.objects.Object(store.Key{Group: i.kind.Group, Kind: i.kind.Kind, Namespace: namespace, Name: name})
	return object, object != nil && err == nil, nil
}

func (i *indexer) List() []any { return i.inNamespace("") }

// Index is called by listers only, for the objects in a namespace.
func (i *indexer) Index(_ string, example any) ([]any, error) {
	return i.inNamespace(example.(metav1.Object).GetNamespace()), nil
}

func (i *indexer) ByIndex(index, value string) ([]any, error) {
	var found []any
	for _, object := range i.List() {
		values, err := i.indexes[index](object)
		if err != nil {
			return nil, err
		}
		if len(values) > 0 && values[0] == value {
			found = append(found, object)
		}
	}
	return found, nil
}

func (i *indexer) inNamespace(namespace string) []any {
	var objects []any
	for entry := range i.handle.objects.Range(i.kind, namespace) {
		objects = append(objects, entry.Object)
	}
	return objects
}
