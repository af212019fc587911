package network

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const dnsPort = 53

// resolve finds the address to connect to, as the C library does: from /etc/hosts, or else from DNS.
func (t *trip) resolve(sender *corev1.Pod, host string) (string, Failure) {
	if address := parse(host); address.IsValid() {
		return address.Unmap().String(), ""
	}
	host = strings.ToLower(host)
	if host == "localhost" {
		return loopback, ""
	}
	if address := fromHostsFile(sender, host); address != "" {
		t.say(hopAt(trace.HopDNS, sender), "The pod's /etc/hosts says that %s is %s, so DNS was not asked.", host, address)
		return address, ""
	}
	result := t.lookUp(sender, host, Lookup{Type: "A"})
	addresses := slices.DeleteFunc(result.Records, func(r Record) bool { return r.Type != "A" })
	switch {
	case result.Failure != "":
		return "", result.Failure
	case len(addresses) == 0:
		t.hops[len(t.hops)-1].Failed = true
		return "", NameNotFound
	}
	return addresses[t.Rand.IntN(len(addresses))].Value, "" // CoreDNS shuffles them.
}

func fromHostsFile(pod *corev1.Pod, host string) string {
	if pod == nil {
		return ""
	}
	if slices.Contains(ownNames(pod), host) {
		return pod.Status.PodIP
	}
	for _, alias := range pod.Spec.HostAliases {
		if slices.Contains(alias.Hostnames, host) {
			return alias.IP
		}
	}
	return ""
}

// lookUp asks the first name server that answers for each name on the search path, until one exists.
func (t *trip) lookUp(sender *corev1.Pod, name string, question Lookup) Result {
	r := resolverOf(sender)
	if question.Server != "" {
		server, failure := t.resolve(sender, question.Server)
		if failure != "" {
			return Result{Failure: failure}
		}
		r.servers = []string{server}
	}
	if question.Exact || question.Type == "PTR" {
		r.searches = nil
	}
	result := Result{Failure: NoDNS}
	var coreDNS *corev1.Pod
	for _, result.Address = range r.servers {
		var reached bool
		if coreDNS, reached = t.reachNameServer(sender, result.Address); reached {
			result.Failure = ""
			break
		}
	}
	if result.Failure != "" {
		t.took += dnsTimeout
		t.fail(NoDNS, trace.Hop{Kind: trace.HopDNS}, "No name server answered at %s, so %s could not be looked up. The fault is on the way to DNS, not in the name.",
			strings.Join(r.servers, " or "), name)
		return result
	}

	t.took += roundTrip
	hop, server := trace.Hop{Kind: trace.HopDNS}, "The name server outside the cluster"
	if coreDNS != nil {
		hop, server = hopAt(trace.HopDNS, coreDNS), "CoreDNS"
	}
	name = strings.ToLower(name)
	for _, candidate := range r.candidates(name) {
		found := zone{t.Store, coreDNS != nil}.answer(candidate, question.Type, 0)
		if !found.exists {
			result.Misses = append(result.Misses, candidate)
			continue
		}
		result.Records = found.records
		searched := ""
		if candidate != strings.TrimSuffix(name, ".") {
			searched = fmt.Sprintf("The search path in /etc/resolv.conf turned %s into %s. ", name, candidate)
		}
		t.say(hop, "%s%s answered with %s: %s.", searched, server, listed(found.records, question.Type), found.meaning)
		return result
	}
	result.Failure = t.fail(NameNotFound, hop, "%s knows no such name as %s. %s", server, strings.Join(result.Misses, " or "), t.whyNoName(sender, name, coreDNS != nil))
	return result
}

func listed(records []Record, wanted string) string {
	var values []string
	for _, record := range records[:min(len(records), 4)] {
		values = append(values, record.Value)
	}
	switch {
	case len(records) == 0:
		return "no " + wanted + " record"
	case len(records) > len(values):
		return fmt.Sprintf("%s and %d more", strings.Join(values, ", "), len(records)-len(values))
	}
	return strings.Join(values, ", ")
}

// reachNameServer sends a question on its way, and returns the pod that gets it, or nil for the
// server outside. That way's hops are kept only if they end badly, or a policy had a say.
func (t *trip) reachNameServer(sender *corev1.Pod, server string) (*corev1.Pod, bool) {
	p, before := t.packetFrom(sender, server, dnsPort), len(t.hops)
	p.protocol = corev1.ProtocolUDP
	if server == OutsideDNS {
		return nil, t.mayLeave(p, nil)
	}
	reached, failure := t.connect(p)
	if failure != "" || Running(reached.pod, dnsImage) == "" {
		return nil, false
	}
	kept := slices.DeleteFunc(t.hops[before:], func(hop trace.Hop) bool { return hop.Kind != trace.HopPolicy })
	t.hops = t.hops[:before+len(kept)]
	return reached.pod, true
}

// whyNoName is a sentence on the likeliest mistake.
func (t *trip) whyNoName(sender *corev1.Pod, name string, inside bool) string {
	first, rest, dotted := strings.Cut(strings.TrimSuffix(name, "."), ".")
	namespace, _, _ := strings.Cut(rest, ".")
	clusterName := !dotted || strings.Contains(name, ".svc") || store.Get[*corev1.Namespace](t.Store, "", namespace) != nil
	if !dotted && sender != nil {
		namespace = sender.Namespace
	}
	here := store.Get[*corev1.Service](t.Store, namespace, first)
	anywhere := find(t.Store, func(service *corev1.Service) bool { return service.Name == first })
	parent := find(t.Store, func(service *corev1.Service) bool { return service.Name == namespace })
	switch {
	case !clusterName && parent == nil:
		return "This sandbox has no internet, so outside names do not resolve."
	case sender == nil:
		return "Your prompt is outside the cluster, and the names of Services resolve only in pods."
	case !inside:
		return "This pod does not use cluster DNS, because of its dnsPolicy or hostNetwork."
	case here != nil && here.Spec.ClusterIP == corev1.ClusterIPNone:
		return "Service " + first + " is headless, so its name exists only while it has a ready endpoint." + t.whyNoEndpoint(store.KeyOf(here))
	case anywhere != nil:
		return fmt.Sprintf("There is a Service %s in namespace %s, and its full name is %s.%s.svc.%s.", first, anywhere.Namespace, first, anywhere.Namespace, clusterDomain)
	case dotted && parent != nil:
		return "A pod has a name under Service " + parent.Name + " only while it is one of its ready endpoints, and has that hostname and subdomain."
	case find(t.Store, func(pod *corev1.Pod) bool { return pod.Name == first }) != nil:
		return "There is a pod " + first + ", but pods have no such names in DNS. Services do."
	}
	return "No Service has that name."
}
