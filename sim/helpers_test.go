package sim_test

import (
	"testing"
	"time"

	"glassplane/sim"
)

// testCluster is a cluster whose helpers end the test on an error.
type testCluster struct {
	*sim.Cluster
	t testing.TB
}

var testStart = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)

func newCluster(t testing.TB) *testCluster {
	return &testCluster{sim.New(sim.Options{Seed: 1, Start: testStart}), t}
}

func (c *testCluster) apply(manifests string) {
	c.t.Helper()
	if err := c.Apply(manifests); err != nil {
		c.t.Fatalf("apply: %v", err)
	}
}

// run is RunFor, but fails instead of hanging when components keep each other busy.
func (c *testCluster) run(span time.Duration) {
	c.t.Helper()
	const stepsMax = 20_000
	end := c.Now().Add(span)
	for steps := 0; ; {
		if step := c.Step(); step != nil {
			if steps++; steps > stepsMax {
				c.t.Fatalf("no time passes; the latest step is %s: %s", step.Actor, step.Summary)
			}
			continue
		}
		next, set := c.NextTimer()
		if !set || next.After(end) {
			c.AdvanceTo(end)
			return
		}
		c.AdvanceTo(next)
		steps = 0
	}
}
