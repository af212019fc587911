package sim_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/store"
)

// These follow https://kubernetes.io/docs/concepts/services-networking/ingress/ and .../gateway/.

const httpStatus = "curl -s -o /dev/null -w '%{http_code}' "

// shopIngress takes paths as "TYPE PATH SERVICE PORT".
func shopIngress(metadata, spec string, paths ...string) string {
	for i, path := range paths {
		f := strings.Fields(path)
		paths[i] = fmt.Sprintf("{pathType: %s, path: %q, backend: {service: {name: %s, port: {number: %s}}}}", f[0], f[1], f[2], f[3])
	}
	return fmt.Sprintf("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop, %s}, spec: {rules: [{host: shop.example, http: {paths: [%s]}}], %s}}",
		metadata, strings.Join(paths, ", "), spec)
}

func (l *netLab) latestNotes() string {
	return strings.Join(l.Trace().Step(l.Trace().Seq()).Notes, " ")
}

func TestIngressDoesNothingUntilAControllerIsInstalled(t *testing.T) {
	lab := newNetLab(t, servedApp("web"))
	lab.apply(shopIngress("", "", "Prefix / web 80"))
	if notes := lab.latestNotes(); !strings.Contains(notes, "sandbox install ingress") {
		t.Errorf("the notes are %q", notes)
	}
	lab.shows("", "sleep 60; curl shop.example", "[6]")

	lab.must(lab.Operate("install", "ingress"))
	lab.shows("", "curl -s shop.example/hostname", "web-0[0]")
	lab.explains("dns: ", "load-balancer: ", "ingress: ", "Service web", "pod: ", "200 OK")
	address := store.Get[*networkingv1.Ingress](lab.Store(), "default", "shop").Status.LoadBalancer.Ingress[0].IP
	lab.shows("", httpStatus+address, "404")
	lab.explains("ingress FAILED", "Host header")
	lab.shows("", "curl -s -H 'Host: shop.example' "+address+"/hostname", "web-0[0]")
	lab.shows("client", "curl -s --resolve shop.example:80:"+address+" shop.example/hostname", "web-0[0]")

	lab.change(shopIngress("", "ingressClassName: other", "Prefix / web 80"))
	lab.shows("", httpStatus+"-H 'Host: shop.example' "+address, "404")
	lab.explains("ingressClassName")
	wantText(t, "the addresses", len(store.Get[*networkingv1.Ingress](lab.Store(), "default", "shop").Status.LoadBalancer.Ingress), "0")
	if err := lab.Operate("install", "mesh"); err == nil {
		t.Error("an unknown add-on was installed")
	}
}

func TestIngressRoutesByPathAndFailsByCause(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), servedApp("api"), netService("empty", "selector: {app: none}, ports: [{port: 80}]"),
		netService("astray", "selector: {app: web}, ports: [{port: 80, targetPort: 9090}]"))
	lab.must(lab.Operate("install", "ingress"))
	lab.change(shopIngress("", "", "Prefix /host web 80", "Prefix /a web 80", "Prefix /a/b api 80", "Exact /a api 80",
		"Prefix /missing missing 80", "Prefix /port web 8080", "Prefix /empty empty 80", "Prefix /astray astray 80"))
	for _, test := range [][3]string{
		{"/hostname", "404", "none for the path"}, {"/a/c", "200", "Service web"}, {"/a/b/c", "200", "Service api"}, {"/a", "200", "Service api"},
		{"/missing", "503", "no Service missing"}, {"/port", "503", "no port 8080"}, {"/empty", "503", "matches no pod"}, {"/astray", "502", "targetPort"},
	} {
		lab.shows("", httpStatus+"shop.example"+test[0], test[1])
		lab.explains(test[2])
	}

	lab.change(networkPolicy("deny", "podSelector: {}"))
	lab.shows("", httpStatus+"shop.example/a", "504")
	lab.explains("policy FAILED", "namespace ingress-system")
	lab.change(networkPolicy("deny", "podSelector: {}, ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress-system}}}]}]"),
		shopIngress("annotations: {nginx.ingress.kubernetes.io/rewrite-target: /$2}", "tls: [{hosts: [shop.example]}]", "ImplementationSpecific /v1(/|$)(.*) api 80"))
	lab.shows("", "curl -si shop.example/v1/hostname", "308", "Location: https://shop.example/v1/hostname")
	lab.shows("", "curl -L shop.example/v1/hostname", "[60]")
	lab.shows("", "curl -skL shop.example/v1/hostname", "api-0[0]")
}

func TestIngressThatLeadsToItselfEnds(t *testing.T) {
	lab := newNetLab(t, netService("ring", "type: ExternalName, externalName: shop.example"), shopIngress("", "", "Prefix / ring 80"))
	lab.must(lab.Operate("install", "ingress"))
	lab.shows("", httpStatus+"shop.example", "508")
}

func edgeGateway(listener string) string {
	return "{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, spec: {gatewayClassName: glassplane, listeners: [{name: http, protocol: HTTP, port: 80, " + listener + "}]}}"
}

func shopRoute(namespace, rules string) string {
	return "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: shop, namespace: " + namespace +
		"}, spec: {parentRefs: [{name: edge, namespace: default}], hostnames: [shop.example], rules: [" + rules + "]}}"
}

func (l *netLab) hasStatus(key store.Key, texts ...string) {
	l.t.Helper()
	if status := fmt.Sprint(*gatewayapi.Read[map[string]any](l.Store().Object(key))); !hasInOrder(status, texts) {
		l.t.Errorf("%s is %s; want %q", key, status, texts)
	}
}

func TestGatewayRoutesByMatchAndWeight(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), servedApp("api"))
	if err := lab.Apply(edgeGateway("")); err == nil {
		t.Fatal("a Gateway was stored before its definition")
	}
	lab.must(lab.Operate("install", "gateway"))
	lab.change(edgeGateway(""))
	lab.change(shopRoute("default", `{backendRefs: [{name: web, port: 80, weight: 9}, {name: api, port: 80, weight: 1}]},
  {matches: [{headers: [{name: x-canary, value: "yes"}]}, {method: POST}, {queryParams: [{name: v, value: "2"}]}], backendRefs: [{name: api, port: 80}]},
  {matches: [{path: {value: /api}}], filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}}], backendRefs: [{name: api, port: 80}]},
  {matches: [{path: {type: Exact, value: /old}}], filters: [{type: RequestRedirect, requestRedirect: {statusCode: 301, path: {type: ReplaceFullPath, replaceFullPath: /new}}}]}`))
	if notes := lab.latestNotes(); strings.Contains(notes, "Nothing in this sandbox acts") {
		t.Errorf("the notes are %q", notes)
	}
	edge := gatewayapi.Key(gatewayapi.GatewayKind, "default", "edge")
	lab.hasStatus(edge, "addresses:[map[type:IPAddress value:172.18.255.1]]", "reason:Programmed status:True", "attachedRoutes:1")

	for _, arguments := range []string{"-H 'X-Canary: yes' shop.example/hostname", "-d x shop.example/hostname", "'shop.example/hostname?v=2'", "shop.example/api/hostname"} {
		wantText(t, "the answers to "+arguments, lab.in("", "for i in 1 2 3 4; do curl -s "+arguments+"; echo; done | sort -u"), "api-0\n[0]")
	}
	lab.explains("load-balancer: ", "gateway: ", "HTTPRoute shop", "pod: ")
	lab.shows("", "curl -si shop.example/old", "301", "Location: http://shop.example/new")
	lab.shows("", httpStatus+"172.18.255.1", "404")
	counted := lab.in("", "for i in $(seq 200); do curl -s shop.example/hostname; echo; done | grep -c api")
	if canary, _ := strconv.Atoi(strings.TrimSuffix(counted, "\n[0]")); canary < 8 || canary > 36 {
		t.Errorf("a weight of 1 in 10 got this many of 200: %s", counted)
	}

	lab.must(lab.Admin().Delete(edge, metav1.DeleteOptions{}))
	if store.Get[*appsv1.Deployment](lab.Store(), "default", "edge-glassplane") != nil {
		t.Error("the proxy outlived its Gateway")
	}
}

func TestRouteNeedsTheConsentOfItsGatewayAndItsBackend(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), teamNamespace)
	lab.must(lab.Operate("install", "gateway"))
	lab.change(edgeGateway(""), shopRoute("team", "{backendRefs: [{name: web, port: 80}]}"))
	route := gatewayapi.Key(gatewayapi.RouteKind, "team", "shop")
	lab.hasStatus(route, "reason:NotAllowedByListeners status:False")
	lab.shows("", httpStatus+"shop.example", "404")

	lab.change(edgeGateway("allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {tier: trusted}}}}"))
	lab.hasStatus(route, "reason:Accepted status:True", "reason:BackendNotFound status:False")
	lab.shows("", httpStatus+"shop.example", "500")

	lab.change(shopRoute("team", "{backendRefs: [{name: web, namespace: default, port: 80}]}"))
	lab.hasStatus(route, "reason:RefNotPermitted status:False")
	lab.shows("", httpStatus+"shop.example", "500")
	lab.explains("gateway FAILED", "ReferenceGrant")

	lab.change(`{apiVersion: gateway.networking.k8s.io/v1beta1, kind: ReferenceGrant, metadata: {name: team},
  spec: {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: team}], to: [{group: "", kind: Service}]}}`)
	lab.hasStatus(route, "reason:ResolvedRefs status:True")
	lab.shows("", "curl -s shop.example/hostname", "web-0[0]")
}
