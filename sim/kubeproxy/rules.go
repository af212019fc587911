package kubeproxy

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/network"
	"glassplane/sim/store"
)

// allRules returns them in the order of their Services' keys.
func allRules(objects *store.Store, node string) []network.Rule {
	var rules []network.Rule
	for _, service := range store.List[*corev1.Service](objects, "") {
		rules = append(rules, rulesFor(objects, service, node)...)
	}
	return rules
}

// rulesFor returns nothing for a Service that is gone or has no address of its own.
func rulesFor(objects *store.Store, service *corev1.Service, node string) []network.Rule {
	if service == nil || service.Spec.ClusterIP == "" || service.Spec.ClusterIP == corev1.ClusterIPNone {
		return nil
	}
	spec := &service.Spec
	rule := network.Rule{
		Service: store.KeyOf(service), ClusterIP: spec.ClusterIP, ExternalIPs: spec.ExternalIPs, SourceRanges: spec.LoadBalancerSourceRanges,
		InternalLocal: ptr.Deref(spec.InternalTrafficPolicy, "") == corev1.ServiceInternalTrafficPolicyLocal,
		ExternalLocal: spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal,
	}
	if address := network.BalancerAddress(service); address != "" {
		rule.BalancerIPs = []string{address}
	}
	if config := spec.SessionAffinityConfig; spec.SessionAffinity == corev1.ServiceAffinityClientIP && config != nil && config.ClientIP != nil {
		rule.Affinity = time.Duration(ptr.Deref(config.ClientIP.TimeoutSeconds, 0)) * time.Second
	}
	var rules []network.Rule
	for _, port := range spec.Ports {
		rule.PortName, rule.Protocol, rule.Port, rule.NodePort = port.Name, port.Protocol, int(port.Port), int(port.NodePort)
		listed := network.EndpointsOf(objects, service, port.Name)
		rule.Cluster = usable(hinted(objects, listed, node))
		if rule.InternalLocal || rule.ExternalLocal {
			rule.Local = usable(keep(listed, func(l network.Listed) bool { return l.Node == node }))
		}
		rules = append(rules, rule)
	}
	return rules
}

func keep(listed []network.Listed, test func(network.Listed) bool) []network.Listed {
	return slices.DeleteFunc(slices.Clone(listed), func(l network.Listed) bool { return !test(l) })
}

// usable returns the ready endpoints or, as a last resort, those that still serve while they terminate.
func usable(listed []network.Listed) []network.Endpoint {
	chosen := keep(listed, network.Listed.IsReady)
	if len(chosen) == 0 {
		chosen = keep(listed, func(l network.Listed) bool { return ptr.Deref(l.Serving, true) && ptr.Deref(l.Terminating, false) })
	}
	var endpoints []network.Endpoint
	for _, l := range chosen {
		endpoints = append(endpoints, l.Endpoint)
	}
	return endpoints
}

// hinted narrows endpoints to those that a Service's trafficDistribution means for this node, or
// else for its zone, if there are any.
func hinted(objects *store.Store, listed []network.Listed, name string) []network.Listed {
	ready, node := keep(listed, network.Listed.IsReady), store.Get[*corev1.Node](objects, "", name)
	if node == nil || slices.ContainsFunc(ready, func(l network.Listed) bool { return l.Hints == nil }) {
		return listed
	}
	for _, near := range []func(network.Listed) bool{
		func(l network.Listed) bool { return slices.Contains(l.Hints.ForNodes, discoveryv1.ForNode{Name: name}) },
		func(l network.Listed) bool {
			return slices.Contains(l.Hints.ForZones, discoveryv1.ForZone{Name: node.Labels[corev1.LabelTopologyZone]})
		},
	} {
		if chosen := keep(ready, near); len(chosen) > 0 {
			return chosen
		}
	}
	return listed
}
