package tools_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"glassplane/sim/network"
	"glassplane/sim/network/tools"
	"glassplane/sim/shell"
	"glassplane/terminal/workspace"
)

// answer is a network in which a host's name says how it fails, and any other echoes what it is sent.
func answer(_ context.Context, request network.Request) (network.Result, error) {
	result := network.Result{Address: "10.0.0.1", Took: time.Millisecond}
	switch request.Host {
	case "unknown":
		result.Failure, result.Misses = network.NameNotFound, []string{"unknown.local", "unknown"}
	case "closed":
		result.Failure = network.Refused
	case "redis":
		result.Failure = network.EmptyReply
	case "silent", "10.0.0.9":
		result.Address = "10.0.0.9"
		if result.Failure, result.Took = network.TimedOut, request.Timeout; result.Took == 0 {
			result.Took = 130 * time.Second
		}
	case "slow":
		result.Took = time.Minute
	}
	if request.Lookup != nil {
		result.Records = []network.Record{{Name: request.Host, Type: "A", Value: "10.0.0.2"}}
	}
	if sent := request.HTTP; sent != nil && result.Failure == "" {
		echo := fmt.Sprintf("%s %s %s %s|%s", sent.Method, sent.Host, sent.Target, sent.Header.Get("Authorization"), sent.Body)
		result.Response = &network.Response{Status: http.StatusOK, Body: []byte(echo)}
		switch sent.Target {
		case "/busy":
			result.Response.Status = http.StatusServiceUnavailable
		case "/away", "/ring":
			to := map[string]string{"/away": "http://other/there", "/ring": "/ring"}[sent.Target]
			result.Response = &network.Response{Status: http.StatusFound, Header: http.Header{"Location": {to}}}
		}
	}
	return result, nil
}

type clock struct{ slept time.Duration }

func (c *clock) Now() time.Time { return time.Time{}.Add(c.slept) }

func (c *clock) Sleep(_ context.Context, span time.Duration) error {
	c.slept += span
	return nil
}

func TestTools(t *testing.T) {
	for _, test := range []struct {
		script, output  string
		status, seconds int
	}{
		{"curl -s 'web:81/a?b=c'", "GET web:81 /a?b=c |", 0, 0},
		{"curl -sX PUT -H 'Host: shop' -H 'Authorization: Bearer x' -d a -d b web", "PUT shop / Bearer x|a&b", 0, 0},
		{"printf 'a\\nb' > f; curl -s -d @f web; curl -s --data-binary @f web", "POST web / |abPOST web / |a\nb", 0, 0},
		{"curl -sI web", "HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\n", 0, 0},
		{"curl -so page -w '%{http_code}\\n' web; cat page", "200\nGET web / |", 0, 0},
		{"curl -sL -H 'Authorization: x' -d a web/away", "GET other /there |", 0, 0},
		{"curl -L web/ring", "curl: (47) Maximum (20) redirects followed\n", 47, 0},
		{"curl -s web/busy", "GET web /busy |", 0, 0},
		{"curl -fsS web/busy", "curl: (22) The requested URL returned error: 503\n", 22, 0},
		{"curl -fs --retry 2 web/busy", "", 22, 3},
		{"curl unknown", "curl: (6) Could not resolve host: unknown\n", 6, 0},
		{"curl -sw '%{http_code}' closed", "000", 7, 0},
		{"curl closed:8080", "curl: (7) Failed to connect to closed port 8080 after 1 ms: Could not connect to server\n", 7, 0},
		{"curl redis", "curl: (52) Empty reply from server\n", 52, 0},
		{"curl -s silent", "", 28, 130},
		{"curl --connect-timeout 2 -m 9 silent", "curl: (28) Connection timed out after 2000 milliseconds\n", 28, 2},
		{"curl -s -m 3 slow", "", 28, 3},
		{"curl -s --connect-timeout 3 slow", "GET slow / |", 0, 60},
		{"curl file:///page", "curl: (1) Protocol \"file\" not supported\n", 1, 0},
		{"curl web:99999", "curl: (3) URL rejected: Malformed input to a URL function\n", 3, 0},
		{"curl -m soon web", "curl: invalid number 'soon'\n", 2, 0},
		{"curl --cacert none https://web", "curl: (77) error setting certificate file: none\n", 77, 0},
		{"curl -sSo no/page web", "curl: (23) Failure writing output to destination: No such file or directory\n", 23, 0},
		{"wget -qO- --header 'Authorization: x' --post-data a web", "POST web / x|a", 0, 0},
		{"wget -q web; cat index.html; wget -q web", "GET web / |wget: can't open 'index.html': File exists\n", 1, 0},
		{"wget --spider web", "Connecting to web (10.0.0.1:80)\nremote file exists\n", 0, 0},
		{"wget -q web/busy", "wget: server returned error: HTTP/1.1 503 Service Unavailable\n", 1, 0},
		{"wget unknown:81", "wget: bad address 'unknown:81'\n", 1, 0},
		{"wget -qT 2 silent", "wget: download timed out\n", 1, 2},
		{"nslookup web", "Server:\t\t10.0.0.1\nAddress:\t10.0.0.1:53\n\nName:\tweb\nAddress: 10.0.0.2\n\n", 0, 0},
		{"nslookup unknown | grep -c NXDOMAIN; nslookup unknown >/dev/null", "2\n", 1, 0},
		{"dig +short web", "10.0.0.2\n", 0, 0},
		{"nc -zv web 80", "web (10.0.0.1:80) open\n", 0, 0},
		{"nc -zv closed 80", "nc: closed (10.0.0.1:80): Connection refused\n", 1, 0},
		{"nc -zw 4 silent 80", "", 1, 4},
		{"printf 'GET /a HTTP/1.0\\r\\nHost: h\\r\\n\\r\\n' | nc web 80 | tail -n 1", "GET h /a |", 0, 0},
		{"ping -qc 3 silent | tail -n 1", "3 packets transmitted, 0 packets received, 100% packet loss\n", 0, 3},
	} {
		status, output, took := run(test.script)
		if status != test.status || output != test.output || int(took.Seconds()) != test.seconds {
			t.Errorf("%s\n got %d %q after %s\nwant %d %q after %ds", test.script, status, output, took, test.status, test.output, test.seconds)
		}
	}
}

func TestBadUsageSaysWhatTheToolTakes(t *testing.T) {
	for _, script := range []string{"curl", "curl --http3 web", "wget -r web", "nc web", "nslookup", "nslookup -type=MX web", "dig +short", "ping -c 0 web"} {
		if status, output, _ := run(script); status == 0 || !strings.Contains(output, " takes: ") {
			t.Errorf("%s gave %d %q", script, status, output)
		}
	}
}

func run(script string) (int, string, time.Duration) {
	var output bytes.Buffer
	var c clock
	system := shell.System{Files: workspace.New(workspace.Limits{}), Dir: workspace.Home, Programs: tools.Programs(answer)}
	status := shell.New(system, &c).Run(context.Background(), script, nil, &output, &output)
	return status, output.String(), c.slept
}
