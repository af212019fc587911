package job

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/kubernetes/pkg/controller/job/util"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// tracked reports whether a pod has yet to be counted.
func tracked(pod *corev1.Pod) bool {
	return slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer)
}

// tally counts each pod that has ended exactly once, in three moves: its UID goes into
// status.uncountedTerminatedPods, its finalizer is removed, and on the next look the UID becomes a count.
func (r *run) tally() {
	if r.Status.UncountedTerminatedPods == nil {
		r.Status.UncountedTerminatedPods = &batchv1.UncountedTerminatedPods{}
	}
	uncounted := r.Status.UncountedTerminatedPods
	r.settle(&uncounted.Succeeded, &r.Status.Succeeded)
	r.settle(&uncounted.Failed, &r.Status.Failed)

	var ended []*corev1.Pod
	for _, pod := range r.pods {
		switch {
		case !tracked(pod) || pod.Status.Phase != corev1.PodSucceeded && !r.hasFailed(pod):
		case slices.Contains(uncounted.Succeeded, pod.UID) || slices.Contains(uncounted.Failed, pod.UID) || r.indexed() && r.indexOf(pod) < 0:
			r.done = append(r.done, pod)
		default:
			ended = append(ended, pod)
		}
	}
	slices.SortStableFunc(ended, func(a, b *corev1.Pod) int { return endOf(a).Compare(endOf(b)) })
	if r.indexed() {
		r.tallyIndexes(ended)
	}

	var succeeded, failed, ignored []*corev1.Pod
	for _, pod := range ended {
		if pod == r.lastAttempts[r.indexOf(pod)] {
			if r.countsAsFailure(pod) {
				r.failed++
			}
			continue
		}
		r.done = append(r.done, pod)
		r.backoff.observe(pod)
		switch {
		case pod.Status.Phase == corev1.PodSucceeded:
			succeeded = append(succeeded, pod)
			if !r.indexed() {
				uncounted.Succeeded = append(uncounted.Succeeded, pod.UID)
			}
		case r.countsAsFailure(pod):
			failed, uncounted.Failed = append(failed, pod), append(uncounted.Failed, pod.UID)
		default:
			ignored = append(ignored, pod)
		}
	}
	r.succeeded = int(r.Status.Succeeded) + len(uncounted.Succeeded)
	r.failed += int(r.Status.Failed) + len(uncounted.Failed)
	r.sayCounted(succeeded, failed, ignored)
}

// settle turns into a count the UIDs whose pods have lost their finalizer.
func (r *run) settle(uids *[]types.UID, count *int32) {
	before := len(*uids)
	*uids = slices.DeleteFunc(*uids, func(uid types.UID) bool {
		return !slices.ContainsFunc(r.pods, func(pod *corev1.Pod) bool { return pod.UID == uid && tracked(pod) })
	})
	*count += int32(before - len(*uids))
}

// hasFailed includes a pod that is being deleted, unless the Job waits to see how that ends.
func (r *run) hasFailed(pod *corev1.Pod) bool {
	deleted := pod.DeletionTimestamp != nil && pod.Status.Phase != corev1.PodSucceeded
	return pod.Status.Phase == corev1.PodFailed || deleted && !r.waitsForTermination()
}

func (r *run) sayCounted(succeeded, failed, ignored []*corev1.Pod) {
	if len(succeeded) > 0 {
		r.c.Say("CountPods", "Counted %s as succeeded, which makes %d; Job %s needs %d.", workload.Pods(succeeded), r.succeeded, r.Name, ptr.Deref(r.Spec.Completions, 1))
	}
	switch {
	case len(failed) > 0 && r.Spec.BackoffLimitPerIndex != nil:
		r.c.Say("CountPods", "Counted %s as failed; each index of Job %s may fail %s.", workload.Pods(failed), r.Name, control.Plural(*r.Spec.BackoffLimitPerIndex, "time"))
	case len(failed) > 0:
		r.c.Say("CountPods", "Counted %s as failed, which makes %d; the backoffLimit of Job %s allows %d.", workload.Pods(failed), r.failed, r.Name, *r.Spec.BackoffLimit)
	}
	if len(ignored) > 0 {
		r.c.Say("CountPods", "Did not count the failure of %s, because the podFailurePolicy of Job %s ignores it.", workload.Pods(ignored), r.Name)
	}
}

// recordRemaining lets go of every pod that is still tracked, since the Job will start no other.
// If it is failing, the pods that it cuts short count as failed.
func (r *run) recordRemaining(failing bool) {
	uncounted := r.Status.UncountedTerminatedPods
	for _, pod := range r.pods {
		if !tracked(pod) || slices.Contains(r.done, pod) {
			continue
		}
		r.done = append(r.done, pod)
		if (failing || r.hasFailed(pod)) && r.countsAsFailure(pod) && !slices.Contains(uncounted.Failed, pod.UID) {
			uncounted.Failed = append(uncounted.Failed, pod.UID)
		}
	}
}

// untrack removes the finalizer, so that the pods can be deleted.
func untrack(c *control.Context, pods ...*corev1.Pod) error {
	var released []*corev1.Pod
	for _, pod := range pods {
		if pod = store.Get[*corev1.Pod](c.Store, pod.Namespace, pod.Name); pod == nil || !tracked(pod) {
			continue
		}
		if err := workload.PatchMetadata(c, pod, map[string]any{"$deleteFromPrimitiveList/finalizers": []string{batchv1.JobTrackingFinalizer}}); err != nil {
			return err
		}
		released = append(released, pod)
	}
	if len(released) > 0 {
		c.Mention("RemoveFinalizer", "Removed the job-tracking finalizer from %s, because there is nothing more to count.", workload.Pods(released))
	}
	return nil
}

// abandoned reports whether a pod has the finalizer but no unfinished Job to count it.
func abandoned(s *store.Store, pod *corev1.Pod) bool {
	if !tracked(pod) {
		return false
	}
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return true
	}
	if control.OwnerKey(pod.Namespace, *owner) != store.KeyFor[*batchv1.Job](pod.Namespace, owner.Name) {
		return false
	}
	job := store.Get[*batchv1.Job](s, pod.Namespace, owner.Name)
	return job == nil || job.UID != owner.UID || ours(job) && util.IsJobFinished(job)
}

func releaseAbandoned(c *control.Context, pod *corev1.Pod) error {
	if !abandoned(c.Store, pod) {
		return nil
	}
	return untrack(c, pod)
}
