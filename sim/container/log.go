package container

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// A log keeps its latest lines: logBytesMax of them, or its share of the cluster's if that is less.
	logBytesMax        = 128 << 10
	clusterLogBytesMax = 8 << 20
	lineBytesMax       = 4 << 10
	lineOverhead       = 48
)

// Log is what a container has printed. A copy of it stays valid, and may be read without a lock.
type Log struct {
	Lines []Line `json:"lines,omitempty"`
	// Dropped is how many lines came before Lines[0]. A follower counts on from there.
	Dropped int `json:"dropped,omitempty"`
	Bytes   int `json:"bytes,omitempty"`
}

// Line ends in a newline, unless the container has yet to print the rest of it.
type Line struct {
	Time time.Time `json:"time"`
	Text string    `json:"text"`
}

// String returns the lines as kubectl logs prints them.
func (l Log) String() string {
	var all strings.Builder
	for _, line := range l.Lines {
		all.WriteString(line.Text)
	}
	return all.String()
}

// Logged rises whenever a log grows, or a container starts, ends or is removed. None of these is a step.
func (s *State) Logged() int64 { return s.logged }

// Log adds a line to the log of a running container. It implements network.Servers.
func (r *Runtime) Log(pod *corev1.Pod, container, line string) {
	if c := r.running(pod, container); c != nil {
		r.print(c, withNewline(line))
	}
}

func (r *Runtime) print(c *Container, text string) {
	log, limit := &c.Log, min(logBytesMax, clusterLogBytesMax/max(r.containers, 1))
	for line := range strings.Lines(text) {
		for line != "" {
			piece := line[:min(len(line), lineBytesMax)]
			line = line[len(piece):]
			log.Lines, log.Bytes = append(log.Lines, Line{r.Now, strings.Clone(piece)}), log.Bytes+len(piece)+lineOverhead
			r.logged++
			for log.Bytes > limit {
				log.Lines, log.Bytes, log.Dropped = log.Lines[1:], log.Bytes-len(log.Lines[0].Text)-lineOverhead, log.Dropped+1
			}
		}
	}
}

func withNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// tail is a writer that keeps at least the last limit bytes.
type tail struct {
	limit int
	data  []byte
}

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p[max(0, len(p)-t.limit):]...); len(t.data) > 2*t.limit {
		t.data = append(t.data[:0], t.data[len(t.data)-t.limit:]...)
	}
	return len(p), nil
}
