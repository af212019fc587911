package sim_test

import (
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/

func newDaemonSet(t *testing.T, spec string) *testCluster {
	c := newCluster(t)
	c.apply(appManifest("DaemonSet", spec))
	c.run(time.Minute)
	return c
}

func daemonNodes(c *testCluster) []string {
	var nodes []string
	for _, pod := range appPods(c) {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	slices.Sort(nodes)
	return nodes
}

func TestDaemonSetFollowsTheNodes(t *testing.T) {
	c := newDaemonSet(t, "")
	wantText(t, "at first", daemonNodes(c), "[worker-1 worker-2 worker-3]")

	if err := c.Operate("add", "node/worker-4"); err != nil {
		t.Fatal(err)
	}
	patchKey(c, store.KeyFor[*corev1.Node]("", "worker-1"), `{"spec":{"taints":[{"key":"busy","effect":"NoSchedule"}]}}`)
	patchKey(c, store.KeyFor[*corev1.Node]("", "worker-2"), `{"spec":{"taints":[{"key":"busy","effect":"NoExecute"}]}}`)
	c.run(2 * time.Minute)
	wantText(t, "later", daemonNodes(c), "[worker-1 worker-3 worker-4]")
	status := theApp[*appsv1.DaemonSet](c).Status
	wantText(t, "desired and misscheduled", []int32{status.DesiredNumberScheduled, status.NumberMisscheduled}, "[2 1]")
}

func TestDaemonSetUpdateStaysWithinItsLimits(t *testing.T) {
	for limits, want := range map[string]string{
		"maxUnavailable: 1":              "[3 2]",
		"maxUnavailable: 50%":            "[3 1]",
		"maxUnavailable: 0, maxSurge: 1": "[4 3]",
	} {
		t.Run(limits, func(t *testing.T) {
			c := newDaemonSet(t, "revisionHistoryLimit: 0, updateStrategy: {rollingUpdate: {"+limits+"}}")
			setAppImage[*appsv1.DaemonSet](c, "nginx:1.28")
			most, fewest := 3, 3
			runChecking(c, 5*time.Minute, func() {
				most, fewest = max(most, len(appPodsWhere(c, notDeleted))), min(fewest, len(appPodsWhere(c, inService)))
			})
			wantText(t, "most pods and fewest ready", []int{most, fewest}, want)
			wantText(t, "images", appTags(c), "[1.28 1.28 1.28]")
			wantText(t, "revisions", len(store.List[*appsv1.ControllerRevision](c.Store(), "default")), "1")
		})
	}
}

func TestOnDeleteUpdatesOnlyTheDaemonPodThatIsDeleted(t *testing.T) {
	c := newDaemonSet(t, "updateStrategy: {type: OnDelete}")
	setAppImage[*appsv1.DaemonSet](c, "nginx:1.28")
	deleteKey(c, store.KeyOf(appPods(c)[0]))
	c.run(2 * time.Minute)
	wantText(t, "images", slices.Sorted(slices.Values(appTags(c))), "[1.27 1.27 1.28]")
}
