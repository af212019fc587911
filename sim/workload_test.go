package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim"
	"glassplane/sim/store"
)

// appManifest is a workload named "app" that runs nginx, with further fields of its spec in flow style.
func appManifest(kind, spec string) string {
	return fmt.Sprintf(`
apiVersion: apps/v1
kind: %s
metadata: {name: app, namespace: default}
spec: {selector: {matchLabels: {app: app}}, template: {metadata: {labels: {app: app}}, spec: {containers: [{name: main, image: "nginx:1.27"}]}}, %s}
`, kind, spec)
}

func theApp[T store.Object](c *testCluster) T { return store.Get[T](c.Store(), "default", "app") }

func patchApp[T store.Object](c *testCluster, patch string) {
	c.t.Helper()
	patchKey(c, store.KeyFor[T]("default", "app"), patch)
}

func patchKey(c *testCluster, key store.Key, patch string) {
	c.t.Helper()
	if err := c.Admin().Patch(key, "", types.StrategicMergePatchType, []byte(patch)); err != nil {
		c.t.Fatal(err)
	}
}

func deleteKey(c *testCluster, key store.Key) {
	c.t.Helper()
	if err := c.Admin().Delete(key, metav1.DeleteOptions{}); err != nil {
		c.t.Fatal(err)
	}
}

func setAppImage[T store.Object](c *testCluster, image string) {
	c.t.Helper()
	patchApp[T](c, fmt.Sprintf(`{"spec":{"template":{"spec":{"containers":[{"name":"main","image":%q}]}}}}`, image))
}

func appPods(c *testCluster) []*corev1.Pod { return store.List[*corev1.Pod](c.Store(), "default") }

func appPodsWhere(c *testCluster, keep func(*corev1.Pod) bool) []*corev1.Pod {
	return slices.DeleteFunc(appPods(c), func(pod *corev1.Pod) bool { return !keep(pod) })
}

func notDeleted(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil }

func inService(pod *corev1.Pod) bool { return notDeleted(pod) && podutil.IsPodReady(pod) }

// appTags lists the image tag of each pod, in the order of their names.
func appTags(c *testCluster) []string {
	var tags []string
	for _, pod := range appPods(c) {
		tags = append(tags, strings.TrimPrefix(pod.Spec.Containers[0].Image, "nginx:"))
	}
	return tags
}

// runChecking runs for a while, and calls check after every step.
func runChecking(c *testCluster, duration time.Duration, check func()) {
	end := c.Now().Add(duration)
	for {
		for c.Step() != nil {
			check()
		}
		next, waiting := c.NextTimer()
		if !waiting || next.After(end) {
			return
		}
		c.AdvanceTo(next)
	}
}

// podWrites lists the pods that an actor has created ("+name") or begun to delete ("-name") since a step.
func podWrites(c *testCluster, actor string, since int64) []string {
	var writes []string
	for _, step := range c.Trace().After(since) {
		for _, change := range step.Changes {
			if step.Actor == actor && change.Object.Kind == "Pod" {
				sign := "-"
				if change.Type == "ADDED" {
					sign = "+"
				}
				writes = append(writes, sign+change.Object.Name)
			}
		}
	}
	return writes
}

func eventMessages(c *testCluster, reason string) []string {
	var messages []string
	for _, event := range store.List[*corev1.Event](c.Store(), "default") {
		if event.Reason == reason {
			messages = append(messages, event.Message)
		}
	}
	return messages
}

// wantText compares a value as it prints.
func wantText(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func TestSettledWorkloadsAreSilentAfterARestore(t *testing.T) {
	for name, manifest := range map[string]string{
		"Deployment":  appManifest("Deployment", "replicas: 2, minReadySeconds: 5"),
		"StatefulSet": appManifest("StatefulSet", "replicas: 2, minReadySeconds: 5"),
		"DaemonSet":   appManifest("DaemonSet", "minReadySeconds: 5"),
		"Job":         jobManifest("true", "activeDeadlineSeconds: 600"),
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(manifest)
			c.run(time.Minute)
			if len(appPods(c)) == 0 {
				t.Fatal("no pod was created")
			}
			if next, waiting := c.NextTimer(); waiting && next.Sub(c.Now()) < 30*time.Minute {
				t.Errorf("a timer is left, due in %s", next.Sub(c.Now()))
			}

			data, err := c.Snapshot().Encode()
			if err != nil {
				t.Fatal(err)
			}
			restored, err := sim.Restore(data, sim.Limits{})
			if err != nil {
				t.Fatal(err)
			}
			seq := restored.Trace().Seq()
			restored.RunFor(15 * time.Minute)
			for _, step := range restored.Trace().After(seq) {
				t.Errorf("%s: %s", step.Actor, step.Summary)
			}
		})
	}
}

func TestAHugeWorkloadStopsAtThePodLimit(t *testing.T) {
	for name, manifest := range map[string]string{
		"Deployment":  appManifest("Deployment", "replicas: 1000000000"),
		"StatefulSet": appManifest("StatefulSet", "replicas: 1000000000, podManagementPolicy: Parallel"),
		"Job":         jobManifest("true", `completionMode: Indexed, completions: 100000, parallelism: 100000`),
	} {
		t.Run(name, func(t *testing.T) {
			c := sim.New(sim.Options{Seed: 1, Limits: sim.Limits{Pods: 50}})
			if err := c.Apply(manifest); err != nil {
				t.Fatal(err)
			}
			c.RunFor(time.Minute)
			wantText(t, "pods", len(store.List[*corev1.Pod](c.Store(), "")), "50")

			seq := c.Trace().Seq()
			c.RunFor(5 * time.Minute)
			if steps := c.Trace().Seq() - seq; steps > 10 {
				t.Errorf("%d further steps, want the retries to back off", steps)
			}
		})
	}
}
