package kubeproxy

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"

	"glassplane/sim/network"
)

// Text returns rules much as iptables-save would print them, with each Service's chains kept together.
func Text(rules []network.Rule) string {
	var nat, filter lines
	for _, rule := range rules {
		printer{rule, &nat, &filter}.print()
	}
	nat.add("\n-A KUBE-SERVICES -m addrtype --dst-type LOCAL -j KUBE-NODEPORTS")
	return "*nat\n" + nat.String() + "COMMIT\n*filter\n" + filter.String() + "COMMIT\n"
}

type lines struct{ strings.Builder }

func (l *lines) add(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

type printer struct {
	network.Rule
	nat, filter *lines
}

func (p printer) name() string {
	return strings.TrimSuffix(p.Service.Namespace+"/"+p.Service.Name+":"+p.PortName, ":")
}

func (p printer) protocol() string { return strings.ToLower(string(p.Protocol)) }

// chain is named by a hash of the Service's port, as on a real node.
func (p printer) chain(kind, endpoint string) string {
	hash := sha256.Sum256([]byte(p.name() + p.protocol() + endpoint))
	return "KUBE-" + kind + "-" + base32.StdEncoding.EncodeToString(hash[:])[:16]
}

func (p printer) match(address string, port int, comment string) string {
	if address != "" {
		address = "-d " + address + "/32 "
	}
	return fmt.Sprintf("%s-p %s --dport %d -m comment --comment \"%s %s\"", address, p.protocol(), port, p.name(), comment)
}

func (p printer) print() {
	if len(p.Cluster) > 0 {
		p.nat.add("\n# Service %s, port %d/%s", p.name(), p.Port, p.Protocol)
	}
	inside := map[bool]string{false: "SVC", true: "SVL"}[p.InternalLocal]
	p.entrance("KUBE-SERVICES", p.ClusterIP, p.Port, "cluster IP", inside, p.InternalLocal)
	for _, address := range p.ExternalIPs {
		p.entrance("KUBE-SERVICES", address, p.Port, "external IP", "EXT", p.ExternalLocal)
	}
	for _, address := range p.BalancerIPs {
		p.entrance("KUBE-SERVICES", address, p.Port, "loadbalancer IP", "EXT", p.ExternalLocal)
	}
	if p.NodePort != 0 {
		p.entrance("KUBE-NODEPORTS", "", p.NodePort, "node port", "EXT", p.ExternalLocal)
	}
	if len(p.Cluster) == 0 {
		return
	}

	external := p.NodePort != 0 || len(p.ExternalIPs)+len(p.BalancerIPs) > 0
	if external && !p.ExternalLocal {
		p.nat.add("-A %s -j KUBE-MARK-MASQ", p.chain("EXT", ""))
		p.nat.add("-A %s -j %s", p.chain("EXT", ""), p.chain("SVC", ""))
	} else if external && len(p.Local) > 0 {
		p.nat.add("-A %s -j %s", p.chain("EXT", ""), p.chain("SVL", ""))
	}
	used := p.Local
	if !p.InternalLocal || external {
		p.spread("SVC", p.Cluster)
		used = slices.Concat(p.Cluster, slices.DeleteFunc(slices.Clone(p.Local), func(e network.Endpoint) bool { return slices.Contains(p.Cluster, e) }))
	}
	p.spread("SVL", p.Local)
	for _, endpoint := range used {
		to, remember := destination(endpoint), ""
		if p.Affinity > 0 {
			remember = " -m recent --set --name " + p.chain("SEP", to)
		}
		p.nat.add("-A %s -p %s%s -j DNAT --to-destination %s", p.chain("SEP", to), p.protocol(), remember, to)
	}
}

// entrance prints the rule for one of the ways in to a Service.
func (p printer) entrance(chain, address string, port int, what, next string, local bool) {
	refusing := map[bool]string{false: "KUBE-SERVICES", true: "KUBE-EXTERNAL-SERVICES"}[next == "EXT"]
	switch {
	case len(p.Cluster) == 0:
		p.filter.add("-A %s %s -j REJECT", refusing, p.match(address, port, "has no endpoints"))
	case local && len(p.Local) == 0:
		p.filter.add("-A %s %s -j DROP", refusing, p.match(address, port, "has no local endpoints"))
	default:
		p.nat.add("-A %s %s -j %s", chain, p.match(address, port, what), p.chain(next, ""))
	}
}

// spread prints a chain that gives each endpoint an equal chance: 1/3, then 1/2 of the rest, then all that is left.
func (p printer) spread(kind string, endpoints []network.Endpoint) {
	jump := func(endpoint network.Endpoint, condition string) {
		to := destination(endpoint)
		p.nat.add("-A %s -m comment --comment \"%s -> %s\"%s -j %s", p.chain(kind, ""), p.name(), to, condition, p.chain("SEP", to))
	}
	for _, endpoint := range endpoints {
		if p.Affinity > 0 {
			jump(endpoint, fmt.Sprintf(" -m recent --rcheck --seconds %.0f --name %s", p.Affinity.Seconds(), p.chain("SEP", destination(endpoint))))
		}
	}
	for i, endpoint := range endpoints {
		if left := len(endpoints) - i; left > 1 {
			jump(endpoint, fmt.Sprintf(" -m statistic --mode random --probability %.5f", 1/float64(left)))
		} else {
			jump(endpoint, "")
		}
	}
}

func destination(endpoint network.Endpoint) string {
	return fmt.Sprintf("%s:%d", endpoint.Address, endpoint.Port)
}
