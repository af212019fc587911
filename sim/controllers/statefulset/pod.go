package statefulset

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// revisionFor chooses the template of a new pod. One that the update has not reached comes back as it was.
func (s *set) revisionFor(ordinal int) *appsv1.ControllerRevision {
	var held int32
	if strategy := s.Spec.UpdateStrategy; strategy.RollingUpdate != nil {
		held = ptr.Deref(strategy.RollingUpdate.Partition, 0)
	} else if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType {
		held = s.Status.CurrentReplicas
	}
	if ordinal < s.first+int(held) {
		return s.current
	}
	return s.history.Latest
}

func (s *set) newPod(ordinal int) (*corev1.Pod, error) {
	revision := s.revisionFor(ordinal)
	template, err := workload.TemplateOf(revision)
	if err != nil {
		return nil, err
	}
	pod := workload.NewPod(s.StatefulSet, template)
	pod.Name = s.podName(ordinal)
	pod.Spec.Hostname, pod.Spec.Subdomain = pod.Name, s.Spec.ServiceName
	pod.Labels[appsv1.StatefulSetRevisionLabel] = revision.Name
	s.label(pod)

	var volumes []corev1.Volume
	for _, claim := range s.Spec.VolumeClaimTemplates {
		source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: s.claimName(claim, ordinal)}
		volumes = append(volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
		pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == claim.Name })
	}
	pod.Spec.Volumes = append(volumes, pod.Spec.Volumes...)
	return pod, nil
}

// label lets a Service select this one pod.
func (s *set) label(pod *corev1.Pod) {
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.StatefulSetPodNameLabel, pod.Name)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.PodIndexLabel, strconv.Itoa(s.ordinalOf(pod)))
}

func (s *set) createPod(ordinal int) (*corev1.Pod, error) {
	pod, err := s.newPod(ordinal)
	if err != nil {
		return nil, err
	}
	if err = s.createClaims(ordinal); err == nil {
		err = s.c.Create(pod)
	}
	if !apierrors.IsAlreadyExists(err) {
		s.report("Create", s.podName(ordinal), err)
	}
	return pod, err
}

// repair puts back a pod's identity labels, and brings its claims into line with the retention policy.
func (s *set) repair(pod *corev1.Pod) error {
	changed, err := s.applyRetention(pod)
	if err == nil && pod.Labels[appsv1.StatefulSetPodNameLabel] != pod.Name {
		pod, changed = pod.DeepCopy(), true
		s.label(pod)
		if err = s.c.Update(pod); err == nil {
			s.c.Say("UpdatePod", "Gave pod %s the labels that hold its name and ordinal.", pod.Name)
		}
	}
	if changed || err != nil {
		s.report("Update", pod.Name, err)
	}
	return err
}

func (s *set) deletePods(because string, pods ...*corev1.Pod) error {
	for _, pod := range pods {
		err := s.c.Delete(store.KeyOf(pod), metav1.DeleteOptions{})
		s.report("Delete", pod.Name, err)
		if err != nil {
			return err
		}
	}
	if len(pods) > 0 {
		s.c.Say("DeletePods", "Deleted %s, because %s.", workload.Pods(pods), because)
	}
	return nil
}

func (s *set) report(verb, pod string, err error) {
	if err != nil {
		s.c.Event(s.StatefulSet, corev1.EventTypeWarning, "Failed"+verb, "%s Pod %s in StatefulSet %s failed error: %v", verb, pod, s.Name, err)
		return
	}
	s.c.Event(s.StatefulSet, corev1.EventTypeNormal, "Successful"+verb, "%s Pod %s in StatefulSet %s successful", verb, pod, s.Name)
}
