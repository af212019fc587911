// Package gatewayapi reads the part of the Gateway API that the sandbox's add-on defines. These
// kinds are custom resources: they exist only once their definitions are installed.
package gatewayapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim/store"
)

const (
	// Group is the API group of all its kinds.
	Group = "gateway.networking.k8s.io"
	// Controller is what a GatewayClass names to have its Gateways served by the add-on.
	Controller = "glassplane.dev/gateway-controller"
	// NameLabel is on the Deployment, pods and Service that are made for a Gateway.
	NameLabel = Group + "/gateway-name"
)

// The kinds.
var (
	ClassKind   = schema.GroupKind{Group: Group, Kind: "GatewayClass"}
	GatewayKind = schema.GroupKind{Group: Group, Kind: "Gateway"}
	RouteKind   = schema.GroupKind{Group: Group, Kind: "HTTPRoute"}
	GrantKind   = schema.GroupKind{Group: Group, Kind: "ReferenceGrant"}
)

// Meta is what is needed of an object's metadata.
type Meta struct {
	Name              string      `json:"name"`
	Namespace         string      `json:"namespace"`
	CreationTimestamp metav1.Time `json:"creationTimestamp"`
}

// Gateway asks for a proxy with an address and some open ports.
type Gateway struct {
	Meta `json:"metadata"`
	Spec struct {
		GatewayClassName string     `json:"gatewayClassName"`
		Listeners        []Listener `json:"listeners"`
	} `json:"spec"`
	Status struct {
		Addresses []struct {
			Value string `json:"value"`
		} `json:"addresses"`
	} `json:"status"`
}

// Listener is one port of a Gateway, perhaps for one hostname.
type Listener struct {
	Name     string `json:"name"`
	Hostname string `json:"hostname"`
	Port     int32  `json:"port"`
	Protocol string `json:"protocol"`
	TLS      struct {
		CertificateRefs []Reference `json:"certificateRefs"`
	} `json:"tls"`
	AllowedRoutes struct {
		Namespaces struct {
			From     string                `json:"from"`
			Selector *metav1.LabelSelector `json:"selector"`
		} `json:"namespaces"`
	} `json:"allowedRoutes"`
}

// Reference names a route's parent or backend, or a listener's certificate.
type Reference struct {
	Group       string `json:"group,omitempty"`
	Kind        string `json:"kind,omitempty"`
	Namespace   string `json:"namespace,omitempty"`
	Name        string `json:"name"`
	SectionName string `json:"sectionName,omitempty"`
	Port        int32  `json:"port,omitempty"`
	Weight      int32  `json:"weight,omitempty"`
}

// Route is an HTTPRoute.
type Route struct {
	Meta `json:"metadata"`
	Spec struct {
		ParentRefs []Reference `json:"parentRefs"`
		Hostnames  []string    `json:"hostnames"`
		Rules      []Rule      `json:"rules"`
	} `json:"spec"`
}

// Rule sends the requests that fit any of its matches to its backends.
type Rule struct {
	Matches     []Match     `json:"matches"`
	Filters     []Filter    `json:"filters"`
	BackendRefs []Reference `json:"backendRefs"`
}

// Match fits a request that meets all of it.
type Match struct {
	Path        Value   `json:"path"`
	Method      string  `json:"method"`
	Headers     []Value `json:"headers"`
	QueryParams []Value `json:"queryParams"`
}

// Value is a path, a header or a query parameter, and how to compare it.
type Value struct {
	Type  string `json:"type"`
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Filter changes a request, or answers it with a redirect.
type Filter struct {
	RequestHeaderModifier struct {
		Set    []Value  `json:"set"`
		Add    []Value  `json:"add"`
		Remove []string `json:"remove"`
	} `json:"requestHeaderModifier"`
	URLRewrite      *Change `json:"urlRewrite"`
	RequestRedirect *Change `json:"requestRedirect"`
}

// Change is a rewrite of a URL, or a redirect to one.
type Change struct {
	Scheme     string `json:"scheme"`
	Hostname   string `json:"hostname"`
	Port       int32  `json:"port"`
	StatusCode int32  `json:"statusCode"`
	Path       struct {
		ReplaceFullPath    *string `json:"replaceFullPath"`
		ReplacePrefixMatch *string `json:"replacePrefixMatch"`
	} `json:"path"`
}

// Key names an object of one of the kinds.
func Key(kind schema.GroupKind, namespace, name string) store.Key {
	return store.Key{Group: kind.Group, Kind: kind.Kind, Namespace: namespace, Name: name}
}

// Read returns a custom resource as a T, or nil if there is none or it does not have that shape,
// as it may not under a definition that a student wrote.
func Read[T any](object store.Object) *T {
	custom, ok := object.(runtime.Unstructured)
	var typed T
	if !ok || runtime.DefaultUnstructuredConverter.FromUnstructured(custom.UnstructuredContent(), &typed) != nil {
		return nil
	}
	return &typed
}

func list[T any](objects *store.Store, kind schema.GroupKind, namespace string) []*T {
	var all []*T
	for entry := range objects.Range(kind, namespace) {
		if typed := Read[T](entry.Object); typed != nil {
			all = append(all, typed)
		}
	}
	return all
}

// Gateways returns all Gateways.
func Gateways(objects *store.Store) []*Gateway { return list[Gateway](objects, GatewayKind, "") }

// Routes returns all HTTPRoutes. The oldest comes first, and wins a tie.
func Routes(objects *store.Store) []*Route {
	routes := list[Route](objects, RouteKind, "")
	slices.SortStableFunc(routes, func(a, b *Route) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	return routes
}
