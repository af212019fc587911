package sim_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim/store"
)

func runningJourney(t *testing.T) *testCluster {
	c := newCluster(t)
	c.apply(journey)
	c.run(time.Minute)
	wantText(t, "the pods at first", podStates(c), "[worker-1:Ready worker-2:Ready worker-3:Ready]")
	return c
}

func podStates(c *testCluster) []string {
	var states []string
	for _, pod := range store.List[*corev1.Pod](c.Store(), "default") {
		state := string(pod.Status.Phase)
		if pod.DeletionTimestamp != nil {
			state = "Terminating"
		} else if podutil.IsPodReady(pod) {
			state = "Ready"
		}
		states = append(states, pod.Spec.NodeName+":"+state)
	}
	slices.Sort(states)
	return states
}

func countPlaced(c *testCluster, part string) int {
	return strings.Count(fmt.Sprint(podStates(c)), part)
}

func nodeTaints(c *testCluster, name string) []string {
	var taints []string
	for _, taint := range store.Get[*corev1.Node](c.Store(), "", name).Spec.Taints {
		taints = append(taints, taint.ToString())
	}
	return taints
}

func TestWithoutTheSchedulerNewPodsStayPending(t *testing.T) {
	c := runningJourney(t)
	c.operate("stop", "scheduler")
	patchKey(c, store.KeyFor[*appsv1.Deployment]("default", "web"), `{"spec":{"replicas":4}}`)
	c.run(10 * time.Minute)
	wantText(t, "the pods", podStates(c), "[:Pending worker-1:Ready worker-2:Ready worker-3:Ready]")
	wantText(t, "the complaints", eventMessages(c, "FailedScheduling"), "[]")
	mirror := store.KeyFor[*corev1.Pod]("kube-system", "kube-scheduler-control-plane")
	wantText(t, "its mirror pod exists", c.Store().Object(mirror) != nil, "false")

	c = c.restored()
	wantText(t, "stopped after a restore", c.Stopped(), "[scheduler]")
	c.operate("start", "scheduler")
	c.run(time.Minute)
	wantText(t, "ready pods", countPlaced(c, "Ready"), "4")
	wantText(t, "its mirror pod exists", c.Store().Object(mirror) != nil, "true")
}

func TestWithoutTheControllerManagerNothingIsReplaced(t *testing.T) {
	c := runningJourney(t)
	c.operate("stop", "controller-manager")
	deleteKey(c, store.KeyOf(appPods(c)[0]))
	c.run(10 * time.Minute)
	wantText(t, "the pods", fmt.Sprint(len(podStates(c)), countPlaced(c, "Ready")), "2 2")
	c.operate("start", "controller-manager")
	c.run(time.Minute)
	wantText(t, "ready pods", countPlaced(c, "Ready"), "3")
}

func TestWithoutEtcdTheAPIFailsAndPodsKeepRunning(t *testing.T) {
	c := runningJourney(t)
	c.operate("stop", "etcd")
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		if code, reply := c.send(method, "/api/v1/namespaces/default/services/web", ""); code != 500 || !strings.Contains(reply, "etcdserver: request timed out") {
			t.Errorf("%s gave %d %s", method, code, reply)
		}
	}
	code, _ := c.send(http.MethodGet, "/readyz", "")
	wantText(t, "/readyz", code, "500")
	c.run(10 * time.Minute)
	c.operate("start", "etcd")
	c.run(time.Minute)
	wantText(t, "the pods", podStates(c), "[worker-1:Ready worker-2:Ready worker-3:Ready]")
}

// https://kubernetes.io/docs/concepts/architecture/nodes/#node-controller
func TestLostNodesPodsMoveAfterTheRealDelays(t *testing.T) {
	c := runningJourney(t)
	c.operate("stop", "node/worker-2")
	c.run(49 * time.Second)
	wantText(t, "the taints before the grace period ends", nodeTaints(c, "worker-2"), "[]")
	c.run(time.Second)
	wantText(t, "the taints", nodeTaints(c, "worker-2"), "[node.kubernetes.io/unreachable:NoSchedule node.kubernetes.io/unreachable:NoExecute]")
	c.run(299 * time.Second)
	wantText(t, "the pods while they tolerate it", podStates(c), "[worker-1:Ready worker-2:Running worker-3:Ready]")
	c.run(time.Hour)
	wantText(t, "ready pods, and those stuck terminating", fmt.Sprint(countPlaced(c, "Ready"), countPlaced(c, "worker-2:Terminating")), "3 1")

	c.operate("start", "node/worker-2")
	c.run(time.Minute)
	wantText(t, "the taints once it is back", nodeTaints(c, "worker-2"), "[]")
	wantText(t, "pods left on it", countPlaced(c, "worker-2"), "0")
}

func TestNodeThatReturnsInTimeKeepsItsPods(t *testing.T) {
	c := runningJourney(t)
	before := appPods(c)
	c.operate("stop", "node/worker-2")
	c.run(3 * time.Minute)
	c.operate("start", "node/worker-2")
	c.run(time.Hour)
	for i, pod := range appPods(c) {
		if pod.UID != before[i].UID || !podutil.IsPodReady(pod) {
			t.Errorf("%s was replaced or is not ready", before[i].Name)
		}
	}
}

func TestNodesCanBeAddedAndRemoved(t *testing.T) {
	c := runningJourney(t)
	c.operate("add", "node/worker-4")
	c.operate("remove", "node/worker-1")
	c.run(3 * time.Minute)
	wantText(t, "the pods", podStates(c), "[worker-2:Ready worker-3:Ready worker-4:Ready]")
	wantText(t, "ready kube-proxy pods", store.Get[*appsv1.DaemonSet](c.Store(), "kube-system", "kube-proxy").Status.NumberReady, "4")
}

func TestDeletedNodeRegistersAgainWhenItsKubeletRestarts(t *testing.T) {
	c := newCluster(t)
	if err := c.Admin().Delete(store.KeyFor[*corev1.Node]("", "worker-1"), metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	c.run(2 * time.Minute)
	c.operate("stop", "node/worker-1")
	c.operate("start", "node/worker-1")
	c.run(time.Minute)
	wantText(t, "its disk", store.Get[*corev1.Node](c.Store(), "", "worker-1").Labels["disktype"], "ssd")
}

func TestBadOperationsSayWhatIsWrongAndLeaveNoStep(t *testing.T) {
	c := newCluster(t)
	for operation, want := range map[string]string{
		"pause etcd": "not one of stop, start", "stop kubelet": "not one of scheduler", "start etcd": "already running",
		"add etcd": "only a node", "add node/worker-1": "already is a node", "add node/<b>": "cannot name a node",
		"remove node/nowhere": "no node named", "stop node/control-plane": "stays on", "stop encryption": "already off",
	} {
		verb, target, _ := strings.Cut(operation, " ")
		if err := c.Operate(verb, target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", operation, err)
		}
	}
	code, _ := c.send(http.MethodPost, "/sandbox/stop/etcd", "", "Authorization", "Bearer nonsense")
	wantText(t, "a stranger's code", code, "401")
	wantText(t, "steps", c.Trace().Seq(), "0")
}
