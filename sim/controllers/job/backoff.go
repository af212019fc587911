package job

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

	"glassplane/sim/controllers/workload"
)

// The wait before a failed pod is replaced, and the wait after the API server has refused one. Both double.
const (
	failureBackoffFirst = 10 * time.Second
	failureBackoffMax   = 10 * time.Minute
	refusalBackoffFirst = time.Second
	refusalBackoffMax   = time.Minute
)

// backoff is what the controller remembers of a Job's recent trouble. A restart forgets it, as in Kubernetes.
type backoff struct {
	uid types.UID
	// failures counts the pods that have failed since one last succeeded.
	failures    int
	lastFailure time.Time
	// refusals counts the attempts in a row to create a pod.
	refusals int
}

func (b *backoff) observe(ended *corev1.Pod) {
	if ended.Status.Phase == corev1.PodSucceeded {
		b.failures = 0
		return
	}
	b.failures++
	b.lastFailure = endOf(ended)
}

// retryTime returns when the next pod may start. With backoffLimitPerIndex, each index has its own time.
func (r *run) retryTime(index int) time.Time {
	failures, since := r.backoff.failures, r.backoff.lastFailure
	if r.Spec.BackoffLimitPerIndex != nil {
		failures = 0
		if last := r.lastAttempts[index]; last != nil {
			counted, ignored := earlierFailures(last)
			failures, since = counted+ignored+1, endOf(last)
		}
	}
	if failures == 0 {
		return time.Time{}
	}
	return since.Add(doubled(failureBackoffFirst, failures-1, failureBackoffMax))
}

func doubled(first time.Duration, times int, limit time.Duration) time.Duration {
	return min(first<<min(times, 16), limit)
}

// endOf returns when a pod ended, from the best evidence that its status has.
func endOf(pod *corev1.Pod) time.Time {
	running := func(container corev1.ContainerStatus) bool { return container.State.Terminated == nil }
	if containers := pod.Status.ContainerStatuses; !slices.ContainsFunc(containers, running) {
		var end time.Time
		for _, container := range slices.Concat(containers, pod.Status.InitContainerStatuses) {
			if exit := container.State.Terminated; exit != nil && exit.FinishedAt.After(end) {
				end = exit.FinishedAt.Time
			}
		}
		if !end.IsZero() {
			return end
		}
	}
	if ready := podutil.GetPodReadyCondition(pod.Status); ready != nil && ready.Status == corev1.ConditionFalse && !ready.LastTransitionTime.IsZero() {
		return ready.LastTransitionTime.Time
	}
	if pod.DeletionTimestamp != nil {
		return pod.DeletionTimestamp.Add(-workload.Seconds(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)))
	}
	return pod.CreationTimestamp.Time
}
