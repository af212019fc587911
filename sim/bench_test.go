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
func retained[T any](b *testing.B, count int, build func() T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	clusters := make([]T, count)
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

// BenchmarkHistory is ReadyPods with 20 pods, and then ten writes and ten reads, in a cluster that can go back to any step.
func BenchmarkHistory(b *testing.B) {
	sim.Prepare()
	build := func() *recorded {
		r := record(b)
		r.change(func() { r.apply(strings.Replace(journey, "replicas: 3", "replicas: 20", 1)) })
		r.run(time.Minute)
		for i := range 10 {
			r.command("POST", "/api/v1/namespaces/default/configmaps", fmt.Sprintf("metadata: {name: settings-%d}", i))
			r.command("GET", "/api/v1/namespaces/default/pods", "")
			r.run(10 * time.Second)
		}
		return r
	}
	b.Run("look", func(b *testing.B) {
		r := build()
		for seq := int64(0); b.Loop(); seq += 37 {
			if _, err := r.AsOf(seq % r.Trace().Seq()); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(r.Trace().Seq()), "steps")
		retained(b, 2, build)
	})
	b.Run("rewind", func(b *testing.B) {
		for seq := int64(100); b.Loop(); seq += 37 {
			b.StopTimer()
			r := build()
			b.StartTimer()
			r.rewind(seq % r.Trace().Seq())
		}
	})
}

func BenchmarkSnapshot(b *testing.B) {
	c := journeyOf(b, 20)
	data, err := c.Snapshot().Encode()
	encode := func(before func() *testCluster) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				changed := before()
				b.StartTimer()
				if data, err = changed.Snapshot().Encode(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(data))/1024, "KiB")
		}
	}
	b.Run("first", encode(func() *testCluster { return &testCluster{c.CopyFor(sim.Options{}), b} }))
	writes := 0
	b.Run("after-a-write", encode(func() *testCluster {
		writes++
		c.apply(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {count: '%d'}}", writes))
		return c
	}))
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

// BenchmarkScaling takes a Deployment of plain pods from none to all ready.
func BenchmarkScaling(b *testing.B) {
	sim.Prepare()
	for _, pods := range []int{100, 300} {
		b.Run(fmt.Sprint(pods), func(b *testing.B) {
			for b.Loop() {
				c := newCluster(b)
				c.apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: nginx, image: "nginx:1.27"}]}}}}`, pods))
				c.RunFor(time.Minute)
				if ready := countPlaced(c, "Ready"); ready != pods {
					b.Fatalf("%d pods are ready", ready)
				}
				b.ReportMetric(float64(c.Trace().Seq()), "steps")
			}
		})
	}
}
