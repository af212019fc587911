package sim

import (
	"crypto/rand"
	"errors"
	"fmt"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// runVersion changes only together with code that still reads every earlier one.
const runVersion = 1

// savedRun is a stored cluster without its secret, and with all that AsOf needs. It too is only
// data, so it shows the same steps after the components have changed.
type savedRun struct {
	Version  int        `json:"version"`
	Cluster  saved      `json:"cluster"`
	Earliest int64      `json:"earliest"`
	Switched []switches `json:"switched,omitempty"`
	// Replaced has, by the revision of each write after Earliest, the revision that it replaced, if any.
	Replaced map[int64]int64  `json:"replaced"`
	Versions map[int64][]byte `json:"versions"`
}

// EncodeRun returns the cluster with its steps after earliest, for OpenRun. It is slow: call it on a fork.
func (c *Cluster) EncodeRun(earliest int64) ([]byte, error) {
	content, err := c.Snapshot().content()
	if err != nil {
		return nil, err
	}
	earliest = max(earliest, c.Earliest())
	content.Secret, content.Revoked, content.Steps = nil, nil, c.Trace().After(earliest)
	run := savedRun{runVersion, content, earliest, c.switched, map[int64]int64{}, map[int64][]byte{}}
	for _, step := range content.Steps {
		for _, change := range step.Changes {
			if change.Before.Exists() {
				run.Replaced[change.Revision], run.Versions[change.Before.Revision] = change.Before.Revision, change.Before.Data
			}
			if change.After.Exists() {
				run.Versions[change.Revision] = change.After.Data
			}
		}
	}
	return zipJSON(run)
}

// OpenRun is Restore for a run. The cluster has a new secret, so no token of the original is good for it.
func OpenRun(data []byte, limits Limits) (*Cluster, error) {
	var run savedRun
	if err := unzipJSON(data, &run); err != nil {
		return nil, fmt.Errorf("the shared run is damaged: %w", err)
	}
	if run.Version != runVersion {
		return nil, fmt.Errorf("the shared run has format %d, and this release of Glassplane reads format %d", run.Version, runVersion)
	}
	for _, step := range run.Cluster.Steps {
		for i := range step.Changes {
			change := &step.Changes[i]
			if before, replaced := run.Replaced[change.Revision]; replaced {
				change.Before = store.Version{Revision: before, Data: run.Versions[before]}
			}
			if after, written := run.Versions[change.Revision]; written {
				change.After = store.Version{Revision: change.Revision, Data: after}
			}
			if !change.Before.Exists() && !change.After.Exists() {
				return nil, errors.New("the shared run is damaged: a write has no object")
			}
		}
	}
	run.Cluster.Secret = []byte(rand.Text() + rand.Text())
	c, err := restore(run.Cluster, limits)
	if err != nil {
		return nil, err
	}
	c.loop.Trace = trace.NewWholeLog(c.limits.ofTrace(), run.Earliest, run.Cluster.Seq, run.Cluster.Steps)
	c.switched = run.Switched
	return c, nil
}
