package server

import (
	"context"
	"maps"
	"runtime/metrics"
	"slices"
	"time"
)

const (
	shedEvery = 5 * time.Second
	// shedPause spreads the work of telling every page how far back it can now go.
	shedPause = 5 * time.Millisecond
)

// LiveHeapBytes returns what the latest collection left.
func LiveHeapBytes() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// shedder returns a chore that has clusters forget their older steps while the live heap is past half its limit.
// History is what grows for as long as a class works, and a collection takes as long as the heap is large.
func (all *sandboxes) shedder(liveBytes func() int64) func(context.Context) error {
	var answered int64
	return func(ctx context.Context) error {
		live := liveBytes()
		if live <= all.settings.HeapBytes/2 || live == answered { // Only the next collection shows what was freed.
			return nil
		}
		answered = live
		all.mu.Lock()
		open := slices.Collect(maps.Values(all.open))
		all.mu.Unlock()
		for _, box := range open {
			select {
			case <-ctx.Done():
				return nil
			case <-box.loaded:
				if box.loadErr == nil && !box.isRun() && box.cluster.Shed() {
					all.meters.shed.Inc()
					time.Sleep(shedPause)
				}
			default:
			}
		}
		return nil
	}
}
