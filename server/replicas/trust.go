package replicas

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"strings"
	"time"

	"glassplane/server/database"
	"glassplane/server/identity"
)

const (
	// serverName tells a replica's connection from a visitor's, on the one port. It is never looked up.
	serverName = "replicas.glassplane.internal"
	// visitorHeader is on every request that is forwarded, and on none of a replica's own.
	// It is "plain", or tlsPrefix and the server name that the visitor asked for.
	visitorHeader = "Glassplane-Visitor"
	tlsPrefix     = "tls:"
)

// trust is mutual TLS with one key, which the database keeps. Whoever can read that could write the clusters anyway.
type trust struct{ server, client *tls.Config }

func loadTrust(ctx context.Context, db *database.DB) (trust, error) {
	pair, err := identity.Load(ctx, db, "replicas", serverName, x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth)
	if err != nil {
		return trust{}, err
	}
	pairs, only := []tls.Certificate{pair}, x509.NewCertPool()
	only.AddCert(pair.Leaf)
	return trust{
		server: &tls.Config{Certificates: pairs, ClientCAs: only, ClientAuth: tls.RequireAndVerifyClientCert, MinVersion: tls.VersionTLS13},
		client: &tls.Config{Certificates: pairs, RootCAs: only, ServerName: serverName, MinVersion: tls.VersionTLS13},
	}, nil
}

func (t trust) transport(connectTimeout time.Duration) *http.Transport {
	return &http.Transport{
		DialTLSContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := (&tls.Dialer{NetDialer: &net.Dialer{Timeout: connectTimeout}, Config: t.client}).DialContext(ctx, network, address)
			if err != nil {
				return nil, unreached{err}
			}
			return conn, nil
		},
		DisableCompression: true, MaxIdleConnsPerHost: 32, IdleConnTimeout: time.Minute,
	}
}

// unreached means that the other replica has seen nothing of the request.
type unreached struct{ error }

// ConfigForClient is for the server's tls.Config. It asks a replica for its certificate, and leaves other clients alone.
func (m *Member) ConfigForClient(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	if hello.ServerName == serverName {
		return m.trust.server, nil
	}
	return nil, nil
}

type forwardedKey struct{}

func isForwarded(r *http.Request) bool { return r.Context().Value(forwardedKey{}) != nil }

// Receive gives visitors' requests to one handler, and what another replica says for itself, with Tell, to the other.
// A request that was forwarded looks as it did at the replica that the visitor reached.
func (m *Member) Receive(visitors, told http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch visitor := r.Header.Get(visitorHeader); {
		case r.TLS == nil || len(r.TLS.VerifiedChains) == 0:
			visitors.ServeHTTP(w, r)
		case visitor != "":
			r = r.WithContext(context.WithValue(r.Context(), forwardedKey{}, true))
			r.TLS = nil
			if name, isTLS := strings.CutPrefix(visitor, tlsPrefix); isTLS {
				r.TLS = &tls.ConnectionState{ServerName: name}
			}
			visitors.ServeHTTP(w, r)
		case r.URL.Path == standingPath:
			m.serveStanding(w, r)
		default:
			told.ServeHTTP(w, r)
		}
	})
}
