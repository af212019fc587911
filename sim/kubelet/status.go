package kubelet

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// summarize works out the pod's phase and conditions from its containers.
func (w *podWorker) summarize() {
	status := &w.pod.Status
	status.ObservedGeneration = w.pod.Generation
	if status.Phase == corev1.PodFailed && len(status.ContainerStatuses) == 0 {
		return // It was refused, and never had containers.
	}
	if address := w.hostIP(); address != "" {
		status.HostIP, status.HostIPs = address, []corev1.HostIP{{IP: address}}
	}
	containers := w.containers()
	// A pod ends only once all its containers have.
	if phase := w.phase(containers); !podutil.IsPodTerminal(w.pod) && (!podutil.IsPodPhaseTerminal(phase) || !slices.ContainsFunc(containers, podContainer.running)) {
		status.Phase = phase
	}

	var incomplete, unready []string
	for _, c := range containers {
		if c.init && !c.done() && !w.initialized() {
			incomplete = append(incomplete, c.Name)
		}
		if !c.runsOnce() && !c.ephemeral && !c.status.Ready {
			unready = append(unready, c.Name)
		}
	}
	initialized := conditionUnless(corev1.PodInitialized, "ContainersNotInitialized", "containers with incomplete status", incomplete)
	containersReady := conditionUnless(corev1.ContainersReady, "ContainersNotReady", "containers with unready status", unready)
	switch status.Phase {
	case corev1.PodSucceeded:
		initialized.Reason = "PodCompleted"
		containersReady = corev1.PodCondition{Type: corev1.ContainersReady, Status: corev1.ConditionFalse, Reason: "PodCompleted"}
	case corev1.PodFailed:
		containersReady = corev1.PodCondition{Type: corev1.ContainersReady, Status: corev1.ConditionFalse, Reason: "PodFailed"}
	}
	sandbox := corev1.PodCondition{Type: corev1.PodReadyToStartContainers, Status: corev1.ConditionFalse}
	if w.hasSandbox() && !podutil.IsPodTerminal(w.pod) {
		sandbox.Status = corev1.ConditionTrue
	}
	w.setConditions(sandbox, initialized, w.readyCondition(containersReady), containersReady,
		corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue})
}

// initialized reports whether the init containers have all had their turn.
func (w *podWorker) initialized() bool {
	_, condition := podutil.GetPodCondition(&w.stored.Status, corev1.PodInitialized)
	return condition != nil && condition.Status == corev1.ConditionTrue
}

// finished reports whether nothing is left to run but sidecars and ephemeral containers.
func (w *podWorker) finished() bool { return podutil.IsPodPhaseTerminal(w.phase(w.containers())) }

func (w *podWorker) phase(containers []podContainer) corev1.PodPhase {
	phase, alive := corev1.PodSucceeded, false
	for _, c := range containers {
		ended := c.status.State.Terminated
		final := ended != nil && !w.restarts(c)
		switch {
		case c.init && final && ended.ExitCode != 0:
			return corev1.PodFailed
		case c.init, c.ephemeral:
		case c.status.ContainerID == "":
			return corev1.PodPending
		case !final:
			alive = true
		case ended.ExitCode != 0:
			phase = corev1.PodFailed
		}
	}
	if alive {
		return corev1.PodRunning
	}
	return phase
}

func conditionUnless(conditionType corev1.PodConditionType, reason, message string, names []string) corev1.PodCondition {
	if len(names) == 0 {
		return corev1.PodCondition{Type: conditionType, Status: corev1.ConditionTrue}
	}
	return corev1.PodCondition{Type: conditionType, Status: corev1.ConditionFalse, Reason: reason, Message: fmt.Sprintf("%s: %s", message, names)}
}

// readyCondition is true once the containers are ready and every readiness gate is open.
func (w *podWorker) readyCondition(containersReady corev1.PodCondition) corev1.PodCondition {
	ready := containersReady
	ready.Type = corev1.PodReady
	var closed []string
	for _, gate := range w.pod.Spec.ReadinessGates {
		if _, condition := podutil.GetPodCondition(&w.pod.Status, gate.ConditionType); condition == nil {
			closed = append(closed, fmt.Sprintf("corresponding condition of pod readiness gate %q does not exist.", gate.ConditionType))
		} else if condition.Status != corev1.ConditionTrue {
			closed = append(closed, fmt.Sprintf("the status of pod readiness gate %q is not \"True\", but %v", gate.ConditionType, condition.Status))
		}
	}
	if ready.Status == corev1.ConditionTrue && len(closed) > 0 {
		ready.Status, ready.Reason, ready.Message = corev1.ConditionFalse, "ReadinessGatesNotReady", strings.Join(closed, ", ")
	}
	return ready
}

// setConditions replaces the kubelet's own conditions, and keeps everyone else's ahead of them.
func (w *podWorker) setConditions(own ...corev1.PodCondition) {
	status := &w.pod.Status
	for i := range own {
		own[i].LastTransitionTime, own[i].ObservedGeneration = w.Timestamp(), w.pod.Generation
		if _, old := podutil.GetPodCondition(status, own[i].Type); old != nil && old.Status == own[i].Status {
			own[i].LastTransitionTime = old.LastTransitionTime
		}
	}
	others := slices.DeleteFunc(status.Conditions, func(old corev1.PodCondition) bool {
		return slices.ContainsFunc(own, func(condition corev1.PodCondition) bool { return condition.Type == old.Type })
	})
	status.Conditions = append(others, own...)
}
