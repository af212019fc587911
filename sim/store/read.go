package store

import (
	"iter"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// All yields every entry in key order. The store must not be written to meanwhile.
func (s *Store) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) { s.entries.Ascend(yield) }
}

// Range yields one kind's entries in key order, from one namespace or, if that is empty, from all.
// The store must not be written to meanwhile.
func (s *Store) Range(kind schema.GroupKind, namespace string) iter.Seq[*Entry] {
	first := &Entry{Key: Key{Group: kind.Group, Kind: kind.Kind, Namespace: namespace}}
	return func(yield func(*Entry) bool) {
		s.entries.AscendGreaterOrEqual(first, func(entry *Entry) bool {
			inside := entry.Key.GroupKind() == kind && (namespace == "" || entry.Key.Namespace == namespace)
			return inside && yield(entry)
		})
	}
}

// Object returns the object under a key, or nil.
func (s *Store) Object(key Key) Object {
	if entry := s.Entry(key); entry != nil {
		return entry.Object
	}
	return nil
}

// Get returns a built-in object, or nil: store.Get[*corev1.Pod](s, "default", "web").
func Get[T Object](s *Store, namespace, name string) T {
	object, _ := s.Object(KeyFor[T](namespace, name)).(T)
	return object
}

// List returns a built-in kind's objects in key order, from one namespace or, if that is empty, from all.
func List[T Object](s *Store, namespace string) []T {
	var objects []T
	for entry := range s.Range(KeyFor[T]("", "").GroupKind(), namespace) {
		objects = append(objects, entry.Object.(T))
	}
	return objects
}
