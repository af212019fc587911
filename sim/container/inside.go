package container

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/images"
	"glassplane/sim/network"
	"glassplane/sim/network/tools"
	"glassplane/sim/shell"
)

// Access calls a function with the cluster held, as live.Cluster's Update does. It may decline to.
type Access func(func(*Runtime))

// inside is how a shell reaches one run of one container. It holds nothing that the cluster changes.
type inside struct {
	access Access
	pod    *corev1.Pod
	spec   Spec
	image  *images.Image
	tag    string
	// session is set for a shell with a goroutine of its own, where waiting really waits.
	session bool
	// unsteady is set once a script has looked beyond its pod.
	unsteady bool
}

func (r *Runtime) inside(pod *corev1.Pod, c *Container) *inside {
	return &inside{access: func(use func(*Runtime)) { use(r) }, pod: pod, spec: c.Spec, image: c.image, tag: c.tag}
}

// with calls use if this run of the container has not ended.
func (in *inside) with(use func(*Runtime, *Container) error) error {
	err := ErrNotRunning
	in.access(func(r *Runtime) {
		if c := r.running(in.pod, in.spec.Name); c != nil && c.ID == in.spec.ID {
			err = use(r, c)
		}
	})
	return err
}

// connectPath is nc for the scripts that stand in for an image's clients, since the image itself may have none.
const connectPath = "/usr/libexec/nc"

// interpreters are taken for the generic server when a script in an unknown image runs one.
var interpreters = strings.Fields("python python3 node npm yarn java ruby php perl dotnet gunicorn uvicorn flask")

func (in *inside) system(c *Container) shell.System {
	programs := tools.Programs(in.send)
	connect := programs["nc"]
	for name, run := range map[string]func(*shell.Call) int{
		"id": in.id, "ps": in.ps, "uname": in.uname, "apt": in.install, "apt-get": in.install, "apk": in.install,
	} {
		programs[name] = shell.Program{Run: run, Steps: 1}
	}
	for name, program := range programs {
		program.Optional = true
		programs[name] = program
	}
	programs[connectPath] = connect
	for key := range in.image.Servers {
		name, _, _ := strings.Cut(key, " ")
		programs[name], programs["/"+name] = shell.Program{Run: in.serve}, shell.Program{Run: in.serve}
		if len(in.image.Entrypoint) > 0 && path.Base(in.image.Entrypoint[0]) == name {
			programs[in.image.Entrypoint[0]] = programs[name]
		}
	}
	if in.image.Generic {
		for _, name := range interpreters {
			programs[name] = shell.Program{Run: in.serve}
		}
	}
	system := shell.System{
		Files: files{in}, Programs: programs, Has: in.has, Signal: in.signal, Random: in.random,
		User: "root", Home: "/root", Host: network.Hostname(in.pod), Dir: path.Join("/", c.Dir), Env: c.Env,
	}
	if !c.root() {
		system.User, system.Home = c.User, "/"
	}
	return system
}

func (in *inside) send(_ context.Context, request network.Request) (result network.Result, err error) {
	err = in.with(func(r *Runtime, _ *Container) error {
		in.unsteady = in.unsteady || request.Host != "localhost" && request.Host != "127.0.0.1" || !r.Steady(in.pod, request.Port)
		result = r.Send(network.Source{Namespace: in.pod.Namespace, Pod: in.pod.Name}, request)
		return nil
	})
	return result, err
}

func (in *inside) random(n int) (drawn int) {
	_ = in.with(func(r *Runtime, _ *Container) error { // What has ended draws nothing.
		drawn, in.unsteady = r.Rand.IntN(n), true
		return nil
	})
	return drawn
}

// stay keeps a server's command in the foreground. In a session, Ctrl-C ends both.
func (in *inside) stay(call *shell.Call, s server) {
	call.Stay()
	if in.session {
		_ = in.with(func(r *Runtime, c *Container) error { // It may have ended with its container.
			c.Servers = slices.DeleteFunc(c.Servers, func(other server) bool {
				return !other.Main && other.CommandLine == s.CommandLine && other.Started.Equal(s.Started)
			})
			r.touch(in.pod)
			return nil
		})
	}
}

var errBusy = errors.New("Device or resource busy") //nolint:staticcheck // The C library's words.

// files is a container's view as a shell.FS.
type files struct{ in *inside }

func (f files) view(name string, use func(view) error) error {
	if err := f.in.with(func(r *Runtime, c *Container) error { return use(view{r, f.in.pod, c}) }); err != nil {
		return &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return nil
}

func (f files) mayWrite(name string) error {
	err := f.view(name, func(v view) error { return v.mayWrite(name) })
	return cmp.Or(errors.Unwrap(err), err)
}

func (f files) Read(name string) (data []byte, err error) {
	err = f.view(name, func(v view) error {
		text, err := v.read(name)
		data = []byte(text)
		return err
	})
	return data, err
}

func (f files) Stat(name string) (file shell.File, err error) {
	err = f.view(name, func(v view) (err error) {
		file, err = v.stat(name)
		return err
	})
	return file, err
}

func (f files) ReadDir(name string) (entries []shell.File, err error) {
	err = f.view(name, func(v view) (err error) {
		entries, err = v.readDir(name)
		return err
	})
	return entries, err
}

func (f files) Write(name string, data []byte) error {
	return f.view(name, func(v view) error { return v.write(name, data, false) })
}

func (f files) Append(name string, data []byte) error {
	return f.view(name, func(v view) error { return v.write(name, data, true) })
}

func (f files) Mkdir(name string) error {
	return f.view(name, func(v view) error { return v.mkdir(name) })
}

func (f files) Remove(name string) error {
	return f.view(name, func(v view) error { return v.remove(name) })
}

func (f files) Rename(oldName, newName string) error {
	return f.view(oldName, func(v view) error { return v.rename(oldName, newName) })
}
