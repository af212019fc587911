package server

import (
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"glassplane/server/database"
	"glassplane/server/database/databasetest"
	"glassplane/server/settings"
)

// newReplicas starts two on one database. Neither is ever given up for dead, however slow the machine.
func newReplicas(t *testing.T) (a, b *testSite) {
	t.Parallel()
	where := databasetest.Postgres(t)
	start := func() *testSite {
		return startSite(t, with(func(s *settings.Settings) {
			s.Database, s.ReplicaAddr, s.ReplicaTimeout = where, "chosen at start", patience/2
		}))
	}
	a = start()
	b = start()
	eventually(t, "the second knows of the first", func() bool { others, _ := b.member.Status(); return others == 1 })
	return a, b
}

// through returns the same visitor at another replica. Cookies take no notice of ports.
func (v *visitor) through(s *testSite) *visitor {
	moved := *v
	moved.site, moved.header = s, v.header.Clone()
	moved.header.Set("Origin", "http://"+s.addr)
	return &moved
}

func TestEveryRouteThroughAReplicaThatHoldsNothing(t *testing.T) {
	_, front := newReplicas(t)
	front.member.Drain()
	tryEveryRoute(front)
}

func TestAClusterIsReachedThroughAnyReplicaAndHandedOver(t *testing.T) {
	a, b := newReplicas(t)
	atA := a.hurriedGuest()
	atB := atA.through(b)
	page, shell := atB.watch(""), atB.terminal()
	shell.run("kubectl create configmap forwarded", "created")
	page.untilStep("apiserver", "Write")
	wantText(t, atB.want(http.StatusCreated, "POST", "/ui/runs", "{}"), `"link":"http://`+b.addr)
	config := atB.kubeconfig()
	wantClusterAnswers(t, config)
	if a.clustersInMemory() != 1 || b.clustersInMemory() != 0 {
		t.Fatalf("the replicas have %d and %d clusters", a.clustersInMemory(), b.clustersInMemory())
	}

	watch := must(kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("default").Watch(t.Context(), metav1.ListOptions{}))
	defer watch.Stop()
	var issued []struct{ ID string }
	must(0, json.Unmarshal([]byte(atB.want(http.StatusOK, "GET", "/ui/kubeconfigs", "")), &issued))
	atB.want(http.StatusNoContent, "DELETE", "/ui/kubeconfigs/"+issued[0].ID, "")
	select {
	case <-watch.ResultChan():
	case <-time.After(patience):
		t.Fatal("a revoked kubeconfig's watch is still open")
	}

	shell.run("kubectl create configmap last-moment", "created")
	a.stop()
	after := atB.terminal()
	after.run("kubectl get configmaps", "forwarded", "last-moment")
	wantText(t, after.screen, "configmap/last-moment created")
}

func TestAStopWaitsOutAnOutage(t *testing.T) {
	t.Parallel()
	var away atomic.Bool
	where := databasetest.Through(t, databasetest.Postgres(t), func(to, from net.Conn) {
		defer to.Close()
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil || away.Load() {
				return
			}
			_, _ = to.Write(buffer[:n])
		}
	})
	s := startSite(t, with(func(s *settings.Settings) { s.Database = where }))
	v := s.guest()
	shell := v.terminal()
	away.Store(true)
	eventually(t, "the server notices", func() bool { _, noticed := s.member.Status(); return noticed })
	shell.run("kubectl create configmap meanwhile", "created", "not saved yet")
	wantText(t, v.want(http.StatusServiceUnavailable, "PUT", "/ui/file?name=a.txt", "text"), "cannot reach its database")
	time.AfterFunc(time.Second, func() { away.Store(false) })
	s.restart()
	v.terminal().run("kubectl get configmap meanwhile -o name", "configmap/meanwhile")
}

func TestWatchingAndPresentingCrossReplicas(t *testing.T) {
	a, b := newReplicas(t)
	w := newWorld(a)
	student, instructor := w.visitor(asStudent).at("lesson/"+firstLesson), w.visitor(asInstructor).through(b)
	own, shell, presenter := student.watch(""), student.terminal(), instructor.watch("")

	over := instructor.at(watchPrefix + w.users[asStudent].ID + "/" + firstLesson)
	feed := over.watch("")
	own.until("the student is told", func() bool { return slices.Equal(own.Audience.Watchers, []string{w.users[asInstructor].Name}) })
	shell.run("kubectl delete deployment web --as=visitor", "Forbidden")
	feed.until("the task is done", func() bool { return slices.Contains(feed.Tasks, taskState{ID: "forbidden", Done: true}) })
	wantText(t, instructor.want(http.StatusOK, "GET", "/ui/classes/"+w.class.ID+"/grid", ""), `<span class="unseen">done</span>`)

	following := student.at(presentationPrefix + w.class.ID)
	following.watch("")
	shown := following.terminal()
	instructor.terminal().run("echo shown$((6*7))", "shown42")
	shown.until("the class sees it", func() bool { return strings.Contains(shown.screen, "shown42") })
	presenter.until("the instructor is told", func() bool { return presenter.Audience.Following == 1 })
	if a.clustersInMemory() != 1 || b.clustersInMemory() != 1 {
		t.Errorf("the replicas have %d and %d clusters", a.clustersInMemory(), b.clustersInMemory())
	}
}

func TestSigningInAtOneReplicaBringsAClusterFromAnother(t *testing.T) {
	a, b := newReplicas(t)
	const credentials = "name=Student+1&login=student1&password=a+long+password"
	laptop, phone := a.guest(), a.guest()
	for _, v := range []*visitor{laptop, phone} {
		v.header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	laptop.want(http.StatusOK, "POST", "/sign-up", credentials)
	phone.terminal().run("kubectl create configmap made-as-a-guest", "created")
	guest := a.onlyPlace()
	if phone.want(http.StatusNotFound, "POST", evictPath+"?user="+guest.UserID, ""); a.clustersInMemory() != 1 {
		t.Fatal("a visitor evicted a cluster")
	}
	phone.through(b).want(http.StatusOK, "POST", "/sign-in", credentials)
	laptop.through(b).terminal().run("kubectl get configmaps", "made-as-a-guest")
}

func TestAuthorsOnDifferentReplicasShareTheStudio(t *testing.T) {
	a, b := newReplicas(t)
	first, second := a.writer("Instructor 1"), b.writer("Instructor 2")
	second.course = first.course
	const name = "lessons/" + firstLesson + ".md"
	first.ask(200, "POST", "/copy", "name=lessons/course/"+name)
	first.ask(200, "POST", "/authors", "add="+second.user.ID)
	first.ask(200, "GET", "/state?name="+name, "")
	second.ask(200, "GET", "/state?name="+name, "", `"others":["Instructor 1"]`)

	second.terminal().run("true") // Their own clusters are at the other replica.
	second.at("draft/"+second.course+"/"+name).terminal().run("kubectl create configmap built", "created")
	second.ask(204, "POST", "/build?do=capture&name="+name, "")
	wantText(t, second.read(name), "name: built")
	response, _ := second.do("GET", "/author", "")
	if policies := response.Header.Values("Content-Security-Policy"); len(policies) != 1 || !strings.Contains(policies[0], "script-src") {
		t.Errorf("a forwarded page has the policies %q", policies)
	}
}

func TestEachReplicasAdminLinkWorksUntilOneIsUsed(t *testing.T) {
	a, b := newReplicas(t)
	first, second := must(a.db.InviteFirstAdmin(t.Context())), must(b.db.InviteFirstAdmin(t.Context()))
	_, account := a.signedIn("Admin 1", database.Student)
	must(0, b.db.Accept(t.Context(), account.ID, first, time.Now()))
	if _, err := b.db.Invitation(t.Context(), second, time.Now()); err == nil {
		t.Error("a link still makes an admin")
	}
}
