package container

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unsafe"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/network"
)

const (
	diskBytesMax = 1 << 20
	// DiskFilesMax bounds the files and folders of one volume, or of one container outside its volumes.
	DiskFilesMax    = 300
	clusterBytesMax = 32 << 20
	fileOverhead    = 64
)

var errClusterFull = overLimit("the containers of a cluster hold at most %d MiB of files and variables", clusterBytesMax>>20)

// File is a file or a folder on a disk.
type File struct {
	Data   string
	Folder bool
	// Token, if set, gives the content, and is asked for when the file is read.
	Token *corev1.ServiceAccountTokenProjection
}

// FileOf returns a file that shares data, which must never change.
func FileOf(data []byte) File { return File{Data: unsafe.String(unsafe.SliceData(data), len(data))} }

// disk is the files of a volume, or those of a container itself, by absolute path. It is immutable.
type disk struct {
	files map[string]File
	bytes int
	// projected marks a view of objects in the API, which the kubelet can make again.
	projected bool
}

// Mount shows the file or folder Dir of a disk at Path.
type Mount struct {
	Path     string `json:"path"`
	Disk     string `json:"disk"`
	Dir      string `json:"dir"`
	ReadOnly bool   `json:"readOnly,omitempty"`
}

// PodDisk names a disk that ends with its pod.
func PodDisk(pod *corev1.Pod, name string) string { return "pod/" + string(pod.UID) + "/" + name }

// VolumeDisk names the disk of a PersistentVolume, which ends when that is deleted.
func VolumeDisk(volume *corev1.PersistentVolume) string { return "volume/" + string(volume.UID) }

// NodeDisk names a node's own disk.
func NodeDisk(node string) string { return "node/" + node }

func layerDisk(pod *corev1.Pod, container string) string { return PodDisk(pod, container+".layer") }

func hostDisk(pod *corev1.Pod) string { return PodDisk(pod, ".host") }

// SharesFiles reports whether another pod could change a file that the container sees.
func (c *Container) SharesFiles() bool {
	return slices.ContainsFunc(c.Mounts, func(m Mount) bool { return !strings.HasPrefix(m.Disk, "pod/") })
}

func newDisk(files map[string]File) *disk {
	d := &disk{files: files}
	for name, file := range files {
		d.bytes += len(name) + len(file.Data) + fileOverhead
	}
	return d
}

// addFolders adds a folder, and those above it.
func addFolders(files map[string]File, folder string) {
	for ; folder != "/" && !files[folder].Folder; folder = path.Dir(folder) {
		files[folder] = File{Folder: true}
	}
}

// setDisk replaces a disk or, given nil, drops it.
func (s *State) setDisk(name string, d *disk) {
	if old := s.disks[name]; old != nil {
		s.bytes -= old.bytes
		delete(s.disks, name)
	}
	if d != nil {
		if s.disks == nil {
			s.disks = map[string]*disk{}
		}
		s.disks[name], s.bytes = d, s.bytes+d.bytes
	}
}

// putDisk is setDisk on behalf of a pod.
func (s *State) putDisk(pod *corev1.Pod, name string, d *disk) {
	if box := s.edit(pod); strings.HasPrefix(name, "pod/") && !slices.Contains(box.Disks, name) {
		box.Disks = append(box.Disks, name)
	}
	s.setDisk(name, d)
}

// Project sets the files of a pod's volume, by relative path, and reports whether that changed them.
// Their contents belong to objects in the store, and so count towards no limit here.
func (s *State) Project(pod *corev1.Pod, volume string, files map[string]File) bool {
	d := &disk{files: map[string]File{}, projected: true}
	for name, file := range files {
		d.files[path.Join("/", name)] = file
	}
	for name := range files {
		addFolders(d.files, path.Dir(path.Join("/", name)))
	}
	old := s.disks[PodDisk(pod, volume)]
	if old != nil && maps.EqualFunc(old.files, d.files, func(a, b File) bool { return a.Data == b.Data }) {
		return false
	}
	s.putDisk(pod, PodDisk(pod, volume), d)
	s.edit(pod).version++
	return old != nil
}

// Freeze returns a mount of a copy of what the given one shows now, under a name of the pod's.
func (s *State) Freeze(pod *corev1.Pod, name string, mount Mount) (Mount, error) {
	files := map[string]File{}
	if d := s.disks[mount.Disk]; d != nil {
		maps.Copy(files, d.files)
	}
	maps.DeleteFunc(files, func(name string, _ File) bool { return !within(mount.Dir, name) })
	frozen := newDisk(files)
	if mount.Disk = PodDisk(pod, name); s.bytes+frozen.bytes > clusterBytesMax {
		return mount, errClusterFull
	}
	s.putDisk(pod, mount.Disk, frozen)
	return mount, nil
}

// hostFiles are those that the kubelet mounts into /etc.
var hostFiles = []string{"/etc/hostname", "/etc/hosts", "/etc/resolv.conf"}

func (s *State) writeHostFiles(pod *corev1.Pod) {
	if s.disks[hostDisk(pod)] == nil {
		s.putDisk(pod, hostDisk(pod), newDisk(map[string]File{
			"/etc":       {Folder: true},
			hostFiles[0]: {Data: network.Hostname(pod) + "\n"},
			hostFiles[1]: {Data: network.Hosts(pod, pod.Status.PodIP)},
			hostFiles[2]: {Data: network.ResolvConf(pod)},
		}))
	}
}
