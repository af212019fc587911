package sim_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"glassplane/sim"
	"glassplane/sim/apiserver"
	"glassplane/sim/live"
)

type liveCluster struct {
	*live.Cluster
	t   *testing.T
	url string
}

func startLive(t *testing.T, pace live.Pace) liveCluster {
	l := live.Start(newCluster(t).Cluster, pace)
	server := httptest.NewServer(l)
	t.Cleanup(server.Close)
	t.Cleanup(l.Stop)
	return liveCluster{l, t, server.URL}
}

func (l liveCluster) get(path string) *http.Response {
	r, err := http.NewRequestWithContext(l.t.Context(), http.MethodGet, l.url+path, nil)
	if err != nil {
		l.t.Fatal(err)
	}
	r.Header.Set("Authorization", "Bearer "+l.AdminToken())
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { response.Body.Close() })
	return response
}

func (l liveCluster) apply(manifests string) {
	if err := l.Update(func(c *sim.Cluster) error { return c.Apply(manifests) }); err != nil {
		l.t.Fatal(err)
	}
}

func (l liveCluster) steps() (text string) {
	l.View(func(c *sim.Cluster) {
		for _, step := range c.Trace().After(0) {
			text += step.Summary + "\n"
		}
	})
	return text
}

func TestPausedClusterAnswersAndMovesOneStepAtATime(t *testing.T) {
	l := startLive(t, live.Pace{Paused: true})
	l.apply(journey)
	wantText(t, "a read", l.get("/api/v1/namespaces/default/services/web").StatusCode, "200")
	for want := 3; want < 40; want++ {
		l.StepOnce()
		wantText(t, "steps", strings.Count(l.steps(), "\n"), fmt.Sprint(want))
	}
	if !l.Now().After(testStart) {
		t.Error("stepping never moved the clock to a timer")
	}
}

func TestAReadIsAChangeButNoAlteration(t *testing.T) {
	l := startLive(t, live.Pace{Paused: true})
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		changed, altered := l.Changed(), l.Altered()
		r := httptest.NewRequest(method, "/api/v1/namespaces/default/serviceaccounts/default", nil)
		r.Header = http.Header{"Authorization": {"Bearer " + l.AdminToken()}, "Kubectl-Session": {method}}
		l.ServeHTTP(httptest.NewRecorder(), r)
		wantText(t, method+" changed and altered", []bool{l.Changed() != changed, l.Altered() != altered}, fmt.Sprint([]bool{true, method != http.MethodGet}))
	}
}

func TestPaceChangesNothingButThePace(t *testing.T) {
	var traces []string
	for _, pace := range []live.Pace{{Speed: 5000}, {Speed: 100, StepDelay: time.Millisecond}} {
		l := startLive(t, live.Pace{Paused: true})
		l.apply(journey)
		l.SetPace(pace)
		if err := l.Sleep(t.Context(), time.Minute); err != nil {
			t.Fatal(err)
		}
		traces = append(traces, l.steps())
	}
	if !strings.Contains(traces[0], "3 ready endpoints") || traces[0] != traces[1] {
		t.Errorf("fast:\n%s\nslow:\n%s", traces[0], traces[1])
	}
}

func TestWatcherThatReadsNothingHoldsUpNobodyAndExpires(t *testing.T) {
	l := startLive(t, live.Pace{})
	stalled := l.get("/api/v1/namespaces/default/configmaps?watch=true")
	// Far more than the socket's buffers and the kept history together.
	for i := range 60 {
		l.apply(fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: big}, data: {a: %s%d}}`, strings.Repeat("x", 1000<<10), i))
	}
	all, err := io.ReadAll(stalled.Body)
	if err != nil || !strings.Contains(string(all[max(0, len(all)-300):]), `"reason":"Expired","code":410`) {
		t.Errorf("the watch ended with %v and %s", err, all[max(0, len(all)-300):])
	}
}

func TestPanicStopsOnlyItsOwnCluster(t *testing.T) {
	broken, other := startLive(t, live.Pace{}), startLive(t, live.Pace{})
	watch := bufio.NewReader(broken.get("/api/v1/nodes?watch=true").Body)
	if err := broken.Update(func(*sim.Cluster) error { panic("a bug") }); err == nil || broken.Err() == nil {
		t.Fatal("the panic was not reported")
	}
	if _, err := io.ReadAll(watch); err != nil {
		t.Errorf("its watch ended with %v", err)
	}
	wantText(t, "its API", broken.get("/api").StatusCode, "503")
	wantText(t, "its sleep", broken.Sleep(context.Background(), time.Hour), live.ErrStopped.Error())
	wantText(t, "the other's API", other.get("/api").StatusCode, "200")
}

func TestServerVersionIsTheImportedOne(t *testing.T) {
	module, err := os.ReadFile("../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(module), "k8s.io/kubernetes "+apiserver.Version.GitVersion) {
		t.Errorf("go.mod does not require Kubernetes %s", apiserver.Version.GitVersion)
	}
}
