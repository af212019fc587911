package container

import (
	"encoding/json"
	"maps"
	"slices"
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
	content := saved{Images: s.Images.Sources()}
	for _, piece := range s.Pieces() {
		piece.addTo(&content)
	}
	return json.Marshal(content)
}

// EncodeImages returns what Encode does beside the Pieces.
func (s *State) EncodeImages() ([]byte, error) {
	return json.Marshal(saved{Images: s.Images.Sources()})
}

// A Piece is one sandbox or disk. Of copies of a State, pieces that are equal have the same encoding.
type Piece struct {
	// Pod is the one that it ends with, if any.
	Pod  store.Key
	box  *sandbox
	name string
	disk *disk
}

// Pieces returns each sandbox followed by its disks, and then the other disks.
func (s *State) Pieces() []Piece {
	pieces, disks := make([]Piece, 0, len(s.sandboxes)+len(s.disks)), maps.Clone(s.disks)
	addDisks := func(pod store.Key, names []string) {
		for _, name := range names {
			if d := disks[name]; d != nil && !d.projected {
				pieces = append(pieces, Piece{Pod: pod, name: name, disk: d})
			}
			delete(disks, name)
		}
	}
	for _, pod := range slices.SortedFunc(maps.Keys(s.sandboxes), store.Key.Compare) {
		pieces = append(pieces, Piece{Pod: pod, box: s.sandboxes[pod]})
		addDisks(pod, s.sandboxes[pod].Disks)
	}
	addDisks(store.Key{}, slices.Sorted(maps.Keys(disks)))
	return pieces
}

// Encode returns one of the texts that Decode reads.
func (p Piece) Encode() ([]byte, error) {
	var content saved
	p.addTo(&content)
	return json.Marshal(content)
}

func (p Piece) addTo(content *saved) {
	if p.box != nil {
		content.Sandboxes = append(content.Sandboxes, p.box)
		return
	}
	files := []savedFile{}
	for _, name := range slices.Sorted(maps.Keys(p.disk.files)) {
		files = append(files, savedFile{name, []byte(p.disk.files[name].Data), p.disk.files[name].Folder})
	}
	if content.Disks == nil {
		content.Disks = map[string][]savedFile{}
	}
	content.Disks[p.name] = files
}

// Decode restores a State from one text or several. Servers carry on, and a script that had more to do begins again.
func Decode(now time.Time, texts ...[]byte) (_ State, err error) {
	content := saved{Disks: map[string][]savedFile{}}
	for _, text := range texts {
		var more saved
		if err := json.Unmarshal(text, &more); err != nil {
			return State{}, err
		}
		content.Images, content.Sandboxes = append(content.Images, more.Images...), append(content.Sandboxes, more.Sandboxes...)
		maps.Copy(content.Disks, more.Disks)
	}
	s := State{sandboxes: map[store.Key]*sandbox{}}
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
