package network

import (
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
)

// Rule is how one node forwards one port of a Service. It is immutable.
type Rule struct {
	Service  store.Key
	PortName string
	Protocol corev1.Protocol

	ClusterIP      string
	Port, NodePort int
	// ExternalIPs and BalancerIPs take Port as well. Only SourceRanges, if any, may use the latter.
	ExternalIPs, BalancerIPs, SourceRanges []string

	// Cluster is where a connection can go, and Local where it can under a traffic policy of Local.
	Cluster, Local               []Endpoint
	InternalLocal, ExternalLocal bool
	// Affinity is how long a client stays with its endpoint.
	Affinity time.Duration
}

// Endpoint is one place that a Service leads to.
type Endpoint struct {
	Address string
	Port    int
	// Node and Pod are empty in an EndpointSlice that does not name them.
	Node, Pod string
}

// Listed is an endpoint with all that its EndpointSlice says of it.
type Listed struct {
	Endpoint
	*discoveryv1.EndpointConditions
	Hints *discoveryv1.EndpointHints
}

// IsReady reports whether it should get new connections.
func (l Listed) IsReady() bool { return ptr.Deref(l.Ready, true) }

// slicesOf returns a Service's IPv4 EndpointSlices.
func slicesOf(objects *store.Store, service *corev1.Service) []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(store.List[*discoveryv1.EndpointSlice](objects, service.Namespace), func(slice *discoveryv1.EndpointSlice) bool {
		return slice.Labels[discoveryv1.LabelServiceName] != service.Name || slice.AddressType != discoveryv1.AddressTypeIPv4
	})
}

// EndpointsOf returns the endpoints of one port of a Service, ready or not, in order of address.
func EndpointsOf(objects *store.Store, service *corev1.Service, portName string) []Listed {
	var listed []Listed
	for _, slice := range slicesOf(objects, service) {
		port := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool { return ptr.Deref(p.Name, "") == portName && p.Port != nil })
		if port < 0 {
			continue
		}
		for i := range slice.Endpoints {
			entry := &slice.Endpoints[i]
			endpoint := Endpoint{Address: entry.Addresses[0], Port: int(*slice.Ports[port].Port), Node: ptr.Deref(entry.NodeName, "")}
			if entry.TargetRef != nil {
				endpoint.Pod = entry.TargetRef.Name
			}
			listed = append(listed, Listed{endpoint, &entry.Conditions, entry.Hints})
		}
	}
	slices.SortStableFunc(listed, func(a, b Listed) int { return parse(a.Address).Compare(parse(b.Address)) })
	return listed
}

// parse returns the zero address, which no range contains, for what is not one.
func parse(address string) netip.Addr {
	parsed, _ := netip.ParseAddr(address)
	return parsed
}

func within(address, cidr string) bool {
	prefix, err := netip.ParsePrefix(cidr)
	return err == nil && prefix.Contains(parse(address))
}
