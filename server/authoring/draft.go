package authoring

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/quizzes/yamlfile"
	"glassplane/server/authoring/folder"
	"glassplane/server/database"
	"glassplane/server/site"
)

// draft is a course as far as it can be read. It is shared, and never changed.
type draft struct {
	*lessons.Course
	listing []database.FileInfo
	// problems are those that show without running anything.
	problems []*yamlfile.Error
}

func readDraft(id string, files database.Folder) *draft {
	sources := lessons.Files(maps.Clone(files))
	maps.DeleteFunc(sources, func(name string, _ []byte) bool { return !folder.IsSource(name) && folder.ImageType(name) == "" })
	course, err := lessons.ReadCourse(id, sources)
	d := &draft{Course: course, problems: yamlfile.Mistakes(err)}
	if err == nil { // Otherwise all that is in an unreadable file would seem to be missing.
		d.problems = course.DanglingReferences()
	}
	return d
}

func (s *Studio) draft(ctx context.Context, id string) (*draft, error) {
	listing, err := s.DB.DraftListing(ctx, id)
	if err != nil {
		return nil, err
	}
	if known, found := s.parsed.Get(id); found && slices.Equal(known.(*draft).listing, listing) {
		return known.(*draft), nil
	}
	files, err := s.DB.DraftTexts(ctx, id)
	if err != nil {
		return nil, err
	}
	d := readDraft(id, files)
	d.listing = listing
	s.parsed.Add(id, d)
	return d, nil
}

func (s *Studio) draftOf(c echo.Context) (*draft, error) {
	return s.draft(c.Request().Context(), c.Param("course"))
}

func (d *draft) title() string { return cmp.Or(d.Title, d.ID) }

func (d *draft) path(rest string) string { return "/author/" + d.ID + rest }

func editPath(name string) string { return "/edit?name=" + url.QueryEscape(name) }

func (d *draft) has(name string) bool {
	return slices.ContainsFunc(d.listing, func(file database.FileInfo) bool { return file.Name == name })
}

// freeName numbers a name until no file has it.
func (d *draft) freeName(dir, id, extension string) (name, freeID string) {
	taken := func(id string) bool {
		return d.has(dir+id+extension) || extension == ".md" && d.Lesson(id) != nil ||
			extension == ".yaml" && slices.ContainsFunc(d.Quizzes, func(quiz lessons.Quiz) bool { return quiz.ID == id })
	}
	freeID = id
	for n := 2; taken(freeID); n++ {
		freeID = fmt.Sprint(id, "-", n)
	}
	return dir + freeID + extension, freeID
}

// edit is a change to a draft's files.
type edit struct {
	written database.Folder
	removed []string
	// keepAs is the note of a version that first keeps the draft as it was, if anything would be lost.
	keepAs string
}

// change makes an edit, all or nothing. Nobody else writes between its plan and that.
func (s *Studio) change(c echo.Context, plan func() (edit, error)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	ctx, id := c.Request().Context(), c.Param("course")
	e, err := plan()
	if err != nil {
		return err
	}
	listing, err := s.DB.DraftListing(ctx, id)
	if err != nil {
		return err
	}
	files, bytes, loses := len(e.written), 0, false
	for name, content := range e.written {
		if cause := folder.Objection(name, len(content)); cause != "" {
			return site.Refuse(http.StatusBadRequest, "%s cannot be stored: %s.", name, cause)
		}
		bytes += len(content)
	}
	for _, file := range listing {
		if content, replaced := e.written[file.Name]; replaced || slices.Contains(e.removed, file.Name) {
			loses = loses || !replaced || database.Digest(content) != file.Digest
		} else {
			files, bytes = files+1, bytes+file.Bytes
		}
	}
	if files > folder.FilesMax || bytes > folder.BytesMax {
		return site.Refuse(http.StatusRequestEntityTooLarge, "A course has at most %d files and %d MiB.", folder.FilesMax, folder.BytesMax>>20)
	}
	if loses && e.keepAs != "" {
		if err := s.keepVersion(c, e.keepAs); err != nil {
			return err
		}
	}
	return storeOf(c).WriteDraft(ctx, id, e.written, e.removed)
}
