package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	halfOfCPU = `metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]`
	deployed  = `{apiVersion: apps/v1, kind: Deployment, name: app}`
)

// burner is a Deployment whose pods each request 100m of CPU and use a fixed amount, however many there are.
func burner(replicas int, use string) string {
	return fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: default}
spec:
  replicas: %d
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      containers: [{name: main, image: vish/stress, args: [-cpus, "1"], resources: {requests: {cpu: 100m}, limits: {cpu: %s}}}]
`, replicas, use)
}

func autoscalerManifest(target, spec string) string {
	return fmt.Sprintf(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: app, namespace: default},
  spec: {scaleTargetRef: %s, %s}}`, target, spec)
}

func cpuTarget(percent int) string {
	return strings.Replace(halfOfCPU, "50", fmt.Sprint(percent), 1)
}

func autoscalerSteps(c *testCluster, since int64) []*trace.Step {
	return slices.DeleteFunc(slices.Clone(c.Trace().After(since)), func(step *trace.Step) bool { return step.Actor != "horizontal-pod-autoscaler" })
}

// autoscalerCondition returns the "Reason: message" of a condition.
func autoscalerCondition(c *testCluster, kind autoscalingv2.HorizontalPodAutoscalerConditionType) string {
	for _, condition := range theApp[*autoscalingv2.HorizontalPodAutoscaler](c).Status.Conditions {
		if condition.Type == kind {
			return condition.Reason + ": " + condition.Message
		}
	}
	return ""
}

func appReplicas(c *testCluster) int32 { return *theApp[*appsv1.Deployment](c).Spec.Replicas }

// https://kubernetes.io/docs/tasks/run-application/horizontal-pod-autoscale-walkthrough/
func TestAutoscalerWalkthrough(t *testing.T) {
	c := newCluster(t)
	c.apply(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: default}
spec:
  selector: {matchLabels: {run: php-apache}}
  template:
    metadata: {labels: {run: php-apache}}
    spec:
      containers:
      - {name: php-apache, image: registry.k8s.io/hpa-example, resources: {limits: {cpu: 500m}, requests: {cpu: 200m}}}
---
apiVersion: v1
kind: Service
metadata: {name: php-apache, namespace: default}
spec: {ports: [{port: 80}], selector: {run: php-apache}}
---
` + autoscalerManifest(deployed, "maxReplicas: 10, "+halfOfCPU))
	c.run(2 * time.Minute)
	quiet := c.Trace().Seq()
	c.run(2 * time.Minute)
	wantText(t, "steps while nothing changes", len(autoscalerSteps(c, quiet)), "0")
	wantText(t, "replicas without load", appReplicas(c), "1")

	c.apply(`
apiVersion: v1
kind: Pod
metadata: {name: load-generator, namespace: default}
spec:
  restartPolicy: Never
  containers: [{name: load, image: "busybox:1.28", command: [/bin/sh, -c, "while sleep 0.01; do wget -q -O- http://php-apache; done"]}]`)
	c.run(4 * time.Minute)
	peak := appReplicas(c)
	use := *theApp[*autoscalingv2.HorizontalPodAutoscaler](c).Status.CurrentMetrics[0].Resource.Current.AverageUtilization
	if peak < 5 || use < 35 || use > 60 {
		t.Fatalf("under load: %d replicas at %d%%, want enough of them to be near 50%%", peak, use)
	}

	deleteKey(c, store.KeyFor[*corev1.Pod]("default", "load-generator"))
	c.run(4*time.Minute + 30*time.Second)
	if replicas := appReplicas(c); replicas < peak-1 {
		t.Errorf("fell from %d to %d replicas within the stabilization window", peak, replicas)
	}
	c.run(2*time.Minute + 30*time.Second)
	wantText(t, "replicas after the window", appReplicas(c), "1")
	if events := eventMessages(c, "SuccessfulRescale"); !slices.Contains(events, "New size: 1; reason: All metrics below target") {
		t.Errorf("events: %q", events)
	}
}

func TestAutoscalerFirstDecision(t *testing.T) {
	const immediately = ", behavior: {scaleDown: {stabilizationWindowSeconds: 0}}"
	for _, test := range []struct {
		name      string
		replicas  int
		use, spec string
		want      string
	}{
		{"above target", 1, "180m", halfOfCPU,
			"Scaled Deployment app from 1 to 4, because its pods use 180% of the CPU they request and the target is 50%."},
		{"at most double", 3, "300m", halfOfCPU, "from 3 to 6"},
		{"up to the maximum", 6, "200m", halfOfCPU, "from 6 to 10"},
		{"within tolerance", 2, "109m", cpuTarget(100), "Kept Deployment app at 2"},
		{"past tolerance", 2, "111m", cpuTarget(100), "from 2 to 3"},
		{"its own tolerance", 2, "105m", cpuTarget(100) + ", behavior: {scaleUp: {tolerance: 10m}}", "from 2 to 3"},
		{"held by the window", 4, "100m", cpuTarget(400), "highest need of the last 5 minutes, which is 4"},
		{"no window", 4, "100m", cpuTarget(400) + immediately, "from 4 to 1"},
		{"down to the minimum", 4, "100m", "minReplicas: 2, " + cpuTarget(400) + immediately, "from 4 to 2"},
		{"below the minimum", 1, "100m", "minReplicas: 3, " + halfOfCPU, "from 1 to 3, because the autoscaler's minimum is 3."},
		{"above the maximum", 12, "100m", halfOfCPU, "from 12 to 10, because the autoscaler's maximum is 10."},
		{"switched off", 0, "100m", halfOfCPU, "Left Deployment app alone"},
		{"held by a window upwards", 1, "200m", halfOfCPU + ", behavior: {scaleUp: {stabilizationWindowSeconds: 60}}", "Kept Deployment app at 1"},
		{"disabled", 1, "200m", halfOfCPU + ", behavior: {scaleUp: {selectPolicy: Disabled}}", "Kept Deployment app at 1"},
		{"the smaller policy", 2, "500m", halfOfCPU + ", behavior: {scaleUp: {selectPolicy: Min}}", "from 2 to 4"},
		{"the larger policy", 2, "500m", halfOfCPU + ", behavior: {scaleUp: {selectPolicy: Max}}", "from 2 to 6"},
		{"a container's average", 1, "300m",
			"metrics: [{type: ContainerResource, containerResource: {name: cpu, container: main, target: {type: AverageValue, averageValue: 100m}}}]",
			"from 1 to 3, because its main containers use 300m of CPU each and the target is 100m."},
		{"the largest of several, though one fails", 1, "150m", `metrics: [
  {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}},
  {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 1}}},
  {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]`, "from 1 to 3"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(burner(test.replicas, test.use))
			c.run(time.Minute)
			c.apply(autoscalerManifest(deployed, "maxReplicas: 10, "+test.spec))
			c.run(time.Second)
			steps := autoscalerSteps(c, 0)
			if len(steps) != 1 {
				t.Fatalf("%d steps, want 1", len(steps))
			}
			if scaled := appReplicas(c) != int32(test.replicas); !strings.Contains(steps[0].Summary, test.want) || steps[0].Minor == scaled {
				t.Errorf("%d replicas, minor %t: %s\nwant %s", appReplicas(c), steps[0].Minor, steps[0].Summary, test.want)
			}
		})
	}
}

func TestAutoscalerPolicyPacesTheChange(t *testing.T) {
	c := newCluster(t)
	c.apply(burner(5, "100m"))
	c.run(time.Minute)
	c.apply(autoscalerManifest(deployed, "maxReplicas: 10, "+cpuTarget(1000)+
		", behavior: {scaleDown: {stabilizationWindowSeconds: 0, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}"))
	var seen []int32
	for range 6 {
		c.run(29 * time.Second)
		seen = append(seen, appReplicas(c))
	}
	wantText(t, "replicas each half minute", seen, "[4 4 3 3 2 2]")
	wantText(t, "condition", autoscalerCondition(c, autoscalingv2.ScalingLimited),
		"ScaleDownLimit: the desired replica count is decreasing faster than the maximum scale rate")
}

func TestAutoscalerCountsStartingPodsAsIdle(t *testing.T) {
	c := newCluster(t)
	c.apply(burner(1, "150m"))
	c.run(time.Minute)
	c.apply(autoscalerManifest(deployed, "maxReplicas: 10, "+halfOfCPU))
	c.run(16 * time.Second)
	wantText(t, "replicas while two are starting", appReplicas(c), "3")
	c.run(45 * time.Second)
	if replicas := appReplicas(c); replicas < 6 {
		t.Errorf("%d replicas once all three were busy", replicas)
	}
}

func TestAutoscalerSaysOnceWhyItCannotScale(t *testing.T) {
	const unable = "the HPA was unable to compute the replica count: "
	const unread = "FailedGetScale: the HPA controller was unable to get the target's current scale: "
	for _, test := range []struct {
		name, target, spec string
		condition          autoscalingv2.HorizontalPodAutoscalerConditionType
		want               string
	}{
		{"no request", deployed, halfOfCPU, autoscalingv2.ScalingActive,
			"FailedGetResourceMetric: " + unable + "failed to get cpu utilization: missing request for cpu in container main of Pod app-"},
		{"no target", "{apiVersion: apps/v1, kind: Deployment, name: other}", halfOfCPU, autoscalingv2.AbleToScale,
			unread + `deployments.apps "other" not found`},
		{"no such kind", "{apiVersion: apps/v1, kind: Deploy, name: app}", halfOfCPU, autoscalingv2.AbleToScale,
			unread + `no matches for kind "Deploy" in group "apps"`},
		{"no adapter", deployed, "metrics: [{type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 1}}}]",
			autoscalingv2.ScalingActive, "FailedGetPodsMetric: " + unable + "unable to get metric requests: unable to fetch metrics from custom metrics API"},
		{"no external adapter", deployed, "metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: 1}}}]",
			autoscalingv2.ScalingActive, "FailedGetExternalMetric: " + unable + "unable to get external metric default/queue/nil: "},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(appManifest("Deployment", "replicas: 1"))
			c.run(time.Minute)
			c.apply(autoscalerManifest(test.target, "maxReplicas: 10, "+test.spec))
			c.run(2 * time.Minute)
			if got := autoscalerCondition(c, test.condition); !strings.HasPrefix(got, test.want) {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
			reason, _, _ := strings.Cut(test.want, ":")
			wantText(t, "events", len(eventMessages(c, reason)), "1")
			if steps := autoscalerSteps(c, 0); len(steps) != 1 || !steps[0].Failed {
				t.Errorf("%d steps, want one that failed", len(steps))
			}
		})
	}
}

func TestTwoAutoscalersOfOneWorkloadBothStop(t *testing.T) {
	c := newCluster(t)
	first := autoscalerManifest(deployed, "maxReplicas: 10, "+halfOfCPU)
	c.apply(burner(1, "200m") + "---\n" + first + "\n---\n" + strings.Replace(first, "{name: app,", "{name: second,", 1))
	c.run(2 * time.Minute)
	wantText(t, "replicas", appReplicas(c), "1")
	wantText(t, "condition", autoscalerCondition(c, autoscalingv2.ScalingActive),
		"AmbiguousSelector: pods by selector app=app are controlled by more than one HPA (e.g. [default/app default/second])")
	deleteKey(c, store.KeyFor[*autoscalingv2.HorizontalPodAutoscaler]("default", "second"))
	c.run(15 * time.Second)
	wantText(t, "replicas with one autoscaler", appReplicas(c), "4")
}

func TestAutoscalerScalesACustomResource(t *testing.T) {
	c := newCluster(t)
	c.apply(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: herds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Herd, plural: herds}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}`)
	c.run(time.Second)
	c.apply("{apiVersion: example.com/v1, kind: Herd, metadata: {name: app, namespace: default}, spec: {size: 1}}")
	c.apply(autoscalerManifest("{apiVersion: example.com/v1, kind: Herd, name: app}", "minReplicas: 3, maxReplicas: 5"))
	c.run(time.Minute)
	wantText(t, "replicas", theApp[*autoscalingv2.HorizontalPodAutoscaler](c).Status.CurrentReplicas, "3")
	wantText(t, "condition", autoscalerCondition(c, autoscalingv2.ScalingActive), "InvalidSelector: the HPA target's scale is missing a selector")
}
