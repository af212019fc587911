package volume

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

func watchForBinder(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.PersistentVolume:
		w.Wake(event.Key)
		for entry := range w.Store.Range(claimKind, "") {
			if name := entry.Object.(*corev1.PersistentVolumeClaim).Spec.VolumeName; name == "" || name == object.Name {
				w.Wake(entry.Key)
			}
		}
	case *corev1.PersistentVolumeClaim:
		w.Wake(event.Key)
		for entry := range w.Store.Range(volumeKind, "") {
			if ref := entry.Object.(*corev1.PersistentVolume).Spec.ClaimRef; ref != nil && ref.Name == object.Name && ref.Namespace == object.Namespace {
				w.Wake(entry.Key)
			}
		}
	case *storagev1.StorageClass:
		w.WakeAll(claimKind, "")
	case *corev1.Pod:
		if unschedulable(object) {
			wakeClaimsOf(w, object)
		}
	}
}

// syncClaim finds a claim its volume, and notices when a bound claim has lost it.
func syncClaim(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	volume := store.Get[*corev1.PersistentVolume](c.Store, "", claim.Spec.VolumeName)
	switch bound := metav1.HasAnnotation(claim.ObjectMeta, storagehelpers.AnnBindCompleted); {
	case !bound && claim.Spec.VolumeName == "":
		return findVolume(c, claim)
	case !bound:
		return bindRequested(c, claim, volume)
	case claim.Spec.VolumeName == "":
		return markLost(c, claim, "ClaimLost", "Bound claim has lost reference to PersistentVolume. Data on the volume is lost!", "it no longer names a volume")
	case volume == nil:
		return markLost(c, claim, "ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!", "its volume is gone")
	case volume.Spec.ClaimRef != nil && volume.Spec.ClaimRef.UID != claim.UID:
		return markLost(c, claim, "ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly", "its volume belongs to another claim")
	default:
		return bind(c, claim, volume, "which the claim still names")
	}
}

// findVolume binds a claim to the volume that is reserved for it, or else to the smallest that
// fits. A volume with no access modes to spare is preferred to a smaller one that has some.
func findVolume(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	byModes := make([][]*corev1.PersistentVolume, 5) // Indexed by the number of modes, of which there are four.
	for _, volume := range store.List[*corev1.PersistentVolume](c.Store, "") {
		if storagehelpers.CheckAccessModes(claim, volume) {
			modes := len(slices.Compact(slices.Sorted(slices.Values(volume.Spec.AccessModes))))
			byModes[modes] = append(byModes[modes], volume)
		}
	}
	for _, volumes := range byModes {
		volume, err := storagehelpers.FindMatchingVolume(claim, volumes, nil, nil, waitsForPod(classOf(c.Store, claim)), true)
		switch {
		case err != nil:
			return err
		case volume != nil && volume.Spec.ClaimRef != nil:
			return bind(c, claim, volume, "which was reserved for it")
		case volume != nil:
			return bind(c, claim, volume, "the smallest available one that fits")
		}
	}
	return waitForVolume(c, claim)
}

// bindRequested handles a claim whose author named the volume, which may be nil.
func bindRequested(c *control.Context, claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) error {
	switch {
	case volume == nil:
		return nil
	case volume.Spec.ClaimRef == nil && mismatch(claim, volume) != "":
		if c.EventOnce(claim, corev1.EventTypeWarning, "VolumeMismatch", "Cannot bind to requested volume %q: %s", volume.Name, mismatch(claim, volume)) {
			c.Fail("WaitForVolume", "Could not bind claim %s to volume %s, which it names: %s.", claim.Name, volume.Name, mismatch(claim, volume))
		}
		return nil
	case volume.Spec.ClaimRef != nil && !storagehelpers.IsVolumeBoundToClaim(volume, claim):
		if c.EventOnce(claim, corev1.EventTypeWarning, "FailedBinding", "volume %q already bound to a different claim.", volume.Name) {
			c.Fail("WaitForVolume", "Could not bind claim %s to volume %s, whose claimRef holds another claim.", claim.Name, volume.Name)
		}
		return nil
	default:
		return bind(c, claim, volume, "which it asks for by name")
	}
}

// mismatch returns Kubernetes' words for why a volume cannot serve a claim, or "".
func mismatch(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) string {
	switch {
	case volume.DeletionTimestamp != nil:
		return fmt.Sprintf("the volume is marked for deletion %q", volume.Name)
	case volume.Spec.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) < 0:
		return "requested PV is too small"
	case storagehelpers.GetPersistentVolumeClass(volume) != storagehelpers.GetPersistentVolumeClaimClass(claim):
		return "storageClassName does not match"
	case ptr.Deref(volume.Spec.VolumeAttributesClassName, "") != ptr.Deref(claim.Spec.VolumeAttributesClassName, ""):
		return "volumeAttributesClassName does not match"
	case storagehelpers.CheckVolumeModeMismatches(&claim.Spec, &volume.Spec):
		return "incompatible volumeMode"
	case !storagehelpers.CheckAccessModes(claim, volume):
		return "incompatible accessMode"
	default:
		return ""
	}
}

// bind makes a volume and a claim point at each other, and marks both Bound. It does only what is still to do.
func bind(c *control.Context, claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume, why string) error {
	volume, reserve, err := storagehelpers.GetBindVolumeToClaim(volume, claim)
	if err != nil {
		return err
	}
	if reserve {
		if err := c.Update(volume); err != nil {
			return err
		}
	}
	if err := setPhase(c, volume, corev1.VolumeBound, ""); err != nil {
		return err
	}

	if !metav1.HasAnnotation(claim.ObjectMeta, storagehelpers.AnnBindCompleted) {
		if claim.Spec.VolumeName == "" {
			metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storagehelpers.AnnBoundByController, "yes")
		}
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storagehelpers.AnnBindCompleted, "yes")
		claim.Spec.VolumeName = volume.Name
		if err := c.Update(claim); err != nil {
			return err
		}
	}
	newlyBound := claim.Status.Phase != corev1.ClaimBound
	if newlyBound || !slices.Equal(claim.Status.AccessModes, volume.Spec.AccessModes) {
		if newlyBound {
			claim.Status.Capacity, claim.Status.CurrentVolumeAttributesClassName = volume.Spec.Capacity, volume.Spec.VolumeAttributesClassName
		}
		claim.Status.Phase, claim.Status.AccessModes = corev1.ClaimBound, volume.Spec.AccessModes
		if err := c.UpdateStatus(claim); err != nil {
			return err
		}
	}
	if reserve || newlyBound {
		c.Say("BindClaim", "Bound claim %s to volume %s, %s.", claim.Name, volume.Name, why)
		c.Note("The claim asks for %s and gets the whole volume, %s.", requested(claim), volume.Spec.Capacity.Storage())
	}
	return nil
}

func markLost(c *control.Context, claim *corev1.PersistentVolumeClaim, reason, message, why string) error {
	if claim.Status.Phase == corev1.ClaimLost {
		return nil
	}
	claim.Status.Phase = corev1.ClaimLost
	claim.Status.AccessModes, claim.Status.Capacity, claim.Status.CurrentVolumeAttributesClassName = nil, nil, nil
	if err := c.UpdateStatus(claim); err != nil {
		return err
	}
	c.Event(claim, corev1.EventTypeWarning, reason, "%s", message)
	c.Fail("LoseClaim", "Marked claim %s Lost, because %s.", claim.Name, why)
	return nil
}

func setPhase(c *control.Context, volume *corev1.PersistentVolume, phase corev1.PersistentVolumePhase, message string) error {
	if volume.Status.Phase == phase {
		return nil
	}
	volume.Status.Phase, volume.Status.Message = phase, message
	return c.UpdateStatus(volume)
}
