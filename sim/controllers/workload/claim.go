// Package workload holds what the controllers of pods have in common: finding their dependents by
// selector, creating and deleting pods, and keeping a history of templates.
package workload

import (
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Selector returns the selector by which a workload finds its dependents.
func Selector(owner store.Object) labels.Selector {
	var spec *metav1.LabelSelector
	switch owner := owner.(type) {
	case *corev1.ReplicationController:
		return labels.SelectorFromValidatedSet(owner.Spec.Selector)
	case *appsv1.Deployment:
		spec = owner.Spec.Selector
	case *appsv1.ReplicaSet:
		spec = owner.Spec.Selector
	case *appsv1.StatefulSet:
		spec = owner.Spec.Selector
	case *appsv1.DaemonSet:
		spec = owner.Spec.Selector
	case *batchv1.Job:
		spec = owner.Spec.Selector
	}
	selector, err := metav1.LabelSelectorAsSelector(spec)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

// ControllerRef returns the owner reference that a workload puts on its dependents.
func ControllerRef(owner store.Object) *metav1.OwnerReference {
	return metav1.NewControllerRef(owner, store.KindOf(owner))
}

// WakeClaimants queues the workloads of kind T that a dependent's change concerns: its controller
// or, if it has none, each one that could adopt it.
func WakeClaimants[T store.Object](w *control.Watcher, event store.Event) {
	kind := store.KeyFor[T]("", "").GroupKind()
	w.WakeOwner(event, kind)
	if event.New == nil || metav1.GetControllerOfNoCopy(event.New) != nil {
		return
	}
	for entry := range w.Store.Range(kind, event.Key.Namespace) {
		if Selector(entry.Object).Matches(labels.Set(event.New.GetLabels())) {
			w.Wake(entry.Key)
		}
	}
}

// Controlled returns the objects of kind T that name the owner as their controller.
func Controlled[T store.Object](s *store.Store, owner store.Object) []T {
	var controlled []T
	for entry := range s.Range(store.KeyFor[T]("", "").GroupKind(), owner.GetNamespace()) {
		if metav1.IsControlledBy(entry.Object, owner) {
			controlled = append(controlled, entry.Object.(T))
		}
	}
	return controlled
}

// Claim returns the candidates that belong to the owner. Labels decide: it adopts those that match
// and have no controller, and releases its own that no longer match. The finalizers come and go
// with the owner reference. An owner that is being deleted does neither.
func Claim[T store.Object](c *control.Context, owner store.Object, candidates []T, finalizers ...string) ([]T, error) {
	selector := Selector(owner)
	var claimed []T
	for _, candidate := range candidates {
		ref := metav1.GetControllerOfNoCopy(candidate)
		if ref != nil && ref.UID != owner.GetUID() {
			continue
		}
		owned, matches := ref != nil, selector.Matches(labels.Set(candidate.GetLabels()))
		switch key := store.KeyOf(candidate); {
		case owned && matches:
			claimed = append(claimed, candidate)
		case owner.GetDeletionTimestamp() != nil:
		case owned:
			if err := Release(c, owner, candidate, finalizers...); err != nil {
				return nil, err
			}
			c.Say("Release", "Let go of %s, because its labels no longer match the selector %s.", key, selector)
		case matches && candidate.GetDeletionTimestamp() == nil:
			if err := adopt(c, owner, candidate, finalizers); err != nil {
				return nil, err
			}
			c.Say("Adopt", "Adopted %s for %s, because it had no controller and its labels match %s.", key, store.KeyOf(owner), selector)
			claimed = append(claimed, c.Store.Object(key).(T))
		}
	}
	return claimed, nil
}

func adopt(c *control.Context, owner, orphan store.Object, finalizers []string) error {
	metadata := map[string]any{"uid": orphan.GetUID(), "ownerReferences": []any{ControllerRef(owner)}}
	if len(finalizers) > 0 {
		metadata["finalizers"] = finalizers
	}
	return PatchMetadata(c, orphan, metadata)
}

// Release takes the owner's reference, and the finalizers, off a dependent.
func Release(c *control.Context, owner, dependent store.Object, finalizers ...string) error {
	patch, err := controller.GenerateDeleteOwnerRefStrategicMergeBytes(dependent.GetUID(), []types.UID{owner.GetUID()}, finalizers...)
	if err != nil {
		return err
	}
	return c.Patch(store.KeyOf(dependent), "", types.StrategicMergePatchType, patch)
}

// PatchMetadata sends a strategic merge patch of an object's metadata.
func PatchMetadata(c *control.Context, object store.Object, metadata map[string]any) error {
	patch, err := json.Marshal(map[string]any{"metadata": metadata})
	if err != nil {
		return err
	}
	return c.Patch(store.KeyOf(object), "", types.StrategicMergePatchType, patch)
}
