package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"glassplane/server/database"
	"glassplane/server/settings"
)

func TestFetchingPagesCreatesNothing(t *testing.T) {
	s := newSite(t, Options{})
	crawler := s.stranger()
	response, page := crawler.do("GET", "/", "")
	wantText(t, page, "Your own cluster", `href="/lessons/`+firstLesson)
	wantText(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self';")
	if len(response.Cookies()) > 0 {
		t.Errorf("the page set cookies: %v", response.Cookies())
	}
	assets := regexp.MustCompile(`<(?:script|link|img) [^>]*(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page, -1)
	if len(assets) < 3 {
		t.Fatalf("the page loads only %v", assets)
	}
	for _, asset := range assets {
		crawler.want(http.StatusOK, "GET", asset[1], "")
	}
	crawler.want(http.StatusOK, "GET", "/healthz", "")
	crawler.want(http.StatusUnauthorized, "GET", "/ui/file?name=deployment.yaml", "")
	s.guest().want(http.StatusOK, "GET", "/", "")
	if n := s.clustersInMemory(); n != 0 {
		t.Errorf("%d clusters were created", n)
	}
}

func TestOtherOriginsAreRefused(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	for _, header := range []http.Header{
		{"Origin": {"http://other.example"}},
		{"Origin": {"http://127.0.0.1"}},
		{"Origin": {"null"}},
		{"Sec-Fetch-Site": {"cross-site"}},
	} {
		v.header = header
		v.want(http.StatusForbidden, "POST", "/ui/reset", "")
		v.want(http.StatusForbidden, "PUT", "/ui/file?name=deployment.yaml", "overwritten")
		for _, path := range []string{"/ui/feed", "/ui/terminal"} {
			if _, response, err := v.tryDial(path); err == nil || response.StatusCode != http.StatusForbidden {
				t.Errorf("%s with %v was not forbidden: %v", path, header, err)
			}
		}
	}
	if n := s.clustersInMemory(); n != 0 {
		t.Errorf("the refused requests reached %d clusters", n)
	}
}

func TestVisitorsSeeNothingOfEachOther(t *testing.T) {
	s := newSite(t, Options{})
	first := s.hurriedStudent()
	first.terminal().run("echo private > notes.txt; kubectl apply -f deployment.yaml", "created")
	feed := first.watch("")
	feed.until("the first task is done", func() bool { return feed.Tasks[0].Done })

	second := s.hurriedStudent()
	other := second.watch("epoch=" + feed.Epoch)
	if len(other.Steps) > 0 || len(other.ownPods("")) > 0 || other.Tasks[0].Done {
		t.Errorf("the second visitor has steps %v, pods %v and tasks %v", other.Steps, other.ownPods(""), other.Tasks)
	}
	second.want(http.StatusNotFound, "GET", "/ui/file?name=notes.txt", "")
	second.want(http.StatusNotFound, "GET", fmt.Sprint("/ui/steps/", feed.Steps[0].Seq), "")
	shell := second.terminal()
	shell.run("kubectl get deployments", "No resources found")
	if len(shell.history) > 0 {
		t.Errorf("the second visitor has the history %q", shell.history)
	}
}

func TestRestartLosesNothing(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest().at("lesson/" + firstLesson)
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"pace": "fast"}`)
	shell := v.terminal()
	shell.run("kubectl apply -f deployment.yaml; touch empty; rm cache.yaml", "created")
	before := v.watch("")
	before.untilReady(3)
	before.until("the first task is done", func() bool { return before.Tasks[0].Done })
	v.want(http.StatusOK, "PUT", "/ui/file?name=notes/a.txt", "from the editor")
	v.want(http.StatusOK, "POST", "/ui/answers", fmt.Sprintf(`{"lesson": %q, "question": %q, "places": [2]}`, firstLesson, must(s.db.Lesson(t.Context(), firstLesson)).Quiz[0]))
	shell.run("kubectl delete service web", "deleted") // So the task stays done only by being stored.

	s.restart()

	after := v.watch("")
	if !slices.Equal(after.ownPods("ready"), before.ownPods("ready")) || !after.Tasks[0].Done || after.Status.Pace != "fast" {
		t.Errorf("came back with pods %v, tasks %v and pace %s", after.ownPods("ready"), after.Tasks, after.Status.Pace)
	}
	after.untilStep("scheduler", "Bind")
	wantText(t, v.want(http.StatusOK, "GET", "/lessons/"+firstLesson, ""), "Your answer")
	shell = v.terminal()
	wantText(t, strings.Join(shell.history, "\n"), "kubectl delete service web")
	shell.run("kubectl get service web; cat notes/a.txt; ls empty; cat cache.yaml", "NotFound", "from the editor", "empty\n", "cache.yaml: No such file")
}

func TestChangesAreSavedWhileTheClusterRuns(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	v.watch("")
	stored := func() []byte { return must(s.db.Cluster(t.Context(), s.onlyPlace())).Snapshot }
	for _, name := range []string{"first", "second"} {
		before := stored()
		v.terminal().run("kubectl create configmap "+name, "created")
		eventually(t, "a new snapshot is stored", func() bool { return !slices.Equal(stored(), before) })
	}
}

func (s *testSite) onlyPlace() database.Place {
	s.sandboxes.mu.Lock()
	defer s.sandboxes.mu.Unlock()
	for place := range s.sandboxes.open {
		return place
	}
	panic("no cluster is in memory")
}

func TestIdleClusterLeavesMemoryAndComesBack(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.IdleAfter = 50 * time.Millisecond }))
	v := s.guest()
	shell := v.terminal()
	shell.run("sleep 0.3; kubectl create configmap kept", "created") // An open socket outlasts IdleAfter.
	_ = shell.conn.Close()
	eventually(t, "the cluster has left memory", func() bool { return s.clustersInMemory() == 0 })
	v.terminal().run("kubectl get configmap kept -o name", "configmap/kept")
}

func TestUnreadableSnapshotIsKeptUntilReset(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	v.watch("")
	place := s.onlyPlace()
	s.restart()
	if err := s.db.SaveCluster(context.Background(), place, database.Cluster{Snapshot: []byte("damaged")}); err != nil {
		t.Fatal(err)
	}
	wantText(t, v.watch("").Status.Problem, "could not be opened")
	s.restart()
	if stored := must(s.db.Cluster(t.Context(), place)); string(stored.Snapshot) != "damaged" {
		t.Error("the snapshot was overwritten")
	}
	v.want(http.StatusNoContent, "POST", "/ui/reset", "")
	if problem := v.watch("").Status.Problem; problem != "" {
		t.Errorf("after a reset: %s", problem)
	}
}

func TestANewerSnapshotIsNeitherOpenedNorReset(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	v.watch("")
	place := s.onlyPlace()
	s.restart()
	var newer bytes.Buffer
	zipper := gzip.NewWriter(&newer)
	must(zipper.Write([]byte(`{"version": 999}`)))
	must(0, errors.Join(zipper.Close(), s.db.SaveCluster(t.Context(), place, database.Cluster{Snapshot: newer.Bytes()})))
	wantText(t, v.want(http.StatusServiceUnavailable, "POST", "/ui/reset", ""), "newer Glassplane")
}

func TestFullServerKeepsThoseItHas(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.Clusters = 1 }))
	shell := s.guest().terminal()
	_, _, err := s.guest().dial("/ui/feed").ReadMessage()
	if !websocket.IsCloseError(err, websocket.CloseTryAgainLater) || !strings.Contains(err.Error(), "full") {
		t.Errorf("the newcomer got %v", err)
	}
	shell.run("kubectl get nodes", "worker-1")
}

func TestQuizShowsReasonsOnlyAfterAnAnswer(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	if page := v.want(http.StatusOK, "GET", "/lessons/"+firstLesson, ""); strings.Contains(page, `class="why">`) || strings.Contains(page, "option key") {
		t.Fatal("the page gives the key away")
	}
	id := must(s.db.Lesson(t.Context(), firstLesson)).Quiz[0]
	answer := func(code, option int) string {
		return v.want(code, "POST", "/ui/answers", fmt.Sprintf(`{"lesson": %q, "question": %q, "places": [%d]}`, firstLesson, id, option))
	}
	right := 0
	for option := range 4 {
		card := answer(http.StatusOK, option)
		right += strings.Count(card, `data-result="right"`)
		if reasons := strings.Count(card, `class="why"`); reasons != 4 {
			t.Errorf("got %d reasons, want 4", reasons)
		}
	}
	if right != 1 {
		t.Errorf("%d options were right, want 1", right)
	}
	answer(http.StatusBadRequest, 4)
	wantText(t, v.want(http.StatusOK, "GET", "/lessons/"+firstLesson, ""), "Your answer")
}

func TestBadRequestsGetASentenceAndChangeNothing(t *testing.T) {
	v := newSite(t, Options{}).guest()
	for _, c := range []struct {
		method, path, body string
		code               int
		sentence           string
	}{
		{"POST", "/ui/pace", `{"pace": "warp"}`, 400, "slow, steady, real or fast"},
		{"POST", "/ui/pace", `pause`, 400, "JSON"},
		{"POST", "/ui/operate", `{"verb": "stop", "target": "node/<b>x</b>"}`, 400, "<b>x</b>"},
		{"POST", "/ui/answers", `{"question": "nothing"}`, 404, "no such question"},
		{"GET", "/ui/steps/first", "", 400, "number"},
		{"PUT", "/ui/file?name=../../etc/motd", "x", 400, "home folder"},
		{"PUT", "/ui/file?name=.kube/config", "x", 400, "dot"},
		{"POST", "/ui/file?name=deployment.yaml", "", 409, "already exists"},
		{"PUT", "/ui/file?name=deployment.yaml", strings.Repeat("x", editorBytesMax+1), 413, "sandbox's limit"},
	} {
		response, text := v.do(c.method, c.path, c.body)
		plain := strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain")
		if response.StatusCode != c.code || !strings.Contains(text, c.sentence) || !plain {
			t.Errorf("%s %s: got %d %q as %s", c.method, c.path, response.StatusCode, text, response.Header.Get("Content-Type"))
		}
	}
	wantText(t, v.want(http.StatusOK, "GET", "/ui/file?name=deployment.yaml", ""), "kind: Deployment")
}
