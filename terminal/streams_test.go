package terminal

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"

	"glassplane/sim"
	"glassplane/sim/live"
)

// start runs a pod and waits until it is ready.
func (s *student) start(name, arguments string) {
	s.t.Helper()
	s.expect(fmt.Sprintf("kubectl run %s %s && kubectl wait --for=condition=Ready pod/%[1]s --timeout=50s", name, arguments), 0)
}

func (b *tab) awaitStatus(want int) {
	b.t.Helper()
	select {
	case status := <-b.status:
		if status != want {
			b.t.Errorf("got status %d, want %d, after:\n%s", status, want, b.screen.String())
		}
	case <-time.After(time.Minute):
		b.t.Fatal("the command never ended")
	}
}

func TestLogs(t *testing.T) {
	s := newStudent(t, confined)
	s.start("talk", `--image=busybox -l app=talk -- sh -c 'echo one; sleep 100; echo two; printf thr; echo ee; until [ -f /tmp/go ]; do sleep 1; done; echo four; sleep infinity'`)
	following := s.openTab("kubectl logs -f talk")
	following.await("one\ntwo\nthree\n")

	s.exactly("kubectl logs -l app=talk", "one\ntwo\nthree\n")
	s.exactly("kubectl logs talk --tail=2", "two\nthree\n")
	s.exactly("kubectl logs talk --limit-bytes=5", "one\nt")
	stamped := regexp.MustCompile(`^\S+Z one\n(\S+:\d\d)\.\d{9}Z two\n\S+Z three\n$`).FindStringSubmatch(s.expect("kubectl logs talk --timestamps", 0))
	if stamped == nil {
		t.Fatal("each line should begin with its time")
	}
	s.exactly("kubectl logs talk --since-time="+stamped[1]+"Z", "two\nthree\n")
	if err := s.cluster.Sleep(t.Context(), 2*time.Second); err != nil {
		t.Fatal(err)
	}
	s.exactly("kubectl logs talk --since=1s", "")
	s.expect("kubectl logs talk --previous", 1, `previous terminated container "talk" in pod "talk" not found`)
	s.expect("kubectl get --raw '/api/v1/namespaces/default/pods/talk/log?container=other'", 1, "container other is not valid for pod talk")

	s.exactly("kubectl exec talk -- touch /tmp/go", "")
	following.await("three\nfour\n")
	s.expect("kubectl delete pod talk --now", 0)
	following.awaitStatus(0)
}

func TestLogsOfFailingPods(t *testing.T) {
	s := newStudent(t, confined)
	s.expect(`kubectl run typo --image=ngnix && kubectl wait pod/typo --for=jsonpath='{.status.containerStatuses[0].state.waiting.reason}'=ImagePullBackOff`, 0)
	s.expect("kubectl logs typo", 1, `Error from server (BadRequest): container "typo" in pod "typo" is waiting to start: `)
	s.expect("kubectl exec typo -- ls", 1, `unable to upgrade connection: container not found ("typo")`)

	s.write("crash.yaml", `{apiVersion: v1, kind: Pod, metadata: {name: crash}, spec: {volumes: [{name: d, emptyDir: {}}], containers: [{
  name: app, image: busybox, volumeMounts: [{name: d, mountPath: /d}],
  command: [sh, -c, 'if [ -f /d/ran ]; then echo second; sleep infinity; fi; touch /d/ran; echo first; exit 1']}]}}`)
	s.expect(`kubectl apply -f crash.yaml && kubectl wait pod/crash --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1`, 0)
	s.exactly("kubectl logs crash -c app --previous", "first\n")
	s.exactly("kubectl logs crash", "second\n")
}

func TestExec(t *testing.T) {
	s := newStudent(t, confined)
	s.start("box", "--image=busybox --env=COLOUR=teal -- sleep infinity")
	s.exactly(`kubectl exec box -- sh -c 'echo $COLOUR; echo hidden >&2' 2>/dev/null`, "teal\n")
	s.exactly(`echo kept | kubectl exec -i box -- sh -c 'cat > /tmp/note'; kubectl exec box -- cat /tmp/note`, "kept\n")
	s.expect("kubectl exec box -- sh -c 'exit 7'", 7, "command terminated with exit code 7")
	s.expect("kubectl exec box -- bash", 1, `OCI runtime exec failed: exec failed: unable to start container process: exec: "bash": executable file not found in $PATH`)

	s.expect("kubectl create role reader --verb=get --resource=pods,pods/log,pods/exec && kubectl create rolebinding reader --role=reader --user=ann", 0)
	s.exactly("kubectl logs box --as=ann", "")
	s.expect("kubectl exec box --as=ann -- ls", 1, `cannot create resource "pods/exec"`)
	s.expect("kubectl get --raw /api/v1/namespaces/default/pods/box/proxy", 1, "a limit of Glassplane")

	traced := false
	s.cluster.View(func(c *sim.Cluster) {
		for _, step := range c.Trace().After(0) {
			traced = traced || step.Actor == "kubelet" && step.Action == "Exec" && step.Root != step.Seq && strings.Contains(step.Summary, "cat /tmp/note")
		}
	})
	if !traced {
		t.Error("the trace lacks the kubelet's part in the exec")
	}

	waiting := s.openTab("kubectl exec box -- sh -c 'echo in; sleep infinity'")
	waiting.await("in\n")
	s.expect("kubectl delete pod box --now", 0)
	waiting.awaitStatus(137)
}

func TestAttach(t *testing.T) {
	s := newStudent(t, confined)
	s.expect(`echo 'echo $((6*7)); exit 3' | kubectl run once -i --rm --restart=Never --image=busybox`, 3, "42\n", `pod "once" deleted`)

	got := s.expect(`kubectl run quick -i --rm --restart=Never --image=busybox -- sh -c 'echo early; sleep 0.1; echo late' </dev/null`, 0)
	if strings.Count(got, "early\n") != 1 || strings.Count(got, "late\n") != 1 || strings.Contains(got, "warning") {
		t.Errorf("each line of a quick command should be shown once, got:\n%s", got)
	}

	s.start("web", "--image=nginx")
	s.expect(`echo 'wget -qO- localhost' | kubectl debug web -i --image=busybox -c probe`, 0, "Welcome to nginx")
	s.expect("kubectl logs web -c probe", 0, "Welcome to nginx")

	s.start("tick", `--image=busybox -- sh -c 'while true; do echo tick; sleep 1; done'`)
	listening := s.openTab("kubectl attach tick")
	listening.await("tick\ntick\n")
	s.expect("sandbox stop node/$(kubectl get pod tick -o jsonpath={.spec.nodeName})", 0)
	listening.awaitStatus(0)
	s.expect("kubectl logs tick", 1, `:10250/containerLogs/default/tick/tick": dial tcp `, "i/o timeout")
	s.expect("kubectl exec tick -- ls", 1, "error dialing backend: dial tcp ", "i/o timeout")
}

// outside returns what a client on the student's own machine would use.
func (s *student) outside() *rest.Config {
	endpoint, err := live.Listen(s.cluster)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = endpoint.Close() })
	config, err := clientcmd.RESTConfigFromKubeConfig(endpoint.Kubeconfig)
	if err != nil {
		s.t.Fatal(err)
	}
	return config
}

func TestExecAtATerminal(t *testing.T) {
	s := newStudent(t, confined)
	s.start("box", "--image=busybox -- sleep infinity")
	config := s.outside()
	address := httptest.NewRequest(http.MethodPost, config.Host+"/api/v1/namespaces/default/pods/box/exec?command=sh&stdin=true&stdout=true&tty=true", nil).URL
	for name, connect := range map[string]func() (remotecommand.Executor, error){
		"websocket": func() (remotecommand.Executor, error) {
			return remotecommand.NewWebSocketExecutor(config, http.MethodGet, address.String())
		},
		"SPDY": func() (remotecommand.Executor, error) {
			return remotecommand.NewSPDYExecutor(config, http.MethodPost, address)
		},
	} {
		executor, err := connect()
		if err != nil {
			t.Fatal(err)
		}
		var screen strings.Builder
		err = executor.StreamWithContext(t.Context(), remotecommand.StreamOptions{Stdin: strings.NewReader("echo $((6*7))\rexit 5\r"), Stdout: &screen, Tty: true})
		if !strings.Contains(screen.String(), "/ # echo $((6*7))\r\n42\r\n") || !strings.Contains(fmt.Sprint(err), "exit code 5") {
			t.Errorf("%s: got %q and %v", name, screen.String(), err)
		}
	}
}

func TestPortForwardFromOutside(t *testing.T) {
	s := newStudent(t, confined)
	s.start("web", "--image=nginx")
	config := s.outside()
	address := httptest.NewRequest(http.MethodPost, config.Host+"/api/v1/namespaces/default/pods/web/portforward", nil).URL
	tunnel, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, config)
	if err != nil {
		t.Fatal(err)
	}
	transport, upgrader, err := spdy.RoundTripperFor(config)
	if err != nil {
		t.Fatal(err)
	}
	for name, dialer := range map[string]httpstream.Dialer{"websocket": tunnel, "SPDY": spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, address)} {
		ready, ended := make(chan struct{}), make(chan error, 1)
		forwarder, err := portforward.NewOnAddressesForStreamingWithContext(t.Context(), dialer, []string{"127.0.0.1"}, []string{":80", ":81"}, ready, io.Discard, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		go func() { ended <- forwarder.ForwardPorts() }()
		select {
		case <-ready:
		case err := <-ended:
			t.Fatalf("%s: %v", name, err)
		}
		ports, _ := forwarder.GetPorts()
		response, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/?over=%s", ports[0].Local, name))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		page, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); !strings.Contains(string(page), "Welcome to nginx") {
			t.Errorf("%s: got %q", name, page)
		}
		s.expect("kubectl logs web", 0, "GET /?over="+name)
		if _, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/", ports[1].Local)); err == nil {
			t.Fatalf("%s: a closed port answered", name)
		}
		if err := <-ended; err != portforward.ErrLostConnectionToPod {
			t.Errorf("%s: after a closed port, got %v", name, err)
		}
	}
}

func TestStreamsAreBounded(t *testing.T) {
	s := newStudent(t, confined)
	s.start("box", "--image=busybox -- sleep infinity")
	config := s.outside()
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		t.Fatal(err)
	}
	pod := config.Host + "/api/v1/namespaces/default/pods/box"
	exec := func(ctx context.Context, query string, streams remotecommand.StreamOptions) error {
		executor, err := remotecommand.NewWebSocketExecutor(config, http.MethodGet, pod+"/exec?stdout=true&"+query)
		if err != nil {
			return err
		}
		return executor.StreamWithContext(ctx, streams)
	}
	flood := remotecommand.StreamOptions{Stdin: strings.NewReader(strings.Repeat("x", 9<<20)), Stdout: io.Discard}
	if err := exec(t.Context(), "stdin=true&command=wc&command=-c", flood); !strings.Contains(fmt.Sprint(err), "at most 8 MiB") {
		t.Errorf("after too much input, got %v", err)
	}

	// follow waits for a stream that is ending to make room.
	follow := func() io.Reader {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			response, err := client.Get(pod + "/log?follow=true")
			if err != nil {
				t.Fatal(err)
			}
			if response.StatusCode == http.StatusOK {
				t.Cleanup(func() { _ = response.Body.Close() })
				return response.Body
			}
			_ = response.Body.Close()
		}
		t.Fatal("no stream could be opened")
		return nil
	}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	screen := &tab{t: t}
	go exec(ctx, "command=sh&command=-c&command=echo+in%3Bsleep+infinity", remotecommand.StreamOptions{Stdout: screen}) //nolint:errcheck // It is interrupted.
	screen.await("in\n")
	for range sim.New(sim.Options{}).Limits().Streams - 1 {
		follow()
	}
	s.expect("kubectl logs box", 1, "at most 32 logs, exec, attach and port-forward streams")
	leave()
	last := follow()
	s.cluster.Stop()
	if _, err := io.ReadAll(last); err != nil {
		t.Errorf("a stream should end with its cluster: %v", err)
	}
}
