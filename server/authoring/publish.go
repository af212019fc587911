package authoring

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/server/catalog"
	"glassplane/server/database"
	"glassplane/server/site"
)

// startProof proves one file if it is given a name, and otherwise proves and publishes the course as it is at this moment.
func (s *Studio) startProof(c echo.Context) error {
	id, only := c.Param("course"), c.QueryParam("name")
	if c.FormValue("stop") != "" {
		s.proofs.stop(id)
		return goTo(c, "/proof")
	}
	files, err := s.DB.DraftFolder(c.Request().Context(), id)
	if err != nil {
		return err
	}
	p := proof{digests: map[string]string{}, publishes: only == ""}
	for name, content := range files {
		if p.publishes || name == only {
			p.digests[name] = database.Digest(content)
		}
	}
	user, db := site.User(c), storeOf(c)
	started := s.proofs.start(id, p, func(ctx context.Context, update func(func(*proof))) error {
		d := readDraft(id, files)
		if passed, err := s.prove(ctx, d, only, update); !passed || only != "" {
			return err
		}
		return s.publish(ctx, db, d, files, user)
	})
	switch {
	case only == "":
		return goTo(c, "/proof")
	case !started:
		return site.Refuse(http.StatusConflict, "This course is being proved already. Try again when that has ended.")
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Studio) prove(ctx context.Context, d *draft, only string, update func(func(*proof))) (passed bool, err error) {
	problems := d.problems
	if only != "" {
		problems = inFile(problems, only)
	}
	if len(problems) > 0 {
		update(func(p *proof) { p.problems = problems })
		return false, nil
	}
	if len(d.Lessons)+len(d.Quizzes) == 0 {
		return false, errors.New("the course has no lesson, lab or quiz yet")
	}
	report := lessons.Prove(ctx, s.pool, d.Course, lessons.ProofOptions{
		Jobs:  1,
		Skips: func(name string) bool { return only != "" && name != only },
		Progress: func(done, total int, lesson *lessons.Lesson, _ string) {
			update(func(p *proof) { p.done, p.total, p.latest = done, total, lesson.Title })
		},
	})
	update(func(p *proof) { p.ran, p.problems, p.advice = true, report.Problems, report.Advice })
	return report.Failures == 0 && ctx.Err() == nil, context.Cause(ctx)
}

// publish is not stopped half way. The version comes first, so that no published lesson lacks its images.
func (s *Studio) publish(ctx context.Context, db *database.DB, d *draft, files database.Folder, by database.User) error {
	ctx = context.WithoutCancel(ctx)
	d.Title = cmp.Or(d.Title, d.ID)
	err := db.AddVersion(ctx, d.ID, database.Version{Note: "Published", Published: true, By: by, Created: s.Now()}, files)
	if err == nil {
		err = catalog.Publish(ctx, db, d.Course)
	}
	if err != nil {
		s.Log.Error("a course cannot be published", "course", d.ID, "error", err)
		return errors.New("the course could not be stored, and the server's log says why")
	}
	return nil
}

func (s *Studio) showProof(c echo.Context) error {
	last, found := s.proofs.status(c.Param("course"))
	if !found {
		return goTo(c, "")
	}
	shown, err := s.courseOf(c)
	if err != nil {
		return err
	}
	return s.Show(c, page("Publishing · "+shown.title()), proofPage(shown, last))
}
