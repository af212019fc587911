package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim/share"
)

const (
	// rightEvery is how long a visitor may go on looking at what has been closed to them.
	rightEvery = 5 * time.Second
	// closeNotAllowed has the page load itself again, to be told why.
	closeNotAllowed = 4000
	messageBytesMax = 4 << 20
	// messageCost stands for the work of a message beside decoding it.
	messageCost = 50 * time.Microsecond
	// byteCost stands for sending, which cannot be timed because it may wait for the page.
	byteCost     = 5 * time.Nanosecond
	writeTimeout = 20 * time.Second
	pingEvery    = 25 * time.Second
	silenceMax   = 3 * pingEvery
)

// errSocketGone ends a handler whose browser has left or stopped reading. It is nobody's fault.
var errSocketGone = errors.New("the websocket is gone")

// socket is a websocket to one page. Any goroutine may send; one may receive.
type socket struct {
	conn    *websocket.Conn
	query   url.Values
	visit   visit
	share   share.Share
	writing sync.Mutex
}

// socket makes a route of a handler that talks to a page about its sandbox. When the handler's
// context ends the connection is closed, so that no read or write outlasts it.
func (s *Server) socket(serve func(context.Context, *sandbox, *socket) error) echo.HandlerFunc {
	upgrader := websocket.Upgrader{CheckOrigin: s.site.IsOwnOrigin}
	return func(c echo.Context) error {
		conn, err := upgrader.Upgrade(c.Response(), c.Request(), nil)
		if err != nil {
			return nil // Upgrade has answered.
		}
		defer func() { _ = conn.Close() }()
		conn.SetReadLimit(messageBytesMax)
		conn.SetPongHandler(func(string) error { return conn.SetReadDeadline(time.Now().Add(silenceMax)) })

		v, err := s.visitTo(c, placeOf(c).Name)
		if _, refused := errors.AsType[*echo.HTTPError](err); refused {
			hangUp(conn, closeNotAllowed, "")
			return nil
		} else if err == nil {
			err = s.serveSocket(c, &socket{conn: conn, query: c.QueryParams(), visit: v, share: s.shareOf(c)}, serve)
		}
		if err != nil && !errors.Is(err, errSocketGone) {
			// A browser hides the status of a refused handshake, but shows the reason for a close.
			_, sentence := s.site.Explain(err, c.Path())
			hangUp(conn, websocket.CloseTryAgainLater, sentence)
		}
		return nil
	}
}

func (s *Server) serveSocket(c echo.Context, socket *socket, serve func(context.Context, *sandbox, *socket) error) error {
	s.sandboxes.meters.sockets.Inc()
	defer s.sandboxes.meters.sockets.Dec()
	socket.share.Wait(c.Request().Context())
	// A page that has just been loaded knows neither the feed's epoch nor a terminal's life.
	if !socket.visit.readOnly && socket.query.Get("epoch") == "" && socket.query.Get("life") == "" {
		s.sandboxes.closeIfBroken(socket.visit.place)
	}
	return s.sandboxes.use(c.Request().Context(), socket.visit.place, func(box *sandbox) error {
		open, limit := &box.sockets, s.settings.Sockets
		if socket.visit.readOnly {
			open, limit = &box.visitingSockets, s.settings.Viewers
		}
		defer open.Add(-1)
		if int(open.Add(1)) > limit {
			return site.Refuse(http.StatusTooManyRequests, "This cluster is open in too many pages (the sandbox's limit is %d sockets).", limit)
		}
		var helpers sync.WaitGroup
		defer helpers.Wait()
		ctx, cancel := context.WithCancel(box.ctx)
		defer cancel()
		defer context.AfterFunc(ctx, func() { _ = socket.conn.Close() })()
		go keepAlive(ctx, socket.conn)
		if s.settings.ReplicaAddr != "" {
			go socket.beat(ctx, s.settings.ReplicaTimeout/2)
		}
		if socket.visit.readOnly {
			helpers.Go(func() {
				s.whileAllowed(ctx, c, socket)
				cancel()
			})
		}
		return serve(ctx, box, socket)
	})
}

// whileAllowed returns when a link is revoked, a presentation ends or a student leaves a class, or when ctx ends.
func (s *Server) whileAllowed(ctx context.Context, c echo.Context, socket *socket) {
	ticker := time.NewTicker(rightEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if v, err := s.visitTo(c, placeOf(c).Name); (err != nil || v != socket.visit) && !database.IsAway(err) {
			hangUp(socket.conn, closeNotAllowed, "")
			return
		}
	}
}

func hangUp(conn *websocket.Conn, code int, reason string) {
	const reasonBytesMax = 123
	reason = strings.ToValidUTF8(reason[:min(len(reason), reasonBytesMax)], "")
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason), time.Now().Add(time.Second)) // The page may have gone.
}

func keepAlive(ctx context.Context, conn *websocket.Conn) {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) // No pong ends the next read.
		}
	}
}

// beat tells the page how many milliseconds may pass before the next beat, which is a bare number. A page cannot see pings,
// and without beats it would wait for ever on a replica that has stalled or lost its power, when another could serve it.
func (s *socket) beat(ctx context.Context, every time.Duration) {
	for s.write(websocket.TextMessage, strconv.AppendInt(nil, (every*5/2).Milliseconds(), 10)) == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
	}
}

func (s *socket) send(message any) error {
	data, err := s.encode(message)
	if err != nil {
		return err
	}
	return s.write(websocket.TextMessage, data)
}

func (s *socket) encode(message any) ([]byte, error) {
	defer s.share.Turn()()
	defer s.share.Since(time.Now())
	return json.Marshal(message)
}

func (s *socket) write(kind int, data []byte) error {
	s.share.Spend(messageCost + time.Duration(len(data))*byteCost)
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) != nil || s.conn.WriteMessage(kind, data) != nil {
		_ = s.conn.Close() // So that the reader stops too.
		return errSocketGone
	}
	return nil
}

func (s *socket) receive(into any) error {
	s.share.Wait(context.Background())
	if s.conn.SetReadDeadline(time.Now().Add(silenceMax)) != nil {
		return errSocketGone
	}
	_, data, err := s.conn.ReadMessage()
	s.share.Spend(messageCost)
	defer s.share.Since(time.Now())
	if err != nil || json.Unmarshal(data, into) != nil {
		return errSocketGone
	}
	return nil
}
