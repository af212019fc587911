package sim

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"glassplane/sim/apiserver"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/trace"
)

// Enough commands are recalled for a few terminals, each with a watch left running.
const (
	commandsMax     = 32
	commandBytesMax = 2 << 10
)

// command is one run of kubectl, whose requests share a session header.
type command struct {
	session string
	step    *trace.Step
}

// Serve answers a request to the Kubernetes API, or to /sandbox, whose body has been read.
// It returns the reply to send, or nil after streaming a watch to w; see exchange.Feed.
func (c *Cluster) Serve(w http.ResponseWriter, r *http.Request, body []byte, feed exchange.Feed) *apiserver.Reply {
	if r.URL.Path == "/sandbox" || strings.HasPrefix(r.URL.Path, "/sandbox/") {
		return c.serveSandbox(r, body)
	}
	record := func(outcome apiserver.Outcome) { c.recordRequest(r, outcome) }
	reply, outcome := apiserver.Shared().Serve(c.served(), w, r, body, feed, record)
	if reply != nil {
		record(outcome)
	}
	return reply
}

// recordRequest traces every write and refusal. Of the reads it traces kubectl's, except for
// discovery and completion; a dashboard's polling would bury everything else.
func (c *Cluster) recordRequest(r *http.Request, outcome apiserver.Outcome) {
	if outcome.Kubelet != nil {
		// As with other reads, only kubectl's are traced.
		if cause := c.commandOf(r); cause != nil || outcome.Info.Subresource != "log" {
			c.recordStream(outcome, cause)
		}
		return
	}
	read := r.Method == http.MethodGet
	turnedAway := outcome.Code == http.StatusUnauthorized || outcome.Code == http.StatusForbidden
	if read && (!outcome.Info.IsResourceRequest && !turnedAway || strings.Contains(r.Header.Get("Kubectl-Command"), "__complete")) {
		return
	}
	cause := c.commandOf(r)
	if read {
		if cause != nil || turnedAway {
			c.recordReply(outcome, cause)
		}
		return
	}

	sent := trace.Request{Method: outcome.Method, URL: outcome.URL, ContentType: outcome.ContentType, Body: outcome.Body}
	step := follow(cause, &trace.Step{Actor: trace.Kubectl, Action: "Request", Object: outcome.Object, Requests: []trace.Request{sent}})
	step.Summary = describeRequest(outcome)
	if program, _, _ := strings.Cut(r.UserAgent(), "/"); cause == nil && program != "kubectl" {
		step.Actor, step.Notes = trace.Client, []string{fmt.Sprintf("The client calls itself %.80q.", program)}
	}
	step.Time = c.Now()
	c.Trace().Append(step) // Not Record: the writes belong to the API server's step.
	c.recordReply(outcome, step)
}

// commandOf returns the step that began the command a request belongs to, making it if it is the first.
func (c *Cluster) commandOf(r *http.Request) *trace.Step {
	session := r.Header.Get("Kubectl-Session")
	if session == "" {
		return nil
	}
	if i := slices.IndexFunc(c.commands, func(known command) bool { return known.session == session }); i >= 0 {
		return c.commands[i].step
	}
	line, _ := url.QueryUnescape(r.Header.Get("Glassplane-Command"))
	line = cmp.Or(line, r.Header.Get("Kubectl-Command"), "kubectl")
	step := &trace.Step{
		Time: c.Now(), Actor: trace.Kubectl, Action: "Command", Command: strings.ToValidUTF8(line[:min(len(line), commandBytesMax)], ""),
		Summary: "Read the kubeconfig for the API server's address and the credentials, and looked up which URL serves each kind.",
	}
	c.Trace().Append(step)
	c.commands = append(c.commands[max(0, len(c.commands)+1-commandsMax):], command{session, step})
	return step
}

func (c *Cluster) recordReply(outcome apiserver.Outcome, cause *trace.Step) {
	step := follow(cause, &trace.Step{Actor: trace.APIServer, Object: outcome.Object, Requests: []trace.Request{outcome.Request}})
	describeReply(step, outcome, c.Store())
	c.loop.Record(step)
}

// follow makes a step the effect of another, which may be nil.
func follow(cause, step *trace.Step) *trace.Step {
	if cause != nil {
		step.Cause, step.Root = cause.Seq, cause.Root
	}
	return step
}
