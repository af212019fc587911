package lessons_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"glassplane/lessons"
	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/terminal"
)

func TestMain(m *testing.M) {
	terminal.RunWorkerIfAsked()
	os.Exit(m.Run())
}

// student has what the page gives one: a cluster, a lesson's files and the terminal.
type student struct {
	t       *testing.T
	cluster *live.Cluster
	shell   *terminal.Shell
}

func newStudent(t *testing.T, lesson *lessons.Lesson) *student {
	pool, err := terminal.NewPool(terminal.Options{})
	if err != nil {
		t.Fatal(err)
	}
	cluster := live.Start(lesson.NewCluster(sim.Options{Seed: 1}), live.Pace{Speed: 20})
	t.Cleanup(func() {
		cluster.Stop()
		if err := pool.Close(); err != nil {
			t.Error(err)
		}
	})
	files := terminal.NewWorkspace()
	for path, content := range lesson.Files {
		if err := files.Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return &student{t, cluster, terminal.NewShell(pool, cluster, files)}
}

// run runs a script and then lets the cluster settle.
func (s *student) run(script string) (output string, status int) {
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	defer cancel()
	var screen strings.Builder
	status = s.shell.Run(ctx, script, nil, &screen, &screen)
	s.wait()
	return screen.String(), status
}

func (s *student) wait() {
	err := s.cluster.Update(func(cluster *sim.Cluster) error {
		cluster.RunFor(2 * time.Minute)
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *student) check(task *lessons.Task) (verdict lessons.Verdict) {
	s.t.Helper()
	s.cluster.View(func(cluster *sim.Cluster) { verdict = task.Check(cluster) })
	if verdict.Fault != nil {
		s.t.Fatal(verdict.Fault)
	}
	return verdict
}

func (s *student) solve(task *lessons.Task) {
	s.t.Helper()
	output, _ := s.run(task.Solution) // A solution may be meant to be refused.
	if verdict := s.check(task); !verdict.Done {
		s.t.Fatalf("line %d: after its solution the task %s says: %s\n%s", task.Line, task.ID, verdict.Missing, output)
	}
}
