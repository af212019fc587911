package server

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"glassplane/lessons"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/sim/share"
	"glassplane/terminal"
	"glassplane/terminal/workspace"
)

const (
	// saveAfter gathers a burst of changes into one snapshot, and bounds what a crash loses.
	saveAfter = 4 * time.Second
	// saveReadsAfter is saveAfter for a cluster that has only been read. It can lose the steps of that, and what its containers wrote meanwhile.
	saveReadsAfter = time.Minute
	// checkEvery is the shortest time between two looks at the lesson's tasks.
	checkEvery = 200 * time.Millisecond
	// A container opens its port without a step, so nothing announces it. Once the cluster
	// falls quiet, tasks that could see it are looked at again at intervals that double between these two.
	recheckFirst = 2 * time.Second
	recheckLast  = 64 * time.Second
)

// sandbox is one place in memory: a running cluster, its files and the state of its lesson.
type sandbox struct {
	// db stores nothing once another replica has the place.
	db     *database.DB
	log    *slog.Logger
	all    *sandboxes
	place  database.Place
	lesson *lessons.Lesson
	// lessonVersion names the text of the lesson.
	lessonVersion string
	share         share.Share
	// epoch names this stay in memory. After a crash, a step's number may be used again.
	epoch string

	// ctx ends when the sandbox starts to close.
	ctx    context.Context
	cancel context.CancelFunc
	// The mutex of sandboxes guards users and used, which is when the last of them left.
	users int
	used  time.Time
	inUse sync.WaitGroup
	idle  *time.Timer

	sockets, visitingSockets, requests atomic.Int32
	// broken means that a page has been told that a panic stopped the cluster.
	broken atomic.Bool
	// resetting makes the last save store a new cluster, and discarded leaves it out.
	resetting, discarded atomic.Bool

	loaded   chan struct{}
	loadErr  error
	gone     chan struct{}
	closeErr error

	cluster *live.Cluster
	files   *terminal.Workspace
	// unreadable means that the stored cluster could not be opened. Only a reset replaces it.
	unreadable bool
	tasks      *watched[[]taskState]
	judge      lessons.Judge
	saveFailed *watched[bool]
	audience   *watched[audience]
	picture    lastPicture
	terminals  *terminals

	filesMu    sync.Mutex
	savedFiles map[string][]byte
	// doubtful has the names in a save that failed, which may have been stored all the same.
	doubtful map[string]bool
}

func newSandbox(all *sandboxes, place database.Place) *sandbox {
	ctx, cancel := context.WithCancel(context.Background())
	box := &sandbox{
		db: all.db, log: all.log.With("user", place.UserID), place: place, all: all, epoch: rand.Text(),
		ctx: ctx, cancel: cancel, idle: time.NewTimer(all.settings.IdleAfter), share: all.cpu.Of(place.UserID),
		loaded: make(chan struct{}), gone: make(chan struct{}),
		files: workspace.New(workspace.Limits{Files: all.settings.Files, Bytes: int(all.settings.FileBytes)}),
		tasks: newWatched[[]taskState](), saveFailed: newWatched[bool](), audience: newWatched[audience](), doubtful: map[string]bool{},
	}
	box.terminals = &terminals{box: box, tabs: newWatched[*terminalTabs]()}
	return box
}

func (b *sandbox) load() (err error) {
	ctx := context.Background()
	if b.isRun() {
		return b.loadRun(ctx)
	}
	if b.lesson, err = b.all.lessonOf(ctx, b.place); err != nil {
		return err
	}
	b.lessonVersion = database.LessonVersion(b.lesson.Source)
	stored, err := b.db.Cluster(ctx, b.place)
	isNew := errors.Is(err, database.ErrNotFound)
	if err != nil && !isNew {
		return err
	}

	var cluster *sim.Cluster
	var starters map[string][]byte
	if isNew {
		if cluster, starters, err = b.start(b.lesson, sim.Options{}); err != nil {
			return err
		}
	} else if cluster, err = b.restore(stored.Snapshot); errors.Is(err, sim.ErrNewerFormat) {
		// No stand-in, and no offer of a reset: the page's next try may reach a replica that has been upgraded.
		return site.Refuse(http.StatusServiceUnavailable, "Your cluster was saved by a newer Glassplane. It opens when this server has been upgraded.")
	} else if err != nil {
		b.log.Error("a stored cluster cannot be opened", "error", err)
		cluster, b.unreadable = sim.New(sim.Options{}), true
	}
	if err := errors.Join(b.loadFiles(ctx, starters), b.loadTasks(ctx)); err != nil {
		return err
	}
	if isNew {
		if err := b.noteActivity(); err != nil {
			return err
		}
	}
	pace := paceNamed(stored.Pace)
	b.cluster = live.StartWithin(b.share, cluster, live.Pace{Paused: true})
	if err := b.terminals.load(ctx); err != nil {
		return err
	}
	b.cluster.SetBreaks(stored.Breaks)
	b.cluster.SetPace(live.Pace{Paused: stored.Paused, Speed: pace.Speed, StepDelay: pace.StepDelay})
	if isNew {
		b.save()
	}
	return nil
}

func (b *sandbox) restore(snapshot []byte) (*sim.Cluster, error) {
	defer b.share.Since(time.Now())
	return sim.Restore(snapshot, b.all.clusterLimits())
}

// keep saves the sandbox as it changes, until it closes.
// It calls idle only when everything is saved, so a full disk does not cost a cluster.
func (b *sandbox) keep(idle func()) {
	clusterRead, clusterChanged, filesChanged := b.cluster.Changed(), b.cluster.Altered(), b.files.Changed()
	var saveDue <-chan time.Time
	soon := func() { clusterRead, clusterChanged, filesChanged, saveDue = nil, nil, nil, time.After(saveAfter) }
	if unsaved, _ := b.saveFailed.get(); unsaved {
		soon()
	}
	for {
		select {
		case <-b.ctx.Done():
			return
		case <-clusterRead:
			clusterRead, saveDue = nil, time.After(saveReadsAfter)
		case <-clusterChanged:
			soon()
		case <-filesChanged:
			soon()
		case <-saveDue:
			clusterRead, clusterChanged, filesChanged, saveDue = b.cluster.Changed(), b.cluster.Altered(), b.files.Changed(), nil
			if !b.save() {
				soon()
			}
		case <-b.idle.C:
			if b.terminals.awaited() {
				b.idle.Reset(b.all.settings.IdleAfter)
			} else if !b.save() || b.terminals.awaited() { // A command may have begun during the save.
				b.idle.Reset(saveAfter)
			} else {
				idle()
			}
		}
	}
}

// keepChecking looks at the lesson's tasks as the sandbox changes, until it closes.
// It runs beside keep, since a check that looks ahead may take longer than a save can wait.
func (b *sandbox) keepChecking() error {
	recheck := recheckFirst
	for {
		clusterChanged, filesChanged := b.cluster.Changed(), b.files.Changed()
		_, savingChanged := b.saveFailed.get() // A task that could not be stored is tried again when saves work.
		terminal.PushRepository(b.cluster, b.files)
		var recheckDue <-chan time.Time
		if settled := b.checkTasks(); !settled && recheck <= recheckLast {
			recheckDue = time.After(recheck)
		}
		select {
		case <-b.ctx.Done():
			return nil
		case <-clusterChanged:
			recheck = recheckFirst
		case <-filesChanged:
		case <-savingChanged:
		case <-recheckDue:
			recheck *= 2
		}
		select {
		case <-b.ctx.Done():
			return nil
		case <-time.After(checkEvery + b.share.Delay()):
		}
	}
}

// save reports whether it worked, and tells the page if not.
func (b *sandbox) save() bool {
	began := time.Now()
	err := errors.Join(b.saveFiles(), b.saveCluster())
	if b.all.meters.saves.Observe(time.Since(began).Seconds()); err != nil {
		b.all.meters.failedSaves.Inc()
	}
	if failedBefore, _ := b.saveFailed.get(); failedBefore != (err != nil) {
		b.saveFailed.set(err != nil)
		if isFault(err) {
			b.log.Error("a sandbox cannot be saved", "error", err)
		}
	}
	return err == nil
}

// saveCluster keeps the last good snapshot of a cluster that has broken.
func (b *sandbox) saveCluster() error {
	if b.isRun() || b.unreadable || b.cluster.Err() != nil {
		return nil
	}
	var snapshot *sim.Snapshot
	b.cluster.View(func(c *sim.Cluster) { snapshot = c.Snapshot() })
	return b.store(snapshot)
}

func (b *sandbox) saveLast() error {
	if !b.resetting.Load() {
		defer b.checkTasks() // Last, since it may be slow and a stopping server may not be given long.
		return errors.Join(b.saveFiles(), b.saveCluster())
	}
	b.checkTasks()
	return b.saveFreshStart()
}

func (b *sandbox) store(snapshot *sim.Snapshot) error {
	began := time.Now()
	data, err := snapshot.Encode()
	b.share.Since(began)
	if err != nil {
		return err
	}
	stored := database.Cluster{Snapshot: data}
	b.cluster.ViewMoment(func(_ *sim.Cluster, moment live.Moment) {
		if stored.Pace = nameOfPace(moment.Pace); !b.resetting.Load() {
			stored.Paused, stored.Breaks = moment.Pace.Paused, moment.Breaks
		}
	})
	return b.db.SaveCluster(context.Background(), b.place, stored)
}

// problem is a sentence for the page if the sandbox is not as it should be.
func (b *sandbox) problem(saveFailed bool) string {
	switch {
	case b.unreadable:
		return "Your saved cluster could not be opened, so this is a stand-in that is not being saved. Reset discards the saved one."
	case b.cluster.Err() != nil:
		b.broken.Store(true)
		return "This cluster has stopped because of a fault in Glassplane, not in your work. Reload this page to go back to its last save, or reset it."
	case saveFailed:
		return "The server cannot write to its database, so your latest work is not saved yet. It keeps trying."
	}
	return ""
}
