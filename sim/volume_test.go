package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/store"
)

// https://kubernetes.io/docs/concepts/storage/persistent-volumes/

const (
	manualClass = "storageClassName: manual"
	usesClaim   = "volumes: [{name: data, persistentVolumeClaim: {claimName: app}}]"
)

var appClaimKey = store.KeyFor[*corev1.PersistentVolumeClaim]("default", "app")

func claimManifest(size string, spec ...string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: app, namespace: default}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}, %s}}
`, size, strings.Join(spec, ", "))
}

func volumeManifest(name, size string, spec ...string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: %[1]s, labels: {name: %[1]s}},
 spec: {storageClassName: manual, accessModes: [ReadWriteOnce], capacity: {storage: %s}, hostPath: {path: /mnt/%[1]s}, %[3]s}}
`, name, size, strings.Join(spec, ", "))
}

func classManifest(name, provisioner, mode string) string {
	return fmt.Sprintf("---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, provisioner: %s, volumeBindingMode: %s}\n", name, provisioner, mode)
}

func appClaim(c *testCluster) *corev1.PersistentVolumeClaim {
	return theApp[*corev1.PersistentVolumeClaim](c)
}

func volumePhases(c *testCluster) []corev1.PersistentVolumePhase {
	var phases []corev1.PersistentVolumePhase
	for _, volume := range store.List[*corev1.PersistentVolume](c.Store(), "") {
		phases = append(phases, volume.Status.Phase)
	}
	return phases
}

func TestWhichVolumeAClaimGets(t *testing.T) {
	volumes := volumeManifest("large", "10Gi") + volumeManifest("medium", "5Gi") + volumeManifest("small", "1Gi")
	for name, test := range map[string]struct{ manifests, want string }{
		"the smallest that fits": {claimManifest("2Gi", manualClass), "Bound medium"},
		"by selector":            {claimManifest("2Gi", manualClass, "selector: {matchLabels: {name: large}}"), "Bound large"},
		"by name":                {claimManifest("2Gi", manualClass, "volumeName: large"), "Bound large"},
		"one reserved for it":    {volumeManifest("mine", "20Gi", "claimRef: {namespace: default, name: app}") + claimManifest("2Gi", manualClass), "Bound mine"},
		"none large enough":      {claimManifest("50Gi", manualClass), "Pending "},
		"a named one too small":  {claimManifest("2Gi", manualClass, "volumeName: small"), "Pending small"},
		"none of its class":      {claimManifest("2Gi", `storageClassName: ""`), "Pending "},
		"no such provisioner":    {classManifest("other", "example.com/other", "Immediate") + claimManifest("2Gi", "storageClassName: other"), "Pending "},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(volumes + test.manifests)
			c.run(time.Minute)
			wantText(t, "claim", fmt.Sprintf("%s %s", appClaim(c).Status.Phase, appClaim(c).Spec.VolumeName), test.want)
			wantSettled(t, c)
		})
	}
}

func TestReclaimPolicies(t *testing.T) {
	for name, test := range map[string]struct{ manifests, want string }{
		"Retain":                   {volumeManifest("disk", "1Gi"), "[Released]"},
		"Recycle":                  {volumeManifest("disk", "1Gi", "persistentVolumeReclaimPolicy: Recycle"), "[Available]"},
		"Delete, with no driver":   {volumeManifest("disk", "1Gi", "persistentVolumeReclaimPolicy: Delete"), "[Failed]"},
		"Delete, by a provisioner": {classManifest("manual", "csi.glassplane.dev", "Immediate"), "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(test.manifests + claimManifest("1Gi", manualClass))
			c.run(time.Minute)
			wantText(t, "while claimed", volumePhases(c), "[Bound]")
			deleteKey(c, appClaimKey)
			c.run(time.Minute)
			wantText(t, "afterwards", volumePhases(c), test.want)
			wantSettled(t, c)
		})
	}
}

func TestTheDefaultClassMakesAVolumeWhereThePodGoes(t *testing.T) {
	c := newCluster(t)
	c.apply(claimManifest("1Gi"))
	c.run(time.Minute)
	wantText(t, "without a pod", fmt.Sprint(appClaim(c).Status.Phase, volumePhases(c)), "Pending[]")

	c.apply(cpuPod("first", "0", usesClaim, onSSD))
	c.run(time.Minute)
	wantText(t, "steps", schedulerActions(c, "first"), "[BindVolumes Bind]")
	wantText(t, "phase", appPods(c)[0].Status.Phase, "Running")

	c.apply(cpuPod("second", "0", usesClaim) + cpuPod("third", "0", usesClaim, "nodeSelector: {topology.kubernetes.io/zone: zone-b}"))
	patchKey(c, appClaimKey, `{"spec":{"resources":{"requests":{"storage":"3Gi"}}}}`)
	c.run(time.Minute)
	wantText(t, "pods", placements(c), "[first@worker-1 second@worker-1 third@]")
	wantText(t, "capacity", appClaim(c).Status.Capacity.Storage(), "3Gi")
	wantSettled(t, c)
}

func TestAPodGoesToItsLocalVolume(t *testing.T) {
	c := newCluster(t)
	c.apply(classManifest("manual", "kubernetes.io/no-provisioner", "WaitForFirstConsumer") + claimManifest("1Gi", manualClass) + cpuPod("user", "0", usesClaim))
	c.run(time.Minute)
	wantText(t, "without a volume", placements(c), "[user@]")
	c.apply(volumeManifest("disk", "1Gi", "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]}]}}"))
	c.run(time.Minute)
	wantText(t, "with one", fmt.Sprint(placements(c), volumePhases(c)), "[user@worker-3] [Bound]")
}

func TestTheSchedulerGivesUpOnAProvisionerThatNeverAnswers(t *testing.T) {
	c := newCluster(t)
	c.apply(classManifest("manual", "example.com/other", "WaitForFirstConsumer") + claimManifest("1Gi", manualClass) + cpuPod("user", "0", usesClaim))
	c.run(9 * time.Minute)
	wantText(t, "at first", schedulingMessage(c, "user"), "")
	c.run(2 * time.Minute)
	wantText(t, "later", schedulingMessage(c, "user"), `running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded`)
	wantSettled(t, c)
}

func TestStorageInUseOutlivesItsDeletion(t *testing.T) {
	c := newCluster(t)
	c.apply(volumeManifest("disk", "1Gi") + claimManifest("1Gi", manualClass) + cpuPod("user", "0", usesClaim))
	c.run(time.Minute)
	deleteKey(c, store.KeyFor[*corev1.PersistentVolume]("", "disk"))
	deleteKey(c, appClaimKey)
	c.run(time.Minute)
	wantText(t, "while the pod runs", fmt.Sprint(appClaim(c) != nil, volumePhases(c)), "true [Bound]")
	wantSettled(t, c)
	deleteKey(c, podKey("user"))
	c.run(time.Minute)
	wantText(t, "afterwards", fmt.Sprint(appClaim(c) != nil, volumePhases(c)), "false []")
}

func TestAClaimWhoseVolumeIsForcedAwayIsLost(t *testing.T) {
	c := newCluster(t)
	c.apply(volumeManifest("disk", "1Gi") + claimManifest("1Gi", manualClass))
	c.run(time.Minute)
	disk := store.KeyFor[*corev1.PersistentVolume]("", "disk")
	deleteKey(c, disk)
	if err := c.Admin().Patch(disk, "", types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`)); err != nil {
		t.Fatal(err)
	}
	c.run(time.Minute)
	wantText(t, "phase", appClaim(c).Status.Phase, "Lost")
}

func TestAClaimWithoutAClassGetsTheNextDefault(t *testing.T) {
	c := newCluster(t)
	standard := store.KeyFor[*storagev1.StorageClass]("", "standard")
	const setDefault = `{"metadata":{"annotations":{"storageclass.kubernetes.io/is-default-class":"%t"}}}`
	patchKey(c, standard, fmt.Sprintf(setDefault, false))
	c.apply(claimManifest("1Gi"))
	c.run(time.Minute)
	wantText(t, "without a default", appClaim(c).Spec.StorageClassName, "<nil>")
	patchKey(c, standard, fmt.Sprintf(setDefault, true))
	c.run(time.Minute)
	wantText(t, "with one", *appClaim(c).Spec.StorageClassName, "standard")
}

func TestAnEphemeralVolumeLivesAsLongAsItsPod(t *testing.T) {
	c := newCluster(t)
	c.apply(cpuPod("user", "0", "volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]"))
	c.run(time.Minute)
	wantText(t, "with the pod", fmt.Sprint(appPods(c)[0].Status.Phase, volumePhases(c)), "Running[Bound]")
	deleteKey(c, podKey("user"))
	c.run(time.Minute)
	wantText(t, "without it", fmt.Sprint(store.List[*corev1.PersistentVolumeClaim](c.Store(), ""), volumePhases(c)), "[] []")
	for _, step := range c.Trace().After(0) {
		if step.Action == "Retry" {
			t.Errorf("%s: %s", step.Actor, step.Summary)
		}
	}
}

func TestAnAttributesClassInUseOutlivesItsDeletion(t *testing.T) {
	c := newCluster(t)
	c.apply("{apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: fast}, driverName: example.com, parameters: {iops: high}}\n" +
		claimManifest("1Gi", "volumeAttributesClassName: fast"))
	fast := store.KeyFor[*storagev1.VolumeAttributesClass]("", "fast")
	deleteKey(c, fast)
	c.run(time.Minute)
	wantText(t, "exists while a claim names it", c.Store().Object(fast) != nil, "true")
	deleteKey(c, appClaimKey)
	c.run(time.Minute)
	wantText(t, "exists afterwards", c.Store().Object(fast) != nil, "false")
}
