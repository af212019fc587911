// Package trace is the record of everything that happened in a cluster, and why.
// The page, lesson checks, tests and the --trace file all read this one record.
package trace

import (
	"time"

	"glassplane/sim/store"
)

// Actors that are not named by a component.
const (
	Kubectl   = "kubectl"
	APIServer = "apiserver"
	// Client is any other program that calls the API, such as helm.
	Client = "client"
	// Sandbox acts for what happens outside Kubernetes, such as a node being switched off.
	Sandbox = "sandbox"
)

// Step is one component acting on one object, or one API request. It is immutable once logged.
type Step struct {
	Seq int64 `json:"seq"`
	// Cause is the step that woke this one or set its timer; 0 at the start of a chain.
	Cause int64 `json:"cause"`
	// Root is the first step of that chain, usually a command. A root has its own Seq here.
	Root  int64     `json:"root"`
	Time  time.Time `json:"time"`
	Actor string    `json:"actor"`
	// Node is where a kubelet or kube-proxy ran.
	Node   string    `json:"node,omitempty"`
	Object store.Key `json:"object,omitzero"`
	// Action is one stable word for programs, such as "Bind" or "PullImage".
	Action string `json:"action"`
	// Summary is one plain sentence for a student.
	Summary string `json:"summary"`
	// Minor marks bookkeeping, such as a read or a status update, that a first look can skip.
	Minor bool `json:"minor,omitempty"`
	// Failed marks a refusal, or something that could not be done.
	Failed bool `json:"failed,omitempty"`
	// Command is the command line, on the step that begins a command.
	Command string `json:"command,omitempty"`
	// Notes say what the component saw, or anything else that the summary leaves out.
	Notes      []string    `json:"notes,omitempty"`
	Requests   []Request   `json:"requests,omitempty"`
	Changes    []Change    `json:"changes,omitempty"`
	Scheduling *Scheduling `json:"scheduling,omitempty"`
	Traffic    *Traffic    `json:"traffic,omitempty"`
}

// Request is one call to the API server.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	User   string `json:"user,omitempty"`
	// ContentType and Body are kept for clients' requests; a protobuf body is shown as JSON.
	ContentType string `json:"contentType,omitempty"`
	Body        string `json:"body,omitempty"`
	Code        int    `json:"code,omitempty"`
	// Stages are those that the request reached, in order. Only the last can have refused it.
	Stages []Stage `json:"stages,omitempty"`
}

// The stages of the API server, in order.
const (
	Authentication      = "authentication"
	Authorization       = "authorization"
	MutatingAdmission   = "mutating-admission"
	Validation          = "validation"
	ValidatingAdmission = "validating-admission"
	Etcd                = "etcd"
)

// Stage is what one stage of the API server made of a request.
type Stage struct {
	Name    string   `json:"name"`
	Refused bool     `json:"refused,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Change is one write to etcd.
type Change struct {
	Object store.Key `json:"object"`
	// Type is "ADDED", "MODIFIED" or "DELETED", as in a watch.
	Type     string `json:"type"`
	Revision int64  `json:"revision"`
	// Before and After are absent from steps that were restored from a snapshot.
	Before store.Version `json:"-"`
	After  store.Version `json:"-"`
}

// Scheduling is the table behind one decision of the scheduler.
type Scheduling struct {
	Nodes []Candidate `json:"nodes"`
	// Winner is empty when no node fits.
	Winner string `json:"winner,omitempty"`
}

// Candidate is one node's row. It has Reasons if it was filtered out, and otherwise Scores,
// unless it was the only node left.
type Candidate struct {
	Node       string   `json:"node"`
	FilteredBy string   `json:"filteredBy,omitempty"`
	Reasons    []string `json:"reasons,omitempty"`
	Scores     []Score  `json:"scores,omitempty"`
	Total      int64    `json:"total"`
}

// Score is one plugin's weighted score for a node.
type Score struct {
	Plugin string `json:"plugin"`
	Score  int64  `json:"score"`
}

// ChangeOf describes a write of the store.
func ChangeOf(write store.Change) Change {
	change := Change{Object: write.Key, Type: "MODIFIED", Revision: write.Revision, Before: write.Before, After: write.After}
	switch {
	case !write.Before.Exists():
		change.Type = "ADDED"
	case !write.After.Exists():
		change.Type = "DELETED"
	}
	return change
}
