package sim_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/container"
	"glassplane/sim/network"
	"glassplane/sim/network/tools"
	"glassplane/sim/shell"
	"glassplane/sim/store"
	"glassplane/sim/trace"
	"glassplane/terminal/workspace"
)

// netLab is a cluster with a pod "client" on worker-1 to send from. It is its shells' clock.
type netLab struct {
	*testCluster
	held  sync.Mutex
	files *workspace.Workspace
}

func newNetLab(t testing.TB, manifests ...string) *netLab {
	lab := &netLab{testCluster: newCluster(t), files: workspace.New(workspace.Limits{})}
	lab.change(append(manifests, clientPod("default", "client", "nodeName: worker-1"))...)
	return lab
}

// change applies manifests, and gives the cluster time to act on them.
func (l *netLab) change(manifests ...string) {
	l.t.Helper()
	l.apply(strings.Join(manifests, "\n---\n"))
	l.run(time.Minute)
}

func (l *netLab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
	l.run(time.Minute)
}

func clientPod(namespace, name, spec string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, labels: {role: %[2]s}},
  spec: {containers: [{name: main, image: "registry.k8s.io/e2e-test-images/agnhost:2.53"}], %s}}`, namespace, name, spec)
}

// serverPod answers /hostname and /clientip on port 8080, which it calls "http".
func serverPod(name, app, node string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: %s}}, spec: {nodeName: %s, containers: [
  {name: main, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [netexec], ports: [{name: http, containerPort: 8080}]}]}}`, name, app, node)
}

func netService(name, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {%s}}", name, spec)
}

// servedApp is a pod NAME-0 on worker-2, and a Service NAME that leads to it from port 80.
func servedApp(name string) string {
	return serverPod(name+"-0", name, "worker-2") + "\n---\n" + netService(name, "selector: {app: "+name+"}, ports: [{port: 80, targetPort: 8080}]")
}

func (l *netLab) Sleep(_ context.Context, span time.Duration) error {
	l.held.Lock()
	defer l.held.Unlock()
	l.RunFor(span)
	return nil
}

// in runs a script in a pod, "NAME" or "NAMESPACE/NAME", or at the prompt for "".
// It returns all that it printed, and then its status in brackets.
func (l *netLab) in(where, script string) string {
	l.t.Helper()
	access := func(use func(*container.Runtime)) {
		l.held.Lock()
		defer l.held.Unlock()
		use(l.Runtime())
	}
	sh := shell.New(shell.System{Files: l.files, Dir: workspace.Home, Programs: tools.Programs(func(_ context.Context, request network.Request) (result network.Result, _ error) {
		access(func(*container.Runtime) { result = l.Send(network.Source{}, request) })
		return result, nil
	})}, l)
	if where != "" {
		session, err := container.Open(access, l, l.pod(where), "main")
		if err != nil {
			l.t.Fatalf("exec in %s: %v", where, err)
		}
		defer session.Close()
		sh = session.Shell
	}
	var output bytes.Buffer
	status := sh.Run(context.Background(), script, nil, &output, &output)
	return fmt.Sprintf("%s[%d]", &output, status)
}

// shows checks that a script's output has some texts, in order.
func (l *netLab) shows(where, script string, texts ...string) {
	l.t.Helper()
	if output := l.in(where, script); !hasInOrder(output, texts) {
		l.t.Errorf("%s$ %s\n%s\nwant %q; the latest hops:\n%s", where, script, output, texts, l.hops())
	}
}

// explains checks that the hops of the latest traced request have some texts, in order.
func (l *netLab) explains(texts ...string) {
	l.t.Helper()
	if hops := l.hops(); !hasInOrder(hops, texts) {
		l.t.Errorf("the hops are\n%swant %q", hops, texts)
	}
}

func (l *netLab) traffic() (steps []*trace.Step) {
	for _, step := range l.Trace().After(0) {
		if step.Traffic != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

func (l *netLab) hops() (text string) {
	if steps := l.traffic(); len(steps) > 0 {
		for _, hop := range steps[len(steps)-1].Traffic.Hops {
			text += hop.Kind + map[bool]string{true: " FAILED"}[hop.Failed] + ": " + hop.Summary + "\n"
		}
	}
	return text
}

func hasInOrder(text string, parts []string) bool {
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

func (l *netLab) pod(name string) *corev1.Pod {
	l.t.Helper()
	namespace, short, has := strings.Cut(name, "/")
	if !has {
		namespace, short = "default", name
	}
	pod := store.Get[*corev1.Pod](l.Store(), namespace, short)
	if pod == nil {
		l.t.Fatalf("there is no pod %s", name)
	}
	return pod
}

func (l *netLab) service(name string) *corev1.Service {
	return store.Get[*corev1.Service](l.Store(), "default", name)
}
