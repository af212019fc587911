package sim_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/workloads/controllers/replicaset/

func TestReplicaSetReplacesAPodThatIsStillTerminating(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("ReplicaSet", "replicas: 2"))
	c.run(30 * time.Second)
	victim := store.KeyOf(appPods(c)[0])
	patchKey(c, victim, `{"metadata":{"finalizers":["example.com/hold"]}}`)
	deleteKey(c, victim)

	sawBoth := false
	runChecking(c, time.Minute, func() {
		status := theApp[*appsv1.ReplicaSet](c).Status
		sawBoth = sawBoth || len(appPods(c)) == 3 && *status.TerminatingReplicas == 1
	})
	wantText(t, "a replacement beside the terminating pod", sawBoth, "true")
	wantText(t, "ready", theApp[*appsv1.ReplicaSet](c).Status.ReadyReplicas, "2")
}

func TestReplicaSetAdoptsAndReleasesByLabel(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: v1, kind: Pod, metadata: {name: stray, namespace: default, labels: {app: app}}, spec: {containers: [{name: main, image: "nginx:1.28"}]}}`)
	c.apply(appManifest("ReplicaSet", "replicas: 2"))
	c.run(30 * time.Second)
	stray := func() *corev1.Pod { return store.Get[*corev1.Pod](c.Store(), "default", "stray") }
	wantText(t, "adopted", metav1.IsControlledBy(stray(), theApp[*appsv1.ReplicaSet](c)), "true")
	wantText(t, "images", appTags(c), "[1.27 1.28]")

	patchKey(c, store.KeyOf(stray()), `{"metadata":{"labels":{"app":"other"}}}`)
	c.run(30 * time.Second)
	wantText(t, "owners after relabelling", stray().OwnerReferences, "[]")
	wantText(t, "images", appTags(c), "[1.27 1.27 1.28]")
}

func TestReplicaSetDeletesTheCheapestPodFirst(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("ReplicaSet", "replicas: 4"))
	c.run(30 * time.Second)
	cheap := appPods(c)[2]
	patchKey(c, store.KeyOf(cheap), `{"metadata":{"annotations":{"controller.kubernetes.io/pod-deletion-cost":"-1"}}}`)
	seq := c.Trace().Seq()
	patchApp[*appsv1.ReplicaSet](c, `{"spec":{"replicas":3}}`)
	c.run(time.Minute)
	wantText(t, "writes", podWrites(c, "replicaset-controller", seq), "[-"+cheap.Name+"]")
}

func TestReplicationControllerKeepsItsPods(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: v1, kind: ReplicationController, metadata: {name: app, namespace: default},
  spec: {replicas: 2, template: {metadata: {labels: {app: app}}, spec: {containers: [{name: main, image: "nginx:1.27"}]}}}}`)
	c.run(30 * time.Second)
	deleteKey(c, store.KeyOf(appPods(c)[0]))
	c.run(time.Minute)
	wantText(t, "available", theApp[*corev1.ReplicationController](c).Status.AvailableReplicas, "2")
	wantText(t, "pods created", len(eventMessages(c, "SuccessfulCreate")), "3")
}
