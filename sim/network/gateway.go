package network

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/trace"
)

// gatewayOf returns the Gateway that a proxy's pod was made for, or nil.
func (t *trip) gatewayOf(pod *corev1.Pod) *gatewayapi.Gateway {
	return gatewayapi.Read[gatewayapi.Gateway](t.Store.Object(gatewayapi.Key(gatewayapi.GatewayKind, pod.Namespace, pod.Labels[gatewayapi.NameLabel])))
}

// listenersOf returns the working listeners that a proxy's pod has on a port.
func (t *trip) listenersOf(pod *corev1.Pod, port int) []gatewayapi.Listener {
	gateway := t.gatewayOf(pod)
	if gateway == nil {
		return nil
	}
	return slices.DeleteFunc(gateway.Spec.Listeners, func(l gatewayapi.Listener) bool {
		_, problem := gateway.Certificate(t.Store, l)
		return int(l.Port) != port || !l.IsSupported() || problem.Reason != ""
	})
}

type gatewayProxy struct {
	*trip
	connection
}

// listenerFor returns the one on this port whose hostname is closest, and whether it fits at all.
func (p gatewayProxy) listenerFor(host string) (gatewayapi.Listener, bool) {
	closest := slices.MaxFunc(p.listenersOf(p.pod, p.port), func(a, b gatewayapi.Listener) int {
		return gatewayapi.HostRank(a.Hostname, host) - gatewayapi.HostRank(b.Hostname, host)
	})
	return closest, gatewayapi.HostRank(closest.Hostname, host) > 0
}

func (p gatewayProxy) certificate(name string) (*corev1.Secret, bool) {
	listener, _ := p.listenerFor(name)
	secret, _ := p.gatewayOf(p.pod).Certificate(p.Store, listener)
	return secret, secret != nil
}

func (p gatewayProxy) route(request *HTTPRequest, secure bool) routing {
	gateway := p.gatewayOf(p.pod)
	hop := trace.Hop{Kind: trace.HopGateway, Node: p.pod.Spec.NodeName, Object: gatewayapi.Key(gatewayapi.GatewayKind, gateway.Namespace, gateway.Name)}
	refuse := func(status int, format string, args ...any) routing {
		p.fail("", hop, format+", so the proxy answered %d.", append(args, status)...)
		return routing{status: status}
	}
	host, path := request.hostAndPath()
	listener, fits := p.listenerFor(host)
	if !fits {
		return refuse(http.StatusNotFound, "Gateway %s has no listener on port %d for the host %s", gateway.Name, p.port, host)
	}
	routes := gateway.Attached(p.Store, listener.Name)
	if len(routes) == 0 {
		return refuse(http.StatusNotFound, "No HTTPRoute is attached to listener %s of Gateway %s (a route's status says whether it was accepted)", listener.Name, gateway.Name)
	}
	_, rawQuery, _ := strings.Cut(request.Target, "?")
	query, _ := url.ParseQuery(rawQuery) // What cannot be read matches nothing.
	choice, matched := gatewayapi.Choose(routes, gatewayapi.Request{Method: request.Method, Host: host, Path: path, Header: request.Header, Query: query})
	if !matched {
		return refuse(http.StatusNotFound, "No HTTPRoute on Gateway %s has a rule that matches %.10s %s%.200s", gateway.Name, request.Method, host, path)
	}

	hop.Object = gatewayapi.Key(gatewayapi.RouteKind, choice.Route.Namespace, choice.Route.Name)
	rule := choice.Route.Spec.Rules[choice.Rule]
	matchedRule := fmt.Sprintf("On listener %s of Gateway %s, the request matched rule %d of HTTPRoute %s", listener.Name, gateway.Name, choice.Rule+1, choice.Route.Name)
	if redirect := applyFilters(rule.Filters, request, choice.Match.Path.Value); redirect != nil {
		location := p.location(redirect, request, secure)
		p.say(hop, "%s, which redirects to %.200s.", matchedRule, location)
		return routing{status: int(cmp.Or(redirect.StatusCode, http.StatusFound)), location: location}
	}
	ref, share := p.weigh(rule.BackendRefs)
	if ref == nil {
		return refuse(http.StatusInternalServerError, "%s, which has no backend", matchedRule)
	}
	service, problem := choice.Route.Backend(p.Store, *ref)
	if service == nil {
		return refuse(http.StatusInternalServerError, "%s. %s", matchedRule, problem.Message)
	}
	p.say(hop, "%s, which sends %s to port %d of Service %s.", matchedRule, share, ref.Port, service.Name)
	port, _ := servicePort(service, ref.Port, "")
	return routing{hop: hop, service: service, port: port}
}

// weigh draws a backend by weight, and words its share.
func (p gatewayProxy) weigh(refs []gatewayapi.Reference) (*gatewayapi.Reference, string) {
	total := 0
	for _, ref := range refs {
		total += int(max(ref.Weight, 0))
	}
	if total == 0 {
		return nil, ""
	}
	i := 0
	for draw := p.Rand.IntN(total); ; i++ {
		if draw -= int(max(refs[i].Weight, 0)); draw < 0 {
			break
		}
	}
	if int(refs[i].Weight) == total {
		return &refs[i], "it"
	}
	return &refs[i], fmt.Sprintf("%d in %d requests, this one among them,", refs[i].Weight, total)
}

// applyFilters changes a request, and returns the redirect that ends it, if there is one.
func applyFilters(filters []gatewayapi.Filter, request *HTTPRequest, prefix string) *gatewayapi.Change {
	for _, filter := range filters {
		for _, header := range filter.RequestHeaderModifier.Set {
			request.Header.Set(header.Name, header.Value)
		}
		for _, header := range filter.RequestHeaderModifier.Add {
			request.Header.Add(header.Name, header.Value)
		}
		for _, name := range filter.RequestHeaderModifier.Remove {
			request.Header.Del(name)
		}
		if change := cmp.Or(filter.RequestRedirect, filter.URLRewrite); change != nil {
			_, path := request.hostAndPath()
			request.setPath(change.NewPath(path, prefix))
			request.Host = cmp.Or(change.Hostname, request.Host)
		}
		if filter.RequestRedirect != nil {
			return filter.RequestRedirect
		}
	}
	return nil
}

func (p gatewayProxy) location(redirect *gatewayapi.Change, request *HTTPRequest, secure bool) string {
	usual := map[string]int{"http": 80, "https": 443}
	scheme := cmp.Or(redirect.Scheme, map[bool]string{false: "http", true: "https"}[secure])
	host, _ := request.hostAndPath()
	if port := cmp.Or(int(redirect.Port), usual[redirect.Scheme], p.port); port != usual[scheme] {
		host += fmt.Sprint(":", port)
	}
	return scheme + "://" + host + request.Target
}
