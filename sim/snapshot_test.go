package sim_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"glassplane/sim"
)

func TestRestoredClusterIsTheSameAndStaysQuiet(t *testing.T) {
	c := runningJourney(t)
	restored := c.restored()
	if !restored.Now().Equal(c.Now()) || restored.AdminToken() != c.AdminToken() || restored.Store().Len() != c.Store().Len() {
		t.Error("the clock, the token or the number of objects changed")
	}
	for entry := range c.Store().All() {
		if again := restored.Store().Entry(entry.Key); again == nil || again.Revision != entry.Revision || !bytes.Equal(again.Data, entry.Data) {
			t.Errorf("%s changed", entry.Key)
		}
	}
	if _, kept := restored.Store().Since(c.Store().Revision()); kept || restored.Store().Revision() <= c.Store().Revision() {
		t.Error("a watch from before the snapshot could resume, and miss what was lost")
	}
	restored.run(time.Hour)
	wantText(t, "the latest steps", restored.lastSteps(30), c.lastSteps(30))
}

func TestClusterRestoredAtAnyStepFinishesItsWork(t *testing.T) {
	c := newCluster(t)
	c.apply(journey)
	for end := c.Now().Add(20 * time.Second); c.Now().Before(end); c.run(700 * time.Millisecond) {
		c.Step()
		restored := c.restored()
		restored.run(time.Minute)
		if ready := countPlaced(restored, "Ready"); ready != 3 || len(podStates(restored)) != 3 {
			t.Fatalf("restored after step %d, it ends with %v", c.Trace().Seq(), podStates(restored))
		}
	}
}

func TestDamagedOrNewerSnapshotIsRefused(t *testing.T) {
	whole, err := newCluster(t).Snapshot().Encode()
	if err != nil {
		t.Fatal(err)
	}
	lastPart := bytes.LastIndex(whole, []byte("\x1f\x8b\x08\x00"))
	var newer bytes.Buffer
	zipped := gzip.NewWriter(&newer)
	_, _ = zipped.Write([]byte(`{"version": 999}`))
	_ = zipped.Close()
	for _, test := range []struct {
		data []byte
		want string
	}{{nil, "damaged"}, {whole[:len(whole)-2], "damaged"}, {whole[:lastPart], "damaged"}, {newer.Bytes(), "format 999"}} {
		if _, err := sim.Restore(test.data, sim.Limits{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("want %q, got %v", test.want, err)
		}
	}
}

var keepSnapshot = flag.String("keep-snapshot", "", "write a snapshot of the journey to this file, as the fixture of a new format")

// What a released format stored must open in every later release, so a fixture is never rewritten.
func TestSnapshotOfEveryFormatStillOpens(t *testing.T) {
	if *keepSnapshot != "" {
		data, err := runningJourney(t).Snapshot().Encode()
		if err := errors.Join(err, os.WriteFile(*keepSnapshot, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for _, fixture := range []string{"testdata/snapshot-1.json.gz", "testdata/snapshot-2.gz"} {
		data, err := os.ReadFile(fixture)
		if err != nil {
			t.Fatal(err)
		}
		restored, err := sim.Restore(data, sim.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		c := &testCluster{restored, t}
		c.run(time.Minute)
		wantText(t, "the pods", podStates(c), "[worker-1:Ready worker-2:Ready worker-3:Ready]")
		c.apply(strings.Replace(journey, "replicas: 3", "replicas: 4", 1))
		c.run(time.Minute)
		wantText(t, "ready pods after scaling", countPlaced(c, "Ready"), "4")
	}
}
