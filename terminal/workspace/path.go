package workspace

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"glassplane/sim/shell"
)

// Home is the student's home folder.
const Home = "/home/student"

const maxPathBytes = 255

var fixedFolders = []string{"/", "/home", Home, "/tmp"}

// LimitError reports that a change would pass one of the workspace's Limits.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string {
	return "a workspace holds at most " + e.Limit + " (the sandbox's limit, not Kubernetes')"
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
	case !shell.Within(Home, abs) && !shell.Within("/tmp", abs):
		return shell.ErrPermission
	case len(abs) > maxPathBytes:
		return shell.ErrLongName
	case !utf8.ValidString(abs) || strings.ContainsFunc(abs, unicode.IsControl) || strings.Contains(abs, `\`):
		return shell.ErrBadName
	}
	return nil
}
