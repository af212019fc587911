package kubelet

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
)

const (
	shutdownTime  = time.Second
	exitSignalled = 128 + 15
	exitKilled    = 128 + 9
)

// terminate signals the containers of a deleted pod and then, in a later step, sees them end.
func (w *podWorker) terminate() {
	var running []container
	for _, c := range w.containers() {
		if c.status.State.Running != nil {
			running = append(running, c)
		}
	}
	if !w.signalled && len(running) > 0 {
		w.signalled = true
		for _, c := range running {
			w.containerEvent(c, corev1.EventTypeNormal, "Killing", "Stopping container %s", c.Name)
		}
		w.Say("StopContainers", "Saw that Pod %s is being deleted, and sent SIGTERM to its containers.", w.pod.Name)
		w.busyFor(min(shutdownTime, w.pod.DeletionTimestamp.Sub(w.Now())))
		return
	}

	// A server shuts down cleanly. Work that was meant to run to its end has been cut short.
	var code int32
	if w.pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
		code = exitSignalled
	}
	w.stopContainers(code)
	w.pod.Status.Phase = corev1.PodSucceeded
	for _, c := range w.containers() {
		if c.status.State.Waiting != nil {
			c.status.State = corev1.ContainerState{Terminated: cmp.Or(c.status.LastTerminationState.Terminated, &corev1.ContainerStateTerminated{
				ExitCode: exitKilled, Reason: "ContainerStatusUnknown", Message: "The container could not be located when the pod was terminated",
			})}
		}
		if ended := c.status.State.Terminated; !c.init && (ended == nil || ended.ExitCode != 0) {
			w.pod.Status.Phase = corev1.PodFailed
		}
	}
	w.Mention("ContainerExited", "Saw that no container of Pod %s is running any more.", w.pod.Name)
}

func (w *podWorker) stopContainers(code int32) {
	for _, c := range w.containers() {
		if c.status.State.Running != nil {
			w.exit(c, code)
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
	return nil
}
