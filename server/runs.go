package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/terminal/workspace"
)

const (
	runTitleMax = 100
	// copiedFolder takes a run's file whose name the playground has for something else.
	copiedFolder = "copied"
)

type runEntry struct {
	ID      string    `json:"id"`
	Link    string    `json:"link"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
}

func (s *Server) listRuns(c echo.Context) error {
	runs, err := s.db.Runs(c.Request().Context(), site.User(c).ID)
	if err != nil {
		return err
	}
	entries := []runEntry{}
	for _, run := range runs {
		entries = append(entries, runEntry{run.ID, s.site.Link(c, "/runs/"+run.ID), run.Title, run.Created})
	}
	return c.JSON(http.StatusOK, entries)
}

// shareRun freezes the cluster, the steps that it can go back to, and the files that the editor lists.
func (s *Server) shareRun(c echo.Context) error {
	var form struct {
		Title string `json:"title"`
	}
	if err := readForm(c, &form); err != nil {
		return err
	}
	if utf8.RuneCountInString(form.Title) > runTitleMax {
		return site.Refuse(http.StatusBadRequest, "A title has at most %d characters.", runTitleMax)
	}
	return s.inSandbox(c, func(box *sandbox) error {
		recording, err := box.record()
		if err != nil {
			return err
		}
		untitled := box.lesson.Title
		if box.place.Name == database.Playground {
			untitled = "A playground"
		}
		title := cmp.Or(strings.Join(strings.Fields(form.Title), " "), untitled)
		id, err := s.db.ShareRun(c.Request().Context(), box.place.UserID, title, recording, s.settings.Runs)
		if errors.Is(err, database.ErrTooManyRuns) {
			return site.Refuse(http.StatusConflict, "You can have at most %d links at a time (the sandbox's limit). Revoke one first.", s.settings.Runs)
		} else if err != nil {
			return err
		}
		return c.JSON(http.StatusCreated, runEntry{id, s.site.Link(c, "/runs/"+id), title, time.Now()})
	})
}

func (b *sandbox) record() (recording database.Recording, err error) {
	var fork *sim.Cluster
	var earliest int64
	b.cluster.ViewMoment(func(c *sim.Cluster, moment live.Moment) { fork, earliest = c.Fork(), b.earliest(c, moment) })
	if recording.Cluster, err = fork.EncodeRun(earliest); err != nil {
		return recording, err
	}
	recording.Files = map[string]string{}
	size := len(recording.Cluster)
	for name, content := range b.files.Export() {
		if hasTab(name) && isEditable(content) {
			recording.Files[name], size = string(content), size+len(content)
		}
	}
	if most := b.all.settings.RunBytes; int64(size) > most {
		return recording, site.Refuse(http.StatusRequestEntityTooLarge,
			"With its steps and files this run is larger than the %s that a link can hold (the sandbox's limit). Remove large files, or reset and do only what you want to show.",
			workspace.FormatBytes(most))
	}
	return recording, nil
}

func (s *Server) revokeRun(c echo.Context) error {
	err := s.db.RevokeRun(c.Request().Context(), site.User(c).ID, c.Param("id"))
	if errors.Is(err, database.ErrNotFound) {
		return site.Refuse(http.StatusNotFound, "You have no such link.")
	} else if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// copyRun puts a run, as it ended, in place of the cluster in the visitor's playground. It replaces none of their files.
func (s *Server) copyRun(c echo.Context) error {
	ctx := c.Request().Context()
	cluster, files, err := s.sandboxes.openRun(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	return s.sandboxes.use(ctx, database.Place{UserID: site.User(c).ID, Name: database.Playground}, func(box *sandbox) error {
		if box.unreadable || box.cluster.Err() != nil {
			return site.Refuse(http.StatusConflict, "Your playground's cluster has stopped. Reset it first.")
		}
		var written []string
		for _, name := range slices.Sorted(maps.Keys(files)) {
			target, needed := box.nameForCopy(name, []byte(files[name]))
			if !needed {
				continue
			}
			if err := box.files.Write(target, []byte(files[name])); err != nil {
				for _, name := range written {
					_ = box.files.Remove(name) // It may be gone already.
				}
				return site.Refuse(http.StatusConflict, "Nothing was copied, because your playground cannot take the file %s: %v.", name, err)
			}
			written = append(written, target)
		}
		if err := errors.Join(box.cluster.Replace(cluster), box.saveFiles(), box.saveCluster()); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
}

// nameForCopy returns a free name for a file, or false if the sandbox has it already.
func (b *sandbox) nameForCopy(name string, content []byte) (_ string, needed bool) {
	for ; ; name = path.Join(copiedFolder, name) {
		if _, err := b.files.Stat(name); err != nil {
			return name, true
		}
		if own, err := b.files.Read(name); err == nil && bytes.Equal(own, content) {
			return name, false
		}
	}
}

func (all *sandboxes) openRun(ctx context.Context, id string) (*sim.Cluster, map[string]string, error) {
	recording, err := all.db.Recording(ctx, id)
	if errors.Is(err, database.ErrNotFound) {
		return nil, nil, site.Refuse(http.StatusNotFound, noSuchRun)
	} else if err != nil {
		return nil, nil, err
	}
	cluster, err := sim.OpenRun(recording.Cluster, all.clusterLimits())
	return cluster, recording.Files, err
}

// isRun reports whether the sandbox shows a shared run. That is nobody's: it never moves, and is never saved.
func (b *sandbox) isRun() bool {
	return b.place.UserID == "" && strings.HasPrefix(b.place.Name, runPrefix)
}

func (b *sandbox) loadRun(ctx context.Context) error {
	cluster, files, err := b.all.openRun(ctx, strings.TrimPrefix(b.place.Name, runPrefix))
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := b.files.Write(name, []byte(text)); err != nil {
			return err
		}
	}
	b.lesson, b.savedFiles, b.cluster = &lessons.Lesson{}, b.files.Export(), live.Start(cluster, live.Pace{Paused: true})
	return nil
}
