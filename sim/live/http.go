package live

import (
	"context"
	"io"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"

	"glassplane/sim"
	"glassplane/sim/apiserver"
	"glassplane/sim/store"
	"glassplane/sim/streams"
)

// ServeHTTP serves the Kubernetes API. The cluster is held only while a request is worked on,
// never while its client sends or receives.
func (l *Cluster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.share.Wait(r.Context())
	var body []byte
	if r.Body != nil {
		var err error
		// One byte too many is enough for the API server to refuse it in its own words.
		if body, err = io.ReadAll(io.LimitReader(r.Body, apiserver.RequestBytesMax+1)); err != nil {
			writeStatus(w, apierrors.NewBadRequest(err.Error()))
			return
		}
	}
	hold := &hold{Cluster: l, header: r.Header, write: r.Method != http.MethodGet}
	reply, err := l.serve(hold, w, r, body)
	if hold.stream != nil {
		hold.serveStream(w, r)
	} else if err != nil {
		writeStatus(w, apierrors.NewServiceUnavailable(err.Error()))
	} else if reply != nil {
		reply.Send(w)
	}
}

func (l *Cluster) serve(hold *hold, w http.ResponseWriter, r *http.Request, body []byte) (reply *apiserver.Reply, err error) {
	hold.endTurn = l.share.Turn()
	defer hold.endTurn()
	l.lock()
	hold.before, hold.eraOver, hold.began = l.progress(), l.eraOver, time.Now()
	defer func() {
		if hold.released {
			l.mu.Unlock()
		} else {
			hold.Release()
		}
	}()
	if l.stopped() {
		return nil, ErrStopped
	}
	defer l.contain(&err)
	defer func() {
		if hold.released {
			l.mu.Lock() // For contain.
		}
	}()
	l.history.Settle(l.cluster)
	return l.cluster.Serve(w, r, body, hold), nil
}

// hold is one request's hold on the cluster, and the feed of its watch or stream.
type hold struct {
	*Cluster
	header   http.Header
	before   progress
	began    time.Time
	endTurn  func()
	write    bool
	released bool
	stream   streams.Stream
	eraOver  <-chan struct{}
}

func (h *hold) Release() {
	h.share.Since(h.began)
	h.endTurn()
	if !h.stopped() {
		h.history.Outside(h.cluster, h.before.steps, h.write)
	}
	switch now := h.progress(); {
	case now == h.before:
	case !h.write:
		h.announceRead()
	default:
		if now.steps != h.before.steps {
			// Long enough to watch the request pass through the API server's stages.
			h.resting = time.Now().Add(2 * h.pace.StepDelay)
		}
		h.announce()
	}
	h.released = true
	h.mu.Unlock()
}

func (h *hold) Next(ctx context.Context, revision int64) (changes []store.Change, now time.Time, kept bool) {
	for {
		changed := h.Changed()
		h.View(func(c *sim.Cluster) {
			changes, kept = c.Store().Since(revision)
			now = c.Now()
		})
		if len(changes) > 0 || !kept {
			return changes, now, kept
		}
		select {
		case <-changed:
		case <-h.done:
			return nil, now, true
		case <-ctx.Done():
			return nil, now, true
		}
	}
}

func writeStatus(w http.ResponseWriter, err error) {
	status := responsewriters.ErrorToAPIStatus(err)
	responsewriters.WriteRawJSON(int(status.Code), status, w)
}
