package job

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
)

// verdict is how a Job is going to end: the interim condition that says so, and the cause in plain words.
type verdict struct {
	condition                batchv1.JobConditionType
	reason, message, because string
}

// judge reports whether the Job's outcome is decided, deciding it if the time has come. A verdict is final.
func (r *run) judge() bool {
	if r.condition(batchv1.JobSuccessCriteriaMet) != nil || r.condition(batchv1.JobFailureTarget) != nil {
		return true
	}
	v := r.failure()
	if v == nil {
		v = r.success()
	}
	if v == nil {
		return false
	}
	r.setCondition(v.condition, corev1.ConditionTrue, v.reason, v.message)
	switch {
	case v.condition == batchv1.JobFailureTarget:
		r.c.Fail("GiveUp", "Gave up on Job %s, because %s.", r.Name, v.because)
	case v.reason == batchv1.JobReasonCompletionsReached:
		r.c.Mention("MeetSuccessCriteria", "Recorded that Job %s has met its goal, because %s.", r.Name, v.because)
	default:
		r.c.Say("MeetSuccessCriteria", "Declared Job %s a success early, because %s.", r.Name, v.because)
	}
	return true
}

func (r *run) failure() *verdict {
	fail := func(reason, message, because string, args ...any) *verdict {
		return &verdict{batchv1.JobFailureTarget, reason, message, fmt.Sprintf(because, args...)}
	}
	for _, pod := range r.pods {
		if !r.hasFailed(pod) {
			continue
		}
		if action, message := r.ruleFor(pod); action == batchv1.PodFailurePolicyActionFailJob {
			return fail(batchv1.JobReasonPodFailurePolicy, message, "the failure of pod %s matches a FailJob rule of its podFailurePolicy", pod.Name)
		}
	}

	const overLimit = "Job has reached the specified backoff limit"
	limit, deadline := int(*r.Spec.BackoffLimit), r.Spec.ActiveDeadlineSeconds
	switch restarts, failedIndexes := r.restarts(), r.failedIndexes.count(); {
	case r.failed > limit:
		return fail(batchv1.JobReasonBackoffLimitExceeded, overLimit, "more of its pods have failed than its backoffLimit allows")
	case restarts >= max(limit, 1):
		return fail(batchv1.JobReasonBackoffLimitExceeded, overLimit, "its containers have restarted %s, and its backoffLimit is %d", control.Plural(restarts, "time"), limit)
	case deadline != nil && r.pastDeadline(*deadline):
		return fail(batchv1.JobReasonDeadlineExceeded, "Job was active longer than specified deadline", "it has run for its activeDeadlineSeconds of %d", *deadline)
	case r.Spec.MaxFailedIndexes != nil && failedIndexes > int(*r.Spec.MaxFailedIndexes):
		return fail(batchv1.JobReasonMaxFailedIndexesExceeded, "Job has exceeded the specified maximal number of failed indexes", "more indexes have failed than its maxFailedIndexes of %d", *r.Spec.MaxFailedIndexes)
	case failedIndexes > 0 && failedIndexes+r.succeeded >= int(*r.Spec.Completions):
		return fail(batchv1.JobReasonFailedIndexes, "Job has failed indexes", "every index has ended, and %d of them failed", failedIndexes)
	}
	return nil
}

func (r *run) pastDeadline(seconds int64) bool {
	return !r.suspended() && !waitUntil(r.c, r.Status.StartTime.Add(workload.Seconds(seconds)))
}

// restarts counts the retries that the kubelet makes within a pod under restartPolicy OnFailure.
func (r *run) restarts() int {
	count := 0
	for _, pod := range r.pods {
		if r.Spec.Template.Spec.RestartPolicy == corev1.RestartPolicyOnFailure && (pod.Status.Phase == corev1.PodRunning || pod.Status.Phase == corev1.PodPending) {
			for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
				count += int(container.RestartCount)
			}
		}
	}
	return count
}

func (r *run) success() *verdict {
	if rule, met := r.successRule(); met {
		return &verdict{batchv1.JobSuccessCriteriaMet, batchv1.JobReasonSuccessPolicy, fmt.Sprintf("Matched rules at index %d", rule), "the indexes that its successPolicy asks for have succeeded"}
	}
	// Without spec.completions the pods share a queue of work, and one success means that it is empty.
	needed := 1
	if r.Spec.Completions != nil {
		needed = int(*r.Spec.Completions)
	}
	if r.succeeded < needed || len(r.active) > 0 {
		return nil
	}
	return &verdict{batchv1.JobSuccessCriteriaMet, batchv1.JobReasonCompletionsReached, "Reached expected number of succeeded pods", control.Plural(r.succeeded, "pod") + " succeeded"}
}

// stop deletes the pods that a decided Job still has running.
func (r *run) stop() error {
	if err := workload.DeletePods(r.c, r.stored, r.active...); err != nil {
		return err
	}
	if len(r.active) > 0 {
		r.c.Say("DeletePods", "Deleted %s, because the outcome of Job %s is decided.", workload.Pods(r.active), r.Name)
	}
	r.recordRemaining(r.condition(batchv1.JobFailureTarget) != nil)
	return nil
}

// finish turns a verdict into Complete or Failed, once every pod has ended and is counted.
func (r *run) finish() {
	uncounted := r.Status.UncountedTerminatedPods
	if r.Status.Active > 0 || *r.Status.Terminating > 0 || len(uncounted.Succeeded)+len(uncounted.Failed) > 0 {
		return
	}
	if met := conditionOf(r.stored, batchv1.JobSuccessCriteriaMet); met != nil {
		r.setCondition(batchv1.JobComplete, corev1.ConditionTrue, met.Reason, met.Message)
		r.Status.CompletionTime = new(r.c.Timestamp())
		if r.Spec.Completions != nil && r.Status.Succeeded > *r.Spec.Completions {
			r.c.Event(r.stored, corev1.EventTypeWarning, "TooManySucceededPods", "Too many succeeded pods running after completion count reached")
		}
		r.c.Event(r.stored, corev1.EventTypeNormal, "Completed", "Job completed")
		r.c.Say("CompleteJob", "Marked Job %s complete, because %s succeeded and none is still running.", r.Name, control.Plural(r.Status.Succeeded, "pod"))
	} else if target := conditionOf(r.stored, batchv1.JobFailureTarget); target != nil {
		r.setCondition(batchv1.JobFailed, corev1.ConditionTrue, target.Reason, target.Message)
		r.c.Event(r.stored, corev1.EventTypeWarning, target.Reason, "%s", target.Message)
		r.c.Fail("FailJob", "Marked Job %s as failed (%s), now that none of its pods is running.", r.Name, target.Reason)
	} else {
		return
	}
	r.c.Note("Pods that have ended stay, with their logs, until the Job is deleted.")
}
