package server

import (
	"context"
	"slices"
	"strconv"
	"time"

	"glassplane/server/view"
	"glassplane/sim"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	// frameEvery is the shortest time between two frames, so that a busy cluster sends few large ones.
	frameEvery    = 60 * time.Millisecond
	busyLookEvery = time.Second
	frameStepsMax = 500
)

// frame is one message of the feed. What has not changed since the last is left out.
type frame struct {
	Epoch string `json:"epoch"`
	// Past marks steps that happened before the page was listening.
	Past      bool              `json:"past,omitempty"`
	Steps     []view.Step       `json:"steps,omitempty"`
	Picture   *view.Picture     `json:"picture,omitempty"`
	Status    *status           `json:"status,omitempty"`
	Processes map[string]string `json:"processes,omitempty"`
	Files     []fileEntry       `json:"files,omitzero"`
	Tasks     []taskState       `json:"tasks,omitempty"`
}

type status struct {
	Now             time.Time `json:"now"`
	Pace            string    `json:"pace"`
	Speed           float64   `json:"speed"`
	StepDelayMillis int64     `json:"stepDelayMillis"`
	Paused          bool      `json:"paused"`
	Busy            bool      `json:"busy"`
	Timer           bool      `json:"timer"`
	Stopped         []string  `json:"stopped"`
	Problem         string    `json:"problem,omitempty"`
}

// feed pulls from the trace at its page's own speed. Nothing is queued for it,
// so the cluster never waits for a browser, and a browser that falls behind misses no kept step.
type feed struct {
	box      *sandbox
	socket   *socket
	started  bool
	seq      int64
	revision int64
	files    []fileEntry
	tasks    []taskState
}

func (s *Server) serveFeed(ctx context.Context, box *sandbox, socket *socket) error {
	f := &feed{box: box, socket: socket}
	if socket.query.Get("epoch") == box.epoch {
		f.seq, _ = strconv.ParseInt(socket.query.Get("after"), 10, 64) // Anything else means "from the start".
	}
	left := make(chan error, 1)
	go func() { left <- socket.receive(new(any)) }() // The page says nothing, but reading notices that it has gone.

	var filesChanged <-chan struct{}
	for {
		var next frame
		clusterChanged := box.cluster.Changed()
		tasks, tasksChanged := box.tasks.get()
		saveFailed, saveChanged := box.saveFailed.get()
		if !slices.Equal(tasks, f.tasks) {
			f.tasks, next.Tasks = tasks, tasks
		}
		if latest := box.files.Changed(); latest != filesChanged {
			filesChanged = latest
			if tabs := box.tabs(); !f.started || !slices.Equal(tabs, f.files) {
				f.files, next.Files = tabs, tabs
			}
		}
		if err := f.send(&next, box.problem(saveFailed)); err != nil {
			return err
		}

		// Waiting work may turn out to need no step, and then nothing announces that it is over.
		var lookAgain <-chan time.Time
		if next.Status.Busy && !next.Status.Paused {
			lookAgain = time.After(busyLookEvery)
		}
		time.Sleep(frameEvery)
		select {
		case <-lookAgain:
		case <-ctx.Done():
			return nil
		case <-left:
			return nil
		case <-clusterChanged:
		case <-filesChanged:
		case <-tasksChanged:
		case <-saveChanged:
		}
	}
}

// send adds the cluster's news to a frame. Under the cluster's lock it only takes what is cheap to copy.
func (f *feed) send(next *frame, problem string) (err error) {
	pace := f.box.cluster.Pace()
	next.Epoch, next.Past = f.box.epoch, !f.started
	next.Status = &status{
		Pace: nameOfPace(pace), Speed: pace.Speed, StepDelayMillis: pace.StepDelay.Milliseconds(), Paused: pace.Paused, Problem: problem,
	}
	var steps []*trace.Step
	var objects *store.Store
	f.box.cluster.View(func(c *sim.Cluster) {
		next.Status.Now, next.Status.Busy, next.Status.Stopped = c.Now(), c.Busy(), c.Stopped()
		_, next.Status.Timer = c.NextTimer()
		steps = c.Trace().After(f.seq)
		if c.Store().Revision() != f.revision {
			objects = c.Store().Copy()
		}
		if !f.started {
			next.Processes = map[string]string{}
			for _, actor := range c.Actors() {
				next.Processes[actor.Name] = actor.Process
			}
		}
	})
	f.started = true
	if objects != nil {
		f.revision = objects.Revision()
		if next.Picture, err = view.PictureOf(objects); err != nil {
			return err
		}
	}

	for ; len(steps) > frameStepsMax; steps = steps[frameStepsMax:] {
		if err := f.socket.send(frame{Epoch: next.Epoch, Past: next.Past, Steps: f.take(steps[:frameStepsMax])}); err != nil {
			return err
		}
	}
	next.Steps = f.take(steps)
	return f.socket.send(next)
}

func (f *feed) take(steps []*trace.Step) []view.Step {
	var taken []view.Step
	for _, step := range steps {
		taken = append(taken, view.StepOf(step))
		f.seq = step.Seq
	}
	return taken
}
