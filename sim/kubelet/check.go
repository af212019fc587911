package kubelet

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	probeutil "k8s.io/kubernetes/pkg/probe"

	"glassplane/sim/apiserver"
	"glassplane/sim/network"
)

// outcome is what one run of a probe found.
type outcome struct {
	passed, answered bool
	// output is the kubelet's words for a failure.
	output string
	// steady and rest are as in container.Result.
	steady bool
	rest   time.Duration
}

// portOf returns the port that a probe connects to, or 0.
func portOf(c podContainer, probe *corev1.Probe) (int, error) {
	switch {
	case probe == nil:
	case probe.HTTPGet != nil:
		return probeutil.ResolveContainerPort(probe.HTTPGet.Port, c.Container)
	case probe.TCPSocket != nil:
		return probeutil.ResolveContainerPort(probe.TCPSocket.Port, c.Container)
	case probe.GRPC != nil:
		return int(probe.GRPC.Port), nil
	}
	return 0, nil
}

// check runs a probe once. It comes from the node itself, so no NetworkPolicy stands in its way.
func (w *podWorker) check(c podContainer, probe *corev1.Probe) (outcome, error) {
	timeout := seconds(probe.TimeoutSeconds)
	if probe.Exec != nil {
		return w.checkCommand(c, probe.Exec.Command, timeout)
	}
	port, err := portOf(c, probe)
	if err != nil {
		return outcome{}, err
	}
	address := fmt.Sprintf("%s:%d", w.pod.Status.PodIP, port)
	listener, open := w.Runtime.Listener(w.stored, port, corev1.ProtocolTCP)
	open = open && (!listener.Loopback || w.pod.Spec.HostNetwork)
	refused := fmt.Sprintf("dial tcp %s: connect: connection refused", address)
	switch {
	case probe.GRPC != nil:
		return outcome{passed: open, steady: true, output: fmt.Sprintf("timeout: failed to connect service %q within %v: context deadline exceeded", address, timeout)}, nil
	case probe.HTTPGet == nil:
		return outcome{passed: open, steady: true, output: refused}, nil
	}

	get := probe.HTTPGet
	request := network.HTTPRequest{Method: http.MethodGet, Host: address, Target: "/" + strings.TrimPrefix(get.Path, "/"), Header: http.Header{}}
	request.Header.Set("User-Agent", "kube-probe/"+apiserver.Version.Major+"."+apiserver.Version.Minor)
	for _, header := range get.HTTPHeaders {
		request.Header.Set(header.Name, header.Value)
	}
	failure := func(why string) (outcome, error) {
		return outcome{output: fmt.Sprintf("Get %q: %s", strings.ToLower(string(get.Scheme))+"://"+address+request.Target, why)}, nil
	}
	if !open {
		return failure(refused)
	}
	if get.Scheme == corev1.URISchemeHTTPS && port%1000 != 443 { // Servers have no TLS of their own, so their port decides.
		return failure("http: server gave HTTP response to HTTPS client")
	}
	switch response, speaks := w.Runtime.Answer(w.stored, port, w.hostIP(), request); {
	case !speaks:
		return failure("EOF")
	case response.Took > timeout:
		return failure("context deadline exceeded (Client.Timeout exceeded while awaiting headers)")
	default:
		return outcome{
			passed: response.Status < http.StatusBadRequest, answered: true, steady: w.Runtime.Steady(w.stored, port),
			output: fmt.Sprintf("HTTP probe failed with statuscode: %d", response.Status),
		}, nil
	}
}

func (w *podWorker) checkCommand(c podContainer, command []string, timeout time.Duration) (outcome, error) {
	// As in Kubernetes, only variables with a plain value are expanded.
	env := variables{}
	for _, variable := range c.Env {
		env[variable.Name] = variable.Value
	}
	command = env.expandAll(command)
	result, err := w.Runtime.Check(w.stored, c.Name, command, timeout)
	if err != nil {
		return outcome{}, fmt.Errorf("rpc error: code = Unknown desc = failed to exec in container: %w", err)
	}
	if result.TimedOut {
		result.Output = fmt.Sprintf("command timed out: %.500q timed out after %s", strings.Join(command, " "), timeout)
	}
	return outcome{
		passed: result.Status == 0 && !result.TimedOut, output: strings.ToValidUTF8(strings.TrimSpace(result.Output), ""),
		steady: result.Steady, rest: result.Rest,
	}, nil
}
