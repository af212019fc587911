package volume

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/ephemeral"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

func watchForEphemeral(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Pod:
		if event.Old == nil && slices.ContainsFunc(object.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Ephemeral != nil }) {
			w.Wake(event.Key)
		}
	case *corev1.PersistentVolumeClaim:
		if event.New != nil {
			return
		}
		for _, pod := range usersOf(w.Store, object, func(*corev1.Pod) bool { return true }) {
			w.Wake(store.KeyFor[*corev1.Pod](object.Namespace, pod))
		}
	}
}

// createEphemeralClaims makes a claim for each of a pod's generic ephemeral volumes. The pod owns
// them, so the garbage collector deletes them with it.
func createEphemeralClaims(c *control.Context, key store.Key) error {
	pod := store.Get[*corev1.Pod](c.Store, key.Namespace, key.Name)
	if pod == nil || pod.DeletionTimestamp != nil {
		return nil
	}
	for _, volume := range pod.Spec.Volumes {
		if volume.Ephemeral == nil {
			continue
		}
		name := ephemeral.VolumeClaimName(pod, &volume)
		if claim := store.Get[*corev1.PersistentVolumeClaim](c.Store, pod.Namespace, name); claim != nil {
			err := ephemeral.VolumeIsForPod(pod, claim)
			if err != nil && c.EventOnce(pod, corev1.EventTypeWarning, "FailedBinding", "ephemeral volume %s: %v", volume.Name, err) {
				c.Fail("CreateClaim", "Could not make claim %s for pod %s, because another claim has that name.", name, pod.Name)
			}
			continue
		}
		template := volume.Ephemeral.VolumeClaimTemplate.DeepCopy()
		claim := &corev1.PersistentVolumeClaim{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
			Namespace: pod.Namespace, Name: name, Labels: template.Labels, Annotations: template.Annotations,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(pod, store.KindOf(pod))},
		}}
		if err := c.Create(claim); err != nil {
			err = fmt.Errorf("create PVC %s: %w", name, err)
			c.Event(pod, corev1.EventTypeWarning, "FailedBinding", "ephemeral volume %s: %v", volume.Name, err)
			return err
		}
		c.Say("CreateClaim", "Created claim %s for an ephemeral volume of pod %s. It will be deleted with the pod.", name, pod.Name)
	}
	return nil
}
