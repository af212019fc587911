package server

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"glassplane/server/database"
)

// outageGrace is how long a closing sandbox waits for the database to come back.
const outageGrace = time.Minute

// run is the life of one sandbox: its lease, its loading, its work and its last save.
func (all *sandboxes) run(box *sandbox) {
	held, release, err := all.hold(box)
	if box.loadErr = err; err == nil {
		box.loadErr = contain(box.load)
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
		if checkErr = contain(box.keepChecking); checkErr != nil {
			all.close(box)
		}
	})
	broke := contain(func() error {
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
	return errors.Join(broke, checkErr, contain(box.terminals.stop))
}

func (b *sandbox) saveThroughOutage(held context.Context) (err error) {
	for deadline := time.Now().Add(outageGrace); !b.discarded.Load(); time.Sleep(time.Second) {
		if held.Err() != nil {
			return database.ErrLeaseLost
		}
		if err = errors.Join(contain(b.terminals.save), contain(b.saveLast)); !database.IsAway(err) || time.Now().After(deadline) {
			return err
		}
	}
	return nil
}

// isFault reports whether a failed write needs a line in the log. An outage, or the loss of all leases, has one of its own.
func isFault(err error) bool {
	return err != nil && !errors.Is(err, database.ErrLeaseLost) && !database.IsAway(err)
}

// contain turns a panic into an error, so that one visitor's sandbox cannot stop the server.
func contain(work func() error) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
	}()
	return work()
}
