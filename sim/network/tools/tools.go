// Package tools is curl, wget, nslookup, dig, nc and ping, for the prompt and for containers.
// They send through a Transport, and never open a socket. Where an image's version matters,
// they behave as BusyBox's do.
package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"glassplane/sim/network"
	"glassplane/sim/shell"
)

const (
	// bodyBytesMax is the most that is read from a file or from standard input, to be sent.
	bodyBytesMax = 2 << 20
	// requestSteps is what one run costs of a shell's budget.
	requestSteps = 10
	// A person is not kept waiting for less than this, so that a paused cluster still answers.
	unnoticed = 500 * time.Millisecond
)

// Transport carries a request into a cluster's network. An error is the sandbox's, not the network's.
type Transport func(context.Context, network.Request) (network.Result, error)

// Programs returns the tools by name.
func Programs(send Transport) map[string]shell.Program {
	program := func(summary, usage, options string, run func(*tool) int) shell.Program {
		return shell.Program{Summary: summary, Steps: requestSteps, Run: func(c *shell.Call) int {
			t, bare := &tool{Call: c, transport: send}, len(c.Args) == 0
			if parsed := c.ParseOptions(options + " help"); !parsed || c.Has("help") || bare {
				t.complain("The sandbox's %s takes: %s %s", c.Name, c.Name, usage)
				if parsed && c.Has("help") {
					return 0
				}
				return 2
			}
			return run(t)
		}}
	}
	return map[string]shell.Program{
		"curl":     program("send an HTTP request", curlUsage, curlOptions, curl),
		"wget":     program("fetch a URL", wgetUsage, wgetOptions, wget),
		"nc":       program("open a connection to a port", ncUsage, ncOptions, nc),
		"ping":     program("see whether an address answers", pingUsage, pingOptions, ping),
		"dig":      program("ask DNS, and show its whole answer", digUsage, "t= x=", dig),
		"nslookup": {Summary: "look a name up in DNS", Steps: requestSteps, Run: func(c *shell.Call) int { return nslookup(&tool{Call: c, transport: send}) }},
	}
}

// tool is one run of one of them.
type tool struct {
	*shell.Call
	transport Transport
}

// A failure to write ends the call's Context, which is what loops look at.
func (t *tool) print(format string, args ...any) { _, _ = fmt.Fprintf(t.Stdout, format, args...) }

func (t *tool) complain(format string, args ...any) {
	_, _ = fmt.Fprintf(t.Stderr, format+"\n", args...)
}

// send makes a request and takes the time that it took, but no longer than a limit, if that is not
// zero. It reports false, having said why, if the tool cannot go on.
func (t *tool) send(request network.Request, limit time.Duration) (network.Result, bool) {
	request.Command = t.Name + " " + request.String() // Not the arguments, which may hold a token.
	request.Typed = t.Typed()
	var result network.Result
	err := request.Validate()
	if err == nil {
		result, err = t.transport(t.Context, request)
	}
	if err != nil {
		if t.Context.Err() == nil {
			t.complain("%s: %v", t.Name, err)
		}
		return result, false
	}
	if limit > 0 && result.Took > limit {
		result.Took, result.Failure, result.Response = limit, network.TimedOut, nil
	}
	if request.Typed && result.Took < unnoticed {
		return result, true
	}
	return result, t.Sleep(result.Took) == nil
}

// seconds reads an option that is a number of seconds. It complains of one that is not.
func (t *tool) seconds(key string) (time.Duration, bool) {
	const secondsMax = 1e6
	value, err := strconv.ParseFloat(t.Value(key, "0"), 64)
	if err != nil || value < 0 || math.IsNaN(value) {
		t.complain("%s: invalid number '%s'", t.Name, t.Value(key, ""))
		return 0, false
	}
	return time.Duration(min(value, secondsMax) * float64(time.Second)), true
}

var errLargeBody = errors.New("at most 2 MiB can be sent (a limit of Glassplane)")

// read returns a file, or standard input for "-".
func (t *tool) read(name string) (data []byte, err error) {
	if name == "-" {
		data, err = io.ReadAll(io.LimitReader(t.Stdin, bodyBytesMax+1))
	} else {
		data, err = t.Files().Read(shell.Resolve(t.Dir, name))
	}
	if len(data) > bodyBytesMax {
		return nil, errLargeBody
	}
	return data, err
}

// save writes to a file, or to standard output for "-".
func (t *tool) save(name string, data []byte) error {
	switch name {
	case "-", "/dev/stdout":
		_, err := t.Stdout.Write(data)
		return err
	case "/dev/null":
		return nil
	}
	name = shell.Resolve(t.Dir, name)
	if folder, err := t.Files().Stat(shell.Resolve(name, "..")); err != nil {
		return err
	} else if !folder.Folder {
		return shell.ErrNotFolder
	}
	return t.Files().Write(name, data)
}

// strerror is what the C library calls a failure to connect.
func strerror(failure network.Failure) string {
	switch failure {
	case network.TimedOut:
		return "Connection timed out"
	case network.Unreachable:
		return "Network is unreachable"
	}
	return strings.ToUpper(string(failure[:1])) + string(failure[1:])
}

func isUnresolved(failure network.Failure) bool {
	return failure == network.NameNotFound || failure == network.NoDNS
}
