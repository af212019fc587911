package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func ls(c *Call) int {
	names := slices.Sorted(slices.Values(c.Args))
	if len(names) == 0 {
		names = []string{"."}
	}
	var files []File
	var folders []string
	for _, name := range names {
		file, err := c.stat(name)
		switch {
		case err != nil:
			c.misuse("cannot access '%s': %s", name, Reason(err))
		case file.Folder && !c.Has("d"):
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
		if len(names) > 1 || c.Has("R") {
			c.print(folder + ":\n")
		}
		entries, _ := c.r.system.Files.ReadDir(c.r.abs(folder))
		if !c.Has("a") && !c.Has("A") {
			entries = slices.DeleteFunc(entries, func(f File) bool { return strings.HasPrefix(f.Name, ".") })
		}
		var inner []string
		for _, entry := range entries {
			if entry.Folder && c.Has("R") {
				inner = append(inner, strings.TrimSuffix(folder, "/")+"/"+entry.Name)
			}
		}
		if c.Has("a") {
			entries = append([]File{{Name: ".", Folder: true}, {Name: "..", Folder: true}}, entries...)
		}
		c.listFiles(entries)
		folders = append(inner, folders[1:]...)
	}
	return c.status
}

// listFiles prints no times with -l, since files have none.
func (c *Call) listFiles(files []File) {
	names := make([]string, len(files))
	nameWidth, sizeWidth := 0, 0
	for i, file := range files {
		if names[i] = file.Name; file.Folder && c.Has("F") {
			names[i] += "/"
		}
		nameWidth = max(nameWidth, utf8.RuneCountInString(names[i])+2)
		sizeWidth = max(sizeWidth, len(strconv.Itoa(file.Size)))
	}
	switch columns := c.Columns(); {
	case c.Has("l"):
		for i, file := range files {
			c.printf("%s %s %s %*d %s\n", fileInfo{file}.Mode(), cmp.Or(file.Owner, c.r.system.User), cmp.Or(file.Group, c.r.system.User), sizeWidth, file.Size, names[i])
		}
	case c.Has("1") || columns == 0 || len(names) == 0:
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
