package tools

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"glassplane/sim/network"
)

const redirectsMax = 20

var errScheme = errors.New("not HTTP")

// parseURL takes http:// as understood.
func parseURL(text string) (*url.URL, error) {
	if scheme, _, has := strings.Cut(text, "://"); !has || strings.ContainsAny(scheme, "/?") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil:
		return nil, err
	case u.Scheme != "http" && u.Scheme != "https":
		return u, errScheme
	case u.Hostname() == "" || portOf(u) > 65535:
		return nil, errors.New("bad host or port")
	}
	return u, nil
}

func portOf(u *url.URL) int {
	port, _ := strconv.Atoi(u.Port()) // Parsing has seen to it that these are digits.
	if u.Scheme == "https" {
		return cmp.Or(port, 443)
	}
	return cmp.Or(port, 80)
}

// newRequest takes headers as "Name: value". One replaces a default, or removes it if it has no value.
func newRequest(method string, u *url.URL, defaults http.Header, headers []string, body []byte, tls network.TLS) network.Request {
	sent := &network.HTTPRequest{Method: method, Host: u.Host, Target: u.RequestURI(), Header: defaults.Clone(), Body: body}
	own := http.Header{}
	for _, line := range headers {
		if name, value, ok := strings.Cut(line, ":"); ok {
			if sent.Header.Del(name); strings.TrimSpace(value) != "" {
				own.Add(name, strings.TrimSpace(value))
			}
		}
	}
	sent.Host = cmp.Or(own.Get("Host"), sent.Host)
	own.Del("Host")
	maps.Copy(sent.Header, own)
	if body != nil {
		sent.Header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	request := network.Request{Host: u.Hostname(), Port: portOf(u), HTTP: sent}
	if u.Scheme == "https" {
		tls.ServerName = u.Hostname()
		request.TLS = &tls
	}
	return request
}

// redirect returns where a response sends its client, or nil.
func redirect(from *url.URL, response *network.Response) *url.URL {
	location := response.Header.Get("Location")
	if response.Status/100 != 3 || location == "" {
		return nil
	}
	to, err := from.Parse(location)
	if err == nil {
		to, err = parseURL(to.String())
	}
	if err != nil {
		return nil
	}
	return to
}

// withoutCredentials drops the headers that must not follow a redirect to another host.
func withoutCredentials(headers []string) []string {
	return slices.DeleteFunc(slices.Clone(headers), func(line string) bool {
		name, _, _ := strings.Cut(strings.ToLower(line), ":")
		return name == "authorization" || name == "cookie" || name == "host"
	})
}

func statusLine(response *network.Response) string {
	return "HTTP/1.1 " + strconv.Itoa(response.Status) + " " + http.StatusText(response.Status)
}

func headerLines(header http.Header) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			lines = append(lines, name+": "+value)
		}
	}
	return lines
}

// head returns a response's status line and headers.
func head(response *network.Response) []string {
	lines := append([]string{statusLine(response)}, headerLines(response.Header)...)
	if response.Header.Get("Content-Length") == "" {
		lines = append(lines, "Content-Length: "+strconv.Itoa(len(response.Body)))
	}
	return lines
}

func headText(response *network.Response) string {
	return strings.Join(head(response), "\r\n") + "\r\n\r\n"
}
