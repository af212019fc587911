package volume

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
	csitranslation "k8s.io/csi-translation-lib"
	volumeutil "k8s.io/kubernetes/pkg/volume/util"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// builtinPrefix begins the names of the storage plugins that were once compiled into Kubernetes.
const builtinPrefix = "kubernetes.io/"

// waitForVolume does what can be done for a claim that no existing volume fits.
func waitForVolume(c *control.Context, claim *corev1.PersistentVolumeClaim) error {
	className, class := storagehelpers.GetPersistentVolumeClaimClass(claim), classOf(c.Store, claim)
	switch fallback := defaultClass(c.Store); {
	case !storagehelpers.PersistentVolumeClaimHasClass(claim) && fallback != nil:
		claim.Spec.StorageClassName = new(fallback.Name)
		if err := c.Update(claim); err != nil {
			return err
		}
		c.Say("SetDefaultClass", "Gave claim %s the StorageClass %s, because it had none and that is now the default.", claim.Name, fallback.Name)
	case className == "":
		if c.EventOnce(claim, corev1.EventTypeNormal, "FailedBinding", "no persistent volumes available for this claim and no storage class is set") {
			c.Fail("WaitForVolume", "Left claim %s Pending: no available volume fits it, and it has no StorageClass to make one.", claim.Name)
		}
	case class == nil:
		if c.EventOnce(claim, corev1.EventTypeWarning, "ProvisioningFailed", "storageclass.storage.k8s.io %q not found", className) {
			c.Fail("WaitForVolume", "Left claim %s Pending: no available volume fits it, and there is no StorageClass %s to make one.", claim.Name, className)
		}
	case waitsForPod(class) && !storagehelpers.IsDelayBindingProvisioning(claim):
		waitForPod(c, claim, class)
	default:
		return askProvisioner(c, claim, class)
	}
	return nil
}

// defaultClass returns the newest class that is marked as the default, or nil.
func defaultClass(objects *store.Store) *storagev1.StorageClass {
	var newest *storagev1.StorageClass
	for _, class := range store.List[*storagev1.StorageClass](objects, "") {
		if volumeutil.IsDefaultAnnotation(class.ObjectMeta) && (newest == nil || newest.CreationTimestamp.Before(&class.CreationTimestamp)) {
			newest = class
		}
	}
	return newest
}

func waitForPod(c *control.Context, claim *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) {
	pods := usersOf(c.Store, claim, unschedulable)
	if len(pods) == 0 {
		if c.EventOnce(claim, corev1.EventTypeNormal, "WaitForFirstConsumer", "waiting for first consumer to be created before binding") {
			c.Say("WaitForConsumer", "Left claim %s Pending until a node is chosen for a pod that uses it, because StorageClass %s is WaitForFirstConsumer.", claim.Name, class.Name)
		}
		return
	}
	noun := "pod"
	if len(pods) > 1 {
		noun = "pods"
	}
	if c.EventOnce(claim, corev1.EventTypeNormal, "WaitForPodScheduled", "waiting for %s %s to be scheduled", noun, strings.Join(pods, ",")) {
		c.Mention("WaitForConsumer", "Claim %s still waits, because no pod that uses it has found a node.", claim.Name)
	}
}

func unschedulable(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse
	})
}

// askProvisioner annotates a claim with the provisioner's name. That is all Kubernetes does: the
// provisioner is a separate program, which may or may not be running.
func askProvisioner(c *control.Context, claim *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) error {
	provisioner := class.Provisioner
	if strings.HasPrefix(provisioner, builtinPrefix) {
		successor, err := csitranslation.New().GetCSINameFromInTreeName(provisioner)
		if err != nil {
			if c.EventOnce(claim, corev1.EventTypeWarning, "ProvisioningFailed", "no volume plugin matched name: %s", provisioner) {
				c.Fail("WaitForVolume", "Left claim %s Pending: no available volume fits it, and StorageClass %s cannot make one.", claim.Name, class.Name)
			}
			return nil
		}
		provisioner = successor
	}
	if claim.Annotations[storagehelpers.AnnStorageProvisioner] == provisioner {
		return nil
	}
	metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storagehelpers.AnnStorageProvisioner, provisioner)
	metav1.SetMetaDataAnnotation(&claim.ObjectMeta, storagehelpers.AnnBetaStorageProvisioner, provisioner)
	if err := c.Update(claim); err != nil {
		return err
	}
	c.Event(claim, corev1.EventTypeNormal, "ExternalProvisioning", "Waiting for a volume to be created either by the external provisioner '%s' "+
		"or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.", provisioner)
	c.Say("RequestVolume", "Asked provisioner %s for a volume for claim %s, because no existing one fits.", provisioner, claim.Name)
	if provisioner != driver {
		c.Say("RequestVolume", "Only %s runs in this sandbox, so the claim will wait.", driver)
	}
	return nil
}
