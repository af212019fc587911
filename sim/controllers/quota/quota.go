// Package quota is the resourcequota-controller. Admission adds to a quota's usage as objects are
// created; this controller makes the first count, and gives back what deleted objects were using.
package quota

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/kubernetes/pkg/quota/v1/install"

	"glassplane/sim/apiserver/admit/usage"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// resyncPeriod is how long a wrong count can last, such as the charge for a write that then failed.
const resyncPeriod = 5 * time.Minute

// resyncKind marks a key that only sets a quota's timer, so that a quiet namespace needs none.
const resyncKind = "ResourceQuotaResync"

var (
	quotaKind   = store.KeyFor[*corev1.ResourceQuota]("", "").GroupKind()
	altersUsage = install.DefaultUpdateFilter()
)

// Components returns the controller.
func Components() []control.Component {
	return []control.Component{{Name: "resourcequota-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	if w.Store.Count(quotaKind) == 0 {
		return
	}
	switch object := event.Latest().(type) {
	case *corev1.Event:
		return
	case *apiextensionsv1.CustomResourceDefinition:
		w.WakeAll(quotaKind, "")
	case *corev1.ResourceQuota:
		if old, existed := event.Old.(*corev1.ResourceQuota); !existed || !quota.Equals(old.Spec.Hard, object.Spec.Hard) {
			w.Wake(event.Key)
		}
	}
	if event.Key.Namespace == "" {
		return
	}
	urgent := event.New == nil || event.Old != nil && updateAltersUsage(event)
	for entry := range w.Store.Range(quotaKind, event.Key.Namespace) {
		key := entry.Key
		if !urgent {
			key.Kind = resyncKind
		}
		w.Wake(key)
	}
}

func updateAltersUsage(event store.Event) bool {
	resource := corev1.SchemeGroupVersion.WithResource
	switch updated := event.New.(type) {
	case *corev1.Pod:
		// With a grace period to look at, upstream would read the wall clock.
		before, after := *event.Old.(*corev1.Pod), *updated
		before.DeletionGracePeriodSeconds, after.DeletionGracePeriodSeconds = nil, nil
		return altersUsage(resource("pods"), &before, &after)
	case *corev1.Service:
		return altersUsage(resource("services"), event.Old, updated)
	case *corev1.PersistentVolumeClaim:
		return altersUsage(resource("persistentvolumeclaims"), event.Old, updated)
	}
	return false
}

func reconcile(c *control.Context, key store.Key) error {
	if key.Kind == resyncKind {
		key.Kind = quotaKind.Kind
		c.Wake(key, resyncPeriod)
		return nil
	}
	stored := store.Get[*corev1.ResourceQuota](c.Store, key.Namespace, key.Name)
	if stored == nil {
		return nil
	}
	used, err := usage.Count(c.Store, stored, c.Now())
	if err != nil {
		return err
	}
	for _, pod := range store.List[*corev1.Pod](c.Store, key.Namespace) {
		// A pod that is stuck terminating stops counting, with no write to tell of it.
		if grace := pod.DeletionGracePeriodSeconds; pod.DeletionTimestamp != nil && grace != nil && c.Now().Unix() <= pod.DeletionTimestamp.Unix()+*grace {
			c.Again(resyncPeriod)
			break
		}
	}
	before := stored.Status
	if quota.Equals(before.Hard, stored.Spec.Hard) && quota.Equals(before.Used, used) {
		return nil
	}
	updated := stored.DeepCopy()
	updated.Status = corev1.ResourceQuotaStatus{Hard: updated.Spec.Hard, Used: used}
	if err := c.UpdateStatus(updated); err != nil {
		return err
	}

	changes := usage.Changes(before, updated.Status)
	switch {
	case changes == "":
		c.Mention("UpdateStatus", "Copied the limits of %s into its status.", key)
	case quota.Equals(before.Hard, updated.Status.Hard):
		c.Mention("UpdateStatus", "Counted again for %s, which now stands at %s.", key, changes)
	default:
		c.Say("CountUsage", "Counted what namespace %s uses of %s: %s.", key.Namespace, key, changes)
	}
	return nil
}
