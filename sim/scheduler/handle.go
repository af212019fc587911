package scheduler

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	fwk "k8s.io/kube-scheduler/framework"

	"glassplane/sim/apiserver/admit/lister"
	"glassplane/sim/store"
)

// handle is what plugins see of the scheduler: a store and a snapshot where the real one has
// informers and a cache. Here and below, the embedded interface is nil and stands for the methods
// that these plugins never call.
type handle struct {
	fwk.Handle
	source    lister.Source
	snapshot  *snapshot
	informers informers.SharedInformerFactory
}

func (h *handle) SharedInformerFactory() informers.SharedInformerFactory { return h.informers }
func (h *handle) SnapshotSharedLister() fwk.SharedLister                 { return sharedLister{handle: h} }
func (h *handle) Parallelizer() fwk.Parallelizer                         { return inTurn{} }
func (h *handle) ClientSet() kubernetes.Interface                        { return nil }
func (h *handle) SharedDRAManager() fwk.SharedDRAManager                 { return nil }

func (h *handle) MutableSnapshotSharedLister() fwk.MutableSnapshotSharedLister {
	return sharedLister{handle: h}
}

type sharedLister struct {
	fwk.MutableSnapshotSharedLister
	handle *handle
}

func (l sharedLister) NodeInfos() fwk.NodeInfoLister       { return l.handle.snapshot }
func (l sharedLister) StorageInfos() fwk.StorageInfoLister { return l.handle.snapshot }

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
			return informer{indexer: &indexer{Indexer: h.source.Indexer(store.KindOf(example).GroupKind())}}
		})
	}
	return factory
}

// informer adds what the volume binder wants beyond a lister.
type informer struct {
	cache.SharedIndexInformer
	indexer *indexer
}

func (i informer) GetIndexer() cache.Indexer { return i.indexer }

func (informer) AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return nil, nil
}

type indexer struct {
	cache.Indexer
	indexes cache.Indexers
}

func (i *indexer) AddIndexers(indexes cache.Indexers) error {
	i.indexes = indexes
	return nil
}

func (i *indexer) ByIndex(index, value string) ([]any, error) {
	var found []any
	for _, object := range i.List() {
		values, err := i.indexes[index](object)
		if err != nil {
			return nil, err
		}
		if slices.Contains(values, value) {
			found = append(found, object)
		}
	}
	return found, nil
}
