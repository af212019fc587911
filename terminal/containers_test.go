package terminal

import (
	"io"
	"slices"
	"testing"
)

func (s *student) startWeb() {
	s.t.Helper()
	s.expect("kubectl run web --image=nginx --port=80 --expose && kubectl wait --for=condition=Ready pod/web", 0)
}

func TestLogsAndExec(t *testing.T) {
	s := newStudent(t, confined)
	s.expect("kubectl run tick --image=busybox -- sh -c 'i=0; while true; do echo tick $((i++)); sleep 5; done' && kubectl wait --for=condition=Ready pod/tick", 0)
	s.exactly("kubectl logs -f tick | head -3", "tick 0\ntick 1\ntick 2\n")
	s.exactly("echo carried | kubectl exec -i tick -- tee /tmp/file >/dev/null; kubectl exec tick -- cat /tmp/file", "carried\n")
	s.expect("kubectl exec tick -- sh -c 'echo oops >&2; exit 3'", 3, "oops\n", "command terminated with exit code 3")
	s.expect("kubectl exec tick --as=nobody -- true", 1, "orbidden")
}

func TestTerminalsInContainers(t *testing.T) {
	s := newStudent(t, confined)
	s.startWeb()
	for _, command := range []string{
		"kubectl exec -it web -- sh",
		"kubectl run -it --rm box --image=busybox --restart=Never -- sh",
		"kubectl debug -it web --image=busybox --profile=general",
	} {
		d := s.sitDown()
		stdin, keyboard := io.Pipe()
		screen := &tab{t: t, status: make(chan int, 1)}
		go func() { screen.status <- s.shell.Run(t.Context(), command, stdin, screen, screen) }()
		press := func(keys string) { go func() { _, _ = io.WriteString(keyboard, keys) }() }
		press("echo $((6*7)); sleep 100000\r")
		screen.await("\r\n42\r\n")
		press("\x03") // for the container's command, not for kubectl
		screen.await("^C")
		press("echo $((7*8)); exit\r")
		screen.await("\r\n56\r\n")
		if status := <-screen.status; status != 0 || !slices.Equal(d.modes, []bool{true, false}) {
			t.Errorf("%s: status %d, raw mode %v, screen:\n%s", command, status, d.modes, screen.screen.String())
		}
		_ = keyboard.Close()
	}
}

func TestPortForward(t *testing.T) {
	s, other := newStudent(t, confined), newStudent(t, confined)
	s.startWeb()
	s.expect("curl localhost:8080", 7, "Failed to connect")
	s.expect("kubectl port-forward service/web 8080:80 & until curl -s localhost:8080; do sleep 1; done", 0,
		"Forwarding from 127.0.0.1:8080 -> 80", "Welcome to nginx")
	other.expect("curl localhost:8080", 7)
	s.expect("kubectl port-forward web 8080:80", 1, "address already in use")
	s.expect("kill %1; curl localhost:8080", 7)

	wrong := s.openTab("kubectl port-forward web 9090:81")
	wrong.await("Forwarding from")
	s.expect("curl localhost:9090", 52, "Empty reply")
	wrong.await("lost connection to pod")

	s.expect("kubectl create role r --verb=get --resource=pods; kubectl create rolebinding r --role=r --user=reader; kubectl port-forward web 80 --as=reader",
		1, `"pods/portforward"`)
}

func TestCurlReachesOnlyTheSimulation(t *testing.T) {
	h, s := newHost(t), newStudent(t, confined)
	for _, script := range []string{
		"curl http://LISTENER/", "wget -O- http://LISTENER/", "curl file://HOST/canary", "curl -d @HOST/canary LISTENER",
		"curl -k -o HOST/written https://control-plane:6443/version",
	} {
		output, status := s.run(h.fill(script))
		if h.checkUntouched(t, script, output); status == 0 {
			t.Errorf("$ %s\nsucceeded:\n%s", script, output)
		}
	}
	s.expect("curl -ks https://control-plane:6443/version", 0, "gitVersion")
}
