package etcd

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

const (
	// objectBytesMax is etcd's default limit on a request.
	objectBytesMax = 1536 << 10
	// EventTTL is how long the API server keeps an event after its last write.
	EventTTL = time.Hour
	// eventsMax keeps events, which nobody asked for, from using up the cluster's objects.
	eventsMax = 1000
)

var (
	eventKind  = schema.GroupKind{Kind: "Event"}
	secretKind = schema.GroupKind{Kind: "Secret"}
	podKind    = schema.GroupKind{Kind: "Pod"}
	nodeKind   = schema.GroupKind{Kind: "Node"}
)

func (s *kindStorage) roomForObject(ex *exchange.Exchange, name string) error {
	switch count := ex.Store.Count(s.kind); {
	case s.kind == podKind && count >= ex.Limits.Pods:
		return s.full(name, "%d pods", ex.Limits.Pods)
	case s.kind == nodeKind && count >= ex.Limits.Nodes:
		return s.full(name, "%d nodes", ex.Limits.Nodes)
	case ex.Store.Len() >= ex.Limits.Objects:
		return s.full(name, "%d objects", ex.Limits.Objects)
	}
	return nil
}

// roomForData lets a full cluster still mark objects for deletion and report status, which grows them a little.
func (s *kindStorage) roomForData(ex *exchange.Exchange, key store.Key, data []byte) error {
	const bookkeepingBytes = 4 << 10
	if len(data) > objectBytesMax {
		return serverError("etcdserver: request is too large")
	}
	growth, limit := len(data), ex.Limits.Bytes
	if old := ex.Store.Entry(key); old != nil {
		if growth -= len(old.Data); growth <= bookkeepingBytes {
			limit += limit / 8
		}
	}
	if growth > 0 && ex.Store.Bytes()+growth > limit {
		return s.full(key.Name, "%d MiB of objects", ex.Limits.Bytes>>20)
	}
	return nil
}

func (s *kindStorage) full(name, format string, limit int) error {
	return apierrors.NewForbidden(s.resource, name,
		fmt.Errorf("this sandbox holds at most %s (a limit of Glassplane, not of Kubernetes)", fmt.Sprintf(format, limit)))
}

// expired reports whether an object is an event past its time to live. Such events are hidden
// from lists and removed when room is needed, which spares an idle cluster a timer for each.
func expired(object store.Object, now time.Time) bool {
	event, ok := object.(*corev1.Event)
	if !ok {
		return false
	}
	times := []time.Time{event.CreationTimestamp.Time, event.LastTimestamp.Time}
	if event.Series != nil {
		times = append(times, event.Series.LastObservedTime.Time)
	}
	return now.Sub(slices.MaxFunc(times, time.Time.Compare)) > EventTTL
}

// makeRoomForEvent removes the tenth of the events that were written longest ago, if there are too many.
func makeRoomForEvent(ex *exchange.Exchange) {
	if ex.Store.Count(eventKind) < eventsMax {
		return
	}
	events := slices.SortedFunc(ex.Store.Range(eventKind, ""), func(a, b *store.Entry) int { return cmp.Compare(a.Revision, b.Revision) })
	for _, event := range events[:eventsMax/10] {
		ex.Store.Delete(event.Key)
	}
}
