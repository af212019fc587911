// Package workspace holds one student's files in memory.
//
// A workspace is a tiny file system with two writable folders, Home and /tmp.
// A name that does not start with a slash is relative to Home. There are no
// links, owners or permissions, and nothing here touches the host.
package workspace

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"glassplane/sim/shell"
)

// Limits bound a workspace. A zero field takes its default.
type Limits struct {
	Files int // files and folders together; 500
	Bytes int // 8 MiB
}

// A Workspace is safe for concurrent use. The contents that it hands out are
// shared and must not be changed.
type Workspace struct {
	limits Limits

	mu      sync.Mutex
	files   map[string][]byte // by absolute path
	folders map[string]bool   // by absolute path, without the fixed ones
	bytes   int
	changed chan struct{}
}

// File describes a file or a folder.
type File = shell.File

// New returns an empty workspace.
func New(limits Limits) *Workspace {
	if limits.Files <= 0 {
		limits.Files = 500
	}
	if limits.Bytes <= 0 {
		limits.Bytes = 8 << 20
	}
	return &Workspace{limits: limits, files: map[string][]byte{}, folders: map[string]bool{}, changed: make(chan struct{})}
}

// Limits returns the limits in force.
func (w *Workspace) Limits() Limits { return w.limits }

// Changed returns a channel that is closed at the next change. Take it before reading.
func (w *Workspace) Changed() <-chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.changed
}

// Read returns a file's contents.
func (w *Workspace) Read(name string) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if data, ok := w.files[abs]; ok {
		return slices.Clip(data), nil
	}
	if w.isFolder(abs) {
		return nil, failure(name, shell.ErrIsFolder)
	}
	return nil, failure(name, shell.ErrNotFound)
}

// Write creates or replaces a file, and the folders above it. A refused write changes nothing.
func (w *Workspace) Write(name string, data []byte) error {
	return w.put(name, data, false)
}

// Append adds to the end of a file, creating it as Write does.
func (w *Workspace) Append(name string, data []byte) error {
	return w.put(name, data, true)
}

func (w *Workspace) put(name string, data []byte, appending bool) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if w.isFolder(abs) {
		return failure(name, shell.ErrIsFolder)
	}
	old, exists := w.files[abs]
	var kept []byte
	if appending {
		kept = old
	}
	total := w.bytes - len(old) + len(kept) + len(data)
	if total > w.limits.Bytes {
		return failure(name, &LimitError{Limit: FormatBytes(int64(w.limits.Bytes)) + " of files"})
	}
	if !exists {
		if err := w.makeRoom(abs); err != nil {
			return failure(name, err)
		}
	}
	w.files[abs], w.bytes = append(kept, data...), total
	w.notify()
	return nil
}

// Mkdir creates a folder and those above it.
func (w *Workspace) Mkdir(name string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if w.isFolder(abs) {
		return nil
	}
	if _, ok := w.files[abs]; ok {
		return failure(name, shell.ErrExists)
	}
	if err := w.makeRoom(abs); err != nil {
		return failure(name, err)
	}
	w.folders[abs] = true
	w.notify()
	return nil
}

// makeRoom checks that a new entry may be made at abs, and creates the folders above it.
func (w *Workspace) makeRoom(abs string) error {
	if err := checkPath(abs); err != nil {
		return err
	}
	var missing []string
	for dir := path.Dir(abs); !w.isFolder(dir); dir = path.Dir(dir) {
		if _, ok := w.files[dir]; ok {
			return shell.ErrNotFolder
		}
		missing = append(missing, dir)
	}
	if len(w.files)+len(w.folders)+len(missing) >= w.limits.Files {
		return &LimitError{Limit: fmt.Sprintf("%d files and folders", w.limits.Files)}
	}
	for _, dir := range missing {
		w.folders[dir] = true
	}
	return nil
}

// Remove deletes a file, or a folder and all that it holds.
func (w *Workspace) Remove(name string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if slices.Contains(fixedFolders, abs) {
		return failure(name, shell.ErrPermission)
	}
	if _, ok := w.files[abs]; !ok && !w.folders[abs] {
		return failure(name, shell.ErrNotFound)
	}
	for file, data := range w.files {
		if shell.Within(abs, file) {
			w.bytes -= len(data)
			delete(w.files, file)
		}
	}
	maps.DeleteFunc(w.folders, func(folder string, _ bool) bool { return shell.Within(abs, folder) })
	w.notify()
	return nil
}

// Rename moves a file or a folder into an existing folder, replacing a file of the new name.
func (w *Workspace) Rename(oldName, newName string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	from, to := shell.Resolve(Home, oldName), shell.Resolve(Home, newName)
	_, fromFile := w.files[from]
	replaced, toFile := w.files[to]
	switch {
	case slices.Contains(fixedFolders, from):
		return failure(oldName, shell.ErrPermission)
	case !fromFile && !w.folders[from]:
		return failure(oldName, shell.ErrNotFound)
	case from == to:
		return nil
	case shell.Within(from, to):
		return failure(newName, shell.ErrBadName)
	case w.isFolder(to) || toFile && !fromFile:
		return failure(newName, shell.ErrExists)
	case !w.isFolder(path.Dir(to)):
		return failure(newName, shell.ErrNotFound)
	}
	moved := map[string]string{}
	for _, old := range w.paths() {
		if shell.Within(from, old) {
			moved[old] = to + strings.TrimPrefix(old, from)
			if err := checkPath(moved[old]); err != nil {
				return failure(newName, err)
			}
		}
	}
	w.bytes -= len(replaced)
	for old, next := range moved {
		if w.folders[old] {
			delete(w.folders, old)
			w.folders[next] = true
		} else {
			w.files[next] = w.files[old]
			delete(w.files, old)
		}
	}
	w.notify()
	return nil
}

func (w *Workspace) isFolder(abs string) bool {
	return w.folders[abs] || slices.Contains(fixedFolders, abs)
}

func (w *Workspace) notify() {
	close(w.changed)
	w.changed = make(chan struct{})
}

func failure(name string, err error) error {
	return &fs.PathError{Op: "open", Path: name, Err: err}
}
