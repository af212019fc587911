package container

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/shell"
)

const (
	pathBytesMax = 255
	// terminationLog is where a container may leave a message about its end.
	terminationLog = corev1.TerminationMessagePathDefault
)

// nodeFolders are on a node's disk from the start.
var nodeFolders = []string{"/etc", "/home", "/mnt", "/opt", "/root", "/tmp", "/var/lib", "/var/log"}

var within = shell.Within

// view is the files that one container sees: its own, with volumes mounted over them.
type view struct {
	r   *Runtime
	pod *corev1.Pod
	c   *Container
}

// place is where a path leads.
type place struct {
	Mount
	// name is the path on the disk.
	name string
	own  bool
	proc bool
}

func (v view) find(name string) place {
	at := place{Mount: Mount{Path: "/", Disk: layerDisk(v.pod, v.c.Name), Dir: "/", ReadOnly: v.c.ReadOnly && name != terminationLog}, own: true}
	if slices.Contains(hostFiles, name) {
		at = place{Mount: Mount{Path: name, Disk: hostDisk(v.pod), Dir: name, ReadOnly: v.c.ReadOnly || !v.c.root()}}
	}
	if within("/proc", name) {
		at = place{Mount: Mount{Path: "/proc", Dir: "/", ReadOnly: true}, proc: true}
	}
	for _, mount := range v.c.Mounts {
		if within(mount.Path, name) && len(mount.Path) >= len(at.Path) {
			at = place{Mount: mount}
		}
	}
	at.name = path.Join(at.Dir, strings.TrimPrefix(name, at.Path))
	return at
}

// files returns what a disk holds. Until a container first writes, its own are those of its image.
func (v view) files(at place) map[string]File {
	if at.proc {
		return v.procFiles()
	}
	if d := v.r.disks[at.Disk]; d != nil {
		return d.files
	}
	if at.own {
		return v.c.imageFiles
	}
	files := map[string]File{}
	if node, is := strings.CutPrefix(at.Disk, NodeDisk("")); is {
		for _, folder := range nodeFolders {
			addFolders(files, folder)
		}
		files["/etc/hostname"] = File{Data: node + "\n"}
	}
	return files
}

func (c *Container) unpack() map[string]File {
	files := map[string]File{}
	addFolders(files, path.Join("/", c.Dir))
	addFolders(files, "/dev")
	for name := range c.image.Files {
		addFolders(files, path.Dir(name))
	}
	for name, data := range c.image.Files {
		if !files[path.Clean(name)].Folder {
			files[path.Clean(name)] = File{Data: data}
		}
	}
	return files
}

// mountsIn returns the names in a folder that lead to a mount.
func (v view) mountsIn(folder string) []string {
	var names []string
	add := func(point string) {
		if point != folder && within(folder, point) {
			name, _, _ := strings.Cut(strings.TrimPrefix(point[len(folder):], "/"), "/")
			names = append(names, name)
		}
	}
	for _, point := range hostFiles {
		add(point)
	}
	for _, mount := range v.c.Mounts {
		add(mount.Path)
	}
	return names
}

func (v view) lookUp(name string) (File, error) {
	at := v.find(name)
	if file, ok := v.files(at)[at.name]; ok {
		return file, nil
	}
	if name == at.Path || len(v.mountsIn(name)) > 0 {
		return File{Folder: true}, nil
	}
	return File{}, shell.ErrNotFound
}

func (v view) stat(name string) (shell.File, error) {
	file, err := v.lookUp(name)
	return v.describe(name, file), err
}

// describe guesses at owners, which are not kept: what the container may write is its user's.
func (v view) describe(name string, file File) shell.File {
	at, described := v.find(name), shell.File{Name: path.Base(name), Size: len(file.Data), Folder: file.Folder, Owner: "root", Group: "root"}
	if _, shipped := v.c.image.Files[name+"/"]; !v.c.root() && !shipped && name != at.Path && v.mayWrite(name) == nil {
		described.Owner = v.c.User
	}
	inVolume := slices.Contains(v.c.Mounts, at.Mount) && !strings.HasPrefix(at.Disk, NodeDisk(""))
	if security := v.pod.Spec.SecurityContext; inVolume && security != nil && security.FSGroup != nil {
		described.Group = strconv.FormatInt(*security.FSGroup, 10)
	}
	return described
}

func (v view) read(name string) (string, error) {
	file, err := v.lookUp(name)
	switch {
	case file.Folder:
		return "", shell.ErrIsFolder
	case file.Token != nil:
		return v.r.token(v.pod, file.Token)
	}
	return file.Data, err
}

func (v view) readDir(folder string) ([]shell.File, error) {
	if file, err := v.lookUp(folder); err != nil {
		return nil, err
	} else if !file.Folder {
		return nil, shell.ErrNotFolder
	}
	at, found := v.find(folder), map[string]shell.File{}
	for name, file := range v.files(at) {
		if path.Dir(name) == at.name {
			found[path.Base(name)] = v.describe(path.Join(folder, path.Base(name)), file)
		}
	}
	for _, name := range v.mountsIn(folder) {
		found[name], _ = v.stat(path.Join(folder, name)) // A mount is always there.
	}
	return slices.SortedFunc(maps.Values(found), func(a, b shell.File) int { return strings.Compare(a.Name, b.Name) }), nil
}

// mayWrite knows of no owners: anyone may write to a volume, and only root to most of an image.
func (v view) mayWrite(name string) error {
	at := v.find(name)
	open := name == terminationLog || within("/tmp", name) || slices.ContainsFunc(v.c.image.Owned, func(owned string) bool { return within(owned, name) })
	switch {
	case at.ReadOnly:
		return shell.ErrReadOnly
	case at.own && !v.c.root() && !open:
		return shell.ErrPermission
	case len(name) > pathBytesMax:
		return shell.ErrLongName
	}
	return nil
}

// change edits a copy of the disk that holds name, and keeps it if it is within the limits.
func (v view) change(name string, edit func(files map[string]File, name string) error) error {
	if err := v.mayWrite(name); err != nil {
		return err
	}
	at, files, before := v.find(name), map[string]File{}, 0
	maps.Copy(files, v.files(at))
	if err := edit(files, at.name); err != nil {
		return err
	}
	if old := v.r.disks[at.Disk]; old != nil {
		before = old.bytes
	}
	switch d := newDisk(files); {
	case d.bytes > before && (d.bytes > diskBytesMax || len(files) > DiskFilesMax):
		return overLimit("%v: a container or a volume holds at most %d files and %d MiB", shell.ErrNoSpace, DiskFilesMax, diskBytesMax>>20)
	case d.bytes > before && v.r.bytes+d.bytes-before > clusterBytesMax:
		return errClusterFull
	default:
		v.r.putDisk(v.pod, at.Disk, d)
		v.r.touch(v.pod)
		return nil
	}
}

// makeFolders is addFolders, unless a file is in the way.
func makeFolders(files map[string]File, folder string) error {
	for above := folder; above != "/"; above = path.Dir(above) {
		if file, ok := files[above]; ok && !file.Folder {
			return shell.ErrNotFolder
		}
	}
	addFolders(files, folder)
	return nil
}

func (v view) write(name string, data []byte, appending bool) error {
	old, _ := v.lookUp(name)
	if old.Folder {
		return shell.ErrIsFolder
	}
	if !appending {
		old.Data = ""
	}
	return v.change(name, func(files map[string]File, name string) error {
		files[name] = File{Data: old.Data + string(data)}
		return makeFolders(files, path.Dir(name))
	})
}

func (v view) mkdir(name string) error {
	if file, err := v.lookUp(name); file.Folder {
		return nil
	} else if err == nil {
		return shell.ErrExists
	}
	return v.change(name, makeFolders)
}

func (v view) remove(name string) error {
	if _, err := v.lookUp(name); err != nil {
		return err
	}
	if v.find(name).Path == name || len(v.mountsIn(name)) > 0 {
		return errBusy
	}
	return v.change(name, func(files map[string]File, name string) error {
		maps.DeleteFunc(files, func(other string, _ File) bool { return within(name, other) })
		return nil
	})
}

// rename copies and removes, since the two names may be on different disks.
func (v view) rename(from, to string) error {
	source, err := v.lookUp(from)
	target, missing := v.lookUp(to)
	switch {
	case err != nil || from == to:
		return err
	case within(from, to):
		return shell.ErrBadName
	case target.Folder || missing == nil && source.Folder:
		return shell.ErrExists
	case v.find(from).Path == from || len(v.mountsIn(from)) > 0:
		return errBusy
	}
	if err := v.mayWrite(from); err != nil {
		return err
	}
	at := v.find(from)
	moved := v.files(at)
	err = v.change(to, func(files map[string]File, name string) error {
		for old, file := range moved {
			if within(at.name, old) {
				files[name+old[len(at.name):]] = file
			}
		}
		return makeFolders(files, path.Dir(name))
	})
	if err != nil {
		return err
	}
	return v.remove(from)
}

// lastWords returns what a container left in its termination log.
func (r *Runtime) lastWords(pod *corev1.Pod, c *Container) string {
	const bytesMax = 4 << 10
	if r.disks[layerDisk(pod, c.Name)] == nil {
		return ""
	}
	text, _ := view{r, pod, c}.read(terminationLog) // Most leave none.
	return strings.ToValidUTF8(text[max(0, len(text)-bytesMax):], "")
}
