package server

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"glassplane/lessons"
	"glassplane/server/authoring"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim"
)

// startTimeout bounds the making of a lesson's starting cluster, which runs its author's script.
const startTimeout = time.Minute

// start makes the cluster and the files that a lesson begins with.
func (b *sandbox) start(lesson *lessons.Lesson, options sim.Options) (*sim.Cluster, map[string][]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	options.Seed, options.Limits = rand.Uint64(), b.all.clusterLimits()
	cluster, files, err := b.all.starts.Start(ctx, lesson, options)
	if err != nil && strings.HasPrefix(b.place.Name, authoring.PlacePrefix) {
		return nil, nil, site.Refuse(http.StatusUnprocessableEntity, "%v", err)
	} else if err != nil {
		b.log.Warn("a starting cluster cannot be made", "place", b.place.Name, "error", err)
		return nil, nil, site.Refuse(http.StatusUnprocessableEntity, "The starting cluster could not be made. That is the lesson's fault, not yours.")
	}
	return cluster, files, nil
}

// saveFreshStart stores a new cluster in place of the sandbox's. A lesson also gets its latest version, its own files and its tasks back.
func (b *sandbox) saveFreshStart() error {
	ctx := context.Background()
	if id, isLesson := b.place.Lesson(); isLesson {
		if err := b.db.RestartLesson(ctx, b.place.UserID, id); err != nil {
			return err
		}
	}
	lesson, err := b.all.lessonOf(ctx, b.place)
	if err != nil {
		return errors.Join(err, b.saveFiles())
	}
	var options sim.Options
	b.cluster.View(func(c *sim.Cluster) { options.Revision, options.Seq = c.Store().Revision(), c.Trace().Seq() })
	cluster, starters, err := b.start(lesson, options)
	if err != nil {
		return errors.Join(err, b.saveFiles())
	}
	if b.place.Name != database.Playground {
		for name, content := range starters {
			_ = b.files.Write(name, content) // If the student's own files leave no room, those are what to keep.
		}
	}
	return errors.Join(b.saveFiles(), b.store(cluster.Snapshot()))
}

// noteActivity records that the student is at work, if the place is a lesson's.
func (b *sandbox) noteActivity() error {
	id, isLesson := b.place.Lesson()
	if !isLesson {
		return nil
	}
	return b.db.VisitLesson(context.Background(), b.place.UserID, id, b.lessonVersion)
}
