package volume

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
	v1helper "k8s.io/kubernetes/pkg/apis/core/v1/helper"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// driver is the simulated CSI driver. Like a cloud's, it makes disks that live in one zone, and
// network shares for claims that many nodes must mount.
const driver = "csi.glassplane.dev"

// deletionFinalizer keeps a PersistentVolume until the storage behind it is deleted.
const deletionFinalizer = storagehelpers.PVDeletionProtectionFinalizer

func watchForProvisioner(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *corev1.PersistentVolumeClaim, *corev1.PersistentVolume:
		w.Wake(event.Key)
	case *storagev1.StorageClass:
		w.WakeAll(claimKind, "")
	}
}

// provision makes a volume for a claim that the binder has marked for this driver.
func provision(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	class, name := classOf(c.Store, claim), "pvc-"+string(claim.UID)
	nodeName := claim.Annotations[storagehelpers.AnnSelectedNode]
	if claim.Annotations[storagehelpers.AnnStorageProvisioner] != driver || claim.Spec.VolumeName != "" || claim.DeletionTimestamp != nil ||
		class == nil || waitsForPod(class) && nodeName == "" || store.Get[*corev1.PersistentVolume](c.Store, "", name) != nil {
		return nil
	}
	if nodeName != "" && store.Get[*corev1.Node](c.Store, "", nodeName) == nil {
		delete(claim.Annotations, storagehelpers.AnnSelectedNode)
		c.Fail("Provision", "Handed claim %s back to the scheduler, because node %s is gone.", claim.Name, nodeName)
		return c.Update(claim)
	}
	nodes := slices.DeleteFunc(store.List[*corev1.Node](c.Store, ""), func(node *corev1.Node) bool {
		if nodeName != "" {
			return node.Name != nodeName
		}
		return node.Labels[corev1.LabelTopologyZone] == "" || !v1helper.MatchTopologySelectorTerms(class.AllowedTopologies, node.Labels)
	})
	if problem := refusal(claim, nodes); problem != "" {
		if c.EventOnce(claim, corev1.EventTypeWarning, "ProvisioningFailed", "failed to provision volume with StorageClass %q: %s", class.Name, problem) {
			c.Fail("Provision", "Could not make a volume for claim %s: %s.", claim.Name, problem)
		}
		return nil
	}

	c.Event(claim, corev1.EventTypeNormal, "Provisioning", "External provisioner is provisioning volume for claim %q", claim.Namespace+"/"+claim.Name)
	volume := newVolume(name, claim, class)
	where := "that every node can reach"
	if !slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteMany) && !slices.Contains(claim.Spec.AccessModes, corev1.ReadOnlyMany) {
		where = "in " + pinNear(volume, nodes[c.Rand.IntN(len(nodes))])
	}
	if err := c.Create(volume); err != nil {
		c.Event(claim, corev1.EventTypeWarning, "ProvisioningFailed", "failed to provision volume with StorageClass %q: %v", class.Name, err)
		return err
	}
	c.Event(claim, corev1.EventTypeNormal, "ProvisioningSucceeded", "Successfully provisioned volume %s", name)
	c.Say("Provision", "Made a %s volume %s for claim %s.", requested(claim), where, claim.Name)
	if volume.Spec.NodeAffinity != nil {
		c.Note("A disk cannot move, so pods that use this claim can only run there.")
	}
	return nil
}

// refusal says why this driver cannot serve a claim from any of the nodes, or returns "".
func refusal(claim *corev1.PersistentVolumeClaim, nodes []*corev1.Node) string {
	switch {
	case claim.Spec.Selector != nil:
		return "claim Selector is not supported"
	case claim.Spec.DataSource != nil || claim.Spec.DataSourceRef != nil:
		return "this sandbox's driver cannot copy a volume or a snapshot"
	case len(nodes) == 0:
		return "no available topology found"
	default:
		return ""
	}
}

func newVolume(name string, claim *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) *corev1.PersistentVolume {
	volume := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{storagehelpers.AnnDynamicallyProvisioned: driver}},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:    corev1.ResourceList{corev1.ResourceStorage: *claim.Spec.Resources.Requests.Storage()},
			AccessModes: claim.Spec.AccessModes, VolumeMode: claim.Spec.VolumeMode, VolumeAttributesClassName: claim.Spec.VolumeAttributesClassName,
			StorageClassName: class.Name, PersistentVolumeReclaimPolicy: *class.ReclaimPolicy, MountOptions: slices.Clone(class.MountOptions),
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: name}},
			ClaimRef: &corev1.ObjectReference{
				APIVersion: "v1", Kind: claimKind.Kind, Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID, ResourceVersion: claim.ResourceVersion,
			},
		},
	}
	if *class.ReclaimPolicy == corev1.PersistentVolumeReclaimDelete {
		volume.Finalizers = []string{deletionFinalizer}
	}
	return volume
}

// pinNear ties a volume to a node's zone or, if it has none, to the node. It returns that place's name.
func pinNear(volume *corev1.PersistentVolume, node *corev1.Node) string {
	key, place := corev1.LabelTopologyZone, node.Labels[corev1.LabelTopologyZone]
	if place == "" {
		key, place = corev1.LabelHostname, node.Name
	}
	volume.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{place}}},
	}}}}
	return place
}

// deprovision deletes a released volume of this driver's if its reclaim policy is Delete.
func deprovision(c *control.Context, volume *corev1.PersistentVolume) error {
	if volume.Annotations[storagehelpers.AnnDynamicallyProvisioned] != driver {
		return nil
	}
	deletes := volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
	if volume.DeletionTimestamp == nil && deletes && volume.Status.Phase == corev1.VolumeReleased {
		c.Say("DeleteVolume", "Deleted volume %s and its data, because its claim is gone and its reclaim policy is Delete.", volume.Name)
		return c.Delete(store.KeyOf(volume), metav1.DeleteOptions{})
	}
	switch held := slices.Contains(volume.Finalizers, deletionFinalizer); {
	case held && !deletes:
		c.Mention("RemoveFinalizer", "Removed its finalizer from volume %s, whose data is now to be kept.", volume.Name)
		return setFinalizer(c, volume, deletionFinalizer, false)
	case held && volume.DeletionTimestamp != nil && volume.Status.Phase != corev1.VolumeBound:
		c.Mention("RemoveFinalizer", "Removed its finalizer from volume %s, because the disk is gone.", volume.Name)
		return setFinalizer(c, volume, deletionFinalizer, false)
	case !held && deletes && volume.DeletionTimestamp == nil:
		c.Mention("Protect", "Put its finalizer on volume %s, so that the disk is deleted with it.", volume.Name)
		return setFinalizer(c, volume, deletionFinalizer, true)
	default:
		return nil
	}
}
