package container

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/images"
	"glassplane/sim/shell"
)

// The exit statuses that come from outside a process.
const (
	StatusStartError = 128
	StatusKilled     = 128 + 9
)

const (
	containersMax = 1500
	// SpecBytesMax bounds a container's arguments and variables together.
	SpecBytesMax = 256 << 10
)

// Spec is what the kubelet asks the runtime to run.
type Spec struct {
	Name  string `json:"name"`
	ID    string `json:"id"`
	Image string `json:"image"`
	// Args is the whole command line; see CommandLine.
	Args []string `json:"args"`
	Env  []string `json:"env,omitempty"`
	Dir  string   `json:"dir,omitempty"`
	// User is a number or a name. Empty is root.
	User     string  `json:"user,omitempty"`
	Groups   []int64 `json:"groups,omitempty"`
	Mounts   []Mount `json:"mounts,omitempty"`
	ReadOnly bool    `json:"readOnly,omitempty"`
	Stdin    bool    `json:"stdin,omitempty"`
	// MemoryLimit is in bytes and CPULimit in millicores. Zero is none.
	MemoryLimit int64 `json:"memoryLimit,omitempty"`
	CPULimit    int64 `json:"cpuLimit,omitempty"`
	// A generic server opens Ports, or does a moment's work and ends if it Finishes.
	Ports    []int `json:"ports,omitempty"`
	Finishes bool  `json:"finishes,omitempty"`
}

// Container is one run of one of a pod's containers.
type Container struct {
	Spec
	Started time.Time `json:"started"`
	// Exit is nil while it runs.
	Exit *Exit `json:"exit,omitempty"`
	Log  Log   `json:"log,omitzero"`
	// Previous is the log of the run before, if there was one.
	Previous *Log `json:"previous,omitempty"`
	// AwaitsInput is set if its process is a shell that waits for someone to attach.
	AwaitsInput bool `json:"awaitsInput,omitempty"`

	Main    script   `json:"main,omitzero"`
	Servers []server `json:"servers,omitempty"`

	hook  Hook
	image *images.Image
	// imageFiles never changes, so copies share it.
	imageFiles map[string]File
	tag        string
	load       load
}

// Exit is how a container ended.
type Exit struct {
	Status int       `json:"status"`
	At     time.Time `json:"at"`
	// Reason is OOMKilled, StartError or empty.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

func (c *Container) clone() *Container {
	own := *c
	own.Log.Lines, own.Servers = slices.Clip(c.Log.Lines), slices.Clone(c.Servers)
	return &own
}

func (s *Spec) size() int {
	size := 0
	for _, list := range [][]string{s.Args, s.Env} {
		for _, text := range list {
			size += len(text) + 1
		}
	}
	return size
}

func (s *Spec) root() bool { return s.User == "" || s.User == "0" || s.User == "root" }

// CommandLine puts a pod's command and args in place of the image's entrypoint and cmd.
func CommandLine(image *images.Image, command, args []string) []string {
	switch {
	case len(command) > 0:
		return slices.Concat(command, args)
	case len(args) == 0:
		return slices.Concat(image.Entrypoint, image.Cmd)
	case len(image.Entrypoint) == 0 && len(image.Cmd) > 0 && image.Servers[image.Cmd[0]] != nil && strings.HasPrefix(args[0], "-"):
		return slices.Concat(image.Cmd[:1], args) // As the entrypoint scripts of the official images do.
	}
	return slices.Concat(image.Entrypoint, args)
}

// Create makes a container, in place of any earlier run. Its process begins at the next Advance,
// unless it cannot be started at all: then it has an Exit already.
func (r *Runtime) Create(pod *corev1.Pod, spec Spec) error {
	c, earlier := &Container{Spec: spec, Started: r.Now}, r.Container(pod, spec.Name)
	grown := spec.size()
	if earlier != nil {
		c.Previous, grown = new(earlier.Log), grown-earlier.size()
	}
	switch {
	case len(spec.Args) == 0:
		return fmt.Errorf("failed to generate container %q spec: no command specified", spec.Name)
	case spec.size() > SpecBytesMax:
		return overLimit("a container's arguments and variables take at most %d KiB", SpecBytesMax>>10)
	case earlier == nil && r.containers >= containersMax:
		return overLimit("a cluster holds at most %d containers", containersMax)
	case grown > 0 && r.bytes+grown > clusterBytesMax:
		return errClusterFull
	}
	c.findImage(r.Images)
	box := r.edit(pod)
	box.Containers = slices.DeleteFunc(box.Containers, func(other *Container) bool { return other.Name == spec.Name })
	box.Containers = append(box.Containers, c)
	if earlier == nil {
		r.containers++
	}
	r.bytes += grown
	r.logged++
	box.version++
	r.setDisk(layerDisk(pod, spec.Name), nil)
	r.writeHostFiles(pod)

	c.Main.Wake = r.Now
	system := r.inside(pod, c).system(c)
	if c.image.Generic && !simulated(system, c.Args[0]) {
		c.Args = c.image.Cmd
		r.bytes += c.size() - spec.size()
	} else if problem := cannotStart(system, c.Args[0]); problem != "" {
		r.exit(pod, c, Exit{Status: StatusStartError, Reason: "StartError", Message: "failed to create containerd task: failed to create shim task: " +
			"OCI runtime create failed: runc create failed: unable to start container process: error during container init: " + problem})
	} else if spec.Stdin && (bareShell(c.Args) || slices.Contains(c.image.Prompts, path.Base(c.Args[0]))) {
		c.AwaitsInput, c.Main = true, script{}
	}
	return nil
}

func (c *Container) findImage(catalog images.Catalog) {
	ref, _ := images.Parse(c.Image) // The kubelet has pulled it.
	c.image, c.tag = catalog.Run(ref), cmp.Or(ref.Tag, "latest")
	c.imageFiles = c.unpack()
}

// StandsIn reports whether a generic server runs in place of the container's own command.
func (c *Container) StandsIn() bool { return c.image.Generic && slices.Equal(c.Args, c.image.Cmd) }

func simulated(system shell.System, command string) bool {
	system.Has = nil
	return system.Finds(command)
}

// cannotStart returns runc's words for a command that is not there.
func cannotStart(system shell.System, command string) string {
	switch {
	case system.Finds(command):
		return ""
	case strings.Contains(command, "/"):
		return fmt.Sprintf("exec: %q: stat %s: no such file or directory", command, command)
	}
	return fmt.Sprintf("exec: %q: executable file not found in $PATH", command)
}

func bareShell(args []string) bool {
	return slices.Contains([]string{"sh", "ash", "bash"}, path.Base(args[0])) &&
		!slices.ContainsFunc(args[1:], func(arg string) bool { return !slices.Contains([]string{"-i", "-l", "-il", "--login"}, arg) })
}

func (r *Runtime) exit(pod *corev1.Pod, c *Container, exit Exit) {
	exit.At = r.Now
	c.Exit, c.Main, c.Servers, c.AwaitsInput = &exit, script{}, nil, false
	if c.hook.Running {
		c.hook = Hook{Status: StatusKilled}
	}
	r.logged++
	r.touch(pod)
}

// Terminate sends SIGTERM, and reports whether the process pays attention. The first process of
// a container is not ended by a signal that it has no handler for.
func (r *Runtime) Terminate(pod *corev1.Pod, name string) bool {
	c := r.running(pod, name)
	if c == nil {
		return false
	}
	if c.Main.process == nil && !c.Main.Wake.IsZero() { // It has not run yet.
		r.exit(pod, c, Exit{Status: 128 + 15})
		return true
	}
	if i := slices.IndexFunc(c.Servers, func(s server) bool { return s.Main }); i >= 0 {
		return r.terminateServer(pod, c, &c.Servers[i])
	}
	if c.Main.process == nil {
		return false
	}
	next, trapped := c.Main.process.Terminate()
	if trapped {
		c.Main.process, c.Main.Wake = &next, r.Now
	}
	return trapped
}

// Kill sends SIGKILL.
func (r *Runtime) Kill(pod *corev1.Pod, name string) {
	if c := r.running(pod, name); c != nil {
		r.exit(pod, c, Exit{Status: StatusKilled})
	}
}

func overLimit(format string, args ...any) error {
	return fmt.Errorf("%s (the sandbox's limit, not Kubernetes')", fmt.Sprintf(format, args...))
}
