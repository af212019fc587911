package shell

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// FS is the files that a shell sees. Names are clean absolute paths. Errors should be, or
// wrap in an *fs.PathError, the reasons below. There are no links, modes or times.
type FS interface {
	// Read returns a file's contents, which the shell does not change.
	Read(name string) ([]byte, error)
	// Write creates or replaces a file, and must copy data. The shell has checked that its folder exists.
	Write(name string, data []byte) error
	// Append adds to the end of a file, creating it as Write does.
	Append(name string, data []byte) error
	// Mkdir creates a folder and those above it. One that exists is no error.
	Mkdir(name string) error
	// Remove deletes a file, or a folder and all that it holds.
	Remove(name string) error
	// Rename moves a file or a folder, replacing a file of the new name.
	Rename(oldName, newName string) error
	Stat(name string) (File, error)
	// ReadDir lists what a folder holds, sorted by name.
	ReadDir(name string) ([]File, error)
}

// File describes a file or a folder.
type File struct {
	Name   string
	Size   int
	Folder bool
	// Owner and Group are only for ls to show. Empty is the system's user.
	Owner, Group string
}

// The reasons for a refusal, in the words of the C library.
var (
	ErrNotFound   error = reason{"No such file or directory", fs.ErrNotExist}
	ErrExists     error = reason{"File exists", fs.ErrExist}
	ErrPermission error = reason{"Permission denied", fs.ErrPermission}
	ErrReadOnly   error = reason{"Read-only file system", fs.ErrPermission}
	ErrNoSpace    error = reason{"No space left on device", fs.ErrInvalid}
	ErrIsFolder   error = reason{"Is a directory", fs.ErrInvalid}
	ErrNotFolder  error = reason{"Not a directory", fs.ErrInvalid}
	ErrNotEmpty   error = reason{"Directory not empty", fs.ErrExist}
	ErrBadName    error = reason{"Invalid file name", fs.ErrInvalid}
	ErrLongName   error = reason{"File name too long", fs.ErrInvalid}
)

type reason struct {
	text string
	kind error
}

func (r reason) Error() string { return r.text }
func (r reason) Unwrap() error { return r.kind }

// Reason returns why an operation failed, without the file's name.
func Reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}

// Resolve returns the clean absolute path of name as seen from the folder dir.
func Resolve(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// Within reports whether the absolute path abs is dir or lies beneath it.
func Within(dir, abs string) bool {
	return dir == "/" || abs == dir || strings.HasPrefix(abs, dir+"/")
}

// walk lists a file, or a folder and all beneath it, by absolute path, folders first.
func (r *runner) walk(abs string) []File {
	root, err := r.system.Files.Stat(abs)
	if err != nil {
		return nil
	}
	root.Name = abs
	found := []File{root}
	if root.Folder && r.budget.spend(listingCost) {
		entries, _ := r.system.Files.ReadDir(abs)
		for _, entry := range entries {
			found = append(found, r.walk(path.Join(abs, entry.Name))...)
		}
	}
	return found
}
