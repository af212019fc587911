package sim_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/sim/trace"
)

// recorded is a cluster that is run through its History, as package live does.
type recorded struct {
	*testCluster
	history *sim.History
	// afterStep, if set, is called after each step of a component and each change from outside.
	afterStep func()
}

func record(t testing.TB) *recorded {
	c := newCluster(t)
	return &recorded{c, sim.NewHistory(c.Cluster), func() {}}
}

func (r *recorded) outside(changes bool, act func()) {
	r.history.Settle(r.Cluster)
	before := r.Trace().Seq()
	act()
	r.history.Outside(r.Cluster, before, changes)
	r.afterStep()
}

func (r *recorded) change(act func()) { r.outside(true, act) }

func (r *recorded) command(method, path, body string) (reply string) {
	r.t.Helper()
	code := 0
	r.outside(method != "GET", func() {
		code, reply = r.send(method, path, body, "Kubectl-Session", fmt.Sprint(r.Trace().Seq()), "Glassplane-Command", method+"+"+path)
	})
	if code >= 300 {
		r.t.Fatalf("%s %s: %s", method, path, reply)
	}
	return reply
}

func (r *recorded) run(span time.Duration) {
	for end := r.Now().Add(span); ; {
		if r.history.Step(r.Cluster) != nil {
			r.afterStep()
			continue
		}
		next, set := r.NextTimer()
		if !set || next.After(end) {
			r.AdvanceTo(end)
			return
		}
		r.AdvanceTo(next)
	}
}

func (r *recorded) rewind(seq int64) {
	r.t.Helper()
	past, err := r.history.Rewind(r.Cluster, seq)
	if err != nil {
		r.t.Fatalf("rewind to %d: %v", seq, err)
	}
	r.Cluster = past
}

// looks sums up all that AsOf promises.
func looks(c *sim.Cluster) string {
	sum := crc32.NewIEEE()
	for entry := range c.Store().All() {
		fmt.Fprint(sum, entry.Key, entry.Revision)
		sum.Write(entry.Data)
	}
	return fmt.Sprintf("%d objects summing to %x, with %v stopped", c.Store().Len(), sum.Sum32(), c.Stopped())
}

// eventful has a rollout, reads in the midst of it, a container that sends requests, and a node that fails.
func eventful(t *testing.T) (*recorded, map[int64]string) {
	r, seen := record(t), map[int64]string{}
	r.afterStep = func() { seen[r.Trace().Seq()] = looks(r.Cluster) }
	r.afterStep()
	r.change(func() { r.apply(journey) })
	r.command("POST", "/api/v1/namespaces/default/pods",
		`{metadata: {name: caller}, spec: {containers: [{name: c, image: "busybox:1.36", command: [sh, -c, "while true; do wget -qO- web; sleep 7; done"]}]}}`)
	for range 4 {
		r.run(2 * time.Second)
		r.command("GET", "/api/v1/namespaces/default/pods", "")
	}
	r.change(func() { r.operate("stop", "node/worker-2") })
	r.run(70 * time.Second)
	r.change(func() { r.operate("start", "node/worker-2") })
	r.command("DELETE", "/apis/apps/v1/namespaces/default/deployments/web", "")
	r.run(time.Minute)
	r.afterStep = func() {}
	return r, seen
}

func wantEveryStepAsItWas(t *testing.T, c *sim.Cluster, seen map[int64]string) {
	t.Helper()
	for seq, want := range seen {
		if seq == c.Trace().Seq() {
			continue
		}
		past, err := c.AsOf(seq)
		if err != nil {
			t.Fatalf("step %d: %v", seq, err)
		}
		if got := looks(past); got != want || past.Trace().Seq() != seq || len(past.Trace().After(seq)) > 0 {
			t.Fatalf("step %d shows %s, but had %s", seq, got, want)
		}
	}
}

func TestEveryStepCanBeSeenSharedAndGoneBackTo(t *testing.T) {
	t.Parallel()
	r, seen := eventful(t)
	wantEveryStepAsItWas(t, r.Cluster, seen)

	data, err := r.EncodeRun(0)
	if err != nil {
		t.Fatal(err)
	}
	shared, err := sim.OpenRun(data, sim.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	wantEveryStepAsItWas(t, shared, seen)
	if looks(shared) != looks(r.Cluster) || shared.AdminToken() == r.AdminToken() {
		t.Errorf("the shared run has %s, or the original's credentials", looks(shared))
	}

	for i, seq := range slices.Backward(slices.Sorted(maps.Keys(seen))) {
		if i%9 != 0 {
			continue
		}
		revision, latest := r.Store().Revision(), r.Trace().Seq()
		r.rewind(seq)
		if got := looks(r.Cluster); got != seen[seq] {
			t.Fatalf("back at step %d there are %s, but were %s", seq, got, seen[seq])
		}
		later := r.Trace().After(seq)
		if len(later) != 1 || later[0].Action != "Rewind" || later[0].Seq <= latest || r.Store().Revision() <= revision {
			t.Fatalf("after a rewind from step %d and revision %d come %+v and revision %d", latest, revision, later, r.Store().Revision())
		}
		r.run(time.Second)
	}
}

func TestRewoundClusterGoesOnAsItDid(t *testing.T) {
	t.Parallel()
	r := record(t)
	r.change(func() { r.apply(journey) })
	r.run(time.Minute)
	told := func(steps []*trace.Step) (text string) {
		for _, step := range steps {
			text += fmt.Sprintln(step.Time, step.Actor, step.Summary)
		}
		return text
	}
	first := told(r.Trace().After(12))
	r.rewind(12)
	r.run(time.Minute)
	if again := told(r.Trace().After(12)[1:]); again != first || !strings.Contains(first, "3 ready endpoints") {
		t.Errorf("first:\n%s\nagain:\n%s", first, again)
	}
}

func TestUndoPassesOverReadsAndKeepsTokensRevoked(t *testing.T) {
	const account = "/api/v1/namespaces/default/serviceaccounts/robot"
	r := record(t)
	r.command("POST", "/api/v1/namespaces/default/serviceaccounts", "metadata: {name: robot}")
	newToken := func() string {
		var reply struct{ Status struct{ Token string } }
		if err := json.Unmarshal([]byte(r.command("POST", account+"/token", "spec: {}")), &reply); err != nil {
			t.Fatal(err)
		}
		return reply.Status.Token
	}
	answer := func(c *testCluster, token string) int {
		code, _ := c.send("GET", "/api", "", "Authorization", "Bearer "+token)
		return code
	}
	old := newToken()
	r.command("DELETE", account, "")
	r.command("GET", "/api/v1/namespaces/default/pods", "")

	last := r.LastCommand(0)
	wantText(t, "the command to undo", last.Command, "DELETE "+account)
	if _, err := r.history.Undo(r.Cluster, last.Seq+1); !errors.Is(err, sim.ErrNotKept) {
		t.Errorf("undoing another step gave %v", err)
	}
	var err error
	if r.Cluster, err = r.history.Undo(r.Cluster, last.Seq); err != nil {
		t.Fatal(err)
	}
	wantText(t, "a new token", answer(r.testCluster, newToken()), "200")
	wantText(t, "the old token", answer(r.testCluster, old), "401")
	wantText(t, "the old token after a restart", answer(r.restored(), old), "401")
	wantText(t, "the next to undo", r.LastCommand(0).Command, "POST /api/v1/namespaces/default/serviceaccounts")
}

func TestHistoryForgetsItsOldestSteps(t *testing.T) {
	r := record(t)
	for i := range 200 {
		r.command("POST", "/api/v1/namespaces/default/configmaps", fmt.Sprintf("metadata: {name: settings-%d}", i))
	}
	earliest := r.history.Earliest()
	if _, err := r.history.Rewind(r.Cluster, earliest-1); !errors.Is(err, sim.ErrNotKept) {
		t.Fatalf("a step before %d gave %v", earliest, err)
	}
	r.rewind(earliest)
	wantText(t, "what is left", strings.Count(r.command("GET", "/api/v1/namespaces/default/configmaps", ""), `"name":"settings-`), "73")
}

func TestSheddingKeepsTheLaterStepsWhole(t *testing.T) {
	t.Parallel()
	r, seen, revisions := record(t), map[int64]string{}, map[int64]int64{}
	r.afterStep = func() { seen[r.Trace().Seq()], revisions[r.Trace().Seq()] = looks(r.Cluster), r.Store().Revision() }
	for _, pods := range []string{"40", "10", "40", "10", "40", "20"} {
		r.change(func() { r.apply(strings.Replace(journey, "replicas: 3", "replicas: "+pods, 1)) })
		r.run(time.Minute)
	}
	r.afterStep = func() {}
	before, objects := len(r.Trace().After(0)), looks(r.Cluster)
	if !r.history.Shed(r.Cluster) || len(r.Trace().After(0)) != before/2 || looks(r.Cluster) != objects {
		t.Fatalf("%d of %d steps are left, and %s", len(r.Trace().After(0)), before, looks(r.Cluster))
	}
	for r.history.Shed(r.Cluster) {
	}
	wantText(t, "the steps that are never shed", len(r.Trace().After(0)), "400")
	wantText(t, "the oldest revision that the store holds", r.Store().Oldest(), fmt.Sprint(revisions[r.Earliest()]))
	maps.DeleteFunc(seen, func(seq int64, _ string) bool { return seq < r.Earliest() })
	wantEveryStepAsItWas(t, r.Cluster, seen)
	earliest := r.history.Earliest()
	if r.rewind(earliest); looks(r.Cluster) != seen[earliest] {
		t.Errorf("back at step %d there are %s, but were %s", earliest, looks(r.Cluster), seen[earliest])
	}
}

func TestRunOfFormat1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/run-1.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	run, err := sim.OpenRun(data, sim.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	first, err := run.AsOf(run.Earliest())
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, "pods at the start", countPlaced(&testCluster{first, t}, "Ready"), "0")
	wantText(t, "pods at the end", countPlaced(&testCluster{run, t}, "Ready"), "3")
	if _, err := sim.OpenRun(data[:len(data)-9], sim.Limits{}); err == nil {
		t.Error("a run that is cut short opened")
	}
}

func (l liveCluster) moment() (latest *trace.Step, moment live.Moment) {
	l.ViewMoment(func(c *sim.Cluster, m live.Moment) { latest, moment = c.Trace().Step(c.Trace().Seq()), m })
	return latest, moment
}

func TestBreakSkipAndRewindOfALiveCluster(t *testing.T) {
	l := startLive(t, live.Pace{Paused: true})
	l.SetBreaks([]string{"scheduler"})
	l.apply(journey)
	l.SetPace(live.Pace{})
	for changed := l.Changed(); !l.Pace().Paused; changed = l.Changed() {
		<-changed
	}
	bound, moment := l.moment()
	if bound.Action != "Bind" || moment.Broke != bound.Seq {
		t.Fatalf("paused with %+v after %+v", moment, bound)
	}
	if l.Skip(t.Context()); strings.Count(l.steps(), "Assigned pod") != 2 {
		t.Errorf("a skip ran past a break:\n%s", l.steps())
	}
	l.SetBreaks(nil)
	before := l.Now()
	l.Skip(t.Context())
	if latest, moment := l.moment(); !latest.Time.After(before) || !latest.Time.Equal(l.Now()) || !moment.Pace.Paused {
		t.Errorf("a skip from %s ended at %s with %+v", before, l.Now(), latest)
	}

	watch := bufio.NewReader(l.get("/api/v1/namespaces/default/pods?watch=true").Body)
	if err := l.Rewind(bound.Seq); err != nil {
		t.Fatal(err)
	}
	if all, err := io.ReadAll(watch); err != nil || !strings.Contains(string(all), `"reason":"Expired","code":410`) {
		t.Errorf("the watch ended with %v and %s", err, all[max(0, len(all)-300):])
	}
}
