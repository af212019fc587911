package sim

import (
	"fmt"
	"net/http"
	"strings"

	api "k8s.io/kubernetes/pkg/apis/core"

	"glassplane/sim/apiserver"
	"glassplane/sim/control"
	"glassplane/sim/trace"
)

// KubeletAnswers reports whether a node's machine exists and is running.
func (c *Cluster) KubeletAnswers(node string) bool { return c.isOn(node) }

// recordStream traces a request that the API server passed on to a kubelet, and the kubelet's answer.
func (c *Cluster) recordStream(outcome apiserver.Outcome, cause *trace.Step) {
	call, node := outcome.Kubelet, outcome.Kubelet.Pod.Spec.NodeName
	answer := &trace.Step{Actor: control.Kubelet, Node: node, Object: outcome.Object}
	switch options := call.Options.(type) {
	case *api.PodLogOptions:
		answer.Action, answer.Summary = "ContainerLogs", fmt.Sprintf("Read the log of container %s from the node's disk. Logs are not kept in etcd.", call.Container)
		if outcome.Code == http.StatusNoContent {
			outcome.Code = http.StatusOK // The log is sent in place of the empty reply.
		}
	case *api.PodExecOptions:
		command := strings.Join(options.Command, " ")
		answer.Action, answer.Summary = "Exec", fmt.Sprintf("Asked the container runtime (CRI Exec) to run %.100q in container %s.", command, call.Container)
	case *api.PodAttachOptions:
		answer.Action, answer.Summary = "Attach", fmt.Sprintf("Asked the container runtime (CRI Attach) for the input and output of container %s.", call.Container)
	default:
		answer.Action, answer.Summary = "PortForward", "Asked the container runtime (CRI PortForward) for a tunnel to localhost inside the pod."
	}
	if call.Err != nil {
		answer.Failed, answer.Summary = true, fmt.Sprintf("Refused the request: %s.", call.Err)
	}

	passed := follow(cause, &trace.Step{Actor: trace.APIServer, Action: "Connect", Object: outcome.Object, Requests: []trace.Request{outcome.Request}})
	passed.Summary = fmt.Sprintf("Passed the request for pods/%s of %s on to the kubelet on %s.", outcome.Info.Subresource, outcome.Object, node)
	if passed.Failed = !c.isOn(node); passed.Failed {
		passed.Summary = fmt.Sprintf("Could not pass the request for pods/%s of %s on: the kubelet on %s does not answer.", outcome.Info.Subresource, outcome.Object, node)
	}
	c.loop.Record(passed)
	if !passed.Failed {
		c.loop.Record(follow(passed, answer))
	}
}
