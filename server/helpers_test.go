package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"glassplane/server/settings"
	"glassplane/server/view"
	"glassplane/terminal"
)

// patience is only ever waited out by a test that fails.
const patience = 60 * time.Second

const firstLesson = "life-of-an-apply"

var pool *terminal.Pool

func TestMain(m *testing.M) {
	terminal.RunWorkerIfAsked()
	var err error
	if pool, err = terminal.NewPool(terminal.Options{}); err != nil {
		panic(err)
	}
	code := m.Run()
	if err := pool.Close(); err != nil {
		panic(err)
	}
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

// testSite is a running server with a data folder of its own.
type testSite struct {
	*Server
	t       *testing.T
	options Options
	addr    string
	stop    func()
}

func with(change func(*settings.Settings)) Options {
	chosen := settings.Defaults()
	chosen.SpareCPUPercent = 1000 // On a loaded machine, everyone's work seems to take long.
	change(chosen)
	return Options{Settings: chosen}
}

func newSite(t *testing.T, options Options) *testSite {
	t.Parallel()
	return startSite(t, options)
}

func startSite(t *testing.T, options Options) *testSite {
	options.Settings = cmp.Or(options.Settings, with(func(*settings.Settings) {}).Settings)
	if options.Pool = pool; options.Settings.Data == settings.Defaults().Data {
		options.Settings.Data = t.TempDir()
	}
	options.Log = cmp.Or(options.Log, slog.New(slog.NewTextHandler(t.Output(), nil)))
	s := &testSite{t: t, options: options, addr: "127.0.0.1:0"}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

func (s *testSite) start() {
	listener := must(net.Listen("tcp", s.addr))
	if s.addr = listener.Addr().String(); s.options.Settings.ReplicaAddr != "" {
		s.options.Settings.ReplicaAddr = s.addr
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.Server = must(Open(ctx, s.options))
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx, smallBuffers{listener}) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			s.t.Errorf("stopping the server: %v", err)
		}
	})
}

// smallBuffers makes a client that does not read hold up the server's writes soon, and not megabytes later.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetWriteBuffer(16 << 10)
}

func (s *testSite) restart() {
	s.stop()
	s.start()
}

func (s *testSite) clustersInMemory() int {
	s.sandboxes.mu.Lock()
	defer s.sandboxes.mu.Unlock()
	return len(s.sandboxes.open)
}

// visitor is one browser: it has its own cookies.
type visitor struct {
	t      *testing.T
	site   *testSite
	client *http.Client
	header http.Header
	// place is added to every /ui/ request, as the page does.
	place string
}

func (s *testSite) stranger() *visitor {
	client := &http.Client{Jar: must(cookiejar.New(nil)), Transport: &http.Transport{DisableKeepAlives: true}}
	return &visitor{t: s.t, site: s, client: client, header: http.Header{"Origin": {"http://" + s.addr}}}
}

func (s *testSite) guest() *visitor {
	v := s.stranger()
	v.want(http.StatusNoContent, "POST", "/ui/session", "")
	return v
}

// hurriedGuest has a cluster whose steps are not slowed for the eye.
func (s *testSite) hurriedGuest() *visitor {
	v := s.guest()
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"pace": "fast"}`)
	return v
}

// at returns the same visitor, in the tab of another place.
func (v *visitor) at(place string) *visitor {
	tab := *v
	tab.place = place
	return &tab
}

func (v *visitor) inPlace(path string) string {
	if v.place == "" || !strings.HasPrefix(path, "/ui/") {
		return path
	}
	if !strings.Contains(path, "?") {
		path += "?"
	}
	return path + "&place=" + v.place
}

// hurriedStudent is a hurriedGuest in the first lesson.
func (s *testSite) hurriedStudent() *visitor {
	v := s.guest().at("lesson/" + firstLesson)
	v.want(http.StatusNoContent, "POST", "/ui/pace", `{"pace": "fast"}`)
	return v
}

func (v *visitor) do(method, path, body string) (*http.Response, string) {
	request := must(http.NewRequest(method, "http://"+v.site.addr+v.inPlace(path), strings.NewReader(body)))
	request.Header = v.header.Clone()
	response := must(v.client.Do(request))
	defer response.Body.Close()
	return response, string(must(io.ReadAll(response.Body)))
}

func (v *visitor) want(code int, method, path, body string) string {
	v.t.Helper()
	response, text := v.do(method, path, body)
	if response.StatusCode != code {
		v.t.Fatalf("%s %s: got %d %s, want %d", method, path, response.StatusCode, text, code)
	}
	return text
}

func (v *visitor) tryDial(path string) (*websocket.Conn, *http.Response, error) {
	conn, response, err := (&websocket.Dialer{Jar: v.client.Jar}).Dial("ws://"+v.site.addr+v.inPlace(path), v.header)
	if err == nil {
		v.t.Cleanup(func() { _ = conn.Close() })
		err = conn.SetReadDeadline(time.Now().Add(patience))
	}
	return conn, response, err
}

func (v *visitor) dial(path string) *websocket.Conn {
	v.t.Helper()
	conn, _, err := v.tryDial(path)
	if err != nil {
		v.t.Fatalf("dial %s: %v", path, err)
	}
	return conn
}

func readPastBeats(conn *websocket.Conn) (kind int, data []byte, err error) {
	for {
		if kind, data, err = conn.ReadMessage(); err != nil || kind != websocket.TextMessage || data[0] == '{' {
			return kind, data, err
		}
	}
}

// watcher holds what a page would know from its feed.
type watcher struct {
	t    *testing.T
	conn *websocket.Conn
	frame
}

func (v *visitor) watch(query string) *watcher {
	v.t.Helper()
	w := &watcher{t: v.t, conn: v.dial("/ui/feed?" + query)}
	w.until("the first picture comes", func() bool { return w.Picture != nil })
	return w
}

func (w *watcher) until(what string, holds func() bool) {
	w.t.Helper()
	for !holds() {
		var next frame
		_, data, err := readPastBeats(w.conn)
		if err == nil {
			err = json.Unmarshal(data, &next)
		}
		if err != nil {
			w.t.Fatalf("waiting until %s: %v", what, err)
		}
		if next.Epoch != w.Epoch {
			w.Steps = nil
		}
		w.Epoch, w.Steps = next.Epoch, append(w.Steps, next.Steps...)
		if next.Picture != nil {
			w.Picture = next.Picture
		}
		if next.Status != nil {
			w.Status = next.Status
		}
		if next.Files != nil {
			w.Files = next.Files
		}
		w.Audience, w.Terminals = cmp.Or(next.Audience, w.Audience), cmp.Or(next.Terminals, w.Terminals)
		if next.Tasks != nil {
			w.Tasks = next.Tasks
		}
	}
}

func (w *watcher) ownPods(health string) (names []string) {
	for _, pod := range w.Picture.Pods {
		if !pod.System && (health == "" || pod.Health == health) {
			names = append(names, pod.Name)
		}
	}
	return names
}

func (w *watcher) untilReady(pods int) {
	w.t.Helper()
	w.until("the pods are ready", func() bool { return len(w.ownPods("ready")) == pods })
}

func (w *watcher) untilStep(actor, action string) view.Step {
	w.t.Helper()
	index := -1
	w.until(actor+" makes a step "+action, func() bool {
		index = slices.IndexFunc(w.Steps, func(step view.Step) bool { return step.Actor == actor && step.Action == action })
		return index >= 0
	})
	return w.Steps[index]
}

// terminalPage is a page's end of a terminal. It holds what the page would know.
type terminalPage struct {
	t        *testing.T
	conn     *websocket.Conn
	numbered int
	history  []string
	screen   string
	terminalEvent
}

func (v *visitor) terminal() *terminalPage {
	v.t.Helper()
	return v.terminalAt("number=1")
}

func (v *visitor) anotherTerminal() *terminalPage {
	v.t.Helper()
	reply := v.want(http.StatusCreated, "POST", "/ui/terminals", `{"from": 1}`)
	return v.terminalAt("number=" + strings.Trim(reply, "{}\"number:\n"))
}

func (v *visitor) terminalAt(query string) *terminalPage {
	v.t.Helper()
	p := &terminalPage{t: v.t, conn: v.dial("/ui/terminal?" + query)}
	p.until("the terminal says what it is doing", func() bool { return p.State != nil })
	return p
}

func (p *terminalPage) send(request terminalRequest) {
	p.t.Helper()
	if err := p.conn.WriteJSON(request); err != nil {
		p.t.Fatal(err)
	}
}

func (p *terminalPage) until(what string, holds func() bool) {
	p.t.Helper()
	for !holds() {
		kind, data, err := readPastBeats(p.conn)
		if err != nil {
			p.t.Fatalf("waiting until %s, in the state %+v after %q: %v", what, p.State, p.screen[max(len(p.screen)-500, 0):], err)
		}
		if kind == websocket.BinaryMessage {
			p.screen, p.Offset = p.screen+string(data), p.Offset+int64(len(data))
			p.send(terminalRequest{Type: "shown", Bytes: len(data)})
			continue
		}
		var event terminalEvent
		if err := json.Unmarshal(data, &event); err != nil {
			p.t.Fatal(err)
		}
		if event.Life != "" {
			p.Life, p.Offset = event.Life, event.Offset
		}
		p.history, p.Closed = append(p.history, event.History...), event.Closed
		p.State, p.Draft = cmp.Or(event.State, p.State), cmp.Or(event.Draft, p.Draft)
		p.Edit, p.Completion = cmp.Or(event.Edit, p.Edit), cmp.Or(event.Completion, p.Completion)
	}
}

var echoed = regexp.MustCompile("\x1b\\[1;34m.*\n")

// ask gives input, waits until the terminal is in a mode, and returns the output without the echo.
func (p *terminalPage) ask(kind, text, mode string) string {
	p.t.Helper()
	before := len(p.screen)
	p.numbered++
	p.send(terminalRequest{Type: kind, Text: text, Number: p.numbered})
	p.until(fmt.Sprintf("%s %.200q leads to %s", kind, text, mode), func() bool { return p.State.Heard == p.numbered && p.State.Mode == mode })
	return echoed.ReplaceAllString(p.screen[before:], "")
}

func (p *terminalPage) run(script string, parts ...string) string {
	p.t.Helper()
	output := p.ask("lines", script, "prompt")
	wantText(p.t, output, parts...)
	return output
}
