package container

import (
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
