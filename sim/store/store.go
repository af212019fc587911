// Package store is a cluster's etcd: objects under keys, one rising revision, and recent history.
//
// Stored objects are immutable and shared between copies of a cluster. Call DeepCopy before
// changing one. Only the API server writes; everything else reads.
package store

import (
	"bytes"
	"maps"
	"slices"
	"sort"

	"github.com/google/btree"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// History is bounded so that a cluster's memory is; a watch from before it gets 410 Gone.
const (
	historyChangesMax = 5000
	historyBytesMax   = 16 << 20
)

// Entry is the current state of one key.
type Entry struct {
	Key Key
	Version
	Object Object
}

// Change is one write. After does not exist for a deletion, nor Before for a creation.
type Change struct {
	Key           Key
	Revision      int64
	Before, After Version
}

// Event is a change with its objects decoded, as a watching component sees it.
// Old is nil for a creation and New for a deletion.
type Event struct {
	Change
	Old, New Object
}

// Latest returns the object after the change, or its last state if it was deleted.
func (e Event) Latest() Object {
	if e.New != nil {
		return e.New
	}
	return e.Old
}

// Store holds one cluster's objects. It is not safe for concurrent use.
type Store struct {
	entries      *btree.BTreeG[*Entry]
	counts       map[schema.GroupKind]int
	bytes        int
	revision     int64
	history      []Change
	historyBytes int
	undelivered  []Event
}

// New returns an empty store whose first write has the revision after the given one.
func New(revision int64) *Store {
	less := func(a, b *Entry) bool { return a.Key.Compare(b.Key) < 0 }
	return &Store{entries: btree.NewG(8, less), counts: map[schema.GroupKind]int{}, revision: revision}
}

// Revision returns the revision of the latest write.
func (s *Store) Revision() int64 { return s.revision }

// Len returns the number of objects.
func (s *Store) Len() int { return s.entries.Len() }

// Count returns the number of objects of one kind.
func (s *Store) Count(kind schema.GroupKind) int { return s.counts[kind] }

// Bytes returns the encoded size of all objects.
func (s *Store) Bytes() int { return s.bytes }

// Entry returns what is stored under a key, or nil.
func (s *Store) Entry(key Key) *Entry {
	entry, _ := s.entries.Get(&Entry{Key: key})
	return entry
}

// Put stores an encoded object as the next revision.
func (s *Store) Put(key Key, data []byte) error {
	version := Version{Revision: s.revision + 1, Data: data}
	object, err := version.Decode()
	if err != nil {
		return err
	}
	s.record(key, s.replace(key, &Entry{key, version, object}), version, object)
	return nil
}

// Delete removes an object as the next revision.
func (s *Store) Delete(key Key) {
	if old := s.replace(key, nil); old != nil {
		s.record(key, old, Version{}, nil)
	}
}

// Load puts back a saved object under its own revision, leaving no history.
// If the other store holds the very same, the two share it.
func (s *Store) Load(key Key, version Version, other *Store) error {
	if same := other.Entry(key); same != nil && same.Revision == version.Revision && bytes.Equal(same.Data, version.Data) {
		s.replace(key, same)
		return nil
	}
	object, err := version.Decode()
	if err != nil {
		return err
	}
	s.replace(key, &Entry{key, version, object})
	return nil
}

func (s *Store) replace(key Key, entry *Entry) (old *Entry) {
	if entry == nil {
		old, _ = s.entries.Delete(&Entry{Key: key})
	} else {
		old, _ = s.entries.ReplaceOrInsert(entry)
		s.bytes += len(entry.Data)
		s.counts[key.GroupKind()]++
	}
	if old != nil {
		s.bytes -= len(old.Data)
		s.counts[key.GroupKind()]--
	}
	return old
}

func (s *Store) record(key Key, old *Entry, after Version, object Object) {
	s.revision++
	event := Event{Change: Change{Key: key, Revision: s.revision, After: after}, New: object}
	if old != nil {
		event.Before, event.Old = old.Version, old.Object
	}
	s.undelivered = append(s.undelivered, event)
	s.history = append(s.history, event.Change)
	s.historyBytes += event.Size()
	if len(s.history) > historyChangesMax || s.historyBytes > historyBytesMax {
		s.KeepLast(len(s.history) - len(s.history)/4 - 1) // Dropping a quarter at a time keeps the copying rare.
	}
}

// KeepLast forgets all history but so many changes.
func (s *Store) KeepLast(changes int) {
	dropped := max(len(s.history)-changes, 0)
	for _, change := range s.history[:dropped] {
		s.historyBytes -= change.Size()
	}
	s.history = slices.Clone(s.history[dropped:])
}

// Size returns the bytes that keeping the change holds on to. Before is counted by the earlier change.
func (c Change) Size() int { return max(len(c.Before.Data), len(c.After.Data)) }

// Undelivered returns the writes that TakeEvents will.
func (s *Store) Undelivered() []Event { return s.undelivered }

// TakeEvents returns the writes since it was last called, for the loop to hand to components.
func (s *Store) TakeEvents() []Event {
	events := s.undelivered
	s.undelivered = nil
	return events
}

// Oldest returns the earliest revision that a watch can resume from.
func (s *Store) Oldest() int64 { return s.revision - int64(len(s.history)) }

// Since returns the changes after a revision, oldest first, or false if some are no longer kept.
func (s *Store) Since(revision int64) ([]Change, bool) {
	if revision < s.Oldest() {
		return nil, false
	}
	first := sort.Search(len(s.history), func(i int) bool { return s.history[i].Revision > revision })
	return slices.Clip(s.history[first:]), true
}

// At returns the store as it was at an earlier revision, or false if that is no longer kept.
// Its entries may lack their decoded Object.
func (s *Store) At(revision int64) (*Store, bool) {
	changes, kept := s.Since(revision)
	if len(changes) == 0 {
		return s, kept
	}
	past := s.Copy()
	for _, change := range slices.Backward(changes) {
		if change.Before.Exists() {
			past.replace(change.Key, &Entry{Key: change.Key, Version: change.Before})
		} else {
			past.replace(change.Key, nil)
		}
	}
	past.revision, past.history = revision, nil
	return past, true
}

// Before returns the store without history, and without its latest writes: those given, oldest first, and the undelivered.
func (s *Store) Before(writes []Change) (*Store, error) {
	past, seen := s.Copy(), map[Key]bool{}
	past.Compact(0)
	for _, event := range past.TakeEvents() {
		writes = append(writes, event.Change)
	}
	for _, write := range writes {
		if seen[write.Key] {
			continue
		}
		seen[write.Key], past.revision = true, min(past.revision, write.Revision-1)
		if !write.Before.Exists() {
			past.replace(write.Key, nil)
		} else if err := past.Load(write.Key, write.Before, s); err != nil {
			return nil, err
		}
	}
	return past, nil
}

// Copy returns an independent store in constant time. It counts as a write to the original.
func (s *Store) Copy() *Store {
	c := *s
	c.entries = s.entries.Clone()
	c.counts = maps.Clone(s.counts)
	c.history, c.undelivered = slices.Clip(s.history), slices.Clip(s.undelivered)
	return &c
}

// Compact forgets all history, and makes sure that later writes come after a revision.
func (s *Store) Compact(revision int64) {
	s.history, s.historyBytes, s.revision = nil, 0, max(s.revision, revision)
}
