//go:build unix

package share

import (
	"syscall"
	"time"
)

// ProcessCPU returns the CPU time that this process has used.
func ProcessCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
