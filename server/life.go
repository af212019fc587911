package server

import (
	"context"
	"errors"
	"sync"
	"time"

	"glassplane/server/database"
	"glassplane/server/site"
)

// outageGrace is how long a closing sandbox waits for the database to come back.
const outageGrace = time.Minute

// run is the life of one sandbox: its lease, its loading, its work and its last save.
func (all *sandboxes) run(box *sandbox) {
	held, release, err := all.hold(box)
	if box.loadErr = err; err == nil {
		box.loadErr = site.Survive(box.load)
	}
	close(box.loaded)
	if box.loadErr == nil {
		box.closeErr = errors.Join(all.work(box), box.saveThroughOutage(held))
		if box.closeErr != nil && held.Err() == nil {
			all.log.Error("a sandbox did not close cleanly", "user", box.place.UserID, "error", box.closeErr)
		}
	}
	release()
	all.mu.Lock()
	box.cancel()
	delete(all.open, box.place)
	if box.loadErr == nil {
		all.keepSeat(box.place.UserID)
	}
	all.mu.Unlock()
	close(box.gone)
}

// hold takes a sandbox's lease, and closes the sandbox if that is lost. A shared run needs none, since it is never saved.
func (all *sandboxes) hold(box *sandbox) (held context.Context, release func(), err error) {
	if box.isRun() {
		return context.Background(), func() {}, nil
	}
	lease, err := all.member.Hold(leaseOf(box.place))
	if err != nil {
		return nil, func() {}, err
	}
	box.db = lease.DB
	unwatch := context.AfterFunc(lease.Context(), func() { all.close(box) })
	return lease.Context(), func() {
		unwatch()
		lease.Release()
	}, nil
}

// work returns when the sandbox has closed, and nothing uses or changes it any more.
func (all *sandboxes) work(box *sandbox) error {
	var checking sync.WaitGroup
	var checkErr error
	checking.Go(func() {
		if checkErr = site.Survive(box.keepChecking); checkErr != nil {
			all.close(box)
		}
	})
	broke := site.Survive(func() error {
		box.keep(func() { all.closeIfUnused(box) })
		return nil
	})
	all.close(box)
	box.cluster.Stop()
	box.inUse.Wait()
	checking.Wait()
	if box.cluster.Err() != nil {
		all.meters.faults.Inc()
	}
	return errors.Join(broke, checkErr, site.Survive(box.terminals.stop))
}

func (b *sandbox) saveThroughOutage(held context.Context) (err error) {
	for deadline := time.Now().Add(outageGrace); !b.discarded.Load(); time.Sleep(time.Second) {
		if held.Err() != nil {
			return database.ErrLeaseLost
		}
		if err = errors.Join(site.Survive(b.terminals.save), site.Survive(b.saveLast)); !database.IsAway(err) || time.Now().After(deadline) {
			return err
		}
	}
	return nil
}

// isFault reports whether a failed write needs a line in the log. An outage, or the loss of all leases, has one of its own.
func isFault(err error) bool {
	return err != nil && !errors.Is(err, database.ErrLeaseLost) && !database.IsAway(err)
}

// survive logs a panic in work on what a student has typed, which would otherwise stop the server.
func (b *sandbox) survive(what string, work func()) {
	if err := site.Survive(func() error { work(); return nil }); err != nil {
		b.log.Error(what+" failed", "error", err)
	}
}
