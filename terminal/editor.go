package terminal

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"glassplane/sim/shell"
)

var errNoEditor = errors.New("there is no editor here: it opens only at the page's prompt, outside any pipe or redirection")

// editFile is vi, vim and nano. It opens the page's editor.
func editFile(c *shell.Call) int {
	names := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "+") })
	if len(names) == 0 {
		_, _ = fmt.Fprintf(c.Stderr, "Usage: %s FILE\n", c.Name)
		return 2
	}
	for _, name := range names {
		if err := openEditor(c, shell.Resolve(c.Dir, name)); err != nil {
			_, _ = fmt.Fprintf(c.Stderr, "%s: %s: %s\n", c.Name, name, shell.Reason(err))
			return 1
		}
	}
	return 0
}

// openEditor leaves no file behind if a new one is closed without saving.
func openEditor(c *shell.Call, abs string) error {
	console, files := c.Console(), c.Files()
	if console == nil {
		return errNoEditor
	}
	if _, err := files.Stat(path.Dir(abs)); err != nil {
		return err
	}
	_, missing := files.Stat(abs)
	if err := files.Append(abs, nil); err != nil {
		return err
	}
	saved, err := console.Edit(c.Context, abs)
	if file, _ := files.Stat(abs); missing != nil && !saved && file.Size == 0 {
		_ = files.Remove(abs) // it may be gone already
	}
	return err
}

// editText has the student change some text, in a file that is removed afterwards.
func editText(c *shell.Call, abs string, text []byte) ([]byte, error) {
	if err := c.Files().Write(abs, text); err != nil {
		return nil, err
	}
	defer func() { _ = c.Files().Remove(abs) }() // it may be gone already
	if err := openEditor(c, abs); err != nil {
		return nil, err
	}
	return c.Files().Read(abs)
}
