package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"

	"glassplane/sim/shell"
)

// Stat describes a file or a folder. Its Name is the last element of the path.
func (w *Workspace) Stat(name string) (File, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if _, ok := w.files[abs]; !ok && !w.isFolder(abs) {
		return File{}, failure(name, shell.ErrNotFound)
	}
	return w.describe(abs, path.Base(abs)), nil
}

// ReadDir lists what a folder holds, sorted by name.
func (w *Workspace) ReadDir(name string) ([]File, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	if _, ok := w.files[abs]; ok {
		return nil, failure(name, shell.ErrNotFolder)
	}
	if !w.isFolder(abs) {
		return nil, failure(name, shell.ErrNotFound)
	}
	var entries []File
	for _, entry := range w.paths() {
		if entry != abs && path.Dir(entry) == abs {
			entries = append(entries, w.describe(entry, path.Base(entry)))
		}
	}
	return entries, nil
}

// Walk lists a file, or a folder and all beneath it, by absolute path. Folders come before what they hold.
func (w *Workspace) Walk(name string) []File {
	w.mu.Lock()
	defer w.mu.Unlock()
	abs := shell.Resolve(Home, name)
	var entries []File
	for _, entry := range w.paths() {
		if shell.Within(abs, entry) {
			entries = append(entries, w.describe(entry, entry))
		}
	}
	return entries
}

// List returns every file, and no folder, sorted by name. Files in Home are named relative to it.
func (w *Workspace) List() []File {
	var files []File
	for name, data := range w.Export() {
		files = append(files, File{Name: name, Size: len(data)})
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// Export returns the contents of every file, named as in List. Writing each to a new
// workspace restores all but the empty folders.
func (w *Workspace) Export() map[string][]byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	files := make(map[string][]byte, len(w.files))
	for abs, data := range w.files {
		files[strings.TrimPrefix(abs, Home+"/")] = slices.Clip(data)
	}
	return files
}

func (w *Workspace) paths() []string {
	all := slices.Concat(fixedFolders, slices.Collect(maps.Keys(w.folders)), slices.Collect(maps.Keys(w.files)))
	slices.Sort(all)
	return all
}

func (w *Workspace) describe(abs, name string) File {
	return File{Name: name, Size: len(w.files[abs]), Folder: w.isFolder(abs)}
}
