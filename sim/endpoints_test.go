package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/services-networking/endpoint-slices/

const servesApp = "selector: {app: app}, ports: [{port: 80}]"

func serviceManifest(spec string) string {
	return "\n---\n{apiVersion: v1, kind: Service, metadata: {name: app, namespace: default}, spec: {" + spec + "}}\n"
}

func appSlices(c *testCluster) []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(store.List[*discoveryv1.EndpointSlice](c.Store(), "default"), func(slice *discoveryv1.EndpointSlice) bool {
		return slice.Labels[discoveryv1.LabelServiceName] != "app"
	})
}

// sliceSummaries lists the Service's slices as "[ports] ready/all".
func sliceSummaries(c *testCluster) []string {
	var summaries []string
	for _, slice := range appSlices(c) {
		var ports []int32
		for _, port := range slice.Ports {
			ports = append(ports, *port.Port)
		}
		ready := slices.DeleteFunc(slices.Clone(slice.Endpoints), func(endpoint discoveryv1.Endpoint) bool { return !*endpoint.Conditions.Ready })
		summaries = append(summaries, fmt.Sprintf("%v %d/%d", ports, len(ready), len(slice.Endpoints)))
	}
	slices.Sort(summaries)
	return summaries
}

func TestAnEndpointFollowsItsPodThroughLife(t *testing.T) {
	c := newCluster(t)
	c.apply(serviceManifest(servesApp) + `---
{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: default, labels: {app: app}},
 spec: {containers: [{name: main, image: "nginx:1.27", readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 5}}]}}`)
	c.run(time.Minute)
	deleteKey(c, podKey("web"))
	c.run(time.Minute)

	var said []string
	for _, step := range stepsBy(c, "endpointslice-controller", 0) {
		said = append(said, step.Summary)
	}
	want := []string{
		"Created an empty EndpointSlice for Service app, because none of its pods has an IP address.",
		"Listed pod web for Service app as not ready, so no traffic goes there yet.",
		"Marked pod web ready in the endpoints of Service app, so traffic can go there.",
		"Marked pod web as terminating in the endpoints of Service app.",
		"Removed pod web from the endpoints of Service app.",
	}
	wantText(t, "steps", said, fmt.Sprint(want))
	wantText(t, "slices", sliceSummaries(c), "[[] 0/0]")
}

func TestWhatAServiceLists(t *testing.T) {
	const pods = `---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default, labels: {app: app}}, spec: {containers: [{name: main, image: "nginx:1.27", ports: [{name: http, containerPort: 8080}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: b, namespace: default, labels: {app: app}}, spec: {containers: [{name: main, image: "nginx:does-not-exist", ports: [{name: http, containerPort: 9090}]}]}}`
	for spec, want := range map[string]string{
		servesApp: "[[80] 1/2]",
		servesApp + ", publishNotReadyAddresses: true":                "[[80] 2/2]",
		"selector: {app: app}, ports: [{port: 80, targetPort: http}]": "[[8080] 1/1 [9090] 0/1]",
		"selector: {app: app}, ports: [{port: 80, targetPort: typo}]": "[[] 1/2]",
		"selector: {app: app}, clusterIP: None":                       "[[] 1/2]",
		"selector: {app: other}, ports: [{port: 80}]":                 "[[] 0/0]",
		"ports: [{port: 80}]":                                         "[]",
	} {
		t.Run(spec, func(t *testing.T) {
			c := newCluster(t)
			c.apply(serviceManifest(spec) + pods)
			c.run(time.Minute)
			wantText(t, "slices", sliceSummaries(c), want)
		})
	}
}

func TestASliceHoldsAHundredEndpoints(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("ReplicaSet", "replicas: 105"))
	c.run(time.Minute)
	c.apply(serviceManifest(servesApp))
	c.run(time.Second)
	wantText(t, "slices", sliceSummaries(c), "[[80] 100/100 [80] 5/5]")

	seq := c.Trace().Seq()
	deleteKey(c, store.KeyOf(appPods(c)[0]))
	c.run(0)
	wantText(t, "writes for one pod", len(stepsBy(c, "endpointslice-controller", seq)[0].Requests), "1")

	patchApp[*appsv1.ReplicaSet](c, `{"spec":{"replicas":0}}`)
	c.run(2 * time.Minute)
	wantText(t, "slices without pods", sliceSummaries(c), "[[] 0/0]")
}

func TestEditedSlicesAreRepaired(t *testing.T) {
	c := newCluster(t)
	c.apply(appManifest("Deployment", "replicas: 2") + serviceManifest(servesApp))
	c.run(time.Minute)
	for _, patch := range []string{`{"endpoints":[]}`, `{"ports":[{"port":1}]}`, `{"metadata":{"ownerReferences":null}}`} {
		if err := c.Admin().Patch(store.KeyOf(appSlices(c)[0]), "", types.MergePatchType, []byte(patch)); err != nil {
			t.Fatal(err)
		}
		c.run(time.Second)
		wantText(t, patch, fmt.Sprint(sliceSummaries(c), len(appSlices(c)[0].OwnerReferences)), "[[80] 2/2] 1")
	}
	deleteKey(c, store.KeyOf(appSlices(c)[0]))
	c.run(time.Second)
	wantText(t, "after a deletion", sliceSummaries(c), "[[80] 2/2]")
	wantSettled(t, c)
}

func TestEndpointsWithoutASelectorAreMirrored(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: v1, kind: Endpoints, metadata: {name: app, namespace: default},
 subsets: [{addresses: [{ip: 192.0.2.1}], notReadyAddresses: [{ip: 192.0.2.2}], ports: [{port: 5432}]}]}`)
	c.run(time.Second)
	wantText(t, "without a Service", sliceSummaries(c), "[]")
	c.apply(serviceManifest("ports: [{port: 80}]"))
	c.run(time.Second)
	wantText(t, "with one", sliceSummaries(c), "[[5432] 1/2]")
	wantSettled(t, c)

	deleteKey(c, store.KeyFor[*corev1.Service]("default", "app"))
	c.run(time.Second)
	wantText(t, "once it is deleted", fmt.Sprint(sliceSummaries(c), c.Store().Object(store.Key{Kind: "Endpoints", Namespace: "default", Name: "app"})), "[] <nil>")
}
