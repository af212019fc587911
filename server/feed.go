package server

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"glassplane/server/view"
	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	// frameEvery is the shortest time between two frames, so that a busy cluster sends few large ones.
	frameEvery    = 40 * time.Millisecond
	busyLookEvery = time.Second
	frameStepsMax = 500
)

// frame is one message of the feed. What has not changed since the last is left out.
type frame struct {
	Epoch string `json:"epoch"`
	// Past marks steps that happened before the page was listening.
	Past    bool          `json:"past,omitempty"`
	Steps   []view.Step   `json:"steps,omitempty"`
	Picture *view.Picture `json:"picture,omitempty"`
	// Revision stands for the last picture again, at a later revision.
	Revision  int64             `json:"revision,omitempty"`
	Status    *status           `json:"status,omitempty"`
	Processes map[string]string `json:"processes,omitempty"`
	Files     []fileEntry       `json:"files,omitzero"`
	Tasks     []taskState       `json:"tasks,omitempty"`
	Audience  *audience         `json:"audience,omitempty"`
	Terminals *terminalTabs     `json:"terminals,omitempty"`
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
	Earliest        int64     `json:"earliest"`
	Undo            *undoable `json:"undo,omitempty"`
	Breaks          []string  `json:"breaks,omitempty"`
	Broke           int64     `json:"broke,omitempty"`
}

// undoable is the latest command that changed something.
type undoable struct {
	Seq     int64  `json:"seq"`
	Command string `json:"command"`
}

// epochOf names the line of steps that a page follows. A rewind begins another.
func (b *sandbox) epochOf(moment live.Moment) string { return b.epoch + "." + strconv.Itoa(moment.Era) }

// lastPicture draws a revision once for all the pages that show it, which may be a whole class's.
type lastPicture struct {
	mu       sync.Mutex
	revision int64
	picture  *view.Picture
	painter  view.Painter
}

func (p *lastPicture) of(objects *store.Store) (*view.Picture, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.revision != objects.Revision() {
		picture, err := p.painter.PictureOf(objects)
		if err != nil {
			return nil, err
		}
		p.revision, p.picture = objects.Revision(), picture
	}
	return p.picture, nil
}

// feed pulls from the trace at its page's own speed. Nothing is queued for it,
// so the cluster never waits for a browser, and a browser that falls behind misses no kept step.
type feed struct {
	box      *sandbox
	socket   *socket
	started  bool
	epoch    string
	seq      int64
	revision int64
	picture  *view.Picture
	files    []fileEntry
	tasks    []taskState
}

func (s *Server) serveFeed(ctx context.Context, box *sandbox, socket *socket) error {
	f := &feed{box: box, socket: socket, epoch: socket.query.Get("epoch")}
	f.seq, _ = strconv.ParseInt(socket.query.Get("after"), 10, 64) // Anything else means "from the start".
	if socket.visit.readOnly {
		defer box.attend(socket.visit)()
	} else if err := box.noteActivity(); err != nil {
		box.log.Error("a visit to a lesson cannot be saved", "error", err)
	}
	left := make(chan error, 1)
	go func() { left <- socket.receive(new(any)) }() // The page says nothing, but reading notices that it has gone.

	var filesChanged, audienceChanged, terminalsChanged <-chan struct{}
	for {
		var next frame
		clusterChanged := box.cluster.Changed()
		tasks, tasksChanged := box.tasks.get()
		saveFailed, saveChanged := box.saveFailed.get()
		if !slices.Equal(tasks, f.tasks) {
			f.tasks, next.Tasks = tasks, tasks
		}
		if audience, latest := box.audience.get(); latest != audienceChanged && !socket.visit.readOnly {
			audienceChanged, next.Audience = latest, &audience
		}
		if tabs, latest := box.terminals.tabs.get(); latest != terminalsChanged {
			terminalsChanged, next.Terminals = latest, tabs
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
		sent := time.Now()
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
		case <-audienceChanged:
		case <-terminalsChanged:
		}
		time.Sleep(frameEvery - time.Since(sent))
		socket.share.Wait(ctx)
	}
}

// send adds the cluster's news to a frame. Under the cluster's lock it only takes what is cheap to copy.
func (f *feed) send(next *frame, problem string) error {
	var steps []*trace.Step
	var objects *store.Store
	f.box.cluster.ViewMoment(func(c *sim.Cluster, moment live.Moment) {
		if next.Epoch = f.box.epochOf(moment); next.Epoch != f.epoch {
			f.epoch, f.seq, f.started, f.picture = next.Epoch, 0, false, nil
		}
		next.Past, next.Status = !f.started, f.box.statusOf(c, moment)
		next.Status.Problem = problem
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
		began := time.Now()
		picture, err := f.box.picture.of(objects)
		if f.socket.share.Since(began); err != nil {
			return err
		}
		if !picture.Shows(f.picture) {
			f.picture, next.Picture = picture, picture
		} else {
			next.Revision = picture.Revision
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

func (b *sandbox) statusOf(c *sim.Cluster, moment live.Moment) *status {
	pace := moment.Pace
	now := &status{
		Now: c.Now(), Pace: nameOfPace(pace), Speed: pace.Speed, StepDelayMillis: pace.StepDelay.Milliseconds(), Paused: pace.Paused,
		Stopped: c.Stopped(), Earliest: b.earliest(c, moment), Breaks: moment.Breaks, Broke: moment.Broke,
	}
	if b.isRun() {
		return now
	}
	now.Busy = c.Busy()
	_, now.Timer = c.NextTimer()
	if step := c.LastCommand(now.Earliest); step != nil {
		now.Undo = &undoable{step.Seq, step.Command}
	}
	return now
}

func (f *feed) take(steps []*trace.Step) []view.Step {
	var taken []view.Step
	for _, step := range steps {
		taken = append(taken, view.StepOf(step))
		f.seq = step.Seq
	}
	return taken
}
