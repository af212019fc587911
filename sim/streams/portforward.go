package streams

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/util/proxy"
	"k8s.io/cri-streaming/pkg/streaming/portforward"
	api "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/streaming/pkg/httpstream/wsstream"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/network"
	"glassplane/sim/store"
)

const (
	connectionsMax  = 32 // at once, through one port-forward
	requestBytesMax = 256 << 10
)

func openPortForward(call *exchange.KubeletCall) (Stream, error) {
	if call.Pod.Status.PodIP == "" {
		return nil, fmt.Errorf("pod not found (%q)", call.Pod.Name+"_"+call.Pod.Namespace)
	}
	ports := &portforward.V4Options{Ports: call.Options.(*api.PodPortForwardOptions).Ports}
	if len(ports.Ports) > connectionsMax {
		return nil, errTooManyConnections
	}
	return func(cluster Cluster, w http.ResponseWriter, r *http.Request) {
		w, r, hangUp := upgradable(w, r, math.MaxInt64)
		defer hangUp()
		forwarder := &forwarder{r.Context(), cluster, call.Pod, make(chan struct{}, connectionsMax)}
		serve := func(w http.ResponseWriter, r *http.Request) {
			portforward.ServePortForward(w, r, forwarder, call.Pod.Name, string(call.Pod.UID), ports, idleTimeout, creationTimeout, portforward.SupportedProtocols)
		}
		if !wsstream.IsWebSocketRequestWithTunnelingProtocol(r) {
			serve(w, r)
			return
		}
		proxy.NewTunnelingHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(tunnelEnd{w}, r) })).ServeHTTP(w, r)
	}, nil
}

var errTooManyConnections = fmt.Errorf("a port-forward carries at most %d connections at once (a limit of Glassplane, not of Kubernetes)", connectionsMax)

type forwarder struct {
	ctx         context.Context
	cluster     Cluster
	pod         *corev1.Pod
	connections chan struct{}
}

// PortForward serves one connection, which carries one HTTP request. It implements portforward.PortForwarder.
func (f *forwarder) PortForward(_ context.Context, _, _ string, port int32, conn io.ReadWriteCloser) error {
	select {
	case f.connections <- struct{}{}:
		defer func() { <-f.connections }()
	default:
		return errTooManyConnections
	}
	// The pod sees no more of anything but HTTP than that a connection was made.
	request := network.Request{Host: "localhost", Port: int(port), Forward: &network.Forward{Namespace: f.pod.Namespace, Pod: f.pod.Name, Port: int(port)}}
	input := &io.LimitedReader{R: conn, N: requestBytesMax}
	asked, err := http.ReadRequest(bufio.NewReader(input))
	if err == nil {
		request.HTTP = &network.HTTPRequest{Method: asked.Method, Host: asked.Host, Target: asked.URL.RequestURI(), Header: asked.Header}
		if request.HTTP.Body, err = io.ReadAll(asked.Body); err != nil {
			request.HTTP = nil
		}
	}
	go io.Copy(io.Discard, conn) //nolint:errcheck // Unread input would hold up the tunnel's other connections.
	if err != nil && input.N == 0 {
		refusal := fmt.Appendf(nil, "a forwarded request can be at most %d KiB (a limit of Glassplane, not of Kubernetes)\n", requestBytesMax>>10)
		respond(conn, asked, &network.Response{Status: http.StatusRequestEntityTooLarge, Body: refusal})
		return nil
	}

	var result network.Result
	err = f.cluster.Update(func(c *sim.Cluster) error {
		if pod := store.Get[*corev1.Pod](c.Store(), f.pod.Namespace, f.pod.Name); pod == nil || pod.UID != f.pod.UID {
			return errors.New("failed to find sandbox in store: not found")
		}
		result = c.Send(network.Source{}, request)
		return nil
	})
	if err == nil && result.Took >= time.Second { // A quick answer comes even while the cluster is paused.
		err = f.cluster.Sleep(f.ctx, result.Took)
	}
	switch {
	case err != nil:
		return err
	case result.Failure == network.Refused:
		return fmt.Errorf("failed to connect to localhost:%d inside the pod's network namespace: dial tcp4 127.0.0.1:%[1]d: connect: connection refused", port)
	case result.Response != nil:
		respond(conn, asked, result.Response)
	}
	return nil
}

func respond(conn io.Writer, asked *http.Request, answer *network.Response) {
	response := http.Response{
		StatusCode: answer.Status, ProtoMajor: 1, ProtoMinor: 1, Header: answer.Header.Clone(), Request: asked, Close: true,
		Body: io.NopCloser(bytes.NewReader(answer.Body)), ContentLength: int64(len(answer.Body)),
	}
	response.Header.Del("Connection")
	if asked != nil && asked.Method == http.MethodHead {
		response.ContentLength, _ = strconv.ParseInt(answer.Header.Get("Content-Length"), 10, 64)
	}
	buffered := bufio.NewWriter(conn)
	_, _ = response.Write(buffered), buffered.Flush() // The client may have left.
}
