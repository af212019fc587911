package kubelet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

const (
	// runTime is how long a container that ends takes to do so.
	runTime = time.Second
	// exitShown is how long Error or Completed stands before the next sync calls it a back-off.
	exitShown = 2 * time.Second
)

// container is one container of the pod being worked on, with its status for editing.
type container struct {
	*corev1.Container
	status *corev1.ContainerStatus
	init   bool
}

// sidecar reports whether this is an init container that stays.
func (c container) sidecar() bool {
	return c.init && ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

// runsOnce reports whether this is an init container that must end before the next starts.
func (c container) runsOnce() bool { return c.init && !c.sidecar() }

// done reports whether an init container no longer holds up those after it.
func (c container) done() bool {
	if c.sidecar() {
		return ptr.Deref(c.status.Started, false)
	}
	return c.status.State.Terminated != nil && c.status.State.Terminated.ExitCode == 0
}

func (c container) String() string {
	switch {
	case c.sidecar():
		return "the sidecar " + c.Name
	case c.init:
		return "the init container " + c.Name
	}
	return "the container " + c.Name
}

// exitCode returns how a container ends by itself, or false if it runs until it is stopped.
// Commands are not interpreted: only true and false are known, and other init containers succeed.
func (c container) exitCode() (int32, bool) {
	switch command := slices.Concat(c.Command, c.Args); {
	case slices.Equal(command, []string{"false"}):
		return 1, true
	case slices.Equal(command, []string{"true"}):
		return 0, true
	}
	return 0, c.runsOnce()
}

func (c container) wait(reason, message string) {
	if c.status.State.Terminated != nil {
		c.status.LastTerminationState = c.status.State
	}
	c.status.State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func (c container) waitingFor() string {
	return ptr.Deref(c.status.State.Waiting, corev1.ContainerStateWaiting{}).Reason
}

// containers returns the pod's containers in the order they start, giving each a status if it has none.
func (w *podWorker) containers() []container {
	spec, status := &w.pod.Spec, &w.pod.Status
	reason := "ContainerCreating"
	if len(spec.InitContainers) > 0 {
		reason = "PodInitializing"
	}
	var all []container
	add := func(specs []corev1.Container, statuses *[]corev1.ContainerStatus, init bool) {
		named := func(name string) int {
			return slices.IndexFunc(*statuses, func(s corev1.ContainerStatus) bool { return s.Name == name })
		}
		for _, c := range specs {
			if named(c.Name) < 0 {
				waiting := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}
				*statuses = append(*statuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, State: waiting, Started: new(false)})
			}
		}
		for i := range specs {
			all = append(all, container{&specs[i], &(*statuses)[named(specs[i].Name)], init})
		}
	}
	add(spec.InitContainers, &status.InitContainerStatuses, true)
	add(spec.Containers, &status.ContainerStatuses, false)
	return all
}

// runContainers takes a step for the first container that can take one. Init containers hold up
// those after them; app containers do not wait for each other.
func (w *podWorker) runContainers() error {
	initialized := w.initialized()
	for _, c := range w.containers() {
		if err := w.runContainer(c); err != nil {
			return err
		}
		if w.Step.Summary != "" {
			w.Again(0)
			return nil
		}
		if c.init && !initialized && !c.done() {
			return nil
		}
	}
	return nil
}

func (w *podWorker) runContainer(c container) error {
	if running := c.status.State.Running; running != nil {
		w.tend(c, running.StartedAt.Time)
		return nil
	}
	if c.status.State.Terminated != nil && !w.restarts(c) {
		return nil
	}
	if w.backingOff(c) {
		return nil
	}
	if ready, err := w.ensureImage(c); !ready {
		return err
	}
	if problem := w.missingVariable(c); problem != "" {
		w.stuck(c, "CreateContainerConfigError", problem)
		return nil
	}
	w.start(c)
	return nil
}

// restarts reports whether a container that has ended is to run again.
func (w *podWorker) restarts(c container) bool {
	failed := c.status.State.Terminated.ExitCode != 0
	switch policy := w.pod.Spec.RestartPolicy; {
	case c.sidecar():
		return true
	case c.init:
		return failed && policy != corev1.RestartPolicyNever
	default:
		return policy == corev1.RestartPolicyAlways || failed && policy == corev1.RestartPolicyOnFailure
	}
}

// backingOff holds back a container that keeps ending. Its first restart is immediate.
func (w *podWorker) backingOff(c container) bool {
	ended := cmp.Or(c.status.State.Terminated, c.status.LastTerminationState.Terminated)
	if ended == nil || c.status.RestartCount == 0 || w.imageChanged(c) {
		return false
	}
	wait := backoff(c.status.RestartCount)
	if w.due(ended.FinishedAt.Add(wait)) {
		return false
	}
	if c.waitingFor() != "CrashLoopBackOff" && w.due(ended.FinishedAt.Add(exitShown)) {
		pod := fmt.Sprintf("%s_%s(%s)", w.pod.Name, w.pod.Namespace, w.pod.UID)
		c.wait("CrashLoopBackOff", fmt.Sprintf("back-off %s restarting failed container=%s pod=%s", wait, c.Name, pod))
		w.containerEvent(c, corev1.EventTypeWarning, "BackOff", "Back-off restarting failed container %s in pod %s", c.Name, pod)
		w.Fail("BackOff", "Will wait %s before it restarts %s of Pod %s, which keeps ending.", wait, c, w.pod.Name)
		w.Step.Minor = c.status.RestartCount > 1
	}
	return true
}

func (w *podWorker) imageChanged(c container) bool {
	name, _ := fullName(c.Image) // A name that cannot be parsed differs, too.
	return c.status.ImageID != "" && c.status.Image != name
}

func (w *podWorker) start(c container) {
	verb, action := "Started", "StartContainer"
	if c.init {
		action = "StartInitContainer"
	}
	if c.status.ContainerID != "" {
		verb = "Restarted"
		c.status.RestartCount++
		c.wait("", "")
	}
	c.status.Image, _ = fullName(c.Image) // It has been pulled.
	c.status.ImageID = imageID(c.status.Image)
	c.status.ContainerID = fmt.Sprintf("containerd://%x", sha256.Sum256(fmt.Append(nil, w.pod.UID, c.Name, c.status.RestartCount)))
	c.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: w.Timestamp()}}
	c.status.Started = new(c.StartupProbe == nil)
	c.status.Ready = !c.runsOnce() && c.StartupProbe == nil && c.ReadinessProbe == nil
	w.setPull(c.Name, pull{})
	w.containerEvent(c, corev1.EventTypeNormal, "Created", "Container created")
	w.containerEvent(c, corev1.EventTypeNormal, "Started", "Container started")
	w.Say(action, "%s %s of Pod %s.", verb, c, w.pod.Name)
	w.Step.Minor = c.status.RestartCount > 1
}

// tend looks after a running container: its end, a new image, and its probes.
func (w *podWorker) tend(c container, started time.Time) {
	if code, ends := c.exitCode(); ends {
		if w.due(started.Add(runTime)) {
			w.exit(c, code)
			if code == 0 {
				w.Say("ContainerExited", "Saw %s of Pod %s finish.", c, w.pod.Name)
			} else {
				w.Fail("ContainerExited", "Saw %s of Pod %s exit with status %d.", c, w.pod.Name, code)
			}
			w.Step.Minor = c.status.RestartCount > 1
		}
		return
	}
	if w.imageChanged(c) {
		w.containerEvent(c, corev1.EventTypeNormal, "Killing", "Container %s definition changed, will be restarted", c.Name)
		w.exit(c, 0)
		c.wait("ContainerCreating", "")
		w.Say("StopContainers", "Stopped %s of Pod %s, because its image has changed.", c, w.pod.Name)
		return
	}
	w.probe(c, started)
}

// probe passes the startup probe and then the readiness probe, each once its delay is over.
func (w *podWorker) probe(c container, started time.Time) {
	passed := func(probe *corev1.Probe) bool {
		seconds := int64(max(probe.InitialDelaySeconds, 1)) + min(int64(probe.SuccessThreshold-1)*int64(probe.PeriodSeconds), math.MaxInt32)
		return w.due(started.Add(time.Duration(seconds) * time.Second))
	}
	switch {
	case c.StartupProbe != nil && !ptr.Deref(c.status.Started, false):
		if passed(c.StartupProbe) {
			c.status.Started, c.status.Ready = new(true), c.ReadinessProbe == nil
			w.Say("Probe", "Ran the startup probe of %s in Pod %s, and it passed.", c, w.pod.Name)
		}
	case c.ReadinessProbe != nil && !c.status.Ready:
		if passed(c.ReadinessProbe) {
			c.status.Ready = true
			w.Say("Probe", "Ran the readiness probe of %s in Pod %s, and it passed.", c, w.pod.Name)
		}
	default:
		c.status.Ready = true
	}
}

func (w *podWorker) exit(c container, code int32) {
	ended := &corev1.ContainerStateTerminated{
		ExitCode: code, Reason: "Completed", ContainerID: c.status.ContainerID,
		StartedAt: c.status.State.Running.StartedAt, FinishedAt: w.Timestamp(),
	}
	if code != 0 {
		ended.Reason = "Error"
	}
	c.status.State = corev1.ContainerState{Terminated: ended}
	c.status.Started, c.status.Ready = new(false), c.runsOnce() && code == 0
}

// stuck reports, once, why a container cannot be created.
func (w *podWorker) stuck(c container, reason, message string) {
	if waiting := c.status.State.Waiting; waiting != nil && waiting.Reason == reason && waiting.Message == message {
		return
	}
	c.wait(reason, message)
	w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Error: %s", message)
	w.Fail("CreateContainer", "Cannot create %s of Pod %s: %s.", c, w.pod.Name, message)
}

func (w *podWorker) containerEvent(c container, eventType, reason, format string, args ...any) {
	list := "containers"
	if c.init {
		list = "initContainers"
	}
	w.FieldEvent(w.pod, fmt.Sprintf("spec.%s{%s}", list, c.Name), eventType, reason, format, args...)
}
