package sim_test

import (
	"fmt"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/

func newStatefulSet(t *testing.T, spec string) *testCluster {
	c := newCluster(t)
	c.apply(appManifest("StatefulSet", spec))
	c.run(2 * time.Minute)
	return c
}

func TestStatefulSetStartsUpwardsAndUpdatesAndStopsDownwards(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("StatefulSet", "replicas: 3, ordinals: {start: 9}"))
	oneAtATime := func() {
		if busy := len(appPods(c)) - len(appPodsWhere(c, inService)); busy > 1 {
			t.Fatalf("%d pods are starting or stopping at once", busy)
		}
	}
	runChecking(c, 2*time.Minute, oneAtATime)
	setAppImage[*appsv1.StatefulSet](c, "nginx:1.28")
	runChecking(c, 5*time.Minute, oneAtATime)
	patchApp[*appsv1.StatefulSet](c, `{"spec":{"replicas":1}}`)
	runChecking(c, 2*time.Minute, oneAtATime)

	wantText(t, "writes", podWrites(c, "statefulset-controller", 0), "[+app-9 +app-10 +app-11 -app-11 +app-11 -app-10 +app-10 -app-9 +app-9 -app-11 -app-10]")
	status := theApp[*appsv1.StatefulSet](c).Status
	wantText(t, "current revision", status.CurrentRevision, status.UpdateRevision)
}

func TestAPodBelowThePartitionComesBackUnchanged(t *testing.T) {
	c := newStatefulSet(t, "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}")
	setAppImage[*appsv1.StatefulSet](c, "nginx:1.28")
	c.run(time.Minute)
	deleteKey(c, store.KeyFor[*corev1.Pod]("default", "app-0"))
	c.run(time.Minute)
	wantText(t, "images", appTags(c), "[1.27 1.27 1.28]")
}

func TestOnDeleteUpdatesOnlyTheStatefulPodThatIsDeleted(t *testing.T) {
	c := newStatefulSet(t, "replicas: 3, updateStrategy: {type: OnDelete}")
	setAppImage[*appsv1.StatefulSet](c, "nginx:1.28")
	deleteKey(c, store.KeyFor[*corev1.Pod]("default", "app-1"))
	c.run(2 * time.Minute)
	wantText(t, "images", appTags(c), "[1.27 1.28 1.27]")
}

func TestOnlyAParallelStatefulSetRollsBackABrokenPodByItself(t *testing.T) {
	for policy, want := range map[string]string{"OrderedReady": "[1.27 does-not-exist]", "Parallel": "[1.27 1.27]"} {
		t.Run(policy, func(t *testing.T) {
			c := newStatefulSet(t, "replicas: 2, podManagementPolicy: "+policy)
			setAppImage[*appsv1.StatefulSet](c, "nginx:does-not-exist")
			c.run(time.Minute)
			wantText(t, "stalled", appTags(c), "[1.27 does-not-exist]")
			setAppImage[*appsv1.StatefulSet](c, "nginx:1.27")
			c.run(2 * time.Minute)
			wantText(t, "after the rollback", appTags(c), want)
		})
	}
}

func TestStatefulSetClaimsFollowTheRetentionPolicy(t *testing.T) {
	for _, test := range []struct{ whenScaled, whenDeleted, afterScaling, afterDeletion string }{
		{"Retain", "Retain", "[data-app-0 data-app-1]", "[data-app-0 data-app-1]"},
		{"Delete", "Retain", "[data-app-0]", "[data-app-0]"},
		{"Retain", "Delete", "[data-app-0 data-app-1]", "[]"},
		{"Delete", "Delete", "[data-app-0]", "[]"},
	} {
		t.Run(test.whenScaled+test.whenDeleted, func(t *testing.T) {
			c := newStatefulSet(t, fmt.Sprintf(`replicas: 2, persistentVolumeClaimRetentionPolicy: {whenScaled: %s, whenDeleted: %s},
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`, test.whenScaled, test.whenDeleted))
			claims := func() (names []string) {
				for _, claim := range store.List[*corev1.PersistentVolumeClaim](c.Store(), "default") {
					names = append(names, claim.Name)
				}
				return names
			}
			wantText(t, "ready", theApp[*appsv1.StatefulSet](c).Status.ReadyReplicas, "2")

			patchApp[*appsv1.StatefulSet](c, `{"spec":{"replicas":1}}`)
			c.run(time.Minute)
			wantText(t, "after scaling", claims(), test.afterScaling)
			deleteKey(c, store.KeyOf(theApp[*appsv1.StatefulSet](c)))
			c.run(time.Minute)
			wantText(t, "after deletion", claims(), test.afterDeletion)
		})
	}
}

func TestANewRetentionPolicyReachesTheClaimOfAPendingPod(t *testing.T) {
	c := newStatefulSet(t, `volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: none, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`)
	patchApp[*appsv1.StatefulSet](c, `{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenDeleted":"Delete"}}}`)
	c.run(time.Second)
	wantText(t, "phase", appPods(c)[0].Status.Phase, "Pending")
	wantText(t, "owners", len(store.Get[*corev1.PersistentVolumeClaim](c.Store(), "default", "data-app-0").OwnerReferences), "1")
}
