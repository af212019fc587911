package sim_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim"
	"glassplane/sim/store"
)

func budgetQuota(spec string) string {
	return `{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget, namespace: default}, spec: {` + spec + `}}`
}

func wantQuotaUsed(t *testing.T, c *sim.Cluster, name corev1.ResourceName, want string) {
	t.Helper()
	used, counted := store.Get[*corev1.ResourceQuota](c.Store(), "default", "budget").Status.Used[name]
	if !counted || used.String() != want {
		t.Fatalf("%s stands at %s (counted: %t), want %s", name, &used, counted, want)
	}
}

func TestQuotaChargesAtOnceAndGivesBack(t *testing.T) {
	c := newCluster(t)
	const requests = "resources: {requests: {cpu: 400m}}"
	c.apply(admissionPod("first", "", requests))
	c.apply(budgetQuota("hard: {requests.cpu: 1}"))
	c.run(10 * time.Second)
	wantQuotaUsed(t, c.Cluster, "requests.cpu", "400m")

	c.apply(admissionPod("second", "", requests))
	wantQuotaUsed(t, c.Cluster, "requests.cpu", "800m")
	wantNotes(t, c.Cluster, 0, "ResourceQuota charged this to the quota budget, which now stands at requests.cpu 800m/1.")
	wantRefusal(t, c.Apply(admissionPod("third", "", requests)),
		"exceeded quota: budget, requested: requests.cpu=400m, used: requests.cpu=800m, limited: requests.cpu=1")

	if err := c.Admin().Delete(store.KeyFor[*corev1.Pod]("default", "first"), metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	c.run(time.Minute)
	wantQuotaUsed(t, c.Cluster, "requests.cpu", "400m")
}

func TestQuotaCountsOnlyRunningPodsInItsScope(t *testing.T) {
	c := newCluster(t)
	c.apply(budgetQuota("hard: {pods: 5}, scopes: [BestEffort]"))
	c.run(time.Second)
	c.apply(admissionPod("sized", "", "resources: {requests: {cpu: 100m}}"))
	c.apply(admissionPod("bare", "", ""))
	c.apply(admissionPod("done", "restartPolicy: Never", `command: ["true"]`))
	wantQuotaUsed(t, c.Cluster, "pods", "2")
	c.run(30 * time.Second)
	wantQuotaUsed(t, c.Cluster, "pods", "1")
}

func TestQuotaCountsCustomResources(t *testing.T) {
	c := newCluster(t)
	c.apply(budgetQuota("hard: {count/widgets.example.com: 1}"))
	c.run(time.Second)
	c.apply(`
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {plural: widgets, kind: Widget},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`)
	c.run(time.Second)
	const widget = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: %s, namespace: default}}`
	c.apply(fmt.Sprintf(widget, "a"))
	wantRefusal(t, c.Apply(fmt.Sprintf(widget, "b")), "exceeded quota: budget, requested: count/widgets.example.com=1")
	c.run(10 * time.Minute)
	wantQuotaUsed(t, c.Cluster, "count/widgets.example.com", "1")
}

func TestQuotaChargeForAFailedWriteLastsUntilTheResync(t *testing.T) {
	c := newCluster(t)
	c.apply(budgetQuota("hard: {secrets: 5}"))
	c.run(time.Second)
	c.apply(`{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: default}}`)
	wantRefusal(t, c.Admin().Create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "key"}}), "already exists")
	c.run(time.Minute)
	wantQuotaUsed(t, c.Cluster, "secrets", "2")
	c.run(10 * time.Minute)
	wantQuotaUsed(t, c.Cluster, "secrets", "1")

	seq := c.Trace().Seq()
	c.run(20 * time.Minute)
	for _, step := range c.Trace().After(seq) {
		if step.Actor == "resourcequota-controller" {
			t.Errorf("with nothing to do, the controller said %q", step.Summary)
		}
	}
}

func TestQuotaStopsCountingAPodThatIsStuckTerminating(t *testing.T) {
	c := newCluster(t)
	c.apply(budgetQuota("hard: {pods: 5}"))
	c.run(time.Second)
	c.apply(admissionPod("stuck", "nodeName: worker-1, terminationGracePeriodSeconds: 400", ""))
	c.run(10 * time.Second)
	if err := c.Operate("stop", "node/worker-1"); err != nil {
		t.Fatal(err)
	}
	if err := c.Admin().Delete(store.KeyFor[*corev1.Pod]("default", "stuck"), metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	c.run(10 * time.Minute)
	wantQuotaUsed(t, c.Cluster, "pods", "1")
	c.run(10 * time.Minute)
	wantQuotaUsed(t, c.Cluster, "pods", "0")
	if store.Get[*corev1.Pod](c.Store(), "default", "stuck") == nil {
		t.Error("the pod is gone, so it was not stuck")
	}
}
