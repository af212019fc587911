package workload

import (
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// createsPerSecond is the burst that a real controller's client allows. It keeps each step small,
// and makes time pass when pods vanish as fast as they are made.
const createsPerSecond = 30

// pace is how many objects a controller has created in one second of the clock.
type pace struct {
	second time.Time
	count  int
}

// MayCreate spends one of this second's creates. If none is left, it has the key looked at again in the next.
func MayCreate(c *control.Context) bool {
	spent, _ := control.Recall[pace](c, store.Key{})
	if second := c.Timestamp().Time; !spent.second.Equal(second) {
		spent = pace{second: second}
	}
	if spent.count == createsPerSecond {
		c.Note("A controller creates at most %d objects a second; the rest follow.", createsPerSecond)
		c.Again(spent.second.Add(time.Second).Sub(c.Now()))
		return false
	}
	spent.count++
	c.Remember(store.Key{}, spent)
	return true
}

// NewPod returns a pod made from the template, controlled by the owner and to be named after it.
func NewPod(owner store.Object, template *corev1.PodTemplateSpec) *corev1.Pod {
	pod, _ := controller.GetPodFromTemplate(template, owner, ControllerRef(owner)) // It fails only on an owner without metadata.
	pod.Namespace = owner.GetNamespace()
	return pod
}

// CreatePod creates a pod, and reports the outcome as an event of its owner.
func CreatePod(c *control.Context, owner store.Object, pod *corev1.Pod) error {
	if len(pod.Labels) == 0 {
		return errors.New("unable to create pods, no labels")
	}
	err := c.Create(pod)
	switch {
	case err == nil:
		c.Event(owner, corev1.EventTypeNormal, controller.SuccessfulCreatePodReason, "Created pod: %s", pod.Name)
	case !NamespaceIsEnding(err):
		c.Event(owner, corev1.EventTypeWarning, controller.FailedCreatePodReason, "Error creating: %v", err)
	}
	return err
}

// CreateFailed tells of a pod that was refused, and returns the error to retry with.
// There is none if the namespace is being deleted, since the owner is about to go too.
func CreateFailed(c *control.Context, owner store.Object, err error) error {
	c.Fail("CreatePods", "Could not create a pod for %s: %v.", store.KeyOf(owner), err)
	if NamespaceIsEnding(err) {
		return nil
	}
	return err
}

// NamespaceIsEnding reports whether a create was refused because its namespace is being deleted.
func NamespaceIsEnding(err error) bool {
	return apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause)
}

// DeletePods deletes pods until one is refused, and reports each outcome as an event of their owner.
func DeletePods(c *control.Context, owner store.Object, pods ...*corev1.Pod) error {
	for _, pod := range pods {
		err := c.Delete(store.KeyOf(pod), metav1.DeleteOptions{})
		switch {
		case err == nil:
			c.Event(owner, corev1.EventTypeNormal, controller.SuccessfulDeletePodReason, "Deleted pod: %s", pod.Name)
		case !apierrors.IsNotFound(err):
			c.Event(owner, corev1.EventTypeWarning, controller.FailedDeletePodReason, "Error deleting: %v", err)
			c.Fail("DeletePods", "Could not delete pod %s: %v.", pod.Name, err)
			return errors.New("unable to delete pods: " + err.Error())
		}
	}
	return nil
}

// Available reports whether a pod has been ready for minReadySeconds.
// If only time is missing, it has the key looked at again when that is up.
func Available(c *control.Context, pod *corev1.Pod, minReadySeconds int32) bool {
	if !podutil.IsPodReady(pod) {
		return false
	}
	if minReadySeconds == 0 {
		return true
	}
	since := podutil.GetPodReadyCondition(pod.Status).LastTransitionTime
	wait := since.Add(Seconds(minReadySeconds)).Sub(c.Now())
	if wait > 0 {
		c.Again(wait)
	}
	return wait <= 0 && !since.IsZero()
}

// Seconds turns a field that counts seconds into a duration, of at most a century so that it cannot overflow.
func Seconds[N int32 | int64](count N) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	return time.Duration(min(int64(count), century)) * time.Second
}
