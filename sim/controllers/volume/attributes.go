package volume

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	volumeutil "k8s.io/kubernetes/pkg/volume/util"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

var attributesClassKind = store.KeyFor[*storagev1.VolumeAttributesClass]("", "").GroupKind()

func watchAttributesClasses(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *storagev1.VolumeAttributesClass:
		w.Wake(event.Key)
	case *corev1.PersistentVolume, *corev1.PersistentVolumeClaim:
		w.WakeAll(attributesClassKind, "")
	}
}

// protectAttributesClass holds a deleted VolumeAttributesClass back for as long as a claim or a volume names it.
func protectAttributesClass(c *control.Context, key store.Key) error {
	const finalizer = volumeutil.VACProtectionFinalizer
	class := store.Get[*storagev1.VolumeAttributesClass](c.Store, "", key.Name)
	if class == nil {
		return nil
	}
	switch protected := slices.Contains(class.Finalizers, finalizer); {
	case class.DeletionTimestamp == nil && !protected:
		c.Mention("Protect", "Put the finalizer %s back on %s.", finalizer, key)
		return setFinalizer(c, class.DeepCopy(), finalizer, true)
	case class.DeletionTimestamp != nil && protected && !attributesClassInUse(c.Store, class.Name):
		c.Say("RemoveFinalizer", "Removed the protection finalizer from %s, because no claim or volume uses it.", key)
		return setFinalizer(c, class.DeepCopy(), finalizer, false)
	default:
		return nil
	}
}

func attributesClassInUse(objects *store.Store, name string) bool {
	return slices.ContainsFunc(store.List[*corev1.PersistentVolume](objects, ""), func(volume *corev1.PersistentVolume) bool {
		return ptr.Equal(volume.Spec.VolumeAttributesClassName, &name)
	}) || slices.ContainsFunc(store.List[*corev1.PersistentVolumeClaim](objects, ""), func(claim *corev1.PersistentVolumeClaim) bool {
		change := claim.Status.ModifyVolumeStatus
		return ptr.Equal(claim.Spec.VolumeAttributesClassName, &name) || ptr.Equal(claim.Status.CurrentVolumeAttributesClassName, &name) ||
			change != nil && change.TargetVolumeAttributesClassName == name
	})
}
