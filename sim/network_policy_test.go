package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"glassplane/sim/network"
)

// These follow https://kubernetes.io/docs/concepts/services-networking/network-policies/.

func networkPolicy(name, spec string) string {
	return fmt.Sprintf("{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: %s}, spec: {%s}}", name, spec)
}

func TestNetworkPolicyDropsUntilAnotherAllows(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), networkPolicy("deny", "podSelector: {}"))
	lab.shows("client", "curl -m 5 web", "curl: (28) Connection timed out after 5000 milliseconds", "[28]")
	lab.explains("dns: ", "service: ", "policy FAILED", "NetworkPolicy deny selects pod web-0", "from pod client")
	lab.shows("client", "wget --spider --timeout=1 web", "wget: download timed out", "[1]")
	lab.shows("web-0", "curl -s localhost:8080/hostname", "web-0[0]")
	forwarded := network.Request{Host: "localhost", Forward: &network.Forward{Namespace: "default", Pod: "web-0", Port: 8080}}
	wantText(t, "the failure of a port-forward", lab.Send(network.Source{}, forwarded).Failure, "")

	lab.change(networkPolicy("allow", "podSelector: {matchLabels: {app: web}}, ingress: [{from: [{podSelector: {matchLabels: {role: client}}}]}]"))
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
	lab.explains("policy: NetworkPolicy allow allows")
}

func TestEgressPolicyMustAllowDNSToo(t *testing.T) {
	const toWeb = "podSelector: {matchLabels: {role: client}}, policyTypes: [Egress], egress: [{to: [{podSelector: {matchLabels: {app: web}}}]}"
	lab := newNetLab(t, servedApp("web"), servedApp("other"), networkPolicy("out", toWeb+"]"))
	lab.shows("client", "curl web", "Could not resolve host", "[6]")
	lab.explains("policy FAILED", "out of pod client to pod coredns", "53/UDP", "dns FAILED")
	lab.shows("client", "curl -s "+lab.service("web").Spec.ClusterIP+"/hostname", "web-0[0]")

	lab.change(networkPolicy("out", toWeb+", {ports: [{port: 53, protocol: UDP}]}]"))
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
	lab.shows("client", "curl -m 1 other", "[28]")
	lab.shows("client", "curl -km 1 https://kubernetes.default", "[28]")
}

func TestNetworkPolicyRules(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), teamNamespace, clientPod("default", "stranger", "nodeName: worker-3"))
	lab.change(clientPod("team", "client", "nodeName: worker-3"), clientPod("team", "stranger", "nodeName: worker-3"))
	const clients, trusted = "podSelector: {matchLabels: {role: client}}", "namespaceSelector: {matchLabels: {tier: trusted}}"
	const everyone = "client stranger team/client team/stranger"
	for _, test := range []struct{ rule, allowed string }{
		{"", everyone},
		{"from: [{podSelector: {}}]", "client stranger"},
		{"from: [{" + clients + "}]", "client"},
		{"from: [{" + trusted + "}]", "team/client team/stranger"},
		{"from: [{" + trusted + ", " + clients + "}]", "team/client"},
		{"from: [{" + trusted + "}, {" + clients + "}]", "client team/client team/stranger"},
		{"from: [{namespaceSelector: {}, podSelector: {matchExpressions: [{key: role, operator: NotIn, values: [client]}]}}]", "stranger team/stranger"},
		{"from: [{ipBlock: {cidr: 10.244.0.0/16, except: [10.244.3.0/24]}}]", "client"},
		{"ports: [{port: 80}]", ""}, // The Service's port is not the pod's.
		{"ports: [{port: 8080}]", everyone},
		{"ports: [{port: 8080, protocol: UDP}]", ""},
		{"ports: [{port: http}]", everyone},
		{"ports: [{port: metrics}]", ""},
		{"ports: [{port: 8000, endPort: 8080}]", everyone},
		{"ports: [{port: 8000, endPort: 8079}]", ""},
	} {
		lab.change(networkPolicy("in", "podSelector: {matchLabels: {app: web}}, ingress: [{"+test.rule+"}]"))
		var allowed []string
		for _, sender := range strings.Fields(everyone) {
			if lab.in(sender, "nc -z -w 1 web.default 80") == "[0]" {
				allowed = append(allowed, sender)
			}
		}
		wantText(t, "those allowed by {"+test.rule+"}", strings.Join(allowed, " "), test.allowed)
	}
}
