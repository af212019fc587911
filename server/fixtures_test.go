package server

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"glassplane/server/database"
	"glassplane/server/settings"
	"glassplane/server/site"
)

var writeFixture = flag.Bool("write-fixture", false, "add a database of the current schema to testdata/databases")

// fixture holds the keys to a stored database. Its one guest applied deployment.yaml and edited it in the
// playground, did the first lesson's first task, answered a question and made a kubeconfig.
type fixture struct {
	Session    string `json:"session"`
	Kubeconfig string `json:"kubeconfig"`
	Question   string `json:"question"`
}

func (v *visitor) session() string {
	return v.client.Jar.Cookies(&url.URL{Scheme: "http", Host: v.site.addr})[0].Value
}

func TestEveryReleasedDatabaseOpensWhole(t *testing.T) {
	stored := must(filepath.Glob("testdata/databases/schema-*.db.gz"))
	if current := fmt.Sprintf("testdata/databases/schema-%d.db.gz", database.Schema()); !slices.Contains(stored, filepath.FromSlash(current)) {
		t.Fatalf("there is no %s: run go test ./server -run BackupOfARunning -write-fixture", current)
	}
	for _, path := range stored {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var keys fixture
			if err := json.Unmarshal(must(os.ReadFile(strings.TrimSuffix(path, ".db.gz")+".json")), &keys); err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(t.TempDir(), "backup.db")
			content := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
			if err := os.WriteFile(file, content, 0o600); err != nil {
				t.Fatal(err)
			}
			wantWhole(t, newSite(t, with(func(s *settings.Settings) {
				s.Data, s.GuestLifetime = t.TempDir(), 100*365*24*time.Hour
				must(database.Restore(t.Context(), s.Data, file))
			})), keys)
		})
	}
}

func wantWhole(t *testing.T, s *testSite, keys fixture) {
	v := s.stranger()
	v.client.Jar.SetCookies(&url.URL{Scheme: "http", Host: s.addr}, []*http.Cookie{{Name: site.SessionCookie, Value: keys.Session}})
	v.watch("").untilReady(3)
	shell := v.terminal()
	wantText(t, strings.Join(shell.history, "\n"), "kubectl apply -f deployment.yaml")
	shell.run("cat deployment.yaml; kubectl get deployment web", "# Edited.", "3/3")

	page := v.at("lesson/" + firstLesson).watch("")
	if page.until("the tasks come", func() bool { return len(page.Tasks) > 0 }); !page.Tasks[0].Done {
		t.Errorf("the tasks are %v", page.Tasks)
	}
	if !must(s.db.HasSeenKey(t.Context(), must(s.db.SessionUser(t.Context(), keys.Session)).ID, keys.Question)) {
		t.Error("the answer is gone")
	}

	config := must(clientcmd.RESTConfigFromKubeConfig([]byte(keys.Kubeconfig)))
	config.Host = "https://" + s.addr
	if err := listPods(t, withToken(config, config.BearerToken)); err != nil {
		t.Errorf("the kubeconfig: %v", err)
	}
}

func TestBackupOfARunningServerRestoresWhole(t *testing.T) {
	s := newSite(t, Options{})
	v := s.hurriedGuest()
	v.terminal().run("kubectl apply -f deployment.yaml && echo '# Edited.' >> deployment.yaml", "created")
	lesson := v.at("lesson/" + firstLesson)
	lesson.want(http.StatusNoContent, "POST", "/ui/pace", `{"pace": "fast"}`)
	lesson.terminal().run("kubectl apply -f deployment.yaml", "created")
	page := lesson.watch("")
	page.until("the first task is done", func() bool { return len(page.Tasks) > 0 && page.Tasks[0].Done })
	v.watch("").untilReady(3)
	keys := fixture{
		Session:    v.session(),
		Kubeconfig: v.want(http.StatusCreated, "POST", "/ui/kubeconfigs", ""),
		Question:   must(s.db.Lesson(t.Context(), firstLesson)).Quiz[0],
	}
	s.sandboxes.evict(must(s.db.SessionUser(t.Context(), keys.Session)).ID, true) // Which saves at once.
	v.want(http.StatusOK, "POST", "/ui/answers", fmt.Sprintf(`{"lesson": %q, "question": %q, "places": [1]}`, firstLesson, keys.Question))

	file := filepath.Join(t.TempDir(), "backup.db")
	if err := database.Backup(t.Context(), s.settings.Data, file); err != nil {
		t.Fatal(err)
	}
	v.terminal().run("rm deployment.yaml; kubectl delete deployment web", "deleted")
	s.stop()
	must(database.Restore(t.Context(), s.settings.Data, file))
	s.start()
	if wantWhole(t, s, keys); *writeFixture && !t.Failed() {
		storeFixture(t, file, keys)
	}
}

// storeFixture leaves out most of the built-in course, which a server stores again when the digest differs.
func storeFixture(t *testing.T, file string, keys fixture) {
	db := must(sql.Open("sqlite", file))
	must(db.Exec(`
		UPDATE courses SET digest = '';
		DELETE FROM lessons WHERE id NOT IN (SELECT lesson_id FROM lesson_visits);
		DELETE FROM lesson_versions WHERE lesson_id NOT IN (SELECT lesson_id FROM lesson_visits);
		DELETE FROM questions WHERE id NOT IN (SELECT question_id FROM answers);
		VACUUM`))
	must(0, db.Close())

	var zipped bytes.Buffer
	writer := must(gzip.NewWriterLevel(&zipped, gzip.BestCompression))
	must(writer.Write(must(os.ReadFile(file))))
	must(0, writer.Close())
	name := fmt.Sprintf("testdata/databases/schema-%d", database.Schema())
	must(0, os.WriteFile(name+".db.gz", zipped.Bytes(), 0o644))
	must(0, os.WriteFile(name+".json", append(must(json.MarshalIndent(keys, "", "  ")), '\n'), 0o644))
	t.Logf("wrote %s.db.gz", name)
}
