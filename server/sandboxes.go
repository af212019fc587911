package server

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/server/database"
	"glassplane/server/replicas"
	"glassplane/server/settings"
	"glassplane/server/site"
	"glassplane/sim"
	"glassplane/sim/share"
	"glassplane/terminal"
)

// sandboxes are those in memory. One is loaded at its first use, and saved and dropped when it has been idle.
type sandboxes struct {
	db       *database.DB
	member   *replicas.Member
	log      *slog.Logger
	pool     *terminal.Pool
	lessonOf func(context.Context, database.Place) (*lessons.Lesson, error)
	settings *settings.Settings
	starts   *lessons.Starts
	cpu      *share.Machine
	meters   *meters

	mu   sync.Mutex
	open map[database.Place]*sandbox
	// left has when a sandbox of each user last left memory.
	left     map[string]time.Time
	stopping bool
}

func newSandboxes(s *Server) *sandboxes {
	spareCores := float64(s.settings.SpareCPUPercent*runtime.GOMAXPROCS(0)) / 100
	return &sandboxes{
		db: s.db, member: s.member, log: s.log, pool: s.pool, lessonOf: s.lessonOf, settings: s.settings, starts: lessons.NewStarts(s.pool),
		cpu: share.New(float64(s.settings.UserCPUPercent)/100, spareCores), meters: newMeters(),
		open: map[database.Place]*sandbox{}, left: map[string]time.Time{},
	}
}

func (all *sandboxes) clusterLimits() sim.Limits {
	s := all.settings
	return sim.Limits{
		Nodes: s.Nodes, Pods: s.Pods, Objects: s.Objects, Bytes: int(s.ClusterBytes), Steps: s.Steps, StepBytes: int(s.StepBytes), Streams: s.Streams,
	}
}

func (all *sandboxes) count() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.open)
}

func (all *sandboxes) isStopping() bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.stopping
}

// use calls work with a place's sandbox, which stays in memory meanwhile.
// Work must return soon after the sandbox's context ends, because its last save waits for that.
func (all *sandboxes) use(ctx context.Context, place database.Place, work func(*sandbox) error) error {
	box, err := all.enter(ctx, place)
	if err != nil {
		return err
	}
	defer all.leave(box)
	<-box.loaded
	if box.loadErr != nil {
		return box.loadErr
	}
	return work(box)
}

func (all *sandboxes) enter(ctx context.Context, place database.Place) (*sandbox, error) {
	for {
		box, entered, err := all.tryEnter(place)
		if entered || err != nil {
			return box, err
		}
		select {
		case <-box.gone:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// tryEnter does not enter a sandbox that is closing: the next one must load what that one saves.
func (all *sandboxes) tryEnter(place database.Place) (box *sandbox, entered bool, err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	box = all.open[place]
	switch {
	case all.stopping:
		return nil, false, site.Refuse(http.StatusServiceUnavailable, "The server is stopping. Your work is saved.")
	case box == nil:
		if err := all.makeRoom(place.UserID); err != nil {
			all.meters.turnedAway.Inc()
			return nil, false, err
		}
		box = newSandbox(all, place)
		all.open[place] = box
		go all.run(box)
	case box.ctx.Err() != nil:
		return box, false, nil
	}
	box.users++
	box.inUse.Add(1)
	return box, true, nil
}

func (all *sandboxes) leave(box *sandbox) {
	all.mu.Lock()
	defer all.mu.Unlock()
	box.users--
	box.inUse.Done()
	box.used = time.Now()
	box.idle.Reset(all.settings.IdleAfter)
}

// close turns a sandbox's users away, and lets no more in.
func (all *sandboxes) close(box *sandbox) {
	all.mu.Lock()
	defer all.mu.Unlock()
	box.cancel()
}

func (all *sandboxes) closeIfUnused(box *sandbox) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if box.users == 0 {
		box.cancel()
	}
}

// evict closes a user's sandboxes. Their pages connect again, if they still have a session.
func (all *sandboxes) evict(userID string, save bool) {
	var theirs []*sandbox
	all.mu.Lock()
	for place, box := range all.open {
		if place.UserID == userID {
			if !save {
				box.discarded.Store(true)
			}
			box.cancel()
			theirs = append(theirs, box)
		}
	}
	all.mu.Unlock()
	for _, box := range theirs {
		<-box.gone
	}
}

func (all *sandboxes) hasUnsaved(userID string) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	for place, box := range all.open {
		if unsaved, _ := box.saveFailed.get(); unsaved && place.UserID == userID {
			return true
		}
	}
	return false
}

// closeIfBroken closes a place's sandbox if a panic has stopped its cluster, so that the next is restored from the last save.
func (all *sandboxes) closeIfBroken(place database.Place) {
	all.mu.Lock()
	box := all.open[place]
	all.mu.Unlock()
	if box != nil && box.broken.Load() {
		all.close(box)
	}
}

// closeAll saves every sandbox, and opens no more.
func (all *sandboxes) closeAll() error {
	all.mu.Lock()
	all.stopping = true
	open := slices.Collect(maps.Values(all.open))
	all.mu.Unlock()

	for _, box := range open {
		all.close(box)
	}
	var err error
	for _, box := range open {
		<-box.gone
		err = errors.Join(err, box.closeErr)
	}
	return err
}

// inSandbox calls work with the visitor's own sandbox that a request is about.
func (s *Server) inSandbox(c echo.Context, work func(*sandbox) error) error {
	if isOthers(placeOf(c).Name) {
		return site.Refuse(http.StatusForbidden, "This cluster is not yours: you can look, but not change anything.")
	}
	s.shareOf(c).Wait(c.Request().Context())
	return s.sandboxes.use(c.Request().Context(), placeOf(c), work)
}

// shareOf returns the share of the CPU that pays for a visitor's request, whoever's cluster it is about.
func (s *Server) shareOf(c echo.Context) share.Share { return s.sandboxes.cpu.Of(site.User(c).ID) }
