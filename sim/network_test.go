package sim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim"
	"glassplane/sim/network"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// These follow https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/
// and https://kubernetes.io/docs/reference/networking/virtual-ips/.

func TestServiceWithoutEndpointsRefusesUntilItsSelectorIsFixed(t *testing.T) {
	lab := newNetLab(t, serverPod("web-0", "web", "worker-2"), netService("web", "selector: {app: wbe}, ports: [{port: 80, targetPort: 8080}]"))
	lab.shows("client", "curl web", "curl: (7) Failed to connect to web port 80", "[7]")
	lab.explains("dns: ", "service FAILED", "selector, app=wbe, matches no pod")
	lab.shows("client", "wget -qO- web", "can't connect to remote host ("+lab.service("web").Spec.ClusterIP+"): Connection refused", "[1]")

	lab.change(servedApp("web"))
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
	lab.explains("dns: ", "web.default.svc.cluster.local", "service: ", "rule on worker-1", lab.pod("web-0").Status.PodIP+":8080", "pod: ", "200 OK")
}

func TestServiceSendsNothingToAPodThatIsNotReady(t *testing.T) {
	lab := newNetLab(t, netService("web", "selector: {app: web}, ports: [{port: 80}]"), `{apiVersion: v1, kind: Pod, metadata: {name: web-0, labels: {app: web}},
  spec: {containers: [{name: main, image: nginx, readinessProbe: {exec: {command: [cat, /tmp/ready]}}}]}}`)
	lab.shows("client", "curl web", "[7]")
	lab.explains("such as web-0, is Ready")
	lab.shows("client", "curl -s "+lab.pod("web-0").Status.PodIP, "Welcome to nginx!", "[0]")
	lab.shows("web-0", "touch /tmp/ready; sleep 20", "[0]")
	lab.shows("client", "curl -s web", "Welcome to nginx!", "[0]")
}

func TestWrongTargetPortIsRefusedByThePod(t *testing.T) {
	lab := newNetLab(t, serverPod("web-0", "web", "worker-2"), netService("web", "selector: {app: web}, ports: [{port: 80, targetPort: 9090}]"))
	lab.shows("client", "curl web", "curl: (7) ", "[7]")
	lab.explains("service: ", "pod FAILED", "port 9090", "does listen on 8080", "targetPort of Service web")

	lab.change(netService("web", "selector: {app: web}, ports: [{port: 80, targetPort: htp}]"))
	lab.shows("client", "curl web", "[7]")
	lab.explains("service FAILED", `"htp"`)

	lab.change(netService("web", "selector: {app: web}, ports: [{port: 80, targetPort: http}]"))
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
}

func TestWhatNoRuleTakesTimesOut(t *testing.T) {
	lab := newNetLab(t, servedApp("web"))
	began := lab.Now()
	lab.shows("client", "curl web:8080", "curl: (28) Failed to connect to web port 8080", "[28]")
	if took := lab.Now().Sub(began); took < 2*time.Minute || took > 3*time.Minute {
		t.Errorf("the kernel gave up after %s", took)
	}
	lab.explains("has no port 8080/TCP, only 80/TCP")
	lab.shows("client", "ping -c 2 web", "0 packets received", "[1]")
	lab.shows("client", "ping -c 2 "+lab.pod("web-0").Status.PodIP, "2 packets received", "[0]")
	lab.shows("", "curl -m 2 "+lab.service("web").Spec.ClusterIP, "Connection timed out after 2000 milliseconds", "[28]")
	lab.explains("your prompt is outside")
	lab.shows("client", "curl 203.0.113.7", "[7]")
	lab.explains("no internet")
	lab.shows("client", "wget -O- 10.244.3.200", "No route to host", "[1]")
}

func TestServiceSpreadsRequestsUnlessItHasAffinity(t *testing.T) {
	const count = "for i in $(seq 40); do curl -s web/hostname; echo; done | sort -u | wc -l"
	lab := newNetLab(t, servedApp("web"), serverPod("web-1", "web", "worker-1"), serverPod("web-2", "web", "worker-3"))
	lab.shows("client", count, "3\n[0]")
	lab.change(netService("web", "selector: {app: web}, sessionAffinity: ClientIP, ports: [{port: 80, targetPort: 8080}]"))
	lab.shows("client", count, "1\n[0]")
}

func TestTrafficCanBeKeptNearItsSender(t *testing.T) {
	const distinct = "for i in $(seq 20); do curl -s web/hostname; echo; done | sort -u | xargs"
	lab := newNetLab(t, serverPod("web-0", "web", "worker-2"), netService("web", "selector: {app: web}, internalTrafficPolicy: Local, ports: [{port: 80, targetPort: 8080}]"))
	lab.shows("client", "curl -m 3 web", "[28]")
	lab.explains("internalTrafficPolicy of Service web is Local")
	lab.change(serverPod("web-1", "web", "worker-1"))
	wantText(t, "under Local", lab.in("client", distinct), "web-1\n[0]")
	lab.change(netService("web", "selector: {app: web}, trafficDistribution: PreferSameZone, ports: [{port: 80, targetPort: 8080}]"))
	wantText(t, "under PreferSameZone", lab.in("client", distinct), "web-1\n[0]")
}

func TestNodePortAndLoadBalancerAreReachedFromThePrompt(t *testing.T) {
	const spec = "type: LoadBalancer, selector: {app: web}, ports: [{port: 80, targetPort: 8080, nodePort: 30080}], "
	lab := newNetLab(t, serverPod("web-0", "web", "worker-2"))
	lab.apply(netService("web", spec))
	lab.run(time.Second)
	wantText(t, "the address at first", network.BalancerAddress(lab.service("web")), "")
	lab.run(time.Minute)
	balancer := network.BalancerAddress(lab.service("web"))

	lab.shows("", "curl -s "+balancer+"/hostname", "web-0[0]")
	lab.explains("load-balancer: ", "service: ", "pod: ")
	lab.shows("client", "curl -s "+balancer+"/hostname", "web-0[0]")
	lab.shows("", "curl -s worker-3:30080/clientip", "172.18.0.5")
	lab.shows("", "curl worker-3:30081", "[7]")

	lab.change(netService("web", spec+"externalTrafficPolicy: Local"))
	lab.shows("", "curl -m 2 worker-3:30080", "[28]")
	lab.shows("", "curl -s worker-2:30080/clientip", network.PromptAddress)
	lab.shows("", "for i in $(seq 10); do curl -sfm 1 "+balancer+" >/dev/null || exit; done", "[0]")

	lab.change(netService("web", spec+"loadBalancerSourceRanges: [192.0.2.0/24]"))
	lab.shows("", "curl -m 2 "+balancer, "[28]")
	lab.explains("loadBalancerSourceRanges")
}

func TestTrafficGoesByTheRulesThatWereProgrammed(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), serverPod("new-0", "new", "worker-3"))
	lab.must(lab.Admin().Delete(store.KeyFor[*appsv1.DaemonSet]("kube-system", "kube-proxy"), metav1.DeleteOptions{}))
	lab.change(netService("web", "selector: {app: new}, ports: [{port: 80, targetPort: 8080}]"), servedApp("other"))
	lab.shows("client", "curl -s web/hostname", "web-0[0]")
	lab.shows("client", "curl -m 1 other", "[28]")
	lab.explains("kube-proxy there has not caught up, or is not running")
}

func TestPodsOnAStoppedNodeTimeOutUntilItIsNoticed(t *testing.T) {
	lab := newNetLab(t, servedApp("web"))
	if err := lab.Operate("stop", "node/worker-2"); err != nil {
		t.Fatal(err)
	}
	lab.shows("client", "curl -m 2 web", "[28]")
	lab.explains("worker-2, which is switched off")
	lab.shows("client", "sleep 90; curl web", "[7]")

	lab.change(servedApp("other"))
	if _, rules := askSandbox(lab.Cluster, http.MethodGet, "rules/worker-2", ""); !strings.Contains(rules, "default/web") || strings.Contains(rules, "default/other") {
		t.Errorf("the stopped node's rules are not those it had:\n%s", rules)
	}
	lab.must(lab.Operate("start", "node/worker-2"))
	lab.shows("client", "sleep 60; curl -s web/hostname", "web-0[0]")
	lab.shows("web-0", "curl -s other/hostname", "other-0[0]")
}

func askSandbox(c *sim.Cluster, method, path, body string) (int, string) {
	request := httptest.NewRequest(method, "/sandbox/"+path, nil)
	request.Header.Set("Authorization", "Bearer "+c.AdminToken())
	reply := c.Serve(nil, request, []byte(body), nil)
	return reply.Code, reply.Body.String()
}

func TestRulesReadLikeIptables(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), serverPod("web-1", "web", "worker-3"), netService("empty", "type: NodePort, selector: {app: none}, ports: [{port: 80, nodePort: 30080}]"))
	_, rules := askSandbox(lab.Cluster, http.MethodGet, "rules/worker-1", "")
	if !hasInOrder(rules, []string{
		"-j KUBE-SVC-NPX46M4PTMTKRN6Y", // The chain of default/kubernetes:https on every real node.
		"-A KUBE-SERVICES -d " + lab.service("web").Spec.ClusterIP + "/32 -p tcp --dport 80", "--probability 0.50000",
		"-j DNAT --to-destination " + lab.pod("web-0").Status.PodIP + ":8080", "*filter", `--dport 30080 -m comment --comment "default/empty has no endpoints" -j REJECT`,
	}) {
		t.Errorf("the rules are\n%s", rules)
	}
	if code, reply := askSandbox(lab.Cluster, http.MethodGet, "rules/worker-9", ""); code != http.StatusBadRequest {
		t.Errorf("an unknown node gave %d %s", code, reply)
	}
}

func TestSandboxNetworkRouteTakesJSON(t *testing.T) {
	c := newCluster(t)
	var result network.Result
	_, reply := askSandbox(c.Cluster, http.MethodPost, "network", `{"host": "control-plane", "port": 6443}`)
	if err := json.Unmarshal([]byte(reply), &result); err != nil || result.Failure != "" || result.Address != "172.18.0.2" {
		t.Errorf("got %s (%v)", reply, err)
	}
	for _, bad := range []string{`[`, `{"host": "a", "port": 70000}`, `{"host": "a", "http": {"method": "GET"}}`, `{"host": "` + strings.Repeat("a", 300) + `"}`} {
		if code, reply := askSandbox(c.Cluster, http.MethodPost, "network", bad); code != http.StatusBadRequest {
			t.Errorf("%.40s gave %d %s", bad, code, reply)
		}
	}
}

func TestAPIServerAnswersCurl(t *testing.T) {
	const fromPod = `dir=/var/run/secrets/kubernetes.io/serviceaccount
api() { curl -sS --cacert $dir/ca.crt -H "Authorization: Bearer $(cat $dir/token)" "$@"; }; api `
	const pods = "https://kubernetes.default.svc/api/v1/namespaces/default/pods"
	lab := newNetLab(t)
	lab.shows("", "curl https://control-plane:6443/version", "curl: (60) ", "[60]")
	lab.shows("", "curl -s http://control-plane:6443/version", "Client sent an HTTP request to an HTTPS server")
	lab.shows("", "curl -sk https://control-plane:6443/version", `"gitVersion"`, "[0]")
	lab.shows("", "curl -sk https://control-plane:6443/api/v1/pods", "system:anonymous", "403")
	lab.shows("", "curl -sk -H 'Authorization: Bearer wrong' https://control-plane:6443/api/v1/pods", "Unauthorized")
	lab.shows("", "curl -sk -H 'Authorization: Bearer "+lab.AdminToken()+"' https://control-plane:6443/api/v1/pods", "PodList", "coredns")
	lab.shows("client", fromPod+pods, "system:serviceaccount:default:default", "cannot list", "403")

	lab.change(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: edit},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}, subjects: [{kind: ServiceAccount, name: default}]}`)
	lab.shows("client", fromPod+pods, "PodList", `"client"`)
	lab.explains("dns: ", "Service kubernetes", "tls: ", "apiserver: ", "200 OK")
	lab.shows("client", fromPod+"'"+pods+"?watch=1'", "405")
	lab.shows("client", fromPod+pods+"/client/log", "use kubectl", "400")
	lab.shows("client", fromPod+pods+` --json '{"metadata": {"name": "made"}, "spec": {"containers": [{"name": "main", "image": "nginx"}]}}'; sleep 60`, `"made"`)
	wantText(t, "the phase of the pod that curl made", lab.pod("made").Status.Phase, "Running")
	steps := lab.traffic()
	root := steps[len(steps)-1].Seq
	if !slices.ContainsFunc(lab.Trace().After(root), func(step *trace.Step) bool { return step.Action == "Bind" && step.Root == root }) {
		t.Error("the scheduler's step does not follow from the request's")
	}
	if text, _ := json.Marshal(lab.Trace().After(0)); strings.Contains(string(text), lab.AdminToken()) {
		t.Error("the trace holds the admin's token")
	}
}

func TestScriptThatWritesToTheAPIServerWakesTheComponents(t *testing.T) {
	lab := newNetLab(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: edit},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}, subjects: [{kind: ServiceAccount, name: default}]}`, servedApp("web"))
	lab.change(senderPod("curlimages/curl", `curl -sk -X DELETE -H "Authorization: Bearer $(cat /var/run/secrets/kubernetes.io/serviceaccount/token)" `+
		`https://$KUBERNETES_SERVICE_HOST/api/v1/namespaces/default/pods/web-0; sleep 3600`))
	lab.run(time.Minute)
	if store.Get[*corev1.Pod](lab.Store(), "default", "web-0") != nil {
		t.Errorf("the pod is still there; the latest hops:\n%s", lab.hops())
	}
}

func senderPod(image, script string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: script}, spec: {containers: [{name: main, image: %s, command: [sh, -c, %q]}]}}", image, script)
}

const loadScript = "while sleep 0.01; do wget -q -O- http://web; done"

func TestLoadGeneratorDoesNotFloodTheTrace(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), senderPod("busybox", loadScript))
	lab.run(2 * time.Minute)
	steps := lab.traffic()
	if len(steps) == 0 {
		t.Fatal("no request was traced")
	}
	if last := steps[len(steps)-1]; len(steps) > 25 || !last.Minor || last.Traffic.Repeats < 1000 {
		t.Errorf("%d steps, the last for %d repeats: %s", len(steps), last.Traffic.Repeats, last.Summary)
	}
	lab.apply(netService("web", "selector: {app: none}, ports: [{port: 80}]"))
	lab.run(time.Second)
	lab.explains("service FAILED") // Another outcome is news at once.
}

func TestTypedRequestsAreAllTracedAndNeedNoClock(t *testing.T) {
	lab := newNetLab(t, servedApp("web"))
	began := lab.Now()
	for range 12 {
		lab.shows("client", "curl -s web/hostname", "web-0[0]")
	}
	wantText(t, "the steps, and the time taken", fmt.Sprint(len(lab.traffic()), lab.Now().Sub(began)), "12 0s")
}

func TestTrafficIsTheSameInAForkAndSurvivesARestore(t *testing.T) {
	lab := newNetLab(t, servedApp("web"), serverPod("web-1", "web", "worker-3"))
	const script = "for i in $(seq 12); do curl -s web/hostname; done"
	fork := &netLab{testCluster: &testCluster{lab.Fork(), t}}
	wantText(t, "the fork's answers", fork.in("client", script), lab.in("client", script))

	restored := restoreCopy(t, lab.testCluster) // No component has run in it yet.
	if result := restored.Send(network.Source{Namespace: "default", Pod: "client"}, network.Request{Host: "web", Port: 80}); result.Failure != "" {
		t.Errorf("after a restore: %+v", result)
	}
}

// BenchmarkLoadGenerator is one simulated second of a pod that sends a request every 10 ms.
func BenchmarkLoadGenerator(b *testing.B) {
	lab := newNetLab(b, servedApp("web"), senderPod("busybox", loadScript))
	b.ReportAllocs()
	for b.Loop() {
		lab.RunFor(time.Second)
	}
}
