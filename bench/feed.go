package main

import (
	"context"
	"encoding/json"
	"time"
)

// frame is what is needed here of a message of the feed. server/feed.go has the whole.
type frame struct {
	Past  bool
	Steps []struct {
		Seq  int64
		Time time.Time
	}
	Picture *struct {
		Pods []struct {
			Health string
			System bool
		}
	}
	Status *struct {
		Now           time.Time
		Pace, Problem string
		Busy          bool
	}
	Tasks []struct {
		ID   string
		Done bool
	}
}

// feed is what a page knows of its cluster.
type feed struct {
	socket
	drawn, busy bool
	readyPods   int
	done        map[string]bool
	problem     string
	seq         int64
	// steps and missed count those that arrived, and the gaps in their numbers.
	steps, missed int64

	// At the pace "real" a cluster's clock keeps up with the wall's, so a step's time says when it was due.
	// offset is the wall's lead, taken from the frame that came quickest. delays, if set, gets each step's lateness.
	offset    time.Duration
	hasOffset bool
	delays    *timings
}

// openFeed returns when the first picture has come.
func (s *student) openFeed(ctx context.Context) (*feed, error) {
	conn, err := s.dial(ctx, "/ui/feed")
	if err != nil {
		return nil, err
	}
	f := &feed{done: map[string]bool{}}
	f.listen(conn, f.hear)
	return f, f.until(ctx, func() bool { return f.drawn })
}

func (f *feed) hear(_ int, data []byte) error {
	arrived := time.Now()
	var next frame
	if err := json.Unmarshal(data, &next); err != nil {
		return err
	}
	if status := next.Status; status != nil {
		f.busy, f.problem = status.Busy, status.Problem
		if lead := arrived.Sub(status.Now); !f.hasOffset || lead < f.offset {
			f.offset = lead
		}
		f.hasOffset = status.Pace == "real"
	}
	for _, step := range next.Steps {
		if !next.Past && f.seq > 0 {
			f.missed += step.Seq - f.seq - 1
		}
		f.seq, f.steps = step.Seq, f.steps+1
		if f.hasOffset && f.delays != nil {
			f.delays.add(arrived.Sub(step.Time)-f.offset, nil)
		}
	}
	if next.Picture != nil {
		f.drawn, f.readyPods = true, 0
		for _, pod := range next.Picture.Pods {
			if !pod.System && pod.Health == "ready" {
				f.readyPods++
			}
		}
	}
	for _, task := range next.Tasks {
		f.done[task.ID] = task.Done
	}
	return nil
}

func (f *feed) untilReady(ctx context.Context, pods int) error {
	return f.until(ctx, func() bool { return f.readyPods == pods && !f.busy })
}

func (f *feed) warning() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.problem
}

// record starts the counts afresh.
func (f *feed) record(delays *timings) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.delays, f.steps, f.missed = delays, 0, 0
}

// tally also reports whether the socket has closed, or the page has been told of a problem.
func (f *feed) tally() (steps, missed int64, broken bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.steps, f.missed, f.err != nil || f.problem != ""
}
