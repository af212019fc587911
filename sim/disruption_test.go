package sim_test

import (
	"fmt"
	"testing"
	"time"

	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/tasks/run-application/configure-pdb/

const selectApp = "{matchLabels: {app: app}}"

func budgetManifest(limit, selector string) string {
	return fmt.Sprintf("\n---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: app, namespace: default}, spec: {%s, selector: %s}}\n", limit, selector)
}

func budgetStatus(c *testCluster) string {
	status := theApp[*policyv1.PodDisruptionBudget](c).Status
	return fmt.Sprintf("%d healthy, %d of %d needed, %d allowed, %s",
		status.CurrentHealthy, status.DesiredHealthy, status.ExpectedPods, status.DisruptionsAllowed, status.Conditions[0].Reason)
}

func TestBudgetArithmetic(t *testing.T) {
	five := appManifest("Deployment", "replicas: 5")
	for _, test := range []struct{ workload, limit, want string }{
		{five, "minAvailable: 4", "5 healthy, 4 of 5 needed, 1 allowed, SufficientPods"},
		{five, "minAvailable: 50%", "5 healthy, 3 of 5 needed, 2 allowed, SufficientPods"},
		{five, "maxUnavailable: 30%", "5 healthy, 3 of 5 needed, 2 allowed, SufficientPods"},
		{five, "maxUnavailable: 0", "5 healthy, 5 of 5 needed, 0 allowed, InsufficientPods"},
		{five, "maxUnavailable: 9", "5 healthy, 0 of 5 needed, 5 allowed, SufficientPods"},
		{appManifest("StatefulSet", "replicas: 2"), "maxUnavailable: 1", "2 healthy, 1 of 2 needed, 1 allowed, SufficientPods"},
		{appManifest("DaemonSet", ""), "minAvailable: 2", "3 healthy, 2 of 3 needed, 1 allowed, SufficientPods"},
		{appManifest("DaemonSet", ""), "maxUnavailable: 1", "0 healthy, 0 of 0 needed, 0 allowed, SyncFailed"},
		{cpuPod("bare", "0"), "maxUnavailable: 1", "1 healthy, 0 of 0 needed, 0 allowed, InsufficientPods"},
	} {
		t.Run(test.limit, func(t *testing.T) {
			c := newCluster(t)
			c.apply(test.workload + budgetManifest(test.limit, "{}"))
			c.run(2 * time.Minute)
			wantText(t, "status", budgetStatus(c), test.want)
			wantSettled(t, c)
		})
	}
}

func TestABudgetRefusesAnEvictionUntilTheLastIsReplaced(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("Deployment", "replicas: 3") + budgetManifest("maxUnavailable: 1", selectApp))
	c.run(time.Minute)
	pods := appPods(c)
	evict := func(i int) error {
		return c.Admin().Post(store.KeyOf(pods[i]), "eviction", &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: pods[i].Name}})
	}
	if err := evict(0); err != nil {
		t.Fatal(err)
	}
	c.run(0)
	if err := evict(1); !apierrors.IsTooManyRequests(err) {
		t.Errorf("the second eviction got %v, want it refused", err)
	}
	c.run(time.Minute)
	if err := evict(1); err != nil {
		t.Errorf("once the pod was replaced: %v", err)
	}
	c.run(time.Minute)
	wantSettled(t, c)
}

func TestAnEvictionThatIsNotCarriedOutExpires(t *testing.T) {
	c := newCluster(t)
	c.apply(cpuPod("stays", "0") + budgetManifest("minAvailable: 0", "{}"))
	c.run(time.Minute)
	now := c.Now().UTC().Format(time.RFC3339)
	for key, status := range map[store.Key]string{
		store.KeyFor[*policyv1.PodDisruptionBudget]("default", "app"): `{"disruptedPods":{"stays":%q}}`,
		podKey("stays"): `{"conditions":[{"type":"DisruptionTarget","status":"True","lastTransitionTime":%q}]}`,
	} {
		if err := c.Admin().Patch(key, "status", types.StrategicMergePatchType, fmt.Appendf(nil, `{"status":`+status+`}`, now)); err != nil {
			t.Fatal(err)
		}
	}
	c.run(time.Minute)
	wantText(t, "after one minute", budgetStatus(c), "0 healthy, 0 of 1 needed, 0 allowed, InsufficientPods")
	c.run(time.Minute)
	wantText(t, "after two", budgetStatus(c), "1 healthy, 0 of 1 needed, 1 allowed, SufficientPods")
	wantText(t, "warnings", len(eventMessages(c, "NotDeleted")), "1")
	for _, condition := range appPods(c)[0].Status.Conditions {
		if condition.Type == "DisruptionTarget" {
			wantText(t, "DisruptionTarget", condition.Status, "False")
		}
	}
}
