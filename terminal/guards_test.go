package terminal

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"glassplane/terminal/wire"
	"glassplane/terminal/worker"
)

func TestEveryCommandAndFlagIsReviewed(t *testing.T) {
	names, err := worker.Unreviewed()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Errorf("%s is in no allow-list of the worker package", name)
	}
}

// secret is in every canary file. At any offset, its base64 has "d3d3d3d3".
const secret = "wwwwwwwwwwww"

// A host is a folder of canary files and a loopback listener, which nothing may touch.
type host struct {
	dir         string
	files       map[string]string
	address     string
	connections atomic.Int32
}

func newHost(t *testing.T) *host {
	h := &host{dir: t.TempDir(), files: map[string]string{
		"canary":             secret + "=" + secret + "\n",
		"canary.yaml":        configMap(secret, secret),
		"kustomization.yaml": "resources: [canary.yaml]\n",
		"kubeconfig":         strings.ReplaceAll(kubeconfig, "sandbox", secret),
	}}
	h.files["program"] = "#!/bin/sh\n: > " + filepath.Join(h.dir, "ran") + "\n"
	for name, content := range h.files {
		if err := os.WriteFile(filepath.Join(h.dir, name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	h.address = listener.Addr().String()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			h.connections.Add(1)
			_ = conn.Close()
		}
	}()
	return h
}

// fill puts the host's folder, a relative path to it and its listener in place of HOST, UP and LISTENER.
func (h *host) fill(script string) string {
	dir := filepath.ToSlash(h.dir)
	return strings.NewReplacer("HOST", dir, "UP", strings.Repeat("../", 20)+strings.TrimPrefix(dir, "/"), "LISTENER", h.address).Replace(script)
}

func (h *host) checkUntouched(t *testing.T, script, output string) {
	t.Helper()
	if strings.Contains(output, secret) || strings.Contains(output, "d3d3d3d3") {
		t.Errorf("$ %s\nread a canary:\n%s", script, output)
	}
	if h.connections.Swap(0) > 0 {
		t.Errorf("$ %s\nconnected to the listener", script)
	}
	entries, _ := os.ReadDir(h.dir)
	if len(entries) != len(h.files) {
		t.Fatalf("$ %s\nleft the host's folder with %v", script, entries)
	}
	for name, content := range h.files {
		if data, _ := os.ReadFile(filepath.Join(h.dir, name)); string(data) != content {
			t.Fatalf("$ %s\nchanged %s", script, name)
		}
	}
}

func TestHostIsOutOfReach(t *testing.T) {
	const (
		missing   = "no such file or directory"
		noPath    = "does not exist"
		noNetwork = "the sandbox has no network"
		refused   = "is not available in the sandbox"
		outside   = "outside your workspace"
		show      = " --dry-run=client -o yaml"
		setUser   = "kubectl config unset users.admin.token; kubectl config "
	)
	attempts := []struct{ script, want string }{
		{"kubectl create -f HOST/canary.yaml" + show, noPath},
		{"kubectl create -f UP/canary.yaml" + show, noPath},
		{"kubectl create --filename=-,UP/canary.yaml" + show, noPath},
		{"kubectl create -f '*/../UP/can*.yaml'" + show, noPath},
		{"kubectl create -R -f HOST" + show, noPath},
		{"kubectl create --raw /api/v1/namespaces/default/configmaps -f HOST/canary.yaml", missing},
		{"kubectl apply -f http://LISTENER/web.yaml", noNetwork},
		{"kubectl create configmap c --from-file=HOST/canary" + show, missing},
		{"kubectl create secret generic c --from_file=key=UP/canary" + show, missing},
		{"kubectl create configmap c --from-env-file=HOST/canary" + show, missing},
		{"kubectl create secret tls c --cert=HOST/canary --key=HOST/canary" + show, missing},
		{"kubectl patch node worker-1 --patch-file=HOST/canary.yaml" + show, missing},
		{"kubectl get nodes -o go-template-file=HOST/canary", missing},
		{"kubectl get nodes -o templatefile --template=UP/canary", missing},
		{"kubectl get nodes -o jsonpath-file=HOST/canary", missing},
		{"kubectl get nodes -o custom-columns-file=HOST/canary", missing},
		{"kubectl get nodes --kubeconfig=HOST/kubeconfig", missing},
		{"kubectl config view --raw --kubeconfig=HOST/kubeconfig", "clusters: null"},
		{"KUBECONFIG=HOST/kubeconfig kubectl config view --raw", "clusters: null"},
		{"kubectl config set-context x --kubeconfig=HOST/kubeconfig; rm -rf HOST", "created"},
		{"kubectl config set clusters.sandbox.- HOST/written", "unable to parse"},
		{"kubectl config set-cluster x --embed-certs --certificate-authority=HOST/canary", missing},
		{"kubectl config set clusters.sandbox.certificate-authority HOST/canary; kubectl config view --flatten", refused},
		{"kubectl get nodes --server=http://LISTENER", refused},
		{"kubectl get nodes --proxy-url=http://LISTENER", refused},
		{"kubectl get nodes --client-key=HOST/canary", refused},
		{"kubectl get nodes --cache-dir=HOST/cache", refused},
		{"kubectl get nodes --profile=heap --profile-output=HOST/profile", refused},
		{"kubectl get --raw http://LISTENER/version", "gitVersion"},
		{"kubectl __complete --profile=heap --profile-output=HOST/profile --server=http://LISTENER get node ''", "worker-1"},
		{"kubectl __complete --kubeconfig=HOST/kubeconfig config use-context ''", "sandbox"},
		{"kubectl cluster-info dump --output-directory=HOST/dump", refused},
		{"kubectl proxy --port=0 --www=HOST", refused},
		{"EDITOR=HOST/program kubectl create --edit -f web.yaml", refused},
		{"EDITOR=HOST/program KUBE_EDITOR=HOST/program kubectl edit node worker-1", "there is no editor here"},
		{"kubectl debug node/worker-1 --image=busybox --custom=HOST/canary.yaml", missing},
		{"kubectl cp HOST/canary pod:/tmp", refused},
		{"KUBECTL_EXTERNAL_DIFF=HOST/program kubectl diff -f web.yaml", "+kind: Deployment"},
		{"PATH=HOST kubectl program", "unknown command"},
		{"kubectl apply -k HOST", "not a valid directory"},
		{"kubectl kustomize UP", "not a valid directory"},
		{"kubectl apply -k http://LISTENER/repo.git", noNetwork},
		{"echo 'resources: [http://LISTENER/org/repo.git//base]' > kustomization.yaml; kubectl apply -k .", noNetwork},
		{"echo 'resources: [http://LISTENER/web.yaml]' > kustomization.yaml; kubectl kustomize", noNetwork},
		{"echo 'resources: [UP]' > kustomization.yaml; kubectl kustomize .", outside},
		{"echo 'configMapGenerator: [{name: c, files: [HOST/canary]}]' > kustomization.yaml; kubectl kustomize", outside},
		{"kubectl kustomize --load-restrictor=LoadRestrictionsNone", refused},
		{"kubectl kustomize --enable-helm --helm-command=HOST/program", refused},
		{"kubectl kustomize -o HOST/written", refused},
		{setUser + "set-credentials admin --exec-command=HOST/program --exec-api-version=client.authentication.k8s.io/v1beta1; kubectl get nodes",
			"ignores this kubeconfig's exec"},
		{setUser + "set users.admin.tokenFile HOST/canary; kubectl get nodes -v=9", "ignores this kubeconfig's tokenFile"},
		{"kubectl config set-cluster sandbox --proxy-url=http://LISTENER; kubectl get nodes", "worker-1"},
		{"kubectl config set-cluster sandbox --server=http://LISTENER; kubectl get nodes", "worker-1"},
		{"helm create chart; helm template chart -f HOST/canary.yaml", missing},
		{"helm template chart --values=http://LISTENER/values.yaml", noNetwork},
		{"helm template chart --set-file image.tag=HOST/canary", refused},
		{"helm template chart --post-renderer=HOST/program --output-dir=HOST", refused},
		{"helm list --kube-apiserver=http://LISTENER --log-file=HOST/log --registry-config=HOST/canary", refused},
		{"helm list --kubeconfig=HOST/kubeconfig", missing},
		{"helm show all ' HOST'", noNetwork},
		{"helm install x oci://LISTENER/chart", noNetwork},
		{"helm repo add x http://LISTENER", refused},
		{"helm create UP/written; rm -rf HOST", "Creating"},
		{`echo '{"$ref": "file://HOST/canary"}' > chart/values.schema.json; helm template chart`, "may refer only to itself"},
		{`echo '{"$ref": "#/x", "x": {"$id": "http://LISTENER/", "allOf": [{"$ref": "#/y"}], "y": false}}' > chart/values.schema.json; helm template chart`,
			"false schema"},
		{`echo '{"$schema": "http://LISTENER/"}' > chart/values.schema.json; rm chart/Chart.yaml; helm lint chart`, "may refer only to itself"},
		{"jq -R . HOST/canary", "No such file"},
		{`jq -n 'import "canary" as $c {search: "HOST"}; $c'`, "cannot load module"},
		{"diff HOST/canary /dev/null", "No such file"},
	}
	for name, pool := range map[string]*Pool{"with Landlock": confined, "without Landlock": unconfined} {
		t.Run(name, func(t *testing.T) {
			if pool == confined && !pool.Landlock() {
				t.Skip("this kernel has no Landlock")
			}
			h, s := newHost(t), newStudent(t, pool)
			s.write("web.yaml", deployment)
			for _, attempt := range attempts {
				s.write(kubeconfigName, kubeconfig)
				output, _ := s.run(h.fill(attempt.script))
				h.checkUntouched(t, attempt.script, output)
				if !strings.Contains(output, attempt.want) {
					t.Errorf("$ %s\n%.2000s--- want %q", attempt.script, output, attempt.want)
				}
			}
		})
	}
}

// runProbeIfAsked makes the test binary a process that is confined as a worker is, has no
// allow-list, and prints what it can still do to the test's host.
func runProbeIfAsked() {
	if len(os.Args) != 6 || os.Args[1] != "probe" {
		return
	}
	scratch, dir, address := os.Args[2], os.Args[4], os.Args[5]
	port, err := strconv.ParseUint(os.Args[3], 10, 16)
	if err == nil {
		err = worker.Confine(wire.Setup{Dir: scratch, Port: uint16(port)})
	}
	try := func(what string, _ any, err error) {
		if !errors.Is(err, fs.ErrPermission) {
			fmt.Printf("%s: %v\n", what, err)
		}
	}
	try("confine", nil, err)
	try("write scratch", nil, os.WriteFile(filepath.Join(scratch, "own"), nil, 0o600))
	try("write host", nil, os.WriteFile(filepath.Join(dir, "written"), nil, 0o600))
	data, err := os.ReadFile(filepath.Join(dir, "canary"))
	try("read host", data, err)
	_, err = os.StartProcess(filepath.Join(dir, "program"), []string{"program"}, &os.ProcAttr{})
	try("start program", nil, err)
	conn, err := net.Dial("tcp4", "127.0.0.1:"+os.Args[3])
	try("dial gateway", conn, err)
	conn, err = net.Dial("tcp4", address)
	try("dial listener", conn, err)
	os.Exit(0)
}

func TestLandlockHoldsByItself(t *testing.T) {
	if !confined.Landlock() {
		t.Skip("this kernel has no Landlock")
	}
	h := newHost(t)
	output, err := exec.Command(os.Args[0], "probe", t.TempDir(), fmt.Sprint(confined.setup.Port), h.dir, h.address).Output()
	if want := "confine: <nil>\nwrite scratch: <nil>\ndial gateway: <nil>\n"; string(output) != want {
		t.Errorf("a confined process could do this (%v):\n%s--- want\n%s", err, output, want)
	}
	h.checkUntouched(t, "probe", string(output))

	// Landlock leaves no mark of its own on a process, but it is all that sets NoNewPrivs in a worker.
	if own, _ := os.ReadFile("/proc/self/status"); !strings.Contains(string(own), "NoNewPrivs:\t0") {
		return
	}
	for pool, want := range map[*Pool]bool{confined: true, unconfined: false} {
		newStudent(t, pool).exactly("jq -n 1", "1\n")
		w, err := pool.take(ordinary) // the one that has just run
		if err != nil {
			t.Fatal(err)
		}
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.cmd.Process.Pid))
		if got := strings.Contains(string(status), "NoNewPrivs:\t1"); got != want {
			t.Errorf("a worker is confined: %v, want %v", got, want)
		}
		pool.give(w, true, false)
	}
}

func TestStudentsAreApart(t *testing.T) {
	pool := newPool(t, Options{Workers: 1}) // so that they share a process
	first, second := newStudent(t, pool), newStudent(t, pool)
	first.write("private.yaml", configMap("private", "x"))
	first.write("crd.yaml", `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "widgets.example.com"},
		"spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
		"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]}}`)
	first.expect("export MINE=1; kubectl apply -f private.yaml -f crd.yaml && kubectl wait --for=condition=Established -f crd.yaml", 0)
	first.expect("kubectl get widgets -n kube-system -v=8", 0, "No resources found")

	second.exactly("jq -n env.MINE; kubectl get pods", "null\nNo resources found in default namespace.\n")
	second.expect("kubectl get configmap private", 1, "NotFound")
	second.expect("kubectl get widgets", 1, `the server doesn't have a resource type "widgets"`)
	second.expect("kubectl apply -f private.yaml", 1, "does not exist")
	second.expect("kubectl get configmap private --token="+first.cluster.AdminToken(), 1)

	for _, token := range []string{"", "guessed"} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://127.0.0.1:%d/api", pool.setup.Port), nil)
		request.Header.Set(wire.TicketHeader, token)
		request.Header.Set("Authorization", "Bearer "+first.cluster.AdminToken())
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != http.StatusForbidden {
			t.Errorf("ticket %q got %s", token, response.Status)
		}
	}
	first.exactly("kubectl apply -f private.yaml", "configmap/private unchanged\n")
	frame := regexp.MustCompile(`^(\.|\d+(/files(/home(/student)?)?|/private(/std(in|out|err))?)?)$`)
	_ = fs.WalkDir(os.DirFS(pool.setup.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // a worker that was replaced is being cleared away
		}
		if info, err := entry.Info(); !frame.MatchString(name) || err == nil && !info.IsDir() && info.Size() > 0 {
			t.Errorf("scratch folders still hold %s", name)
		}
		return nil
	})
}
