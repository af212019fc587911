package network

import (
	"maps"
	"time"
)

const (
	// A script's first few requests with one outcome are traced, and then one in each interval.
	repeatsTraced  = 3
	repeatInterval = time.Minute
	// A run of repeats ends after this much quiet.
	runPause = 5 * time.Minute
	// These bound the state. Past them a client is not pinned, and a script's request is not traced.
	pinsMax = 2000
	runsMax = 500
)

// State is what the network itself keeps. Its zero value is ready for use.
type State struct {
	rules map[string][]Rule
	pins  map[pinKey]pin
	runs  map[runKey]run
}

// pin is the endpoint that session affinity keeps a client on. Each node has its own.
type pin struct {
	endpoint Endpoint
	until    time.Time
}

type pinKey struct {
	node, client, clusterIP string
	port                    int
}

// run is a series of requests from one sender to one place, with one outcome.
type run struct {
	count, untraced int
	traced, ends    time.Time
}

type runKey struct {
	from          Source
	host, outcome string
	port          int
}

// Copy returns an independent state.
func (s *State) Copy() State {
	return State{maps.Clone(s.rules), maps.Clone(s.pins), maps.Clone(s.runs)}
}

// Rules returns what was last programmed on a node, and false if nothing has been.
func (s *State) Rules(node string) ([]Rule, bool) {
	rules, programmed := s.rules[node]
	return rules, programmed
}

// Program replaces a node's rules. They must not be changed afterwards.
func (s *State) Program(node string, rules []Rule) { put(&s.rules, node, rules) }

// Wipe forgets a node, whose machine has been taken away.
func (s *State) Wipe(node string) { delete(s.rules, node) }

func (s *State) pin(key pinKey, p pin, now time.Time) {
	if _, known := s.pins[key]; !known && len(s.pins) >= pinsMax {
		if maps.DeleteFunc(s.pins, func(_ pinKey, old pin) bool { return old.until.Before(now) }); len(s.pins) >= pinsMax {
			return
		}
	}
	put(&s.pins, key, p)
}

// Count notes a request, and reports whether it is worth a step. If so, untraced is how many like
// it have gone by without one.
func (s *State) Count(from Source, request Request, outcome string, now time.Time) (untraced int, worth bool) {
	if request.Typed {
		return 0, true
	}
	key := runKey{from, request.Host, outcome, request.Port}
	r, known := s.runs[key]
	if !known && len(s.runs) >= runsMax {
		if maps.DeleteFunc(s.runs, func(_ runKey, old run) bool { return !old.ends.After(now) }); len(s.runs) >= runsMax {
			return 0, false
		}
	}
	if !r.ends.After(now) {
		r = run{}
	}
	r.count, r.ends = r.count+1, now.Add(runPause)
	if worth = r.count <= repeatsTraced || now.Sub(r.traced) >= repeatInterval; worth {
		untraced, r.untraced, r.traced = r.untraced, 0, now
	} else {
		r.untraced++
	}
	put(&s.runs, key, r)
	return untraced, worth
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
