package apiserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/audit"
	"k8s.io/apiserver/pkg/endpoints/request"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Reply is a whole response, kept in memory so that a slow client does not hold its cluster.
type Reply struct {
	Code int
	Body bytes.Buffer

	header http.Header
}

// Header implements http.ResponseWriter.
func (r *Reply) Header() http.Header {
	if r.header == nil {
		r.header = http.Header{}
	}
	return r.header
}

// WriteHeader implements http.ResponseWriter.
func (r *Reply) WriteHeader(code int) { r.Code = code }

// Write implements http.ResponseWriter.
func (r *Reply) Write(data []byte) (int, error) {
	if r.Code == 0 {
		r.Code = http.StatusOK
	}
	return r.Body.Write(data)
}

// Send writes the reply to a client.
func (r *Reply) Send(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.header)
	w.WriteHeader(max(r.Code, http.StatusOK))
	_, _ = w.Write(r.Body.Bytes()) // The client may have left.
}

// status returns the Status that a refusal carries, or an empty one.
func (r *Reply) status() *metav1.Status {
	status := &metav1.Status{}
	if r.Code >= http.StatusBadRequest {
		_, _, _ = store.Decoder.Decode(r.Body.Bytes(), nil, status)
	}
	return status
}

// Outcome is a client's request as the trace needs it.
type Outcome struct {
	trace.Request
	Info *request.RequestInfo
	// Object is what the request was about; its Name is empty for a collection or a new object.
	Object store.Key
	// Message is why it was refused.
	Message string
	// Kubelet is set if the request was passed on to one.
	Kubelet *exchange.KubeletCall
}

// Serve answers a client's request, whose body has been read, with the cluster held throughout.
//
// A watch is the exception. Once it is open, opened is called in place of returning an outcome,
// feed.Release follows, and the events are streamed to w. All other replies are returned.
func (s *Server) Serve(cluster exchange.Cluster, w http.ResponseWriter, r *http.Request, body []byte, feed exchange.Feed, opened func(Outcome)) (*Reply, Outcome) {
	ex := s.newExchange(cluster, r.Method, r.URL.RequestURI())
	if len(body) > 0 {
		ex.Record.ContentType = r.Header.Get("Content-Type")
		ex.Record.Body = clip(readable(body), bodyBytesMax)
	}
	command := r.Header.Get("Kubectl-Command")
	ex.WallAges = r.Method == http.MethodGet &&
		(strings.Contains(r.Header.Get("Accept"), "as=Table") || command == "kubectl describe" || command == "kubectl events")

	info, err := requestInfos.NewRequestInfo(r)
	if err != nil {
		info = &request.RequestInfo{Path: r.URL.Path, Verb: strings.ToLower(r.Method)}
	}
	outcome := Outcome{Info: info, Object: objectOf(cluster.Store, info)}
	reply := &Reply{}
	var writer http.ResponseWriter = reply
	// A write must finish while the cluster is held, even if its client has left.
	ctx := context.WithoutCancel(r.Context())
	if feed != nil {
		ex.Connect = feed.Connect
	}
	if info.Verb == "watch" && feed != nil {
		stream := &stream{Reply: reply, client: w, Feed: feed, opened: func() {
			ex.Record.Code = http.StatusOK
			outcome.Request = ex.Record
			opened(outcome)
		}}
		ctx, writer, ex.Feed = r.Context(), stream, stream
	}

	r = r.Clone(ctx)
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.Header.Del("Accept-Encoding")
	r.Header.Del("Upgrade") // Only a kubelet's streams use a websocket or SPDY, and not through this writer.
	handle(s.handler, ex, info, writer, r)
	if ex.Record.Code != 0 {
		return nil, Outcome{}
	}
	status := reply.status()
	conclude(ex, reply.Code, status)
	outcome.Kubelet = ex.Kubelet
	outcome.Request, outcome.Message = ex.Record, clip(status.Message, messageBytesMax)
	return reply, outcome
}

// objectOf returns the key that a request's path names, or the zero key.
func objectOf(objects *store.Store, info *request.RequestInfo) store.Key {
	kind, served := kinds.ByResource(objects, schema.GroupResource{Group: info.APIGroup, Resource: info.Resource})
	if !served {
		return store.Key{}
	}
	key := store.Key{Group: kind.Group, Kind: kind.Kind, Name: info.Name}
	if kind.Namespaced {
		key.Namespace = info.Namespace
	}
	return key
}

func (s *Server) newExchange(cluster exchange.Cluster, method, url string) *exchange.Exchange {
	return &exchange.Exchange{
		Cluster: cluster, Began: time.Now(), Loopback: s.loopback(cluster),
		Record: trace.Request{Method: method, URL: clip(url, messageBytesMax), Stages: make([]trace.Stage, 0, 6)},
	}
}

func handle(handler http.Handler, ex *exchange.Exchange, info *request.RequestInfo, w http.ResponseWriter, r *http.Request) {
	ctx := request.WithRequestInfo(exchange.Into(audit.WithAuditContext(r.Context()), ex), info)
	r = r.WithContext(ctx)
	defer survive(info, func(err error) { writeError(w, r, err) })
	handler.ServeHTTP(w, r)
}

// survive, when deferred, has a panic fail only its request, as on a real server. Writes are atomic.
func survive(info *request.RequestInfo, fail func(error)) {
	if problem := recover(); problem != nil {
		slog.Error("the API server panicked", "verb", info.Verb, "path", info.Path, "panic", problem, "stack", string(debug.Stack()))
		fail(apierrors.NewInternalError(errors.New("the request could not be handled")))
	}
}

// readable returns a request body as text. Protobuf becomes the JSON of the same object.
func readable(body []byte) string {
	if bytes.HasPrefix(body, []byte("k8s\x00")) {
		if object, err := runtime.Decode(store.Decoder, body); err == nil {
			if text, err := json.Marshal(object); err == nil {
				return string(text)
			}
		}
	}
	return strings.ToValidUTF8(string(body), "\uFFFD")
}

// stream is the response of a watch: kept like any reply until the watch opens, then passed on.
type stream struct {
	*Reply
	exchange.Feed
	client http.ResponseWriter
	opened func()
	open   bool
}

func (s *stream) Release() {
	s.opened()
	s.open = true
	maps.Copy(s.client.Header(), s.Reply.Header())
	s.Feed.Release()
}

func (s *stream) current() http.ResponseWriter {
	if s.open {
		return s.client
	}
	return s.Reply
}

func (s *stream) Header() http.Header            { return s.current().Header() }
func (s *stream) WriteHeader(code int)           { s.current().WriteHeader(code) }
func (s *stream) Write(data []byte) (int, error) { return s.current().Write(data) }

func (s *stream) Flush() {
	_ = http.NewResponseController(s.current()).Flush() // The next write reports a client that left.
}

// CloseNotify never fires; the request's context says when the client has left. Upstream's
// wrappers pass Flush on only for a writer that has both.
func (s *stream) CloseNotify() <-chan bool { return nil }
