package network

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// IngressController is what an IngressClass names to have its Ingresses served by the add-on.
const IngressController = "glassplane.dev/ingress-controller"

// The annotations of ingress-nginx that tutorials rely on.
const (
	rewriteTarget = "nginx.ingress.kubernetes.io/rewrite-target"
	useRegex      = "nginx.ingress.kubernetes.io/use-regex"
	sslRedirect   = "nginx.ingress.kubernetes.io/ssl-redirect"

	// These bound the work for one request. A pattern with a counted repetition is not read either.
	patternBytesMax = 256
	patternsMax     = 50
)

// ServesIngress reports whether an Ingress belongs to the add-on: by its class or, if it names none, by the default class.
func ServesIngress(objects *store.Store, ingress *networkingv1.Ingress) bool {
	name := ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations["kubernetes.io/ingress.class"])
	return find(objects, func(class *networkingv1.IngressClass) bool {
		return class.Spec.Controller == IngressController &&
			(class.Name == name || name == "" && class.Annotations[networkingv1.AnnotationIsDefaultIngressClass] == "true")
	}) != nil
}

type ingressProxy struct {
	*trip
	connection
}

// ingresses returns those that it serves. The oldest comes first, and wins a tie.
func (p ingressProxy) ingresses() []*networkingv1.Ingress {
	served := slices.DeleteFunc(store.List[*networkingv1.Ingress](p.Store, ""), func(i *networkingv1.Ingress) bool { return !ServesIngress(p.Store, i) })
	slices.SortStableFunc(served, func(a, b *networkingv1.Ingress) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	return served
}

func (p ingressProxy) certificate(name string) (*corev1.Secret, bool) {
	if p.port != 443 {
		return nil, false
	}
	for _, ingress := range p.ingresses() {
		if tls := tlsFor(ingress, name); tls != nil {
			return store.Get[*corev1.Secret](p.Store, ingress.Namespace, tls.SecretName), true
		}
	}
	return nil, true
}

func tlsFor(ingress *networkingv1.Ingress, host string) *networkingv1.IngressTLS {
	for i, tls := range ingress.Spec.TLS {
		if slices.ContainsFunc(tls.Hosts, func(pattern string) bool { return hostRank(pattern, host) > 0 }) {
			return &ingress.Spec.TLS[i]
		}
	}
	return nil
}

// hostRank says how closely a rule's host fits; 0 is not at all. A wildcard stands for one label.
func hostRank(pattern, host string) int {
	_, parent, _ := strings.Cut(host, ".")
	switch pattern {
	case "":
		return 1
	case host:
		return 3
	case "*." + parent:
		return 2
	}
	return 0
}

// pathRank says how closely a rule's path fits, 0 being not at all, and what the path is rewritten to.
func (t *trip) pathRank(ingress *networkingv1.Ingress, rule networkingv1.HTTPIngressPath, path string) (rank int, rewritten string) {
	target := ingress.Annotations[rewriteTarget]
	switch kind := ptr.Deref(rule.PathType, ""); {
	case kind == networkingv1.PathTypeExact:
		if rule.Path == path {
			return 2*len(rule.Path) + 2, target
		}
	case (target != "" || ingress.Annotations[useRegex] == "true") && len(rule.Path) <= patternBytesMax && !strings.Contains(rule.Path, "{") && t.patterns < patternsMax:
		t.patterns++
		if pattern, err := regexp.Compile("(?i)^" + rule.Path); err == nil {
			if match := pattern.FindStringSubmatchIndex(path); match != nil {
				expanded := pattern.ExpandString(nil, target[:min(len(target), patternBytesMax)], path, match)
				return 2*len(rule.Path) + 1, string(expanded[:min(len(expanded), targetBytesMax)])
			}
		}
	case gatewayapi.HasPathPrefix(path, rule.Path), kind != networkingv1.PathTypePrefix && strings.HasPrefix(path, rule.Path):
		return 2*len(rule.Path) + 1, ""
	}
	return 0, ""
}

// route takes the rules of the closest host, and among them the longest path.
func (p ingressProxy) route(request *HTTPRequest, secure bool) routing {
	host, path := request.hostAndPath()
	var best struct {
		ingress         *networkingv1.Ingress
		backend         *networkingv1.IngressBackend
		host, path      int
		what, rewritten string
	}
	ingresses := p.ingresses()
	for _, ingress := range ingresses {
		for _, rule := range ingress.Spec.Rules {
			fit := hostRank(rule.Host, host)
			if fit == 0 || fit < best.host {
				continue
			}
			if fit > best.host {
				best.ingress, best.backend, best.host, best.path = ingress, nil, fit, 0
			}
			for _, option := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
				if rank, rewritten := p.pathRank(ingress, option, path); rank > best.path {
					best.ingress, best.backend, best.path, best.rewritten = ingress, &option.Backend, rank, rewritten
					best.what = fmt.Sprintf("rule for host %s and path %s", cmp.Or(rule.Host, "*"), option.Path)
				}
			}
		}
	}
	if best.backend == nil {
		i := slices.IndexFunc(ingresses, func(i *networkingv1.Ingress) bool {
			return i.Spec.DefaultBackend != nil && (i == best.ingress || len(i.Spec.Rules) == 0 || best.ingress == nil)
		})
		if i < 0 {
			return p.noRule(host, path, best.ingress)
		}
		best.ingress, best.backend, best.what, best.rewritten = ingresses[i], ingresses[i].Spec.DefaultBackend, "defaultBackend", ""
	}

	to := routing{hop: trace.Hop{Kind: trace.HopIngress, Node: p.pod.Spec.NodeName, Object: store.KeyOf(best.ingress)}}
	if !secure && tlsFor(best.ingress, host) != nil && best.ingress.Annotations[sslRedirect] != "false" {
		p.say(to.hop, "Ingress %s has TLS for %s, so the proxy redirected the sender to HTTPS.", best.ingress.Name, host)
		to.status, to.location = http.StatusPermanentRedirect, "https://"+host+request.Target
		return to
	}
	if problem := p.findBackend(&to, best.ingress.Namespace, best.backend.Service); problem != "" {
		p.fail("", to.hop, "The request matched the %s in Ingress %s, but %s, so the proxy answered 503.", best.what, best.ingress.Name, problem)
		to.status = http.StatusServiceUnavailable
		return to
	}
	rewrite := ""
	if best.ingress.Annotations[rewriteTarget] != "" && best.what != "defaultBackend" {
		request.setPath("/" + strings.TrimPrefix(best.rewritten, "/"))
		rewrite = fmt.Sprintf(" Its rewrite-target made the path %.200s.", request.Target)
	}
	p.say(to.hop, "The request matched the %s in Ingress %s, which leads to port %d of Service %s.%s", best.what, best.ingress.Name, to.port.Port, to.service.Name, rewrite)
	return to
}

// findBackend fills in the Service and its port, or returns what is wrong.
func (p ingressProxy) findBackend(to *routing, namespace string, backend *networkingv1.IngressServiceBackend) string {
	if backend == nil {
		return "its backend is not a Service"
	}
	if to.service = store.Get[*corev1.Service](p.Store, namespace, backend.Name); to.service == nil {
		return fmt.Sprintf("there is no Service %s in namespace %s", backend.Name, namespace)
	}
	var has bool
	if to.port, has = servicePort(to.service, backend.Port.Number, backend.Port.Name); !has {
		return fmt.Sprintf("Service %s has no port %s", backend.Name, cmp.Or(backend.Port.Name, fmt.Sprint(backend.Port.Number)))
	}
	return ""
}

func (p ingressProxy) noRule(host, path string, forHost *networkingv1.Ingress) routing {
	hop := hopAt(trace.HopIngress, p.pod)
	stranger := find(p.Store, func(i *networkingv1.Ingress) bool {
		return !ServesIngress(p.Store, i) && slices.ContainsFunc(i.Spec.Rules, func(rule networkingv1.IngressRule) bool { return hostRank(rule.Host, host) > 0 })
	})
	switch {
	case forHost != nil:
		hop.Object = store.KeyOf(forHost)
		p.fail("", hop, "Ingress %s has rules for the host %s, but none for the path %.200s, so the proxy answered 404.", forHost.Name, host, path)
	case stranger != nil:
		hop.Object = store.KeyOf(stranger)
		p.fail("", hop, "Ingress %s has a rule for the host %s, but its ingressClassName is not this controller's, so the proxy answered 404.", stranger.Name, host)
	default:
		p.fail("", hop, "No Ingress has a rule for the host %s, so the proxy answered 404. It goes by the Host header, not by the address.", host)
	}
	return routing{status: http.StatusNotFound}
}
