package server

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/lessons"
	"glassplane/server/catalog"
	"glassplane/server/settings"
	"glassplane/server/site"
	"glassplane/sim"
	"glassplane/sim/share"
)

func (v *visitor) wantTurnedAway(words string) {
	v.t.Helper()
	_, _, err := v.dial("/ui/feed").ReadMessage()
	if !websocket.IsCloseError(err, websocket.CloseTryAgainLater) || !strings.Contains(err.Error(), words) {
		v.t.Errorf("got %v, want a refusal with %q", err, words)
	}
}

// touch brings a cluster into memory, and leaves it idle.
func (v *visitor) touch() {
	v.t.Helper()
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"pace": "fast"}`)
	eventually(v.t, "the request has left its sandbox", func() bool {
		all := v.site.sandboxes
		all.mu.Lock()
		defer all.mu.Unlock()
		for _, box := range all.open {
			if box.users > int(box.sockets.Load()) {
				return false
			}
		}
		return true
	})
}

func TestNewcomersDoNotLockAStudentOutOfTheNextLesson(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.Clusters, s.IdleAfter = 10, time.Hour }))
	student, other := s.guest(), s.guest()
	student.want(http.StatusOK, "PUT", "/ui/file?name=mine", "kept")
	student.touch()
	other.watch("")
	for range 7 {
		s.guest().touch()
	}
	s.guest().wantTurnedAway("full")

	other.at("lesson/" + firstLesson).watch("") // In the room that is kept.
	next := student.at("lesson/" + firstLesson)
	next.watch("") // In place of their idle playground.
	student.wantTurnedAway("Close one of your other tabs")
	s.guest().wantTurnedAway("full")
	next.want(http.StatusNoContent, "POST", "/ui/reset", "")
	wantText(t, student.want(http.StatusOK, "GET", "/ui/file?name=mine", ""), "kept")
}

func TestOneUserCannotFillTheServer(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.ClustersPerUser, s.IdleAfter = 1, time.Hour }))
	v := s.guest()
	v.touch()
	v.at("lesson/" + firstLesson).watch("")
	eventually(t, "the idle cluster has made way", func() bool { return s.clustersInMemory() == 1 })
	v.wantTurnedAway("as this server allows (1)")
	s.guest().watch("")
}

func TestLimitsFollowTheSettings(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.Nodes, s.Sockets, s.Kubeconfigs, s.Requests, s.Terminals = 6, 2, 1, 1, 1 }))
	v := s.guest()
	v.want(http.StatusOK, "PUT", "/ui/file?name=merged.yaml", strings.Repeat("x", 2<<20))
	s.stop()
	s.settings.FileBytes = 1 << 20
	s.start()
	v.watch("")
	v.terminal().run("wc -c merged.yaml; echo x > more; for n in a b c; do sandbox add node/$n; done", "2097152", "sandbox's limit", "6 nodes")
	v.wantTurnedAway("limit is 2 sockets")
	v.want(http.StatusConflict, "POST", "/ui/terminals", `{}`)

	config := v.kubeconfig()
	v.want(http.StatusConflict, "POST", "/ui/kubeconfigs", "")
	client := withToken(config, config.BearerToken)
	defer must(client.CoreV1().Pods("default").Watch(t.Context(), metav1.ListOptions{})).Stop()
	wantText(t, fmt.Sprint(listPods(t, client)), "at most 1 requests and watches")
}

func TestUploadsThatStallAreFewAndHoldUpNobodyElse(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.Uploads = 2 }))
	v, large := s.guest(), strings.Repeat("x", 100<<10)
	var stalled []net.Conn
	for range 2 {
		conn := must(net.Dial("tcp", s.addr))
		defer conn.Close()
		must(fmt.Fprintf(conn, "PUT /ui/file?name=slow HTTP/1.1\r\nHost: %s\r\nOrigin: http://%[1]s\r\nCookie: %s=%s\r\n"+
			"Content-Length: 1000000\r\nExpect: 100-continue\r\n\r\n", s.addr, site.SessionCookie, v.session()))
		wantText(t, must(bufio.NewReader(conn).ReadString('\n')), "100 Continue")
		stalled = append(stalled, conn)
	}
	wantText(t, v.want(http.StatusTooManyRequests, "PUT", "/ui/file?name=large", large), "At most 2 uploads")
	v.want(http.StatusOK, "PUT", "/ui/file?name=small", "x")
	s.guest().want(http.StatusOK, "PUT", "/ui/file?name=large", large)
	must(0, stalled[0].Close())
	eventually(t, "there is room again", func() bool {
		response, _ := v.do("PUT", "/ui/file?name=large", large)
		return response.StatusCode == http.StatusOK
	})
}

func TestAServerShortOfMemoryShedsOldStepsAndNoWork(t *testing.T) {
	s := newSite(t, Options{})
	v := s.hurriedGuest()
	page, shell := v.watch(""), v.terminal()
	shell.run("kubectl create deployment web --image=nginx:1.27 --replicas=100", "created")
	page.untilReady(100)
	live := s.settings.HeapBytes / 2
	shed := s.sandboxes.shedder(func() int64 { return live })
	must(0, shed(t.Context()))
	shell.run("kubectl get deployment web", "100/100")
	if earliest := v.watch("").Status.Earliest; earliest != 0 {
		t.Fatalf("with memory to spare, the steps up to %d were dropped", earliest)
	}

	live++
	must(0, shed(t.Context()))
	page.until("the page knows how far back it can go", func() bool { return page.Status.Earliest > 0 })
	shell.run("kubectl get deployment web", "100/100")
	v.want(http.StatusNoContent, "POST", "/ui/rewind", fmt.Sprintf(`{"epoch": %q, "seq": %d}`, page.Epoch, page.Status.Earliest))
}

func TestAUsersWorkIsPaidForFromTheirOwnShare(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.UserCPUPercent = 1 }))
	busy, other := s.guest(), s.guest()
	shareOf := func(v *visitor) share.Share {
		return s.sandboxes.cpu.Of(must(s.db.SessionUser(t.Context(), v.session())).ID)
	}
	shareOf(other).Spend(time.Millisecond) // Nobody is heavy alone.
	shell := busy.terminal()
	eventually(t, "the loops have used up the share", func() bool {
		shell.run("while :; do :; done", "steps of work")
		return shareOf(busy).Heavy()
	})
	if shareOf(other).Heavy() {
		t.Error("another user has paid")
	}
}

func TestStudentsShareAStartButNoCredential(t *testing.T) {
	s := newSite(t, Options{})
	lab := func(id, setup string) []byte {
		return fmt.Appendf(nil, `---
format: 1
id: %s
title: A lab
summary: A lab.
minutes: 5
setup: %s
---

Text.
`, id, setup)
	}
	course := must(lessons.ReadCourse("T", lessons.Files{
		"plain.md": lab("plain", "echo $RANDOM$RANDOM$RANDOM > made; kubectl create serviceaccount reader"),
		"token.md": lab("token", "kubectl create token default > token"),
	}))
	if err := catalog.Publish(t.Context(), s.db, course); err != nil {
		t.Fatal(err)
	}
	first, second := s.guest(), s.guest()
	one, other := first.at("lesson/T.plain").terminal(), second.at("lesson/T.plain").terminal()
	other.run("cat made", strings.TrimSpace(one.run("cat made")))
	uids := strings.Fields(one.run("kubectl create serviceaccount later >/dev/null; kubectl get sa reader later -o jsonpath='{..uid}'"))
	if len(uids) != 2 || uids[0] == uids[1] {
		t.Errorf("a copy has drawn the UIDs %q", uids)
	}
	token := strings.TrimSpace(one.run("kubectl create token reader"))
	one.run("kubectl auth whoami --token "+token, "default:reader")
	other.run("kubectl get serviceaccount reader -o name; kubectl get pods --token "+token, "serviceaccount/reader", "must be logged in")
	for _, v := range []*visitor{first, second} {
		v.at("lesson/T.token").terminal().run("kubectl auth whoami --token $(cat token)", "default:default")
	}
}

func TestAPanicStopsOneClusterWhichAReloadRestores(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	v.terminal().run("kubectl create configmap saved", "created")
	place := s.onlyPlace()
	s.restart()
	page, bystander := v.watch(""), s.guest().terminal()
	if err := s.sandboxes.use(t.Context(), place, func(box *sandbox) error {
		return box.cluster.Update(func(*sim.Cluster) error { panic("a fault made by a test") })
	}); err == nil {
		t.Fatal("the panic went unnoticed")
	}
	page.until("the page is told", func() bool { return strings.Contains(page.Status.Problem, "Reload this page") })
	bystander.run("kubectl get nodes", "worker-1")

	v.terminal().run("kubectl get configmap saved -o name", "configmap/saved")
}
