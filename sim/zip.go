package sim

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/container"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Little changes from one snapshot to the next, and gzip streams can be joined. So records that tend
// to change together are zipped by themselves, and used again while they stay the same.
const stepsPerPart = 16

// parts are the zipped parts of a snapshot, by their first item. They are never changed.
type parts map[any]part

type part struct {
	// items is a slice of entries, steps or pieces, which are immutable.
	items  any
	zipped []byte
}

// baseParts spare a cluster's first snapshot most of its work, and are shared by all. So they are worth zipping well.
var baseParts = sync.OnceValue(func() parts {
	baseLock.Lock()
	loop := base().Copy()
	baseLock.Unlock()
	writer := gzip.NewWriter(nil)
	z := &zipper{made: parts{}, zip: func(text []byte) []byte { return zipWith(writer, text) }}
	z.add(loop.Store, &loop.Containers, nil)
	return z.made
})

// A zipper makes the records of one snapshot.
type zipper struct {
	zip     func([]byte) []byte
	known   []parts
	made    parts
	zipped  [][]byte
	records int
	text    []byte
	err     error
}

func (z *zipper) add(objects *store.Store, containers *container.State, steps []*trace.Step) {
	entries := slices.AppendSeq(make([]*store.Entry, 0, objects.Len()), objects.All())
	zipItems(z, entries, func(entry *store.Entry) store.Key { return partOf(entry.Key) }, appendObject)
	zipItems(z, containers.Pieces(), func(piece container.Piece) store.Key { return partOf(piece.Pod) }, appendPiece)
	zipItems(z, steps, func(step *trace.Step) int64 { return step.Seq / stepsPerPart }, appendStep)
}

// partOf gives each of a student's pods a part, and the events of each object. Other kinds have one for each namespace.
func partOf(key store.Key) store.Key {
	switch {
	case key.Kind == "Event":
		key.Name = key.Name[:strings.LastIndex(key.Name, ".")+1]
	case key.Kind != "Pod" || key.Namespace == metav1.NamespaceSystem:
		key.Name = ""
	}
	return key
}

// zipItems adds a record for each item, with neighbours of the same group in one part.
func zipItems[T, G comparable](z *zipper, items []T, groupOf func(T) G, appendTo func([]byte, T) ([]byte, error)) {
	z.records += len(items)
	for len(items) > 0 && z.err == nil {
		count := 1
		for group := groupOf(items[0]); count < len(items) && groupOf(items[count]) == group; {
			count++
		}
		var next part
		for _, known := range z.known {
			if old, _ := known[items[0]].items.([]T); slices.Equal(old, items[:count]) {
				next = known[items[0]]
				break
			}
		}
		if next.zipped == nil {
			z.text = z.text[:0]
			for i := 0; i < count && z.err == nil; i++ {
				z.text, z.err = appendTo(z.text, items[i])
			}
			next = part{slices.Clone(items[:count]), z.zip(z.text)}
		}
		z.made[items[0]], z.zipped, items = next, append(z.zipped, next.zipped), items[count:]
	}
}

// A new gzip writer takes over a megabyte.
var zipping, storing = gzipWriters(gzip.BestSpeed), gzipWriters(gzip.NoCompression)

func gzipWriters(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		writer, _ := gzip.NewWriterLevel(nil, level) // The level is valid.
		return writer
	}}
}

func zip(text []byte) []byte {
	// A shorter text would shrink by a few hundred bytes, which take less time to store than its code does to work out.
	const zippedFrom = 2 << 10
	writers := zipping
	if len(text) < zippedFrom {
		writers = storing
	}
	writer := writers.Get().(*gzip.Writer)
	defer writers.Put(writer)
	return zipWith(writer, text)
}

func zipWith(writer *gzip.Writer, text []byte) []byte {
	var zipped bytes.Buffer
	zipped.Grow(len(text)/2 + 64)
	writer.Reset(&zipped)
	_, _ = writer.Write(text) // A buffer does not fail.
	_ = writer.Close()
	return bytes.Clone(zipped.Bytes())
}

func zipJSON(content any) ([]byte, error) {
	text, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	return zip(append(text, '\n')), nil
}

func unzip(data []byte) ([]byte, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	text := bytes.NewBuffer(make([]byte, 0, min(8*len(data), 2<<20)))
	_, err = text.ReadFrom(zipped) // To the end, where the checksum is.
	return text.Bytes(), err
}

func unzipJSON(data []byte, into any) error {
	text, err := unzip(data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
