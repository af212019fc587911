package server

import (
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// meters are what the server counts as it goes. No label names a user or a place.
type meters struct {
	sockets         prometheus.Gauge
	commands, saves prometheus.Histogram
	failedSaves     prometheus.Counter
	turnedAway      prometheus.Counter
	faults          prometheus.Counter
	shed            prometheus.Counter
}

func newMeters() *meters {
	seconds := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{Namespace: "glassplane", Name: name, Help: help, Buckets: prometheus.DefBuckets})
	}
	counter := func(name, help string) prometheus.Counter {
		return prometheus.NewCounter(prometheus.CounterOpts{Namespace: "glassplane", Name: name, Help: help})
	}
	return &meters{
		sockets:     prometheus.NewGauge(prometheus.GaugeOpts{Namespace: "glassplane", Name: "sockets", Help: "Open websockets."}),
		commands:    seconds("command_seconds", "How long a terminal's command ran, including one that watches or sleeps."),
		saves:       seconds("save_seconds", "How long it took to store a cluster and its files."),
		failedSaves: counter("failed_saves_total", "Attempts to store a cluster or its files that failed."),
		turnedAway:  counter("turned_away_total", "Requests that were refused a cluster for want of room."),
		faults:      counter("cluster_faults_total", "Clusters that a panic stopped."),
		shed:        counter("shed_histories_total", "Times that a cluster dropped its older steps for want of memory."),
	}
}

// Metrics returns /metrics and /debug/pprof/, for an address that only the operator can reach.
func (s *Server) Metrics() http.Handler {
	gauge := func(name, help string, read func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "glassplane", Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	m, registry := s.sandboxes.meters, prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		m.sockets, m.commands, m.saves, m.failedSaves, m.turnedAway, m.faults, m.shed,
		gauge("clusters", "Clusters in memory.", s.sandboxes.count),
		gauge("replicas", "Replicas that this one knows of, with itself.", func() int { others, _ := s.member.Status(); return others + 1 }),
		gauge("database_away", "1 while PostgreSQL does not answer.", func() int {
			if _, away := s.member.Status(); away {
				return 1
			}
			return 0
		}),
		gauge("workers", "Worker processes.", func() int { workers, _ := s.pool.Load(); return workers }),
		gauge("long_commands", "Commands that are watching, waiting or running long.", func() int { _, long := s.pool.Load(); return long }),
	)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return mux
}
