package sim

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/apiserver"
	"glassplane/sim/control"
	"glassplane/sim/kubeproxy"
	"glassplane/sim/network"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Send carries a request across the cluster's network, and traces the way that it took.
// Of a run of like requests only a few become steps.
func (c *Cluster) Send(from network.Source, request network.Request) network.Result {
	if err := request.Validate(); err != nil {
		return network.Result{Failure: network.Unreachable, Hops: []trace.Hop{{Kind: trace.HopRoute, Summary: err.Error(), Failed: true}}}
	}
	var asked *apiserver.Outcome
	wrote := false
	world := network.World{
		Store: c.Store(), Now: c.Now(), Rand: &c.loop.Rand, State: &c.loop.Network, Servers: c.Runtime(), Rules: c.rules, IsOn: c.isOn,
		API: func(request network.HTTPRequest) (response network.Response) {
			before := c.Store().Revision()
			response, asked = c.askAPIServer(request)
			wrote = c.Store().Revision() != before
			return response
		},
	}
	result := world.Do(from, request)
	if repeats, worth := c.loop.Network.Count(from, request, result.Outcome(), c.Now()); worth || wrote {
		step := c.traceTraffic(from, request, result, repeats)
		if asked != nil {
			c.recordReply(*asked, step)
		}
	}
	return result
}

func (c *Cluster) rules(node string) []network.Rule {
	return kubeproxy.Rules(&c.loop.Network, c.Store(), node)
}

func (c *Cluster) isOn(node string) bool {
	return slices.Contains(c.loop.Machines(), node) && !c.loop.IsStopped(control.NodeProcess(node))
}

// askAPIServer leaves the request for its caller to trace. The outcome is nil if it could not be read.
func (c *Cluster) askAPIServer(request network.HTTPRequest) (network.Response, *apiserver.Outcome) {
	r, err := http.NewRequestWithContext(context.Background(), request.Method, "https://kubernetes.default"+request.Target, bytes.NewReader(request.Body))
	if err != nil {
		return network.Response{Status: http.StatusBadRequest, Body: []byte("400 Bad Request")}, nil
	}
	if request.Header != nil {
		r.Header = request.Header
	}
	reply, outcome := apiserver.Shared().Serve(c.served(), nil, r, request.Body, nil, nil)
	// The time grows with the work, which keeps a script that loops on this from taking the real CPU.
	took := 20*time.Millisecond + time.Duration(len(request.Body)+reply.Body.Len())*time.Millisecond/2048
	return network.Response{Status: cmp.Or(reply.Code, http.StatusOK), Header: reply.Header(), Body: reply.Body.Bytes(), Took: took}, &outcome
}

func (c *Cluster) traceTraffic(from network.Source, request network.Request, result network.Result, repeats int) *trace.Step {
	traffic := &trace.Traffic{To: fmt.Sprintf("%.300s", request), Outcome: result.Outcome(), Hops: result.Hops, Repeats: repeats}
	step := &trace.Step{Time: c.Now(), Actor: trace.Network, Action: "Send", Traffic: traffic, Minor: repeats > 0}
	sender := "your prompt"
	if pod := store.Get[*corev1.Pod](c.Store(), from.Namespace, from.Pod); pod != nil {
		sender, traffic.From, step.Object, step.Node = "pod "+pod.Name, pod.Namespace+"/"+pod.Name, store.KeyOf(pod), pod.Spec.NodeName
	} else {
		step.Command = fmt.Sprintf("%.300s", request.Command)
	}
	step.Summary = fmt.Sprintf("Carried %s from %s to %s: %s.", request.Noun(), sender, traffic.To, traffic.Outcome)
	if request.Lookup != nil {
		step.Action, step.Summary = "Resolve", fmt.Sprintf("Looked up %s for %s: %s.", traffic.To, sender, traffic.Outcome)
	}
	if step.Failed = result.Failure != "" || result.Response != nil && result.Response.Status >= http.StatusBadRequest; step.Failed {
		if i := slices.IndexFunc(result.Hops, func(hop trace.Hop) bool { return hop.Failed }); i >= 0 {
			step.Summary += " " + result.Hops[i].Summary
		}
	}
	if repeats > 0 {
		step.Notes = []string{fmt.Sprintf("Before this one came %s with the same outcome, which the trace leaves out.", control.Plural(repeats, "request"))}
	}
	c.Trace().Append(step) // Not Record: a write belongs to the API server's step.
	return step
}

// serveNetwork sends a request from the prompt. Both it and the result are JSON.
func (c *Cluster) serveNetwork(reply *apiserver.Reply, body []byte) {
	var request network.Request
	err := json.Unmarshal(body, &request)
	if len(body) > apiserver.RequestBytesMax {
		err = errors.New("a request can be at most 3 MiB (a limit of Glassplane, not of Kubernetes)")
	}
	if err = cmp.Or(err, request.Validate()); err != nil {
		http.Error(reply, err.Error(), http.StatusBadRequest)
		return
	}
	reply.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(reply).Encode(c.Send(network.Source{}, request)) // The reply is kept in memory.
}

func (c *Cluster) printRules(reply *apiserver.Reply, node string) {
	node = strings.TrimPrefix(node, "node/")
	if !slices.Contains(c.loop.Machines(), node) {
		http.Error(reply, fmt.Sprintf("there is no node named %.63q; name one of %s", node, strings.Join(c.loop.Machines(), ", ")), http.StatusBadRequest)
		return
	}
	fmt.Fprintf(reply, "# What kube-proxy has programmed on %s, shortened from what iptables-save prints.\n", node)
	if !c.isOn(node) {
		fmt.Fprintln(reply, "# The node is stopped, so these are the rules it had then.")
	}
	fmt.Fprint(reply, kubeproxy.Text(c.rules(node)))
}
