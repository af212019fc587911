package volume

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	volumeutil "k8s.io/kubernetes/pkg/volume/util"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

func watchClaimsAndUsers(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.PersistentVolumeClaim:
		w.Wake(event.Key)
	case *corev1.Pod:
		wakeClaimsOf(w, object)
	}
}

// protectClaim holds a deleted claim back, with a finalizer, for as long as a pod on a node names it.
func protectClaim(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	const finalizer = volumeutil.PVCProtectionFinalizer
	protected := slices.Contains(claim.Finalizers, finalizer)
	switch {
	case claim.DeletionTimestamp == nil && !protected:
		c.Mention("Protect", "Put the finalizer %s back on claim %s.", finalizer, claim.Name)
		return setFinalizer(c, claim, finalizer, true)
	case claim.DeletionTimestamp == nil:
		return reportUse(c, claim)
	case !protected:
		return nil
	}
	users := usersOf(c.Store, claim, func(pod *corev1.Pod) bool {
		// A pod that has shut down may itself be waiting for the claim it owns to go.
		shutDown := pod.DeletionTimestamp != nil && ptr.Deref(pod.DeletionGracePeriodSeconds, 1) == 0
		return pod.Spec.NodeName != "" && (!shutDown || !metav1.IsControlledBy(claim, pod))
	})
	if len(users) > 0 {
		if justDeleted(c, claim) {
			c.Say("Protect", "Kept claim %s Terminating, because it is still used by pod %s.", claim.Name, strings.Join(users, ", "))
		}
		return nil
	}
	c.Say("RemoveFinalizer", "Removed the protection finalizer from claim %s, because no pod uses it.", claim.Name)
	return setFinalizer(c, claim, finalizer, false)
}

// reportUse keeps the Unused condition of a bound claim up to date.
func reportUse(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	if claim.Status.Phase != corev1.ClaimBound {
		return nil
	}
	wanted := corev1.PersistentVolumeClaimCondition{
		Type: corev1.PersistentVolumeClaimUnused, Status: corev1.ConditionTrue, LastTransitionTime: c.Timestamp(),
		Reason: "NoPodsUsingPVC", Message: "No pods are currently referencing this PVC",
	}
	users := usersOf(c.Store, claim, func(pod *corev1.Pod) bool { return !volumeutil.IsPodTerminated(pod, pod.Status) })
	if len(users) > 0 {
		wanted.Status, wanted.Reason, wanted.Message = corev1.ConditionFalse, "PodUsingPVC", "A pod is currently referencing this PVC"
	}
	switch i := slices.IndexFunc(claim.Status.Conditions, func(old corev1.PersistentVolumeClaimCondition) bool { return old.Type == wanted.Type }); {
	case i < 0:
		claim.Status.Conditions = append(claim.Status.Conditions, wanted)
	case claim.Status.Conditions[i].Status == wanted.Status:
		return nil
	default:
		claim.Status.Conditions[i] = wanted
	}
	c.Mention("UpdateStatus", "Recorded that claim %s is used by %s.", claim.Name, control.Plural(len(users), "pod"))
	return c.UpdateStatus(claim)
}

// protectVolume holds a deleted volume back, with a finalizer, for as long as it is bound.
func protectVolume(c *control.Context, volume *corev1.PersistentVolume) error {
	const finalizer = volumeutil.PVProtectionFinalizer
	switch protected := slices.Contains(volume.Finalizers, finalizer); {
	case volume.DeletionTimestamp == nil && !protected:
		c.Mention("Protect", "Put the finalizer %s back on volume %s.", finalizer, volume.Name)
		return setFinalizer(c, volume, finalizer, true)
	case volume.DeletionTimestamp == nil || !protected:
		return nil
	case volume.Status.Phase == corev1.VolumeBound:
		if justDeleted(c, volume) {
			c.Say("Protect", "Kept volume %s Terminating, because it is still bound to a claim.", volume.Name)
		}
		return nil
	default:
		c.Mention("RemoveFinalizer", "Removed the protection finalizer from volume %s, because it is not bound.", volume.Name)
		return setFinalizer(c, volume, finalizer, false)
	}
}

// justDeleted is true the first time that it is asked about an object, unless that was deleted before a restore.
func justDeleted(c *control.Context, object store.Object) bool {
	key := store.KeyOf(object)
	seen, _ := control.Recall[string](c, key)
	c.Remember(key, string(object.GetUID()))
	_, recent := c.Store.Since(c.Store.Entry(key).Revision - 1)
	return recent && seen != string(object.GetUID())
}

// setFinalizer adds or removes a finalizer on the caller's own copy of an object, and stores it.
func setFinalizer(c *control.Context, object store.Object, finalizer string, present bool) error {
	finalizers := slices.DeleteFunc(object.GetFinalizers(), func(other string) bool { return other == finalizer })
	if present {
		finalizers = append(finalizers, finalizer)
	}
	object.SetFinalizers(finalizers)
	return c.Update(object)
}
