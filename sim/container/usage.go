package container

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// loadWindow is the time over which CPU use is averaged.
	loadWindow = 10 * time.Second
	// baseMemory is what a container with only a shell in it uses.
	baseMemory = 256 << 10
)

// Usage is what one running container uses.
type Usage struct {
	Container string
	// CPU is in millicores, and Memory in bytes.
	CPU, Memory int64
	// Growing is set if Memory rises by itself.
	Growing bool
}

// load is the CPU time spent on requests, fading as it ages.
type load struct {
	spent    float64
	at       time.Time
	spinning bool
}

func (l load) spentAt(now time.Time) float64 {
	return l.spent * math.Exp(-float64(now.Sub(l.at))/float64(loadWindow))
}

func (l *load) add(now time.Time, took time.Duration) {
	l.spent, l.at = l.spentAt(now)+float64(took), now
}

// Usage returns the use of a pod's running containers, in the order they started.
func (r *Runtime) Usage(pod *corev1.Pod) []Usage {
	box := r.sandbox(pod)
	if box == nil {
		return nil
	}
	var all []Usage
	for _, c := range box.Containers {
		if c.Exit != nil {
			continue
		}
		usage := Usage{Container: c.Name, CPU: int64(1000 * c.load.spentAt(r.Now) / float64(loadWindow)), Memory: c.memoryAt(r.Now)}
		if c.load.spinning {
			usage.CPU += 1000
		}
		for _, s := range c.Servers {
			usage.CPU, usage.Growing = usage.CPU+s.CPU, usage.Growing || s.model.MemoryPerSecond.Sign() > 0
		}
		if c.CPULimit > 0 {
			usage.CPU = min(usage.CPU, c.CPULimit)
		}
		if c.MemoryLimit > 0 {
			usage.Memory = min(usage.Memory, c.MemoryLimit)
		}
		all = append(all, usage)
	}
	return all
}

func (c *Container) memoryAt(now time.Time) int64 {
	memory := int64(baseMemory)
	for _, s := range c.Servers {
		memory += s.memoryAt(now)
	}
	return memory
}
