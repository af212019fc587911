package kubelet

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/kubelet/util/format"

	"glassplane/sim/container"
	"glassplane/sim/images"
)

const (
	// relistTime is how often the kubelet looks at the runtime, and so the least that a container is seen to run.
	relistTime = time.Second
	// exitShown is how long Error or Completed stands before the next sync calls it a back-off.
	exitShown = 2 * time.Second
	// forgivenAfter is how long a container must run for its back-off to begin again.
	forgivenAfter = 10 * time.Minute
)

// tend looks after a running container: its end, its postStart hook, a new image, and its probes.
func (w *podWorker) tend(c podContainer) {
	current := w.Runtime.Container(w.stored, c.Name)
	if current != nil && current.Exit != nil && !w.due(current.Started.Add(relistTime)) {
		return
	}
	// "kubectl run -it --rm" deletes its pod before a real kubelet has noticed the exit and restarted the shell.
	if current != nil && current.Exit != nil && c.Stdin && !w.due(current.Exit.At.Add(relistTime)) {
		return
	}
	if w.sawExit(c) {
		w.tellOfExit(c)
		return
	}
	if c.stop.deadline.IsZero() {
		switch done, problem := w.hookEnded(c, &c.postStart); {
		case problem != "":
			w.containerEvent(c, corev1.EventTypeWarning, "FailedPostStartHook", "PostStartHook failed")
			w.Fail("StopContainers", "Began to stop %s of Pod %s, because its postStart hook failed.", c, w.pod.Name)
			w.Note("%s", problem)
			w.beginStop(c, w.Now().Add(w.grace()), "FailedPostStartHook")
		case w.imageChanged(c):
			w.Say("StopContainers", "Began to stop %s of Pod %s, because its image has changed.", c, w.pod.Name)
			w.beginStop(c, w.Now().Add(w.grace()), fmt.Sprintf("Container %s definition changed, will be restarted", c.Name))
		case done:
			w.probe(c, current.Started)
		}
	}
	if !c.stop.deadline.IsZero() {
		w.continueStop(c, false)
		w.Step.Minor = c.crashes() > 1
	}
}

// sawExit puts the end of a running container in its status, if it has ended.
func (w *podWorker) sawExit(c podContainer) bool {
	ended := lost("when the pod was running")
	ended.FinishedAt = w.Timestamp()
	if current := w.Runtime.Container(w.stored, c.Name); current != nil && current.ID == c.status.ContainerID {
		if current.Exit == nil {
			return false
		}
		ended = terminated(c, current)
	}
	ended.ContainerID, ended.StartedAt = c.status.ContainerID, c.status.State.Running.StartedAt
	if ended.FinishedAt.Sub(ended.StartedAt.Time) > forgivenAfter {
		c.forgiven = c.status.RestartCount
	}
	c.status.State = corev1.ContainerState{Terminated: ended}
	c.status.Started, c.status.Ready = new(false), c.runsOnce() && ended.ExitCode == 0
	return true
}

func terminated(c podContainer, ended *container.Container) *corev1.ContainerStateTerminated {
	const logBytesMax = 2 << 10
	exit := ended.Exit
	reason, message := "Error", exit.Message
	if exit.Status == 0 {
		reason = "Completed"
	} else if message == "" && c.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError {
		log := ended.Log.String()
		message = strings.ToValidUTF8(log[max(0, len(log)-logBytesMax):], "")
	}
	return &corev1.ContainerStateTerminated{
		ExitCode: int32(exit.Status), Reason: cmp.Or(exit.Reason, reason), Message: message, FinishedAt: metav1.NewTime(exit.At.Truncate(time.Second)),
	}
}

func (w *podWorker) tellOfExit(c podContainer) {
	switch ended := c.status.State.Terminated; {
	case ended.Reason == "OOMKilled":
		w.Fail("ContainerExited", "Saw the kernel kill %s of Pod %s, which needed more memory than its limit.", c, w.pod.Name)
	case ended.ExitCode != 0:
		w.Fail("ContainerExited", "Saw %s of Pod %s exit with status %d.", c, w.pod.Name, ended.ExitCode)
	default:
		w.Say("ContainerExited", "Saw %s of Pod %s finish.", c, w.pod.Name)
		if w.restarts(c) && c.stop.deadline.IsZero() {
			w.Say("ContainerExited", "Its restart policy is Always, so even a clean exit is followed by a restart.")
		}
	}
	if w.imageChanged(c) {
		c.wait("ContainerCreating", "")
	}
	w.Step.Minor = c.crashes() > 1
}

// restarts reports whether a container that has ended is to run again.
func (w *podWorker) restarts(c podContainer) bool {
	status := c.status.State.Terminated.ExitCode
	return !c.ephemeral && (!c.runsOnce() || status != 0) && podutil.ContainerShouldRestart(*c.Container, w.pod.Spec, status)
}

// backingOff holds back a container that keeps ending. Its first restart is immediate.
func (w *podWorker) backingOff(c podContainer) bool {
	ended := cmp.Or(c.status.State.Terminated, c.status.LastTerminationState.Terminated)
	if ended == nil || c.crashes() <= 0 || w.imageChanged(c) {
		return false
	}
	wait := backoff(c.crashes())
	if w.due(ended.FinishedAt.Add(wait)) {
		return false
	}
	if c.waitingFor() != "CrashLoopBackOff" && w.due(ended.FinishedAt.Add(exitShown)) {
		c.wait("CrashLoopBackOff", fmt.Sprintf("back-off %s restarting failed container=%s pod=%s", wait, c.Name, format.Pod(w.pod)))
		w.containerEvent(c, corev1.EventTypeWarning, "BackOff", "Back-off restarting failed container %s in pod %s", c.Name, format.Pod(w.pod))
		w.Fail("BackOff", "Will wait %s before it restarts %s of Pod %s, which keeps ending.", wait, c, w.pod.Name)
		w.Step.Minor = c.crashes() > 1
	}
	return true
}

func (w *podWorker) imageChanged(c podContainer) bool {
	if current := w.Runtime.Container(w.stored, c.Name); current != nil && current.Image == c.Image {
		return false
	}
	ref, _ := images.Parse(c.Image) // A name that cannot be parsed differs, too.
	return c.status.ImageID != "" && c.status.Image != ref.Full
}
