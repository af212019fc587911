// Package streams is the kubelet's own server: logs, exec, attach and port-forward. The API
// server hands a request over in memory, so no node is ever dialled.
//
// A stream is opened with the cluster held, and served without.
package streams

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "k8s.io/kubernetes/pkg/apis/core"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// The kubelet's defaults.
const (
	kubeletPort     = "10250"
	idleTimeout     = 4 * time.Hour
	creationTimeout = 30 * time.Second
)

// Cluster is a running cluster, as package live has it.
type Cluster interface {
	View(func(*sim.Cluster))
	Update(func(*sim.Cluster) error) error
	// Changed must also be closed when a log grows or a container ends.
	Changed() <-chan struct{}
	Now() time.Time
	Sleep(context.Context, time.Duration) error
}

// A Stream serves its client until its container ends, the client leaves or the request's context is done.
type Stream func(Cluster, http.ResponseWriter, *http.Request)

// Server opens one cluster's streams. Its zero value is ready for use, with the cluster held.
type Server struct{ bookmarks []bookmark }

// Open returns the stream that answers a call, or the error that its client would really get.
func (s *Server) Open(c *sim.Cluster, call *exchange.KubeletCall, header http.Header) (Stream, error) {
	if !c.KubeletAnswers(call.Pod.Spec.NodeName) {
		return nil, unreachable(c, call)
	}
	switch options := call.Options.(type) {
	case *api.PodLogOptions:
		s.mark(c, call, header)
		return openLog(c, call, options)
	case *api.PodExecOptions:
		return openExec(c, call, options)
	case *api.PodAttachOptions:
		return openAttach(c, call, options, s.resume(call, header))
	}
	return openPortForward(call)
}

func unreachable(c *sim.Cluster, call *exchange.KubeletCall) error {
	host := call.Pod.Spec.NodeName
	for _, address := range store.Get[*corev1.Node](c.Store(), "", host).Status.Addresses {
		if address.Type == corev1.NodeInternalIP {
			host = address.Address
		}
	}
	host = net.JoinHostPort(host, kubeletPort)
	doing := "error dialing backend"
	if _, logs := call.Options.(*api.PodLogOptions); logs {
		doing = fmt.Sprintf(`Get "https://%s/containerLogs/%s/%s/%s"`, host, call.Pod.Namespace, call.Pod.Name, call.Container)
	}
	return &apierrors.StatusError{ErrStatus: metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: fmt.Sprintf("%s: dial tcp %s: i/o timeout", doing, host),
	}}
}

// await returns true once a condition holds, or false once ctx is done.
func await(ctx context.Context, cluster Cluster, condition func(*sim.Cluster) bool) (holds bool) {
	for {
		changed := cluster.Changed()
		if cluster.View(func(c *sim.Cluster) { holds = condition(c) }); holds {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}
