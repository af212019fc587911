package etcd

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/storage"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// watcher reads the store's history at its client's pace, so a slow client holds up nothing.
// One that falls behind the kept history gets 410 Gone, as it would from a real server.
type watcher struct {
	*kindStorage
	ex        *exchange.Exchange
	scope     scope
	predicate storage.SelectionPredicate
	events    chan watch.Event
	stop      context.CancelFunc
}

func (s *kindStorage) Watch(ctx context.Context, path string, options storage.ListOptions) (watch.Interface, error) {
	ex, err := open(ctx)
	if err != nil {
		return nil, err
	}
	if ex.Feed == nil {
		return nil, apierrors.NewMethodNotSupported(s.resource, "watch")
	}
	asked, err := versioner.ParseResourceVersion(options.ResourceVersion)
	if err != nil {
		return nil, err
	}
	initial := asked == 0
	if options.SendInitialEvents != nil {
		initial = *options.SendInitialEvents
	}
	revision := int64(asked)
	if initial || asked == 0 {
		revision = ex.Store.Revision()
	}

	ctx, stop := context.WithCancel(ctx)
	w := &watcher{s, ex, s.scope(path, options.Recursive), options.Predicate, make(chan watch.Event), stop}
	var existing []*store.Entry
	if initial {
		existing = s.entries(ex, ex.Store, w.scope)
	}
	bookmark := initial && options.SendInitialEvents != nil && options.Predicate.AllowWatchBookmarks
	oldest := ex.Store.Oldest()
	ex.Feed.Release()
	go func() {
		defer close(w.events)
		defer func() {
			if problem := recover(); problem != nil { // It ends this watch alone.
				slog.Error("a watch panicked", "panic", problem, "stack", string(debug.Stack()))
			}
		}()
		err := w.sendExisting(ctx, existing, bookmark, revision)
		if err == nil {
			err = w.follow(ctx, revision, oldest)
		}
		if err != nil && ctx.Err() == nil {
			status := apierrors.NewInternalError(err).Status()
			if known, ok := err.(apierrors.APIStatus); ok {
				status = known.Status()
			}
			_ = w.send(ctx, watch.Error, &status) // It fails only if the client has left.
		}
	}()
	return w, nil
}

func (w *watcher) Stop()                          { w.stop() }
func (w *watcher) ResultChan() <-chan watch.Event { return w.events }

func (w *watcher) sendExisting(ctx context.Context, existing []*store.Entry, bookmark bool, revision int64) error {
	for _, entry := range existing {
		if err := w.sendChange(ctx, store.Change{After: entry.Version}, w.ex.Now); err != nil {
			return err
		}
	}
	if !bookmark {
		return nil
	}
	marker := w.newFunc()
	if err := versioner.UpdateObject(marker, uint64(revision)); err != nil {
		return err
	}
	if err := storage.AnnotateInitialEventsEndBookmark(marker); err != nil {
		return err
	}
	return w.send(ctx, watch.Bookmark, marker)
}

func (w *watcher) follow(ctx context.Context, revision, oldest int64) error {
	for {
		changes, now, kept := w.ex.Feed.Next(ctx, revision)
		if !kept {
			return apierrors.NewResourceExpired(fmt.Sprintf("too old resource version: %d (%d)", revision, max(oldest, revision+1)))
		}
		if len(changes) == 0 {
			return nil
		}
		for _, change := range changes {
			revision = change.Revision
			if !w.scope.covers(change.Key) {
				continue
			}
			if err := w.sendChange(ctx, change, now); err != nil {
				return err
			}
		}
	}
}

// sendChange reports a write as the selectors see it: an object that stops matching is deleted.
func (w *watcher) sendChange(ctx context.Context, change store.Change, now time.Time) error {
	before, err := w.matching(change.Before, w.predicate)
	if err != nil {
		return err
	}
	object, err := w.matching(change.After, w.predicate)
	if err != nil {
		return err
	}
	eventType := watch.Modified
	switch {
	case before == nil && object == nil:
		return nil
	case before == nil:
		eventType = watch.Added
	case object == nil:
		eventType, object = watch.Deleted, before
		if err := versioner.UpdateObject(object, uint64(change.Revision)); err != nil {
			return err
		}
	}
	showAges(w.ex, now, object)
	return w.send(ctx, eventType, object)
}

func (w *watcher) send(ctx context.Context, eventType watch.EventType, object runtime.Object) error {
	select {
	case w.events <- watch.Event{Type: eventType, Object: object}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
