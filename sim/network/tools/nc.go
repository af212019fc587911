package tools

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strconv"

	"glassplane/sim/network"
)

const (
	ncUsage   = "[-zvu] [-w SECONDS] HOST PORT"
	ncOptions = "z v u n N w= q= l k p="
)

// nc opens a connection. Of what it may then send, only an HTTP request is understood.
func nc(t *tool) int {
	limit, ok := t.seconds("w")
	if t.Has("l") {
		t.complain("nc: -l is not simulated here")
		return 1
	} else if !ok || len(t.Args) != 2 {
		t.complain("The sandbox's nc takes: nc %s", ncUsage)
		return 1
	}
	port, err := strconv.ParseUint(t.Args[1], 10, 16)
	if err != nil {
		t.complain("nc: bad port '%s'", t.Args[1])
		return 1
	}
	request := network.Request{Host: t.Args[0], Port: int(port), UDP: t.Has("u"), Timeout: limit}
	result, ok := t.send(request, limit)
	switch {
	case !ok:
		return 1
	case isUnresolved(result.Failure):
		t.complain("nc: bad address '%s'", request.Host)
		return 1
	case result.Failure != "":
		if t.Has("v") {
			t.complain("nc: %s (%s:%d): %s", request.Host, result.Address, port, strerror(result.Failure))
		}
		return 1
	case t.Has("v"):
		t.complain("%s (%s:%d) open", request.Host, result.Address, port)
	}
	if t.Has("z") || request.UDP || t.Console() != nil && limit > 0 {
		return 0
	}
	return t.converse(request)
}

func (t *tool) converse(request network.Request) int {
	input, err := t.read("-")
	if err != nil || len(bytes.TrimSpace(input)) == 0 {
		return 0
	}
	parsed, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(append(input, "\r\n\r\n"...))))
	if err != nil {
		t.complain("nc: the connection is open, but of what can be sent over it only HTTP is simulated")
		return 0
	}
	body, _ := io.ReadAll(parsed.Body) // A short body is sent as far as it goes.
	request.HTTP = &network.HTTPRequest{Method: parsed.Method, Host: parsed.Host, Target: parsed.URL.RequestURI(), Header: parsed.Header, Body: body}
	result, ok := t.send(request, 0)
	if !ok {
		return 1
	}
	if result.Response != nil {
		t.print("%s%s", headText(result.Response), result.Response.Body)
	}
	return 0
}
