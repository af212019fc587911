package server

import (
	"context"
	"maps"

	"github.com/labstack/echo/v4"

	"glassplane/lessons/capture"
	"glassplane/server/authoring"
	"glassplane/server/course"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim"
)

// showDraft gives every draft a cluster, since its author may be about to build on it.
func (s *Server) showDraft(c echo.Context) error {
	place := authoring.PlaceOf(c)
	lesson, err := s.lessonOf(c.Request().Context(), place)
	if err != nil {
		return err
	}
	bearings, err := course.BearingsOf(c.Request().Context(), s.db, place.UserID, lesson.Course, "")
	if err != nil {
		return err
	}
	// A preview leads nowhere else.
	return s.showWorkspace(c, page{User: site.User(c), Place: place.Name, Lesson: lesson, Bearings: course.Bearings{Glossary: bearings.Glossary}})
}

// previews lets the studio at its authors' sandboxes.
type previews struct{ all *sandboxes }

// Scene implements authoring.Previews.
func (p previews) Scene(ctx context.Context, place database.Place) (scene capture.Scene, err error) {
	err = p.all.use(ctx, place, func(box *sandbox) error {
		box.cluster.View(func(cluster *sim.Cluster) { scene.Cluster = cluster.Fork() })
		scene.Files = box.files.Export()
		maps.DeleteFunc(scene.Files, func(name string, _ []byte) bool { return !hasTab(name) })
		return box.terminals.record() // The studio reads the history next.
	})
	return scene, err
}

// Renew implements authoring.Previews. A restart keeps none of the author's files, since students will not have them.
func (p previews) Renew(ctx context.Context, place database.Place, restart bool) error {
	var old *sandbox
	if err := p.all.use(ctx, place, func(box *sandbox) error {
		if old = box; restart {
			// Nothing is given up for a draft that cannot start.
			lesson, err := p.all.lessonOf(ctx, place)
			if err == nil {
				_, _, err = box.start(lesson, sim.Options{})
			}
			if err != nil {
				return err
			}
			for name := range box.files.Export() {
				_ = box.files.Remove(name) // A command may have been quicker.
			}
			box.resetting.Store(true)
		}
		p.all.close(box)
		return nil
	}); err != nil {
		return err
	}
	<-old.gone
	return old.closeErr
}
