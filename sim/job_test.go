package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/job/

const endless = "sleep 86400"

func jobSpec(command, spec string) string {
	words := `"` + strings.ReplaceAll(command, " ", `", "`) + `"`
	return fmt.Sprintf(`{template: {spec: {restartPolicy: Never, containers: [{name: main, image: "busybox:1.36", command: [%s]}]}}, %s}`, words, spec)
}

func jobManifest(command, spec string) string {
	return "{apiVersion: batch/v1, kind: Job, metadata: {name: app, namespace: default}, spec: " + jobSpec(command, spec) + "}"
}

func newJob(t *testing.T, command, spec string) *testCluster {
	c := newCluster(t)
	c.apply(jobManifest(command, spec))
	c.run(30 * time.Second)
	return c
}

// jobOutcome sums a Job's status up in a line.
func jobOutcome(c *testCluster) string {
	status := theApp[*batchv1.Job](c).Status
	outcome := fmt.Sprintf("%d active, %d succeeded, %d failed", status.Active, status.Succeeded, status.Failed)
	if failed := ptr.Deref(status.FailedIndexes, ""); status.CompletedIndexes+failed != "" {
		outcome += fmt.Sprintf(" [%s|%s]", status.CompletedIndexes, failed)
	}
	if last := len(status.Conditions) - 1; last >= 0 {
		outcome += fmt.Sprintf(": %s %s", status.Conditions[last].Type, status.Conditions[last].Reason)
	}
	return outcome
}

func TestJobOutcomes(t *testing.T) {
	const indexed = "completionMode: Indexed, completions: 4, "
	const onExit1 = "podFailurePolicy: {rules: [{action: %s, onExitCodes: {operator: In, values: [1]}}]}"
	for name, test := range map[string]struct{ command, spec, want string }{
		"completions":      {"true", "completions: 5, parallelism: 2", "0 active, 5 succeeded, 0 failed: Complete CompletionsReached"},
		"work queue":       {"true", "parallelism: 3", "0 active, 3 succeeded, 0 failed: Complete CompletionsReached"},
		"nothing to do":    {"true", "completions: 0", "0 active, 0 succeeded, 0 failed: Complete CompletionsReached"},
		"back-off limit":   {"false", "backoffLimit: 2", "0 active, 0 succeeded, 3 failed: Failed BackoffLimitExceeded"},
		"deadline":         {endless, "activeDeadlineSeconds: 60, parallelism: 2", "0 active, 0 succeeded, 2 failed: Failed DeadlineExceeded"},
		"FailJob rule":     {"false", fmt.Sprintf(onExit1, "FailJob"), "0 active, 0 succeeded, 1 failed: Failed PodFailurePolicy"},
		"Ignore rule":      {"false", "backoffLimit: 0, " + fmt.Sprintf(onExit1, "Ignore"), "0 active, 0 succeeded, 0 failed"},
		"FailIndex rule":   {"false", indexed + "backoffLimitPerIndex: 5, " + fmt.Sprintf(onExit1, "FailIndex"), "0 active, 0 succeeded, 4 failed [|0-3]: Failed FailedIndexes"},
		"indexed":          {"true", indexed + "parallelism: 3", "0 active, 4 succeeded, 0 failed [0-3|]: Complete CompletionsReached"},
		"limit per index":  {"false", indexed + "parallelism: 4, backoffLimitPerIndex: 1", "0 active, 0 succeeded, 8 failed [|0-3]: Failed FailedIndexes"},
		"failed indexes":   {"false", indexed + "backoffLimitPerIndex: 0, maxFailedIndexes: 1", "0 active, 0 succeeded, 2 failed [|0,1]: Failed MaxFailedIndexesExceeded"},
		"success policy":   {"true", indexed + `successPolicy: {rules: [{succeededIndexes: "0,2-3", succeededCount: 2}]}`, "0 active, 3 succeeded, 0 failed [0-2|]: Complete SuccessPolicy"},
		"managed by other": {"true", "managedBy: example.com/other", "0 active, 0 succeeded, 0 failed"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newJob(t, test.command, test.spec)
			c.run(4 * time.Minute)
			wantText(t, "status", jobOutcome(c), test.want)
			wantText(t, "pods with a finalizer", len(appPodsWhere(c, func(pod *corev1.Pod) bool { return len(pod.Finalizers) > 0 })), "0")
		})
	}
}

func TestJobDoublesItsWaitAfterEachFailure(t *testing.T) {
	c := newJob(t, "false", "backoffLimit: 3")
	c.run(5 * time.Minute)
	pods := appPods(c)
	slices.SortFunc(pods, func(a, b *corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	var waits []time.Duration
	for i, pod := range pods[1:] {
		waits = append(waits, pod.CreationTimestamp.Sub(pods[i].Status.ContainerStatuses[0].State.Terminated.FinishedAt.Time))
	}
	wantText(t, "waits", waits, "[10s 20s 40s]")
}

func TestJobCountsRestartsAgainstItsBackoffLimit(t *testing.T) {
	c := newCluster(t)
	c.apply(strings.Replace(jobManifest("false", "backoffLimit: 2"), "Never", "OnFailure", 1))
	c.run(5 * time.Minute)
	wantText(t, "status", jobOutcome(c), "0 active, 0 succeeded, 1 failed: Failed BackoffLimitExceeded")
	wantText(t, "pods", len(appPods(c)), "0")
}

func TestSuspendingAJobIsNoFailureButDeletingItsPodIs(t *testing.T) {
	c := newJob(t, endless, "activeDeadlineSeconds: 300")
	patchApp[*batchv1.Job](c, `{"spec":{"suspend":true}}`)
	c.run(10 * time.Minute)
	wantText(t, "suspended", jobOutcome(c), "0 active, 0 succeeded, 0 failed: Suspended JobSuspended")

	patchApp[*batchv1.Job](c, `{"spec":{"suspend":false}}`)
	c.run(30 * time.Second)
	deleteKey(c, store.KeyOf(appPods(c)[0]))
	c.run(time.Minute)
	wantText(t, "resumed", jobOutcome(c), "1 active, 0 succeeded, 1 failed: Suspended JobResumed")
}

func TestPodReplacementPolicyDecidesWhetherATerminatingPodHasFailed(t *testing.T) {
	for policy, want := range map[string]string{"TerminatingOrFailed": "1 active, 0 succeeded, 1 failed", "Failed": "0 active, 0 succeeded, 0 failed"} {
		t.Run(policy, func(t *testing.T) {
			c := newJob(t, endless, "podReplacementPolicy: "+policy)
			pod := appPods(c)[0]
			if err := c.Operate("stop", "node/"+pod.Spec.NodeName); err != nil { // So that the pod cannot finish terminating.
				t.Fatal(err)
			}
			deleteKey(c, store.KeyOf(pod))
			c.run(20 * time.Second)
			wantText(t, "status", jobOutcome(c), want)
		})
	}
}

func TestAFinishedJobExpiresWithItsPods(t *testing.T) {
	c := newJob(t, "true", "ttlSecondsAfterFinished: 100")
	c.run(time.Minute)
	wantText(t, "pods before", len(appPods(c)), "1")
	c.run(time.Minute)
	wantText(t, "Job and pods after", []any{theApp[*batchv1.Job](c) != nil, len(appPods(c))}, "[false 0]")
}

func TestTheFinalizerDoesNotOutliveItsJob(t *testing.T) {
	c := newJob(t, endless, "")
	deleteKey(c, store.KeyOf(theApp[*batchv1.Job](c))) // The API's default for a Job is to orphan its pods.
	c.run(time.Minute)
	wantText(t, "finalizers", appPods(c)[0].Finalizers, "[]")
}
