package job

import (
	"fmt"
	"slices"
	"sort"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/controller"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
)

// createsMax bounds what one look considers, whatever spec.parallelism says.
const createsMax = 500

// manage keeps as many pods running as parallelism allows and the remaining work needs.
func (r *run) manage() error {
	wanted := int(*r.Spec.Parallelism)
	switch {
	case r.suspended():
		wanted = 0
	case r.Spec.Completions != nil:
		wanted = max(min(wanted, int(*r.Spec.Completions)-r.succeeded), 0)
	case r.succeeded > 0:
		wanted = len(r.active) // The shared queue is empty: the rest finish what they have.
	}
	if surplus := r.surplus(wanted); len(surplus) > 0 {
		return r.deletePods(surplus, wanted)
	}
	missing := wanted - len(r.active)
	if r.waitsForTermination() {
		missing -= int(controller.CountTerminatingPods(r.pods))
	}
	return r.createPods(min(max(missing, 0), createsMax))
}

// surplus returns the active pods that have no index of their own to work on, and those beyond the number wanted.
func (r *run) surplus(wanted int) []*corev1.Pod {
	pods := slices.Clone(r.active)
	sort.Stable(controller.ActivePods(pods))
	var surplus []*corev1.Pod
	kept, seen := 0, map[int]bool{-1: true}
	for _, pod := range slices.Backward(pods) { // Those that have got furthest come first.
		if index := r.indexOf(pod); kept == wanted || r.indexed() && seen[index] {
			surplus = append(surplus, pod)
		} else {
			kept, seen[index] = kept+1, true
		}
	}
	return surplus
}

// deletePods removes the finalizers first, because a pod that the Job itself takes back has not failed.
func (r *run) deletePods(pods []*corev1.Pod, wanted int) error {
	if err := untrack(r.c, pods...); err != nil {
		return err
	}
	if err := workload.DeletePods(r.c, r.stored, pods...); err != nil {
		return err
	}
	because := fmt.Sprintf("Job %s has work for only %d", r.Name, min(wanted, len(r.active)-len(pods)))
	if r.suspended() {
		because = "a suspended Job keeps none running"
	}
	r.c.Say("DeletePods", "Deleted %s, because %s.", workload.Pods(pods), because)
	return nil
}

func (r *run) createPods(count int) error {
	slots := make([]int, count)
	if r.indexed() {
		slots = r.pendingIndexes(count)
	}
	var created []*corev1.Pod
	var err error
	for _, index := range slots {
		if waitUntil(r.c, r.retryTime(index)) {
			continue
		}
		if !workload.MayCreate(r.c) {
			break
		}
		pod := r.newPod(index)
		if err = workload.CreatePod(r.c, r.stored, pod); err != nil {
			break
		}
		created = append(created, pod)
	}

	switch {
	case len(created) > 0:
		r.c.Say("CreatePods", "Created %s, because %s.", workload.Pods(created), r.need())
	case len(slots) > 0 && r.c.Step.Summary != "" && r.retryTime(slots[0]).After(r.c.Now()):
		r.c.Say("BackOff", "The next try is in %s; the wait doubles with each failure.", r.retryTime(slots[0]).Sub(r.c.Now()).Round(time.Second))
	}
	if err == nil || workload.CreateFailed(r.c, r.stored, err) == nil {
		r.backoff.refusals = 0
		return nil
	}
	// The Job controller has a back-off of its own for refusals, which is shorter than the usual one.
	wait := doubled(refusalBackoffFirst, r.backoff.refusals, refusalBackoffMax)
	r.c.Again(wait)
	r.c.Note("It will try again in %s.", wait)
	r.c.Step.Minor = r.backoff.refusals > 0
	r.backoff.refusals++
	return nil
}

func (r *run) need() string {
	switch {
	case r.backoff.failures > 0 && r.Spec.BackoffLimitPerIndex == nil:
		return fmt.Sprintf("Job %s tries again after %s", r.Name, control.Plural(r.backoff.failures, "failure"))
	case r.Spec.Completions != nil && *r.Spec.Completions == 1:
		return fmt.Sprintf("Job %s needs one to succeed", r.Name)
	case r.Spec.Completions == nil:
		return fmt.Sprintf("Job %s runs %d at a time until one succeeds", r.Name, *r.Spec.Parallelism)
	default:
		return fmt.Sprintf("Job %s still needs %d to succeed and runs up to %d at a time", r.Name, int(*r.Spec.Completions)-r.succeeded, *r.Spec.Parallelism)
	}
}

func (r *run) newPod(index int) *corev1.Pod {
	pod := workload.NewPod(r.stored, &r.Spec.Template)
	if !tracked(pod) {
		pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
	}
	if r.indexed() {
		r.assignIndex(pod, index)
	}
	return pod
}
