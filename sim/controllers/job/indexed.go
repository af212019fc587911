package job

import (
	"fmt"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/storage/names"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/utils/ptr"
)

const indexVariable = "JOB_COMPLETION_INDEX"

// indexOf returns a pod's completion index, or -1 if it has none that the Job needs.
func (r *run) indexOf(pod *corev1.Pod) int {
	index, err := strconv.Atoi(pod.Annotations[batchv1.JobCompletionIndexAnnotation])
	if err != nil || !r.indexed() || index < 0 || index >= int(*r.Spec.Completions) {
		return -1
	}
	return index
}

// tallyIndexes records which indexes the pods that have just ended, earliest first, completed or used up.
func (r *run) tallyIndexes(ended []*corev1.Pod) {
	completions, perIndex := int(*r.Spec.Completions), r.Spec.BackoffLimitPerIndex
	r.completedIndexes = parseIndexes(r.Status.CompletedIndexes, completions)
	r.failedIndexes = parseIndexes(ptr.Deref(r.Status.FailedIndexes, ""), completions)
	for _, pod := range ended {
		index := r.indexOf(pod)
		action, _ := r.ruleFor(pod)
		failures, _ := earlierFailures(pod)
		switch {
		case r.completedIndexes.has(index) || r.failedIndexes.has(index):
		case pod.Status.Phase == corev1.PodSucceeded:
			r.completedIndexes = r.completedIndexes.with(single(index))
		case perIndex == nil || action == batchv1.PodFailurePolicyActionIgnore:
		case action == batchv1.PodFailurePolicyActionFailIndex || failures >= int(*perIndex):
			r.failedIndexes = r.failedIndexes.with(single(index))
			r.c.Say("FailIndex", "Gave up on index %d of Job %s.", index, r.Name)
		}
	}
	r.Status.CompletedIndexes, r.Status.Succeeded = r.completedIndexes.String(), int32(r.completedIndexes.count())
	if perIndex == nil {
		return
	}

	r.Status.FailedIndexes = new(r.failedIndexes.String())
	r.lastAttempts = map[int]*corev1.Pod{}
	taken := r.takenIndexes(r.active)
	for _, pod := range ended {
		if index := r.indexOf(pod); !taken.has(index) {
			r.lastAttempts[index] = pod
		}
	}
}

// takenIndexes returns the indexes that need no new pod: those that are finished, and those of the given pods.
func (r *run) takenIndexes(pods []*corev1.Pod) indexes {
	spans := slices.Clone(r.failedIndexes)
	for _, pod := range pods {
		if index := r.indexOf(pod); index >= 0 {
			spans = append(spans, single(index))
		}
	}
	return r.completedIndexes.with(spans...)
}

// pendingIndexes returns the lowest indexes that need a pod, at most count of them.
func (r *run) pendingIndexes(count int) []int {
	running := r.active
	if r.waitsForTermination() {
		running = slices.Concat(running, controller.FilterTerminatingPods(r.pods))
	}
	taken := r.takenIndexes(running)
	var pending []int
	for index := taken.nextFree(0); index < int(*r.Spec.Completions) && len(pending) < count; index = taken.nextFree(index + 1) {
		pending = append(pending, index)
	}
	return pending
}

// earlierFailures reads how often a pod's index had failed before it, counted and ignored.
func earlierFailures(pod *corev1.Pod) (counted, ignored int) {
	read := func(annotation string) int {
		count, _ := strconv.ParseUint(pod.Annotations[annotation], 10, 31) // Absent or malformed is none.
		return int(count)
	}
	return read(batchv1.JobIndexFailureCountAnnotation), read(batchv1.JobIndexIgnoredFailureCountAnnotation)
}

// assignIndex tells a new pod which part of the work is its own: in its name, hostname, metadata and environment.
func (r *run) assignIndex(pod *corev1.Pod, index int) {
	number := strconv.Itoa(index)
	pod.Spec.Hostname = r.Name + "-" + number
	pod.GenerateName = fmt.Sprintf("%s-%s-", r.Name[:min(len(r.Name), names.MaxGeneratedNameLength-len(number)-2)], number)
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, number)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, number)

	label := &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + batchv1.JobCompletionIndexAnnotation + "']"}
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i, container := range containers {
			if !slices.ContainsFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == indexVariable }) {
				containers[i].Env = append(containers[i].Env, corev1.EnvVar{Name: indexVariable, ValueFrom: &corev1.EnvVarSource{FieldRef: label.DeepCopy()}})
			}
		}
	}

	if r.Spec.BackoffLimitPerIndex == nil {
		return
	}
	var counted, ignored int
	if last := r.lastAttempts[index]; last != nil {
		if counted, ignored = earlierFailures(last); r.countsAsFailure(last) {
			counted++
		} else {
			ignored++
		}
	}
	pod.Annotations[batchv1.JobIndexFailureCountAnnotation] = strconv.Itoa(counted)
	if ignored > 0 {
		pod.Annotations[batchv1.JobIndexIgnoredFailureCountAnnotation] = strconv.Itoa(ignored)
	}
}
