package sim_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim"
	"glassplane/sim/apiserver"
	"glassplane/sim/client"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// someOf returns a few of the choices, in any order and now and then twice.
func someOf[T any](c *chaos, choices ...T) (some []T) {
	for range c.roll(4) {
		some = append(some, oneOf(c, choices...))
	}
	return some
}

// scramble makes one change to a pod. The choices are few, so that many changes differ in just one way.
func (c *chaos) scramble(pod *corev1.Pod) {
	switch c.roll(13) {
	case 0:
		pod.Labels = map[string]string{oneOf(c, "a", "b"): oneOf(c, "", "1", "2")}
	case 1:
		pod.Finalizers = someOf(c, "example.org/a", "example.org/b")
	case 2:
		pod.Spec.Containers[0].Image = oneOf(c, "nginx:1.27", "nginx:1.28")
	case 3:
		pod.Status.Message = oneOf(c, "", "a", "b")
	case 4:
		pod.Status.StartTime = oneOf(c, nil, &metav1.Time{}, &metav1.Time{Time: testStart}, &metav1.Time{Time: testStart.Add(time.Hour)})
	case 5:
		pod.Status.PodIP, pod.Status.PodIPs = "", someOf(c, corev1.PodIP{IP: "10.0.0.1"}, corev1.PodIP{IP: "10.0.0.2"}, corev1.PodIP{IP: "fd00::1"})
	case 6:
		pod.Status.Conditions = someOf(c, corev1.PodCondition{Type: "example.org/a", Status: "True"}, corev1.PodCondition{Type: "example.org/a", Status: "False"},
			corev1.PodCondition{Type: "example.org/b", Status: "True"}, corev1.PodCondition{Type: "example.org/b", Status: "True", Reason: "Because"})
	case 7:
		slices.Reverse(pod.Status.Conditions)
	case 8:
		memory := resource.MustParse(oneOf(c, "0", "1Gi", "1024Mi", "1073741824"))
		pod.Status.ContainerStatuses = someOf(c, corev1.ContainerStatus{Name: "web", AllocatedResources: corev1.ResourceList{"memory": memory}})
	case 9:
		pod.ManagedFields = oneOf(c, nil, pod.ManagedFields, pod.ManagedFields[:len(pod.ManagedFields)/2])
	case 10:
		pod.ResourceVersion = oneOf(c, "", "1")
	case 11:
		owner := func(uid types.UID) metav1.OwnerReference {
			return metav1.OwnerReference{APIVersion: "v1", Kind: "ConfigMap", Name: "owner", UID: uid}
		}
		pod.OwnerReferences = someOf(c, owner("0000-0001"), owner("0000-0002"), owner("10.0.0.1"), owner(`"0000-0003"`))
	case 12:
		address := oneOf(c, "10.0.0.1", "10.0.0.2", "10.0.0.10")
		pod.Status.PodIP, pod.Status.PodIPs = address, []corev1.PodIP{{IP: address}}
		pod.Annotations = oneOf(c, nil, map[string]string{address: "", "10.0.0.15": ""})
	}
}

func TestDirectWritesAreAsUpstreamsHandlers(t *testing.T) {
	forEachSeed(t, *chaosSeeds/4, func(t *testing.T, seed uint64) {
		c := newChaos(t, seed)
		for i := range 400 {
			request := client.Request{Method: http.MethodPut, Key: store.KeyFor[*corev1.Pod]("default", fmt.Sprint("pod-", i/5)), Subresource: oneOf(c, "", "status", "status")}
			pod := store.Get[*corev1.Pod](c.Store(), "default", request.Key.Name).DeepCopy()
			if pod == nil {
				pod = &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: request.Key.Name}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "nginx"}}}}
				request.Method, request.Key.Name, request.Subresource = http.MethodPost, "", ""
			}
			for range 1 + c.roll(3) {
				c.scramble(pod)
			}
			c.AdvanceTo(c.Now().Add(time.Second))
			var binding *corev1.Binding
			if request.Method == http.MethodPut && c.roll(8) == 0 {
				binding = &corev1.Binding{
					ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: pod.Name, UID: oneOf(c, "", pod.UID, pod.UID, "other")},
					Target:     corev1.ObjectReference{Kind: "Node", Name: oneOf(c, "worker-1", "worker-1", "")},
				}
			}
			user := "admin"
			if c.roll(5) == 0 {
				user = oneOf(c, "nobody", "system:node:worker-1", "system:kube-scheduler")
			}
			manager, plain := oneOf(c, "one", "other"), c.fork()
			write := func(c *chaos, api *apiserver.Server) []any {
				sent := pod.DeepCopy()
				request.Body, request.Into = sent, sent
				if binding != nil {
					request.Method, request.Subresource, request.Body, request.Into = http.MethodPost, "binding", binding, nil
				}
				record, err := c.CallThrough(api, user, manager, request)
				return []any{record, err, sent, c.Store().Object(store.KeyOf(pod))}
			}
			if got, want := write(c, c.api), write(plain, c.api.WithoutDirectWriters()); !reflect.DeepEqual(got, want) {
				t.Fatalf("write %d gave\n%v\nand upstream's handler\n%v", i, got, want)
			}
		}
	})
}

func TestSnapshotInPartsRestoresTheSameCluster(t *testing.T) {
	restored := func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		again, err := sim.Restore(data, sim.Limits{})
		if err == nil {
			data, err = again.Snapshot().EncodePlainly()
		}
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if reflect.TypeFor[trace.Request]().NumField() != 7 || reflect.TypeFor[trace.Stage]().NumField() != 3 {
		t.Error("records.go stores requests field by field, and does not know of a new one")
	}
	c := newChaos(t, 1)
	c.send(http.MethodPost, "/api/v1/namespaces/default/pods", "metadata: {name: refused}")
	for i := range 12 {
		c.move()
		if snapshot := c.Snapshot(); !bytes.Equal(restored(snapshot.Encode()), restored(snapshot.EncodePlainly())) {
			t.Fatalf("the two differ after move %d", i)
		}
	}
}
