package main

import (
	"os"
	"runtime/debug"
	"time"

	"glassplane/server"
)

// paceCollector collects garbage as seldom as memory allows, since each collection walks every cluster and slows all commands
// meanwhile. It sets a percentage and not a limit: at a limit, Go gives pages back only to fault them in again.
func paceCollector(heapBytesMax int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(2 * heapBytesMax)
	go func() {
		for set := 0; ; time.Sleep(time.Second) {
			if percent := garbagePercent(server.LiveHeapBytes(), heapBytesMax); percent != set {
				set = percent
				debug.SetGCPercent(percent)
			}
		}
	}()
}

// garbagePercent lets the heap grow to heapBytesMax, but leaves a full server room to do more than collect.
func garbagePercent(liveBytes, heapBytesMax int64) int {
	return int(min(max(100*heapBytesMax/max(liveBytes, 1)-100, 50), 300))
}
