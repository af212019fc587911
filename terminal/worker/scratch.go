package worker

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"glassplane/sim/shell"
	"glassplane/terminal/wire"
)

const (
	maxInputBytes = 8 << 20
	stdinPath     = "/dev/stdin"
)

// A scratch is where a job keeps files for kubectl, which can only read real ones.
// The workspace's "/" is root, so no name that a student can write leads outside it.
type scratch struct {
	job     *job
	root    string
	private string // files that the student did not write
	used    bool
	copied  map[string][]byte // by host path
	whole   bool              // all of the workspace has been copied
}

func newScratch(j *job) *scratch {
	dir := j.worker.setup.Dir
	return &scratch{job: j, root: filepath.Join(dir, "files"), private: filepath.Join(dir, "private"), copied: map[string][]byte{}}
}

// enter makes the job's folder the process's own.
func (s *scratch) enter() error {
	s.used = true
	dir, err := beneath(s.root, s.job.Dir)
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chdir(dir)); err != nil {
		return err
	}
	// Relative, because --from-env-file can copy any variable into an object.
	temporary, err := filepath.Rel(dir, s.private)
	return errors.Join(err, os.Setenv("TMPDIR", temporary), os.Setenv("TMP", temporary))
}

func (s *scratch) clear() error {
	if !s.used {
		return nil
	}
	return s.job.worker.frame.restore()
}

// beneath returns the host's name for the workspace's absolute path abs, under dir.
func beneath(dir, abs string) (string, error) {
	if abs == "/" {
		return dir, nil
	}
	local, err := filepath.Localize(strings.TrimPrefix(abs, "/"))
	if err != nil {
		return "", fmt.Errorf("%q is not a valid file name", abs)
	}
	return filepath.Join(dir, local), nil
}

// hide takes the scratch folder and the gateway out of text that the student will see.
func (s *scratch) hide(text []byte) []byte {
	if address := []byte(s.job.worker.gatewayAddress()); bytes.Contains(text, address) {
		text = bytes.ReplaceAll(text, address, []byte(wire.ServerHost))
	}
	dir := s.job.worker.setup.Dir
	if !bytes.Contains(text, []byte(dir)) {
		return text
	}
	for _, prefix := range []string{s.root, s.private, dir} {
		text = bytes.ReplaceAll(text, []byte(prefix), nil)
	}
	return text
}

// localize turns a name that the student wrote into one that kubectl may open.
// Plain relative names stay as they are, so that messages repeat them.
func (s *scratch) localize(name string) (string, error) { return s.localizeWith("/", name) }

// localizeWith is for a name that can lead kubectl only to what is beneath the path needed.
func (s *scratch) localizeWith(needed, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if strings.Contains(name, `\`) {
		return "", fmt.Errorf("%q is not a valid file name: folders are separated by /", name)
	}
	abs := shell.Resolve(s.job.Dir, name)
	if err := s.copyFiles(needed); err != nil {
		return "", err
	}
	host, err := beneath(s.root, abs)
	switch {
	case err != nil:
		return "", err
	case abs == stdinPath:
		return host, s.saveStdin(host)
	case filepath.IsLocal(name) && !slices.Contains(strings.Split(name, "/"), ".."):
		return name, nil
	}
	return host, nil
}

func (s *scratch) copyFiles(path string) error {
	if s.whole {
		return nil
	}
	s.whole = path == "/"
	files := s.job.console.ask(wire.Report{Kind: wire.ReadFiles, Path: path}).Files
	if len(files) == 0 {
		return s.copyFiles("/") // it may be a pattern
	}
	for _, file := range files {
		host, err := beneath(s.root, file.Path)
		if err != nil {
			continue // this host has no such name, so kubectl cannot be asked for it either
		}
		if file.Folder {
			err = os.MkdirAll(host, 0o700)
		} else if _, done := s.copied[host]; !done {
			s.copied[host], err = file.Data, writeFile(host, file.Data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// saveChanges sends the workspace the files that a command has written.
func (s *scratch) saveChanges() error {
	return filepath.WalkDir(s.root, func(host string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(host)
		if before, existed := s.copied[host]; err == nil && (!existed || !bytes.Equal(before, data)) {
			s.job.worker.report(wire.Report{Kind: wire.WriteFile, Path: filepath.ToSlash(strings.TrimPrefix(host, s.root)), Data: data})
		}
		return err
	})
}

func (s *scratch) saveStdin(host string) error {
	data, err := s.job.readStdin()
	if err != nil {
		return err
	}
	return writeFile(host, data)
}

func writeFile(host string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(host), 0o700); err != nil {
		return err
	}
	return os.WriteFile(host, data, 0o600)
}

func (j *job) readStdin() ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(j.console, maxInputBytes+1))
	if len(data) > maxInputBytes {
		return nil, wire.OverLimit("a command may hold at most %d MiB of its input", maxInputBytes>>20)
	}
	return data, err
}

// readFile reads a file of the workspace without touching the disk.
func (j *job) readFile(name string) ([]byte, error) {
	abs := shell.Resolve(j.Dir, name)
	switch {
	case name == "-" || abs == stdinPath:
		return j.readStdin()
	case abs == "/dev/null":
		return nil, nil
	}
	files := j.console.ask(wire.Report{Kind: wire.ReadFiles, Path: abs}).Files
	switch {
	case len(files) == 0:
		return nil, shell.ErrNotFound
	case files[0].Folder:
		return nil, shell.ErrIsFolder
	}
	return files[0].Data, nil
}
