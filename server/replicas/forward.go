package replicas

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"time"

	"glassplane/server/database"
)

// replayBytesMax is the size of the largest body that is kept, to be sent again if its lease moves.
const replayBytesMax = 4 << 20

// AtHolder calls serve, with the lease held, if this replica has it or can claim it. Otherwise it forwards the request, which may
// be a websocket or a watch. While the lease is between replicas the request waits, and if that lasts too long the error is ErrMoving.
func (m *Member) AtHolder(w http.ResponseWriter, r *http.Request, name string, serve func(*Lease) error) error {
	var body *replay
	return m.persist(r.Context(), func() (again bool, err error) {
		lease, elsewhere, err := m.hold(name)
		switch {
		case err == nil:
			defer lease.Release()
			body.rewind(r)
			return false, serve(lease)
		case !errors.Is(err, ErrMoving):
			return false, err
		case isForwarded(r):
			w.WriteHeader(http.StatusMisdirectedRequest) // So that no request goes round in a circle.
			return false, nil
		case elsewhere.ID == "":
			return m.Address != "", ErrMoving
		}
		if body == nil {
			if body, err = keepBody(r); err != nil {
				return false, err
			}
		}
		body.rewind(r)
		if err = m.forward(w, r, elsewhere); err == nil {
			return false, nil
		} else if gone := r.Context().Err(); gone != nil {
			return false, gone
		}
		_, unseen := errors.AsType[unreached](err)
		return body != nil && (unseen || r.Method == http.MethodGet), fmt.Errorf("%w: %s: %v", ErrMoving, elsewhere.Address, err)
	})
}

// persist tries for long enough to see a dead replica expelled.
func (m *Member) persist(ctx context.Context, try func() (again bool, err error)) error {
	deadline := time.Now().Add(m.Timeout * 3 / 2)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, m.Timeout/renewals/2) {
		again, err := try()
		if !again || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// replay is a request's whole body. It is nil for one that is too large to keep.
type replay struct{ data []byte }

func keepBody(r *http.Request) (*replay, error) {
	data, err := io.ReadAll(io.LimitReader(r.Body, replayBytesMax+1))
	if err != nil || len(data) <= replayBytesMax {
		return &replay{data}, err
	}
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(data), r.Body))
	return nil, nil
}

func (b *replay) rewind(r *http.Request) {
	if b != nil {
		r.Body = io.NopCloser(bytes.NewReader(b.data))
	}
}

// AtOtherEdition forwards a request to a replica with other scripts and styles, as there is during an upgrade. It reports whether one answered.
func (m *Member) AtOtherEdition(w http.ResponseWriter, r *http.Request) bool {
	other := m.anyOther(func(other database.Replica) bool { return other.Edition != m.Edition })
	return other.ID != "" && !isForwarded(r) && m.forward(w, r, other) == nil
}

// forward is a request on its way to another replica. It is cancelled when that one is gone, which a stalled one would never say.
type forward struct {
	to     database.Replica
	cancel context.CancelFunc
}

func (m *Member) beginForward(ctx context.Context, to database.Replica) (_ context.Context, done func()) {
	f := &forward{to: to}
	ctx, f.cancel = context.WithCancel(ctx)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.forwards[f] = true
	return ctx, func() {
		f.cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.forwards, f)
	}
}

func (m *Member) forwarding() []*forward {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Keys(m.forwards))
}

// stream is a reply of no stated length. Once its forward is cancelled it cannot end well:
// the holder answers the hang-up by ending the reply, and that ending may still arrive.
type stream struct {
	io.ReadCloser
	forward context.Context
}

func (s stream) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		err = cmp.Or(s.forward.Err(), err)
	}
	return n, err
}

// forward has written nothing if it returns an error.
func (m *Member) forward(w http.ResponseWriter, r *http.Request, to database.Replica) (err error) {
	ctx, done := m.beginForward(r.Context(), to)
	defer done()
	answered := false
	proxy := httputil.ReverseProxy{
		Transport: m.transport, FlushInterval: -1, ErrorLog: slog.NewLogLogger(m.Log.Handler(), slog.LevelDebug),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL.Scheme, p.Out.URL.Host, p.Out.URL.RawQuery = "https", to.Address, r.URL.RawQuery
			p.Out.Header.Del("Expect") // This replica has answered it, and a second 100 would be taken for the status.
			if p.Out.Header.Set(visitorHeader, "plain"); r.TLS != nil {
				p.Out.Header.Set(visitorHeader, tlsPrefix+url.PathEscape(r.TLS.ServerName))
			}
		},
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode == http.StatusMisdirectedRequest {
				return unreached{errors.New("it does not hold the lease")}
			}
			if response.ContentLength < 0 && response.StatusCode != http.StatusSwitchingProtocols {
				response.Body = stream{response.Body, ctx}
			}
			clear(w.Header()) // The holder's are the whole reply's.
			answered = true
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, failure error) {
			if !answered {
				err = failure
			}
		},
	}
	proxy.ServeHTTP(w, r.WithContext(ctx))
	return err
}
