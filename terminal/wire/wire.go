// Package wire is what a pool and its workers say to each other, as gob values on the
// worker's standard input and output.
//
// The pool sends a Setup, and then a Command whenever the worker is idle. The worker sends
// Reports until one of kind Exit, and waits for an Answer after each that asks for something.
package wire

import (
	"fmt"
	"time"

	"glassplane/terminal/workspace"
)

const (
	// WorkerArgument, as the only argument, asks the program to be a worker.
	WorkerArgument = "--glassplane-worker"
	// TicketHeader carries the token that opens one cluster for the length of one command.
	TicketHeader = "Glassplane-Ticket"
	// ServerHost is where kubectl believes the API server to be.
	ServerHost = "control-plane:6443"
)

// Setup is fixed for a worker's life.
type Setup struct {
	Dir      string // a scratch folder of its own
	Port     uint16 // of the gateway, on 127.0.0.1
	CPU      time.Duration
	Memory   int64
	Landlock bool
}

// A Message goes from the pool to a worker. One field is set.
type Message struct {
	Command *Command
	Answer  *Answer
}

// A Command is one run of kubectl, helm, jq or diff. Its paths are the workspace's.
type Command struct {
	Args    []string // the program's name first
	Dir     string
	Env     []string
	Ticket  string
	GiveWay bool // run at a low priority, which the worker then keeps
	Console bool // the student is at a terminal, which SetRaw and Edit can use
}

// An Answer holds the input or the files that a worker asked for. No Data is the end of input.
type Answer struct {
	Data    []byte
	Files   []File
	Failure string // why there is no edited text
}

// A File is a file or a folder of the workspace.
type File struct {
	Path   string
	Folder bool
	Data   []byte
}

// Kind says what a Report is.
type Kind int

const (
	Stdout       Kind = iota // Data was printed
	Stderr                   // Data was printed
	ReadStdin                // asks for more input
	ReadFiles                // asks for Path and all beneath it
	WriteFile                // Path now holds Data
	Edit                     // asks for Data to be edited, as the file Path
	SetRaw                   // the terminal should be Raw, or no longer
	ForwardPorts             // the command goes on as Forward once the worker has ended
	Exit                     // the command ended with Status
)

// A Report goes from a worker to the pool.
type Report struct {
	Kind     Kind
	Path     string
	Data     []byte
	Raw      bool
	Forward  *Forward
	Status   int
	Reusable bool          // with Exit: nothing of the command is left, and the worker takes another
	GaveWay  bool          // with Exit: the worker has a low priority
	CPU      time.Duration // with Exit: what the command used
}

// A Forward joins ports of the student's localhost to a pod's.
type Forward struct {
	Namespace, Pod string
	Ports          []Ports
}

// Ports are the two ends of one forward. A Local of 0 is any free port.
type Ports struct{ Local, Remote int }

// StatusKilled is the status of a command that passed a limit, as if it had got SIGKILL.
const StatusKilled = 137

// OverLimit words a refusal.
func OverLimit(format string, args ...any) error {
	return fmt.Errorf("stopped: %s (the sandbox's limit, not Kubernetes')", fmt.Sprintf(format, args...))
}

// OverMemory is the refusal that either side may have to give.
func (s Setup) OverMemory() error {
	return OverLimit("a command may use at most %s of memory", workspace.FormatBytes(s.Memory))
}
