package etcd

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"glassplane/sim/apiserver/exchange"
)

// restamp replaces the wall-clock times that upstream wrote during this request with the
// simulated time. Old is nil for a new object.
func restamp(ex *exchange.Exchange, object runtime.Object, old metav1.Object) {
	metadata, err := meta.Accessor(object)
	if err != nil {
		return
	}
	now, wall := ex.Now.Truncate(time.Second), time.Now()
	during := func(t time.Time) bool { return !t.Before(ex.Began.Truncate(time.Second)) && !t.After(wall) }

	var oldManagers []metav1.ManagedFieldsEntry
	if old == nil {
		metadata.SetCreationTimestamp(metav1.NewTime(now))
	} else {
		oldManagers = old.GetManagedFields()
		restampDeletion(ex, metadata, old, now)
	}

	managers := slices.Clone(metadata.GetManagedFields())
	for i, entry := range managers {
		if entry.Time == nil || !during(entry.Time.Time) {
			continue
		}
		if !slices.ContainsFunc(oldManagers, func(kept metav1.ManagedFieldsEntry) bool {
			return kept.Time.Equal(entry.Time) && sameEntry(kept, entry)
		}) {
			managers[i].Time = new(metav1.NewTime(now))
		}
	}
	if len(managers) > 0 {
		slices.SortStableFunc(managers, compareManagers)
		metadata.SetManagedFields(managers)
	}

	// Stored and sent times are whole seconds, so one with a fraction was just read from the clock.
	visitTimes(object, func(t *time.Time, micro bool) {
		if !micro && t.Nanosecond() != 0 && during(*t) {
			*t = now
		}
	})
}

// restampDeletion works out the deletion time again. Upstream also decides by the wall clock
// whether a shortened grace period has already run out.
func restampDeletion(ex *exchange.Exchange, object, old metav1.Object, now time.Time) {
	if object.GetDeletionTimestamp() == nil {
		return
	}
	seconds := func(grace *int64) time.Duration {
		const century = 100 * 365 * 24 * 3600
		if grace == nil {
			return 0
		}
		return time.Duration(min(*grace, century)) * time.Second
	}
	grace, oldGrace := seconds(object.GetDeletionGracePeriodSeconds()), seconds(old.GetDeletionGracePeriodSeconds())
	var deadline time.Time
	switch {
	case old.GetDeletionTimestamp() == nil:
		deadline = now.Add(grace)
	case grace >= oldGrace:
		deadline = old.GetDeletionTimestamp().Time
	default:
		if ex.GracePeriod != nil && *ex.GracePeriod > 0 && grace > 0 {
			grace = seconds(ex.GracePeriod)
		}
		if deadline = old.GetDeletionTimestamp().Add(grace - oldGrace); deadline.Before(now) {
			deadline, grace = now, min(grace, time.Second)
		}
		object.SetDeletionGracePeriodSeconds(new(int64(grace / time.Second)))
	}
	object.SetDeletionTimestamp(new(metav1.NewTime(deadline)))
}

// compareManagers is the order of metadata.managedFields.
func compareManagers(a, b metav1.ManagedFieldsEntry) int {
	unix := func(t *metav1.Time) int64 {
		if t == nil {
			return 0
		}
		return t.Unix()
	}
	return cmp.Or(cmp.Compare(a.Operation, b.Operation), cmp.Compare(unix(a.Time), unix(b.Time)),
		cmp.Compare(a.Manager, b.Manager), cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Subresource, b.Subresource))
}

func sameEntry(a, b metav1.ManagedFieldsEntry) bool {
	return a.Manager == b.Manager && a.Operation == b.Operation && a.APIVersion == b.APIVersion &&
		a.Subresource == b.Subresource && a.FieldsV1.String() == b.FieldsV1.String()
}

// sameOwnership reports whether two lists of managers differ at most in their times and order.
func sameOwnership(a, b []metav1.ManagedFieldsEntry) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(entry metav1.ManagedFieldsEntry) bool {
		return !slices.ContainsFunc(b, func(other metav1.ManagedFieldsEntry) bool { return sameEntry(entry, other) })
	})
}
