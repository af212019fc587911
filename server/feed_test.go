package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glassplane/lessons"
	"glassplane/server/view"
	"glassplane/sim"
	"glassplane/sim/trace"
)

func wantUnbroken(t *testing.T, steps []view.Step) {
	t.Helper()
	for i, step := range steps {
		if want := steps[0].Seq + int64(i); step.Seq != want {
			t.Fatalf("got step %d where %d belongs", step.Seq, want)
		}
	}
}

func TestPictureAndStepsFollowAnApply(t *testing.T) {
	v := newSite(t, Options{}).hurriedStudent()
	feed := v.watch("")
	v.terminal().run("kubectl apply -f deployment.yaml", "created")
	feed.until("the first task is done", func() bool { return feed.Tasks[0].Done })
	feed.untilReady(3)
	wantUnbroken(t, feed.Steps)

	var requested int64
	for _, node := range feed.Picture.Nodes {
		requested += node.MilliCPU.Requested
	}
	web := feed.Picture.Workloads[slices.IndexFunc(feed.Picture.Workloads, func(w view.Workload) bool { return !w.System })]
	service := feed.Picture.Services[slices.IndexFunc(feed.Picture.Services, func(s view.Service) bool { return !s.System })]
	if web.Desired != 3 || web.Ready != 3 || len(web.Owns) != 1 || len(web.Owns[0].Pods) != 3 || len(service.Endpoints) != 3 || requested < 750 {
		t.Errorf("the picture has %+v, %+v and requests of %dm", web, service, requested)
	}

	detail := func(step view.Step) string {
		return v.want(http.StatusOK, "GET", fmt.Sprint("/ui/steps/", step.Seq), "")
	}
	wantText(t, detail(feed.untilStep("kubectl", "Request")), `"method":"POST"`, "readinessProbe")
	wantText(t, detail(feed.untilStep("scheduler", "Bind")), `"filteredBy":"TaintToleration"`, `"+  nodeName: worker-`)
}

func TestAPictureDrawnAgainIsAsAFreshOneAndSentOnlyIfItDiffers(t *testing.T) {
	text := func(picture view.Picture) string {
		picture.Revision = 0
		return string(must(json.Marshal(picture)))
	}
	cluster, painter := sim.New(sim.Options{Seed: 1}), view.Painter{}
	last, spared := must(painter.PictureOf(cluster.Store())), 0
	for _, replicas := range []string{"replicas: 3", "replicas: 1"} {
		if err := cluster.Apply(strings.Replace(must(lessons.Playground()).Files["deployment.yaml"], "replicas: 3", replicas, 1)); err != nil {
			t.Fatal(err)
		}
		for end := cluster.Now().Add(time.Minute); cluster.Now().Before(end); {
			if cluster.Step() == nil {
				cluster.AdvanceTo(cluster.Now().Add(time.Second))
				continue
			}
			picture, fresh := must(painter.PictureOf(cluster.Store())), must(view.PictureOf(cluster.Store()))
			if text(*picture) != text(*fresh) || picture.Shows(last) != (text(*picture) == text(*last)) {
				t.Fatalf("after %s\nit drew %s\nand afresh %s", text(*last), text(*picture), text(*fresh))
			}
			if picture.Shows(last) && picture.Revision != last.Revision {
				spared++
			}
			last = picture
		}
	}
	if spared == 0 {
		t.Error("every write changed the picture")
	}
}

func TestRefusalStopsAtItsStage(t *testing.T) {
	v := newSite(t, Options{}).guest().at("lesson/" + firstLesson)
	v.terminal().run("kubectl apply -f cache.yaml", "invalid")
	call := v.watch("").untilStep("apiserver", "Refuse").Call
	if !call.Refused || call.Code != 422 || call.Stages[len(call.Stages)-1] != trace.Validation {
		t.Errorf("got %+v", call)
	}
}

func TestReconnectMissesNoStep(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	first := v.watch("")
	shell := v.terminal()
	shell.run("kubectl create configmap before", "created")
	first.untilStep("apiserver", "Write")
	_ = first.conn.Close()

	shell.run("kubectl apply -f deployment.yaml", "created")
	second := v.watch(fmt.Sprintf("epoch=%s&after=%d", first.Epoch, first.Steps[len(first.Steps)-1].Seq))
	second.untilReady(3)
	second.untilStep("scheduler", "Bind")
	wantUnbroken(t, append(first.Steps, second.Steps...))
}

func TestBrowserThatStopsReadingStallsNothing(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	v.watch("") // Never read again.
	flooded := v.anotherTerminal()
	flooded.send(terminalRequest{Type: "run", Text: "while true; do kubectl get clusterroles -o yaml; done"})

	attentive := v.watch("")
	v.terminal().run("kubectl create deployment many --image=nginx --replicas=60", "created")
	attentive.untilReady(60)
	wantUnbroken(t, attentive.Steps)
}

func TestPauseAndSingleStep(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"paused": true}`)
	v.terminal().run("kubectl create deployment web --image=nginx; kubectl get replicasets", "created", "No resources found")
	paused := v.watch("")
	if !paused.Status.Paused || !paused.Status.Busy || paused.Status.Pace != "fast" {
		t.Errorf("the status is %+v", paused.Status)
	}

	v.want(http.StatusNoContent, "POST", "/ui/step", "")
	if made := v.watch("").Steps[len(paused.Steps):]; len(made) != 1 || made[0].Actor != "deployment-controller" {
		t.Errorf("one press made the steps %+v", made)
	}
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"paused": false}`)
	paused.untilReady(1)
}

func TestResetKeepsFilesAndScrollback(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	before := v.watch("")
	v.terminal().run("echo mine > mine.txt; kubectl apply -f deployment.yaml", "created")
	before.untilReady(3)
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"paused": true}`)

	v.want(http.StatusNoContent, "POST", "/ui/reset", "")
	after := v.watch("")
	if after.Epoch == before.Epoch || after.Picture.Revision <= before.Picture.Revision || len(after.ownPods("")) > 0 || after.Status.Paused {
		t.Errorf("after the reset the revision is %d, with pods %v and %+v", after.Picture.Revision, after.ownPods(""), after.Status)
	}
	shell := v.terminal()
	wantText(t, shell.screen, "deployment.apps/web created")
	shell.run("cat mine.txt; kubectl get deployments", "mine", "No resources found")
}

func TestStoppedSchedulerLeavesPodsWaiting(t *testing.T) {
	v := newSite(t, Options{}).hurriedGuest()
	feed := v.watch("")
	v.want(http.StatusNoContent, "POST", "/ui/operate", `{"verb": "stop", "target": "scheduler"}`)
	feed.until("the scheduler is stopped", func() bool { return slices.Equal(feed.Status.Stopped, []string{"scheduler"}) })
	v.terminal().run("kubectl run waiting --image=nginx; sleep 10; kubectl get pods", "Pending")
	v.want(http.StatusNoContent, "POST", "/ui/operate", `{"verb": "start", "target": "scheduler"}`)
	feed.untilReady(1)
}

func TestEtcdShowsASecretUntilItIsEncrypted(t *testing.T) {
	v := newSite(t, Options{}).guest()
	stored := func(name string) (listing etcdListing) {
		v.terminal().run("kubectl create secret generic "+name+" --from-literal=password=hunter2", "created")
		reply := v.want(http.StatusOK, "GET", "/ui/etcd?filter=secrets/default&key=/registry/secrets/default/"+name, "")
		if err := json.Unmarshal([]byte(reply), &listing); err != nil {
			t.Fatal(err)
		}
		return listing
	}
	wantText(t, string(stored("plain").Value.Start), "hunter2")
	v.want(http.StatusNoContent, "POST", "/ui/operate", `{"verb": "start", "target": "encryption"}`)
	listing := stored("sealed")
	if strings.Contains(string(listing.Value.Start), "hunter2") || listing.Matches != 2 || !listing.Keys[0].Encrypted || listing.Keys[1].Encrypted {
		t.Errorf("got the keys %+v and the value %q", listing.Keys, listing.Value.Start)
	}
}
