package ownership

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// A shape is all that field management sees of a change: which fields are set before and after,
// which of them differ, and the keys of maps and of list items. It leaves out other values and
// whatever is unchanged, so two changes with the same shape give the same managedFields.
type shape struct {
	shapes *Shapes
	text   []byte
	// unknown is set on meeting a value that is not what its Go type suggests, such as raw JSON.
	unknown bool
}

func (s *shape) words(words ...string) {
	for _, word := range words {
		s.text = append(binary.AppendUvarint(s.text, uint64(len(word))), word...)
	}
}

func (s *shape) flags(flags ...bool) {
	bits := byte(1)
	for _, flag := range flags {
		if bits <<= 1; flag {
			bits++
		}
	}
	s.text = append(s.text, bits)
}

// walk adds the change from a to b, and reports whether they are the same. Either is invalid if it is
// absent. Keys are the fields that tell the items of a list apart, and exact adds all values.
func (s *shape) walk(a, b reflect.Value, keys []string, exact bool) bool {
	if !a.IsValid() && !b.IsValid() {
		return true
	}
	start, same := len(s.text), a.IsValid() && b.IsValid()
	if same && !exact && plainlySame(a, b) {
		s.flags()
		return true
	}
	s.flags(a.IsValid(), b.IsValid())
	either := a
	if !a.IsValid() {
		either = b
	}
	both := func(part func(reflect.Value) reflect.Value) (x, y reflect.Value) {
		if a.IsValid() {
			x = part(a)
		}
		if b.IsValid() {
			y = part(b)
		}
		return x, y
	}
	if kind := either.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		nilBefore, nilAfter := a.IsValid() && a.IsNil(), b.IsValid() && b.IsNil()
		s.flags(nilBefore, nilAfter)
		same = same && nilBefore == nilAfter
	}
	switch either.Kind() {
	case reflect.Pointer:
		x, y := both(reflect.Value.Elem)
		same = s.walk(x, y, nil, exact) && same
	case reflect.Slice:
		same = s.list(a, b, keys, exact) && same
	case reflect.Map:
		for _, key := range keysOf(a, b) {
			s.flags(true)
			s.words(key.String())
			x, y := both(func(v reflect.Value) reflect.Value { return v.MapIndex(key) })
			same = s.walk(x, y, nil, exact) && same
		}
		s.flags(false)
	case reflect.Struct:
		fields := s.shapes.fieldsOf(either.Type())
		if fields == nil {
			same = s.encoded(a, b, exact) && same
		}
		for i, field := range fields {
			x, y := both(func(v reflect.Value) reflect.Value { return v.Field(i) })
			same = s.walk(x, y, field.keys, exact || field.exact) && same
		}
	default:
		same = same && a.Equal(b)
		s.flags(a.IsValid() && a.IsZero(), b.IsValid() && b.IsZero())
		s.unknown = s.unknown || either.Kind() == reflect.Interface
		if exact {
			s.words(textOf(a), textOf(b))
		}
	}
	if same && !exact {
		s.text = s.text[:start]
		s.flags()
	}
	return same
}

// plainlySame settles most fields, which are unset or hold the same string.
func plainlySame(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.String:
		return a.String() == b.String()
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return a.IsNil() && b.IsNil()
	case reflect.Struct:
		return a.IsZero() && b.IsZero()
	}
	return false
}

func (s *shape) list(a, b reflect.Value, keys []string, exact bool) bool {
	item := func(list reflect.Value, i int) (found reflect.Value) {
		if list.IsValid() && i < list.Len() {
			return list.Index(i)
		}
		return found
	}
	// Items are compared by place. If they have moved, only their values say what has changed.
	for i := 0; item(a, i).IsValid() || item(b, i).IsValid(); i++ {
		x, y := item(a, i), item(b, i)
		for _, key := range keys {
			before, after := keyOf(x, key), keyOf(y, key)
			exact = exact || x.IsValid() && y.IsValid() && before != after
			s.flags(true)
			s.words(before, after)
		}
	}
	s.flags(false, exact)
	same := true
	for i := 0; item(a, i).IsValid() || item(b, i).IsValid(); i++ {
		same = s.walk(item(a, i), item(b, i), nil, exact) && same
	}
	s.flags(false, false, false)
	return same
}

// encoded is walk for a type with an encoding of its own, such as a time or a quantity.
func (s *shape) encoded(a, b reflect.Value, exact bool) bool {
	if !exact && a.IsValid() && b.IsValid() && reflect.DeepEqual(a.Interface(), b.Interface()) {
		return true
	}
	var texts [2]string
	for i, value := range []reflect.Value{a, b} {
		if value.IsValid() {
			text, err := json.Marshal(value.Interface())
			texts[i], s.unknown = string(text), s.unknown || err != nil || text[0] == '{' || text[0] == '['
			s.flags(value.IsZero(), texts[i] == "null")
		}
	}
	if s.flags(texts[0] == texts[1]); exact {
		s.words(texts[:]...)
	}
	return false
}

func keysOf(a, b reflect.Value) (keys []reflect.Value) {
	for _, side := range []reflect.Value{a, b} {
		if side.IsValid() && side.Len() > 0 {
			keys = append(keys, side.MapKeys()...)
		}
	}
	slices.SortFunc(keys, func(x, y reflect.Value) int { return strings.Compare(x.String(), y.String()) })
	return slices.CompactFunc(keys, reflect.Value.Equal)
}

func keyOf(item reflect.Value, name string) string {
	if !item.IsValid() {
		return ""
	}
	return textOf(reflect.Indirect(item.FieldByName(name)))
}

func textOf(scalar reflect.Value) string {
	switch {
	case !scalar.IsValid():
		return ""
	case scalar.Kind() == reflect.String:
		return "=" + scalar.String()
	default:
		return fmt.Sprint("=", scalar)
	}
}

// Shapes knows from the OpenAPI schemas how the lists in each built-in type are merged.
type Shapes struct {
	Schemas map[string]*spec.Schema
	fields  sync.Map
}

type field struct {
	// keys are the Go names of the fields that identify the items of a list.
	keys []string
	// exact marks a list that is neither keyed nor replaced as a whole, such as a set.
	exact bool
}

// fieldsOf returns nil for a type with an encoding of its own.
func (s *Shapes) fieldsOf(t reflect.Type) []field {
	if known, ok := s.fields.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	if sample := reflect.New(t); !sample.Type().Implements(reflect.TypeFor[json.Marshaler]()) {
		fields = make([]field, t.NumField())
		for i := range fields {
			if t.Field(i).Type.Kind() == reflect.Slice {
				fields[i] = listField(t.Field(i), s.Schemas[util.GetCanonicalTypeName(sample.Interface())])
			}
		}
	}
	s.fields.Store(t, fields)
	return fields
}

func listField(list reflect.StructField, parent *spec.Schema) field {
	if parent == nil {
		return field{exact: true}
	}
	extensions := parent.Properties[jsonName(list)].Extensions
	if kind, _ := extensions.GetString("x-kubernetes-list-type"); kind == "atomic" {
		return field{}
	}
	names, _ := extensions.GetStringSlice("x-kubernetes-list-map-keys")
	var keys []string
	if item := list.Type.Elem(); item.Kind() == reflect.Struct {
		for candidate := range item.Fields() {
			if slices.Contains(names, jsonName(candidate)) {
				keys = append(keys, candidate.Name)
			}
		}
	}
	return field{keys: keys, exact: len(keys) == 0 || len(keys) != len(names)}
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
