package replicaset

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// count returns the status that the pods add up to, without its conditions.
func (s set) count(c *control.Context, pods []*corev1.Pod) appsv1.ReplicaSetStatus {
	terminating := controller.FilterTerminatingPods(store.List[*corev1.Pod](c.Store, s.object.GetNamespace()))
	status := appsv1.ReplicaSetStatus{
		ObservedGeneration:  s.object.GetGeneration(),
		Replicas:            int32(len(pods)),
		TerminatingReplicas: new(int32(len(controller.FilterClaimedPods(s.object, workload.Selector(s.object), terminating)))),
	}
	allLabels := labels.SelectorFromValidatedSet(s.template.Labels)
	for _, pod := range pods {
		if allLabels.Matches(labels.Set(pod.Labels)) {
			status.FullyLabeledReplicas++
		}
		if podutil.IsPodReady(pod) {
			status.ReadyReplicas++
		}
		if workload.Available(c, pod, s.minReadySeconds) {
			status.AvailableReplicas++
		}
	}
	return status
}

// updateStatus writes the counts. A ReplicaFailure condition keeps the first failure's message until scaling works again.
func (s set) updateStatus(c *control.Context, status appsv1.ReplicaSetStatus, failure error) error {
	conditions := func(old []appsv1.ReplicaSetCondition) []appsv1.ReplicaSetCondition {
		isFailure := func(condition appsv1.ReplicaSetCondition) bool {
			return condition.Type == appsv1.ReplicaSetReplicaFailure
		}
		if failure == nil {
			return slices.DeleteFunc(old, isFailure)
		}
		if slices.ContainsFunc(old, isFailure) {
			return old
		}
		reason := controller.FailedCreatePodReason
		if int(status.Replicas) > s.replicas {
			reason = controller.FailedDeletePodReason
		}
		return append(old, appsv1.ReplicaSetCondition{
			Type: appsv1.ReplicaSetReplicaFailure, Status: corev1.ConditionTrue,
			Reason: reason, Message: failure.Error(), LastTransitionTime: c.Timestamp(),
		})
	}

	var updated store.Object
	switch object := s.object.(type) {
	case *appsv1.ReplicaSet:
		if status.Conditions = conditions(slices.Clone(object.Status.Conditions)); equality.Semantic.DeepEqual(status, object.Status) {
			return nil
		}
		object = object.DeepCopy()
		object.Status, updated = status, object
	case *corev1.ReplicationController:
		if status.Conditions = conditions(conditionsOf(object)); equality.Semantic.DeepEqual(controllerStatus(status), object.Status) {
			return nil
		}
		object = object.DeepCopy()
		object.Status, updated = controllerStatus(status), object
	}
	if err := c.UpdateStatus(updated); err != nil {
		return err
	}
	c.Mention("UpdateStatus", "Recorded that %s has %s (%d ready)%s.",
		store.KeyOf(updated), control.Plural(status.Replicas, "pod"), status.ReadyReplicas, workload.Terminating(status.TerminatingReplicas))
	return nil
}

func conditionsOf(rc *corev1.ReplicationController) []appsv1.ReplicaSetCondition {
	var conditions []appsv1.ReplicaSetCondition
	for _, old := range rc.Status.Conditions {
		conditions = append(conditions, appsv1.ReplicaSetCondition{
			Type: appsv1.ReplicaSetConditionType(old.Type), Status: old.Status,
			Reason: old.Reason, Message: old.Message, LastTransitionTime: old.LastTransitionTime,
		})
	}
	return conditions
}

// controllerStatus is a status as a ReplicationController has it, which does not count terminating pods.
func controllerStatus(status appsv1.ReplicaSetStatus) corev1.ReplicationControllerStatus {
	result := corev1.ReplicationControllerStatus{
		ObservedGeneration: status.ObservedGeneration, Replicas: status.Replicas, FullyLabeledReplicas: status.FullyLabeledReplicas,
		ReadyReplicas: status.ReadyReplicas, AvailableReplicas: status.AvailableReplicas,
	}
	for _, condition := range status.Conditions {
		result.Conditions = append(result.Conditions, corev1.ReplicationControllerCondition{
			Type: corev1.ReplicationControllerConditionType(condition.Type), Status: condition.Status,
			Reason: condition.Reason, Message: condition.Message, LastTransitionTime: condition.LastTransitionTime,
		})
	}
	return result
}
