package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Home is the student's home folder.
const Home = "/home/student"

const maxPathBytes = 255

var fixedFolders = []string{"/", "/home", Home, "/tmp"}

// The reasons for a refusal, in the words of the C library. They come wrapped in an *fs.PathError.
var (
	ErrNotFound   error = reason{"No such file or directory", fs.ErrNotExist}
	ErrExists     error = reason{"File exists", fs.ErrExist}
	ErrPermission error = reason{"Permission denied", fs.ErrPermission}
	ErrIsFolder   error = reason{"Is a directory", fs.ErrInvalid}
	ErrNotFolder  error = reason{"Not a directory", fs.ErrInvalid}
	ErrBadName    error = reason{"Invalid file name", fs.ErrInvalid}
	ErrLongName   error = reason{"File name too long", fs.ErrInvalid}
)

type reason struct {
	text string
	kind error
}

func (r reason) Error() string { return r.text }
func (r reason) Unwrap() error { return r.kind }

// LimitError reports that a change would pass one of the workspace's Limits.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string {
	return "a workspace holds at most " + e.Limit + " (the sandbox's limit, not Kubernetes')"
}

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

// FormatBytes writes a limit in the largest unit that divides it.
func FormatBytes(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}

func checkPath(abs string) error {
	switch {
	case !Within(Home, abs) && !Within("/tmp", abs):
		return ErrPermission
	case len(abs) > maxPathBytes:
		return ErrLongName
	case !utf8.ValidString(abs) || strings.ContainsFunc(abs, unicode.IsControl) || strings.Contains(abs, `\`):
		return ErrBadName
	}
	return nil
}
