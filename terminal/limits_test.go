package terminal

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim"
	"glassplane/sim/share"
	"glassplane/sim/store"
	"glassplane/terminal/wire"
)

const sandboxLimit = "(the sandbox's limit, not Kubernetes')"

func TestCPULimit(t *testing.T) {
	s := newStudent(t, newPool(t, Options{CPU: 300 * time.Millisecond}))
	s.expect("jq -n 'last(range(infinite))'", wire.StatusKilled, "300ms of CPU", sandboxLimit)
	s.expect("kubectl create namespace x --dry-run=client -o go-template='{{range 99999999999}}{{end}}'", wire.StatusKilled, "300ms of CPU")
	s.exactly("jq -n 1", "1\n")
}

func TestMemoryLimit(t *testing.T) {
	s := newStudent(t, newPool(t, Options{Memory: 64 << 20, CPU: time.Minute}))
	for _, filter := range []string{`[range(infinite) | "x" * 10000]`, `"x" | last(recurse(. + .))`, `def f: 1 + f; f`} {
		s.expect("jq -n '"+filter+"'", wire.StatusKilled, "64 MiB of memory", sandboxLimit)
	}
	s.expect("seq 9999999 | kubectl apply -f -", 1, "8 MiB of its input", sandboxLimit)
	s.exactly("jq -n 1", "1\n")
}

func TestAliasBomb(t *testing.T) {
	s := newStudent(t, newPool(t, Options{CPU: 2 * time.Second}))
	bomb := configMap("bomb", "x") + "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	s.write("bomb.yaml", bomb)
	s.expect("kubectl apply -f bomb.yaml", 1, "document contains excessive aliasing")
	s.write("kustomization.yaml", "resources: [bomb.yaml]\n")
	if output, status := s.run("kubectl apply -k ."); status == 0 || !strings.Contains(output, sandboxLimit) && !strings.Contains(output, "aliasing") {
		t.Errorf("through kustomize it gave status %d:\n%s", status, output)
	}
	s.expect("kubectl get configmap bomb", 1, "NotFound")
}

func TestAMillionReplicas(t *testing.T) {
	s := newStudent(t, confined)
	const maxPods = 30
	s.useCluster(sim.Options{Limits: sim.Limits{Pods: maxPods}})
	s.write("web.yaml", strings.Replace(deployment, "replicas: 2", "replicas: 1000000", 1))
	s.expect("kubectl apply -f web.yaml && until kubectl describe replicasets | grep sandbox; do sleep 5; done", 0, fmt.Sprint(maxPods, " pods"))
	s.cluster.View(func(c *sim.Cluster) {
		if pods := len(store.List[*corev1.Pod](c.Store(), "")); pods != maxPods {
			t.Errorf("the cluster has %d pods", pods)
		}
	})
	s.expect("kubectl delete -f web.yaml", 0, "deleted")
}

func TestWatchesNeverStarveShortCommands(t *testing.T) {
	pool := newPool(t, Options{Workers: 1, Watches: 3})
	modest, greedy := newStudent(t, pool), newStudent(t, pool)
	var tabs []*tab
	for _, s := range []*student{modest, greedy, greedy, greedy} {
		tabs = append(tabs, s.openTab("kubectl get namespaces -w"))
		tabs[len(tabs)-1].await("default")
	}
	// There is room for three, so the student with most loses the oldest.
	tabs[1].await("at most 3 commands may be watching or waiting at one time, and this was the oldest " + sandboxLimit)
	tabs[2].interrupt()
	<-tabs[2].status
	modest.exactly("kubectl create namespace fresh", "namespace/fresh created\n")
	tabs[0].await("fresh")
}

func TestCommandsPerStudent(t *testing.T) {
	const maxPerStudent = 5
	s := newSlots(3*maxPerStudent, 1, maxPerStudent) // Every lane has room for them all.
	machine := share.New(1, 1)
	one, other := userOf(machine.Of("one"), NewWorkspace()), userOf(machine.Of("other"), NewWorkspace())
	var last *slot
	for range maxPerStudent {
		var err error
		if last, err = s.acquire(t.Context(), one, ordinary, nil); err != nil {
			t.Fatal(err)
		}
	}
	inAnotherCluster := userOf(machine.Of("one"), NewWorkspace())
	if _, err := s.acquire(t.Context(), inAnotherCluster, ordinary, nil); err == nil || !strings.Contains(err.Error(), sandboxLimit) {
		t.Errorf("one too many got %v", err)
	}
	last.release()
	for _, student := range []user{one, other} {
		if _, err := s.acquire(t.Context(), student, ordinary, nil); err != nil {
			t.Error(err)
		}
	}
}

func TestWatchesThatAreLeftRunningDoNotSlowAStudentsCommands(t *testing.T) {
	s, student := newSlots(6, 128, 8), user{files: NewWorkspace()}
	for range quickPerStudent + 1 {
		held, err := s.acquire(t.Context(), student, ordinary, nil)
		if err != nil || held.class != ordinary {
			t.Fatalf("got %+v, %v", held, err)
		}
		held.stepAside()
	}
}

func TestHeavyAndLastingCommandsLeaveTheOthersTheirSlots(t *testing.T) {
	s := newSlots(1, 1, 8)
	for _, class := range []class{heavy, busy, classOf([]string{"kubectl", "get", "pods", "-w"}, share.Share{})} {
		for range cap(s.lanes[class]) {
			if _, err := s.acquire(t.Context(), user{files: NewWorkspace()}, class, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(s.lanes[ordinary]) > 0 {
		t.Error("the only slot for ordinary commands was taken")
	}
}

func TestHeavyStudentsWaitOnceMostOrdinarySlotsAreTaken(t *testing.T) {
	s, machine := newSlots(6, 1, 8), share.New(0.0001, 0.5)
	eager := machine.Of("eager")
	eager.Spend(700 * time.Millisecond)
	for taken := range 5 {
		if _, err := s.acquire(t.Context(), user{share: machine.Of(fmt.Sprint(taken))}, ordinary, nil); err != nil {
			t.Fatal(err)
		}
		if waits := eager.Delay() > 0; waits != (taken > 3) {
			t.Errorf("after a command found %d slots taken, waiting is %v", taken, waits)
		}
	}
}

// A sharingCluster is paid for by a share.
type sharingCluster struct {
	Cluster
	share share.Share
}

func (c sharingCluster) Share() share.Share { return c.share }

func TestHeavyStudentsHaveWorkersOfTheirOwn(t *testing.T) {
	pool, machine := newPool(t, Options{}), share.New(0.001, 1000)
	s, ready := newStudent(t, pool), pool.idle[0]
	s.shell = NewShell(pool, sharingCluster{s.cluster, machine.Of("heavy")}, s.files)
	machine.Of("other").Spend(time.Millisecond)
	machine.Of("heavy").Spend(time.Minute)
	s.exactly("jq -n 1; jq -n 2", "1\n2\n")
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if len(pool.lowly) != 1 || len(pool.idle) != 1 || pool.idle[0] != ready {
		t.Errorf("%d workers gave way, and %d did not", len(pool.lowly), len(pool.idle))
	}
}

func TestWorkersAreReusedAndReplaced(t *testing.T) {
	pool := newPool(t, Options{})
	s := newStudent(t, pool)
	idle := func() *process {
		pool.mu.Lock()
		defer pool.mu.Unlock()
		return pool.idle[len(pool.idle)-1]
	}
	s.exactly("jq -n 1", "1\n")
	first := idle()
	s.expect("kubectl get nonsense; kubectl --help; kubectl get nodes", 0, "worker-1")
	if idle() != first {
		t.Error("ordinary commands cost a new worker")
	}
	first.kill()
	<-first.exited
	s.expect("kubectl get nodes", 0, "worker-1")
}
