package volume

import (
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// outgrown returns a bound claim's volume if the claim now asks for more than it has, or else nil.
func outgrown(objects *store.Store, claim *corev1.PersistentVolumeClaim) *corev1.PersistentVolume {
	if claim.Status.Phase != corev1.ClaimBound || claim.Spec.Resources.Requests.Storage().Cmp(*claim.Status.Capacity.Storage()) <= 0 {
		return nil
	}
	return store.Get[*corev1.PersistentVolume](objects, "", claim.Spec.VolumeName)
}

// announceExpansion is all that Kubernetes does about a claim that has grown. The rest is up to the driver.
func announceExpansion(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	if outgrown(c.Store, claim) != nil && c.EventOnce(claim, corev1.EventTypeNormal, "ExternalExpanding", "waiting for an external controller to expand this PVC") {
		c.Mention("WaitForResizer", "Left it to the storage driver to grow claim %s to %s.", claim.Name, requested(claim))
	}
	return nil
}

// expand grows a volume of the simulated driver to what its claim asks for.
func expand(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	volume := outgrown(c.Store, claim)
	if volume == nil || volume.Spec.CSI == nil || volume.Spec.CSI.Driver != driver {
		return nil
	}
	c.Event(claim, corev1.EventTypeNormal, "Resizing", "External resizer is resizing volume %s", volume.Name)
	before, size := claim.Status.Capacity.Storage(), *claim.Spec.Resources.Requests.Storage()
	if volume = volume.DeepCopy(); volume.Spec.Capacity.Storage().Cmp(size) < 0 {
		volume.Spec.Capacity[corev1.ResourceStorage] = size
		if err := c.Update(volume); err != nil {
			return err
		}
	}
	claim.Status.Capacity, claim.Status.AllocatedResources = volume.Spec.Capacity, corev1.ResourceList{corev1.ResourceStorage: size}
	if err := c.UpdateStatus(claim); err != nil {
		return err
	}
	c.Event(claim, corev1.EventTypeNormal, "VolumeResizeSuccessful", "Resize volume succeeded")
	c.Say("ExpandVolume", "Grew the volume of claim %s from %s to %s.", claim.Name, before, requested(claim))
	return nil
}
