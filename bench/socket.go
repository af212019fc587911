package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// socket is a websocket that is read all the time, as a page's is. Its mutex guards what has been heard.
type socket struct {
	conn       *websocket.Conn
	writing    sync.Mutex
	closed     chan struct{}
	silenceMax time.Duration

	mu      sync.Mutex
	changed chan struct{}
	err     error
}

// listen calls hear, with the mutex held, for each message until the socket closes.
func (s *socket) listen(conn *websocket.Conn, hear func(kind int, data []byte) error) {
	s.conn, s.changed, s.closed = conn, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(s.closed)
		for open := true; open; {
			kind, data, err := s.read()
			s.mu.Lock()
			if err == nil {
				err = hear(kind, data)
			}
			if open = err == nil; !open {
				s.err = fmt.Errorf("the socket closed: %w", err)
			}
			close(s.changed)
			s.changed = make(chan struct{})
			s.mu.Unlock()
		}
	}()
}

// read passes over a replica's beats, and gives up on one that has been silent for as long as they allow.
func (s *socket) read() (kind int, data []byte, err error) {
	for {
		if s.silenceMax > 0 {
			_ = s.conn.SetReadDeadline(time.Now().Add(s.silenceMax)) // If it is closed, the read says so.
		}
		if kind, data, err = s.conn.ReadMessage(); err != nil || kind != websocket.TextMessage || data[0] == '{' {
			return kind, data, err
		}
		s.silenceMax = time.Duration(number(string(data))) * time.Millisecond
	}
}

func (s *socket) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err != nil
}

// until waits for a condition, which is asked with the mutex held.
func (s *socket) until(ctx context.Context, holds func() bool) error {
	for late := time.After(patience); ; {
		s.mu.Lock()
		held, changed, err := holds(), s.changed, s.err
		s.mu.Unlock()
		if held {
			return nil
		} else if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-late:
			return errTooSlow
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *socket) send(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.conn.WriteJSON(message)
}

func (s *socket) close() { _ = s.conn.Close() }
