package live

import (
	"context"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/streams"
)

// StreamsMax bounds a cluster's open logs, exec, attach and port-forward streams together.
const StreamsMax = 32

func (h *hold) Connect(call *exchange.KubeletCall) (err error) {
	if h.streams >= StreamsMax {
		return apierrors.NewBadRequest(fmt.Sprintf(
			"a cluster has at most %d logs, exec, attach and port-forward streams open at once (a limit of Glassplane, not of Kubernetes)", StreamsMax))
	}
	if h.stream, err = h.kubelets.Open(h.cluster, call, h.header); err == nil {
		h.streams++
	}
	return err
}

// serveStream is called without the lock.
func (l *Cluster) serveStream(stream streams.Stream, w http.ResponseWriter, r *http.Request) {
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.streams--
	}()
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	go func() {
		select {
		case <-l.done:
			cancel(ErrStopped)
		case <-ctx.Done():
		}
	}()
	stream(l, w, r.WithContext(ctx))
}

// progress differs once there is news for those waiting on Changed. A line in a log is not a
// step, and is news only while a stream is open.
type progress struct{ steps, logged int64 }

func (l *Cluster) progress() progress {
	if l.streams == 0 {
		return progress{steps: l.cluster.Trace().Seq()}
	}
	return progress{l.cluster.Trace().Seq(), l.cluster.Runtime().Logged()}
}
