package sim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	metricsv1 "k8s.io/metrics/pkg/apis/metrics/v1"
)

// readMetrics gets a path under the metrics API, as the admin or as another user, and returns the status code.
func readMetrics(c *testCluster, user, path string, into any) int {
	c.t.Helper()
	r := httptest.NewRequest(http.MethodGet, "/apis/metrics.k8s.io/"+path, nil)
	r.Header.Set("Authorization", "Bearer "+c.AdminToken())
	if user != "" {
		r.Header.Set("Impersonate-User", user)
	}
	reply := c.Serve(httptest.NewRecorder(), r, nil, nil)
	if reply.Code == http.StatusOK && into != nil {
		if err := json.Unmarshal(reply.Body.Bytes(), into); err != nil {
			c.t.Fatal(err)
		}
	}
	return reply.Code
}

// topPods lists the CPU of each container that a path returns.
func topPods(c *testCluster, path string) []string {
	c.t.Helper()
	var list metricsv1.PodMetricsList
	if code := readMetrics(c, "", path, &list); code != http.StatusOK {
		c.t.Fatalf("%s: status %d", path, code)
	}
	var rows []string
	for _, pod := range list.Items {
		for _, container := range pod.Containers {
			rows = append(rows, fmt.Sprintf("%s/%s=%s", pod.Name, container.Name, container.Usage.Cpu()))
		}
	}
	return rows
}

const meteredPods = `
apiVersion: v1
kind: Pod
metadata: {name: busy, namespace: default, labels: {load: high}}
spec:
  nodeName: worker-1
  containers:
  - {name: a, image: vish/stress, args: [-cpus, "1"], resources: {limits: {cpu: 300m}}}
  - {name: b, image: polinux/stress, command: [stress, --vm, "1", --vm-bytes, 100M, --cpu, "1"], resources: {limits: {cpu: 200m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: idle, namespace: default}
spec: {nodeName: worker-2, containers: [{name: a, image: busybox, command: [sleep, infinity]}]}
`

func TestPodMetricsAreWhatContainersUse(t *testing.T) {
	c := newCluster(t)
	c.apply(meteredPods)
	c.run(14 * time.Second)
	wantText(t, "before a second reading", topPods(c, "v1/namespaces/default/pods"), "[]")
	c.run(time.Minute)
	for path, want := range map[string]string{
		"v1/namespaces/default/pods":                        "[busy/a=300m busy/b=200m idle/a=0]",
		"v1beta1/namespaces/default/pods":                   "[busy/a=300m busy/b=200m idle/a=0]",
		"v1/pods?labelSelector=load%3Dhigh":                 "[busy/a=300m busy/b=200m]",
		"v1/pods?fieldSelector=metadata.name%3Didle":        "[idle/a=0]",
		"v1/namespaces/kube-public/pods?labelSelector=load": "[]",
	} {
		wantText(t, path, topPods(c, path), want)
	}
	var pod metricsv1.PodMetrics
	wantText(t, "one pod", readMetrics(c, "", "v1/namespaces/default/pods/busy", &pod), "200")
	if memory := pod.Containers[1].Usage.Memory().Value(); memory < 100e6 || memory > 110<<20 {
		t.Errorf("a container that allocates 100M uses %d bytes", memory)
	}
	wantText(t, "no such pod", readMetrics(c, "", "v1/namespaces/default/pods/other", nil), "404")
}

func TestANodeReportsItsPodsUntilItStops(t *testing.T) {
	c := newCluster(t)
	var before, after metricsv1.NodeMetrics
	readMetrics(c, "", "v1/nodes/worker-1", &before)
	c.apply(meteredPods + "---\n{apiVersion: v1, kind: Node, metadata: {name: no-kubelet}}")
	c.run(time.Minute)
	readMetrics(c, "", "v1/nodes/worker-1", &after)
	wantText(t, "millicores added", after.Usage.Cpu().MilliValue()-before.Usage.Cpu().MilliValue(), "500")

	if err := c.Operate("stop", "node/worker-1"); err != nil {
		t.Fatal(err)
	}
	var nodes metricsv1.NodeMetricsList
	readMetrics(c, "", "v1/nodes", &nodes)
	var names []string
	for _, node := range nodes.Items {
		names = append(names, node.Name)
	}
	wantText(t, "nodes", names, "[control-plane worker-2 worker-3]")
	wantText(t, "the stopped node", readMetrics(c, "", "v1/nodes/worker-1", nil), "404")
	wantText(t, "pods", topPods(c, "v1/namespaces/default/pods"), "[idle/a=0]")
}

func TestTheViewRoleReadsPodMetrics(t *testing.T) {
	c := newCluster(t)
	wantText(t, "without a role", readMetrics(c, "jane", "v1/namespaces/default/pods", nil), "403")
	c.apply(`
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: jane, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: User, name: jane}]`)
	wantText(t, "as a viewer", readMetrics(c, "jane", "v1/namespaces/default/pods", nil), "200")
}
