package container

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"glassplane/sim/store"
)

// saved is the stored form of a State. It leaves out where each script had got to, and the
// volumes that the kubelet can project again.
type saved struct {
	Images    []string               `json:"images,omitempty"`
	Sandboxes []*sandbox             `json:"sandboxes,omitempty"`
	Disks     map[string][]savedFile `json:"disks,omitempty"`
}

type savedFile struct {
	Name   string `json:"name"`
	Data   []byte `json:"data,omitempty"`
	Folder bool   `json:"folder,omitempty"`
}

// Encode returns what Decode reads.
func (s *State) Encode() ([]byte, error) {
	content := saved{Images: s.Images.Sources(), Disks: map[string][]savedFile{}}
	content.Sandboxes = slices.SortedFunc(maps.Values(s.sandboxes), func(a, b *sandbox) int {
		return cmp.Or(strings.Compare(a.Key.Namespace, b.Key.Namespace), strings.Compare(a.Key.Name, b.Key.Name))
	})
	for name, d := range s.disks {
		if !d.projected {
			files := []savedFile{}
			for _, name := range slices.Sorted(maps.Keys(d.files)) {
				files = append(files, savedFile{name, []byte(d.files[name].Data), d.files[name].Folder})
			}
			content.Disks[name] = files
		}
	}
	return json.Marshal(content)
}

// Decode restores a State. Servers carry on, and a script that had more to do begins again.
func Decode(data []byte, now time.Time) (State, error) {
	var content saved
	s := State{sandboxes: map[store.Key]*sandbox{}}
	err := json.Unmarshal(data, &content)
	for _, source := range content.Images {
		if err == nil {
			s.Images, err = s.Images.With(source)
		}
	}
	if err != nil {
		return State{}, err
	}
	for name, list := range content.Disks {
		files := map[string]File{}
		for _, file := range list {
			files[file.Name] = File{Data: string(file.Data), Folder: file.Folder}
		}
		s.setDisk(name, newDisk(files))
	}
	for _, box := range content.Sandboxes {
		s.sandboxes[box.Key] = box
		for _, c := range box.Containers {
			s.containers, s.bytes = s.containers+1, s.bytes+c.size()
			c.findImage(s.Images)
			for i := range c.Servers {
				c.Servers[i].model = c.image.Servers[c.Servers[i].Name]
			}
			c.Servers = slices.DeleteFunc(c.Servers, func(s server) bool { return s.model == nil })
			if !c.Main.Wake.IsZero() {
				c.Main = script{Wake: now, replay: c.Main.Wake.After(c.Started)}
			}
		}
	}
	return s, nil
}
