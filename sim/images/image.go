// Package images describes container images as data: what is in one, and how its programs behave.
// docs/containers.md gives the format.
package images

import (
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Image is immutable once it is in a Catalog.
type Image struct {
	// Names are repositories, as a pod writes them.
	Names []string `json:"names"`
	// Tags are words, and ranges of versions such as "1.7..1.31". With none, every tag exists.
	Tags []string `json:"tags,omitempty"`
	// From names an earlier image. This one has all that it has, but for its names and tags.
	From string            `json:"from,omitempty"`
	Size resource.Quantity `json:"size"`
	// Login is the "user:password" that a pull secret must hold, if the image is private.
	Login string `json:"login,omitempty"`

	// User is a number or a name. Empty is root.
	User       string            `json:"user,omitempty"`
	Entrypoint []string          `json:"entrypoint,omitempty"`
	Cmd        []string          `json:"cmd,omitempty"`
	WorkingDir string            `json:"workingDir,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	// Files are by absolute path. One that ends in a slash is a folder, and a script in /usr/local/bin is a command.
	Files map[string]string `json:"files,omitempty"`
	// Owned are the folders that a user other than root may write to, besides /tmp.
	Owned []string `json:"owned,omitempty"`

	// Commands are those that the real image has, whether or not the sandbox does.
	Commands []string `json:"commands,omitempty"`
	// Prompts are the commands that, like a shell, wait for someone to attach if their container has stdin.
	Prompts []string `json:"prompts,omitempty"`
	// Servers are the commands that stay, by name or by name and first argument.
	Servers map[string]*Server `json:"servers,omitempty"`

	// Generic marks the stand-in for an image that the catalog does not know.
	Generic bool `json:"-"`
}

// Server is a program that runs until it is stopped. Its texts may hold $(NAME), for a variable,
// an option, or one of tag, date, time and, in answer to a request, client, request, path, status, bytes and agent.
type Server struct {
	// Options are its settings. These have a meaning: port, address, root (a folder to serve),
	// text (the answer to every request), memory and cpus (to use up) and timeout (to stop after).
	Options map[string]Option `json:"options,omitempty"`
	// Ports are opened besides that of the option.
	Ports []int `json:"ports,omitempty"`
	// Foreground, if set, must be among its arguments, or it goes into the background.
	Foreground string `json:"foreground,omitempty"`
	// Replies are by flag, such as -v. Given one, it prints the text and ends.
	Replies map[string]string `json:"replies,omitempty"`
	// Requires and Writes are what it needs in order to start.
	Requires []Requirement `json:"requires,omitempty"`
	Writes   string        `json:"writes,omitempty"`
	// Leaves are the files that it writes as it starts, by absolute path.
	Leaves map[string]string `json:"leaves,omitempty"`
	// Startup is how long it takes to open its ports.
	Startup metav1.Duration `json:"startup,omitzero"`
	// CrashesAfter, if set, is when it exits with status 1.
	CrashesAfter metav1.Duration `json:"crashesAfter,omitzero"`

	// Pages are by path; "*" stands for all others. A server with no pages, root or text does not speak HTTP.
	Pages map[string]Page `json:"pages,omitempty"`
	// Header is the Server header of its answers.
	Header string `json:"header,omitempty"`
	Log    Log    `json:"log,omitzero"`

	Memory          resource.Quantity `json:"memory,omitzero"`
	MemoryPerSecond resource.Quantity `json:"memoryPerSecond,omitzero"`
	CPU             resource.Quantity `json:"cpu,omitzero"`
	CPUPerRequest   metav1.Duration   `json:"cpuPerRequest,omitzero"`

	// On SIGTERM it exits with ExitStatus after Shutdown, unless it IgnoresTerm.
	IgnoresTerm bool            `json:"ignoresTerm,omitempty"`
	Shutdown    metav1.Duration `json:"shutdown,omitzero"`
	ExitStatus  int             `json:"exitStatus,omitempty"`
}

// Option is a setting. The first of its sources to have a value gives it.
type Option struct {
	Flags    []string `json:"flags,omitempty"`
	Variable string   `json:"variable,omitempty"`
	// Pattern is a regular expression with one group. It is sought in Files, which are paths
	// or folders ($1 is the first argument), or in the command line if there are none.
	Pattern string   `json:"pattern,omitempty"`
	Files   []string `json:"files,omitempty"`
	Default string   `json:"default,omitempty"`
}

// Requirement is met by any one of its variables or files. Otherwise the server logs and exits with 1.
type Requirement struct {
	Variables []string `json:"variables,omitempty"`
	Files     []string `json:"files,omitempty"`
	Log       string   `json:"log"`
}

// Page is one answer.
type Page struct {
	// Status is 200 unless set.
	Status int    `json:"status,omitempty"`
	Body   string `json:"body,omitempty"`
	// FailsAfter, if set, is the server's age from which the status is 500.
	FailsAfter metav1.Duration `json:"failsAfter,omitzero"`
}

// Log is what a server prints on each occasion.
type Log struct {
	Start  string `json:"start,omitempty"`
	Ready  string `json:"ready,omitempty"`
	Access string `json:"access,omitempty"`
	Stop   string `json:"stop,omitempty"`
	Crash  string `json:"crash,omitempty"`
	// PortTaken and CannotWrite may hold $(errno) and $(error), the C library's words.
	PortTaken   string `json:"portTaken,omitempty"`
	CannotWrite string `json:"cannotWrite,omitempty"`
}

// ServerFor returns the server that a command line starts, with its key in Servers, or nil.
func (i *Image) ServerFor(args []string) (string, *Server) {
	name := path.Base(args[0])
	if len(args) > 1 && i.Servers[name+" "+args[1]] != nil {
		name += " " + args[1]
	}
	return name, i.Servers[name]
}

// Has reports whether the real image has a command.
func (i *Image) Has(command string) bool {
	return i.Generic || i.Servers[command] != nil || slices.Contains(i.Commands, command)
}
