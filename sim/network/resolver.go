package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	// ClusterDNS is the address that the kubelets give to pods as their name server.
	ClusterDNS = "10.96.0.10"
	// OutsideDNS is the name server of the nodes and of the prompt. It knows nothing of Services.
	OutsideDNS = "172.18.0.1"

	clusterDomain = "cluster.local"
)

// resolver is the content of a resolv.conf.
type resolver struct{ servers, searches, options []string }

// resolverOf follows a pod's dnsPolicy and dnsConfig. A nil pod is the prompt.
func resolverOf(pod *corev1.Pod) resolver {
	r := resolver{servers: []string{OutsideDNS}}
	if pod == nil {
		return r
	}
	switch policy := pod.Spec.DNSPolicy; {
	case policy == corev1.DNSNone:
		r = resolver{}
	case policy == corev1.DNSClusterFirstWithHostNet, policy == corev1.DNSClusterFirst && !pod.Spec.HostNetwork:
		r = resolver{
			servers:  []string{ClusterDNS},
			searches: []string{pod.Namespace + ".svc." + clusterDomain, "svc." + clusterDomain, clusterDomain},
			options:  []string{"ndots:5"},
		}
	}
	if config := pod.Spec.DNSConfig; config != nil {
		r.servers, r.searches = appendNew(r.servers, config.Nameservers), appendNew(r.searches, config.Searches)
		for _, option := range config.Options {
			r.options = slices.DeleteFunc(r.options, func(old string) bool { return strings.HasPrefix(old+":", option.Name+":") })
			if option.Value != nil {
				option.Name += ":" + *option.Value
			}
			r.options = append(r.options, option.Name)
		}
	}
	return r
}

func appendNew(list, more []string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// candidates returns the names to ask for, in order. One with at least ndots dots is tried as it is first.
func (r resolver) candidates(name string) []string {
	if absolute, ok := strings.CutSuffix(name, "."); ok {
		return []string{absolute}
	}
	ndots := 1
	for _, option := range r.options {
		if value, ok := strings.CutPrefix(option, "ndots:"); ok {
			ndots, _ = strconv.Atoi(value) // What is no number counts as 0.
		}
	}
	names := make([]string, 0, len(r.searches)+1)
	for _, search := range r.searches {
		names = append(names, name+"."+strings.TrimSuffix(search, "."))
	}
	if strings.Count(name, ".") >= ndots {
		return slices.Insert(names, 0, name)
	}
	return append(names, name)
}

// ResolvConf returns a pod's /etc/resolv.conf.
func ResolvConf(pod *corev1.Pod) string {
	r, text := resolverOf(pod), ""
	if len(r.searches) > 0 {
		text += "search " + strings.Join(r.searches, " ") + "\n"
	}
	for _, server := range r.servers {
		text += "nameserver " + server + "\n"
	}
	if len(r.options) > 0 {
		text += "options " + strings.Join(r.options, " ") + "\n"
	}
	return text
}

// Hostname returns what a pod calls itself.
func Hostname(pod *corev1.Pod) string {
	if pod.Spec.HostNetwork {
		return pod.Spec.NodeName
	}
	name := cmp.Or(pod.Spec.Hostname, pod.Name)
	return strings.TrimRight(name[:min(len(name), 63)], "-.")
}

// ownNames returns the names that a pod's /etc/hosts gives to its own address.
func ownNames(pod *corev1.Pod) []string {
	name := Hostname(pod)
	if pod.Spec.Subdomain == "" || pod.Spec.HostNetwork {
		return []string{name}
	}
	return []string{name + "." + pod.Spec.Subdomain + "." + pod.Namespace + ".svc." + clusterDomain, name}
}

// Hosts returns the /etc/hosts of a pod that has the given address.
func Hosts(pod *corev1.Pod, address string) string {
	heading := "# Kubernetes-managed hosts file.\n"
	if pod.Spec.HostNetwork {
		heading = "# Kubernetes-managed hosts file (host network).\n"
	}
	text := heading + "127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n" +
		"fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n" +
		fmt.Sprintf("%s\t%s\n", address, strings.Join(ownNames(pod), "\t"))
	if len(pod.Spec.HostAliases) > 0 {
		text += "\n# Entries added by HostAliases.\n"
	}
	for _, alias := range pod.Spec.HostAliases {
		text += fmt.Sprintf("%s\t%s\n", alias.IP, strings.Join(alias.Hostnames, "\t"))
	}
	return text
}
