package sim_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	coreconversion "k8s.io/kubernetes/pkg/apis/core/v1"
	"k8s.io/kubernetes/pkg/printers"
	"k8s.io/kubernetes/pkg/printers/internalversion"
	"k8s.io/kubernetes/pkg/printers/storage"

	"glassplane/sim/container"
	"glassplane/sim/store"
)

// workerPod is a pod on worker-1, with the fields of its spec in flow style.
func workerPod(name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: app}}, spec: {nodeName: worker-1, %s}}\n", name, strings.ReplaceAll(spec, "\t", " "))
}

// scripted is a busybox container named main, with further fields.
func scripted(script string, fields ...string) string {
	return fmt.Sprintf("{name: main, image: busybox, command: [sh, -c, %q], %s}", script, strings.Join(fields, ", "))
}

func runningPod(t *testing.T, spec string, span time.Duration) *testCluster {
	c := newCluster(t)
	c.apply(workerPod("app", spec))
	c.run(span)
	return c
}

func (c *testCluster) podNamed(name string) *corev1.Pod {
	c.t.Helper()
	pod := store.Get[*corev1.Pod](c.Store(), "default", name)
	if pod == nil {
		c.t.Fatalf("there is no pod %s", name)
	}
	return pod
}

// podRow returns READY, STATUS and RESTARTS as kubectl get prints them.
func (c *testCluster) podRow(name string) string {
	c.t.Helper()
	var pod core.Pod
	if err := coreconversion.Convert_v1_Pod_To_core_Pod(c.podNamed(name).DeepCopy(), &pod, nil); err != nil {
		c.t.Fatal(err)
	}
	tables := storage.TableConvertor{TableGenerator: printers.NewTableGenerator().With(internalversion.AddHandlers)}
	table, err := tables.ConvertToTable(context.Background(), &pod, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	cells := table.Rows[0].Cells
	return fmt.Sprint(cells[1], " ", cells[2], " ", strings.Fields(fmt.Sprint(cells[3]))[0])
}

func (c *testCluster) logOf(pod, name string) string {
	if found := c.Runtime().Container(c.podNamed(pod), name); found != nil {
		return found.Log.String()
	}
	return ""
}

type clusterClock struct{ *testCluster }

func (c clusterClock) Sleep(_ context.Context, span time.Duration) error {
	c.run(span)
	return nil
}

// inContainer runs a script as kubectl exec does, and returns all that it prints.
func (c *testCluster) inContainer(pod, name, script string) string {
	c.t.Helper()
	session, err := container.Open(func(use func(*container.Runtime)) { use(c.Runtime()) }, clusterClock{c}, c.podNamed(pod), name)
	if err != nil {
		c.t.Fatal(err)
	}
	defer session.Close()
	var output bytes.Buffer
	session.Exec(context.Background(), []string{"sh", "-c", script}, nil, &output, &output)
	return output.String()
}

func wantWithin(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("%s: got %s, want it to hold %s", what, text, want)
	}
}

func TestStepsNameTheirInterfaces(t *testing.T) {
	c := newCluster(t)
	c.apply(claimManifest("1Gi") + "\n" + strings.Replace(workerPod("app", `volumes: [{name: data, persistentVolumeClaim: {claimName: app}}],
		containers: [{name: main, image: example.com/shop}]`), "nodeName: worker-1,", "", 1))
	c.run(time.Minute)
	var told string
	for _, step := range stepsBy(c, "kubelet", 0) {
		told += fmt.Sprintln(step.Summary, step.Notes)
	}
	for _, words := range []string{"CSI NodeStageVolume", "CRI RunPodSandbox", "CNI ADD", "CRI PullImage", "CreateContainer and StartContainer", "a generic server stands in"} {
		wantWithin(t, "the kubelet's steps", told, words)
	}
}

func TestPassingProbesKeepNoTimerUntilSomethingChanges(t *testing.T) {
	c := runningPod(t, `containers: [{name: main, image: nginx, readinessProbe: {httpGet: {port: 80}}, startupProbe: {tcpSocket: {port: 80}},
		livenessProbe: {exec: {command: [cat, /etc/nginx/nginx.conf]}}}]`, time.Minute)
	wantText(t, "at first", c.podRow("app"), "1/1 Running 0")
	wantSettled(t, c)

	c.inContainer("app", "main", "rm /usr/share/nginx/html/index.html")
	c.run(15 * time.Second)
	wantText(t, "before the third failure", c.podRow("app"), "1/1 Running 0")
	c.run(20 * time.Second)
	wantText(t, "without its page", c.podRow("app"), "0/1 Running 0")
	wantText(t, "events", eventMessages(c, "Unhealthy"), "[Readiness probe failed: HTTP probe failed with statuscode: 403]")

	c.inContainer("app", "main", "echo back > /usr/share/nginx/html/index.html")
	c.run(15 * time.Second)
	wantText(t, "with a page again", c.podRow("app"), "1/1 Running 0")
}

func TestTerminationTakesAsLongAsTheProcessDoes(t *testing.T) {
	for name, test := range map[string]struct {
		spec string
		took time.Duration
	}{
		"a server stops":            {"containers: [{name: main, image: nginx}]", time.Second},
		"sleep ignores SIGTERM":     {"containers: [{name: main, image: busybox, args: [sleep, '3600']}]", 30 * time.Second},
		"a trap handles it":         {"containers: [" + scripted("trap 'sleep 3; exit 0' TERM; sleep 3600 & wait") + "]", 3 * time.Second},
		"preStop comes first":       {"containers: [{name: main, image: nginx, lifecycle: {preStop: {exec: {command: [sleep, '10']}}}}]", 11 * time.Second},
		"preStop cannot outstay it": {"containers: [{name: main, image: nginx, lifecycle: {preStop: {exec: {command: [sleep, '99']}}}}]", 30 * time.Second},
		"a sidecar goes last": {`initContainers: [{name: side, image: mysql, restartPolicy: Always, env: [{name: MYSQL_ROOT_PASSWORD, value: x}]}],
			containers: [{name: main, image: nginx, lifecycle: {preStop: {sleep: {seconds: 5}}}}]`, 8 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			c := runningPod(t, test.spec, time.Minute)
			deleteKey(c, podKey("app"))
			c.run(test.took - time.Second)
			wantWithin(t, "just before", c.podRow("app"), "Terminating")
			if c.run(2 * time.Second); len(appPods(c)) > 0 {
				t.Errorf("the pod is still there: %s", c.podRow("app"))
			}
		})
	}
}

func TestSidecarFollowsASharedFileAndEndsWithItsPod(t *testing.T) {
	const mount = "volumeMounts: [{name: logs, mountPath: /opt}]"
	c := runningPod(t, `restartPolicy: Never, terminationGracePeriodSeconds: 5, volumes: [{name: logs, emptyDir: {}}],
		initContainers: [{name: side, image: alpine, restartPolicy: Always, command: [sh, -c, "touch /opt/log; tail -F /opt/log"], `+mount+`}],
		containers: [`+scripted("for i in 1 2 3; do echo line $i >> /opt/log; sleep 2; done", mount)+"]", time.Minute)
	wantText(t, "the sidecar's log", c.logOf("app", "side"), "line 1\nline 2\nline 3\n")
	wantText(t, "the phase", c.podNamed("app").Status.Phase, "Succeeded")
}

func TestEphemeralContainerSharesLocalhostAndIsNotRestarted(t *testing.T) {
	c := runningPod(t, "containers: [{name: main, image: httpd}]", time.Minute)
	pod := c.podNamed("app").DeepCopy()
	pod.Spec.EphemeralContainers = []corev1.EphemeralContainer{{EphemeralContainerCommon: corev1.EphemeralContainerCommon{
		Name: "debugger", Image: "busybox", Command: []string{"wget", "-qO-", "localhost"},
	}}}
	if err := c.Admin().Put(pod, "ephemeralcontainers"); err != nil {
		t.Fatal(err)
	}
	c.run(time.Minute)
	wantWithin(t, "its log", c.logOf("app", "debugger"), "It works!")
	wantWithin(t, "its state", c.podNamed("app").Status.EphemeralContainerStatuses[0].State.Terminated, "Completed")
	wantText(t, "the pod", c.podRow("app"), "1/1 Running 0")
}

func TestMemoryPressureEvictsWhatAskedForLeast(t *testing.T) {
	c := newCluster(t)
	c.apply(workerPod("careful", "containers: [{name: main, image: polinux/stress, args: [stress, --vm-bytes, 5G], resources: {requests: {memory: 6Gi}}}]") +
		workerPod("careless", "containers: [{name: main, image: polinux/stress, args: [stress, --vm-bytes, 3G]}]"))
	c.run(time.Minute)
	wantText(t, "the pod with a request", c.podRow("careful"), "1/1 Running 0")
	wantText(t, "the pod without", c.podNamed("careless").Status.Reason, "Evicted")
	wantWithin(t, "events", eventMessages(c, "Evicted"), "The node was low on resource: memory. Threshold quantity: 100Mi")
	taints := func() []corev1.Taint { return store.Get[*corev1.Node](c.Store(), "", "worker-1").Spec.Taints }
	wantWithin(t, "taints", taints(), corev1.TaintNodeMemoryPressure)
	c.run(6 * time.Minute)
	wantText(t, "taints later", taints(), "[]")
}

// BenchmarkProbedPods reports how much faster than real time 100 pods run, each with two probes.
// Those that read the clock must really be run each period; the others rest.
func BenchmarkProbedPods(b *testing.B) {
	for name, liveness := range map[string]string{"resting": "httpGet: {port: 80}", "running": "exec: {command: [sh, -c, date]}"} {
		b.Run(name, func(b *testing.B) {
			c := newCluster(b)
			c.apply(strings.Replace(appManifest("Deployment", "replicas: 100"), `"nginx:1.27"`,
				"nginx, readinessProbe: {httpGet: {port: 80}}, livenessProbe: {periodSeconds: 5, "+liveness+"}", 1))
			c.run(time.Minute)
			for b.Loop() {
				c.RunFor(time.Minute)
			}
			if ready := len(appPodsWhere(c, podutil.IsPodReady)); ready != 100 {
				b.Fatalf("%d pods are Ready", ready)
			}
			b.ReportMetric(float64(b.N)*60/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
