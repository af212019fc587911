package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/deployment/

func newDeployment(t *testing.T, spec string) *testCluster {
	c := newCluster(t)
	c.apply(appManifest("Deployment", spec))
	c.run(time.Minute)
	return c
}

// revisionSizes lists the ReplicaSets as "revision:replicas".
func revisionSizes(c *testCluster) []string {
	var sizes []string
	for _, rs := range store.List[*appsv1.ReplicaSet](c.Store(), "default") {
		sizes = append(sizes, fmt.Sprintf("%s:%d", rs.Annotations["deployment.kubernetes.io/revision"], *rs.Spec.Replicas))
	}
	slices.Sort(sizes)
	return sizes
}

func deploymentReasons(c *testCluster) []string {
	var reasons []string
	for _, condition := range theApp[*appsv1.Deployment](c).Status.Conditions {
		reasons = append(reasons, condition.Reason)
	}
	slices.Sort(reasons)
	return reasons
}

func TestRollingUpdateUsesAllOfItsRoomAndNoMore(t *testing.T) {
	for _, limits := range []struct{ surge, unavailable int }{{1, 0}, {0, 1}, {3, 2}} {
		t.Run(fmt.Sprint(limits), func(t *testing.T) {
			c := newDeployment(t, fmt.Sprintf("replicas: 6, strategy: {rollingUpdate: {maxSurge: %d, maxUnavailable: %d}}", limits.surge, limits.unavailable))
			setAppImage[*appsv1.Deployment](c, "nginx:1.28")
			most, fewest := 6, 6
			runChecking(c, 5*time.Minute, func() {
				most, fewest = max(most, len(appPodsWhere(c, notDeleted))), min(fewest, len(appPodsWhere(c, inService)))
			})
			wantText(t, "most pods", most, fmt.Sprint(6+limits.surge))
			wantText(t, "fewest ready", fewest, fmt.Sprint(6-limits.unavailable))
			wantText(t, "ReplicaSets", revisionSizes(c), "[1:0 2:6]")
			wantText(t, "conditions", deploymentReasons(c), "[MinimumReplicasAvailable NewReplicaSetAvailable]")
		})
	}
}

func TestRecreateNeverRunsTwoVersions(t *testing.T) {
	c := newDeployment(t, "replicas: 3, strategy: {type: Recreate}")
	setAppImage[*appsv1.Deployment](c, "nginx:1.28")
	runChecking(c, 2*time.Minute, func() {
		live := appPodsWhere(c, func(pod *corev1.Pod) bool {
			return pod.Status.Phase == corev1.PodPending || pod.Status.Phase == corev1.PodRunning
		})
		if slices.ContainsFunc(live, func(pod *corev1.Pod) bool { return pod.Spec.Containers[0].Image != live[0].Spec.Containers[0].Image }) {
			t.Fatalf("both versions run: %v", appTags(c))
		}
	})
	wantText(t, "images", appTags(c), "[1.28 1.28 1.28]")
}

func TestAStalledRolloutScalesInProportionTimesOutAndRollsBack(t *testing.T) {
	c := newDeployment(t, "replicas: 10, strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}")
	setAppImage[*appsv1.Deployment](c, "nginx:does-not-exist")
	c.run(time.Minute)
	wantText(t, "stalled", revisionSizes(c), "[1:8 2:5]")

	patchApp[*appsv1.Deployment](c, `{"spec":{"replicas":15}}`)
	c.run(9 * time.Minute)
	wantText(t, "scaled", revisionSizes(c), "[1:11 2:7]")
	wantText(t, "before the deadline", deploymentReasons(c), "[MinimumReplicasUnavailable ReplicaSetUpdated]")
	c.run(2 * time.Minute)
	wantText(t, "after the deadline", deploymentReasons(c), "[MinimumReplicasUnavailable ProgressDeadlineExceeded]")

	setAppImage[*appsv1.Deployment](c, "nginx:1.27")
	c.run(time.Minute)
	wantText(t, "rolled back", revisionSizes(c), "[2:0 3:15]")
	wantText(t, "conditions", deploymentReasons(c), "[MinimumReplicasAvailable NewReplicaSetAvailable]")
}

func TestAPausedDeploymentScalesButDoesNotRollOut(t *testing.T) {
	c := newDeployment(t, "replicas: 2")
	patchApp[*appsv1.Deployment](c, `{"spec":{"paused":true,"replicas":3}}`)
	setAppImage[*appsv1.Deployment](c, "nginx:1.28")
	c.run(20 * time.Minute)
	wantText(t, "paused", revisionSizes(c), "[1:3]")
	wantText(t, "conditions", deploymentReasons(c), "[DeploymentPaused MinimumReplicasAvailable]")

	patchApp[*appsv1.Deployment](c, `{"spec":{"paused":false}}`)
	c.run(2 * time.Minute)
	wantText(t, "resumed", revisionSizes(c), "[1:0 2:3]")
}

func TestDeploymentKeepsOnlyItsRevisionHistoryLimit(t *testing.T) {
	c := newDeployment(t, "revisionHistoryLimit: 1")
	for restart := range 3 {
		patchApp[*appsv1.Deployment](c, fmt.Sprintf(`{"spec":{"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"%d"}}}}}`, restart))
		c.run(time.Minute)
	}
	wantText(t, "ReplicaSets", revisionSizes(c), "[3:0 4:1]")
}

func TestMinReadySecondsDelaysAvailability(t *testing.T) {
	c := newDeployment(t, "minReadySeconds: 90")
	status := theApp[*appsv1.Deployment](c).Status
	wantText(t, "ready and available", []int32{status.ReadyReplicas, status.AvailableReplicas}, "[1 0]")
	c.run(time.Minute)
	wantText(t, "available later", theApp[*appsv1.Deployment](c).Status.AvailableReplicas, "1")
}

func TestDeploymentAdoptsItsOrphanedReplicaSet(t *testing.T) {
	c := newDeployment(t, "replicas: 2")
	if err := c.Admin().Delete(store.KeyOf(theApp[*appsv1.Deployment](c)), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationOrphan)}); err != nil {
		t.Fatal(err)
	}
	c.run(time.Second)
	seq := c.Trace().Seq()
	c.apply(appManifest("Deployment", "replicas: 2"))
	c.run(time.Minute)
	wantText(t, "pod writes", podWrites(c, "replicaset-controller", seq), "[]")
	wantText(t, "available", theApp[*appsv1.Deployment](c).Status.AvailableReplicas, "2")
}

func TestDeploymentStepsAroundATakenName(t *testing.T) {
	taken := store.List[*appsv1.ReplicaSet](newDeployment(t, "replicas: 0").Store(), "default")[0].Name
	c := newCluster(t)
	c.apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: %s, namespace: default}, spec: {replicas: 0,
  selector: {matchLabels: {app: other}}, template: {metadata: {labels: {app: other}}, spec: {containers: [{name: main, image: redis}]}}}}`, taken))
	c.apply(appManifest("Deployment", "replicas: 1"))
	c.run(time.Minute)
	status := theApp[*appsv1.Deployment](c).Status
	wantText(t, "collisions and available", []int32{*status.CollisionCount, status.AvailableReplicas}, "[1 1]")
}

func TestARefusedPodShowsAsReplicaFailureUntilItIsLetIn(t *testing.T) {
	c := newDeployment(t, "replicas: 0")
	namespace := store.KeyFor[*corev1.Namespace]("", "default")
	patchKey(c, namespace, `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"restricted"}}}`)
	patchApp[*appsv1.Deployment](c, `{"spec":{"replicas":1}}`)
	c.run(10 * time.Second)
	wantText(t, "refused", deploymentReasons(c), "[FailedCreate MinimumReplicasUnavailable NewReplicaSetAvailable]")

	patchKey(c, namespace, `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":null}}}`)
	c.run(2 * time.Minute)
	wantText(t, "let in", deploymentReasons(c), "[MinimumReplicasAvailable NewReplicaSetAvailable]")
}
