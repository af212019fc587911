package terminal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"glassplane/sim/network"
	"glassplane/sim/shell"
	"glassplane/terminal/wire"
)

const maxForwardedPorts = 16 // by one command

// forwards are the ports that "kubectl port-forward" has open on each student's localhost,
// which exists only in this table.
type forwards struct {
	mu   sync.Mutex
	open map[localPort]*forward
}

type localPort struct {
	student *Workspace
	port    int
}

type forward struct {
	to   network.Forward
	used chan<- connection
}

// A connection is one use of a forwarded port.
type connection struct {
	ports wire.Ports
	lost  bool
}

// serve keeps the ports open until the command is interrupted or the pod refuses a connection.
func (f *forwards) serve(c *shell.Call, student *Workspace, asked *wire.Forward) int {
	if len(asked.Ports) > maxForwardedPorts {
		_, _ = fmt.Fprintf(c.Stderr, "kubectl: %v\n", wire.OverLimit("a command may forward at most %d ports", maxForwardedPorts))
		return 1
	}
	used, listening := make(chan connection, 64), false
	for _, ports := range asked.Ports {
		port, ok := f.listen(localPort{student, ports.Local}, &forward{network.Forward{Namespace: asked.Namespace, Pod: asked.Pod, Port: ports.Remote}, used})
		if !ok {
			_, _ = fmt.Fprintf(c.Stderr, "Unable to listen on port %d: bind: address already in use\n", ports.Local)
			continue
		}
		defer f.close(port)
		listening = true
		_, _ = fmt.Fprintf(c.Stdout, "Forwarding from 127.0.0.1:%d -> %d\nForwarding from [::1]:%[1]d -> %[2]d\n", port.port, ports.Remote)
	}
	if !listening {
		_, _ = io.WriteString(c.Stderr, "error: unable to listen on any of the requested ports\n")
		return 1
	}
	for {
		select {
		case <-c.Context.Done():
			return 0
		case use := <-used:
			if _, _ = fmt.Fprintf(c.Stdout, "Handling connection for %d\n", use.ports.Local); use.lost {
				_, _ = fmt.Fprintf(c.Stderr, "an error occurred forwarding %d -> %d: error forwarding port %[2]d to pod %s: connection refused\n"+
					"error: lost connection to pod\n", use.ports.Local, use.ports.Remote, asked.Pod)
				return 1
			}
		}
	}
}

// listen picks a free port if it is asked for port 0.
func (f *forwards) listen(port localPort, to *forward) (localPort, bool) {
	const firstEphemeral = 40000
	f.mu.Lock()
	defer f.mu.Unlock()
	if port.port == 0 {
		for port.port = firstEphemeral; f.open[port] != nil; {
			port.port++
		}
	}
	if f.open[port] != nil {
		return port, false
	}
	f.open[port] = to
	return port, true
}

func (f *forwards) close(port localPort) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.open, port)
}

// send carries a request of curl or its kin from the prompt into the simulated network.
func (f *forwards) send(ctx context.Context, cluster Cluster, student *Workspace, request network.Request) (result network.Result, err error) {
	var via *forward
	if slices.Contains([]string{"localhost", "127.0.0.1", "::1", "0.0.0.0"}, strings.ToLower(request.Host)) && !request.UDP {
		f.mu.Lock()
		via = f.open[localPort{student, request.Port}]
		f.mu.Unlock()
	}
	if via != nil {
		request.Forward = &via.to
	}
	toAPIServer := request.HTTP != nil && request.TLS != nil && request.HTTP.Host == wire.ServerHost && request.HTTP.Host == net.JoinHostPort(request.Host, strconv.Itoa(request.Port))
	if toAPIServer && request.HTTP.Header.Get("Authorization") == "Bearer "+adminAlias {
		withToken := *request.HTTP
		withToken.Header = withToken.Header.Clone()
		withToken.Header.Set("Authorization", "Bearer "+cluster.AdminToken())
		request.HTTP = &withToken
	}
	body, err := json.Marshal(request)
	if err != nil {
		return result, err
	}
	reply, ok := askSandbox(ctx, cluster, http.MethodPost, "/sandbox/network", bytes.NewReader(body))
	if !ok {
		return result, errors.New(strings.TrimSpace(reply))
	}
	if err := json.Unmarshal([]byte(reply), &result); err != nil || via == nil {
		return result, err
	}
	lost := result.Failure == network.Refused || result.Failure == network.NoRoute || result.Failure == network.TimedOut
	if lost {
		result.Failure = network.EmptyReply // the local end had accepted the connection
	}
	select {
	case via.used <- connection{wire.Ports{Local: request.Port, Remote: via.to.Port}, lost}:
	default: // its output is blocked
	}
	return result, nil
}
