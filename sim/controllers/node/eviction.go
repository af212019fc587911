package node

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// quarantine is how long the pods of a missing node are left, in case it is only slow to appear.
const quarantine = time.Minute

// watchPlacement wakes a bound pod when it changes, and all those of a node that comes, goes or is tainted.
func watchPlacement(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Pod:
		if object.Spec.NodeName != "" {
			w.Wake(event.Key)
		}
	case *corev1.Node:
		if old, ok := event.Old.(*corev1.Node); ok && event.New != nil && reflect.DeepEqual(old.Spec.Taints, object.Spec.Taints) {
			return
		}
		for _, pod := range store.List[*corev1.Pod](w.Store, "") {
			if pod.Spec.NodeName == object.Name {
				w.Wake(store.KeyOf(pod))
			}
		}
	}
}

// noticed is when a controller first saw a pod in trouble.
type noticed struct {
	uid types.UID
	at  time.Time
}

// waited reports whether a pod has been in trouble for a span, and otherwise asks to be woken then.
func waited(c *control.Context, pod *corev1.Pod, span time.Duration) (over, first bool) {
	since, _ := control.Recall[noticed](c, store.KeyOf(pod))
	if first = since.uid != pod.UID; first {
		since = noticed{pod.UID, c.Now()}
		c.Remember(store.KeyOf(pod), since)
	}
	left := since.at.Add(span).Sub(c.Now())
	if left > 0 {
		c.Again(left)
	}
	return left <= 0, first
}

// reconcileTolerations evicts a pod that does not tolerate its node's NoExecute taints, or no longer does.
func reconcileTolerations(c *control.Context, key store.Key) error {
	c.CancelTimer()
	pod, _ := c.Store.Object(key).(*corev1.Pod)
	if pod == nil || pod.DeletionTimestamp != nil {
		c.Forget(key)
		return nil
	}
	taint, patience := leastTolerated(pod, store.Get[*corev1.Node](c.Store, "", pod.Spec.NodeName))
	if taint == nil {
		if _, pending := control.Recall[noticed](c, key); pending {
			c.Forget(key)
			c.Event(pod, corev1.EventTypeNormal, "TaintManagerEviction", "Cancelling deletion of Pod %s/%s", pod.Namespace, pod.Name)
			c.Say("CancelEviction", "Will not evict Pod %s after all, because its node's taint is gone.", pod.Name)
		}
		return nil
	}
	if over, first := waited(c, pod, patience); !over {
		if first && c.Step.Cause != 0 {
			c.Say("Wait", "Will evict Pod %s in %s, which is how long it tolerates the taint %s.", pod.Name, patience, taint.ToString())
		}
		return nil
	}
	c.Event(pod, corev1.EventTypeNormal, "TaintManagerEviction", "Marking for deletion Pod %s/%s", pod.Namespace, pod.Name)
	if err := disrupt(c, pod.DeepCopy(), "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint", nil); err != nil {
		return err
	}
	c.Say("Evict", "Deleted Pod %s, because it does not tolerate the taint %s on %s any longer.", pod.Name, taint.ToString(), pod.Spec.NodeName)
	return nil
}

// leastTolerated returns the NoExecute taint that the pod bears for the shortest time, if any is not borne for ever.
func leastTolerated(pod *corev1.Pod, node *corev1.Node) (worst *corev1.Taint, patience time.Duration) {
	if node == nil {
		return nil, 0
	}
	for _, taint := range node.Spec.Taints {
		if taint.Effect != corev1.TaintEffectNoExecute {
			continue
		}
		i := slices.IndexFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, false) })
		if i < 0 {
			return &taint, 0
		}
		if seconds := pod.Spec.Tolerations[i].TolerationSeconds; seconds != nil {
			if span := time.Duration(min(max(*seconds, 0), math.MaxInt32)) * time.Second; worst == nil || span < patience {
				worst, patience = &taint, span
			}
		}
	}
	return worst, patience
}

// reconcileOrphan deletes a pod whose node no longer exists, or is declared out of service.
// No kubelet is left to end its grace period.
func reconcileOrphan(c *control.Context, key store.Key) error {
	c.CancelTimer()
	pod, _ := c.Store.Object(key).(*corev1.Pod)
	if pod == nil || pod.Spec.NodeName == "" || ptr.Deref(pod.DeletionGracePeriodSeconds, 1) == 0 && podutil.IsPodTerminal(pod) {
		c.Forget(key)
		return nil
	}
	why := "no longer exists"
	if node := store.Get[*corev1.Node](c.Store, "", pod.Spec.NodeName); node != nil {
		c.Forget(key)
		outOfService := slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
		if !outOfService || pod.DeletionTimestamp == nil || status(node, corev1.NodeReady) == corev1.ConditionTrue {
			return nil
		}
		why = "is out of service"
	} else if over, _ := waited(c, pod, quarantine); !over {
		return nil
	}
	pod = pod.DeepCopy()
	if !podutil.IsPodTerminal(pod) {
		pod.Status.Phase = corev1.PodFailed
	}
	if err := disrupt(c, pod, "DeletionByPodGC", "PodGC: node "+why, new(int64(0))); err != nil {
		return err
	}
	c.Say("Collect", "Removed Pod %s, because its node, %s, %s.", pod.Name, pod.Spec.NodeName, why)
	return nil
}

// disrupt records on the caller's copy of a pod why it is being deleted, and deletes it.
func disrupt(c *control.Context, pod *corev1.Pod, reason, message string, grace *int64) error {
	pod.Status.Conditions = slices.DeleteFunc(pod.Status.Conditions, func(old corev1.PodCondition) bool { return old.Type == corev1.DisruptionTarget })
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: reason, Message: message,
		LastTransitionTime: c.Timestamp(), ObservedGeneration: pod.Generation,
	})
	patch, err := json.Marshal(map[string]any{"status": map[string]any{"phase": pod.Status.Phase, "conditions": pod.Status.Conditions}})
	if err != nil {
		return err
	}
	if err := c.Patch(store.KeyOf(pod), "status", types.MergePatchType, patch); err != nil {
		return err
	}
	return c.Delete(store.KeyOf(pod), metav1.DeleteOptions{GracePeriodSeconds: grace})
}
