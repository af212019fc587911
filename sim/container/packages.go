package container

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"glassplane/sim/shell"
)

// packagesFolder holds an empty file for each command that was installed. Being among the
// container's own files, they go when it restarts.
const packagesFolder = "/var/lib/packages"

// packaged are the commands of the packages that are not named after their only one.
var packaged = map[string]string{
	"procps": "ps kill watch top free pgrep pkill uptime", "dnsutils": "nslookup dig host", "bind9-dnsutils": "nslookup dig host",
	"bind-tools": "nslookup dig host", "iputils-ping": "ping", "iputils": "ping", "netcat": "nc", "netcat-openbsd": "nc",
	"netcat-traditional": "nc", "net-tools": "netstat ifconfig route", "iproute2": "ip ss", "gettext": "envsubst",
	"gettext-base": "envsubst", "psmisc": "killall", "vim": "vi vim",
}

// has reports whether the real container would have a command.
func (in *inside) has(command string) bool {
	if in.image.Has(command) {
		return true
	}
	file, err := files{in}.Stat(path.Join(packagesFolder, command))
	return err == nil && !file.Folder
}

// install is apt, apt-get and apk. It downloads nothing, and takes any name for a package.
func (in *inside) install(call *shell.Call) int {
	words := slices.DeleteFunc(slices.Clone(call.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	if len(words) == 0 || !slices.Contains([]string{"update", "upgrade", "install", "add"}, words[0]) {
		_, _ = fmt.Fprintf(call.Stderr, "%s: the sandbox simulates only updating and installing\n", call.Name)
		return 1
	}
	refuse := func(err error) int {
		_, _ = fmt.Fprintf(call.Stderr, "E: Could not open the package database: %s\n", shell.Reason(err))
		return 100
	}
	if err := call.Files().(files).mayWrite(packagesFolder); err != nil {
		return refuse(err)
	}
	_, _ = fmt.Fprintln(call.Stdout, "Reading package lists... Done")
	for _, name := range words[1:] {
		name, _, _ = strings.Cut(path.Base(name), "=")
		for _, command := range append(strings.Fields(packaged[name]), name) {
			if err := call.Files().Write(path.Join(packagesFolder, command), nil); err != nil {
				return refuse(err)
			}
		}
		if _, err := fmt.Fprintf(call.Stdout, "Setting up %s (simulated: nothing is downloaded) ...\n", name); err != nil {
			return 1
		}
	}
	return 0
}
