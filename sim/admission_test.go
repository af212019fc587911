package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim"
	"glassplane/sim/store"
)

// admissionPod is a pod in the namespace default with one container, app. Both extras are YAML fields.
func admissionPod(name, specExtra, containerExtra string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: default},
  spec: {containers: [{name: app, image: "nginx:1.27", %s}], %s}}`, name, containerExtra, specExtra)
}

func wantRefusal(t *testing.T, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Fatalf("got error %v, want one with %q", err, message)
	}
}

// stageNotes returns the notes that the API server's stages left in the steps after seq.
func stageNotes(c *sim.Cluster, seq int64) (notes []string) {
	for _, step := range c.Trace().After(seq) {
		for _, request := range step.Requests {
			for _, stage := range request.Stages {
				notes = append(notes, stage.Notes...)
			}
		}
	}
	return notes
}

func wantNotes(t *testing.T, c *sim.Cluster, seq int64, prefixes ...string) {
	t.Helper()
	notes := stageNotes(c, seq)
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(note, prefix) }) {
			t.Errorf("no note starts with %q in:\n%s", prefix, strings.Join(notes, "\n"))
		}
	}
}

func TestAdmissionFillsInAPodAndSaysSo(t *testing.T) {
	c := newCluster(t)
	c.apply(`
{apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: default}, spec: {limits: [{type: Container, default: {cpu: 200m}}]}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 7, globalDefault: true}
---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: vm, overhead: {podFixed: {memory: 64Mi}}}`)
	seq := c.Trace().Seq()
	c.apply(admissionPod("web", "nodeName: worker-2, runtimeClassName: vm", ""))

	pod := store.Get[*corev1.Pod](c.Store(), "default", "web")
	got := fmt.Sprintf("%s %d %d %s %s %s", pod.Spec.ServiceAccountName, *pod.Spec.Priority, len(pod.Spec.Tolerations),
		pod.Spec.Containers[0].Resources.Limits.Cpu(), pod.Spec.Overhead.Memory(), pod.Labels[corev1.LabelTopologyZone])
	if want := "default 7 2 200m 64Mi zone-b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	volume := pod.Spec.Volumes[0].Name
	if mounted := pod.Spec.Containers[0].VolumeMounts[0].Name; mounted != volume {
		t.Errorf("the container mounts %s, but the volume is %s", mounted, volume)
	}
	wantNotes(t, c.Cluster, seq,
		"LimitRanger filled in the defaults of LimitRange sizes: cpu request for container app; cpu limit",
		"ServiceAccount added the volume "+volume,
		"Priority set the pod's priority to 7, the value of PriorityClass usual",
		"DefaultTolerationSeconds added a toleration",
		"RuntimeClass charged the pod the overhead",
		"PodTopologyLabels copied the node's label topology.kubernetes.io/zone=zone-b")
}

func TestAdmissionIsSilentWhenItDoesNothing(t *testing.T) {
	c := newCluster(t)
	seq := c.Trace().Seq()
	c.apply(admissionPod("web", "serviceAccountName: default, automountServiceAccountToken: false, tolerations: [{operator: Exists}]", ""))
	wantNotes(t, c.Cluster, seq, "Priority set the pod's priority to 0")
	for _, note := range stageNotes(c.Cluster, seq) {
		if strings.HasPrefix(note, "ServiceAccount") || strings.HasPrefix(note, "DefaultTolerationSeconds") {
			t.Errorf("a plugin that changed nothing said %q", note)
		}
	}
}

func TestAdmissionFillsInDefaultClasses(t *testing.T) {
	c := newCluster(t)
	c.apply(`
{apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/edge},
  metadata: {name: edge, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web, namespace: default}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: default}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)

	if class := store.Get[*networkingv1.Ingress](c.Store(), "default", "web").Spec.IngressClassName; class == nil || *class != "edge" {
		t.Errorf("the Ingress has class %v, want edge", class)
	}
	claim := store.Get[*corev1.PersistentVolumeClaim](c.Store(), "default", "data")
	if claim.Spec.StorageClassName == nil || !slices.Contains(claim.Finalizers, "kubernetes.io/pvc-protection") {
		t.Errorf("the claim has class %v and finalizers %v", claim.Spec.StorageClassName, claim.Finalizers)
	}
	wantNotes(t, c.Cluster, 0, "DefaultIngressClass gave", "DefaultStorageClass gave", "StorageObjectInUseProtection added")
}

func TestAdmissionRefusals(t *testing.T) {
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: default},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}}`
	const class = `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 1, globalDefault: true}`
	for _, test := range []struct{ plugin, given, request, message string }{
		{
			"NamespaceLifecycle", "", `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: nowhere}}`,
			`namespaces "nowhere" not found`,
		},
		{
			"LimitRanger",
			`{apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: default}, spec: {limits: [{type: Container, max: {cpu: 1, memory: 1Gi}}]}}`,
			admissionPod("web", "", "resources: {limits: {cpu: 2, memory: 2Gi}}"),
			"[maximum cpu usage per Container is 1, but limit is 2, maximum memory usage per Container is 1Gi, but limit is 2Gi]",
		},
		{
			"ServiceAccount", "", admissionPod("web", "serviceAccountName: robot", ""),
			`error looking up service account default/robot: serviceaccount "robot" not found`,
		},
		{
			"PodSecurity", `{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}`,
			admissionPod("web", "hostPID: true", ""), `violates PodSecurity "baseline:latest": host namespaces (hostPID=true)`,
		},
		{"Priority", "", admissionPod("web", "priorityClassName: gold", ""), "no PriorityClass with name gold was found"},
		{"Priority", fmt.Sprintf(class, "first"), fmt.Sprintf(class, "second"), "PriorityClass first is already marked as default"},
		{"RuntimeClass", "", admissionPod("web", "runtimeClassName: vm", ""), `pod rejected: RuntimeClass "vm" not found`},
		{"ResourceQuota", `{apiVersion: v1, kind: ResourceQuota, metadata: {name: cpu, namespace: default}, spec: {hard: {requests.cpu: 1}}}`,
			admissionPod("web", "", ""), "failed quota: cpu: must specify requests.cpu for: app"},
		{"LimitRanger", `{apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: default}, spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Gi}}]}}`,
			fmt.Sprintf(claim, "2Gi"), "maximum storage usage per PersistentVolumeClaim is 1Gi, but request is 2Gi"},
	} {
		t.Run(test.plugin, func(t *testing.T) {
			c := newCluster(t)
			c.apply(test.given)
			c.run(time.Second)
			revision := c.Store().Revision()
			wantRefusal(t, c.Apply(test.request), test.message)
			wantNotes(t, c.Cluster, 0, test.plugin+" refused the request. It ")
			if c.Store().Revision() != revision {
				t.Error("the refused request wrote something")
			}
		})
	}
}

func TestAdmissionGuardsNamespaces(t *testing.T) {
	c := newCluster(t)
	remove := func(name string) error {
		return c.Admin().Delete(store.KeyFor[*corev1.Namespace]("", name), metav1.DeleteOptions{})
	}
	wantRefusal(t, remove("kube-system"), "this namespace may not be deleted")

	c.apply(`{apiVersion: v1, kind: Namespace, metadata: {name: old}}`)
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "old", Name: "early"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "nginx"}}}}
	wantRefusal(t, c.Admin().Create(pod), `serviceaccount "default" not found`)
	if err := remove("old"); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, c.Admin().Create(pod), "unable to create new content in namespace old because it is being terminated")
}

func TestPodSecurityWarnsOfExistingPodsAndOfTemplates(t *testing.T) {
	c := newCluster(t)
	c.apply(admissionPod("web", "hostPID: true", ""))
	c.apply(`
{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: peek, namespace: default},
  spec: {template: {spec: {hostPID: true, restartPolicy: Never, containers: [{name: app, image: busybox}]}}}}`)
	wantNotes(t, c.Cluster, 0, "PodSecurity sent a warning: web: host namespaces", `PodSecurity sent a warning: would violate PodSecurity "baseline:latest"`)
}

func TestAdmissionKeepsClustersApart(t *testing.T) {
	var running sync.WaitGroup
	for value := range int32(4) {
		c := newCluster(t)
		c.apply(fmt.Sprintf(`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: %d, globalDefault: true}`, value))
		running.Go(func() {
			for i := range 20 {
				name := fmt.Sprint("web-", i)
				if err := c.Apply(admissionPod(name, "", "")); err != nil {
					t.Error(err)
				} else if got := *store.Get[*corev1.Pod](c.Store(), "default", name).Spec.Priority; got != value {
					t.Errorf("a pod got priority %d in the cluster whose default is %d", got, value)
				}
			}
		})
	}
	running.Wait()
}

func TestTokenVolumeIsNamedFromTheSeed(t *testing.T) {
	c := newCluster(t)
	var names []string
	for _, copied := range []*sim.Cluster{c.Fork(), c.Fork()} {
		if err := copied.Apply(admissionPod("web", "", "")); err != nil {
			t.Fatal(err)
		}
		names = append(names, store.Get[*corev1.Pod](copied.Store(), "default", "web").Spec.Volumes[0].Name)
	}
	if names[0] != names[1] {
		t.Errorf("two copies of a cluster drew %v", names)
	}
}

func TestAdmissionChecksResizes(t *testing.T) {
	c := newCluster(t)
	c.apply(admissionPod("web", "nodeName: worker-1", "resources: {requests: {cpu: 100m}}"))
	resize := func(cpu string) error {
		patch := `{"spec": {"containers": [{"name": "app", "resources": {"requests": {"cpu": "` + cpu + `"}}}]}}`
		return c.Admin().Patch(store.KeyFor[*corev1.Pod]("default", "web"), "resize", types.StrategicMergePatchType, []byte(patch))
	}
	wantRefusal(t, resize("5"), "node didn't have enough allocatable resources: cpu, requested: 5000, allocatable: 4000")
	if err := resize("2"); err != nil {
		t.Error(err)
	}

	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: default},
  spec: {storageClassName: fixed, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}}`
	c.apply(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk},
  spec: {storageClassName: fixed, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}`)
	c.apply(fmt.Sprintf(claim, "1Gi"))
	c.run(30 * time.Second)
	wantRefusal(t, c.Apply(fmt.Sprintf(claim, "2Gi")), "only dynamically provisioned pvc can be resized")
}
