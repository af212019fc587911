package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/container"
	"glassplane/sim/control"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	// snapshotVersion changes only together with code that still reads every earlier one.
	snapshotVersion = 2
	snapshotSteps   = 400
	// revisionLeap keeps a restored cluster from reusing the resourceVersions of writes that
	// came after its snapshot. It is more than a cluster can write between two snapshots.
	revisionLeap = 100_000
)

// ErrNewerFormat means that a stored cluster may well be whole.
var ErrNewerFormat = errors.New("the cluster was stored by a newer Glassplane")

// saved is the stored form of a cluster. It holds data only, never the components' queues or memory,
// so that it still opens after they change. Format 1 is its JSON, gzipped; records.go has format 2.
type saved struct {
	Version    int                  `json:"version"`
	Now        time.Time            `json:"now"`
	Revision   int64                `json:"revision"`
	Seq        int64                `json:"seq"`
	Random     []byte               `json:"random"`
	Secret     []byte               `json:"secret"`
	Encryption []int64              `json:"encryption,omitempty"`
	Revoked    exchange.Revoked     `json:"revoked,omitempty"`
	Machines   []string             `json:"machines"`
	Stopped    map[string]time.Time `json:"stopped"`
	Objects    []savedObject        `json:"objects"`
	Steps      []*trace.Step        `json:"steps"`
	Containers json.RawMessage      `json:"containers,omitempty"`
	// Records counts those that follow in format 2.
	Records int `json:"records,omitempty"`

	// pieces are more of Containers.
	pieces [][]byte
}

type savedObject struct {
	store.Key
	Revision int64  `json:"revision"`
	Data     []byte `json:"data"`
}

// Snapshot is a cluster at one moment. It shares nothing that the cluster goes on to change.
type Snapshot struct {
	saved      saved
	random     random.Source
	objects    *store.Store
	containers container.State
	parts      *atomic.Value
}

// Snapshot is cheap; the work is in Encode, which needs no lock.
func (c *Cluster) Snapshot() *Snapshot {
	steps := c.Trace().After(0)
	if len(steps) > snapshotSteps {
		// From the start of a part, which then need not be zipped again as its steps drop out one by one.
		steps = c.Trace().After(steps[len(steps)-snapshotSteps].Seq/stepsPerPart*stepsPerPart - 1)
	}
	return &Snapshot{random: c.loop.Rand, objects: c.Store().Copy(), containers: c.loop.Containers.Copy(), parts: c.parts, saved: saved{
		Version: snapshotVersion, Now: c.Now(), Revision: c.Store().Revision(), Seq: c.Trace().Seq(), Secret: c.secret, Revoked: c.revoked,
		Encryption: c.encryption, Machines: c.loop.Machines(), Stopped: c.loop.Stopped(), Steps: steps,
	}}
}

// Encode returns what Restore reads.
func (s *Snapshot) Encode() (_ []byte, err error) {
	latest, _ := s.parts.Load().(parts)
	z := &zipper{known: []parts{latest, baseParts()}, made: make(parts, len(latest)), zip: zip, zipped: [][]byte{nil}, text: make([]byte, 0, 32<<10)}
	if z.add(s.objects, &s.containers, s.saved.Steps); z.err != nil {
		return nil, z.err
	}
	s.parts.Store(z.made)

	head := s.saved
	head.Steps, head.Records = nil, z.records
	if head.Random, err = s.random.MarshalBinary(); err != nil {
		return nil, err
	}
	if head.Containers, err = s.containers.EncodeImages(); err != nil {
		return nil, err
	}
	z.zipped[0], err = zipJSON(head)
	return slices.Concat(z.zipped...), err
}

// content returns the snapshot in format 1, which is how a run holds it.
func (s *Snapshot) content() (content saved, err error) {
	content = s.saved
	content.Version = 1
	for entry := range s.objects.All() {
		content.Objects = append(content.Objects, savedObject{entry.Key, entry.Revision, entry.Data})
	}
	if content.Random, err = s.random.MarshalBinary(); err != nil {
		return content, err
	}
	content.Containers, err = s.containers.Encode()
	return content, err
}

// Restore reopens a snapshot. Its clock goes on from where it stood, and every component looks
// at the objects afresh, as after a restart. Watches from before it get 410 Gone.
func Restore(data []byte, limits Limits) (*Cluster, error) {
	content, err := readSnapshot(data)
	if err != nil {
		return nil, fmt.Errorf("the stored cluster is damaged: %w", err)
	}
	return restore(content, limits)
}

func restore(content saved, limits Limits) (_ *Cluster, err error) {
	if content.Version < 1 {
		return nil, errors.New("the stored cluster is damaged: it names no format")
	} else if content.Version > snapshotVersion {
		return nil, fmt.Errorf("%w: it has format %d, and this one reads up to format %d", ErrNewerFormat, content.Version, snapshotVersion)
	}
	var source random.Source
	if err := source.UnmarshalBinary(content.Random); err != nil {
		return nil, fmt.Errorf("the stored cluster is damaged: %w", err)
	}
	objects := store.New(content.Revision + revisionLeap)
	for _, object := range content.Objects {
		if err := objects.Load(object.Key, store.Version{Revision: object.Revision, Data: object.Data}, base().Store); err != nil {
			return nil, fmt.Errorf("the stored cluster is damaged: %s: %w", object.Key, err)
		}
	}

	limits = limits.orDefaults()
	loop := control.NewLoop(components, objects, trace.NewLog(limits.ofTrace(), content.Seq, content.Steps), source, content.Now)
	if content.Containers != nil {
		if loop.Containers, err = container.Decode(content.Now, append(content.pieces, content.Containers)...); err != nil {
			return nil, fmt.Errorf("the stored cluster is damaged: %w", err)
		}
	}
	loop.SetMachines(content.Machines)
	for _, process := range slices.Sorted(maps.Keys(content.Stopped)) {
		loop.Stop(process, content.Stopped[process], nil)
	}
	loop.Resync(nil)
	return &Cluster{loop: loop, limits: limits, secret: content.Secret, encryption: content.Encryption, revoked: content.Revoked, parts: &atomic.Value{}}, nil
}
