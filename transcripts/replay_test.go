//go:build unix

package transcripts

import (
	"flag"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

var (
	record         = flag.Bool("record", false, "rewrite the expected results from -cluster or -kubeconfig")
	clusterCommand = flag.String("cluster", "", "run this `command` for each scenario, in place of the simulator")
	kubeconfig     = flag.String("kubeconfig", "", "run one scenario on this `file`'s cluster, which it will change")
	settle         = flag.Duration("settle", 5*time.Second, "how long a repeated step's result must last to be recorded")
	patience       = flag.Duration("patience", time.Minute, "how long a step is repeated before it fails")
	speed          = flag.Float64("speed", 10, "the simulator's seconds per second")
	seed           = flag.Uint64("seed", 1, "the simulator's seed")
)

const (
	commandTimeout = time.Minute
	// Once a step has failed the later ones are likely to, so they get less time.
	commandTimeoutAfterFailure = 10 * time.Second
	patienceAfterFailure       = 2 * time.Second
	// settleToOverwrite keeps a slow cluster from replacing a right result with an early one.
	settleToOverwrite = 30 * time.Second
)

var usesHelm = regexp.MustCompile(`(?m)^[$~>] (.*[ (])?helm `)

func TestScenarios(t *testing.T) {
	if *clusterCommand != "" && *kubeconfig != "" {
		t.Fatal("give -cluster or -kubeconfig, not both")
	}
	if *record && *clusterCommand == "" && *kubeconfig == "" {
		t.Fatal("-record needs a real cluster: give -cluster COMMAND or -kubeconfig FILE")
	}
	chosen := 0 // Complete by the time any scenario gets past t.Parallel.
	for _, path := range scenarioPaths(t) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".t"), func(t *testing.T) {
			chosen++
			t.Parallel()
			if *kubeconfig != "" && chosen > 1 {
				t.Fatal("each scenario needs a fresh cluster, so with -kubeconfig choose one: -run 'TestScenarios/^NAME$'")
			}
			scenario, text := load(t, path)
			if _, err := exec.LookPath("helm"); err != nil && usesHelm.MatchString(text) {
				t.Skip("this scenario needs helm 4.2.0, which is not on PATH")
			}
			shell := newShell(t, chooseCluster(t))
			if *record {
				shell.record(scenario)
				must(t, os.WriteFile(path, []byte(scenario.String()), 0o644))
				return
			}
			for step, actual := range shell.mismatches(scenario, *patience) {
				t.Errorf("%s:%d: - recorded, + got\n%s%s", path, step.line, step.command(), difference(step.expected.String(), actual.String()))
			}
		})
	}
}

func chooseCluster(t *testing.T) *clientcmdapi.Config {
	switch {
	case *kubeconfig != "":
		return readKubeconfig(t, *kubeconfig)
	case *clusterCommand != "":
		return launch(t, *clusterCommand)
	}
	return simulate(t)
}

// attempts runs a step once or, if it repeats, until the caller or patience ends it.
func (s *shell) attempts(step *step, timeout, patience time.Duration) iter.Seq[result] {
	return func(yield func(result) bool) {
		deadline := time.Now().Add(patience)
		for pause := 100 * time.Millisecond; yield(s.run(step, timeout)); pause = min(2*pause, time.Second) {
			if !step.repeats || time.Now().After(deadline) {
				return
			}
			time.Sleep(pause)
		}
	}
}

// mismatches runs every step, and yields those that did not give their recorded result.
func (s *shell) mismatches(scenario *transcript, patience time.Duration) iter.Seq2[*step, result] {
	return func(yield func(*step, result) bool) {
		timeout := commandTimeout
		for _, step := range scenario.steps {
			var last result
			for last = range s.attempts(step, timeout, patience) {
				if last.equal(step.expected) {
					break
				}
			}
			if !last.equal(step.expected) {
				timeout, patience = commandTimeoutAfterFailure, min(patience, patienceAfterFailure)
				if !yield(step, last) {
					return
				}
			}
		}
	}
}

func (s *shell) record(scenario *transcript) {
	for _, step := range scenario.steps {
		step.expected = s.settledResult(step)
	}
}

func (s *shell) settledResult(step *step) result {
	var last result
	var since time.Time
	for actual := range s.attempts(step, commandTimeout, *patience+settleToOverwrite) {
		if actual.status == statusTimedOut {
			s.t.Fatalf("the step on line %d timed out", step.line)
		}
		if since.IsZero() || !actual.equal(last) {
			last, since = actual, time.Now()
		}
		wait := *settle
		if !step.expected.equal(result{}) && !step.expected.equal(actual) {
			wait = max(wait, settleToOverwrite)
		}
		if !step.repeats || time.Since(since) >= wait {
			return actual
		}
	}
	s.t.Fatalf("the step on line %d never settled; it last gave:\n%s", step.line, last)
	return result{}
}

func TestReplayReportsWrongOutputAndStatus(t *testing.T) {
	scenario, err := parse("x.t", `$ kubectl create configmap settings
  configmap/settings created
~ echo x >> attempts; grep -c x attempts
  3
$ kubectl get configmap settings -o name
  configmap/other
$ false
`)
	must(t, err)
	var failed []int
	for step := range newShell(t, simulate(t)).mismatches(scenario, time.Minute) {
		failed = append(failed, step.line)
	}
	if want := []int{5, 7}; !slices.Equal(failed, want) {
		t.Errorf("the steps on lines %v failed, want %v", failed, want)
	}
}
