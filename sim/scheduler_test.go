package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// https://kubernetes.io/docs/concepts/scheduling-eviction/

const (
	onSSD      = "nodeSelector: {disktype: ssd}"
	highClass  = "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}\n"
	highly     = "priorityClassName: high"
	nearAnchor = `requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {name: anchor}}}]`
)

// cpuPod is a pod, labelled with its name, that requests some CPU and has further fields of its spec in flow style.
func cpuPod(name, cpu string, spec ...string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: Pod, metadata: {name: %[1]s, namespace: default, labels: {name: %[1]s}},
 spec: {containers: [{name: main, image: "nginx:1.27", resources: {requests: {cpu: %q}}}], %s}}
`, name, cpu, strings.Join(spec, ", "))
}

func podKey(name string) store.Key { return store.KeyFor[*corev1.Pod]("default", name) }

func nodeKey(name string) store.Key { return store.KeyFor[*corev1.Node]("", name) }

// placements lists the pods as "name@node".
func placements(c *testCluster) []string {
	var placed []string
	for _, pod := range appPods(c) {
		placed = append(placed, pod.Name+"@"+pod.Spec.NodeName)
	}
	return placed
}

func schedulingMessage(c *testCluster, pod string) string {
	for _, condition := range store.Get[*corev1.Pod](c.Store(), "default", pod).Status.Conditions {
		if condition.Type == corev1.PodScheduled {
			return condition.Message
		}
	}
	return ""
}

// stepsBy returns an actor's steps since an earlier one.
func stepsBy(c *testCluster, actor string, since int64) []*trace.Step {
	return slices.DeleteFunc(slices.Clone(c.Trace().After(since)), func(step *trace.Step) bool { return step.Actor != actor })
}

func schedulerActions(c *testCluster, pod string) []string {
	var actions []string
	for _, step := range stepsBy(c, "scheduler", 0) {
		if step.Object == podKey(pod) {
			actions = append(actions, step.Action)
		}
	}
	return actions
}

func TestADecisionKeepsItsTable(t *testing.T) {
	c := newCluster(t)
	c.apply(cpuPod("big", "3500m", "nodeName: worker-1") + cpuPod("medium", "2", "nodeName: worker-2") + cpuPod("new", "1"))
	c.run(time.Minute)

	step := stepsBy(c, "scheduler", 0)[0]
	wantText(t, "sentence", step.Summary, "Assigned pod new to worker-3, which scored highest of the 2 nodes that fit.")
	var rows []string
	for _, row := range step.Scheduling.Nodes {
		var total int64
		for _, score := range row.Scores {
			total += score.Score
		}
		rows = append(rows, fmt.Sprint(row.Node, " ", row.FilteredBy, row.Reasons, total > 0 && total == row.Total))
	}
	wantText(t, "rows", strings.Join(rows, "; "), "control-plane TaintToleration[node(s) had untolerated taint(s)] false; "+
		"worker-1 NodeResourcesFit[Insufficient cpu] false; worker-2 [] true; worker-3 [] true")
	wantText(t, "request", step.Requests[0].User+" "+step.Requests[0].URL, "system:kube-scheduler /api/v1/namespaces/default/pods/new/binding")
	wantText(t, "events", eventMessages(c, "Scheduled"), "[Successfully assigned default/new to worker-3]")
}

func TestAPendingPodIsPlacedWhenItsObstacleGoes(t *testing.T) {
	anchor := cpuPod("anchor", "3", "nodeName: worker-1")
	deleteAnchor := func(c *testCluster) { deleteKey(c, podKey("anchor")) }
	for name, test := range map[string]struct {
		manifests, reason string
		clear             func(*testCluster)
	}{
		"a pod leaves":  {anchor + cpuPod("new", "3", onSSD), "1 Insufficient cpu", deleteAnchor},
		"anti-affinity": {anchor + cpuPod("new", "0", onSSD, "affinity: {podAntiAffinity: {"+nearAnchor+"}}"), "anti-affinity rules", deleteAnchor},
		"a pod finishes": {anchor + cpuPod("new", "3", onSSD), "1 Insufficient cpu", func(c *testCluster) {
			patchKey(c, podKey("anchor"), `{"spec":{"activeDeadlineSeconds":1}}`)
		}},
		"a pod arrives": {cpuPod("new", "0", "affinity: {podAffinity: {"+nearAnchor+"}}"), "pod affinity rules", func(c *testCluster) {
			c.apply(cpuPod("anchor", "0", onSSD))
		}},
		"a node is labelled": {cpuPod("new", "0", "nodeSelector: {gpu: big}"), "node affinity/selector", func(c *testCluster) {
			patchKey(c, nodeKey("worker-1"), `{"metadata":{"labels":{"gpu":"big"}}}`)
		}},
		"a gate is removed": {cpuPod("new", "0", onSSD, "schedulingGates: [{name: wait}]"), "scheduling gates", func(c *testCluster) {
			patchKey(c, podKey("new"), `{"spec":{"schedulingGates":null}}`)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(test.manifests)
			c.run(time.Minute)
			if message := schedulingMessage(c, "new"); !strings.Contains(message, test.reason) {
				t.Errorf("got %q, want it to mention %q", message, test.reason)
			}
			test.clear(c)
			c.run(time.Minute)
			wantText(t, "node", store.Get[*corev1.Pod](c.Store(), "default", "new").Spec.NodeName, "worker-1")
		})
	}
}

func TestReplicasAreSpreadOverTheNodes(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("Deployment", "replicas: 3"))
	c.run(time.Minute)
	nodes := map[string]int{}
	for _, pod := range appPods(c) {
		nodes[pod.Spec.NodeName]++
	}
	wantText(t, "pods by node", nodes, "map[worker-1:1 worker-2:1 worker-3:1]")
}

func TestANodeThatHasTheImageScoresHigher(t *testing.T) {
	c := newCluster(t)
	const images = `{"status":{"images":[{"names":["nginx:1.27"],"sizeBytes":900000000}]}}`
	if err := c.Admin().Patch(nodeKey("worker-2"), "status", types.MergePatchType, []byte(images)); err != nil {
		t.Fatal(err)
	}
	c.apply(cpuPod("new", "0"))
	c.run(time.Minute)
	var scored []string
	for _, row := range stepsBy(c, "scheduler", 0)[0].Scheduling.Nodes {
		if slices.ContainsFunc(row.Scores, func(score trace.Score) bool { return score.Plugin == "ImageLocality" && score.Score > 0 }) {
			scored = append(scored, row.Node)
		}
	}
	wantText(t, "nodes that score for the image", scored, "[worker-2]")
}

func TestHigherPriorityGoesFirst(t *testing.T) {
	c := newCluster(t)
	c.apply(highClass + cpuPod("early", "3", onSSD) + cpuPod("late", "3", onSSD, highly))
	c.run(time.Minute)
	wantText(t, "pods", placements(c), "[early@ late@worker-1]")
	wantText(t, "steps", schedulerActions(c, "late"), "[Bind]")
}

func TestPreemptionKeepsTheRoomItMakes(t *testing.T) {
	c := newCluster(t)
	c.apply(highClass + cpuPod("victim", "2", onSSD) + cpuPod("spared", "200m", onSSD))
	c.run(time.Minute)
	if err := c.Operate("stop", "node/worker-1"); err != nil { // So that the victim takes its time to leave.
		t.Fatal(err)
	}
	c.apply(cpuPod("urgent", "3", onSSD, highly))
	c.run(time.Second)
	urgent, victim := store.Get[*corev1.Pod](c.Store(), "default", "urgent"), store.Get[*corev1.Pod](c.Store(), "default", "victim")
	wantText(t, "nominated node", urgent.Status.NominatedNodeName, "worker-1")
	wantText(t, "events", eventMessages(c, "Preempted"), fmt.Sprintf("[Preempted by pod %s on node worker-1]", urgent.UID))
	if !slices.ContainsFunc(victim.Status.Conditions, func(condition corev1.PodCondition) bool { return condition.Reason == "PreemptionByScheduler" }) {
		t.Errorf("the victim's conditions are %v", victim.Status.Conditions)
	}

	c.apply(cpuPod("sneaky", "1", onSSD)) // It would fit beside the victim.
	c.run(time.Second)
	if err := c.Operate("start", "node/worker-1"); err != nil {
		t.Fatal(err)
	}
	c.run(time.Minute)
	wantText(t, "pods", placements(c), "[sneaky@ spared@worker-1 urgent@worker-1]")
}

func TestPreemptionSparesABudgetWhenItCan(t *testing.T) {
	for _, free := range []string{"a", "b", "c"} {
		c := newCluster(t)
		c.apply(highClass + cpuPod("a", "3") + cpuPod("b", "3") + cpuPod("c", "3") +
			budgetManifest("minAvailable: 2", "{matchExpressions: [{key: name, operator: NotIn, values: ["+free+"]}]}"))
		c.run(time.Minute)
		seq := c.Trace().Seq()
		c.apply(cpuPod("urgent", "3", highly))
		c.run(time.Second)
		step := stepsBy(c, "scheduler", seq)[0]
		wantText(t, "action and first request", step.Action+" "+step.Requests[0].URL, "Preempt /api/v1/namespaces/default/pods/"+free+"/status")
	}
}

func TestAHopelessPodCostsOneStep(t *testing.T) {
	c := newCluster(t)
	c.apply(cpuPod("greedy", "64") + cpuPod("foreign", "0", "schedulerName: mine"))
	c.run(time.Minute)
	for i := range 3 {
		c.apply(cpuPod("passing", "1"))
		c.run(time.Minute)
		deleteKey(c, podKey("passing"))
		patchKey(c, nodeKey("worker-2"), fmt.Sprintf(`{"metadata":{"labels":{"round":"%d"}}}`, i))
		c.run(10 * time.Minute)
	}
	wantText(t, "greedy", schedulerActions(c, "greedy"), "[Unschedulable]")
	wantText(t, "foreign", schedulerActions(c, "foreign"), "[Skip]")
	wantSettled(t, c)
}

func TestPodsWaitWhileTheSchedulerIsStopped(t *testing.T) {
	c := newCluster(t)
	if err := c.Operate("stop", "scheduler"); err != nil {
		t.Fatal(err)
	}
	c.apply(cpuPod("new", "0", onSSD))
	c.run(time.Minute)
	wantText(t, "while stopped", placements(c), "[new@]")
	if err := c.Operate("start", "scheduler"); err != nil {
		t.Fatal(err)
	}
	c.run(time.Second)
	wantText(t, "once started", placements(c), "[new@worker-1]")
}

// A restored scheduler tries every pod afresh, so it would show up a pod that was left waiting in vain.
func TestRandomPodsLeaveNoRoomUnusedAndNoNodeOvercommitted(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c, random := newCluster(t), rand.New(rand.NewPCG(seed, 0))
			pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
			c.apply(highClass + claimManifest("1Gi") + budgetManifest("minAvailable: 3", "{matchExpressions: [{key: name, operator: Exists}]}"))
			for i := range 50 {
				switch pods := appPods(c); {
				case random.IntN(4) == 0 && len(pods) > 0:
					deleteKey(c, store.KeyOf(pods[random.IntN(len(pods))]))
				case random.IntN(5) == 0:
					patchKey(c, nodeKey(pick("worker-1", "worker-2")), `{"spec":{"unschedulable":`+pick("true", "false", "false")+`}}`)
				default:
					const others = "topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: name, operator: Exists}]}"
					c.apply(cpuPod(fmt.Sprint("pod-", i), pick("0", "500m", "1", "2", "3"), pick(highly, "priority: 0"), pick("", "", onSSD, usesClaim,
						"affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{"+others+"}]}}",
						"topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, "+others+"}]")))
				}
				if random.IntN(2) == 0 {
					runChecking(c, time.Duration(random.IntN(5))*time.Second, func() { wantNoOvercommit(t, c) })
				}
			}
			c.run(time.Minute)
			restored := restoreCopy(t, c)
			restored.RunFor(time.Minute)
			wantText(t, "pods after a restore", placements(&testCluster{restored, t}), fmt.Sprint(placements(c)))
		})
	}
}

func wantNoOvercommit(t *testing.T, c *testCluster) {
	requested := map[string]int64{}
	for _, pod := range appPods(c) {
		if pod.Spec.NodeName != "" && !podutil.IsPodTerminal(pod) {
			requested[pod.Spec.NodeName] += pod.Spec.Containers[0].Resources.Requests.Cpu().MilliValue()
		}
	}
	for _, node := range store.List[*corev1.Node](c.Store(), "") {
		if requested[node.Name] > node.Status.Allocatable.Cpu().MilliValue() {
			t.Fatalf("the pods on %s request %dm CPU", node.Name, requested[node.Name])
		}
	}
}

func restoreCopy(t *testing.T, c *testCluster) *sim.Cluster {
	t.Helper()
	data, err := c.Snapshot().Encode()
	if err != nil {
		t.Fatal(err)
	}
	restored, err := sim.Restore(data, sim.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return restored
}

// wantSettled checks that nothing is waiting on a timer, and that nothing has anything to say after a restore.
func wantSettled(t *testing.T, c *testCluster) {
	t.Helper()
	if next, waiting := c.NextTimer(); waiting && next.Sub(c.Now()) < 15*time.Minute {
		t.Errorf("a timer is left, due in %s", next.Sub(c.Now()))
	}
	restored := restoreCopy(t, c)
	seq := restored.Trace().Seq()
	restored.RunFor(12 * time.Minute)
	for _, step := range restored.Trace().After(seq) {
		t.Errorf("after a restore, %s said: %s", step.Actor, step.Summary)
	}
}

// BenchmarkScheduling places bare pods on nodes whose kubelets have not yet had time to start them.
func BenchmarkScheduling(b *testing.B) {
	for _, count := range []int{100, 300} {
		b.Run(fmt.Sprint(count, "pods"), func(b *testing.B) {
			base := clusterOfPods(b, count, "10m")
			for b.Loop() {
				base.Fork().RunFor(0)
			}
		})
	}
}

// BenchmarkRetryingPendingPods is the cost of one change that makes 380 pods worth another try, and helps none.
func BenchmarkRetryingPendingPods(b *testing.B) {
	base := clusterOfPods(b, 380, "3")
	base.RunFor(time.Minute)
	for b.Loop() {
		c := base.Fork()
		if err := c.Admin().Patch(nodeKey("worker-1"), "status", types.MergePatchType, []byte(`{"status":{"allocatable":{"cpu":"4100m"}}}`)); err != nil {
			b.Fatal(err)
		}
		c.RunFor(0)
	}
}

func clusterOfPods(b *testing.B, count int, cpu string) *sim.Cluster {
	c := sim.New(sim.Options{Seed: 1})
	for i := range count {
		if err := c.Apply(cpuPod(fmt.Sprint("pod-", i), cpu)); err != nil {
			b.Fatal(err)
		}
	}
	return c
}
