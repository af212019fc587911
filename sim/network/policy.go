package network

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// peer is the other end of a connection, as a policy sees it. Without a pod only an ipBlock can match it.
type peer struct {
	pod     *corev1.Pod
	address string
}

func (p peer) String() string {
	if p.pod == nil {
		return p.address
	}
	return fmt.Sprintf("pod %s in namespace %s", p.pod.Name, p.pod.Namespace)
}

// mayLeave applies the sender's egress policies, which see the packet after the Service rules have. to may be nil.
func (t *trip) mayLeave(p packet, to *corev1.Pod) bool {
	if p.sender == nil || p.sender.Spec.HostNetwork || p.sender == to {
		return true
	}
	return t.allows(networkingv1.PolicyTypeEgress, p.sender, peer{to, p.address}, p, to)
}

// mayEnter applies a pod's ingress policies. They cannot shut out the pod itself, or its node.
func (t *trip) mayEnter(p packet, to *corev1.Pod) bool {
	from := peer{p.sender, PromptAddress}
	if p.sender != nil {
		from.address = p.sender.Status.PodIP
	}
	switch {
	case p.maskedBy != "" && p.maskedBy != to.Spec.NodeName: // On one node, policy comes before masquerading.
		from = peer{address: p.client}
	case p.sender == to, p.sender != nil && p.sender.Spec.HostNetwork && p.sender.Spec.NodeName == to.Spec.NodeName:
		return true
	case p.sender != nil && p.sender.Spec.HostNetwork:
		from.pod = nil
	}
	return t.allows(networkingv1.PolicyTypeIngress, to, from, p, to)
}

// allows reports whether no policy isolates a pod in a direction, or one of those that do allows the packet.
func (t *trip) allows(direction networkingv1.PolicyType, subject *corev1.Pod, other peer, p packet, to *corev1.Pod) bool {
	var isolating []string
	hop := trace.Hop{Kind: trace.HopPolicy, Node: subject.Spec.NodeName}
	way := "into pod %s from %s"
	if direction == networkingv1.PolicyTypeEgress {
		way = "out of pod %s to %s"
	}
	for _, policy := range store.List[*networkingv1.NetworkPolicy](t.Store, subject.Namespace) {
		if !slices.Contains(policy.Spec.PolicyTypes, direction) || !selects(&policy.Spec.PodSelector, subject.Labels) {
			continue
		}
		hop.Object, isolating = store.KeyOf(policy), append(isolating, policy.Name)
		matches := func(peers []networkingv1.NetworkPolicyPeer, ports []networkingv1.NetworkPolicyPort) bool {
			return (len(peers) == 0 || slices.ContainsFunc(peers, func(rule networkingv1.NetworkPolicyPeer) bool { return t.matchesPeer(rule, policy.Namespace, other) })) &&
				(len(ports) == 0 || slices.ContainsFunc(ports, func(rule networkingv1.NetworkPolicyPort) bool { return matchesPort(rule, p, to) }))
		}
		allowed := slices.ContainsFunc(policy.Spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool {
			return direction == networkingv1.PolicyTypeIngress && matches(rule.From, rule.Ports)
		}) || slices.ContainsFunc(policy.Spec.Egress, func(rule networkingv1.NetworkPolicyEgressRule) bool {
			return direction == networkingv1.PolicyTypeEgress && matches(rule.To, rule.Ports)
		})
		if allowed {
			t.say(hop, "NetworkPolicy %s allows traffic "+way+" %s.", policy.Name, subject.Name, other, p.onPort())
			return true
		}
	}
	if len(isolating) == 0 {
		return true
	}
	which := "NetworkPolicy " + isolating[0] + " selects"
	if len(isolating) > 1 {
		which = "NetworkPolicies " + strings.Join(isolating[:min(len(isolating), 8)], ", ") + " select"
	}
	t.fail(TimedOut, hop, "The packet was dropped without a reply. %s pod %s, and no %s rule allows traffic "+way+" %s.",
		which, subject.Name, strings.ToLower(string(direction)), subject.Name, other, p.onPort())
	return false
}

func (p packet) onPort() string {
	if p.protocol == icmp {
		return "for a ping"
	}
	return fmt.Sprintf("on port %d/%s", p.port, p.protocol)
}

func (t *trip) matchesPeer(rule networkingv1.NetworkPolicyPeer, namespace string, other peer) bool {
	if block := rule.IPBlock; block != nil {
		return within(other.address, block.CIDR) && !slices.ContainsFunc(block.Except, func(cidr string) bool { return within(other.address, cidr) })
	}
	if other.pod == nil || rule.PodSelector != nil && !selects(rule.PodSelector, other.pod.Labels) {
		return false
	}
	if rule.NamespaceSelector == nil {
		return other.pod.Namespace == namespace
	}
	theirs := store.Get[*corev1.Namespace](t.Store, "", other.pod.Namespace)
	return theirs != nil && selects(rule.NamespaceSelector, theirs.Labels)
}

// matchesPort looks a named port up in the pod that the packet is for, which may be nil.
func matchesPort(rule networkingv1.NetworkPolicyPort, p packet, to *corev1.Pod) bool {
	switch {
	case ptr.Deref(rule.Protocol, corev1.ProtocolTCP) != p.protocol:
		return false
	case rule.Port == nil:
		return true
	case rule.Port.Type == intstr.Int:
		return int(rule.Port.IntVal) <= p.port && p.port <= int(ptr.Deref(rule.EndPort, rule.Port.IntVal))
	case to == nil:
		return false
	}
	port, declared := containerPort(to, p.protocol, func(c corev1.ContainerPort) bool { return c.Name == rule.Port.StrVal })
	return declared && port == p.port
}

// selects does without upstream's parsing for the usual selector, since this runs for every packet.
func selects(selector *metav1.LabelSelector, set map[string]string) bool {
	if len(selector.MatchExpressions) == 0 {
		return labels.ValidatedSetSelector(selector.MatchLabels).Matches(labels.Set(set))
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(set))
}
