package scheduler

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	storagehelpers "k8s.io/component-helpers/storage/volume"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// How long a pod waits for its volumes before that is reported, and the report.
const (
	volumeTimeout        = 10 * time.Minute
	volumeTimeoutMessage = `running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded`
)

// bind gives the pod its node, once all its claims have volumes.
func bind(c *control.Context, d *decision) error {
	pod, node := d.pod, d.table.Winner
	if claims := unboundClaims(c.Store, pod); len(claims) > 0 {
		return bindVolumes(c, d, claims)
	}
	c.Step.Scheduling = &d.table
	binding := &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: node},
	}
	if err := c.Post(store.KeyOf(pod), "binding", binding); err != nil {
		return err
	}
	c.Say("Bind", "Assigned pod %s to %s, %s.", pod.Name, node, d.why)
	noteWhatWasSeen(c, d)
	c.ActionEvent(pod, nil, corev1.EventTypeNormal, "Scheduled", "Binding", "Successfully assigned %s/%s to %s", pod.Namespace, pod.Name, node)
	return nil
}

// unboundClaims returns the pod's claims that have no volume yet, smallest first.
// A pod passes the filters with such a claim only if its class is WaitForFirstConsumer.
func unboundClaims(objects *store.Store, pod *corev1.Pod) []*corev1.PersistentVolumeClaim {
	var claims []*corev1.PersistentVolumeClaim
	for _, volume := range pod.Spec.Volumes {
		var claim *corev1.PersistentVolumeClaim
		if volume.PersistentVolumeClaim != nil {
			claim = store.Get[*corev1.PersistentVolumeClaim](objects, pod.Namespace, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			claim = store.Get[*corev1.PersistentVolumeClaim](objects, pod.Namespace, ephemeral.VolumeClaimName(pod, &volume))
		}
		if claim != nil && claim.Spec.VolumeName == "" && !slices.Contains(claims, claim) {
			claims = append(claims, claim)
		}
	}
	slices.SortStableFunc(claims, func(a, b *corev1.PersistentVolumeClaim) int {
		return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
	})
	return claims
}

// bindVolumes keeps the pod's place on the winner, and starts each claim on its way to a volume there.
// The pod stays parked until they are bound.
func bindVolumes(c *control.Context, d *decision, claims []*corev1.PersistentVolumeClaim) error {
	pod, node := d.pod, store.Get[*corev1.Node](c.Store, "", d.table.Winner)
	if pod.Status.NominatedNodeName != node.Name {
		c.Step.Scheduling = &d.table
		if err := patchStatus(c, pod, nil, node.Name); err != nil {
			return err
		}
		c.Say("BindVolumes", "Pod %s will go to %s, %s, once its storage is ready.", pod.Name, node.Name, d.why)
		noteWhatWasSeen(c, d)
	}
	for _, claim := range claims {
		if err := findVolume(c, claim, node); err != nil {
			return err
		}
	}
	if condition(pod, corev1.PodScheduled).Message == volumeTimeoutMessage {
		return nil
	}
	deadline, waiting := control.Recall[time.Time](c, volumeWaitKey(store.KeyOf(pod)))
	if !waiting || c.Step.Summary != "" {
		deadline = c.Now().Add(volumeTimeout)
		c.Remember(volumeWaitKey(store.KeyOf(pod)), deadline)
	}
	if c.Now().Before(deadline) {
		c.Again(deadline.Sub(c.Now()))
		return nil
	}
	return reportError(c, pod, volumeTimeoutMessage)
}

// volumeWaitKey is where the end of a pod's wait for its volumes is remembered.
func volumeWaitKey(pod store.Key) store.Key {
	pod.Kind = "VolumeWait"
	return pod
}

// findVolume reserves the smallest volume that the node can reach or, if there is none, tells the
// provisioner where to make one.
func findVolume(c *control.Context, claim *corev1.PersistentVolumeClaim, node *corev1.Node) error {
	if metav1.HasAnnotation(claim.ObjectMeta, storagehelpers.AnnSelectedNode) {
		return nil
	}
	volumes := slices.DeleteFunc(store.List[*corev1.PersistentVolume](c.Store, ""), func(volume *corev1.PersistentVolume) bool {
		return storagehelpers.GetPersistentVolumeClass(volume) != storagehelpers.GetPersistentVolumeClaimClass(claim)
	})
	volume, err := storagehelpers.FindMatchingVolume(claim, volumes, node, nil, true, true)
	if err != nil {
		return err
	}
	if volume == nil {
		claim = claim.DeepCopy()
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storagehelpers.AnnSelectedNode, node.Name)
		if err := c.Update(claim); err != nil {
			return err
		}
		c.Say("BindVolumes", "Marked claim %s so that its volume is made for %s.", claim.Name, node.Name)
		return nil
	}
	volume, changed, err := storagehelpers.GetBindVolumeToClaim(volume, claim)
	if err != nil || !changed {
		return err
	}
	if err := c.Update(volume); err != nil {
		return err
	}
	c.Say("BindVolumes", "Reserved volume %s, which %s can reach, for claim %s.", volume.Name, node.Name, claim.Name)
	return nil
}
