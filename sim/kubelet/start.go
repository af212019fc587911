package kubelet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/kubelet/util/format"
	"k8s.io/kubernetes/pkg/securitycontext"
	"k8s.io/utils/ptr"

	"glassplane/sim/container"
	"glassplane/sim/images"
	"glassplane/sim/shell"
)

// createRetry is how soon a container that the sandbox had no room for is tried again.
const createRetry = time.Minute

// start creates and starts a container whose image is on the node.
func (w *podWorker) start(c podContainer) {
	verb, action, restarts := "Started", "StartContainer", c.status.RestartCount
	if c.init {
		action = "StartInitContainer"
	}
	if c.status.ContainerID != "" {
		verb, restarts = "Restarted", restarts+1
	}
	ref, _ := images.Parse(c.Image) // It has been pulled.
	spec, err := w.specOf(c, w.Runtime.Images.Run(ref))
	if err != nil {
		w.stuck(c, "CreateContainerConfigError", err.Error())
		return
	}
	spec.ID = fmt.Sprintf("containerd://%x", sha256.Sum256(fmt.Append(nil, w.pod.UID, c.Name, restarts)))
	if err := w.Runtime.Create(w.stored, spec); err != nil {
		w.stuck(c, "CreateContainerError", err.Error())
		w.Again(createRetry)
		return
	}
	c.wait("", "")
	*c.run = run{forgiven: c.forgiven}
	c.status.RestartCount, c.status.ContainerID, c.status.Image, c.status.ImageID = restarts, spec.ID, ref.Full, imageID(ref.Full)
	c.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: w.Timestamp()}}
	w.containerEvent(c, corev1.EventTypeNormal, "Created", "Container created")

	created := w.Runtime.Container(w.stored, c.Name)
	if created.Exit != nil {
		if w.sawExit(c); w.restarts(c) {
			c.wait("RunContainerError", created.Exit.Message)
		}
		w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Error: %s", created.Exit.Message)
		w.Fail(action, "Could not start %s of Pod %s: its image has no command %.80q.", c, w.pod.Name, spec.Args[0])
		w.Step.Minor = c.crashes() > 0
		return
	}
	w.containerEvent(c, corev1.EventTypeNormal, "Started", "Container started")
	w.Say(action, "%s %s of Pod %s.", verb, c, w.pod.Name)
	w.Note("CRI CreateContainer and StartContainer ran: %.200s", shell.Join(commandShown(c, created)))
	if created.StandsIn() {
		w.Say(action, "Glassplane does not know the image %s, so a generic server stands in for it.", c.Image)
	}
	if c.Lifecycle != nil && c.Lifecycle.PostStart != nil {
		c.postStart = w.startHook(c, c.Lifecycle.PostStart)
		w.Note("It counts as started once its postStart hook has finished.")
	}
	c.status.Started = new(c.StartupProbe == nil && !c.postStart.running)
	c.status.Ready = *c.status.Started && !c.runsOnce() && !c.ephemeral && c.ReadinessProbe == nil
	w.Step.Minor = c.crashes() > 1
}

// commandShown leaves $(VAR) as the pod wrote it, since it may stand for a secret.
func commandShown(c podContainer, created *container.Container) []string {
	if own := slices.Concat(c.Command, c.Args); slices.ContainsFunc(own, func(arg string) bool { return strings.Contains(arg, "$(") }) {
		return own
	}
	return created.Args
}

func (w *podWorker) specOf(c podContainer, image *images.Image) (container.Spec, error) {
	env, err := w.environment(c, image)
	if err != nil {
		return container.Spec{}, err
	}
	security := securitycontext.DetermineEffectiveSecurityContext(w.pod, c.Container)
	spec := container.Spec{
		Name: c.Name, Image: c.Image, Env: env.list(), Dir: cmp.Or(c.WorkingDir, image.WorkingDir),
		Args: container.CommandLine(image, env.expandAll(c.Command), env.expandAll(c.Args)),
		User: image.User, Groups: []int64{ptr.Deref(security.RunAsGroup, 0)},
		ReadOnly: ptr.Deref(security.ReadOnlyRootFilesystem, false), Stdin: c.Stdin || c.TTY,
		MemoryLimit: c.Resources.Limits.Memory().Value(), CPULimit: c.Resources.Limits.Cpu().MilliValue(),
		Finishes: c.runsOnce() || !c.init && w.pod.Spec.RestartPolicy != corev1.RestartPolicyAlways && len(c.Command)+len(c.Args) > 0,
	}
	if shared := w.pod.Spec.Resources; shared != nil {
		spec.MemoryLimit, spec.CPULimit = cmp.Or(spec.MemoryLimit, shared.Limits.Memory().Value()), cmp.Or(spec.CPULimit, shared.Limits.Cpu().MilliValue())
	}
	if image.Generic {
		spec.Ports = guessPorts(c)
	}
	if security.RunAsUser != nil {
		spec.User = strconv.FormatInt(*security.RunAsUser, 10)
	}
	if pod := w.pod.Spec.SecurityContext; pod != nil {
		spec.Groups = append(append(spec.Groups, ptr.Deref(pod.FSGroup, 0)), pod.SupplementalGroups[:min(len(pod.SupplementalGroups), 32)]...)
	}
	if problem := rootProblem(security, spec.User); problem != "" {
		return spec, fmt.Errorf("%s (pod: %q, container: %s)", problem, format.Pod(w.pod), c.Name)
	}
	spec.Mounts, err = w.mounts(c, env)
	return spec, err
}

// rootProblem says why a container breaks its own runAsNonRoot.
func rootProblem(security *corev1.SecurityContext, user string) string {
	switch id, err := strconv.Atoi(cmp.Or(user, "0")); {
	case !ptr.Deref(security.RunAsNonRoot, false) || id != 0:
		return ""
	case err != nil:
		return fmt.Sprintf("container has runAsNonRoot and image has non-numeric user (%s), cannot verify user is non-root", user)
	case security.RunAsUser != nil:
		return "container's runAsUser breaks non-root policy"
	}
	return "container has runAsNonRoot and image will run as root"
}

// guessPorts returns where a generic server listens: where its pod says, or else where its probes look.
func guessPorts(c podContainer) []int {
	var ports []int
	for _, port := range c.Ports {
		ports = append(ports, int(port.ContainerPort))
	}
	for _, probe := range c.probeSpecs() {
		if port, err := portOf(c, probe); err == nil && port > 0 && len(c.Ports) == 0 {
			ports = append(ports, port)
		}
	}
	if len(ports) == 0 {
		return []int{80, 8080}
	}
	return ports
}
