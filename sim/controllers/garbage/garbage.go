// Package garbage deletes objects whose owners are gone, and carries out foreground and orphan deletion.
package garbage

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Components returns the garbage collector.
func Components() []control.Component {
	return []control.Component{{
		Name: "garbage-collector", Process: control.ControllerManager, User: control.ServiceAccount("generic-garbage-collector"),
		EventSource: "garbage-collector-controller", Watch: watch, Reconcile: reconcile,
	}}
}

func watch(w *control.Watcher, event store.Event) {
	object := event.Latest()
	if _, isEvent := object.(*corev1.Event); isEvent {
		return
	}
	if event.New == nil || has(object, metav1.FinalizerDeleteDependents) {
		for _, dependent := range dependents(w.Store, object) {
			w.Wake(store.KeyOf(dependent))
		}
	}
	ownersChanged := event.Old == nil || event.New == nil || !reflect.DeepEqual(event.Old.GetOwnerReferences(), object.GetOwnerReferences())
	if event.New != nil && (object.GetDeletionTimestamp() != nil || ownersChanged && len(object.GetOwnerReferences()) > 0) {
		w.Wake(event.Key)
	}
	if event.Old != nil && ownersChanged {
		for _, reference := range event.Old.GetOwnerReferences() {
			if owner, _ := findOwner(w.Store, event.Key, reference); owner != nil && owner.GetDeletionTimestamp() != nil {
				w.Wake(store.KeyOf(owner))
			}
		}
	}
}

func reconcile(c *control.Context, key store.Key) error {
	switch object := c.Store.Object(key); {
	case object == nil:
		return nil
	case has(object, metav1.FinalizerOrphanDependents):
		return orphan(c, object)
	case has(object, metav1.FinalizerDeleteDependents):
		return finishForeground(c, object)
	case object.GetDeletionTimestamp() == nil:
		return collect(c, object)
	}
	return nil
}

// collect deletes an object if none of its owners is staying.
func collect(c *control.Context, object store.Object) error {
	key := store.KeyOf(object)
	var leaving []types.UID
	var last store.Key
	awaited := false
	for _, reference := range object.GetOwnerReferences() {
		owner, findable := findOwner(c.Store, key, reference)
		if owner == nil {
			warnOfWrongNamespace(c, object, reference)
		}
		if !findable {
			return nil
		}
		if owner == nil || has(owner, metav1.FinalizerDeleteDependents) {
			leaving, last = append(leaving, reference.UID), control.OwnerKey(key.Namespace, reference)
			awaited = awaited || owner != nil
		}
	}
	if len(leaving) == 0 {
		return nil
	}
	if len(leaving) < len(object.GetOwnerReferences()) {
		c.Say("RemoveOwner", "Struck %s from the owners of %s, which stays because it has another.", last, key)
		return removeOwners(c, object, leaving...)
	}

	policy := metav1.DeletePropagationBackground
	switch {
	case awaited && len(dependents(c.Store, object)) > 0:
		policy = metav1.DeletePropagationForeground
		// Owners that wait for each other would wait for ever.
		if slices.ContainsFunc(dependents(c.Store, object), func(own store.Object) bool { return has(own, metav1.FinalizerDeleteDependents) }) {
			if err := unblockOwners(c, object); err != nil {
				return err
			}
		}
	case slices.Contains(object.GetFinalizers(), metav1.FinalizerOrphanDependents):
		policy = metav1.DeletePropagationOrphan
	case slices.Contains(object.GetFinalizers(), metav1.FinalizerDeleteDependents):
		policy = metav1.DeletePropagationForeground
	}
	if err := c.Delete(key, metav1.DeleteOptions{PropagationPolicy: &policy, Preconditions: metav1.NewUIDPreconditions(string(object.GetUID()))}); err != nil {
		return err
	}
	if awaited {
		c.Say("Collect", "Deleted %s, because its owner, %s, is waiting for its dependents to go first.", key, last)
	} else {
		c.Say("Collect", "Deleted %s, because its owner, %s, does not exist.", key, last)
	}
	return nil
}

// orphan frees an owner's dependents, and then lets it go.
func orphan(c *control.Context, owner store.Object) error {
	freed := dependents(c.Store, owner)
	for _, dependent := range freed {
		if err := removeOwners(c, dependent, owner.GetUID()); err != nil {
			return err
		}
	}
	c.Say("Orphan", "Took %s out of the owner references of %s, so that it can be deleted alone.", store.KeyOf(owner), control.Plural(len(freed), "dependent"))
	return removeFinalizer(c, owner, metav1.FinalizerOrphanDependents)
}

// finishForeground lets an owner go once no dependent blocks it.
func finishForeground(c *control.Context, owner store.Object) error {
	for _, dependent := range dependents(c.Store, owner) {
		if slices.ContainsFunc(dependent.GetOwnerReferences(), func(reference metav1.OwnerReference) bool {
			return reference.UID == owner.GetUID() && ptr.Deref(reference.BlockOwnerDeletion, false)
		}) {
			return nil
		}
	}
	c.Say("RemoveFinalizer", "Removed the finalizer foregroundDeletion from %s, because no dependent blocks it any more.", store.KeyOf(owner))
	return removeFinalizer(c, owner, metav1.FinalizerDeleteDependents)
}

// has reports whether an object is being deleted and is held by a finalizer.
func has(object store.Object, finalizer string) bool {
	return object.GetDeletionTimestamp() != nil && slices.Contains(object.GetFinalizers(), finalizer)
}

// findOwner returns the owner that a reference names, or nil if it is gone. An owner of a kind
// that is not served, or in a namespace when its dependent is not, cannot be looked for at all.
func findOwner(objects *store.Store, dependent store.Key, reference metav1.OwnerReference) (owner store.Object, findable bool) {
	key := control.OwnerKey(dependent.Namespace, reference)
	resource, served := kinds.ByKind(objects, key.GroupKind())
	if !served || resource.Namespaced && key.Namespace == "" {
		return nil, false
	}
	if !resource.Namespaced {
		key.Namespace = ""
	}
	if owner := objects.Object(key); owner != nil && owner.GetUID() == reference.UID {
		return owner, true
	}
	return nil, true
}

func warnOfWrongNamespace(c *control.Context, object store.Object, reference metav1.OwnerReference) {
	elsewhere := slices.ContainsFunc(slices.Collect(c.Store.Range(control.OwnerKey("", reference).GroupKind(), "")), func(entry *store.Entry) bool {
		return entry.Object.GetUID() == reference.UID && entry.Key.Namespace != object.GetNamespace()
	})
	if elsewhere {
		c.Event(object, corev1.EventTypeWarning, "OwnerRefInvalidNamespace", "ownerRef [%s/%s, namespace: %s, name: %s, uid: %s] does not exist in namespace %[3]q",
			reference.APIVersion, reference.Kind, object.GetNamespace(), reference.Name, reference.UID)
		c.Mention("Warn", "Warned that an owner of %s is not in its namespace.", store.KeyOf(object))
	}
}

func dependents(objects *store.Store, owner store.Object) []store.Object {
	var found []store.Object
	namespace, uid := owner.GetNamespace(), owner.GetUID()
	for entry := range objects.All() {
		if namespace != "" && entry.Key.Namespace != namespace {
			continue
		}
		if slices.ContainsFunc(entry.Object.GetOwnerReferences(), func(reference metav1.OwnerReference) bool { return reference.UID == uid }) {
			found = append(found, entry.Object)
		}
	}
	return found
}

func removeOwners(c *control.Context, object store.Object, uids ...types.UID) error {
	kept := slices.DeleteFunc(slices.Clone(object.GetOwnerReferences()), func(r metav1.OwnerReference) bool { return slices.Contains(uids, r.UID) })
	return patchMetadata(c, object, "ownerReferences", kept)
}

func unblockOwners(c *control.Context, object store.Object) error {
	references := slices.Clone(object.GetOwnerReferences())
	for i := range references {
		references[i].BlockOwnerDeletion = new(false)
	}
	return patchMetadata(c, object, "ownerReferences", references)
}

func removeFinalizer(c *control.Context, object store.Object, finalizer string) error {
	return patchMetadata(c, object, "finalizers", slices.DeleteFunc(slices.Clone(object.GetFinalizers()), func(f string) bool { return f == finalizer }))
}

func patchMetadata[T any](c *control.Context, object store.Object, field string, list []T) error {
	if len(list) == 0 {
		list = nil // In a merge patch, null removes the field.
	}
	return c.Merge(store.KeyOf(object), map[string]any{"metadata": map[string]any{field: list}})
}
