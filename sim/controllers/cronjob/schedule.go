package cronjob

import (
	"fmt"
	"maps"
	"time"
	_ "time/tzdata" // A CronJob's timeZone must not depend on what the host has installed.

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/util/parsers"
	"k8s.io/utils/ptr"

	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

const (
	// lateBy is how long after a scheduled time the controller looks, as Kubernetes' does.
	lateBy = 100 * time.Millisecond
	// missedMax is how many missed times Kubernetes takes in its stride.
	missedMax = 100
)

// startIfDue starts a Job for the latest scheduled time that has none. Earlier ones are not made up for.
func (cj cronJob) startIfDue() error {
	zone, err := time.LoadLocation(ptr.Deref(cj.Spec.TimeZone, "UTC"))
	if err != nil {
		return err
	}
	schedule, err := parsers.ParseCronScheduleWithPanicRecovery(cj.Spec.Schedule)
	if err != nil {
		return err
	}
	now := cj.c.Now().In(zone) // A schedule is read in the zone of the times that it is given.
	since := ptr.Deref(cj.Status.LastScheduleTime, cj.CreationTimestamp).In(zone)
	if schedule.Next(since).IsZero() {
		if cj.report(since, corev1.EventTypeWarning, "InvalidSchedule", fmt.Sprintf("invalid schedule: %s : time difference between two schedules is less than 1 second", cj.Spec.Schedule)) {
			cj.c.Fail("SkipJob", "Found no date that matches the schedule %q, so CronJob %s will never run.", cj.Spec.Schedule, cj.Name)
		}
		return nil
	}

	due, count := latest(schedule, since, now)
	if next := schedule.Next(due); !next.IsZero() {
		cj.c.Again(next.Sub(now) + lateBy)
		cj.c.Note("The next run is due at %s.", next.Format(time.RFC3339))
	}
	if deadline := cj.Spec.StartingDeadlineSeconds; deadline != nil && count > 0 {
		if oldest := now.Add(-workload.Seconds(*deadline)); !due.After(oldest) {
			cj.c.Note("The run due at %s is skipped, because it is past startingDeadlineSeconds.", due.Format(time.RFC3339))
			return nil
		} else if oldest.After(since) {
			_, count = latest(schedule, oldest, now)
		}
	}
	if count == 0 {
		return nil
	}
	if count > missedMax {
		cj.report(due, corev1.EventTypeWarning, "TooManyMissedTimes", "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew")
	}
	return cj.start(due)
}

// latest returns the last scheduled time after since and up to now, or since if there is none,
// and how many there were. It stops counting soon after missedMax.
func latest(schedule cron.Schedule, since, now time.Time) (last time.Time, count int) {
	passed := func(t time.Time) bool { return !t.IsZero() && !t.After(now) }
	last = since
	for next := schedule.Next(last); passed(next); next = schedule.Next(last) {
		if last, count = next, count+1; count != missedMax+1 {
			continue
		}
		// Leap to the shortest recent stretch that holds a scheduled time, instead of walking all the way.
		for stretch := time.Second; stretch > 0 && now.Add(-stretch).After(last); stretch *= 2 {
			if recent := schedule.Next(now.Add(-stretch)); passed(recent) {
				last = recent
			}
		}
	}
	return last, count
}

// start creates the Job for a scheduled time, if the concurrency policy lets it.
func (cj cronJob) start(due time.Time) error {
	// The name comes from the time, so that no run can be started twice.
	name := fmt.Sprintf("%s-%d", cj.Name, due.Unix()/60)
	if job := store.Get[*batchv1.Job](cj.c.Store, cj.Namespace, name); job != nil {
		if metav1.IsControlledBy(job, cj.CronJob) && !cj.isActive(job) {
			cj.activate(job, due)
		}
		return nil
	}

	for len(cj.Status.Active) > 0 && cj.Spec.ConcurrencyPolicy != batchv1.AllowConcurrent {
		running := cj.Status.Active[0].Name
		if cj.Spec.ConcurrencyPolicy == batchv1.ForbidConcurrent {
			if cj.report(due, corev1.EventTypeNormal, "JobAlreadyActive", "Not starting job because prior execution is running and concurrency policy is Forbid") {
				cj.c.Say("SkipJob", "Held back the run due at %s, because Job %s is still running and the concurrencyPolicy is Forbid.", clock(due), running)
			}
			return nil
		}
		if err := cj.deleteJob(running, "it is still running and the concurrencyPolicy is Replace"); err != nil {
			return err
		}
	}

	template := cj.Spec.JobTemplate
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: cj.Namespace, Name: name, Labels: maps.Clone(template.Labels), Annotations: maps.Clone(template.Annotations),
			OwnerReferences: []metav1.OwnerReference{*workload.ControllerRef(cj.CronJob)},
		},
		Spec: *template.Spec.DeepCopy(),
	}
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, batchv1.CronJobScheduledTimestampAnnotation, due.Format(time.RFC3339))
	if err := cj.c.Create(job); err != nil {
		if !workload.NamespaceIsEnding(err) {
			cj.c.Event(cj.CronJob, corev1.EventTypeWarning, "FailedCreate", "Error creating job: %v", err)
		}
		cj.c.Fail("CreateJob", "Could not create Job %s: %v.", name, err)
		return err
	}
	cj.activate(job, due)
	cj.c.Event(cj.CronJob, corev1.EventTypeNormal, "SuccessfulCreate", "Created job %s", name)
	cj.c.Say("CreateJob", "Created Job %s, because the schedule %q of CronJob %s was due at %s.", name, cj.Spec.Schedule, cj.Name, clock(due))
	return nil
}

func (cj cronJob) activate(job *batchv1.Job, due time.Time) {
	cj.Status.LastScheduleTime = new(metav1.NewTime(due))
	cj.Status.Active = append(cj.Status.Active, corev1.ObjectReference{
		APIVersion: batchv1.SchemeGroupVersion.String(), Kind: "Job",
		Namespace: job.Namespace, Name: job.Name, UID: job.UID, ResourceVersion: job.ResourceVersion,
	})
}

func clock(t time.Time) string { return t.Format("15:04 MST") }
