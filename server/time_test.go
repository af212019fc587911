package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"glassplane/server/database"
	"glassplane/server/settings"
	"glassplane/server/site"
	"glassplane/server/view"
)

func (w *watcher) step(seq int64) string {
	return fmt.Sprintf(`{"epoch": %q, "seq": %d}`, w.Epoch, seq)
}

func (v *visitor) podsAt(seq int64) (pods []string) {
	v.t.Helper()
	var moment struct{ Picture view.Picture }
	if err := json.Unmarshal([]byte(v.want(http.StatusOK, "GET", fmt.Sprint("/ui/moment?at=", seq), "")), &moment); err != nil {
		v.t.Fatal(err)
	}
	for _, pod := range moment.Picture.Pods {
		if !pod.System {
			pods = append(pods, pod.Name+" "+pod.Status)
		}
	}
	return pods
}

func TestUndoLookBackAndRewind(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	feed, shell := v.watch(""), v.terminal()
	shell.run("kubectl run web --image=nginx", "created")
	feed.untilReady(1)
	bound := feed.untilStep("scheduler", "Bind")
	shell.run("kubectl delete pod web; kubectl get pods", "No resources found")
	feed.until("the deletion can be undone", func() bool {
		return len(feed.ownPods("")) == 0 && strings.HasPrefix(feed.Status.Undo.Command, "kubectl delete pod web")
	})
	if then := v.podsAt(bound.Seq); !slices.Equal(then, []string{"web Pending"}) {
		t.Errorf("when it was bound there were %q", then)
	}
	v.want(http.StatusConflict, "GET", "/ui/moment?at=99999", "")

	watching := v.anotherTerminal()
	watching.ask("lines", "kubectl get nodes -w", "running")
	feed.until("the watch is open", func() bool {
		return slices.ContainsFunc(feed.Steps, func(step view.Step) bool { return strings.Contains(step.Summary, "atch") && step.Object.Kind == "Node" })
	})
	undo, revision, latest := feed.step(feed.Status.Undo.Seq), feed.Picture.Revision, feed.Steps[len(feed.Steps)-1].Seq
	v.want(http.StatusNoContent, "POST", "/ui/undo", undo)
	v.want(http.StatusConflict, "POST", "/ui/undo", undo) // A second click.
	if rewound := feed.untilStep("sandbox", "Rewind"); rewound.Seq <= latest || feed.Picture.Revision <= revision || feed.Status.Paused {
		t.Errorf("step %d and revision %d are followed by %d and %d", latest, revision, rewound.Seq, feed.Picture.Revision)
	}
	shell.run("kubectl get pods", "Running")
	watching.until("the watch ends", func() bool { return watching.State.Mode == "prompt" })
	wantText(t, watching.screen, "too old resource version")

	v.want(http.StatusNoContent, "POST", "/ui/rewind", feed.step(bound.Seq))
	shell.run("kubectl get pods", "Pending")
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"paused": false}`)
	shell.run("kubectl wait --for=condition=Ready pod/web", "condition met")
}

func TestBreakSurvivesARestartAndSkipMovesTheClock(t *testing.T) {
	s := newSite(t, Options{})
	v := s.hurriedGuest()
	v.want(http.StatusBadRequest, "POST", "/ui/breaks", `{"actors": ["nobody"]}`)
	v.want(http.StatusNoContent, "POST", "/ui/breaks", `{"actors": ["replicaset-controller"]}`)
	v.terminal().run("kubectl create deployment web --image=nginx", "created")
	feed := v.watch("")
	feed.until("it breaks", func() bool { return feed.Status.Broke != 0 })
	if last := feed.Steps[len(feed.Steps)-1]; last.Actor != "replicaset-controller" || !feed.Status.Paused {
		t.Fatalf("it broke after %+v", last)
	}

	s.restart()
	feed = v.watch("")
	if !feed.Status.Paused || !slices.Equal(feed.Status.Breaks, []string{"replicaset-controller"}) || feed.Status.Undo != nil {
		t.Fatalf("it came back with %+v", feed.Status)
	}
	before := feed.Status.Now
	v.want(http.StatusNoContent, "POST", "/ui/skip", "")
	feed.until("the clock has moved", func() bool { return feed.Status.Now.After(before) })
	if feed.untilStep("scheduler", "Bind"); !feed.Status.Paused {
		t.Error("a skip resumed the cluster")
	}
}

// wantReadOnly tries every way to change the cluster that a visitor is looking at.
func (v *visitor) wantReadOnly() {
	v.t.Helper()
	for _, route := range []string{
		"POST /ui/pace", "POST /ui/step", "POST /ui/skip", "POST /ui/breaks", "POST /ui/rewind", "POST /ui/undo", "POST /ui/operate",
		"POST /ui/reset", "POST /ui/runs", "POST /ui/terminals", "DELETE /ui/terminals/1", "PUT /ui/file?name=a.txt", "DELETE /ui/file?name=notes.txt",
	} {
		method, path, _ := strings.Cut(route, " ")
		wantText(v.t, v.want(http.StatusForbidden, method, path, "{}"), "not yours")
	}
	v.want(http.StatusNotFound, "POST", "/ui/kubeconfigs", "")
	v.want(http.StatusNotFound, "GET", "/ui/file?name=.kube/config", "")
}

func wantTurnedAway(t *testing.T, conn *websocket.Conn) {
	t.Helper()
	for {
		if _, _, err := conn.ReadMessage(); websocket.IsCloseError(err, closeNotAllowed) {
			return
		} else if err != nil {
			t.Fatalf("the socket ended with %v", err)
		}
	}
}

func TestSharedRunIsFrozenCopiedAndRevoked(t *testing.T) {
	s := newSite(t, Options{})
	owner := s.hurriedGuest()
	feed, shell := owner.watch(""), owner.terminal()
	shell.run("echo theirs > notes.txt; kubectl run web --image=nginx", "created")
	feed.untilReady(1)
	token := strings.TrimSpace(shell.run("kubectl create token default"))
	var run runEntry
	if err := json.Unmarshal([]byte(owner.want(http.StatusCreated, "POST", "/ui/runs", `{"title": "<b>One</b> pod"}`)), &run); err != nil {
		t.Fatal(err)
	}
	shell.run("kubectl delete pod web; echo later > notes.txt", "deleted")
	s.restart()

	wantText(t, s.stranger().want(http.StatusOK, "GET", must(url.Parse(run.Link)).Path, ""), "&lt;b&gt;One&lt;/b&gt; pod")
	other := s.hurriedGuest()
	viewer := other.at(runPrefix + run.ID)
	replay := viewer.watch("")
	bound := replay.untilStep("scheduler", "Bind")
	if then := viewer.podsAt(bound.Seq); len(replay.ownPods("ready")) != 1 || !slices.Equal(then, []string{"web Pending"}) {
		t.Errorf("the run ends with %q, after %q", replay.ownPods("ready"), then)
	}
	wantText(t, viewer.want(http.StatusOK, "GET", fmt.Sprint("/ui/steps/", bound.Seq), ""), "+  nodeName: worker-")
	wantText(t, viewer.want(http.StatusOK, "GET", "/ui/file?name=notes.txt", ""), "theirs")
	viewer.wantReadOnly()

	own := other.terminal()
	own.run("echo mine > notes.txt")
	other.want(http.StatusNoContent, "POST", "/ui/runs/"+run.ID+"/copies", "")
	own.run("kubectl get pods; cat notes.txt copied/notes.txt", "Running", "mine\ntheirs\n")
	own.run("kubectl get pods --token="+token, "must be logged in")

	other.want(http.StatusNotFound, "DELETE", "/ui/runs/"+run.ID, "")
	wantText(t, owner.want(http.StatusOK, "GET", "/ui/runs", ""), run.Link)
	owner.want(http.StatusNoContent, "DELETE", "/ui/runs/"+run.ID, "")
	other.want(http.StatusNotFound, "GET", "/runs/"+run.ID, "")
	other.want(http.StatusNotFound, "POST", "/ui/runs/"+run.ID+"/copies", "")
	viewer.want(http.StatusNotFound, "GET", "/ui/moment", "")
	wantTurnedAway(t, replay.conn)
}

func TestRunsAreLimited(t *testing.T) {
	s := newSite(t, with(func(s *settings.Settings) { s.Runs, s.RunBytes = 2, 2<<20 }))
	v := s.guest()
	for _, name := range []string{"a.txt", "b.txt"} {
		v.want(http.StatusOK, "PUT", "/ui/file?name="+name, strings.Repeat("x", 1<<20))
	}
	wantText(t, v.want(http.StatusRequestEntityTooLarge, "POST", "/ui/runs", "{}"), "2 MiB")
	v.want(http.StatusNoContent, "DELETE", "/ui/file?name=a.txt", "")
	v.want(http.StatusBadRequest, "POST", "/ui/runs", fmt.Sprintf(`{"title": %q}`, strings.Repeat("é", runTitleMax+1)))
	v.want(http.StatusCreated, "POST", "/ui/runs", "{}")
	v.want(http.StatusCreated, "POST", "/ui/runs", "{}")
	wantText(t, v.want(http.StatusConflict, "POST", "/ui/runs", "{}"), "at most 2 links")
}

func (s *testSite) signedIn(name string, role database.Role) (*visitor, database.Account) {
	user, token, err := s.db.CreateUser(s.t.Context(), name, role)
	if err != nil {
		s.t.Fatal(err)
	}
	v := s.stranger()
	v.client.Jar.SetCookies(must(url.Parse("http://"+s.addr)), []*http.Cookie{{Name: site.SessionCookie, Value: token}})
	return v, must(s.db.Account(s.t.Context(), user.ID))
}

func TestInstructorWatchesAndPresents(t *testing.T) {
	s, ctx := newSite(t, Options{}), t.Context()
	instructor, teaching := s.signedIn("Instructor 1", database.Instructor)
	student, studying := s.signedIn("Student 1", database.Student)
	outsider, _ := s.signedIn("Instructor 2", database.Instructor)
	class := must(s.db.CreateClass(ctx, teaching.ID, "Class 1", time.UTC))
	assignment := database.Assignment{Kind: database.LessonAssignment, ContentID: firstLesson, Lesson: must(s.db.Lesson(ctx, firstLesson))}
	if err := errors.Join(s.db.Join(ctx, class, studying), s.db.Assign(ctx, class, assignment)); err != nil {
		t.Fatal(err)
	}
	watched := watchPrefix + studying.ID + "/" + firstLesson
	wantText(t, instructor.want(http.StatusNotFound, "GET", "/"+watched, ""), "no cluster for this lesson yet")

	inLesson := student.at("lesson/" + firstLesson)
	own, shell := inLesson.watch(""), inLesson.terminal()
	shell.run("echo before$((6*7)) | tee notes.txt", "before42")
	student.terminal().run("echo private", "private")
	wantText(t, instructor.want(http.StatusOK, "GET", "/"+watched, ""), "Student 1")
	outsider.want(http.StatusNotFound, "GET", "/"+watched, "")
	outsider.at(watched).want(http.StatusNotFound, "GET", "/ui/moment", "")
	wantTurnedAway(t, outsider.at(watched).dial("/ui/terminal"))
	wantTurnedAway(t, instructor.at(watchPrefix+studying.ID+"/../playground").dial("/ui/feed"))

	watching := instructor.at(watched)
	feed, over := watching.watch(""), watching.terminal()
	own.until("the student is told", func() bool { return slices.Equal(own.Audience.Watchers, []string{"Instructor 1"}) })
	watching.wantReadOnly()
	over.send(terminalRequest{Type: "lines", Text: "touch intruder", Number: 1})
	shell.run("kubectl create configmap live", "created")
	shell.send(terminalRequest{Type: "draft", Text: "kubectl get"})
	over.until("the typing shows", func() bool { return *over.Draft == "kubectl get" })
	wantText(t, over.screen, "before42", "configmap/live created")
	feed.untilStep("apiserver", "Write")
	_, _ = feed.conn.Close(), over.conn.Close()
	own.until("the student is told that nobody watches", func() bool { return len(own.Audience.Watchers) == 0 })
	shell.run("ls intruder", "No such file")

	following := student.at(presentationPrefix + class)
	student.want(http.StatusNotFound, "GET", "/presentations/"+class, "")
	presenter := instructor.watch("")
	instructor.terminal().run("echo shown$((6*7))", "shown42")
	if err := s.db.Present(ctx, class, database.Place{UserID: teaching.ID, Name: database.Playground}); err != nil {
		t.Fatal(err)
	}
	student.want(http.StatusOK, "GET", "/presentations/"+class, "")
	outsider.want(http.StatusNotFound, "GET", "/presentations/"+class, "")
	shown := following.watch("")
	wantText(t, following.terminal().screen, "shown42")
	following.wantReadOnly()
	presenter.until("the instructor is told", func() bool { return presenter.Audience.Following == 1 })
	if err := s.db.Present(ctx, class, database.Place{}); err != nil {
		t.Fatal(err)
	}
	wantTurnedAway(t, shown.conn)
}
