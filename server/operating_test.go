package server

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glassplane/server/settings"
)

func TestAFullDiskIsExplainedAndLosesNothingSaved(t *testing.T) {
	s := newSite(t, Options{})
	const credentials = "name=Student+1&login=student1&password=a+long+password"
	v, elsewhere := s.guest(), s.guest()
	v.header.Set("Content-Type", "application/x-www-form-urlencoded")
	elsewhere.header = v.header
	elsewhere.want(http.StatusOK, "POST", "/sign-up", credentials)
	v.want(http.StatusOK, "PUT", "/ui/file?name=before", "saved in time")
	s.stop()
	s.settings.DatabaseBytes = must(os.Stat(filepath.Join(s.settings.Data, "glassplane.db"))).Size() + 1<<20
	s.start()

	page := v.watch("")
	wantText(t, v.want(http.StatusInsufficientStorage, "PUT", "/ui/file?name=large", strings.Repeat(rand.Text(), 100_000)), "disk is full")
	page.until("the page is told", func() bool { return strings.Contains(page.Status.Problem, "not saved yet") })
	v.want(http.StatusOK, "GET", "/readyz", "")
	v.terminal().run("kubectl create configmap meanwhile", "created", "not saved yet")
	wantText(t, v.want(http.StatusServiceUnavailable, "POST", "/sign-in", credentials), "signing in would lose it")
	v.want(http.StatusNoContent, "DELETE", "/ui/file?name=large", "")
	page.until("saving works again", func() bool { return page.Status.Problem == "" })

	s.restart()
	v.terminal().run("cat before; kubectl get configmap meanwhile -o name", "saved in time", "configmap/meanwhile")
}

func TestMetricsCountAndAreNotOnThePublicPort(t *testing.T) {
	s := newSite(t, Options{})
	v := s.guest()
	v.terminal().run("kubectl get nodes", "worker-1")
	v.want(http.StatusNotFound, "GET", "/metrics", "")
	v.want(http.StatusNotFound, "GET", "/debug/pprof/", "")
	reply := httptest.NewRecorder()
	s.Metrics().ServeHTTP(reply, httptest.NewRequest("GET", "/metrics", nil))
	wantText(t, reply.Body.String(), "glassplane_clusters 1\n", "glassplane_sockets 1\n", "glassplane_command_seconds_count 1\n",
		"glassplane_save_seconds_count", "glassplane_workers", "go_goroutines", "go_memstats_heap_inuse_bytes")
}

func TestTheLogHoldsNoSecret(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "log")))
	defer file.Close()
	options := with(func(*settings.Settings) {})
	options.Log = slog.New(slog.NewJSONHandler(file, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s := newSite(t, options)
	v := s.guest()
	config := v.kubeconfig()
	must(0, listPods(t, withToken(config, config.BearerToken)))
	invitation := strings.TrimPrefix(must(s.Announce(t.Context(), "")), "/invitations/")
	v.want(http.StatusOK, "GET", "/invitations/"+invitation, "")
	secret := rand.Text()
	for _, path := range []string{"/reset/%s", "/runs/%s", "/join/%s", "/nowhere/%s", "/oidc/callback?code=%s", "/ui/etcd?place=run/%s", "/clusters/%s/api"} {
		v.do("GET", fmt.Sprintf(path, secret), "")
	}
	v.do("POST", "/sign-in", "login=student1&password="+secret)
	v.terminal().run("echo " + secret)
	s.stop()

	log := string(must(os.ReadFile(file.Name())))
	wantText(t, log, `"route":"/invitations/:token"`)
	for _, each := range []string{secret, invitation, v.session(), config.BearerToken} {
		if strings.Contains(log, each) {
			t.Errorf("%s is in the log:\n%s", each, log)
		}
	}
}
