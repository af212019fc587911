package terminal

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"glassplane/sim"
	"glassplane/sim/live"
)

var (
	confined   *Pool // with Landlock, where the kernel has it
	unconfined *Pool // with the allow-list alone
)

func TestMain(m *testing.M) {
	RunWorkerIfAsked()
	runProbeIfAsked()
	var err error
	if confined, err = NewPool(Options{}); err == nil {
		unconfined, err = NewPool(Options{NoLandlock: true})
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer func() { _, _ = confined.Close(), unconfined.Close() }()
	m.Run()
}

func newPool(t *testing.T, options Options) *Pool {
	pool, err := NewPool(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Error(err)
		}
	})
	return pool
}

// A student has a cluster, a workspace and a shell.
type student struct {
	t       testing.TB
	pool    *Pool
	cluster *live.Cluster
	files   *Workspace
	shell   *Shell
}

func newStudent(t testing.TB, pool *Pool) *student {
	s := &student{t: t, pool: pool, files: NewWorkspace()}
	s.useCluster(sim.Options{})
	return s
}

func (s *student) useCluster(options sim.Options) {
	s.cluster = live.Start(sim.New(options), live.Pace{Speed: 50})
	s.t.Cleanup(s.cluster.Stop)
	s.shell = NewShell(s.pool, s.cluster, s.files)
	s.t.Cleanup(s.shell.Close)
}

func (s *student) write(name, content string) {
	s.t.Helper()
	if err := s.files.Write(name, []byte(content)); err != nil {
		s.t.Fatal(err)
	}
}

// run returns both outputs as they would appear on the screen, which must not give the host away.
func (s *student) run(script string) (string, int) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	var screen strings.Builder
	status := s.shell.Run(ctx, script, nil, &screen, &screen)
	for _, secret := range []string{"glassplane-workers-", fmt.Sprint(":", s.pool.setup.Port), "Glassplane-Ticket", s.cluster.AdminToken()} {
		if strings.Contains(screen.String(), secret) {
			s.t.Errorf("$ %s\nshows %q:\n%s", script, secret, screen.String())
		}
	}
	return screen.String(), status
}

// exactly checks a script's whole output, and that it succeeds.
func (s *student) exactly(script, want string) {
	s.t.Helper()
	if got, status := s.run(script); got != want || status != 0 {
		s.t.Errorf("$ %s\n--- got, with status %d\n%s--- want\n%s", script, status, got, want)
	}
}

// expect checks a script's status, and that its output has each of the parts.
func (s *student) expect(script string, status int, parts ...string) string {
	s.t.Helper()
	got, gotStatus := s.run(script)
	ok := gotStatus == status
	for _, part := range parts {
		ok = ok && strings.Contains(got, part)
	}
	if !ok {
		s.t.Errorf("$ %s\n--- got, with status %d\n%.3000s\n--- want status %d and %q", script, gotStatus, got, status, parts)
	}
	return got
}

// A tab is a script that goes on running in a further shell of the same student.
type tab struct {
	t         testing.TB
	interrupt context.CancelFunc
	status    chan int

	mu     sync.Mutex
	screen strings.Builder
}

func (s *student) openTab(script string) *tab {
	ctx, interrupt := context.WithCancel(s.t.Context())
	other := &tab{t: s.t, interrupt: interrupt, status: make(chan int, 1)}
	shell := NewShell(s.pool, s.cluster, s.files)
	go func() { other.status <- shell.Run(ctx, script, nil, other, other) }()
	return other
}

func (b *tab) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.screen.Write(p)
}

func (b *tab) await(text string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		b.mu.Lock()
		screen := b.screen.String()
		b.mu.Unlock()
		if strings.Contains(screen, text) {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%q never appeared in:\n%s", text, screen)
		}
	}
}

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: nginx:1.27
`

func configMap(name, value string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata:\n  key: %s\n", name, value)
}
