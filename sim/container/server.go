package container

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"glassplane/sim/images"
	"glassplane/sim/shell"
)

const (
	serversMax = 8
	// allocationTime is how long a server takes to reach the memory that it asks for.
	allocationTime = time.Second
	// genericWork is how long a command that is not known takes, in a container that is meant to end.
	genericWork = 5 * time.Second
)

// server is one of an image's Servers, running.
type server struct {
	Name        string            `json:"name"`
	CommandLine string            `json:"commandLine"`
	Options     map[string]string `json:"options,omitempty"`
	Started     time.Time         `json:"started"`
	// Main is set if it is the container's first process, and Background if its command has returned.
	Main       bool  `json:"main,omitempty"`
	Background bool  `json:"background,omitempty"`
	Ports      []int `json:"ports,omitempty"`
	Loopback   bool  `json:"loopback,omitempty"`
	// Opens is when it will listen; zero once it does.
	Opens time.Time `json:"opens,omitzero"`
	// Ends is the first of the ends that it is heading for, if any.
	Ends Exit `json:"ends,omitzero"`
	// Memory is in bytes, and CPU in millicores.
	Memory int64 `json:"memory,omitempty"`
	CPU    int64 `json:"cpu,omitempty"`

	model *images.Server
}

func (s *server) headFor(end Exit) {
	if s.Ends.At.IsZero() || end.At.Before(s.Ends.At) {
		s.Ends = end
	}
}

func (s *server) memoryAt(now time.Time) int64 {
	const most = 1 << 50
	return s.Memory + int64(min(now.Sub(s.Started).Seconds()*s.model.MemoryPerSecond.AsApproximateFloat64(), most))
}

// serve is the program behind each of an image's servers.
func (in *inside) serve(call *shell.Call) int {
	args := append([]string{call.Name}, call.Args...)
	name, model := in.image.ServerFor(args)
	if in.image.Generic {
		name, model = in.image.ServerFor(in.image.Cmd)
	}
	if model == nil {
		_, _ = fmt.Fprintf(call.Stderr, "%s: the real image has this command, but the sandbox does not simulate it\n", shell.Join(args[:min(len(args), 2)]))
		return 127
	}
	s := server{Name: name, CommandLine: shell.Join(args), Options: options(model, call), Started: call.Now(), model: model}
	s.Background = model.Foreground != "" && !slices.ContainsFunc(call.Args, func(arg string) bool {
		return strings.Contains(arg, model.Foreground) && (len(model.Foreground) > 1 || strings.HasPrefix(arg, "-"))
	})
	say := func(text string, more ...string) {
		_, _ = io.WriteString(call.Stderr, withNewline(s.fill(text, in.tag, call.Environ(), call.Now(), more...)))
	}
	for _, arg := range call.Args {
		if reply, ok := model.Replies[arg]; ok {
			say(reply)
			return 0
		}
	}
	if in.image.Generic && in.spec.Finishes {
		say("Glassplane does not simulate this program. It pretends to work for a moment, and to succeed.")
		_ = call.Sleep(genericWork)
		return 0
	}
	say(model.Log.Start)
	if complaint, more := unmet(model, call); complaint != "" {
		say(complaint, more...)
		return 1
	}
	if err := in.with(func(r *Runtime, c *Container) error { return r.startServer(in.pod, c, s) }); errors.Is(err, errPortTaken) {
		say(cmp.Or(model.Log.PortTaken, "listen tcp :$(port): bind: address already in use"), "errno", "98", "error", err.Error())
		return 1
	} else if err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "%s: %v\n", call.Name, err)
		return 1
	}
	for _, name := range slices.Sorted(maps.Keys(model.Leaves)) {
		_ = call.Files().Write(path.Clean(name), []byte(s.fill(model.Leaves[name], in.tag, call.Environ(), call.Now()))) // It runs without.
	}
	if !s.Background {
		in.stay(call, s)
	}
	return 0
}

// unmet returns what a server says if it lacks something, with the values for that text.
func unmet(model *images.Server, call *shell.Call) (string, []string) {
	for _, need := range model.Requires {
		met := slices.ContainsFunc(need.Variables, func(name string) bool { return lookup(call.Environ(), name) != "" }) ||
			slices.ContainsFunc(need.Files, func(name string) bool {
				_, err := call.Files().Stat(shell.Resolve(call.Dir, name))
				return err == nil
			})
		if !met {
			return cmp.Or(need.Log, "a required setting is missing"), nil
		}
	}
	if model.Writes != "" {
		if err := call.Files().(files).mayWrite(shell.Resolve(call.Dir, model.Writes)); err != nil {
			errno := "13"
			if err == shell.ErrReadOnly {
				errno = "30"
			}
			return cmp.Or(model.Log.CannotWrite, "cannot write to "+model.Writes+": $(error)"), []string{"errno", errno, "error", err.Error()}
		}
	}
	return "", nil
}

var errPortTaken = errors.New("Address already in use") //nolint:staticcheck // The C library's words.

func (r *Runtime) startServer(pod *corev1.Pod, c *Container, s server) error {
	if c.Main.replay && slices.ContainsFunc(c.Servers, func(other server) bool { return other.CommandLine == s.CommandLine }) {
		return nil
	}
	if len(c.Servers) >= serversMax {
		return overLimit("a container runs at most %d servers", serversMax)
	}
	s.readOptions()
	if c.image.Generic {
		s.Ports = c.Ports
	} else if slices.ContainsFunc(s.Ports, func(port int) bool { return r.portTaken(pod, port) }) {
		return errPortTaken
	}
	s.Opens = s.Started.Add(s.model.Startup.Duration)
	if after := s.model.CrashesAfter.Duration; after > 0 {
		s.headFor(Exit{At: s.Started.Add(after), Status: 1, Message: s.model.Log.Crash})
	}
	if c.MemoryLimit > 0 {
		room, growth := c.MemoryLimit-c.memoryAt(r.Now)-s.Memory, s.model.MemoryPerSecond.AsApproximateFloat64()
		if killed := (Exit{At: s.Started.Add(allocationTime), Status: StatusKilled, Reason: "OOMKilled"}); room < 0 {
			s.headFor(killed)
		} else if growth > 0 {
			killed.At = killed.At.Add(time.Duration(min(float64(room)/growth, 1e9)) * time.Second)
			s.headFor(killed)
		}
	}
	c.Servers = append(c.Servers, s)
	r.touch(pod)
	return nil
}

// readOptions acts on the options that have a meaning. One that makes no sense is left out.
func (s *server) readOptions() {
	s.Ports, s.Memory, s.CPU = slices.Clip(s.model.Ports), s.model.Memory.Value(), s.model.CPU.MilliValue()
	address, port, err := net.SplitHostPort(s.Options["port"])
	if err != nil {
		address, port = s.Options["address"], s.Options["port"]
	}
	if number, err := strconv.ParseUint(port, 10, 16); err == nil {
		s.Ports, s.Options["port"] = append(s.Ports, int(number)), port
	}
	s.Loopback = address == "localhost" || strings.HasPrefix(address, "127.")
	s.Memory += parseBytes(s.Options["memory"])
	if cpus, err := strconv.ParseUint(s.Options["cpus"], 10, 8); err == nil {
		s.CPU += 1000 * int64(cpus)
	}
	timeout, err := time.ParseDuration(s.Options["timeout"])
	if err != nil {
		timeout, _ = time.ParseDuration(s.Options["timeout"] + "s")
	}
	if timeout > 0 {
		s.headFor(Exit{At: s.Started.Add(timeout)})
	}
}

// parseBytes reads 150M as stress does, and 150Mi as Kubernetes does.
func parseBytes(text string) int64 {
	if len(text) > 12 || strings.ContainsAny(text, "eE") {
		return 0
	}
	if upper := strings.ToUpper(text); strings.IndexAny(upper, "KMG") == len(text)-1 {
		text = upper + "i"
	}
	quantity, _ := resource.ParseQuantity(text)
	return int64(min(max(quantity.AsApproximateFloat64(), 0), 1<<50))
}

// advanceServers opens the ports that are due, and ends the servers whose time has come.
func (r *Runtime) advanceServers(pod *corev1.Pod, c *Container) {
	for i := len(c.Servers) - 1; i >= 0; i-- {
		s := &c.Servers[i]
		if r.due(s.Opens) {
			s.Opens = time.Time{}
			r.say(c, s, s.model.Log.Ready)
			r.touch(pod)
		}
		if !r.due(s.Ends.At) {
			continue
		}
		r.say(c, s, s.Ends.Message)
		if s.Main || s.Ends.Reason != "" { // The kernel kills every process of a container that is out of memory.
			r.exit(pod, c, Exit{Status: s.Ends.Status, Reason: s.Ends.Reason})
			return
		}
		c.Servers = slices.Delete(c.Servers, i, i+1)
		r.touch(pod)
	}
}

func (r *Runtime) terminateServer(pod *corev1.Pod, c *Container, s *server) bool {
	if s.model.IgnoresTerm {
		return false
	}
	r.say(c, s, s.model.Log.Stop)
	s.Ports = nil
	s.headFor(Exit{At: r.Now.Add(s.model.Shutdown.Duration), Status: s.model.ExitStatus})
	r.touch(pod)
	return true
}

func (r *Runtime) say(c *Container, s *server, text string, more ...string) {
	if text != "" {
		r.print(c, withNewline(s.fill(text, c.tag, c.Env, r.Now, more...)))
	}
}
