package kubelet

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/container"
	"glassplane/sim/store"
)

// graceMin is what a container gets between SIGTERM and SIGKILL, however little time is left.
const graceMin = 2 * time.Second

// stopping is how far the stopping of a container has got.
type stopping struct {
	// deadline is zero for a container that is not being stopped.
	deadline  time.Time
	preStop   hook
	signalled time.Time
}

func seconds[N int32 | int64](count N) time.Duration {
	return time.Duration(min(int64(count), 1<<32)) * time.Second
}

func (w *podWorker) grace() time.Duration {
	return seconds(ptr.Deref(w.pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds))
}

// terminate stops the containers of a deleted pod, and then gives it its last phase.
func (w *podWorker) terminate() {
	if !w.stopAll(w.pod.DeletionTimestamp.Time, "is being deleted") {
		return
	}
	w.pod.Status.Phase = corev1.PodSucceeded
	for _, c := range w.containers() {
		if c.status.State.Waiting != nil {
			c.status.State = corev1.ContainerState{Terminated: cmp.Or(c.status.LastTerminationState.Terminated, lost("when the pod was terminated"))}
		}
		if ended := c.status.State.Terminated; !c.init && !c.ephemeral && (ended == nil || ended.ExitCode != 0) {
			w.pod.Status.Phase = corev1.PodFailed
		}
	}
	w.Mention("ContainerExited", "Saw that no container of Pod %s is running any more.", w.pod.Name)
}

func lost(when string) *corev1.ContainerStateTerminated {
	return &corev1.ContainerStateTerminated{
		ExitCode: container.StatusKilled, Reason: "ContainerStatusUnknown", Message: "The container could not be located " + when,
	}
}

// stopAll takes the pod's containers towards their end, and reports whether none is left running.
// Sidecars go last, in the reverse of the order they started in.
func (w *podWorker) stopAll(deadline time.Time, why string) bool {
	containers, othersRun := w.containers(), false
	for _, c := range slices.Backward(containers) {
		if c.running() && w.sawExit(c) {
			w.Note("%s exited with status %d.", c.title(), c.status.State.Terminated.ExitCode)
		}
		if !c.running() {
			continue
		}
		if c.stop.deadline.IsZero() && w.Step.Action != "StopContainers" {
			w.Say("StopContainers", "Saw that Pod %s %s, and began to stop its containers.", w.pod.Name, why)
		}
		w.beginStop(c, deadline, "Stopping container "+c.Name)
		w.continueStop(c, c.sidecar() && othersRun)
		othersRun = true
	}
	return !othersRun
}

// beginStop starts the preStop hook. Asked again, it can only bring the deadline forward.
func (w *podWorker) beginStop(c podContainer, deadline time.Time, message string) {
	if !c.stop.deadline.IsZero() {
		if deadline.Before(c.stop.deadline) {
			c.stop.deadline = deadline
		}
		return
	}
	c.stop.deadline = deadline
	w.containerEvent(c, corev1.EventTypeNormal, "Killing", "%s", message)
	if c.Lifecycle != nil && c.Lifecycle.PreStop != nil && deadline.After(w.Now()) {
		c.stop.preStop = w.startHook(c, c.Lifecycle.PreStop)
		w.Say("StopContainers", "Ran the preStop hook of %s, which comes before any signal.", c)
	}
}

// continueStop sends SIGTERM once the hook is over and it is the container's turn, and SIGKILL at the deadline.
func (w *podWorker) continueStop(c podContainer, waitsItsTurn bool) {
	s := &c.stop
	if s.signalled.IsZero() {
		done, problem := w.hookEnded(c, &s.preStop)
		if problem != "" {
			w.containerEvent(c, corev1.EventTypeWarning, "FailedPreStopHook", "PreStopHook failed")
			w.Note("The preStop hook failed: %s", problem)
		}
		if (!done || waitsItsTurn) && !w.due(s.deadline) {
			return
		}
		s.signalled = w.Now()
		if w.Step.Summary == "" {
			w.Say("StopContainers", "Sent SIGTERM to %s of Pod %s.", c, w.pod.Name)
		} else {
			w.Say("StopContainers", "Sent SIGTERM to %s.", c)
		}
		if !w.Runtime.Terminate(w.stored, c.Name) {
			w.Say("StopContainers", "Its process ignores that signal, so it runs on until the grace period ends.")
		}
		w.Note("CRI StopContainer sends SIGTERM, and SIGKILL if the container is still there after the grace period.")
	}
	if w.due(s.deadline) && w.due(s.signalled.Add(graceMin)) {
		w.Runtime.Kill(w.stored, c.Name)
		w.Say("StopContainers", "Sent SIGKILL to %s of Pod %s, because its grace period is over.", c, w.pod.Name)
		w.Step.Minor = c.crashes() > 1
		w.Again(0)
	}
}

// killAll ends every container at once.
func (w *podWorker) killAll() {
	for _, c := range w.containers() {
		if w.Runtime.Kill(w.stored, c.Name); c.running() {
			w.sawExit(c)
		}
	}
}

// remove ends the grace period of a deleted pod that has stopped.
func (w *podWorker) remove() error {
	if ptr.Deref(w.pod.DeletionGracePeriodSeconds, 0) == 0 {
		return nil // Only finalizers hold it now.
	}
	options := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(w.pod.UID))}
	if err := w.Delete(store.KeyOf(w.pod), options); err != nil {
		return err
	}
	w.Say("RemovePod", "Tore down the sandbox and volumes of Pod %s, and told the API server that it can go.", w.pod.Name)
	w.Note("CRI StopPodSandbox called CNI DEL, which freed the pod's address.")
	return nil
}
