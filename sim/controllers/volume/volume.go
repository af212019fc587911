// Package volume gives pods storage that outlives them.
//
// A pod names a PersistentVolumeClaim. The binder pairs the claim with a PersistentVolume that
// fits or, if there is none, asks the provisioner of the claim's StorageClass to make one. When
// the claim is deleted, the volume's reclaim policy says what becomes of the data.
package volume

import (
	_ "embed"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	storagehelpers "k8s.io/component-helpers/storage/volume"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Manifests are the objects of the simulated CSI driver, with the default StorageClass. Every new cluster has them.
//
//go:embed driver.yaml
var Manifests string

var (
	claimKind  = store.KeyFor[*corev1.PersistentVolumeClaim]("", "").GroupKind()
	volumeKind = store.KeyFor[*corev1.PersistentVolume]("", "").GroupKind()
)

// Components returns Kubernetes' volume controllers, and the two parts of the simulated CSI driver.
func Components() []control.Component {
	return []control.Component{
		{
			Name: "persistentvolume-binder", Process: control.ControllerManager, User: control.ServiceAccount("persistent-volume-binder"),
			EventSource: "persistentvolume-controller", Watch: watchForBinder, Reconcile: either(syncClaim, syncVolume),
		},
		{Name: "pvc-protection-controller", Process: control.ControllerManager, Watch: watchClaimsAndUsers, Reconcile: either(protectClaim, nil)},
		{Name: "pv-protection-controller", Process: control.ControllerManager, Watch: watchKind[*corev1.PersistentVolume], Reconcile: either(nil, protectVolume)},
		{Name: "volumeattributesclass-protection-controller", Process: control.ControllerManager, Watch: watchAttributesClasses, Reconcile: protectAttributesClass},
		{
			Name: "ephemeral-volume-controller", Process: control.ControllerManager, EventSource: "ephemeral_volume",
			Watch: watchForEphemeral, Reconcile: createEphemeralClaims,
		},
		{
			Name: "expand-controller", Process: control.ControllerManager, EventSource: "volume_expand",
			Watch: watchKind[*corev1.PersistentVolumeClaim], Reconcile: either(announceExpansion, nil),
		},
		{Name: "csi-provisioner", Process: "csi-provisioner", EventSource: driver, Watch: watchForProvisioner, Reconcile: either(provision, deprovision)},
		{
			Name: "csi-resizer", Process: "csi-resizer", User: control.ServiceAccount("csi-provisioner"), EventSource: "external-resizer " + driver,
			Watch: watchKind[*corev1.PersistentVolumeClaim], Reconcile: either(expand, nil),
		},
	}
}

// either hands a key's claim or volume, if it still exists, to the function for its kind. It gets a copy of its own.
func either(
	forClaim func(*control.Context, *corev1.PersistentVolumeClaim) error,
	forVolume func(*control.Context, *corev1.PersistentVolume) error,
) func(*control.Context, store.Key) error {
	return func(c *control.Context, key store.Key) error {
		switch object := c.Store.Object(key).(type) {
		case *corev1.PersistentVolumeClaim:
			return forClaim(c, object.DeepCopy())
		case *corev1.PersistentVolume:
			return forVolume(c, object.DeepCopy())
		default:
			c.Forget(key)
			return nil
		}
	}
}

func watchKind[T store.Object](w *control.Watcher, event store.Event) {
	if _, ok := event.New.(T); ok {
		w.Wake(event.Key)
	}
}

func classOf(objects *store.Store, claim *corev1.PersistentVolumeClaim) *storagev1.StorageClass {
	return store.Get[*storagev1.StorageClass](objects, "", storagehelpers.GetPersistentVolumeClaimClass(claim))
}

// waitsForPod reports whether a class, which may be nil, leaves the choice of a volume to the scheduler.
func waitsForPod(class *storagev1.StorageClass) bool {
	return class != nil && class.VolumeBindingMode != nil && *class.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer
}

func requested(claim *corev1.PersistentVolumeClaim) string {
	return claim.Spec.Resources.Requests.Storage().String()
}

// claimNames returns the claims that a pod's volumes name, or have made for them.
func claimNames(pod *corev1.Pod) []string {
	var names []string
	for i := range pod.Spec.Volumes {
		if volume := &pod.Spec.Volumes[i]; volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			names = append(names, ephemeral.VolumeClaimName(pod, volume))
		}
	}
	return names
}

func wakeClaimsOf(w *control.Watcher, pod *corev1.Pod) {
	for _, name := range claimNames(pod) {
		w.Wake(store.KeyFor[*corev1.PersistentVolumeClaim](pod.Namespace, name))
	}
}

// usersOf returns the names of the pods that name a claim and pass a test.
func usersOf(objects *store.Store, claim *corev1.PersistentVolumeClaim, counts func(*corev1.Pod) bool) []string {
	var users []string
	for _, pod := range store.List[*corev1.Pod](objects, claim.Namespace) {
		if slices.Contains(claimNames(pod), claim.Name) && counts(pod) {
			users = append(users, pod.Name)
		}
	}
	return users
}
