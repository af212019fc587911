package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/sim/shell"
	"glassplane/terminal/workspace"
)

// editorBytesMax is the size of the largest file that the editor opens or saves.
const editorBytesMax = 3 << 20

// fileEntry is a file's tab. The version changes with the content.
type fileEntry struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

func versionOf(content []byte) string {
	return fmt.Sprintf("%x-%x", len(content), crc32.ChecksumIEEE(content))
}

// hasTab reports whether the editor lists a file: one in the home folder that is not hidden.
func hasTab(name string) bool {
	return !strings.HasPrefix(name, "/") && !strings.Contains("/"+name, "/.")
}

func (b *sandbox) tabs() []fileEntry {
	tabs := []fileEntry{}
	for name, content := range b.files.Export() {
		if hasTab(name) && isEditable(content) {
			tabs = append(tabs, fileEntry{name, versionOf(content)})
		}
	}
	slices.SortFunc(tabs, func(a, b fileEntry) int { return strings.Compare(a.Name, b.Name) })
	return tabs
}

func isEditable(content []byte) bool { return len(content) <= editorBytesMax && utf8.Valid(content) }

func fileName(c echo.Context) string {
	return strings.TrimPrefix(shell.Resolve(workspace.Home, c.QueryParam("name")), workspace.Home+"/")
}

func refuseFile(name string, err error) error {
	code := http.StatusBadRequest
	if errors.Is(err, fs.ErrNotExist) {
		code = http.StatusNotFound
	}
	return site.Refuse(code, "%s: %s.", name, shell.Reason(err))
}

func (s *Server) readFile(c echo.Context) error {
	name := fileName(c)
	var content []byte
	err := s.inViewedSandbox(c, func(box *sandbox) (err error) {
		if isOthers(placeOf(c).Name) && !hasTab(name) {
			return refuseFile(name, fs.ErrNotExist) // Such as a kubeconfig with tokens in it.
		}
		if content, err = box.files.Read(name); err != nil {
			return refuseFile(name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !isEditable(content) {
		return site.Refuse(http.StatusBadRequest, "%s is not UTF-8 text of at most %s, so the editor cannot open it.", name, workspace.FormatBytes(editorBytesMax))
	}
	return c.JSON(http.StatusOK, map[string]string{"text": string(content), "version": versionOf(content)})
}

// writeFile answers once the file is in the database. POST makes a new file. PUT also replaces one,
// but only its version "base" if that is given. An "upload" may be UTF-16, or begin with a byte-order mark.
func (s *Server) writeFile(c echo.Context) error {
	name := fileName(c)
	if !hasTab(name) {
		return site.Refuse(http.StatusBadRequest, "Choose a name inside your home folder that does not start with a dot.")
	}
	content, err := io.ReadAll(http.MaxBytesReader(c.Response(), c.Request().Body, editorBytesMax))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return site.Refuse(http.StatusRequestEntityTooLarge, "The editor saves at most %s in a file (the sandbox's limit, not Kubernetes').", workspace.FormatBytes(editorBytesMax))
	}
	if err != nil {
		return site.Refuse(http.StatusBadRequest, "The file did not arrive whole.")
	}
	if c.QueryParams().Has("upload") {
		if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
			content = text
		}
	}
	return s.inSandbox(c, func(box *sandbox) error {
		if err := box.replaceFile(name, content, c.Request().Method == http.MethodPost, c.QueryParam("base")); err != nil {
			return err
		}
		if err := box.saveFiles(); err != nil {
			return err
		}
		return c.JSON(http.StatusOK, map[string]any{"name": name, "version": versionOf(content), "editable": isEditable(content)})
	})
}

func (b *sandbox) replaceFile(name string, content []byte, mustBeNew bool, base string) error {
	b.filesMu.Lock()
	defer b.filesMu.Unlock()
	switch old, err := b.files.Read(name); {
	case err == nil && mustBeNew:
		return site.Refuse(http.StatusConflict, "%s already exists.", name)
	case err == nil && base != "" && base != versionOf(old):
		return site.Refuse(http.StatusConflict, "%s was changed elsewhere.", name)
	}
	if err := b.files.Write(name, content); err != nil {
		return refuseFile(name, err)
	}
	return nil
}

func (s *Server) removeFile(c echo.Context) error {
	return s.inSandbox(c, func(box *sandbox) error {
		if err := box.files.Remove(fileName(c)); err != nil {
			return refuseFile(fileName(c), err)
		}
		if err := box.saveFiles(); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
}

func (b *sandbox) loadFiles(ctx context.Context, starters map[string][]byte) (err error) {
	if b.savedFiles, err = b.db.Files(ctx, b.place); err != nil {
		return err
	}
	files := map[string][]byte{}
	maps.Copy(files, starters)
	maps.Copy(files, b.savedFiles)
	b.files = workspace.New(limitsHolding(b.files.Limits(), files))
	var merged []string
	for name, content := range files {
		if database.IsMerged(name) {
			merged = append(merged, name)
		} else if err := b.files.Write(name, content); err != nil {
			return err
		}
	}
	slices.Sort(merged)
	for _, name := range merged {
		if b.files.Write(name, files[name]) != nil {
			delete(b.savedFiles, name) // So it stays stored: in the user's export, and here once there is room.
		}
	}
	return nil
}

// limitsHolding raises limits as far as it takes to hold files that were stored before the limits were lowered.
func limitsHolding(limits workspace.Limits, files map[string][]byte) workspace.Limits {
	names, size := map[string]bool{}, 0
	for name, content := range files {
		if database.IsMerged(name) {
			continue
		}
		for size += len(content); name != "." && name != "/" && name != "/tmp"; name = path.Dir(name) {
			names[name] = true
		}
	}
	return workspace.Limits{Files: max(limits.Files, len(names)), Bytes: max(limits.Bytes, size)}
}

// saveFiles stores the files that differ from what was last stored.
func (b *sandbox) saveFiles() error {
	b.filesMu.Lock()
	defer b.filesMu.Unlock()
	current := b.files.Export()
	written := map[string][]byte{}
	for name, content := range current {
		if saved, ok := b.savedFiles[name]; !ok || !bytes.Equal(saved, content) || b.doubtful[name] {
			written[name] = content
		}
	}
	var removed []string
	for name := range b.savedFiles {
		if _, ok := current[name]; !ok && !b.doubtful[name] {
			removed = append(removed, name)
		}
	}
	for name := range b.doubtful {
		if _, ok := current[name]; !ok {
			removed = append(removed, name)
		}
	}
	if len(written)+len(removed) == 0 {
		return nil
	}
	if err := b.db.SaveFiles(context.Background(), b.place, written, removed); err != nil {
		for _, name := range slices.AppendSeq(removed, maps.Keys(written)) {
			b.doubtful[name] = true
		}
		return err
	}
	b.savedFiles = current
	clear(b.doubtful)
	return nil
}
