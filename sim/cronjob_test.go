package sim_test

import (
	"fmt"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/

// newCronJob creates a CronJob half a minute after midnight, UTC.
func newCronJob(t *testing.T, command, spec string) *testCluster {
	c := newCluster(t)
	c.run(c.Now().Truncate(24 * time.Hour).Add(24*time.Hour + 30*time.Second).Sub(c.Now()))
	c.apply(fmt.Sprintf("{apiVersion: batch/v1, kind: CronJob, metadata: {name: app, namespace: default}, spec: {jobTemplate: {spec: %s}, %s}}", jobSpec(command, "backoffLimit: 0"), spec))
	return c
}

// scheduledTimes lists the time of day that each Job was scheduled for.
func scheduledTimes(c *testCluster) []string {
	var times []string
	for _, job := range store.List[*batchv1.Job](c.Store(), "default") {
		times = append(times, job.Annotations[batchv1.CronJobScheduledTimestampAnnotation][len("2006-01-02T"):])
	}
	return times
}

func TestCronJobAfterFiveMinutes(t *testing.T) {
	const everyMinute = `schedule: "* * * * *", `
	for name, test := range map[string]struct{ command, spec, want string }{
		"successful history": {"true", everyMinute, "[00:03:00Z 00:04:00Z 00:05:00Z]"},
		"failed history":     {"false", everyMinute, "[00:05:00Z]"},
		"Allow":              {endless, `schedule: "*/2 * * * *"`, "[00:02:00Z 00:04:00Z]"},
		"Forbid":             {endless, everyMinute + "concurrencyPolicy: Forbid", "[00:01:00Z]"},
		"Replace":            {endless, everyMinute + "concurrencyPolicy: Replace", "[00:05:00Z]"},
		"suspended":          {"true", everyMinute + "suspend: true", "[]"},
		"time zone":          {"true", `schedule: "33 5 * * *", timeZone: Asia/Kolkata`, "[05:33:00+05:30]"},
		"impossible date":    {"true", `schedule: "0 0 30 2 *"`, "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCronJob(t, test.command, test.spec)
			c.run(5 * time.Minute)
			wantText(t, "Jobs", scheduledTimes(c), test.want)
		})
	}
}

func TestAResumedCronJobMakesUpForOnlyTheLatestRun(t *testing.T) {
	for deadline, want := range map[string]string{"null": "[00:00:00Z] 1", "60": "[00:00:00Z] 0", "20": "[] 0"} {
		t.Run(deadline, func(t *testing.T) {
			c := newCronJob(t, "true", `schedule: "* * * * *", suspend: true, startingDeadlineSeconds: `+deadline)
			c.run(365 * 24 * time.Hour)
			patchApp[*batchv1.CronJob](c, `{"spec":{"suspend":false}}`)
			c.run(10 * time.Second)
			wantText(t, "Jobs and warnings", fmt.Sprint(scheduledTimes(c), " ", len(eventMessages(c, "TooManyMissedTimes"))), want)
		})
	}
}
