package worker

import (
	"os"
	"syscall"
)

func lowerPriority() {
	const belowNormal = 0x4000
	self, _ := syscall.GetCurrentProcess()
	_, _, _ = syscall.NewLazyDLL("kernel32.dll").NewProc("SetPriorityClass").Call(uintptr(self), belowNormal)
}

// StartSlowly leaves it to the worker to give way.
func StartSlowly(int) {}

func polled(pipe *os.File) *os.File { return pipe }
