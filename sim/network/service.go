package network

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// translate applies the first Service rule that a packet meets: on its sender's node or, failing
// that, on the node that it is sent to. A packet that meets none comes back as it was.
func (t *trip) translate(p packet) (packet, Failure) {
	if p.sender != nil {
		node := p.sender.Spec.NodeName
		if rule := t.ruleOn(node, p, func(r *Rule) bool { return r.Port == p.port && r.ClusterIP == p.address }); rule != nil {
			return t.follow(p, node, rule, rule.InternalLocal, "internalTrafficPolicy")
		}
		if rule := t.ruleOn(node, p, func(r *Rule) bool { return r.takesExternally(p) }); rule != nil {
			return t.follow(p, node, rule, false, "")
		}
	}
	if node := t.nodeAt(p.address); node != "" && t.IsOn(node) {
		if rule := t.ruleOn(node, p, func(r *Rule) bool { return r.NodePort != 0 && r.NodePort == p.port || r.takesExternally(p) }); rule != nil {
			return t.enter(p, node, rule)
		}
	} else if service := t.balancedAt(p.address); service != nil && p.sender == nil {
		return t.balance(p, service)
	}
	return p, ""
}

func (r *Rule) takesExternally(p packet) bool {
	return r.Port == p.port && (slices.Contains(r.BalancerIPs, p.address) || slices.Contains(r.ExternalIPs, p.address))
}

func (t *trip) ruleOn(node string, p packet, test func(*Rule) bool) *Rule {
	rules := t.Rules(node)
	for i := range rules {
		if rules[i].Protocol == p.protocol && test(&rules[i]) {
			return &rules[i]
		}
	}
	return nil
}

// BalancerAddress returns the address of a Service's load balancer, or "".
func BalancerAddress(service *corev1.Service) string {
	if service == nil || len(service.Status.LoadBalancer.Ingress) == 0 {
		return ""
	}
	return service.Status.LoadBalancer.Ingress[0].IP
}

func (t *trip) balancedAt(address string) *corev1.Service {
	return find(t.Store, func(service *corev1.Service) bool { return BalancerAddress(service) == address })
}

// balance is the load balancer, which picks among the nodes that pass its health check.
func (t *trip) balance(p packet, service *corev1.Service) (packet, Failure) {
	var nodes []string
	var rules []*Rule
	for _, node := range store.List[*corev1.Node](t.Store, "") {
		rule := t.ruleOn(node.Name, p, func(r *Rule) bool { return r.takesExternally(p) })
		if rule != nil && node.Name != controlPlane && t.IsOn(node.Name) && (!rule.ExternalLocal || len(rule.Local) > 0) {
			nodes, rules = append(nodes, node.Name), append(rules, rule)
		}
	}
	hop := trace.Hop{Kind: trace.HopLoadBalancer, Object: store.KeyOf(service)}
	if len(nodes) == 0 {
		if !hasPort(service, p) {
			return p, t.missedPort(p, service)
		}
		return p, t.fail(TimedOut, hop, "The load balancer of Service %s has no healthy node to send to.%s", service.Name, t.whyNoEndpoint(hop.Object))
	}
	i := t.Rand.IntN(len(nodes))
	if rules[0].Affinity > 0 {
		i = int(parse(p.client).As4()[3]) % len(nodes) // Pins are per node, so the client must keep to one.
	}
	if ranges := rules[i].SourceRanges; len(ranges) > 0 && !slices.ContainsFunc(ranges, func(cidr string) bool { return within(p.client, cidr) }) {
		return p, t.fail(TimedOut, hop, "The load balancer dropped the packet: %s is not in the loadBalancerSourceRanges of Service %s.", p.client, service.Name)
	}
	t.say(hop, "The load balancer of Service %s, at %s, passed the connection to node %s.", service.Name, p.address, nodes[i])
	return t.enter(p, nodes[i], rules[i])
}

// enter is for a packet that reaches a node from elsewhere. Unless it is to stay on that node, it
// takes the node's address, so that the reply comes back the same way.
func (t *trip) enter(p packet, node string, rule *Rule) (packet, Failure) {
	local := rule.ExternalLocal && (p.sender == nil || p.sender.Spec.NodeName != node)
	p, failure := t.follow(p, node, rule, local, "externalTrafficPolicy")
	if failure == "" && !rule.ExternalLocal {
		p.client, p.maskedBy = t.nodeAddress(node), node
		t.hops[len(t.hops)-1].Summary += " The pod will see the node's address, " + p.client + ", as the sender's."
	}
	return p, failure
}

// follow rewrites a packet's destination to one of a rule's endpoints.
func (t *trip) follow(p packet, node string, rule *Rule, local bool, policy string) (packet, Failure) {
	hop, endpoints := trace.Hop{Kind: trace.HopService, Node: node, Object: rule.Service}, rule.Cluster
	if local {
		endpoints = rule.Local
	}
	switch {
	case len(rule.Cluster) == 0:
		return p, t.fail(Refused, hop, "kube-proxy's rule on %s refused the connection, because it has no ready endpoint for %s.%s",
			node, rule.Service, t.whyNoEndpoint(rule.Service))
	case len(endpoints) == 0:
		return p, t.fail(TimedOut, hop, "kube-proxy's rule on %s dropped the packet: the %s of %s is Local, and none of its pods is on this node.", node, policy, rule.Service)
	}

	chosen, how := endpoints[0], "its only endpoint"
	if len(endpoints) > 1 {
		chosen, how = endpoints[t.Rand.IntN(len(endpoints))], "picked at random from "+strconv.Itoa(len(endpoints))+" endpoints"
	}
	if rule.Affinity > 0 {
		key := pinKey{node, p.client, rule.ClusterIP, rule.Port}
		if last := t.State.pins[key]; last.until.After(t.Now) && slices.Contains(endpoints, last.endpoint) {
			chosen, how = last.endpoint, "the same as last time, because of sessionAffinity"
		}
		t.State.pin(key, pin{chosen, t.Now.Add(rule.Affinity)}, t.Now)
	}
	if local {
		how += " on this node"
	}
	t.say(hop, "kube-proxy's rule on %s for %s changed the destination from %s:%d to %s:%d, %s.",
		node, rule.Service, p.address, p.port, chosen.Address, chosen.Port, how)
	p.address, p.port, p.service = chosen.Address, chosen.Port, rule.Service
	return p, ""
}

// whyNoEndpoint is a sentence on what keeps a Service from having a ready endpoint.
func (t *trip) whyNoEndpoint(key store.Key) string {
	service, _ := t.Store.Object(key).(*corev1.Service)
	if service == nil {
		return ""
	}
	if len(service.Spec.Selector) == 0 {
		return " The Service has no selector, so it has only the endpoints that you list in an EndpointSlice."
	}
	selector := labels.SelectorFromValidatedSet(service.Spec.Selector)
	matching := slices.DeleteFunc(store.List[*corev1.Pod](t.Store, key.Namespace), func(pod *corev1.Pod) bool { return !selector.Matches(labels.Set(pod.Labels)) })
	if len(matching) == 0 {
		return fmt.Sprintf(" Its selector, %s, matches no pod in namespace %s.", selector, key.Namespace)
	}
	ready := slices.IndexFunc(matching, func(pod *corev1.Pod) bool {
		return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue })
	})
	if ready < 0 {
		return fmt.Sprintf(" None of the pods that its selector matches, such as %s, is Ready.", matching[0].Name)
	}
	for _, port := range service.Spec.Ports {
		if name := port.TargetPort.StrVal; name != "" {
			if _, declared := containerPort(matching[ready], port.Protocol, func(c corev1.ContainerPort) bool { return c.Name == name }); !declared {
				return fmt.Sprintf(" Its targetPort is the name %q, and pod %s has no port of that name.", name, matching[ready].Name)
			}
		}
	}
	return fmt.Sprintf(" Pod %s is Ready, but that has not reached the EndpointSlice and the rules yet.", matching[ready].Name)
}

// missedService explains a packet for the Service range that no rule took. No machine has such an address.
func (t *trip) missedService(p packet) Failure {
	if service := find(t.Store, func(service *corev1.Service) bool { return service.Spec.ClusterIP == p.address }); service != nil {
		return t.missedPort(p, service)
	}
	return t.fail(TimedOut, trace.Hop{Kind: trace.HopService}, "No Service has the address %s, so no rule took the packet and it was lost.", p.address)
}

func hasPort(service *corev1.Service, p packet) bool {
	return slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return int(port.Port) == p.port && port.Protocol == p.protocol })
}

func (t *trip) missedPort(p packet, service *corev1.Service) Failure {
	hop := trace.Hop{Kind: trace.HopService, Object: store.KeyOf(service)}
	switch {
	case p.protocol == icmp:
		return t.fail(TimedOut, hop, "Nothing answers a ping to Service %s. Its address belongs to no machine: it exists only in rules for the Service's ports.", service.Name)
	case hasPort(service, p):
		return t.fail(TimedOut, hop, "The sender's node has no rule for Service %s, so the packet was lost. kube-proxy there has not caught up, or is not running.", service.Name)
	}
	var ports []string
	for _, port := range service.Spec.Ports {
		ports = append(ports, fmt.Sprintf("%d/%s", port.Port, port.Protocol))
	}
	return t.fail(TimedOut, hop, "Service %s has no port %d/%s, only %s, so no rule took the packet and it was lost.", service.Name, p.port, p.protocol, strings.Join(ports, " and "))
}
