// Package cronjob creates a Job each time a CronJob's schedule comes round, and keeps a short
// history of the finished ones. It knows nothing of pods.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/
package cronjob

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/controller/job/util"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the CronJob controller.
func Components() []control.Component {
	return []control.Component{{Name: "cronjob-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *batchv1.CronJob:
		w.Wake(event.Key)
	case *batchv1.Job:
		w.WakeOwner(event, store.KeyFor[*batchv1.CronJob]("", "").GroupKind())
	}
}

// cronJob is one look at a CronJob. It embeds a copy, in which the new status is gathered.
type cronJob struct {
	*batchv1.CronJob
	c *control.Context
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	stored := store.Get[*batchv1.CronJob](c.Store, key.Namespace, key.Name)
	if stored == nil {
		return nil
	}
	cj := cronJob{stored.DeepCopy(), c}
	jobs := workload.Controlled[*batchv1.Job](c.Store, stored)
	err := cmp.Or(
		cj.trimHistory(jobs, batchv1.JobComplete, "successfulJobsHistoryLimit", cj.Spec.SuccessfulJobsHistoryLimit),
		cj.trimHistory(jobs, batchv1.JobFailed, "failedJobsHistoryLimit", cj.Spec.FailedJobsHistoryLimit),
	)
	cj.review(jobs)
	if cj.DeletionTimestamp == nil && !ptr.Deref(cj.Spec.Suspend, false) {
		err = cmp.Or(err, cj.startIfDue())
	}

	if equality.Semantic.DeepEqual(cj.Status, stored.Status) {
		return err
	}
	if err := c.UpdateStatus(cj.CronJob); err != nil {
		return err
	}
	c.Mention("UpdateStatus", "Recorded that CronJob %s has %s.", cj.Name, control.Plural(len(cj.Status.Active), "active Job"))
	return err
}

// review takes the Jobs that have finished or vanished off the active list.
func (cj cronJob) review(jobs []*batchv1.Job) {
	for _, job := range jobs {
		finished, outcome := util.FinishedCondition(job)
		switch active := cj.isActive(job); {
		case finished && active:
			cj.deactivate(job.Name)
			cj.c.Event(cj.CronJob, corev1.EventTypeNormal, "SawCompletedJob", "Saw completed job: %s, condition: %s", job.Name, outcome)
			cj.c.Mention("UpdateStatus", "Took Job %s off the active list of CronJob %s, because it has finished.", job.Name, cj.Name)
		case !finished && !active && job.DeletionTimestamp == nil:
			if cj.report(job.CreationTimestamp.Time, corev1.EventTypeWarning, "UnexpectedJob", "Saw a job that the controller did not create or forgot: "+job.Name) {
				cj.c.Mention("SeeJob", "Noticed Job %s, which the schedule of CronJob %s did not start; concurrencyPolicy does not count it.", job.Name, cj.Name)
			}
		}
		if end, last := job.Status.CompletionTime, cj.Status.LastSuccessfulTime; outcome == batchv1.JobComplete && (last == nil || last.Before(end)) {
			cj.Status.LastSuccessfulTime = end
		}
	}
	for _, ref := range slices.Clone(cj.Status.Active) {
		if job := store.Get[*batchv1.Job](cj.c.Store, cj.Namespace, ref.Name); job == nil {
			cj.deactivate(ref.Name)
			cj.c.Event(cj.CronJob, corev1.EventTypeNormal, "MissingJob", "Active job went missing: %s", ref.Name)
			cj.c.Mention("UpdateStatus", "Took Job %s off the active list of CronJob %s, because it is gone.", ref.Name, cj.Name)
		}
	}
}

// trimHistory deletes the oldest of the Jobs with one outcome, down to a limit.
func (cj cronJob) trimHistory(jobs []*batchv1.Job, outcome batchv1.JobConditionType, field string, limit *int32) error {
	if limit == nil {
		return nil
	}
	history := slices.DeleteFunc(slices.Clone(jobs), func(job *batchv1.Job) bool {
		_, ended := util.FinishedCondition(job)
		return ended != outcome || job.DeletionTimestamp != nil
	})
	started := func(job *batchv1.Job) time.Time { return ptr.Deref(job.Status.StartTime, job.CreationTimestamp).Time }
	slices.SortStableFunc(history, func(a, b *batchv1.Job) int { return started(a).Compare(started(b)) })
	for _, job := range history[:max(len(history)-int(*limit), 0)] {
		if err := cj.deleteJob(job.Name, fmt.Sprintf("the %s of CronJob %s keeps only %d", field, cj.Name, *limit)); err != nil {
			return err
		}
	}
	return nil
}

func (cj cronJob) deleteJob(name, because string) error {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	if err := cj.c.Delete(store.KeyFor[*batchv1.Job](cj.Namespace, name), options); err != nil {
		cj.c.Event(cj.CronJob, corev1.EventTypeWarning, "FailedDelete", "Deleted job: %v", err)
		return err
	}
	cj.deactivate(name)
	cj.c.Event(cj.CronJob, corev1.EventTypeNormal, "SuccessfulDelete", "Deleted job %s", name)
	cj.c.Say("DeleteJob", "Deleted Job %s, because %s.", name, because)
	return nil
}

func (cj cronJob) isActive(job *batchv1.Job) bool {
	return slices.ContainsFunc(cj.Status.Active, func(ref corev1.ObjectReference) bool { return ref.UID == job.UID })
}

func (cj cronJob) deactivate(name string) {
	cj.Status.Active = slices.DeleteFunc(cj.Status.Active, func(ref corev1.ObjectReference) bool { return ref.Name == name })
}

// report sends an event about a state of affairs that began at a given time, unless one has been
// sent since, and reports whether it did. Looking again, as after a restart, then makes no step.
func (cj cronJob) report(since time.Time, eventType, reason, message string) bool {
	for _, event := range store.List[*corev1.Event](cj.c.Store, cj.Namespace) {
		if event.InvolvedObject.UID == cj.UID && event.Message == message && !event.LastTimestamp.Time.Before(since) {
			return false
		}
	}
	sent := len(cj.c.Step.Requests)
	cj.c.Event(cj.CronJob, eventType, reason, "%s", message)
	return len(cj.c.Step.Requests) > sent // The recorder drops a flood.
}
