package tools

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"glassplane/sim/network"
	"glassplane/sim/shell"
)

const (
	wgetUsage   = "[-qS] [--spider] [-O FILE] [-T SECONDS] [--header HEADER] [--post-data DATA] [--no-check-certificate] URL..."
	wgetOptions = "q|quiet S|server-response spider O|output-document= T|timeout= header= post-data= U|user-agent= t|tries= no-check-certificate"
)

func wget(t *tool) int {
	limit, ok := t.seconds("T")
	if len(t.Args) == 0 {
		t.complain("wget: missing URL")
		return 1
	}
	for i := 0; ok && i < len(t.Args); i++ {
		u, err := parseURL(t.Args[i])
		if errors.Is(err, errScheme) {
			t.complain("wget: not an http or ftp url: %s", t.Args[i])
			return 1
		} else if err != nil {
			t.complain("wget: bad address '%s'", t.Args[i])
			return 1
		}
		response := t.download(u, limit)
		ok = response != nil && t.keep(u, response)
	}
	if !ok {
		return 1
	}
	return 0
}

// download follows redirects. It returns nil once it has complained.
func (t *tool) download(u *url.URL, limit time.Duration) *network.Response {
	method, headers, defaults := http.MethodGet, t.Values("header"), http.Header{"User-Agent": {t.Value("U", "Wget")}, "Connection": {"close"}}
	var body []byte
	if t.Has("post-data") {
		method, body = http.MethodPost, []byte(t.Value("post-data", ""))
		defaults.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for range redirectsMax {
		request := newRequest(method, u, defaults, headers, body, network.TLS{Insecure: true})
		request.Timeout = limit
		result, ok := t.send(request, limit)
		if !ok {
			return nil
		}
		if isUnresolved(result.Failure) {
			t.complain("wget: bad address '%s'", u.Host)
			return nil
		}
		if !t.Has("q") {
			t.complain("Connecting to %s (%s:%d)", u.Host, result.Address, request.Port)
		}
		if result.Failure != "" {
			t.complain("wget: %s", wgetFailure(result, limit))
			return nil
		}
		if request.TLS != nil && !t.Has("no-check-certificate") {
			t.complain("wget: note: TLS certificate validation not implemented")
		}
		if t.Has("S") {
			t.complain("  %s\n  ", strings.Join(head(result.Response), "\n  "))
		}
		next := redirect(u, result.Response)
		switch {
		case next == nil && result.Response.Status >= http.StatusMultipleChoices:
			t.complain("wget: server returned error: %s", statusLine(result.Response))
			return nil
		case next == nil:
			return result.Response
		case next.Hostname() != u.Hostname():
			headers = withoutCredentials(headers)
		}
		u = next
	}
	t.complain("wget: too many redirections")
	return nil
}

func wgetFailure(result network.Result, limit time.Duration) string {
	switch {
	case result.Failure == network.TimedOut && result.Took == limit:
		return "download timed out"
	case result.Failure == network.EmptyReply, result.Failure == network.NotTLS:
		return "error getting response: Connection reset by peer"
	}
	return "can't connect to remote host (" + result.Address + "): " + strerror(result.Failure)
}

// keep writes a response where the options say.
func (t *tool) keep(u *url.URL, response *network.Response) bool {
	tell := func(format string, args ...any) {
		if !t.Has("q") {
			t.complain(format, args...)
		}
	}
	if t.Has("spider") {
		tell("remote file exists")
		return true
	}
	_, last := path.Split(u.Path)
	name := t.Value("O", cmp.Or(last, "index.html"))
	if _, err := t.Files().Stat(shell.Resolve(t.Dir, name)); err == nil && !t.Has("O") {
		t.complain("wget: can't open '%s': File exists", name)
		return false
	}
	before, after := "saving to '"+name+"'", "'"+name+"' saved"
	if name == "-" {
		before, after = "writing to stdout", "written to stdout"
	}
	tell("%s", before)
	if err := t.save(name, response.Body); err != nil {
		t.complain("wget: can't open '%s': %s", name, shell.Reason(err))
		return false
	}
	tell("%-20.20s 100%% |%s| %5d  0:00:00 ETA\n%s", path.Base(name), strings.Repeat("*", 32), len(response.Body), after)
	return true
}
