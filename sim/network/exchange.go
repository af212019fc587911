package network

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// apiServerNames are those in the API server's certificate, besides its node's address.
var apiServerNames = []string{
	"kubernetes", "kubernetes.default", "kubernetes.default.svc", "kubernetes.default.svc." + clusterDomain, controlPlane, "10.96.0.1",
}

// exchange sends an HTTP request over a connection.
func (t *trip) exchange(c connection, request Request) (*Response, Failure) {
	t.took += roundTrip
	if request.TLS != nil {
		request.TLS = &TLS{strings.ToLower(cmp.Or(request.TLS.ServerName, request.Host)), request.TLS.Insecure, request.TLS.Authorities}
	}
	switch {
	case c.site:
		return t.askSite(request)
	case c.pod == nil:
		return t.askAPIServer(request)
	case Running(c.pod, IngressImage) != "":
		return t.askProxy(c, request, ingressProxy{t, c})
	case Running(c.pod, GatewayImage) != "":
		return t.askProxy(c, request, gatewayProxy{t, c})
	case request.TLS != nil:
		return nil, t.fail(NotTLS, hopAt(trace.HopTLS, c.pod), "Container %s does not speak TLS on port %d. Try http:// in place of https://.", c.container, c.port)
	}
	response, spoke := t.Servers.Answer(c.pod, c.port, c.client, *request.HTTP)
	if !spoke {
		return nil, t.fail(EmptyReply, hopAt(trace.HopPod, c.pod), "Container %s closed the connection, because it does not speak HTTP on port %d. The network did its part.", c.container, c.port)
	}
	t.took += response.Took
	t.answered(hopAt(trace.HopPod, c.pod), "Container "+c.container, request.HTTP, response.Status)
	return &response, ""
}

func (t *trip) answered(hop trace.Hop, who string, request *HTTPRequest, status int) {
	hop.Failed = status >= http.StatusBadRequest
	t.say(hop, "%s answered %.10s %.200s with %s.", who, request.Method, request.Target, statusLine(status))
}

func (t *trip) askAPIServer(request Request) (*Response, Failure) {
	hop := trace.Hop{Kind: trace.HopTLS, Node: controlPlane}
	authority := ""
	if published := store.Get[*corev1.ConfigMap](t.Store, metav1.NamespaceSystem, "kube-root-ca.crt"); published != nil {
		authority = published.Data[corev1.ServiceAccountRootCAKey]
	}
	switch tls := request.TLS; {
	case tls == nil:
		t.fail("", hop, "The API server speaks only HTTPS, and this was plain HTTP.")
		return &Response{Status: http.StatusBadRequest, Body: []byte("Client sent an HTTP request to an HTTPS server.\n")}, ""
	case tls.Insecure:
		t.say(hop, "The sender was told not to check the server's certificate.")
	case !tls.trusts(authority):
		return nil, t.fail(Untrusted, hop, "The API server's certificate is signed by the cluster's own authority, which the sender does not trust. "+
			"That authority is ca.crt, in the ConfigMap kube-root-ca.crt and beside a pod's token.")
	case !slices.Contains(apiServerNames, tls.ServerName) && tls.ServerName != t.nodeAddress(controlPlane):
		return nil, t.fail(WrongName, hop, "The API server's certificate does not have the name %s.", tls.ServerName)
	default:
		t.say(hop, "The sender checked the API server's certificate against the cluster's authority.")
	}
	response := t.API(*request.HTTP)
	t.took += response.Took
	t.answered(trace.Hop{Kind: trace.HopAPIServer, Node: controlPlane}, "The API server", request.HTTP, response.Status)
	return &response, ""
}

func (tls *TLS) trusts(certificate string) bool {
	certificate = strings.TrimSpace(certificate)
	return certificate != "" && strings.Contains(tls.Authorities, certificate)
}

// checkCertificate judges what a proxy presents: the certificate in a Secret or, without one, its own.
func (t *trip) checkCertificate(hop trace.Hop, tls *TLS, secret *corev1.Secret) Failure {
	which, certificate, authority := "a self-signed certificate of its own", "", ""
	if secret != nil {
		which = "the certificate in Secret " + secret.Name
		certificate, authority = string(secret.Data[corev1.TLSCertKey]), string(secret.Data[corev1.ServiceAccountRootCAKey])
	}
	switch {
	case tls.Insecure:
		t.say(hop, "The proxy ended TLS with %s, which the sender was told not to check.", which)
	case !tls.trusts(certificate) && !tls.trusts(authority):
		return t.fail(Untrusted, hop, "The proxy presented %s, which the sender does not trust.", which)
	case !hasName(certificate, tls.ServerName):
		return t.fail(WrongName, hop, "The proxy presented %s, which does not have the name %s.", which, tls.ServerName)
	default:
		t.say(hop, "The proxy ended TLS with %s, which the sender checked.", which)
	}
	return ""
}

func hasName(certificate, name string) bool {
	block, _ := pem.Decode([]byte(certificate))
	if block == nil {
		return false
	}
	parsed, err := x509.ParseCertificate(block.Bytes)
	return err == nil && (parsed.VerifyHostname(name) == nil || len(parsed.DNSNames) == 0 && parsed.Subject.CommonName == name)
}
