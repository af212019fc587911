// Package job runs pods to completion. A Job's counts must outlive its pods, so every pod carries
// a finalizer until its outcome is in the Job's status.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/job/
package job

import (
	"cmp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/job/util"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the Job controller, and the one that deletes Jobs some time after they finish.
func Components() []control.Component {
	return []control.Component{
		{Name: "job-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile},
		{Name: "ttl-after-finished-controller", Process: control.ControllerManager, Watch: watchExpiry, Reconcile: expire},
	}
}

func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *batchv1.Job:
		w.Wake(event.Key)
		if event.New == nil || event.Old != nil && util.IsJobFinished(object) {
			for _, pod := range workload.Controlled[*corev1.Pod](w.Store, object) {
				if tracked(pod) {
					w.Wake(store.KeyOf(pod))
				}
			}
		}
	case *corev1.Pod:
		workload.WakeClaimants[*batchv1.Job](w, event)
		if event.New != nil && abandoned(w.Store, object) {
			w.Wake(event.Key)
		}
	}
}

// run is one look at a Job. The embedded Job is a copy, in which the new status is gathered.
type run struct {
	*batchv1.Job
	c      *control.Context
	stored *batchv1.Job
	// pods are the Job's as they were before this look acted.
	pods, active []*corev1.Pod
	// succeeded and failed include the pods that are on their way into the status.
	succeeded, failed int
	// completedIndexes and failedIndexes are those of an Indexed Job.
	completedIndexes, failedIndexes indexes
	// lastAttempts are failed pods that are held until their index has a new pod, which inherits their count of failures.
	lastAttempts map[int]*corev1.Pod
	// done are the pods whose finalizer can go once the status is written.
	done    []*corev1.Pod
	backoff backoff
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	switch object := c.Store.Object(key).(type) {
	case *corev1.Pod:
		return releaseAbandoned(c, object)
	case *batchv1.Job:
		if !util.IsJobFinished(object) && ours(object) {
			return (&run{Job: object.DeepCopy(), c: c, stored: object}).reconcile()
		}
	}
	c.Forget(key)
	return nil
}

// ours reports whether a Job is this controller's to run, and not left to another by spec.managedBy.
func ours(job *batchv1.Job) bool {
	return ptr.Deref(job.Spec.ManagedBy, batchv1.JobControllerName) == batchv1.JobControllerName
}

func (r *run) reconcile() error {
	key := store.KeyOf(r.stored)
	var err error
	if r.pods, err = workload.Claim(r.c, r.stored, store.List[*corev1.Pod](r.c.Store, r.Namespace), batchv1.JobTrackingFinalizer); err != nil {
		return err
	}
	r.active = slices.DeleteFunc(slices.Clone(r.pods), func(pod *corev1.Pod) bool { return !controller.IsPodActive(pod) })
	if r.backoff, _ = control.Recall[backoff](r.c, key); r.backoff.uid != r.UID {
		r.backoff = backoff{uid: r.UID}
	}
	if r.Status.StartTime == nil && !r.suspended() {
		r.Status.StartTime = new(r.c.Timestamp())
	}

	r.tally()
	r.c.Note("Saw %d active, %d succeeded and %d failed.", len(r.active), r.succeeded, r.failed)
	switch {
	case r.judge():
		err = r.stop()
	case r.DeletionTimestamp != nil:
		r.recordRemaining(false)
	default:
		r.markSuspension()
		err = r.manage()
	}
	r.countPods()
	r.finish()

	if err := r.updateStatus(); err != nil {
		return err
	}
	r.c.Remember(key, r.backoff)
	return cmp.Or(untrack(r.c, r.done...), err)
}

func (r *run) suspended() bool { return ptr.Deref(r.Spec.Suspend, false) }

func (r *run) indexed() bool {
	return ptr.Deref(r.Spec.CompletionMode, "") == batchv1.IndexedCompletion
}

// waitsForTermination reports whether a pod that is being deleted keeps its place until it has ended.
func (r *run) waitsForTermination() bool {
	return ptr.Deref(r.Spec.PodReplacementPolicy, "") == batchv1.Failed
}

// markSuspension keeps the Suspended condition. Resuming starts the clock of activeDeadlineSeconds anew.
func (r *run) markSuspension() {
	switch wasSuspended := r.condition(batchv1.JobSuspended) != nil; {
	case r.suspended() && !wasSuspended:
		r.setCondition(batchv1.JobSuspended, corev1.ConditionTrue, "JobSuspended", "Job suspended")
		r.Status.StartTime = nil
		r.c.Event(r.stored, corev1.EventTypeNormal, "Suspended", "Job suspended")
		r.c.Say("Suspend", "Marked Job %s as suspended: it runs no pods until it is resumed.", r.Name)
	case !r.suspended() && wasSuspended:
		r.setCondition(batchv1.JobSuspended, corev1.ConditionFalse, "JobResumed", "Job resumed")
		r.Status.StartTime = new(r.c.Timestamp())
		r.c.Event(r.stored, corev1.EventTypeNormal, "Resumed", "Job resumed")
		r.c.Say("Resume", "Marked Job %s as resumed.", r.Name)
	}
}

func (r *run) countPods() {
	pods := workload.Controlled[*corev1.Pod](r.c.Store, r.stored)
	var active, ready int32
	for _, pod := range pods {
		if controller.IsPodActive(pod) {
			active++
			if podutil.IsPodReady(pod) {
				ready++
			}
		}
	}
	r.Status.Active, r.Status.Ready, r.Status.Terminating = active, &ready, new(controller.CountTerminatingPods(pods))
}

func (r *run) updateStatus() error {
	if equality.Semantic.DeepEqual(r.Status, r.stored.Status) {
		return nil
	}
	if err := r.c.UpdateStatus(r.Job); err != nil {
		return err
	}
	r.c.Mention("UpdateStatus", "Recorded that Job %s has %s (%d ready), %d succeeded and %d failed%s.",
		r.Name, control.Plural(r.Status.Active, "active pod"), *r.Status.Ready, r.Status.Succeeded, r.Status.Failed, workload.Terminating(r.Status.Terminating))
	return nil
}

// condition returns the condition of that type, if it is true.
func (r *run) condition(kind batchv1.JobConditionType) *batchv1.JobCondition {
	return conditionOf(r.Job, kind)
}

func conditionOf(job *batchv1.Job, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for _, condition := range job.Status.Conditions {
		if condition.Type == kind && condition.Status == corev1.ConditionTrue {
			return &condition
		}
	}
	return nil
}

func (r *run) setCondition(kind batchv1.JobConditionType, status corev1.ConditionStatus, reason, message string) {
	now := r.c.Timestamp()
	condition := batchv1.JobCondition{Type: kind, Status: status, Reason: reason, Message: message, LastProbeTime: now, LastTransitionTime: now}
	if i := slices.IndexFunc(r.Status.Conditions, func(other batchv1.JobCondition) bool { return other.Type == kind }); i >= 0 {
		r.Status.Conditions[i] = condition
	} else {
		r.Status.Conditions = append(r.Status.Conditions, condition)
	}
}

// waitUntil reports whether a time is still to come, and if so has the Job looked at then.
func waitUntil(c *control.Context, when time.Time) bool {
	left := when.Sub(c.Now())
	if left > 0 {
		c.Again(left)
	}
	return left > 0
}
