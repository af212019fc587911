package terminal

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"glassplane/terminal/wire"
)

// The gateway is the one loopback port that workers can reach. A request gets to a cluster
// only with the ticket of a command that is still running, and then only to that command's.
type gateway struct {
	server *http.Server
	port   uint16

	mu      sync.Mutex
	tickets map[string]*ticket
}

type ticket struct {
	ctx     context.Context
	cluster Cluster
	command string // for the trace
	waiting func() // called when the command opens a watch or a stream
}

func newGateway() (*gateway, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	g := &gateway{port: listener.Addr().(*net.TCPAddr).AddrPort().Port(), tickets: map[string]*ticket{}}
	g.server = &http.Server{Handler: g, ReadHeaderTimeout: 30 * time.Second}
	go func() { _ = g.server.Serve(listener) }()
	return g, nil
}

func (g *gateway) close() error { return g.server.Close() }

// issue returns a token that is good until the ticket's context ends.
func (g *gateway) issue(t *ticket) string {
	token := rand.Text()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets[token] = t
	context.AfterFunc(t.ctx, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.tickets, token)
	})
	return token
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	t := g.tickets[r.Header.Get(wire.TicketHeader)]
	g.mu.Unlock()
	if t == nil || t.ctx.Err() != nil {
		http.Error(w, "this port serves only the sandbox's own commands", http.StatusForbidden)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(t.ctx, cancel)()

	r = r.Clone(ctx)
	r.Header.Del(wire.TicketHeader)
	nameCommand(r, t.command)
	if r.Header.Get("Authorization") == "Bearer "+adminAlias {
		r.Header.Set("Authorization", "Bearer "+t.cluster.AdminToken())
	}
	if query := r.URL.Query(); query.Has("watch") || query.Has("follow") || r.Header.Get("Upgrade") != "" {
		t.waiting()
	}
	t.cluster.ServeHTTP(w, r)
}

// nameCommand tells the cluster which command a request belongs to.
func nameCommand(r *http.Request, command string) {
	const maxBytes = 1000
	if len(command) > maxBytes {
		command = strings.ToValidUTF8(command[:maxBytes], "") + "…"
	}
	r.Header.Set("Glassplane-Command", url.QueryEscape(command))
}
