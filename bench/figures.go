package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// size is in bytes.
type size int64

func (s size) String() string {
	if s < 1e6 {
		return fmt.Sprintf("%.0f kB", float64(s)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(s)/1e6)
}

func millis(span time.Duration) string { return fmt.Sprintf("%.1f ms", span.Seconds()*1000) }

func say(name, format string, args ...any) {
	fmt.Printf("  %-28s %s\n", name, fmt.Sprintf(format, args...))
}

func sayMemory(u usage) {
	say("memory (PSS)", "%v: the server %v, its workers %v", u.allMemory(), u.memory, u.childrenMemory)
}

// timings are how long things took, and why others failed. They are safe for concurrent use.
type timings struct {
	mu       sync.Mutex
	spans    []time.Duration
	failures map[string]int
}

func (t *timings) add(span time.Duration, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil {
		t.spans = append(t.spans, span)
		return
	}
	if t.failures == nil {
		t.failures = map[string]int{}
	}
	t.failures[err.Error()]++
}

// since records work that began then, and reports whether it succeeded.
func (t *timings) since(began time.Time, err error) bool {
	t.add(time.Since(began), err)
	return err == nil
}

func (t *timings) counts() (succeeded, failed int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, count := range t.failures {
		failed += count
	}
	return len(t.spans), failed
}

// percentile is by nearest rank, among those that succeeded.
func (t *timings) percentile(percent float64) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.spans) == 0 {
		return 0
	}
	slices.Sort(t.spans)
	return t.spans[int(math.Ceil(percent*float64(len(t.spans))/100))-1]
}

func (t *timings) say(name string) {
	const reasonsMax = 5
	succeeded, failed := t.counts()
	if succeeded+failed == 0 {
		say(name, "none")
		return
	}
	say(name, "median %s, p95 %s, p99 %s, longest %s; %d done, %d failed",
		millis(t.percentile(50)), millis(t.percentile(95)), millis(t.percentile(99)), millis(t.percentile(100)), succeeded, failed)
	t.mu.Lock()
	defer t.mu.Unlock()
	reasons := slices.SortedFunc(maps.Keys(t.failures), func(a, b string) int { return t.failures[b] - t.failures[a] })
	for _, reason := range reasons[:min(len(reasons), reasonsMax)] {
		say("", "%d × %s", t.failures[reason], reason)
	}
}

// each calls work for 0 to count-1, so many at a time, and stops at the first error.
func each(count, atOnce int, work func(i int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(max(atOnce, 1))
	for i := 0; i < count && failed.Err() == nil; i++ {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// sleep reports false if ctx has ended.
func sleep(ctx context.Context, span time.Duration) bool {
	select {
	case <-time.After(span):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
