package terminal

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"glassplane/sim"
	"glassplane/terminal/worker"
)

func TestApplyLifecycle(t *testing.T) {
	s := newStudent(t, confined)
	s.write("web.yaml", deployment)
	s.exactly("k apply -f web.yaml", "deployment.apps/web created\n")
	s.expect("kubectl rollout status deployment/web", 0, "successfully rolled out")
	s.exactly("kubectl get pods --no-headers | grep -c Running", "2\n")
	s.exactly("kubectl diff -f web.yaml", "")
	s.expect("sed s/1.27/1.28/ web.yaml | kubectl diff -f -", 1,
		"diff -u -N LIVE/apps.v1.Deployment.default.web MERGED/", "\n-      - image: nginx:1.27\n+      - image: nginx:1.28\n")
	s.expect("kubectl diff -f missing.yaml", 2, `the path "missing.yaml" does not exist`)
	s.exactly("mkdir sub; cd sub; kubectl apply -f ../web.yaml -f ~/web.yaml; cd", strings.Repeat("deployment.apps/web unchanged\n", 2))
	s.exactly("kubectl get deployment web -o json | jq -r '.spec.template.spec.containers[].image'", "nginx:1.27\n")
	s.exactly("kubectl get deployment web --show-managed-fields -o jsonpath='{.metadata.managedFields[0].manager}'", "kubectl-client-side-apply")
	s.exactly(`kubectl set env deployment/web KEPT=1 >/dev/null; sed 's/image: .*/&\n        env: [{name: NEW}]/' web.yaml | kubectl apply -f - \
		-o jsonpath='{.spec.template.spec.containers[0].env[*].name}'`, "NEW KEPT") // lists merge by key, as OpenAPI says
	s.expect("kubectl explain deployment.spec.replicas", 0, "Number of desired pods")
	s.exactly("kubectl replace --force -f - < web.yaml | tail -1", "deployment.apps/web replaced\n")
	s.expect("kubectl delete -f web.yaml", 0, `deployment.apps "web" deleted`)
	s.expect("kubectl get deployment web", 1, `Error from server (NotFound): deployments.apps "web" not found`)

	var commands []string
	s.cluster.View(func(c *sim.Cluster) {
		for _, step := range c.Trace().After(0) {
			commands = append(commands, step.Command)
		}
	})
	if !slices.Contains(commands, "kubectl apply -f web.yaml") {
		t.Errorf("the trace names only %q", slices.Compact(commands))
	}
}

func TestFilesFromTheWorkspace(t *testing.T) {
	s := newStudent(t, confined)
	s.write("app/base/kustomization.yaml", "resources: [web.yaml]\n")
	s.write("app/base/web.yaml", deployment)
	s.write("app/prod/kustomization.yaml", "resources: [../base]\nnamePrefix: prod-\n")
	s.exactly("kubectl apply -k app/prod", "deployment.apps/prod-web created\n")
	s.expect("cd app/prod; kubectl kustomize; cd", 0, "name: prod-web")
	s.expect("kubectl kustomize ~/app/prod", 0, "name: prod-web")
	s.expect("echo 'resources: [gone.yaml]' > kustomization.yaml; kubectl apply -k .", 1, "/home/student/gone.yaml")

	s.exactly(`echo A=1 > /tmp/env; echo -n '{{.data.env}}{{.data.in}}' > t
		echo piped | kubectl create configmap c --from-file=/tmp/env --from-file=in=/dev/stdin -o go-template-file=t`, "A=1\npiped\n")
	s.exactly(`echo '{"data":{"x":"y"}}' > p; kubectl patch configmap c --patch-file p`, "configmap/c patched\n")
	s.exactly("kubectl get configmap c -o name | while read name; do kubectl get $name -o name; done", "configmap/c\n")
	s.expect("seq 3 > a; seq 2 4 > b; diff a b", 1, "1d0\n< 1\n3a3\n> 4\n")
}

func TestOrdinaryLooks(t *testing.T) {
	s := newStudent(t, confined)
	s.expect("kubectl version", 0, "Client Version: "+worker.Version+"\n", "Server Version: "+worker.Version)
	s.expect("kubectl get pods -v=6", 0, "Config loaded from file:  /home/student/.kube/config",
		`url="https://control-plane:6443/api/v1/namespaces/default/pods?limit=500" status="200 OK"`)
	s.expect("kubectl get pods -v 7", 0, "User-Agent: kubectl/"+worker.Version, "Authorization: Bearer <masked>")
	s.expect("kubectl create namespace loud -v=8", 0, "Request Body", "Response Body")
	s.exactly("kubectl get pods", "No resources found in default namespace.\n")
	s.expect("kubectl cluster-info", 0, "https://control-plane:6443")
	s.expect("kubectl --help", 0, "kubectl controls the Kubernetes cluster manager")
	s.expect("kubectl options", 0, "--cache-dir='/home/student/.kube/cache'")
	s.expect("kubectl frobnicate", 1, `unknown command "frobnicate" for "kubectl"`)
	s.expect("kubectl get pods --frob", 1, "unknown flag: --frob")
	s.expect("kubectl cp x:a b", 1, "is not available in the sandbox")
}

func TestVersionFollowsGoMod(t *testing.T) {
	mod, err := os.ReadFile("../go.mod")
	if want := "k8s.io/kubectl v0" + strings.TrimPrefix(worker.Version, "v1"); !strings.Contains(string(mod), want) {
		t.Errorf("go.mod does not have %q (%v): update worker.Version", want, err)
	}
}

func TestKubeconfigAndIdentity(t *testing.T) {
	s := newStudent(t, confined)
	s.exactly("kubectl config set-context --current --namespace=kube-public; grep namespace ~/.kube/config; kubectl get pods",
		"Context \"sandbox\" modified.\n    namespace: kube-public\nNo resources found in kube-public namespace.\n")
	s.exactly("kubectl auth can-i delete pods --as=nobody; echo $?; kubectl auth can-i delete pods", "no\n1\nyes\n")
	s.expect(`kubectl create serviceaccount robot
		kubectl config set-credentials robot --token="$(kubectl create token robot)"
		kubectl config set-context robot --cluster=sandbox --user=robot
		kubectl --context robot get pods`, 1, `User "system:serviceaccount:kube-public:robot" cannot list resource "pods"`)
	s.expect("cp ~/.kube/config other; kubectl config use-context robot --kubeconfig other; KUBECONFIG=other kubectl auth whoami", 0, ":robot")
	s.exactly("kubectl config current-context", "sandbox\n")
	s.expect("kubectl get pods --token=wrong", 1, "You must be logged in to the server")
	s.expect("echo '{' > ~/.kube/config; kubectl get nodes", 1, "error loading config file", "sandbox kubeconfig")
	s.expect("rm ~/.kube/config; kubectl get nodes", 1, "The connection to the server localhost:8080 was refused", "sandbox kubeconfig")
	s.expect("sandbox kubeconfig > ~/.kube/config; kubectl get nodes", 0, "worker-1")
}

func TestWatchThroughAPipe(t *testing.T) {
	s := newStudent(t, confined)
	watch := s.openTab("kubectl get namespaces -w | grep -e default -e fresh")
	watch.await("default")
	s.exactly("kubectl create namespace fresh", "namespace/fresh created\n")
	watch.await("fresh")
	watch.interrupt()
	if status := <-watch.status; status != 130 {
		t.Errorf("Ctrl-C gave status %d", status)
	}
	s.expect("timeout 30 kubectl get namespaces -w", 124)
}

func TestSandbox(t *testing.T) {
	s := newStudent(t, confined)
	s.expect("sandbox stop scheduler && kubectl run lonely --image=nginx && sleep 20 && kubectl get pod lonely", 0, "Pending")
	s.expect("sandbox status | grep scheduler | grep -ci stopped", 0, "1\n")
	s.expect("sandbox start scheduler && kubectl wait --for=condition=Ready pod/lonely", 0, "condition met")
	s.expect("sandbox add node/worker-4 && kubectl get nodes -o name", 0, "node/worker-4")
	s.expect("kubectl create secret generic db --from-literal=k=v && sandbox etcd /registry/secrets/default/db", 0, "|k8s.")
	s.expect("sandbox stop nonsense", 1, "sandbox: ")
	s.expect("sandbox frobnicate", 2, "Usage:")
}

func TestCompletion(t *testing.T) {
	s := newStudent(t, confined)
	s.write("web.yaml", deployment)
	for line, want := range map[string][]string{
		"kub":                         {"kubectl "},
		"k desc":                      {"describe "},
		"kubectl get deploy":          {"deployments.apps "},
		"kubectl get node wor":        {"worker-1 ", "worker-2 ", "worker-3 "},
		"kubectl get pods -n kube-s":  {"kube-system "},
		"k get --namespace=kube-s":    {"--namespace=kube-system "},
		"kubectl get pods --show-lab": {"--show-labels "},
		"kubectl apply -f w":          {"web.yaml "},
		"sandbox stop sch":            {"scheduler "},
		"sandbox stop node/worker-1":  {"node/worker-1 "},
	} {
		if got := s.shell.Complete(t.Context(), line); !slices.Equal(got.Candidates, want) {
			t.Errorf("Complete(%q) = %q, want %q", line, got.Candidates, want)
		}
	}
}

func TestJQ(t *testing.T) {
	s := newStudent(t, confined)
	s.exactly(`echo '{"a":[1,{"b":"<x>"}],"big":12345678901234567890}' | jq .`,
		"{\n  \"a\": [\n    1,\n    {\n      \"b\": \"<x>\"\n    }\n  ],\n  \"big\": 12345678901234567890\n}\n")
	s.exactly(`seq 3 > n; jq -sc --arg k v '{($k): map(. * 2)}' n; X=1 jq -nr env.X; echo a | jq -R .`, "{\"v\":[2,4,6]}\n1\n\"a\"\n")
	s.expect("echo null | jq -e .", 1)
	s.expect("echo NAME | jq .", 2, "the input is not JSON")
	s.expect("jq -n '.['", 3, "jq: error")
	s.expect("echo 1 | jq .a", 5, "jq: error")
}

func utf16File(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		pair := []byte{byte(unit), byte(unit >> 8)}
		if bigEndian {
			slices.Reverse(pair)
		}
		data = append(data, pair...)
	}
	return string(data)
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	s := newStudent(t, confined)
	plain := configMap("one", "café") + "---\n" + configMap("two", "b")
	for name, content := range map[string]string{
		"crlf":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"bom":             "\uFEFF" + plain,
		"utf16le":         utf16File(strings.ReplaceAll(plain, "\n", "\r\n"), false),
		"utf16be":         utf16File(plain, true),
		"empty-documents": "---\n# nothing\n---\n" + plain + "---\n\n",
	} {
		s.write(name, content)
		s.exactly("kubectl create -f "+name+" -o jsonpath='{.data.key} '; cat "+name+" | kubectl delete -f - -o name", "café b configmap/one\nconfigmap/two\n")
	}
	s.expect("touch empty.yaml; kubectl apply -f empty.yaml", 1, "error: no objects passed to apply\n")
}

func TestBadManifestsStoreNothing(t *testing.T) {
	s := newStudent(t, confined)
	for want, manifest := range map[string]string{
		"error parsing bad.yaml: error converting YAML to JSON: yaml: line": strings.Replace(deployment, "  replicas", "\treplicas", 1),
		`strict decoding error: unknown field "spec.replica"`:               strings.Replace(deployment, "replicas", "replica", 1),
		"`selector` does not match template `labels`":                       strings.Replace(deployment, "app: web", "app: other", 1),
	} {
		s.write("bad.yaml", manifest)
		s.expect("kubectl apply -f bad.yaml", 1, want)
	}
	s.exactly("kubectl get deployments -o name", "")
}

func BenchmarkWarmGetPods(b *testing.B) { benchmark(b, "kubectl get pods") }
func BenchmarkWarmApply(b *testing.B)   { benchmark(b, "kubectl apply -f web.yaml") }

func benchmark(b *testing.B, script string) {
	s := newStudent(b, confined)
	s.write("web.yaml", deployment)
	s.expect("kubectl apply -f web.yaml && kubectl rollout status deployment/web && "+script, 0)
	for b.Loop() {
		s.expect(script, 0, "web")
	}
}
