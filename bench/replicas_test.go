package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// asProgram makes the test's binary the bench command, so that it can be run under a PostgreSQL of its own.
const asProgram = "GLASSPLANE_BENCH_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// The scenario fails for what is lost and for a second writer. It only reports how long things took.
func TestThreeReplicasLoseNothingThroughFaults(t *testing.T) {
	if os.Getenv("GLASSPLANE_TEST_POSTGRES") == "" {
		t.Skip("this test needs PostgreSQL: run it under scripts/with-postgres")
	}
	binary := os.Getenv("GLASSPLANE_BINARY")
	if binary == "" {
		binary = filepath.Join(t.TempDir(), "glassplane")
		if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "..").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	bench := exec.Command("../scripts/with-postgres", os.Args[0], "replicas", "--binary", binary, "--students", "24", "--witnesses", "2", "--for", "0s", "--timed=false")
	bench.Env, bench.Stdout, bench.Stderr = append(os.Environ(), asProgram+"=1"), t.Output(), t.Output()
	if err := bench.Run(); err != nil {
		t.Fatal(err)
	}
}
