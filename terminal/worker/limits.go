package worker

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"glassplane/sim/share"
	"glassplane/terminal/wire"
)

// giveWayAfter is how much CPU a command may use at the same priority as everyone else's.
const giveWayAfter = time.Second

// limits hold a command to its CPU time and memory, by looking many times a second.
type limits struct {
	setup     wire.Setup
	bootBytes int64 // the program's own tables, which no command is charged for
	gaveWay   atomic.Bool
}

func newLimits(setup wire.Setup) (*limits, error) {
	debug.FreeOSMemory()
	l := &limits{setup: setup, bootBytes: memoryInUse()}
	// Each collection walks Kubernetes' tables, which are far larger than what a command leaves.
	debug.SetGCPercent(250)
	// Near the limit the collector works harder, so only memory that is needed can pass it.
	debug.SetMemoryLimit(l.bootBytes + setup.Memory)
	debug.SetMaxStack(int(min(setup.Memory/2, 1<<30)))
	return l, capAddressSpace(setup.Memory)
}

// watch calls exceeded, from another goroutine, if a limit is passed before stop is called.
func (l *limits) watch(exceeded func(error)) (stop func()) {
	done, start := make(chan struct{}), share.ProcessCPU()
	go func() {
		const busyPause, idlePause = 25 * time.Millisecond, 400 * time.Millisecond
		for pause, used := busyPause, time.Duration(0); ; {
			select {
			case <-done:
				return
			case <-time.After(pause):
			}
			// Looking costs CPU too, which would add up over a watch that waits all day.
			before := used
			if used = share.ProcessCPU() - start; used-before < pause/20 {
				pause = min(2*pause, idlePause)
			} else {
				pause = busyPause
			}
			if used > giveWayAfter {
				l.giveWay()
			}
			if memoryInUse() > l.bootBytes+l.setup.Memory {
				exceeded(l.setup.OverMemory())
			} else if used > l.setup.CPU {
				exceeded(wire.OverLimit("a command may use at most %v of CPU", l.setup.CPU))
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// giveWay lowers the worker's priority for good.
func (l *limits) giveWay() {
	if !l.gaveWay.Swap(true) {
		lowerPriority()
	}
}

// roomForAnother is false after a command that needed much memory, or left much behind.
func (l *limits) roomForAnother() bool {
	return readMetric("/gc/heap/live:bytes") < l.bootBytes+l.setup.Memory/8
}

func memoryInUse() int64 {
	return readMetric("/memory/classes/heap/objects:bytes") + readMetric("/memory/classes/heap/stacks:bytes")
}

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
