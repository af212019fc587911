// Package ownership works out the managedFields of an update with upstream's field manager, and
// remembers the answers. The pods of one ReplicaSet, and their events, all go through the same few
// changes, and comparing two objects is upstream's slowest step.
package ownership

import (
	"bytes"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/utils/lru"

	"glassplane/sim/store"
)

const (
	answersMax       = 2048
	answerBytesMax   = 8 << 10
	questionBytesMax = 16 << 10
	// Beyond this many managers upstream merges the oldest, so their times would matter.
	managersMax = 10
)

// answers is shared by all clusters. Its keys cover all that an answer depends on.
var answers = lru.New(answersMax)

// Manager is the field manager of one built-in kind, or of one of its subresources.
type Manager struct {
	Upstream    *managedfields.FieldManager
	Convertor   runtime.ObjectConvertor
	Shapes      *Shapes
	Kind        schema.GroupVersionKind
	Subresource string
}

// Update sets the managedFields of an updated object as upstream's UpdateNoErrors does.
func (m *Manager) Update(live, updated runtime.Object, manager string) runtime.Object {
	answer, ok := m.answer(live, updated, manager)
	if !ok {
		return m.Upstream.UpdateNoErrors(live, updated, manager)
	}
	// An answer's times are the places of the entries that they are taken from, or else the wall clock's.
	before := live.(metav1.Object).GetManagedFields()
	for i, entry := range answer {
		if place := entry.Time.Unix(); place < int64(len(before)) {
			answer[i].Time = before[place].Time
		} else {
			answer[i].Time = new(metav1.Now())
		}
	}
	updated.(metav1.Object).SetManagedFields(answer)
	return updated
}

// answer returns a list that the caller may change. It reports false for the rare updates that depend on more than the shape of the change.
func (m *Manager) answer(live, updated runtime.Object, manager string) ([]metav1.ManagedFieldsEntry, bool) {
	entries, sent := live.(metav1.Object).GetManagedFields(), updated.(metav1.Object).GetManagedFields()
	version := m.Kind.GroupVersion().String()
	if len(entries) >= managersMax || sent != nil && m.Subresource == "" && (len(sent) == 0 || !reflect.DeepEqual(sent, entries)) ||
		slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
			return entry.APIVersion != version || entry.FieldsV1 == nil
		}) {
		return nil, false
	}
	before, after := m.versioned(live), m.versioned(updated)
	if before == nil || after == nil {
		return nil, false
	}
	dropUnchanged(before, after)
	question := &shape{shapes: m.Shapes, text: make([]byte, 0, 4<<10)}
	question.words(version, m.Kind.Kind, m.Subresource, manager)
	question.flags(before.GetUID() == "")
	for _, entry := range entries {
		question.words(entry.Manager, string(entry.Operation), entry.Subresource, entry.FieldsType, entry.FieldsV1.GetRawString())
	}
	question.words("")
	if question.walk(reflect.ValueOf(before), reflect.ValueOf(after), nil, false); question.unknown || holdsStandIn(question.text) {
		return nil, false
	}
	loneKeys := loneKeysOf(after)
	key := loneKeys.hide(string(question.text))
	if known, ok := answers.Get(key); ok {
		return rewrite(known.([]metav1.ManagedFieldsEntry), loneKeys.show), true
	}

	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Time = new(metav1.NewTime(time.Unix(int64(i), 0)))
	}
	before.SetManagedFields(entries)
	result, err := m.Upstream.Update(before, after, manager)
	if err != nil {
		return nil, false
	}
	answer, size := result.(metav1.Object).GetManagedFields(), 0
	for _, entry := range answer {
		size += entry.Size()
	}
	if size <= answerBytesMax && len(key) <= questionBytesMax && loneKeys.standAloneIn(answer) {
		answers.Add(key, rewrite(answer, loneKeys.hide))
	}
	return answer, true
}

// versioned returns a shallow copy of an object in the manager's version and without managedFields, or nil.
func (m *Manager) versioned(object runtime.Object) store.Object {
	converted, err := m.Convertor.ConvertToVersion(object, m.Kind.GroupVersion())
	if err != nil {
		return nil
	}
	value := reflect.New(reflect.TypeOf(converted).Elem())
	value.Elem().Set(reflect.ValueOf(converted).Elem())
	copied := value.Interface().(store.Object)
	copied.SetManagedFields(nil)
	return copied
}

// dropUnchanged empties the spec or status of both objects if it is the same, since it then decides nothing.
func dropUnchanged(before, after runtime.Object) {
	const spec, status = 2, 3 // After TypeMeta and ObjectMeta.
	if kind := reflect.TypeOf(before).Elem(); kind.NumField() != status+1 || kind.Field(spec).Name != "Spec" {
		return
	}
	for _, field := range []int{spec, status} {
		if a, b := reflect.ValueOf(before).Elem().Field(field), reflect.ValueOf(after).Elem().Field(field); sameEncoding(a, b) {
			a.SetZero()
			b.SetZero()
		}
	}
}

// sameEncoding is many times quicker than comparing by reflection.
func sameEncoding(a, b reflect.Value) bool {
	type message interface{ Marshal() ([]byte, error) }
	first, errFirst := a.Addr().Interface().(message).Marshal()
	second, errSecond := b.Addr().Interface().(message).Marshal()
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}
