// Package disruption keeps the status of each PodDisruptionBudget: how many of its pods may be
// evicted now. It stops nothing itself. The API server reads that number when it is asked to evict
// a pod, as by kubectl drain; deleting a pod does not ask.
package disruption

import (
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// deletionTimeout is how long a pod counts as disrupted if its deletion does not follow.
const deletionTimeout = 2 * time.Minute

var budgetKind = store.KeyFor[*policyv1.PodDisruptionBudget]("", "").GroupKind()

// Components returns the disruption controller.
func Components() []control.Component {
	return []control.Component{{
		Name: "disruption-controller", Process: control.ControllerManager, EventSource: "controllermanager",
		Watch: watch, Reconcile: reconcile,
	}}
}

func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *policyv1.PodDisruptionBudget:
		w.Wake(event.Key)
	case *corev1.Pod:
		w.WakeAll(budgetKind, object.Namespace)
		if old, _ := event.Old.(*corev1.Pod); staleCandidate(object) != nil || old != nil && staleCandidate(old) != nil {
			w.Wake(event.Key)
		}
	case *appsv1.Deployment, *appsv1.ReplicaSet, *appsv1.StatefulSet, *corev1.ReplicationController:
		if event.Old == nil || event.New == nil || event.Old.GetGeneration() != event.New.GetGeneration() {
			w.WakeAll(budgetKind, event.Key.Namespace)
		}
	}
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	switch object := c.Store.Object(key).(type) {
	case *policyv1.PodDisruptionBudget:
		return syncBudget(c, object)
	case *corev1.Pod:
		return clearStaleCondition(c, object)
	default:
		return nil
	}
}

func syncBudget(c *control.Context, budget *policyv1.PodDisruptionBudget) error {
	updated := budget.DeepCopy()
	status := &updated.Status
	allowed := metav1.Condition{Type: policyv1.DisruptionAllowedCondition, Status: metav1.ConditionFalse, LastTransitionTime: c.Timestamp()}
	pods, err := selectedPods(c.Store, budget)
	var want expectation
	if err == nil {
		want, err = expect(c.Store, budget, pods)
	}
	if err != nil {
		// With the numbers unknown, the safe answer to every eviction is no.
		status.DisruptionsAllowed, allowed.Reason, allowed.Message = 0, policyv1.SyncFailedReason, err.Error()
	} else {
		status.ObservedGeneration, status.ExpectedPods, status.DesiredHealthy = budget.Generation, want.pods, want.healthy
		status.DisruptedPods = stillDisrupted(c, budget, pods)
		status.CurrentHealthy = countHealthy(pods, status.DisruptedPods)
		status.DisruptionsAllowed, allowed.Reason = 0, policyv1.InsufficientPodsReason
		if want.pods > 0 && status.CurrentHealthy > want.healthy {
			status.DisruptionsAllowed = status.CurrentHealthy - want.healthy
			allowed.Status, allowed.Reason = metav1.ConditionTrue, policyv1.SufficientPodsReason
		}
	}
	allowed.ObservedGeneration = status.ObservedGeneration
	meta.SetStatusCondition(&status.Conditions, allowed)
	if equality.Semantic.DeepEqual(budget.Status, *status) {
		return nil
	}

	switch {
	case err != nil:
		c.Event(budget, corev1.EventTypeWarning, "CalculateExpectedPodCountFailed", "Failed to calculate the number of expected pods: %v", err)
		c.Fail("UpdateBudget", "Budget %s allows no evictions, because its pods cannot be counted: %v.", budget.Name, err)
	case len(pods) == 0:
		c.Event(budget, corev1.EventTypeNormal, "NoPods", "No matching pods found")
		c.Say("UpdateBudget", "Budget %s protects nothing, because no pod matches its selector.", budget.Name)
	default:
		explain(c, budget, *status, want)
	}
	return c.UpdateStatus(updated)
}

func explain(c *control.Context, budget *policyv1.PodDisruptionBudget, status policyv1.PodDisruptionBudgetStatus, want expectation) {
	say := c.Mention
	if status.DisruptionsAllowed != budget.Status.DisruptionsAllowed || status.ObservedGeneration != budget.Status.ObservedGeneration {
		say = c.Say
	}
	say("UpdateBudget", "Budget %s allows %s: it counts %s and needs %d.",
		budget.Name, control.Plural(status.DisruptionsAllowed, "eviction"), control.Plural(status.CurrentHealthy, "healthy pod"), status.DesiredHealthy)
	if want.unmanaged > 0 {
		c.Event(budget, corev1.EventTypeWarning, "UnmanagedPods", "Pods selected by this PodDisruptionBudget (selector: %v) were found to be unmanaged. "+
			"As a result, the status of the PDB cannot be calculated correctly, which may result in undefined behavior. "+
			`To account for these pods please set ".spec.minAvailable" field of the PDB to an integer value.`, budget.Spec.Selector)
		c.Note("Of its pods, %d have no controller to say how many there should be. Only a whole number in minAvailable counts those.", want.unmanaged)
	}
}

func selectedPods(objects *store.Store, budget *policyv1.PodDisruptionBudget) ([]*corev1.Pod, error) {
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(store.List[*corev1.Pod](objects, budget.Namespace), func(pod *corev1.Pod) bool {
		return !selector.Matches(labels.Set(pod.Labels))
	}), nil
}

// stillDisrupted returns the evictions that the API server has granted and not yet carried out.
func stillDisrupted(c *control.Context, budget *policyv1.PodDisruptionBudget, pods []*corev1.Pod) map[string]metav1.Time {
	disrupted := map[string]metav1.Time{}
	for _, name := range slices.Sorted(maps.Keys(budget.Status.DisruptedPods)) {
		i := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return pod.Name == name })
		if i < 0 || pods[i].DeletionTimestamp != nil {
			continue
		}
		granted := budget.Status.DisruptedPods[name]
		if left := granted.Add(deletionTimeout).Sub(c.Now()); left > 0 {
			disrupted[name] = granted
			c.Again(left)
		} else {
			// Kubernetes too prints the namespace twice.
			c.Event(pods[i], corev1.EventTypeWarning, "NotDeleted", "Pod was expected by PDB %s/%s to be deleted but it wasn't", budget.Namespace, budget.Namespace)
		}
	}
	return disrupted
}

func countHealthy(pods []*corev1.Pod, disrupted map[string]metav1.Time) int32 {
	var healthy int32
	for _, pod := range pods {
		if _, leaving := disrupted[pod.Name]; !leaving && pod.DeletionTimestamp == nil && podutil.IsPodReady(pod) {
			healthy++
		}
	}
	return healthy
}

// staleCandidate returns the DisruptionTarget condition of a pod that was marked for removal and is not being removed.
func staleCandidate(pod *corev1.Pod) *corev1.PodCondition {
	_, condition := podutil.GetPodCondition(&pod.Status, corev1.DisruptionTarget)
	if condition == nil || condition.Status != corev1.ConditionTrue || condition.Reason == corev1.PodReasonTerminationByKubelet ||
		pod.DeletionTimestamp != nil || podutil.IsPodTerminal(pod) {
		return nil
	}
	return condition
}

func clearStaleCondition(c *control.Context, pod *corev1.Pod) error {
	pod = pod.DeepCopy()
	condition := staleCandidate(pod)
	if condition == nil {
		return nil
	}
	if left := condition.LastTransitionTime.Add(deletionTimeout).Sub(c.Now()); left > 0 {
		c.Again(left)
		return nil
	}
	*condition = corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionFalse, ObservedGeneration: pod.Generation, LastTransitionTime: c.Timestamp()}
	c.Mention("UpdateStatus", "Cleared the DisruptionTarget condition of pod %s, because its deletion never came.", pod.Name)
	return c.UpdateStatus(pod)
}
