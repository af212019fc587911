package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/server/database"
	"glassplane/server/replicas"
	"glassplane/server/site"
)

// A request names its kubeconfig, and so its cluster, apart from its credential. That lets it carry
// a ServiceAccount's token or a wrong one, and get the cluster's own answer.
const (
	// clusterDomain follows the kubeconfig's ID in the TLS server name. It is never looked up.
	clusterDomain = ".clusters.glassplane.internal"
	// clusterPrefix comes before the ID in the path, where a proxy has ended the TLS.
	clusterPrefix = "/clusters/"
)

func bearerToken(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// addressed returns the kubeconfig ID in a request's address, and the part of the path that named it.
func addressed(r *http.Request) (id, prefix string) {
	if r.TLS != nil {
		if id, ok := strings.CutSuffix(r.TLS.ServerName, clusterDomain); ok {
			return id, ""
		}
	}
	if rest, ok := strings.CutPrefix(r.URL.Path, clusterPrefix); ok {
		id, _, _ = strings.Cut(rest, "/")
		return id, clusterPrefix + id
	}
	return "", ""
}

// isForCluster also goes by the token, because kubectl get --raw drops the path of the server's URL.
func isForCluster(r *http.Request) bool {
	id, _ := addressed(r)
	return id != "" || strings.HasPrefix(bearerToken(r), database.TokenPrefix)
}

// serveCluster passes an outside client's request to a visitor's cluster.
func (s *Server) serveCluster(w http.ResponseWriter, r *http.Request) {
	site.SetSecureHeaders(w.Header())
	err := site.Survive(func() error { return s.serveKubeconfig(w, r) })
	if err == nil {
		return
	}
	reply := metav1.Status{
		TypeMeta: metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}, Status: metav1.StatusFailure,
		Code: http.StatusUnauthorized, Reason: metav1.StatusReasonUnauthorized, Message: "Unauthorized",
	}
	if !errors.Is(err, database.ErrNotFound) {
		code, sentence := s.site.Explain(err, clusterPrefix)
		reply.Code, reply.Reason, reply.Message = int32(code), metav1.StatusReasonUnknown, sentence
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(reply.Code))
	_ = json.NewEncoder(w).Encode(reply) // The client may have gone.
}

func (s *Server) serveKubeconfig(w http.ResponseWriter, r *http.Request) error {
	id, prefix := addressed(r)
	if id == "" {
		kubeconfig, err := s.db.KubeconfigByToken(r.Context(), bearerToken(r))
		if err != nil {
			return err
		}
		id = kubeconfig.ID
	}
	// Registering before the look-up leaves no moment in which a revocation could miss this request.
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer s.outside.add(id, cancel)()
	kubeconfig, err := s.db.Kubeconfig(r.Context(), id)
	if err != nil {
		return err
	}
	return s.member.AtHolder(w, r, leaseOf(kubeconfig.Place), func(*replicas.Lease) error {
		return s.serveAPI(ctx, w, r, kubeconfig, prefix)
	})
}

// serveAPI ends its request when ctx does, or the sandbox closes.
func (s *Server) serveAPI(ctx context.Context, w http.ResponseWriter, r *http.Request, kubeconfig database.Kubeconfig, prefix string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return s.sandboxes.use(r.Context(), kubeconfig.Place, func(box *sandbox) error {
		defer box.requests.Add(-1)
		if int(box.requests.Add(1)) > s.settings.Requests {
			return site.Refuse(http.StatusTooManyRequests, "A cluster has at most %d requests and watches open at one time (the sandbox's limit).", s.settings.Requests)
		}
		defer context.AfterFunc(box.ctx, cancel)()
		defer context.AfterFunc(ctx, func() { hurry(w) })()
		inner := r.Clone(ctx)
		inner.Header.Del("Cookie")
		if kubeconfig.HasToken(bearerToken(r)) {
			inner.Header.Set("Authorization", "Bearer "+box.cluster.AdminToken())
		}
		inner.URL.Path = "/" + strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, prefix), "/")
		inner.URL.RawPath = strings.TrimPrefix(r.URL.RawPath, prefix)
		inner.RequestURI = inner.URL.RequestURI()
		box.cluster.ServeHTTP(w, inner)
		return nil
	})
}

// hurry keeps a client that has stopped reading or writing from holding a request that should end.
func hurry(w http.ResponseWriter) {
	controller, deadline := http.NewResponseController(w), time.Now().Add(time.Second)
	_ = controller.SetReadDeadline(deadline) // These fail only if the connection is closed already.
	_ = controller.SetWriteDeadline(deadline)
}

// openRequests are the outside requests being served, so that revoking a kubeconfig can end its watches.
type openRequests struct {
	cancels sync.Map // From *context.CancelFunc to the kubeconfig's ID.
}

func (o *openRequests) add(id string, cancel context.CancelFunc) (remove func()) {
	o.cancels.Store(&cancel, id)
	return func() { o.cancels.Delete(&cancel) }
}

func (o *openRequests) end(id string) {
	for cancel, owner := range o.cancels.Range {
		if owner == id {
			(*cancel.(*context.CancelFunc))()
		}
	}
}
