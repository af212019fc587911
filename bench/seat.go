package main

import (
	"context"
	"math/rand/v2"
	"time"
)

// requestPatience is how long a page waits for a request that it can send again.
const requestPatience = 10 * time.Second

// seat is a student who works on through faults, with a page that reconnects by itself as web/src/socket.ts does.
type seat struct {
	*student
	every time.Duration
	work  func(context.Context) error
	// reconnected looks at what the page finds. An error has it connect once more.
	reconnected func(context.Context) error
	// calls are answered once the terminal has, with whether that took a new connection since the last.
	calls chan chan bool
	broke bool
}

func newSeat(s *student, every time.Duration, work, reconnected func(context.Context) error) *seat {
	s.client.Timeout = requestPatience
	return &seat{student: s, every: every, work: work, reconnected: reconnected, calls: make(chan chan bool)}
}

func (s *seat) stay(ctx context.Context) {
	for due := time.Now().Add(rand.N(s.every)); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-s.feed.closed:
			s.reconnect(ctx)
		case <-s.terminal.closed:
			s.reconnect(ctx)
		case <-time.After(time.Until(due)):
			_ = s.work(ctx) // The work counts its own failures, and a closed socket is seen above.
			for due.Before(time.Now()) {
				due = due.Add(s.every)
			}
		case answer := <-s.calls:
			for ctx.Err() == nil && (s.terminal.run(ctx, "echo here", "here") != nil || s.feed.isClosed()) {
				s.reconnect(ctx)
			}
			answer <- s.broke
			s.broke = false
		}
	}
}

func (s *seat) reconnect(ctx context.Context) {
	s.broke = true
	for pause := 200 * time.Millisecond; ; pause = min(2*pause, 4*time.Second) {
		if s.leave(); !sleep(ctx, pause/2+rand.N(pause)) || s.open(ctx) == nil && s.reconnected(ctx) == nil {
			return
		}
	}
}

// rollCall waits until every seat has a terminal that answers, and notes how long those who had lost theirs took since then.
func rollCall(ctx context.Context, seats []*seat, since time.Time, outages *timings) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errTooSlow)
	defer cancel()
	return each(len(seats), len(seats), func(i int) error {
		answer := make(chan bool, 1)
		for calls := seats[i].calls; ; {
			select {
			case calls <- answer:
				calls = nil
			case broke := <-answer:
				if broke {
					outages.since(since, nil)
				}
				return nil
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
	})
}
