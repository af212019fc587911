//go:build unix

package worker

import (
	"os"
	"syscall"
)

const nice = 10

// lowerPriority goes by a process group of the worker's own, because on Linux a process's priority is only that of one thread.
func lowerPriority() {
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, nice) // fails only if it is lower already
	}
}

// StartSlowly lowers the priority of a worker that has just been started, and that its first command will tell to give way.
func StartSlowly(pid int) {
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, pid, nice) // fails only if it is lower already
}

// polled returns a pipe that waits in Go's poller. A thread that waited in a read would hold up all goroutines for a while.
func polled(pipe *os.File) *os.File {
	fd := pipe.Fd()
	if syscall.SetNonblock(int(fd), true) != nil {
		return pipe
	}
	return os.NewFile(fd, pipe.Name())
}
