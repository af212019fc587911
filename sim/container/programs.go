package container

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"glassplane/sim/network"
	"glassplane/sim/shell"
)

// The commands that tell of the container itself. A failed write ends the call by itself.

func (in *inside) id(call *shell.Call) int {
	user, groups := in.spec.User, []string{"0(root)"}
	if in.spec.root() {
		user = "0(root)"
	} else if _, err := strconv.Atoi(user); err != nil {
		user = "100(" + user + ")"
	}
	for i, group := range in.spec.Groups {
		if i == 0 && group != 0 {
			groups = nil
		}
		if text := strconv.FormatInt(group, 10); group != 0 && !slices.Contains(groups, text) {
			groups = append(groups, text)
		}
	}
	text := fmt.Sprintf("uid=%s gid=%s groups=%s", user, groups[0], strings.Join(groups, ","))
	if slices.Contains(call.Args, "-u") {
		text, _, _ = strings.Cut(user, "(")
	} else if slices.Contains(call.Args, "-g") {
		text, _, _ = strings.Cut(groups[0], "(")
	}
	_, _ = fmt.Fprintln(call.Stdout, text)
	return 0
}

func (in *inside) ps(call *shell.Call) int {
	var rows strings.Builder
	pid := 1
	row := func(user, command string) {
		fmt.Fprintf(&rows, "%5d %-8s  0:00 %s\n", pid, cmp.Or(user, "root"), strings.Join(strings.Fields(command), " "))
		pid += 6
	}
	shared := in.pod.Spec.ShareProcessNamespace != nil && *in.pod.Spec.ShareProcessNamespace
	if shared {
		row("65535", "/pause")
	}
	target := ""
	for _, debugger := range in.pod.Spec.EphemeralContainers {
		if debugger.Name == in.spec.Name {
			target = debugger.TargetContainerName
		}
	}
	_ = in.with(func(r *Runtime, own *Container) error { // What has ended sees no processes.
		for _, c := range r.sandbox(in.pod).Containers {
			if c.Exit == nil && (c == own || shared || c.Name == target) {
				row(c.User, strings.Join(c.Args, " "))
				for _, s := range c.Servers {
					if !s.Main {
						row(c.User, s.CommandLine)
					}
				}
			}
		}
		return nil
	})
	row(in.spec.User, shell.Join(append([]string{call.Name}, call.Args...)))
	_, _ = fmt.Fprint(call.Stdout, "PID   USER     TIME  COMMAND\n", rows.String())
	return 0
}

func (in *inside) uname(call *shell.Call) int {
	host := network.Hostname(in.pod)
	answers := map[string]string{"": "Linux", "-s": "Linux", "-n": host, "-r": "6.12.0", "-m": "x86_64", "-a": "Linux " + host + " 6.12.0 #1 SMP x86_64 GNU/Linux"}
	answer, known := answers[strings.Join(call.Args, " ")]
	if !known {
		_, _ = fmt.Fprintln(call.Stderr, "uname: the sandbox simulates one of -a, -s, -n, -r and -m")
		return 1
	}
	_, _ = fmt.Fprintln(call.Stdout, answer)
	return 0
}
