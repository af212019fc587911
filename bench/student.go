package main

import (
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	playground = "playground"
	lessonID   = "life-of-an-apply"
	lesson     = "lesson/" + lessonID
	// patience is how long anything may take before it counts as dropped.
	patience = 2 * time.Minute
)

// student is one browser, with its own cookies and connections, on one page.
type student struct {
	server *server
	place  string
	client *http.Client
	// feed and terminal are set by open.
	feed     *feed
	terminal *terminal
}

func (s *server) student(place string) *student {
	jar, _ := cookiejar.New(nil) // It never fails.
	return &student{server: s, place: place, client: &http.Client{Jar: jar, Transport: &http.Transport{}, Timeout: patience}}
}

func (s *student) url(scheme, path string) string {
	if strings.HasPrefix(path, "/ui/") {
		joiner := "?"
		if strings.Contains(path, "?") {
			joiner = "&"
		}
		path += joiner + "place=" + url.QueryEscape(s.place)
	}
	return scheme + "://" + s.server.addr + path
}

func (s *student) header() http.Header { return http.Header{"Origin": {"http://" + s.server.addr}} }

func (s *student) request(ctx context.Context, method, path, body string) (endedAt string, reply []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url("http", path), strings.NewReader(body))
	if err != nil {
		return "", nil, err
	}
	request.Header = s.header()
	return exchange(s.client, request)
}

func (s *student) do(ctx context.Context, method, path, body string) error {
	_, _, err := s.request(ctx, method, path, body)
	return err
}

func (s *student) dial(ctx context.Context, path string) (*websocket.Conn, error) {
	dialer := websocket.Dialer{Jar: s.client.Jar, HandshakeTimeout: 2 * s.client.Timeout}
	conn, _, err := dialer.DialContext(ctx, s.url("ws", path), s.header())
	return conn, err
}

// open does what the page's script does, and returns when the cluster is drawn and there is a prompt.
func (s *student) open(ctx context.Context) error {
	if err := s.do(ctx, http.MethodPost, "/ui/session", ""); err != nil {
		return err
	}
	feed, err := s.openFeed(ctx)
	if err != nil {
		return err
	}
	terminal, err := s.openTerminal(ctx, 1)
	if err != nil {
		feed.close()
		return err
	}
	s.feed, s.terminal = feed, terminal
	return nil
}

func (s *student) sessionToken() string {
	return s.client.Jar.Cookies(&url.URL{Scheme: "http", Host: s.server.addr})[0].Value
}

func (s *student) leave() {
	if s.feed != nil {
		s.feed.close()
	}
	if s.terminal != nil {
		s.terminal.close()
	}
	s.client.CloseIdleConnections()
}

func (s *student) setPace(ctx context.Context, pace string) error {
	return s.do(ctx, http.MethodPost, "/ui/pace", `{"pace": "`+pace+`"}`)
}

func (s *student) saveFile(ctx context.Context, name, text string) error {
	return s.do(ctx, http.MethodPut, "/ui/file?name="+name, text)
}

var errTooSlow = errors.New("no answer within " + patience.String())
