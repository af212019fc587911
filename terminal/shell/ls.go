package shell

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"glassplane/terminal/workspace"
)

func ls(c *Call) int {
	names := slices.Sorted(slices.Values(c.Args))
	if len(names) == 0 {
		names = []string{"."}
	}
	var files []workspace.File
	var folders []string
	for _, name := range names {
		file, err := c.stat(name)
		switch {
		case err != nil:
			c.misuse("cannot access '%s': %s", name, workspace.Reason(err))
		case file.Folder && !c.has("d"):
			folders = append(folders, name)
		default:
			file.Name = name
			files = append(files, file)
		}
	}
	c.listFiles(files)
	for first := len(files) == 0; len(folders) > 0 && c.r.budget.spend(listingCost) && !c.done(); first = false {
		folder := folders[0]
		if !first {
			c.print("\n")
		}
		if len(names) > 1 || c.has("R") {
			c.print(folder + ":\n")
		}
		entries, _ := c.r.shell.files.ReadDir(c.r.abs(folder))
		if !c.has("a") && !c.has("A") {
			entries = slices.DeleteFunc(entries, func(f workspace.File) bool { return strings.HasPrefix(f.Name, ".") })
		}
		var inner []string
		for _, entry := range entries {
			if entry.Folder && c.has("R") {
				inner = append(inner, strings.TrimSuffix(folder, "/")+"/"+entry.Name)
			}
		}
		if c.has("a") {
			entries = append([]workspace.File{{Name: ".", Folder: true}, {Name: "..", Folder: true}}, entries...)
		}
		c.listFiles(entries)
		folders = append(inner, folders[1:]...)
	}
	return c.status
}

// listFiles prints no times with -l, since the workspace keeps none.
func (c *Call) listFiles(files []workspace.File) {
	names := make([]string, len(files))
	nameWidth, sizeWidth := 0, 0
	for i, file := range files {
		if names[i] = file.Name; file.Folder && c.has("F") {
			names[i] += "/"
		}
		nameWidth = max(nameWidth, utf8.RuneCountInString(names[i])+2)
		sizeWidth = max(sizeWidth, len(strconv.Itoa(file.Size)))
	}
	switch columns := c.r.shell.width(); {
	case c.has("l"):
		for i, file := range files {
			c.printf("%s %s %s %*d %s\n", fileInfo{file}.Mode(), user, user, sizeWidth, file.Size, names[i])
		}
	case c.has("1") || !c.r.onScreen || columns == 0 || len(names) == 0:
		for _, name := range names {
			c.print(name + "\n")
		}
	case utf8.RuneCountInString(strings.Join(names, "  ")) < columns:
		c.print(strings.Join(names, "  ") + "\n")
	default:
		perRow := max(1, columns/nameWidth)
		rows := (len(names) + perRow - 1) / perRow
		for row := range rows {
			i := row
			for ; i+rows < len(names); i += rows {
				c.printf("%-*s", nameWidth, names[i])
			}
			c.print(names[i] + "\n")
		}
	}
}
