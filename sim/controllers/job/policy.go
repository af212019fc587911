package job

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// ruleFor returns what the first matching rule of the podFailurePolicy does about a failed pod, and why it matched.
func (r *run) ruleFor(pod *corev1.Pod) (action batchv1.PodFailurePolicyAction, message string) {
	for i, rule := range ptr.Deref(r.Spec.PodFailurePolicy, batchv1.PodFailurePolicy{}).Rules {
		if match := matchRule(rule, pod); match != "" {
			return rule.Action, fmt.Sprintf("%s matching %s rule at index %d", match, rule.Action, i)
		}
	}
	return batchv1.PodFailurePolicyActionCount, ""
}

func (r *run) countsAsFailure(pod *corev1.Pod) bool {
	action, _ := r.ruleFor(pod)
	return action != batchv1.PodFailurePolicyActionIgnore
}

// matchRule describes what in a pod's status a rule matches, if anything.
func matchRule(rule batchv1.PodFailurePolicyRule, pod *corev1.Pod) string {
	if codes := rule.OnExitCodes; codes != nil {
		for _, container := range slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses) {
			exit := container.State.Terminated
			if exit == nil || exit.ExitCode == 0 || ptr.Deref(codes.ContainerName, container.Name) != container.Name {
				continue
			}
			if slices.Contains(codes.Values, exit.ExitCode) == (codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn) {
				return fmt.Sprintf("Container %s for pod %s/%s failed with exit code %d", container.Name, pod.Namespace, pod.Name, exit.ExitCode)
			}
		}
	}
	for _, condition := range pod.Status.Conditions {
		if slices.Contains(rule.OnPodConditions, batchv1.PodFailurePolicyOnPodConditionsPattern{Type: condition.Type, Status: condition.Status}) {
			return fmt.Sprintf("Pod %s/%s has condition %s", pod.Namespace, pod.Name, condition.Type)
		}
	}
	return ""
}

// successRule returns the first rule of the successPolicy that the completed indexes meet.
func (r *run) successRule() (int, bool) {
	for i, rule := range ptr.Deref(r.Spec.SuccessPolicy, batchv1.SuccessPolicy{}).Rules {
		relevant := indexes{{0, int(*r.Spec.Completions)}}
		if rule.SucceededIndexes != nil {
			relevant = parseIndexes(*rule.SucceededIndexes, int(*r.Spec.Completions))
		}
		needed := int(ptr.Deref(rule.SucceededCount, int32(relevant.count())))
		if have := r.completedIndexes.countShared(relevant); have > 0 && have >= needed {
			return i, true
		}
	}
	return 0, false
}
