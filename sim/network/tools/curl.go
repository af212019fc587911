package tools

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"glassplane/sim/network"
	"glassplane/sim/shell"
)

const (
	curlUsage = "[-sSfiIvkLO] [-X METHOD] [-H HEADER] [-d DATA|@FILE] [--json DATA] [-u USER:PASSWORD] [-o FILE] [-D FILE] [-w FORMAT] " +
		"[-m SECONDS] [--connect-timeout SECONDS] [--retry N] [--cacert FILE] [--resolve HOST:PORT:ADDRESS] URL..."
	curlOptions = "s|silent S|show-error f|fail i|include|show-headers I|head v|verbose k|insecure L|location O|remote-name X|request= H|header= " +
		"d|data= data-binary= data-raw= json= u|user= A|user-agent= b|cookie= o|output= D|dump-header= w|write-out= m|max-time= connect-timeout= " +
		"retry= cacert= resolve= no-progress-meter 4|ipv4 g|globoff N|no-buffer q|disable compressed http1.1 noproxy="
	retriesMax = 20
)

// curlRun is the options of one curl, and what it has learned of the URL that it is on.
type curlRun struct {
	*tool
	method         string
	defaults       http.Header
	body           []byte
	tls            network.TLS
	limit, connect time.Duration

	request network.Request
	result  network.Result
	url     *url.URL
	took    time.Duration
}

func curl(t *tool) int {
	c := &curlRun{tool: t, defaults: http.Header{"User-Agent": {t.Value("A", "curl/8.16.0")}, "Accept": {"*/*"}}}
	status := c.prepare()
	if status != 0 {
		return status
	} else if len(t.Args) == 0 {
		return c.fail(2, "no URL specified")
	}
	retries, _ := strconv.Atoi(t.Value("retry", "0")) // What is no number asks for none.
	for i, address := range t.Args {
		output := "-"
		if names := t.Values("o"); i < len(names) {
			output = names[i]
		}
		status = c.fetch(address, output)
		for try := 0; try < min(retries, retriesMax) && c.isTransient() && t.Sleep(time.Second<<min(try, 9)) == nil; try++ {
			status = c.fetch(address, output)
		}
		if c.writeOut(); t.Context.Err() != nil {
			break
		}
	}
	return status
}

func (c *curlRun) fail(status int, format string, args ...any) int {
	if !c.Has("s") || c.Has("S") {
		c.complain("curl: (%d) %s", status, fmt.Sprintf(format, args...))
	}
	return status
}

func (c *curlRun) prepare() int {
	var limitOK, connectOK bool
	c.limit, limitOK = c.seconds("m")
	c.connect, connectOK = c.seconds("connect-timeout")
	if !limitOK || !connectOK {
		return 2
	}
	c.tls.Insecure = c.Has("k")
	if name := cmp.Or(c.Value("cacert", ""), c.variable("CURL_CA_BUNDLE")); name != "" {
		authorities, err := c.read(name)
		if err != nil {
			return c.fail(77, "error setting certificate file: %s", name)
		}
		c.tls.Authorities = string(authorities)
	}
	if c.Has("u") {
		c.defaults.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(c.Value("u", ""))))
	}
	if c.Has("b") {
		c.defaults.Set("Cookie", c.Value("b", ""))
	}

	var parts [][]byte
	for _, option := range []string{"d", "data-binary", "data-raw", "json"} {
		for _, value := range c.Values(option) {
			part := []byte(value)
			if name, isFile := strings.CutPrefix(value, "@"); isFile && option != "data-raw" {
				var err error
				if part, err = c.read(name); err != nil {
					return c.fail(26, "Failed to read %s: %s", name, shell.Reason(err))
				}
				if option == "d" { // As the real one does, which is why YAML needs --data-binary.
					part = []byte(strings.NewReplacer("\r", "", "\n", "").Replace(string(part)))
				}
			}
			parts = append(parts, part)
			if len(slices.Concat(parts...)) > bodyBytesMax {
				return c.fail(26, "%v", errLargeBody)
			}
		}
	}
	c.method = http.MethodGet
	if c.Has("I") {
		c.method = http.MethodHead
	} else if len(parts) > 0 {
		c.method, c.body = http.MethodPost, bytes.Join(parts, []byte("&"))
		c.defaults.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if c.Has("json") {
		c.defaults.Set("Content-Type", "application/json")
		c.defaults.Set("Accept", "application/json")
	}
	return 0
}

func (c *curlRun) variable(name string) string {
	for _, pair := range c.Environ() {
		if value, is := strings.CutPrefix(pair, name+"="); is {
			return value
		}
	}
	return ""
}

func (c *curlRun) isTransient() bool {
	response := c.result.Response
	return c.result.Failure == network.TimedOut || response != nil && slices.Contains([]int{408, 429, 500, 502, 503, 504}, response.Status)
}

func (c *curlRun) fetch(address, output string) int {
	var err error
	c.result, c.took = network.Result{}, 0
	if c.url, err = parseURL(address); errors.Is(err, errScheme) {
		return c.fail(1, "Protocol %q not supported", c.url.Scheme)
	} else if err != nil {
		return c.fail(3, "URL rejected: Malformed input to a URL function")
	}
	if c.Has("O") && output == "-" {
		output = cmp.Or(strings.Trim(path.Base(c.url.Path), "/."), "curl_response")
	}
	heads, status := c.follow()
	if status != 0 {
		return status
	}
	response := c.result.Response
	if name := c.Value("D", ""); name != "" && c.save(name, []byte(heads)) != nil {
		return c.fail(23, "Failure writing output to destination")
	}
	if c.Has("f") && response.Status >= http.StatusBadRequest {
		return c.fail(22, "The requested URL returned error: %d", response.Status)
	}
	if !c.Has("s") && !c.Has("no-progress-meter") && (output != "-" || c.Columns() == 0) {
		c.complain("  %% Total    %% Received %% Xferd  Average Speed   Time    Time     Time  Current\n"+
			"                                 Dload  Upload   Total   Spent    Left  Speed\n"+
			"100 %5[1]d  100 %5[1]d    0     0 %5[2]dk      0 --:--:-- --:--:-- --:--:-- %4[2]dk", len(response.Body), len(response.Body)/int(max(c.took.Milliseconds(), 1)))
	}
	text := response.Body
	if c.Has("I") {
		text = []byte(heads)
	} else if c.Has("i") {
		text = append([]byte(heads), text...)
	}
	if err := c.save(output, text); err != nil && c.Context.Err() == nil {
		return c.fail(23, "Failure writing output to destination: %s", shell.Reason(err))
	}
	return 0
}

// follow sends the request, and those that -L leads to. It returns the heads of all responses.
func (c *curlRun) follow() (heads string, status int) {
	method, body, headers, defaults := c.method, c.body, c.Values("H"), c.defaults
	for range redirectsMax + 1 {
		c.request = newRequest(c.Value("X", method), c.url, defaults, headers, body, c.tls)
		c.request.Timeout = min(cmp.Or(c.connect, c.limit), cmp.Or(c.limit, c.connect))
		for _, entry := range c.Values("resolve") {
			if address, is := strings.CutPrefix(entry, c.request.Host+":"+strconv.Itoa(c.request.Port)+":"); is {
				c.request.Host = address
			}
		}
		var ok bool
		if c.result, ok = c.send(c.request, c.limit); !ok {
			return "", 7
		}
		c.took += c.result.Took
		if c.Has("v") {
			c.narrate()
		}
		if c.result.Failure != "" {
			return "", c.explain()
		}
		heads += headText(c.result.Response)
		next := redirect(c.url, c.result.Response)
		if next == nil || !c.Has("L") {
			return heads, 0
		}
		if c.result.Response.Status < http.StatusTemporaryRedirect && body != nil {
			method, body = http.MethodGet, nil
		}
		if next.Hostname() != c.url.Hostname() {
			headers, defaults = withoutCredentials(headers), defaults.Clone()
			defaults.Del("Authorization")
		}
		c.url = next
	}
	return "", c.fail(47, "Maximum (%d) redirects followed", redirectsMax)
}
