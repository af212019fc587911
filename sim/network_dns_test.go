package sim_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"glassplane/sim/store"
)

// These follow https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/.

const teamNamespace = "{apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {tier: trusted}}}"

func TestShortNamesResolveOnlyInTheirOwnNamespace(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), teamNamespace)
	lab.change(clientPod("team", "visitor", ""))
	address := lab.service("web").Spec.ClusterIP
	lab.shows("team/visitor", "cat /etc/resolv.conf", "search team.svc.cluster.local svc.cluster.local cluster.local\nnameserver 10.96.0.10\noptions ndots:5\n")
	lab.shows("team/visitor", "curl web", "curl: (6) Could not resolve host: web", "[6]")
	lab.explains("dns FAILED", "web.team.svc.cluster.local", "There is a Service web in namespace default")
	for _, name := range []string{"web.default", "WEB.default.svc", "web.default.svc.cluster.local", "web.default.svc.cluster.local."} {
		lab.shows("team/visitor", "nslookup "+name, "Server:\t\t10.96.0.10", "Name:\tweb.default.svc.cluster.local\nAddress: "+address, "[0]")
	}
	lab.shows("client", "nslookup "+address, "name = web.default.svc.cluster.local")
	wantText(t, "dig without the search path", lab.in("client", "dig +short web"), "[0]")
	lab.shows("client", "dig +short +search web", address)
	lab.shows("client", "curl -s "+strings.ReplaceAll(lab.pod("web-0").Status.PodIP, ".", "-")+".default.pod:8080/hostname", "web-0[0]")
	lab.shows("client", "wget example.com", "wget: bad address 'example.com'", "[1]")
	lab.explains("no internet")
	lab.shows("", "curl web", "[6]")
	lab.explains("resolve only in pods")
}

func TestHeadlessServiceNamesEachPodOfAStatefulSet(t *testing.T) {
	lab := newNetLab(t, netService("db", "clusterIP: None, selector: {app: db}, ports: [{name: http, port: 8080}]"))
	lab.shows("client", "nslookup db", "NXDOMAIN", "[1]")
	lab.explains("is headless")
	lab.change(`{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {serviceName: db, replicas: 2, selector: {matchLabels: {app: db}},
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [netexec]}]}}}}`)
	lab.shows("client", "nslookup db | grep -c '^Name'", "2\n")
	lab.shows("client", "curl -s db-1.db:8080/hostname", "db-1[0]")
	lab.shows("client", "curl db-2.db:8080", "[6]")
	lab.shows("client", "dig +short SRV _http._tcp.db.default.svc.cluster.local | sort", "0 50 8080 db-0.db.default.svc.cluster.local.\n0 50 8080 db-1.db")
}

func TestExternalNameIsOnlyAnAlias(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), netService("far", "type: ExternalName, externalName: db.example.com"),
		netService("near", "type: ExternalName, externalName: web.default.svc.cluster.local"),
		netService("ring", "type: ExternalName, externalName: ring.default.svc.cluster.local"))
	lab.shows("client", "nslookup far", "canonical name = db.example.com")
	lab.shows("client", "curl far", "[6]")
	lab.explains("dns FAILED", "no internet")
	lab.shows("client", "curl -s near/hostname", "web-0[0]")
	lab.shows("client", "curl ring", "[6]")
}

func TestPodsChooseTheirResolver(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), clientPod("default", "outsider", "dnsPolicy: Default"), clientPod("default", "host", "hostNetwork: true, dnsPolicy: ClusterFirstWithHostNet"))
	lab.change(clientPod("default", "aliased", "hostAliases: [{ip: "+lab.service("web").Spec.ClusterIP+", hostnames: [shop.example]}], dnsConfig: {options: [{name: ndots, value: '1'}]}"))
	lab.shows("outsider", "curl web", "[6]")
	lab.explains("dnsPolicy")
	lab.shows("host", "curl -s web/hostname", "web-0[0]")
	lab.shows("aliased", "curl -s shop.example/hostname", "web-0[0]")
	lab.shows("aliased", "nslookup a.b", "can't find a.b: ", "can't find a.b.default.svc")
}

func TestNamesNeedCoreDNS(t *testing.T) {
	lab := newNetLab(t, servedApp("web"))
	scale := func(replicas int) {
		lab.must(lab.Admin().Merge(store.KeyFor[*appsv1.Deployment]("kube-system", "coredns"), map[string]any{"spec": map[string]any{"replicas": replicas}}))
	}
	scale(0)
	lab.shows("client", "nslookup web", "no servers could be reached", "[1]")
	lab.explains("service FAILED", "kube-dns", "dns FAILED")
	lab.shows("client", "curl -s "+lab.service("web").Spec.ClusterIP+"/hostname", "web-0[0]")
	scale(1)
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
}

func TestInitContainerWaitsForAName(t *testing.T) {
	lab := newNetLab(t, `{apiVersion: v1, kind: Pod, metadata: {name: app}, spec: {containers: [{name: main, image: nginx}],
  initContainers: [{name: wait, image: busybox, command: [sh, -c, "until nslookup db; do sleep 2; done"]}]}}`)
	wantText(t, "the phase without the Service", lab.pod("app").Status.Phase, "Pending")
	lab.change(netService("db", "ports: [{port: 5432}]"))
	wantText(t, "the phase with it", lab.pod("app").Status.Phase, "Running")
}
