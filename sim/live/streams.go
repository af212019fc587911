package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
)

var errEraOver = errors.New("the cluster was rewound or reset")

func (h *hold) Connect(call *exchange.KubeletCall) (err error) {
	if most := h.cluster.Limits().Streams; h.streams >= most {
		return apierrors.NewBadRequest(fmt.Sprintf(
			"a cluster has at most %d logs, exec, attach and port-forward streams open at once (a limit of Glassplane, not of Kubernetes)", most))
	}
	if h.stream, err = h.kubelets.Open(h.cluster, call, h.header); err == nil {
		h.streams++
	}
	return err
}

// serveStream is called without the lock.
func (h *hold) serveStream(w http.ResponseWriter, r *http.Request) {
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.streams--
	}()
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	go func() {
		select {
		case <-h.done:
			cancel(ErrStopped)
		case <-h.eraOver:
			cancel(errEraOver)
		case <-ctx.Done():
		}
	}()
	h.stream(h, w, r.WithContext(ctx))
}

// Update keeps a stream from changing a cluster that has taken the place of its own.
func (h *hold) Update(change func(*sim.Cluster) error) error {
	return h.held(func() error {
		if h.eraOver != h.Cluster.eraOver {
			return errEraOver
		}
		return h.change(change)
	})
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
