package sim_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

func TestThereIsTimeToDeleteAPodWhoseShellHasExited(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: v1, kind: Pod, metadata: {name: box, namespace: default},
  spec: {containers: [{name: box, image: "busybox:1.36", stdin: true, args: [sleep, "5"]}]}}`)
	pod := func() *corev1.Pod { return store.Get[*corev1.Pod](c.Store(), "default", "box") }
	exited := func() bool {
		run := c.Runtime().Container(pod(), "box")
		return run != nil && run.Exit != nil
	}
	for i := 0; i < 100 && !exited(); i++ {
		c.run(100 * time.Millisecond)
	}
	if c.run(500 * time.Millisecond); !exited() {
		t.Fatal("the container was restarted at once")
	}
	if c.run(2 * time.Second); pod().Status.ContainerStatuses[0].RestartCount != 1 {
		t.Errorf("it was not restarted: %+v", pod().Status.ContainerStatuses[0])
	}
}
