package network

import (
	"net/http"

	"glassplane/sim/trace"
)

// One site outside the cluster has a stand-in, because the Kubernetes documentation's init
// container downloads it. It also gives an egress policy something to allow.
const (
	siteName    = "info.cern.ch"
	siteAddress = "192.0.2.80"
	sitePage    = "<html><body><h1>" + siteName + "</h1>\n<p>The sandbox has no internet. This page stands in for the real one.</p></body></html>\n"
)

func (t *trip) deliverToSite(p packet) (connection, Failure) {
	hop := trace.Hop{Kind: trace.HopRoute}
	if p.protocol != icmp && (p.protocol != "TCP" || p.port != 80) {
		return connection{}, t.fail(Refused, hop, "The sandbox's stand-in for %s listens on TCP port 80 only.", siteName)
	}
	t.say(hop, "The packet left the cluster, and reached the sandbox's stand-in for %s.", siteName)
	return connection{port: p.port, site: true}, ""
}

func (t *trip) askSite(request Request) (*Response, Failure) {
	if request.TLS != nil {
		return nil, t.fail(NotTLS, trace.Hop{Kind: trace.HopTLS}, "The stand-in does not speak TLS. Try http:// in place of https://.")
	}
	t.answered(trace.Hop{Kind: trace.HopRoute}, "The stand-in", request.HTTP, http.StatusOK)
	response := &Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}}
	if request.HTTP.Method != http.MethodHead {
		response.Body = []byte(sitePage)
	}
	return response, ""
}
