package gatewayapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"glassplane/sim/store"
)

// Problem is why a condition is false, as its reason and message. The zero Problem is none.
type Problem struct{ Reason, Message string }

func problem(reason, format string, args ...any) Problem {
	return Problem{reason, fmt.Sprintf(format, args...)}
}

// IsOurs reports whether the GatewayClass of that name belongs to the add-on.
func IsOurs(objects *store.Store, className string) bool {
	class := Read[struct {
		Spec struct {
			ControllerName string `json:"controllerName"`
		} `json:"spec"`
	}](objects.Object(Key(ClassKind, "", className)))
	return class != nil && class.Spec.ControllerName == Controller
}

// IsSupported reports whether the add-on speaks the listener's protocol.
func (l Listener) IsSupported() bool { return l.Protocol == "HTTP" || l.Protocol == "HTTPS" }

// Parent returns the Gateway that one of a route's parentRefs names.
func (r *Route) Parent(ref Reference) store.Key {
	return store.Key{Group: ref.Group, Kind: ref.Kind, Namespace: cmp.Or(ref.Namespace, r.Namespace), Name: ref.Name}
}

// Admit returns the listeners that one of a route's parentRefs attaches it to, or why there are none.
// Both sides must agree: the route names the Gateway, and the listener allows the route.
func (g *Gateway) Admit(objects *store.Store, route *Route, ref Reference) ([]Listener, Problem) {
	listeners := slices.DeleteFunc(slices.Clone(g.Spec.Listeners), func(l Listener) bool {
		return ref.SectionName != "" && ref.SectionName != l.Name || ref.Port != 0 && ref.Port != l.Port
	})
	if len(listeners) == 0 {
		return nil, problem("NoMatchingParent", "Gateway %s has no listener with that sectionName and port", g.Name)
	}
	if listeners = slices.DeleteFunc(listeners, func(l Listener) bool { return !l.IsSupported() || !g.allows(objects, l, route.Namespace) }); len(listeners) == 0 {
		return nil, problem("NotAllowedByListeners", "No listener of Gateway %s allows HTTPRoutes from namespace %s", g.Name, route.Namespace)
	}
	listeners = slices.DeleteFunc(listeners, func(l Listener) bool {
		return len(route.Spec.Hostnames) > 0 && !slices.ContainsFunc(route.Spec.Hostnames, func(name string) bool {
			return HostRank(l.Hostname, name) > 0 || HostRank(name, l.Hostname) > 0
		})
	})
	if len(listeners) == 0 {
		return nil, problem("NoMatchingListenerHostname", "No listener of Gateway %s takes any of the route's hostnames", g.Name)
	}
	return listeners, Problem{}
}

func (g *Gateway) allows(objects *store.Store, listener Listener, namespace string) bool {
	switch allowed := listener.AllowedRoutes.Namespaces; allowed.From {
	case "All":
		return true
	case "Selector":
		selector, err := metav1.LabelSelectorAsSelector(allowed.Selector)
		theirs := store.Get[*corev1.Namespace](objects, "", namespace)
		return err == nil && theirs != nil && selector.Matches(labels.Set(theirs.Labels))
	}
	return namespace == g.Namespace
}

// Attached returns the routes on one listener, oldest first.
func (g *Gateway) Attached(objects *store.Store, listener string) []*Route {
	return slices.DeleteFunc(Routes(objects), func(route *Route) bool {
		return !slices.ContainsFunc(route.Spec.ParentRefs, func(ref Reference) bool {
			listeners, _ := g.Admit(objects, route, ref)
			return route.Parent(ref) == Key(GatewayKind, g.Namespace, g.Name) && slices.ContainsFunc(listeners, func(l Listener) bool { return l.Name == listener })
		})
	})
}

// Names reports whether a listener, or a route that asks for this Gateway, has a hostname that fits.
func (g *Gateway) Names(objects *store.Store, host string) bool {
	fits := func(pattern string) bool { return pattern != "" && HostRank(pattern, host) > 0 }
	return slices.ContainsFunc(g.Spec.Listeners, func(l Listener) bool { return fits(l.Hostname) }) ||
		slices.ContainsFunc(Routes(objects), func(route *Route) bool {
			return slices.ContainsFunc(route.Spec.Hostnames, fits) &&
				slices.ContainsFunc(route.Spec.ParentRefs, func(ref Reference) bool { return route.Parent(ref) == Key(GatewayKind, g.Namespace, g.Name) })
		})
}

// HostRank says how closely a hostname fits; 0 is not at all. A wildcard stands for one label or more.
func HostRank(pattern, host string) int {
	switch {
	case pattern == "":
		return 1
	case pattern == host:
		return 1000
	case strings.HasPrefix(pattern, "*.") && strings.HasSuffix(host, pattern[1:]):
		return len(pattern)
	}
	return 0
}

// Backend returns the Service that a backendRef names.
func (r *Route) Backend(objects *store.Store, ref Reference) (*corev1.Service, Problem) {
	namespace := cmp.Or(ref.Namespace, r.Namespace)
	service := store.Get[*corev1.Service](objects, namespace, ref.Name)
	switch {
	case ref.Group != "" || ref.Kind != "Service":
		return nil, problem("InvalidKind", "A backend of kind %s is not supported", ref.Kind)
	case !isGranted(objects, RouteKind.Kind, r.Namespace, "Service", namespace, ref.Name):
		return nil, problem("RefNotPermitted", "No ReferenceGrant in namespace %s lets routes in %s use Service %s", namespace, r.Namespace, ref.Name)
	case service == nil:
		return nil, problem("BackendNotFound", "There is no Service %s in namespace %s", ref.Name, namespace)
	case !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == ref.Port }):
		return nil, problem("BackendNotFound", "Service %s has no port %d", ref.Name, ref.Port)
	}
	return service, Problem{}
}

// Certificate returns the Secret of an HTTPS listener, and nil for any other.
func (g *Gateway) Certificate(objects *store.Store, listener Listener) (*corev1.Secret, Problem) {
	if listener.Protocol != "HTTPS" {
		return nil, Problem{}
	}
	if len(listener.TLS.CertificateRefs) == 0 {
		return nil, problem("InvalidCertificateRef", "An HTTPS listener needs tls.certificateRefs")
	}
	ref := listener.TLS.CertificateRefs[0]
	namespace := cmp.Or(ref.Namespace, g.Namespace)
	secret := store.Get[*corev1.Secret](objects, namespace, ref.Name)
	switch {
	case !isGranted(objects, GatewayKind.Kind, g.Namespace, "Secret", namespace, ref.Name):
		return nil, problem("RefNotPermitted", "No ReferenceGrant in namespace %s lets Gateways in %s use Secret %s", namespace, g.Namespace, ref.Name)
	case secret == nil || secret.Type != corev1.SecretTypeTLS:
		return nil, problem("InvalidCertificateRef", "There is no TLS Secret %s in namespace %s", ref.Name, namespace)
	}
	return secret, Problem{}
}

// isGranted reports whether a reference stays in its namespace, or the other namespace permits it.
func isGranted(objects *store.Store, fromKind, fromNamespace, toKind, toNamespace, name string) bool {
	type grant struct {
		Spec struct {
			From []Reference `json:"from"`
			To   []Reference `json:"to"`
		} `json:"spec"`
	}
	return fromNamespace == toNamespace || slices.ContainsFunc(list[grant](objects, GrantKind, toNamespace), func(g *grant) bool {
		return slices.ContainsFunc(g.Spec.From, func(r Reference) bool { return r.Group == Group && r.Kind == fromKind && r.Namespace == fromNamespace }) &&
			slices.ContainsFunc(g.Spec.To, func(r Reference) bool { return r.Group == "" && r.Kind == toKind && (r.Name == "" || r.Name == name) })
	})
}
