package worker

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"glassplane/terminal/workspace"
)

// A frame is the part of a worker's folder that every kubectl needs, and that costs too much to
// make anew for each: the way to the home folder, and files that stand in for the standard streams.
type frame struct {
	dir     string
	paths   map[string]bool
	streams []*os.File
}

// newFrame also replaces os.Stdin, os.Stdout and os.Stderr.
func newFrame(dir string) (*frame, error) {
	home, private := filepath.Join(dir, "files", filepath.FromSlash(workspace.Home)), filepath.Join(dir, "private")
	if err := errors.Join(os.MkdirAll(home, 0o700), os.Mkdir(private, 0o700)); err != nil {
		return nil, err
	}
	f := &frame{dir: dir, paths: map[string]bool{private: true}}
	for path := home; len(path) > len(dir); path = filepath.Dir(path) {
		f.paths[path] = true
	}
	for name, stream := range map[string]**os.File{"stdin": &os.Stdin, "stdout": &os.Stdout, "stderr": &os.Stderr} {
		file, err := os.OpenFile(filepath.Join(private, name), os.O_CREATE|os.O_RDWR|os.O_APPEND, 0o600)
		if err != nil {
			return nil, err
		}
		*stream, f.streams, f.paths[file.Name()] = file, append(f.streams, file), true
	}
	return f, nil
}

// restore removes all but the frame, and empties its files. It fails if a command has taken part of it away.
func (f *frame) restore() error {
	if err := os.Chdir(f.dir); err != nil {
		return err
	}
	for _, file := range f.streams {
		if isEmpty(file) {
			continue
		}
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if err := os.Truncate(file.Name(), 0); err != nil {
			return err
		}
	}
	kept, err := f.prune(f.dir)
	if err == nil && kept != len(f.paths) {
		return os.ErrNotExist
	}
	return err
}

func (f *frame) prune(dir string) (kept int, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !f.paths[path] {
			err = errors.Join(err, os.RemoveAll(path))
			continue
		}
		if kept++; entry.IsDir() {
			within, failure := f.prune(path)
			kept, err = kept+within, errors.Join(err, failure)
		}
	}
	return kept, err
}

func isEmpty(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Size() == 0
}
