package volume

import (
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// deletableHostPath matches the only host paths that Kubernetes is willing to delete.
var deletableHostPath = regexp.MustCompile("/tmp/.+")

// syncVolume keeps a volume's phase true to its claimRef, and reclaims it once that claim is gone.
func syncVolume(c *control.Context, volume *corev1.PersistentVolume) error {
	ref := volume.Spec.ClaimRef
	if ref == nil || ref.UID == "" {
		return makeAvailable(c, volume)
	}
	claim := store.Get[*corev1.PersistentVolumeClaim](c.Store, ref.Namespace, ref.Name)
	provisioned := metav1.HasAnnotation(volume.ObjectMeta, storagehelpers.AnnDynamicallyProvisioned)
	switch {
	case claim == nil || claim.UID != ref.UID:
		return release(c, volume, "is gone")
	case claim.Spec.VolumeName == "":
		return nil // syncClaim finishes the binding.
	case claim.Spec.VolumeName == volume.Name:
		return setPhase(c, volume, corev1.VolumeBound, "")
	case provisioned && volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete:
		return release(c, volume, "got another volume")
	default:
		c.Say("UnbindVolume", "Freed volume %s, because claim %s got another volume.", volume.Name, ref.Name)
		return unbind(c, volume)
	}
}

func makeAvailable(c *control.Context, volume *corev1.PersistentVolume) error {
	if volume.Status.Phase == corev1.VolumeAvailable {
		return nil
	}
	if err := setPhase(c, volume, corev1.VolumeAvailable, ""); err != nil {
		return err
	}
	if ref := volume.Spec.ClaimRef; ref != nil {
		c.Say("OfferVolume", "Marked volume %s Available, but only to claim %s, which its claimRef names.", volume.Name, ref.Name)
	} else {
		c.Say("OfferVolume", "Marked volume %s Available, because no claim holds it.", volume.Name)
	}
	return nil
}

// unbind undoes a binding. A claimRef that the volume's author wrote stays, as a reservation.
func unbind(c *control.Context, volume *corev1.PersistentVolume) error {
	if metav1.HasAnnotation(volume.ObjectMeta, storagehelpers.AnnBoundByController) {
		volume.Spec.ClaimRef = nil
		delete(volume.Annotations, storagehelpers.AnnBoundByController)
	} else {
		volume.Spec.ClaimRef.UID = ""
	}
	if err := c.Update(volume); err != nil {
		return err
	}
	return setPhase(c, volume, corev1.VolumeAvailable, "")
}

// release applies the reclaim policy of a volume whose claim has no more use for it.
func release(c *control.Context, volume *corev1.PersistentVolume, why string) error {
	policy := volume.Spec.PersistentVolumeReclaimPolicy
	if phase := volume.Status.Phase; phase != corev1.VolumeReleased && phase != corev1.VolumeFailed {
		if err := setPhase(c, volume, corev1.VolumeReleased, ""); err != nil {
			return err
		}
		c.Say("ReleaseVolume", "Marked volume %s Released, because claim %s %s.", volume.Name, volume.Spec.ClaimRef.Name, why)
		if policy == corev1.PersistentVolumeReclaimRetain {
			c.Say("ReleaseVolume", "Its reclaim policy is Retain, so the data stays, and no other claim gets it until its claimRef is cleared.")
		}
		return nil // The write brings the volume back here.
	}
	switch policy {
	case corev1.PersistentVolumeReclaimDelete:
		return deleteVolume(c, volume)
	case corev1.PersistentVolumeReclaimRecycle:
		return recycle(c, volume)
	default:
		return nil
	}
}

// deleteVolume deletes a volume that no external provisioner is responsible for, if Kubernetes can.
func deleteVolume(c *control.Context, volume *corev1.PersistentVolume) error {
	maker := volume.Annotations[storagehelpers.AnnDynamicallyProvisioned]
	if volume.Spec.CSI != nil || maker != "" && !strings.HasPrefix(maker, builtinPrefix) || volume.DeletionTimestamp != nil {
		return nil
	}
	switch host := volume.Spec.HostPath; {
	case host == nil:
		problem := "no volume plugin matched"
		if volume.Spec.NFS != nil {
			problem = "no deletable volume plugin matched"
		}
		return fail(c, volume, "VolumeFailedDelete", fmt.Sprintf("error getting deleter volume plugin for volume %q: %s", volume.Name, problem))
	case !deletableHostPath.MatchString(host.Path):
		return fail(c, volume, "VolumeFailedDelete", "host_path deleter only supports /tmp/.+ but received provided "+host.Path)
	}
	if err := c.Delete(store.KeyOf(volume), metav1.DeleteOptions{}); err != nil {
		return err
	}
	c.Say("DeleteVolume", "Deleted volume %s and its data, because its reclaim policy is Delete.", volume.Name)
	return nil
}

func recycle(c *control.Context, volume *corev1.PersistentVolume) error {
	if volume.Spec.HostPath == nil && volume.Spec.NFS == nil {
		return fail(c, volume, "VolumeFailedRecycle", "No recycler plugin found for the volume!")
	}
	if err := unbind(c, volume); err != nil {
		return err
	}
	c.Event(volume, corev1.EventTypeNormal, "VolumeRecycled", "Volume recycled")
	c.Say("RecycleVolume", "Made volume %s Available again, because its reclaim policy is Recycle.", volume.Name)
	c.Note("A real cluster first runs a pod that empties it. This policy is deprecated.")
	return nil
}

func fail(c *control.Context, volume *corev1.PersistentVolume, reason, message string) error {
	if volume.Status.Phase == corev1.VolumeFailed {
		return nil
	}
	if err := setPhase(c, volume, corev1.VolumeFailed, message); err != nil {
		return err
	}
	c.Event(volume, corev1.EventTypeWarning, reason, "%s", message)
	c.Fail("FailVolume", "Marked volume %s Failed: its reclaim policy is %s, and Kubernetes cannot do that to this storage.", volume.Name, volume.Spec.PersistentVolumeReclaimPolicy)
	c.Note("%s", message)
	return nil
}
