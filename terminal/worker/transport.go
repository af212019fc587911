package worker

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"k8s.io/client-go/rest"

	"glassplane/terminal/wire"
)

// A gatewayTransport sits beneath kubectl's logging, so that -v shows an ordinary server.
// Whatever a request's URL says, it dials only the gateway.
type gatewayTransport struct {
	job  *job
	http http.Transport
	hint sync.Once

	mu     sync.Mutex
	conns  []net.Conn
	closed bool
}

// throughGateway returns the last word on every client that kubectl builds.
func (k *invocation) throughGateway() func(*rest.Config) *rest.Config {
	t := &gatewayTransport{job: k.job}
	t.http.DialContext, t.http.DisableCompression = t.dial, true
	k.closers = append(k.closers, t.close)
	return func(asked *rest.Config) *rest.Config {
		return &rest.Config{
			Host: asked.Host, BearerToken: asked.BearerToken, Impersonate: asked.Impersonate, Timeout: asked.Timeout,
			Transport: t,
		}
	}
}

func (t *gatewayTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host != wire.ServerHost {
		// Without a context kubectl tries localhost:8080, and fails as it would anywhere.
		t.hint.Do(func() { t.job.stderr.print("kubectl has no context to use. " + restoreHint + "\n") })
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: os.NewSyscallError("connect", syscall.ECONNREFUSED)}
	}
	if runtime.GOOS == "windows" && strings.Contains(req.URL.Path, `\`) {
		return nil, errors.New("a name may not contain a backslash") // kubectl diff names files after objects
	}
	sent := req.Clone(req.Context())
	sent.URL.Scheme = "http"
	sent.Header.Set(wire.TicketHeader, t.job.Ticket)
	response, err := t.http.RoundTrip(sent)
	if err != nil {
		return nil, withoutAddresses(err)
	}
	response.Request = req
	return response, nil
}

func withoutAddresses(err error) error {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return &net.OpError{Op: failure.Op, Net: failure.Net, Err: failure.Err}
	}
	return err
}

// dial leaves out the request's context, through which -v=9 would learn the port.
func (t *gatewayTransport) dial(context.Context, string, string) (net.Conn, error) {
	conn, err := net.Dial("tcp4", "127.0.0.1:"+strconv.Itoa(int(t.job.worker.setup.Port)))
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return nil, errors.Join(net.ErrClosed, conn.Close())
	}
	t.conns = append(t.conns, conn)
	return conn, nil
}

func (t *gatewayTransport) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, conn := range t.conns {
		_ = conn.Close()
	}
}
