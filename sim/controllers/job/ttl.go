package job

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

func watchExpiry(w *control.Watcher, event store.Event) {
	if _, isJob := event.Latest().(*batchv1.Job); isJob {
		w.Wake(event.Key)
	}
}

// expire deletes a Job, and with it its pods, ttlSecondsAfterFinished after it completed or failed.
func expire(c *control.Context, key store.Key) error {
	c.CancelTimer()
	job := store.Get[*batchv1.Job](c.Store, key.Namespace, key.Name)
	if job == nil || job.DeletionTimestamp != nil || job.Spec.TTLSecondsAfterFinished == nil {
		return nil
	}
	ttl := *job.Spec.TTLSecondsAfterFinished
	finished := cmp.Or(conditionOf(job, batchv1.JobComplete), conditionOf(job, batchv1.JobFailed))
	if finished == nil || waitUntil(c, finished.LastTransitionTime.Add(workload.Seconds(ttl))) {
		return nil
	}
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationForeground), Preconditions: metav1.NewUIDPreconditions(string(job.UID))}
	if err := c.Delete(key, options); err != nil {
		return err
	}
	c.Say("DeleteJob", "Deleted Job %s, because its ttlSecondsAfterFinished of %d has run out.", job.Name, ttl)
	return nil
}
