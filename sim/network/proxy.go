package network

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	upstreamTimeout = 5 * time.Second
	proxiesMax      = 8
)

// proxy is a pod that passes HTTP requests on: the ingress controller, or a Gateway's.
type proxy interface {
	// certificate reports whether the port speaks TLS, and returns the Secret for a name, if there is one.
	certificate(name string) (secret *corev1.Secret, speaksTLS bool)
	// route says in a hop where a request goes. It may change the request, which is its own copy.
	route(request *HTTPRequest, secure bool) routing
}

// routing is a port of a Service or else, if status is set, the proxy's own answer.
type routing struct {
	hop      trace.Hop
	service  *corev1.Service
	port     corev1.ServicePort
	status   int
	location string
}

func (t *trip) askProxy(c connection, request Request, p proxy) (*Response, Failure) {
	secure, name := request.TLS != nil, ""
	if secure {
		name = request.TLS.ServerName
	}
	switch secret, speaksTLS := p.certificate(name); {
	case secure && !speaksTLS:
		return nil, t.fail(NotTLS, hopAt(trace.HopTLS, c.pod), "The proxy does not speak TLS on port %d. Try http:// in place of https://.", c.port)
	case !secure && speaksTLS:
		t.fail("", hopAt(trace.HopTLS, c.pod), "The proxy speaks only HTTPS on port %d, and this was plain HTTP.", c.port)
		return page(http.StatusBadRequest), ""
	case secure:
		if failure := t.checkCertificate(hopAt(trace.HopTLS, c.pod), request.TLS, secret); failure != "" {
			return nil, failure
		}
	}

	passed := *request.HTTP
	if passed.Header = passed.Header.Clone(); passed.Header == nil {
		passed.Header = http.Header{}
	}
	passed.Header.Set("X-Forwarded-For", c.client)
	passed.Header.Set("X-Forwarded-Proto", map[bool]string{false: "http", true: "https"}[secure])
	to, upstream := p.route(&passed, secure), "-"
	var response *Response
	if to.status == 0 {
		response, upstream = t.passOn(c.pod, to, passed), to.service.Namespace+"/"+to.service.Name
	} else if response = page(to.status); to.location != "" {
		response.Header.Set("Location", to.location)
	}
	t.Servers.Log(c.pod, c.container, fmt.Sprintf("%s - - [%s] \"%.10s %.200s HTTP/1.1\" %d %d %.100q [%s]",
		c.client, t.Now.Format("02/Jan/2006:15:04:05 -0700"), passed.Method, request.HTTP.Target, response.Status, len(response.Body), request.HTTP.Host, upstream))
	return response, ""
}

// passOn sends a request from a proxy's pod straight to one of a Service's endpoints, past kube-proxy's rules.
func (t *trip) passOn(from *corev1.Pod, to routing, request HTTPRequest) *Response {
	refuse := func(status int, format string, args ...any) *Response {
		t.fail("", to.hop, "The proxy answered "+statusLine(status)+", because "+format, args...)
		return page(status)
	}
	if t.proxies++; t.proxies > proxiesMax {
		return refuse(http.StatusLoopDetected, "the request keeps coming back to it.")
	}
	var p packet
	if to.service.Spec.Type == corev1.ServiceTypeExternalName {
		address, failure := t.resolve(from, to.service.Spec.ExternalName)
		if failure != "" {
			return refuse(http.StatusServiceUnavailable, "the name that Service %s stands for does not resolve.", to.service.Name)
		}
		p = t.packetFrom(from, address, int(to.port.Port))
	} else {
		ready := slices.DeleteFunc(EndpointsOf(t.Store, to.service, to.port.Name), func(l Listed) bool { return !l.IsReady() })
		if len(ready) == 0 {
			return refuse(http.StatusServiceUnavailable, "Service %s has no ready endpoint.%s", to.service.Name, t.whyNoEndpoint(store.KeyOf(to.service)))
		}
		chosen := ready[t.Rand.IntN(len(ready))]
		t.say(trace.Hop{Kind: trace.HopService, Node: from.Spec.NodeName, Object: store.KeyOf(to.service)},
			"The proxy reads the EndpointSlices of Service %s itself, and opened a connection to %s:%d.", to.service.Name, chosen.Address, chosen.Port)
		p = t.packetFrom(from, chosen.Address, chosen.Port)
		p.service = store.KeyOf(to.service)
	}

	reached, failure := t.connect(p)
	t.took += min(waitFor(failure), upstreamTimeout)
	var response *Response
	if failure == "" {
		response, failure = t.exchange(reached, Request{HTTP: &request})
	}
	switch failure {
	case "":
		return response
	case TimedOut:
		return refuse(http.StatusGatewayTimeout, "its own connection timed out.")
	}
	return refuse(http.StatusBadGateway, "its own request failed: %s.", failure)
}

// page is a proxy's own answer.
func page(status int) *Response {
	line := statusLine(status)
	if status == http.StatusServiceUnavailable {
		line = "503 Service Temporarily Unavailable"
	}
	body := "<html>\r\n<head><title>" + line + "</title></head>\r\n<body>\r\n<center><h1>" + line + "</h1></center>\r\n</body>\r\n</html>\r\n"
	return &Response{Status: status, Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(body)}
}

// hostAndPath returns what a proxy routes by.
func (r *HTTPRequest) hostAndPath() (host, path string) {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	path, _, _ = strings.Cut(r.Target, "?")
	return strings.ToLower(host), path
}

// setPath keeps the query.
func (r *HTTPRequest) setPath(path string) {
	if _, query, has := strings.Cut(r.Target, "?"); has {
		path += "?" + query
	}
	r.Target = path
}

// servicePort finds a Service's port by its number or its name. An ExternalName has whichever number is asked for.
func servicePort(service *corev1.Service, number int32, name string) (corev1.ServicePort, bool) {
	for _, port := range service.Spec.Ports {
		if port.Protocol == corev1.ProtocolTCP && (port.Port == number || name != "" && port.Name == name) {
			return port, true
		}
	}
	return corev1.ServicePort{Port: number}, service.Spec.Type == corev1.ServiceTypeExternalName && number != 0
}
