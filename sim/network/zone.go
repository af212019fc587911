package network

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/store"
)

const aliasesMax = 8

// zone is what a name server knows. CoreDNS, inside, follows Kubernetes' DNS specification, and
// passes other names on to the server outside.
type zone struct {
	objects *store.Store
	inside  bool
}

// answer is what is known of one name. A name can exist and have no record of the wanted type.
type answer struct {
	exists  bool
	records []Record
	meaning string
}

func found(name, wanted, meaning string, addresses ...string) answer {
	a := answer{exists: len(addresses) > 0, meaning: meaning}
	for _, address := range addresses {
		if wanted == "A" {
			a.records = append(a.records, Record{name, "A", address})
		}
	}
	return a
}

func (z zone) answer(name, wanted string, aliases int) answer {
	if wanted == "PTR" {
		return z.reverse(name)
	}
	if name == siteName {
		return found(name, wanted, "the sandbox's stand-in for that site", siteAddress)
	}
	inCluster, is := strings.CutSuffix(name, "."+clusterDomain)
	if !is {
		return z.outside(name, wanted)
	}
	parts := strings.Split(inCluster, ".")
	n := len(parts)
	if !z.inside || n < 3 {
		return answer{}
	}
	if address := strings.ReplaceAll(parts[0], "-", "."); n == 3 && parts[2] == "pod" && parse(address).Is4() && store.Get[*corev1.Namespace](z.objects, "", parts[1]) != nil {
		return found(name, wanted, "the address that is spelled out in the name", address)
	}
	service := store.Get[*corev1.Service](z.objects, parts[n-2], parts[n-3])
	switch {
	case parts[n-1] != "svc" || service == nil || n > 5:
		return answer{}
	case n == 3 && service.Spec.Type == corev1.ServiceTypeExternalName:
		return z.alias(name, wanted, service, aliases)
	case n == 5 || n == 3 && wanted == "SRV":
		return z.ports(name, wanted, service, parts[:n-3])
	case n == 3 && service.Spec.ClusterIP != corev1.ClusterIPNone:
		return found(name, wanted, "the cluster IP of Service "+service.Name, service.Spec.ClusterIP)
	}
	var addresses []string
	for _, m := range z.members(service) {
		if n == 3 || m.hostname == parts[0] {
			addresses = append(addresses, m.address)
		}
	}
	if n == 4 {
		return found(name, wanted, "the address of that one pod of Service "+service.Name, addresses...)
	}
	return found(name, wanted, "Service "+service.Name+" is headless, so its name stands for the addresses of its ready pods", addresses...)
}

func (z zone) alias(name, wanted string, service *corev1.Service, aliases int) answer {
	target := strings.TrimSuffix(service.Spec.ExternalName, ".")
	a := answer{true, []Record{{name, "CNAME", target}}, "Service " + service.Name + " is an ExternalName, which is only an alias for " + target}
	if wanted == "CNAME" || aliases >= aliasesMax {
		return a
	}
	further := z.answer(target, wanted, aliases+1)
	if a.records = append(a.records, further.records...); !further.exists {
		a.meaning += ". That name does not resolve: an alias needs a full name, and this sandbox has no internet"
	}
	return a
}

// member is a ready endpoint, under the name that DNS gives it.
type member struct {
	hostname, address string
	ports             []discoveryv1.EndpointPort
}

func (z zone) members(service *corev1.Service) []member {
	var members []member
	for _, slice := range slicesOf(z.objects, service) {
		for _, endpoint := range slice.Endpoints {
			if address := endpoint.Addresses[0]; ptr.Deref(endpoint.Conditions.Ready, true) {
				members = append(members, member{ptr.Deref(endpoint.Hostname, strings.ReplaceAll(address, ".", "-")), address, slice.Ports})
			}
		}
	}
	return members
}

func fullName(service *corev1.Service) string {
	return service.Name + "." + service.Namespace + ".svc." + clusterDomain
}

// ports answers for _PORT._PROTOCOL under a Service, or for all its ports if only is empty.
func (z zone) ports(name, wanted string, service *corev1.Service, only []string) answer {
	a := answer{meaning: "the ports of Service " + service.Name + ", and the names to find them at"}
	add := func(portName string, protocol corev1.Protocol, port int32, target string) {
		if len(only) == 0 || only[0] == "_"+portName && only[1] == "_"+strings.ToLower(string(protocol)) {
			a.exists, a.records = true, append(a.records, Record{name, "SRV", fmt.Sprintf("%d %s", port, target)})
		}
	}
	if service.Spec.ClusterIP != corev1.ClusterIPNone {
		for _, port := range service.Spec.Ports {
			add(port.Name, port.Protocol, port.Port, fullName(service))
		}
	} else {
		for _, m := range z.members(service) {
			for _, port := range m.ports {
				add(ptr.Deref(port.Name, ""), ptr.Deref(port.Protocol, ""), ptr.Deref(port.Port, 0), m.hostname+"."+fullName(service))
			}
		}
	}
	for i := range a.records {
		a.records[i].Value = fmt.Sprintf("0 %d %s", max(100/len(a.records), 1), a.records[i].Value) // Priority and weight.
	}
	if wanted != "SRV" {
		a.records = nil
	}
	return a
}

func (z zone) reverse(address string) answer {
	if !z.inside {
		return answer{}
	}
	a := answer{meaning: "what the address stands for"}
	for _, service := range store.List[*corev1.Service](z.objects, "") {
		if service.Spec.ClusterIP == address {
			a.records = append(a.records, Record{ReverseName(address), "PTR", fullName(service)})
		}
		for _, m := range z.members(service) {
			if m.address == address {
				a.records = append(a.records, Record{ReverseName(address), "PTR", m.hostname + "." + fullName(service)})
			}
		}
	}
	a.exists = len(a.records) > 0
	return a
}

// ReverseName returns the name under which DNS keeps an IPv4 address.
func ReverseName(address string) string {
	parts := strings.Split(address, ".")
	slices.Reverse(parts)
	return strings.Join(parts, ".") + ".in-addr.arpa"
}

// outside knows the nodes, and the hosts that Ingresses and Gateways serve.
func (z zone) outside(name, wanted string) answer {
	const courtesy = ". The sandbox keeps this record for you; for a real cluster you would add it to your own DNS"
	if node := store.Get[*corev1.Node](z.objects, "", name); node != nil && addressOf(node) != "" {
		return found(name, wanted, "the address of node "+name, addressOf(node))
	}
	for _, ingress := range store.List[*networkingv1.Ingress](z.objects, "") {
		serves := slices.ContainsFunc(ingress.Spec.Rules, func(rule networkingv1.IngressRule) bool { return rule.Host != "" && hostRank(rule.Host, name) > 0 })
		if addresses := ingress.Status.LoadBalancer.Ingress; serves && len(addresses) > 0 && addresses[0].IP != "" {
			return found(name, wanted, "the address of Ingress "+ingress.Name+courtesy, addresses[0].IP)
		}
	}
	for _, gateway := range gatewayapi.Gateways(z.objects) {
		if addresses := gateway.Status.Addresses; len(addresses) > 0 && parse(addresses[0].Value).Is4() && gateway.Names(z.objects, name) {
			return found(name, wanted, "the address of Gateway "+gateway.Name+courtesy, addresses[0].Value)
		}
	}
	return answer{}
}
