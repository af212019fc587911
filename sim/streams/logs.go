package streams

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	api "k8s.io/kubernetes/pkg/apis/core"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/container"
)

const timestampLayout = "2006-01-02T15:04:05.000000000Z07:00"

func openLog(c *sim.Cluster, call *exchange.KubeletCall, options *api.PodLogOptions) (Stream, error) {
	id, err := loggedRun(call, options.Previous)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	var log container.Log
	var following *follower
	switch run := c.Runtime().Container(call.Pod, call.Container); {
	case run != nil && (!options.Previous || strings.HasSuffix(id, run.ID)):
		if log = run.Log; options.Follow && run.Exit == nil {
			following = follow(call.Pod, run)
		}
	case run != nil && run.Previous != nil:
		log = *run.Previous
	default:
		log.Lines = []container.Line{{Time: c.Now(), Text: "unable to retrieve container logs for " + id}}
	}

	printer := &logPrinter{timestamps: options.Timestamps, bytesLeft: math.MaxInt64}
	if options.LimitBytes != nil {
		printer.bytesLeft = *options.LimitBytes
	}
	if options.SinceTime != nil {
		printer.since = options.SinceTime.Time
	} else if seconds := options.SinceSeconds; seconds != nil {
		printer.since = c.Now().Add(-time.Duration(min(*seconds, math.MaxInt32)) * time.Second)
	}
	if options.TailLines != nil {
		log.Lines = lastLines(log.Lines, *options.TailLines)
	}
	return func(cluster Cluster, w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		send := func(lines []container.Line) bool {
			_, err := w.Write(printer.print(lines))
			_ = http.NewResponseController(w).Flush() // The next write reports a client that left.
			return err == nil && printer.bytesLeft > 0
		}
		if send(log.Lines) && following != nil {
			following.run(r.Context(), cluster, send)
		}
	}, nil
}

// loggedRun returns the ID of the run whose log is asked for, going by the pod's status as the kubelet does.
func loggedRun(call *exchange.KubeletCall, previous bool) (string, error) {
	pod, which := call.Pod.Status, fmt.Sprintf("container %q in pod %q", call.Container, call.Pod.Name)
	statuses := slices.Concat(pod.InitContainerStatuses, pod.ContainerStatuses, pod.EphemeralContainerStatuses)
	i := slices.IndexFunc(statuses, func(status corev1.ContainerStatus) bool { return status.Name == call.Container })
	if i < 0 {
		return "", fmt.Errorf("%s is not available", which)
	}
	status := statuses[i]
	last, waiting := status.LastTerminationState.Terminated, status.State.Waiting
	switch {
	case last != nil && (previous || waiting != nil):
		return last.ContainerID, nil
	case previous:
		return "", fmt.Errorf("previous terminated %s not found", which)
	case waiting == nil:
		return status.ContainerID, nil
	case waiting.Reason == "ErrImagePull":
		return "", fmt.Errorf("%s is waiting to start: image can't be pulled", which)
	case waiting.Reason == "ImagePullBackOff":
		return "", fmt.Errorf("%s is waiting to start: trying and failing to pull image", which)
	}
	return "", fmt.Errorf("%s is waiting to start: %s", which, waiting.Reason)
}

// lastLines counts a line that was printed in pieces once.
func lastLines(pieces []container.Line, count int64) []container.Line {
	start := len(pieces)
	for ; start > 0 && count > 0; start-- {
		if start == 1 || strings.HasSuffix(pieces[start-2].Text, "\n") {
			count--
		}
	}
	return pieces[start:]
}

type logPrinter struct {
	since      time.Time
	timestamps bool
	bytesLeft  int64
	midLine    bool
}

func (p *logPrinter) print(lines []container.Line) []byte {
	var text bytes.Buffer
	for _, line := range lines {
		if line.Time.Before(p.since) {
			continue
		}
		if p.timestamps && !p.midLine {
			text.WriteString(line.Time.UTC().Format(timestampLayout) + " ")
		}
		text.WriteString(line.Text)
		p.midLine = !strings.HasSuffix(line.Text, "\n")
	}
	text.Truncate(int(min(int64(text.Len()), p.bytesLeft)))
	p.bytesLeft -= int64(text.Len())
	return text.Bytes()
}

// A follower reads what one run of a container prints from now on. One that falls behind misses
// the lines that the log has dropped.
type follower struct {
	pod      *corev1.Pod
	name, id string
	seen     int
}

func follow(pod *corev1.Pod, run *container.Container) *follower {
	return &follower{pod: pod, name: run.Name, id: run.ID, seen: run.Log.Dropped + len(run.Log.Lines)}
}

// run sends lines until the run has ended or send returns false.
func (f *follower) run(ctx context.Context, cluster Cluster, send func([]container.Line) bool) {
	var lines []container.Line
	ended := false
	news := func(c *sim.Cluster) bool {
		lines, ended = f.take(c)
		return len(lines) > 0 || ended
	}
	for !ended && ctx.Err() == nil && await(ctx, cluster, news) {
		if !send(lines) {
			return
		}
	}
}

func (f *follower) take(c *sim.Cluster) (lines []container.Line, ended bool) {
	run := c.Runtime().Container(f.pod, f.name)
	if run == nil || !c.KubeletAnswers(f.pod.Spec.NodeName) {
		return nil, true
	}
	log := run.Log
	if run.ID != f.id {
		if run.Previous == nil {
			return nil, true
		}
		log = *run.Previous
	}
	lines = log.Lines[min(max(f.seen-log.Dropped, 0), len(log.Lines)):]
	f.seen = log.Dropped + len(log.Lines)
	return lines, run.ID != f.id || run.Exit != nil
}

// copyTo sends lines as they are or, to a terminal in raw mode, with carriage returns.
func copyTo(w io.Writer, tty bool) func([]container.Line) bool {
	return func(lines []container.Line) bool {
		text := container.Log{Lines: lines}.String()
		if tty {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		_, err := io.WriteString(w, text)
		return err == nil
	}
}
