package sim_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"glassplane/sim"
)

// retained reports the heap that each of many clusters keeps, beyond what they all share.
func retained(b *testing.B, count int, build func() *sim.Cluster) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	clusters := make([]*sim.Cluster, count)
	for i := range clusters {
		clusters[i] = build()
	}
	b.ReportMetric((heap()-before)/float64(count)/1024, "KiB/cluster")
	runtime.KeepAlive(clusters)
}

// BenchmarkNewCluster lasts until the cluster has answered its first request.
func BenchmarkNewCluster(b *testing.B) {
	sim.Prepare()
	build := func() *sim.Cluster {
		c := newCluster(b)
		if code, reply := c.send("GET", "/api/v1/nodes", ""); code != 200 {
			b.Fatal(reply)
		}
		return c.Cluster
	}
	for b.Loop() {
		build()
	}
	retained(b, 500, build)
}

func journeyOf(b *testing.B, pods int) *testCluster {
	c := newCluster(b)
	c.apply(strings.Replace(journey, "replicas: 3", fmt.Sprint("replicas: ", pods), 1))
	c.RunFor(time.Minute)
	if ready := countPlaced(c, "Ready"); ready != pods {
		b.Fatalf("%d pods are ready", ready)
	}
	return c
}

// BenchmarkReadyPods takes pods with an init container and a probe from apply to a Service's rules.
func BenchmarkReadyPods(b *testing.B) {
	sim.Prepare()
	for _, pods := range []int{20, 100, 300} {
		b.Run(fmt.Sprint(pods), func(b *testing.B) {
			for b.Loop() {
				journeyOf(b, pods)
			}
			retained(b, 2, func() *sim.Cluster { return journeyOf(b, pods).Cluster })
		})
	}
}

func BenchmarkSnapshot(b *testing.B) {
	c := journeyOf(b, 20)
	var data []byte
	var err error
	b.Run("encode", func(b *testing.B) {
		for b.Loop() {
			if data, err = c.Snapshot().Encode(); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(data))/1024, "KiB")
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			restored, err := sim.Restore(data, sim.Limits{})
			if err != nil {
				b.Fatal(err)
			}
			restored.RunFor(0)
		}
	})
}
