package kubelet

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"
)

// podContainer is one container of the pod being worked on, with its status and run for editing.
type podContainer struct {
	*corev1.Container
	*run
	status          *corev1.ContainerStatus
	init, ephemeral bool
}

// sidecar reports whether this is an init container that stays.
func (c podContainer) sidecar() bool {
	return c.init && podutil.IsRestartableInitContainer(c.Container)
}

// runsOnce reports whether this is an init container that must end before the next starts.
func (c podContainer) runsOnce() bool { return c.init && !c.sidecar() }

func (c podContainer) running() bool { return c.status.State.Running != nil }

// done reports whether an init container no longer holds up those after it.
func (c podContainer) done() bool {
	if c.sidecar() {
		return ptr.Deref(c.status.Started, false)
	}
	return c.status.State.Terminated != nil && c.status.State.Terminated.ExitCode == 0
}

// crashes counts the restarts since the container last ran for long.
func (c podContainer) crashes() int32 { return c.status.RestartCount - c.forgiven }

func (c podContainer) String() string {
	switch {
	case c.sidecar():
		return "the sidecar " + c.Name
	case c.init:
		return "the init container " + c.Name
	case c.ephemeral:
		return "the ephemeral container " + c.Name
	}
	return "the container " + c.Name
}

// title is String at the start of a sentence.
func (c podContainer) title() string { return "T" + strings.TrimPrefix(c.String(), "t") }

func (c podContainer) wait(reason, message string) {
	if c.status.State.Terminated != nil {
		c.status.LastTerminationState = c.status.State
	}
	c.status.State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func (c podContainer) waitingFor() string {
	return ptr.Deref(c.status.State.Waiting, corev1.ContainerStateWaiting{}).Reason
}

// containers returns the pod's containers in the order they start, giving each a status if it has none.
func (w *podWorker) containers() []podContainer {
	spec, status := &w.pod.Spec, &w.pod.Status
	reason := "ContainerCreating"
	if len(spec.InitContainers) > 0 {
		reason = "PodInitializing"
	}
	var all []podContainer
	add := func(specs []corev1.Container, statuses *[]corev1.ContainerStatus, kind podContainer) {
		named := func(name string) int {
			return slices.IndexFunc(*statuses, func(s corev1.ContainerStatus) bool { return s.Name == name })
		}
		for _, c := range specs {
			if named(c.Name) < 0 {
				waiting := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}
				*statuses = append(*statuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, State: waiting, Started: new(false)})
			}
			if w.runs[c.Name] == nil {
				w.runs[c.Name] = &run{}
			}
		}
		for i, c := range specs {
			kind.Container, kind.run, kind.status = &specs[i], w.runs[c.Name], &(*statuses)[named(c.Name)]
			all = append(all, kind)
		}
	}
	var debuggers []corev1.Container
	for _, c := range spec.EphemeralContainers {
		debuggers = append(debuggers, corev1.Container(c.EphemeralContainerCommon))
	}
	add(spec.InitContainers, &status.InitContainerStatuses, podContainer{init: true})
	add(spec.Containers, &status.ContainerStatuses, podContainer{})
	add(debuggers, &status.EphemeralContainerStatuses, podContainer{ephemeral: true})
	return all
}

// runContainers takes a step for the first container that can take one. Init containers hold up
// those after them, except ephemeral ones; app containers do not wait for each other.
func (w *podWorker) runContainers() error {
	initialized, held := w.initialized(), false
	for _, c := range w.containers() {
		if held && !c.ephemeral {
			continue
		}
		if err := w.runContainer(c); err != nil {
			return err
		}
		if w.Step.Summary != "" {
			w.Again(0)
			return nil
		}
		held = held || c.init && !initialized && !c.done()
	}
	return nil
}

func (w *podWorker) runContainer(c podContainer) error {
	if c.running() {
		w.tend(c)
		return nil
	}
	if c.status.State.Terminated != nil && !w.restarts(c) || w.backingOff(c) {
		return nil
	}
	ready, err := w.ensureImage(c)
	if ready {
		w.start(c)
	}
	return err
}

// stuck reports, once, why a container cannot be created.
func (w *podWorker) stuck(c podContainer, reason, message string) {
	if waiting := c.status.State.Waiting; waiting != nil && waiting.Reason == reason && waiting.Message == message {
		return
	}
	c.wait(reason, message)
	w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Error: %s", message)
	w.Fail("CreateContainer", "Cannot create %s of Pod %s: %s.", c, w.pod.Name, message)
}

func (w *podWorker) containerEvent(c podContainer, eventType, reason, format string, args ...any) {
	list := "containers"
	if c.init {
		list = "initContainers"
	} else if c.ephemeral {
		list = "ephemeralContainers"
	}
	w.FieldEvent(w.pod, fmt.Sprintf("spec.%s{%s}", list, c.Name), eventType, reason, format, args...)
}
