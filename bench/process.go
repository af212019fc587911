package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of CPU time in /proc.
const tick = 10 * time.Millisecond

// process is a program that was started here.
type process struct {
	command *exec.Cmd
	pid     int
	exited  chan struct{}
	err     error
}

func startProcess(command *exec.Cmd) (*process, error) {
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command: command, pid: command.Process.Pid, exited: make(chan struct{})}
	go func() {
		p.err = command.Wait()
		close(p.exited)
	}()
	return p, nil
}

// await asks until the program is ready.
func (p *process) await(ctx context.Context, ready func() bool) error {
	for !ready() {
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended before it was ready: %v", p.command.Path, p.command.ProcessState)
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

// stop returns how the program exited.
func (p *process) stop(signal os.Signal) error {
	_ = p.command.Process.Signal(signal) // It may have exited.
	<-p.exited
	return p.err
}

// usage is what a process has taken, and what those that it started have.
type usage struct {
	cpu, childrenCPU       time.Duration
	memory, childrenMemory size
}

func (u usage) allCPU() time.Duration { return u.cpu + u.childrenCPU }
func (u usage) allMemory() size       { return u.memory + u.childrenMemory }

// usageOf counts memory as PSS, in which a page that processes share is divided among them. One that has gone counts as nothing.
func usageOf(pid int) usage {
	var u usage
	if _, rest, found := strings.Cut(readProc("%d/smaps_rollup", pid), "\nPss:"); found {
		u.memory = size(number(strings.Fields(rest)[0]) << 10)
	}
	own, reaped := cpuOf(pid)
	u.cpu, u.childrenCPU = own, reaped
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid)) // The pattern is sound.
	for _, thread := range threads {
		for child := range strings.FieldsSeq(readProc("%d/task/%s/children", pid, filepath.Base(thread))) {
			theirs := usageOf(number(child))
			u.childrenCPU, u.childrenMemory = u.childrenCPU+theirs.allCPU(), u.childrenMemory+theirs.allMemory()
		}
	}
	if _, now := cpuOf(pid); now != reaped { // A child has ended meanwhile, and its time may be in neither count.
		return usageOf(pid)
	}
	return u
}

// cpuOf returns a process's own time, and that of its children that have ended.
func cpuOf(pid int) (own, reaped time.Duration) {
	stat := readProc("%d/stat", pid)
	fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:])
	if len(fields) < 15 {
		return 0, 0
	}
	return time.Duration(number(fields[11])+number(fields[12])) * tick, time.Duration(number(fields[13])+number(fields[14])) * tick
}

func loadAverage() string {
	first, _, _ := strings.Cut(readProc("loadavg"), " ")
	return first
}

func readProc(format string, args ...any) string {
	data, _ := os.ReadFile("/proc/" + fmt.Sprintf(format, args...)) // A worker may end at any moment.
	return string(data)
}

func number(text string) int {
	value, _ := strconv.Atoi(text) // The kernel writes only digits there.
	return value
}
