package statefulset

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// claimName is all that ties a claim to its pod, which is how a replacement finds the same data.
func (s *set) claimName(template corev1.PersistentVolumeClaim, ordinal int) string {
	return template.Name + "-" + s.podName(ordinal)
}

// claimsOf returns the claims of an ordinal that exist.
func (s *set) claimsOf(ordinal int) []*corev1.PersistentVolumeClaim {
	var claims []*corev1.PersistentVolumeClaim
	for _, template := range s.Spec.VolumeClaimTemplates {
		if claim := store.Get[*corev1.PersistentVolumeClaim](s.c.Store, s.Namespace, s.claimName(template, ordinal)); claim != nil {
			claims = append(claims, claim)
		}
	}
	return claims
}

// createClaims creates the claims that an ordinal lacks.
func (s *set) createClaims(ordinal int) error {
	pod := s.podName(ordinal)
	for _, template := range s.Spec.VolumeClaimTemplates {
		name := s.claimName(template, ordinal)
		if claim := store.Get[*corev1.PersistentVolumeClaim](s.c.Store, s.Namespace, name); claim != nil {
			if claim.DeletionTimestamp != nil {
				return fmt.Errorf("pvc %s is being deleted", name)
			}
			if s.pods[ordinal] == nil {
				s.c.Note("Pod %s gets claim %s, which already exists, with its data.", pod, name)
			}
			continue
		}
		claim := template.DeepCopy()
		claim.Namespace, claim.Name, claim.Labels = s.Namespace, name, labels.Merge(claim.Labels, s.Spec.Selector.MatchLabels)
		if err := s.c.Create(claim); err != nil {
			s.c.Event(s.StatefulSet, corev1.EventTypeWarning, "FailedCreate", "Create Claim %s for Pod %s in StatefulSet %s failed error: %v", name, pod, s.Name, err)
			return fmt.Errorf("failed to create PVC %s: %w", name, err)
		}
		s.c.Event(s.StatefulSet, corev1.EventTypeNormal, "SuccessfulCreate", "Create Claim %s Pod %s in StatefulSet %s success", name, pod, s.Name)
		if s.ordered() {
			s.c.Say("CreateClaim", "Created PersistentVolumeClaim %s, so that %s has storage of its own.", name, pod)
		} else {
			s.c.Mention("CreateClaim", "Created PersistentVolumeClaim %s for %s.", name, pod)
		}
	}
	return nil
}

// retention reports when the claims are to be deleted. By default they never are.
func (s *set) retention() (whenScaled, whenDeleted bool) {
	policy := ptr.Deref(s.Spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	return policy.WhenScaled == appsv1.DeletePersistentVolumeClaimRetentionPolicyType, policy.WhenDeleted == appsv1.DeletePersistentVolumeClaimRetentionPolicyType
}

// claimsAreLeaving reports whether the garbage collector has yet to delete a claim of the ordinal's former pod.
func (s *set) claimsAreLeaving(ordinal int) bool {
	whenScaled, _ := s.retention()
	return whenScaled && slices.ContainsFunc(s.claimsOf(ordinal), func(claim *corev1.PersistentVolumeClaim) bool {
		return slices.ContainsFunc(claim.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.Kind == "Pod" && ref.Name == s.podName(ordinal) })
	})
}

// applyRetention gives a pod's claims the owner that they should be deleted with, if any, and
// reports whether that changed one. The garbage collector does the deleting.
func (s *set) applyRetention(pod *corev1.Pod) (changed bool, err error) {
	var owner store.Object
	if whenScaled, whenDeleted := s.retention(); whenScaled && !s.wants(s.ordinalOf(pod)) {
		owner = pod
	} else if whenDeleted {
		owner = s.StatefulSet
	}
	for _, claim := range s.claimsOf(s.ordinalOf(pod)) {
		refs, ours := s.otherOwners(claim, pod)
		controlled := slices.ContainsFunc(refs, func(ref metav1.OwnerReference) bool { return ptr.Deref(ref.Controller, false) })
		sentence := fmt.Sprintf("Left PersistentVolumeClaim %s without an owner of its set, so that it is kept.", claim.Name)
		if owner != nil && !controlled {
			refs = append(refs, *workload.ControllerRef(owner))
			sentence = fmt.Sprintf("Made %s the owner of PersistentVolumeClaim %s, because the retention policy deletes them together.", store.KeyOf(owner), claim.Name)
		}
		if !ours || equality.Semantic.DeepEqual(refs, claim.OwnerReferences) {
			continue
		}
		claim = claim.DeepCopy()
		claim.OwnerReferences = refs
		if err := s.c.Update(claim); err != nil {
			return changed, fmt.Errorf("could not update claim %s for delete policy ownerRefs: %w", claim.Name, err)
		}
		if changed = true; s.pods[s.ordinalOf(pod)] == nil {
			s.c.Note("%s", sentence)
		} else {
			s.c.Say("UpdateClaim", "%s", sentence)
		}
	}
	return changed, nil
}

// otherOwners returns a claim's owners apart from the set and the pod. The claim is not ours to
// change if it still names an earlier set or pod of the same name.
func (s *set) otherOwners(claim *corev1.PersistentVolumeClaim, pod *corev1.Pod) (refs []metav1.OwnerReference, ours bool) {
	for _, ref := range claim.OwnerReferences {
		switch key := control.OwnerKey(s.Namespace, ref); {
		case ref.UID == s.UID || ref.UID == pod.UID:
		case key == store.KeyOf(s.StatefulSet) || key == store.KeyOf(pod):
			return nil, false
		default:
			refs = append(refs, ref)
		}
	}
	return refs, true
}
