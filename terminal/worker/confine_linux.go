package worker

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"

	"glassplane/terminal/wire"
)

// LandlockAvailable reports whether the kernel can confine both files and TCP (Linux 6.7).
func LandlockAvailable() bool {
	const firstWithTCP = 4
	abi, err := ll.LandlockGetABIVersion()
	return err == nil && abi >= firstWithTCP
}

// Confine leaves the process its scratch folder and the gateway's port, and no program to
// start. An older kernel enforces the part of that which it knows.
func Confine(setup wire.Setup) error {
	const plainFiles = ll.AccessFSReadFile | ll.AccessFSReadDir | ll.AccessFSWriteFile | ll.AccessFSTruncate |
		ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSRemoveFile | ll.AccessFSRemoveDir
	return landlock.V10.BestEffort().Restrict(landlock.PathAccess(plainFiles, setup.Dir), landlock.ConnectTCP(setup.Port))
}

// capAddressSpace has the kernel refuse an allocation so large that it would do harm before
// limits.watch next looks. The margin covers thread stacks and the heap's growth in large steps.
func capAddressSpace(memory int64) error {
	const margin = 256 << 20
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return nil // without /proc there is only limits.watch, as on other systems
	}
	var skip, dataPages int64
	if _, err := fmt.Sscan(string(statm), &skip, &skip, &skip, &skip, &skip, &dataPages); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, uint64(dataPages*int64(os.Getpagesize())+memory+margin))
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	return syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
}

// WakeSeldom lets the kernel end this process's sleeps up to a millisecond late.
// While any goroutine runs, Go's monitor thread otherwise wakes every 20 µs, which on a virtual
// machine is a tenth of the cost of work that comes in short pieces.
func WakeSeldom() {
	const slack = time.Millisecond
	_ = ll.AllThreadsPrctl(syscall.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0) // it only saves CPU
}
