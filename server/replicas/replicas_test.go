package replicas

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glassplane/server/database"
	"glassplane/server/database/databasetest"
)

// timeout is short so that tests of a death are quick, and they say nothing of how quick.
const timeout = 3 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// replica answers with its name and the request's body, at the holder of the lease that the path names.
type replica struct {
	*Member
	t    *testing.T
	name string
	// front is where visitors come, and back where the other replicas do.
	front, back *httptest.Server
	told        atomic.Int32
}

func start(t *testing.T, where, name string) *replica {
	db := must(database.Share(t.Context(), where))
	r := &replica{t: t, name: name}
	r.front, r.back = httptest.NewUnstartedServer(nil), httptest.NewUnstartedServer(nil)
	log := slog.New(slog.NewTextHandler(t.Output(), nil)).With("at", name)
	r.Member = must(Join(t.Context(), db, Options{Address: r.back.Listener.Addr().String(), Edition: name, Timeout: timeout, Log: log}))
	r.back.TLS, r.back.Config.ErrorLog = &tls.Config{GetConfigForClient: r.ConfigForClient}, slog.NewLogLogger(log.Handler(), slog.LevelDebug)
	handler := r.Receive(r, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		r.told.Add(1)
		w.WriteHeader(http.StatusNoContent)
	}))
	r.front.Config.Handler, r.back.Config.Handler = handler, handler
	r.front.Start()
	r.back.StartTLS()
	t.Cleanup(func() {
		r.Leave()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
		r.front.Close()
		r.back.Close()
	})
	return r
}

func (r *replica) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.URL.Path == "/asset" {
		if !r.AtOtherEdition(w, request) {
			fmt.Fprint(w, r.name, " ", isForwarded(request))
		}
		return
	}
	if err := r.AtHolder(w, request, request.URL.Path[1:], func(*Lease) error {
		body, err := io.ReadAll(request.Body)
		if isForwarded(request) && request.Header.Get("Expect") != "" {
			r.t.Error("the holder was left to answer Expect")
		}
		if fmt.Fprint(w, r.name, " ", len(body)); request.URL.RawQuery == "watch" {
			err = http.NewResponseController(w).Flush()
			<-request.Context().Done()
		}
		return err
	}); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func (r *replica) post(path string, bytes int) string {
	response := must(r.front.Client().Post(r.front.URL+path, "", strings.NewReader(strings.Repeat("x", bytes))))
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

func (r *replica) want(path string, bytes int, want string) {
	r.t.Helper()
	if got := r.post(path, bytes); got != want {
		r.t.Fatalf("%s at %s: got %q, want %q", path, r.name, got, want)
	}
}

func (r *replica) knows(others int) {
	r.t.Helper()
	eventually(r.t, fmt.Sprint(r.name, " knows of ", others), func() bool { known, away := r.Status(); return known == others && !away })
}

// stall stops the renewals and nothing else, as if the rest had gone on unaware.
func (r *replica) stall() (resume func()) {
	r.stop()
	r.renewing.Wait()
	return func() {
		var ctx context.Context
		ctx, r.stop = context.WithCancel(context.Background())
		r.renewing.Go(func() { r.keepRenewing(ctx) })
	}
}

func pair(t *testing.T) (a, b *replica) {
	t.Parallel()
	where := databasetest.Postgres(t)
	a, b = start(t, where, "a"), start(t, where, "b")
	a.knows(1)
	b.knows(1)
	return a, b
}

func TestARequestGoesToTheHolderUntilItLetsGo(t *testing.T) {
	a, b := pair(t)
	lease := must(a.Hold("x"))
	if _, err := b.Hold("x"); !errors.Is(err, ErrMoving) {
		t.Fatalf("a second replica's claim gave %v", err)
	}
	b.want("/x", 3, "a 3")
	b.want("/x", replayBytesMax+7, fmt.Sprint("a ", replayBytesMax+7))
	b.want("/y", 3, "b 3")
	lease.Release()
	eventually(t, "the lease passes on", func() bool { return b.post("/x", 3) == "b 3" })
	b.want("/asset", 0, "a true")
}

func TestRacingReplicasNeverHoldALeaseTogether(t *testing.T) {
	a, b := pair(t)
	var holding [2]atomic.Int32
	var racing sync.WaitGroup
	for racer := range 8 {
		racing.Go(func() {
			side := racer % 2
			for won := 0; won < 10 && !t.Failed(); time.Sleep(time.Duration(racer) * time.Millisecond) {
				lease, err := []*replica{a, b}[side].Hold("x")
				if errors.Is(err, ErrMoving) {
					continue
				}
				holding[side].Add(1)
				if err = errors.Join(err, lease.DB.SetAddress(t.Context(), "written")); err != nil || holding[1-side].Load() > 0 {
					t.Errorf("the write gave %v, and %d hold the lease elsewhere", err, holding[1-side].Load())
				}
				holding[side].Add(-1)
				lease.Release()
				won++
			}
		})
	}
	racing.Wait()
}

func TestAStalledReplicaCannotOverwriteItsSuccessor(t *testing.T) {
	a, b := pair(t)
	user, _, err := a.db.CreateUser(t.Context(), "", database.Guest)
	place := database.Place{UserID: must(user, err).ID, Name: database.Playground}
	stale, unused := must(a.Hold("x")), must(a.Hold("y"))
	watch := must(b.front.Client().Get(b.front.URL + "/x?watch"))
	defer watch.Body.Close()

	resume := a.stall()
	if _, err := io.ReadAll(watch.Body); err == nil {
		t.Error("the watch ended as if it were whole")
	}
	newer := must(b.Hold("x"))
	must(0, newer.DB.SaveCluster(t.Context(), place, database.Cluster{Snapshot: []byte("newer")}))
	newer.Release()
	for what, err := range map[string]error{
		"cluster":   stale.DB.SaveCluster(t.Context(), place, database.Cluster{Snapshot: []byte("stale")}),
		"files":     stale.DB.SaveFiles(t.Context(), place, map[string][]byte{"stale": nil}, nil),
		"history":   stale.DB.SaveHistory(t.Context(), place, []string{"stale"}),
		"terminals": stale.DB.SaveTerminals(t.Context(), place, nil),
		"task":      stale.DB.CompleteTask(t.Context(), user.ID, "lesson", "task"),
		"draft":     stale.DB.WriteDraft(t.Context(), "course", nil, nil),
		"restart":   stale.DB.RestartLesson(t.Context(), user.ID, "lesson"),
	} {
		if !errors.Is(err, database.ErrLeaseLost) {
			t.Errorf("the stale replica's write of the %s gave %v", what, err)
		}
	}
	if stale.Context().Err() == nil {
		t.Error("a refused write did not end the lease")
	}

	resume()
	<-unused.Context().Done()
	b.knows(1)
	a.want("/x", 0, "a 0")
	defer must(a.Hold("x")).Release()
	if err := stale.DB.SaveCluster(t.Context(), place, database.Cluster{Snapshot: []byte("stale")}); !errors.Is(err, database.ErrLeaseLost) {
		t.Errorf("once its replica had the lease again, the stale write gave %v", err)
	}
	if stored := must(b.db.Cluster(t.Context(), place)); string(stored.Snapshot) != "newer" {
		t.Errorf("the cluster is %q", stored.Snapshot)
	}
}

// The holder sees the forward hang up and ends its reply, and that ending may arrive before the connection has closed.
func TestAForwardThatIsCutShortNeverLooksWhole(t *testing.T) {
	a, b := pair(t)
	defer must(a.Hold("x")).Release()
	whole := 0
	for range 300 {
		watch := must(b.front.Client().Get(b.front.URL + "/x?watch"))
		for _, f := range b.forwarding() {
			f.cancel()
		}
		if _, err := io.ReadAll(watch.Body); err == nil {
			whole++
		}
		must(0, watch.Body.Close())
	}
	if whole > 0 {
		t.Errorf("%d watches ended as if they were whole", whole)
	}
}

func TestARequestWaitsOutADeadHolder(t *testing.T) {
	a, b := pair(t)
	must(a.Hold("x"))
	a.stall()
	a.back.Close()
	eventually(t, "the request is served with its body", func() bool { return b.post("/x", 5) == "b 5" })
}

func TestADrainingReplicaPassesEverythingOn(t *testing.T) {
	a, b := pair(t)
	kept, busy := must(a.Hold("kept")), must(a.Hold("busy"))
	kept.Keep()
	kept.Release()
	b.want("/kept", 0, "a 0")

	a.Drain()
	a.want("/kept", 1, "b 1")
	a.want("/new", 1, "b 1")
	if _, err := b.Hold("busy"); !errors.Is(err, ErrMoving) {
		t.Fatalf("a lease that is still in use passed on: %v", err)
	}
	must(0, busy.DB.SetAddress(t.Context(), "the last save"))
	time.AfterFunc(200*time.Millisecond, busy.Release)
	b.want("/busy", 2, "b 2")
}

func TestOnlyAReplicaIsTakenForOne(t *testing.T) {
	a, b := pair(t)
	foreign := start(t, databasetest.Postgres(t), "foreign")
	for name, config := range map[string]*tls.Config{
		"no certificate":         {ServerName: serverName, RootCAs: a.trust.client.RootCAs},
		"another installation's": {ServerName: serverName, RootCAs: a.trust.client.RootCAs, Certificates: foreign.trust.client.Certificates},
		"not trusting the other": foreign.trust.client,
	} {
		if response, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: config}}).Get(a.back.URL + "/x"); err == nil {
			t.Errorf("%s: got %s", name, response.Status)
		}
	}

	defer must(a.Hold("x")).Release()
	for _, header := range []http.Header{{}, {"Connection": {visitorHeader}}, {visitorHeader: {""}}, {visitorHeader: {"plain"}}, {"Expect": {"100-continue"}}} {
		request := must(http.NewRequest(http.MethodPost, b.front.URL+"/x", strings.NewReader("xx")))
		request.Header = header
		response := must(b.front.Client().Do(request))
		if body := must(io.ReadAll(response.Body)); string(body) != "a 2" || a.told.Load() != 0 {
			t.Errorf("with %v a visitor got %s %q", header, response.Status, body)
		}
	}
	if err := b.Tell(t.Context(), "x", "/x"); err != nil || a.told.Load() != 1 {
		t.Errorf("a replica's own word was heard %d times: %v", a.told.Load(), err)
	}
}

// silencer stands between replicas and PostgreSQL. While it is locked, it passes nothing on and closes nothing.
type silencer struct{ sync.RWMutex }

func (s *silencer) copy(to, from net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		s.RLock()
		_, _ = to.Write(buffer[:n])
		if s.RUnlock(); err != nil {
			return
		}
	}
}

func TestASilentDatabaseFailsWritesAndCostsNobodyALease(t *testing.T) {
	t.Parallel()
	var lines [2]silencer
	where := databasetest.Postgres(t)
	a, b := start(t, databasetest.Through(t, where, lines[0].copy), "a"), start(t, databasetest.Through(t, where, lines[1].copy), "b")
	lease := must(a.Hold("x"))
	b.knows(1)

	lines[0].Lock()
	lines[1].Lock()
	silent := time.Now()
	if err := lease.DB.SetAddress(t.Context(), "unsaved"); !database.IsAway(err) {
		t.Errorf("a write to a silent database gave %v", err)
	}
	time.Sleep(timeout - time.Since(silent)) // Both have now expired.
	lines[1].Unlock()
	b.knows(1)
	time.Sleep(timeout / renewals)
	lines[0].Unlock()
	a.knows(1)
	if err := lease.DB.SetAddress(t.Context(), "saved"); err != nil {
		t.Errorf("the replica that came back second: %v", err)
	}
}

func TestAReplicaThatAloneLosesTheDatabaseHearsOfIt(t *testing.T) {
	t.Parallel()
	var line silencer
	where := databasetest.Postgres(t)
	a, b := start(t, databasetest.Through(t, where, line.copy), "a"), start(t, where, "b")
	lease := must(a.Hold("x"))
	a.knows(1)
	line.Lock()
	eventually(t, "it knows that it is cut off", a.IsCutOff)
	if lease.Context().Err() == nil {
		t.Error("it keeps its lease")
	}
	b.want("/x", 0, "b 0")
	line.Unlock()
	eventually(t, "it is back", func() bool { return !a.IsCutOff() })
	b.knows(1)
}

func TestALoneServerKeepsOthersOutAndTakesOverAtOnce(t *testing.T) {
	t.Parallel()
	where, options := databasetest.Postgres(t), Options{Timeout: time.Hour, Log: slog.Default()}
	first := must(database.Own(t.Context(), where, 0))
	killed := must(Join(t.Context(), first, options))
	must(killed.Hold("x"))
	if _, err := database.Share(t.Context(), where); err == nil || !strings.Contains(err.Error(), "--replica-addr") {
		t.Errorf("a replica beside a lone server got %v", err)
	}
	killed.stop()
	killed.renewing.Wait()
	must(0, first.Close())

	var second *database.DB
	eventually(t, "PostgreSQL notices", func() (ok bool) { second, _ = database.Own(t.Context(), where, 0); return second != nil })
	defer second.Close()
	next := must(Join(t.Context(), second, options))
	must(next.Hold("x")).Release()
	next.Leave()
}
