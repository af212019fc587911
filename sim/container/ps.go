package container

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"glassplane/sim/shell"
)

// process is a row of ps.
type process struct {
	pid           int
	user, command string
	// of is the container whose first process it is, if it is one.
	of *Container
}

// processes lists what a container sees: its own, and those of the containers whose namespace it shares.
func (in *inside) processes(r *Runtime, own *Container) []process {
	var all []process
	add := func(user, command string, of *Container) {
		all = append(all, process{1 + 6*len(all), user, command, of})
	}
	shared := in.pod.Spec.ShareProcessNamespace != nil && *in.pod.Spec.ShareProcessNamespace
	if shared {
		add("65535", "/pause", nil)
	}
	target := ""
	for _, debugger := range in.pod.Spec.EphemeralContainers {
		if debugger.Name == in.spec.Name {
			target = debugger.TargetContainerName
		}
	}
	for _, c := range r.sandbox(in.pod).Containers {
		if c.Exit == nil && (c == own || shared || c.Name == target) {
			add(c.User, strings.Join(c.Args, " "), c)
			for _, s := range c.Servers {
				if !s.Main {
					add(c.User, s.CommandLine, nil)
				}
			}
		}
	}
	return all
}

// ps prints as BusyBox's does, whatever its options.
func (in *inside) ps(call *shell.Call) int {
	var all []process
	_ = in.with(func(r *Runtime, own *Container) error { // What has ended sees no processes.
		all = in.processes(r, own)
		return nil
	})
	all = append(all, process{pid: 1 + 6*len(all), user: in.spec.User, command: shell.Join(append([]string{call.Name}, call.Args...))})
	_, _ = fmt.Fprintln(call.Stdout, "PID   USER     TIME  COMMAND")
	for _, p := range all {
		_, _ = fmt.Fprintf(call.Stdout, "%5d %-8s  0:00 %s\n", p.pid, cmp.Or(p.user, "root"), strings.Join(strings.Fields(p.command), " "))
	}
	return 0
}

// signal reaches only the first process of a container. Process 1 cannot be killed from inside its namespace.
func (in *inside) signal(pid int, signal string) (found bool) {
	_ = in.with(func(r *Runtime, own *Container) error { // What has ended sees no processes.
		for _, p := range in.processes(r, own) {
			found = found || p.pid == pid
			switch {
			case p.pid != pid || p.of == nil:
			case slices.Contains([]string{"TERM", "15", "INT", "2", "QUIT", "3"}, signal):
				r.Terminate(in.pod, p.of.Name)
				r.touch(in.pod)
			case pid != 1 && (signal == "KILL" || signal == "9"):
				r.Kill(in.pod, p.of.Name)
			}
		}
		return nil
	})
	return found
}
