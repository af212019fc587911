// Package replicaset keeps a number of identical pods alive, for a ReplicaSet and for its
// forerunner, the ReplicationController. It counts pods; it never updates one.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/replicaset/
package replicaset

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the ReplicaSet and ReplicationController controllers.
func Components() []control.Component {
	return []control.Component{
		{Name: "replicaset-controller", Process: control.ControllerManager, Watch: watch[*appsv1.ReplicaSet], Reconcile: reconcile},
		{Name: "replication-controller", Process: control.ControllerManager, Watch: watch[*corev1.ReplicationController], Reconcile: reconcile},
	}
}

func watch[T store.Object](w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case T:
		w.Wake(event.Key)
	case *corev1.Pod:
		workload.WakeClaimants[T](w, event)
	}
}

// set is what the two kinds have in common.
type set struct {
	object          store.Object
	replicas        int
	minReadySeconds int32
	template        *corev1.PodTemplateSpec
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	var s set
	switch object := c.Store.Object(key).(type) {
	case *appsv1.ReplicaSet:
		s = set{object, int(*object.Spec.Replicas), object.Spec.MinReadySeconds, &object.Spec.Template}
	case *corev1.ReplicationController:
		s = set{object, int(*object.Spec.Replicas), object.Spec.MinReadySeconds, object.Spec.Template}
	default:
		return nil
	}

	// A pod that has ended or is being deleted no longer counts, so it is replaced at once.
	active := slices.DeleteFunc(store.List[*corev1.Pod](c.Store, key.Namespace), func(pod *corev1.Pod) bool { return !controller.IsPodActive(pod) })
	pods, err := workload.Claim(c, s.object, active)
	if err != nil {
		return err
	}
	c.Note("Wanted %s matching %s, and saw %d.", control.Plural(s.replicas, "pod"), workload.Selector(s.object), len(pods))
	status := s.count(c, pods)

	switch {
	case s.object.GetDeletionTimestamp() != nil:
	case len(pods) < s.replicas:
		err = s.scaleUp(c, len(pods))
	case len(pods) > s.replicas:
		err = s.scaleDown(c, pods)
	}
	if statusErr := s.updateStatus(c, status, err); statusErr != nil {
		return statusErr
	}
	return err
}

// scaleUp stops at the first pod that is refused, since the rest would be refused too.
func (s set) scaleUp(c *control.Context, had int) error {
	var created []*corev1.Pod
	var err error
	for had+len(created) < s.replicas && workload.MayCreate(c) {
		pod := workload.NewPod(s.object, s.template)
		if err = workload.CreatePod(c, s.object, pod); err != nil {
			break
		}
		created = append(created, pod)
	}
	if len(created) > 0 {
		c.Say("CreatePods", "Created %s, because %s wants %d and had %d.", workload.Pods(created), store.KeyOf(s.object), s.replicas, had)
	}
	if err != nil {
		return workload.CreateFailed(c, s.object, err)
	}
	return nil
}

func (s set) scaleDown(c *control.Context, pods []*corev1.Pod) error {
	surplus := inDeletionOrder(c, s.object, pods)[:len(pods)-s.replicas]
	if err := workload.DeletePods(c, s.object, surplus...); err != nil {
		return err
	}
	c.Say("DeletePods", "Deleted %s, because %s wants %d and had %d.", workload.Pods(surplus), store.KeyOf(s.object), s.replicas, len(pods))
	if s.replicas > 0 {
		c.Note("First to go are pods without a node, then those not running or not ready, those with a lower deletion cost, those on a crowded node, and the youngest.")
	}
	return nil
}
