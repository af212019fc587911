package main

import (
	"os"
	"runtime/debug"
	"time"

	"glassplane/server"
)

// paceCollector collects garbage as seldom as memory allows, since each collection walks every cluster and slows all commands
// meanwhile. The limit gives way to what is live, up to twice heapBytesMax, so that a full server does not do nothing but collect.
func paceCollector(heapBytesMax int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(300)
	go func() {
		for ; ; time.Sleep(5 * time.Second) {
			debug.SetMemoryLimit(min(max(heapBytesMax*6/5, server.LiveHeapBytes()*3/2), 2*heapBytesMax))
		}
	}()
}
