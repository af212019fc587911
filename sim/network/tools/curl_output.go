package tools

import (
	"fmt"
	"strconv"
	"strings"

	"glassplane/sim/network"
)

// explain gives curl's message and exit status for a failure.
func (c *curlRun) explain() int {
	const more = "\nMore details here: https://curl.se/docs/sslcerts.html"
	host, ms := c.url.Hostname(), c.result.Took.Milliseconds()
	connecting := fmt.Sprintf("Failed to connect to %s port %d after %d ms: Could not connect to server", host, c.request.Port, ms)
	switch failure := c.result.Failure; {
	case isUnresolved(failure) && c.result.Took == c.request.Timeout:
		return c.fail(28, "Resolving timed out after %d milliseconds", ms)
	case isUnresolved(failure):
		return c.fail(6, "Could not resolve host: %s", host)
	case failure == network.TimedOut && c.result.Took == c.request.Timeout:
		return c.fail(28, "Connection timed out after %d milliseconds", ms)
	case failure == network.TimedOut && c.result.Took == c.limit:
		return c.fail(28, "Operation timed out after %d milliseconds with 0 bytes received", ms)
	case failure == network.TimedOut:
		return c.fail(28, "%s", connecting)
	case failure == network.EmptyReply:
		return c.fail(52, "Empty reply from server")
	case failure == network.NotTLS:
		return c.fail(35, "TLS connect error: error:0A00010B:SSL routines::wrong version number")
	case failure == network.Untrusted:
		return c.fail(60, "SSL certificate problem: unable to get local issuer certificate%s", more)
	case failure == network.WrongName:
		return c.fail(60, "SSL: no alternative certificate subject name matches target hostname '%s'%s", host, more)
	}
	return c.fail(7, "%s", connecting)
}

// narrate is -v.
func (c *curlRun) narrate() {
	host, address, port := c.url.Hostname(), c.result.Address, c.request.Port
	if address == "" {
		c.complain("* Could not resolve host: %s", host)
		return
	}
	if address != host {
		c.complain("* Host %s:%d was resolved.\n* IPv6: (none)\n* IPv4: %s", host, port, address)
	}
	c.complain("*   Trying %s:%d...", address, port)
	switch failure := c.result.Failure; failure {
	case network.Refused, network.TimedOut, network.NoRoute, network.Unreachable:
		c.complain("* connect to %s port %d failed: %s", address, port, strerror(failure))
		return
	}
	c.complain("* Connected to %s (%s) port %d", host, address, port)
	if c.result.Response == nil && c.result.Failure != network.EmptyReply {
		return
	}
	sent := c.request.HTTP
	c.complain("> %s %s HTTP/1.1\n> Host: %s\n> %s", sent.Method, sent.Target, sent.Host, strings.Join(append(headerLines(sent.Header), ""), "\n> "))
	if c.result.Response != nil {
		c.complain("< %s\n< ", strings.Join(head(c.result.Response), "\n< "))
	}
}

// writeOut is -w.
func (c *curlRun) writeOut() {
	if !c.Has("w") {
		return
	}
	var response network.Response
	if c.result.Response != nil {
		response = *c.result.Response
	}
	code, effective := fmt.Sprintf("%03d", response.Status), ""
	if c.url != nil {
		effective = c.url.String()
	}
	c.print("%s", strings.NewReplacer(
		`\n`, "\n", `\t`, "\t", `\r`, "\r", "%%", "%", "%{http_code}", code, "%{response_code}", code,
		"%{time_total}", fmt.Sprintf("%.6f", c.took.Seconds()), "%{size_download}", strconv.Itoa(len(response.Body)),
		"%{remote_ip}", c.result.Address, "%{remote_port}", strconv.Itoa(c.request.Port), "%{url_effective}", effective,
		"%{content_type}", response.Header.Get("Content-Type"), "%{redirect_url}", response.Header.Get("Location"),
	).Replace(fmt.Sprintf("%.500s", c.Value("w", ""))))
}
