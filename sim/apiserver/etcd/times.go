package etcd

import (
	"reflect"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"glassplane/sim/apiserver/exchange"
)

// showAges moves the times of a copy that is being read onto the wall clock, if the request asks.
// The table printers and kubectl describe work out ages from the wall clock.
func showAges(ex *exchange.Exchange, now time.Time, object runtime.Object) {
	if !ex.WallAges {
		return
	}
	offset := time.Since(now)
	if custom, ok := object.(runtime.Unstructured); ok {
		shiftStrings(custom.UnstructuredContent(), offset)
		return
	}
	visitTimes(object, func(t *time.Time, _ bool) { *t = t.Add(offset) })
}

func shiftStrings(value any, offset time.Duration) any {
	switch value := value.(type) {
	case string:
		if t, err := time.Parse(time.RFC3339, value); err == nil {
			return t.Add(offset).UTC().Format(time.RFC3339)
		}
	case []any:
		for i, item := range value {
			value[i] = shiftStrings(item, offset)
		}
	case map[string]any:
		// A time in a spec is the author's, not the cluster's.
		for name, field := range value {
			if name != "spec" && name != "annotations" {
				value[name] = shiftStrings(field, offset)
			}
		}
	}
	return value
}

// visitTimes calls visit for each Time and MicroTime that is set in a typed object.
func visitTimes(object runtime.Object, visit func(t *time.Time, micro bool)) {
	var walk func(reflect.Value)
	walk = func(value reflect.Value) {
		switch value.Kind() {
		case reflect.Pointer:
			if !value.IsNil() {
				walk(value.Elem())
			}
		case reflect.Slice:
			for i := range value.Len() {
				walk(value.Index(i))
			}
		case reflect.Struct:
			if isTime(value.Type()) {
				if t := value.Field(0).Addr().Interface().(*time.Time); !t.IsZero() {
					visit(t, value.Type() == microTimeType)
				}
				return
			}
			for _, field := range fieldsWithTimes(value.Type()) {
				walk(value.Field(field))
			}
		}
	}
	walk(reflect.ValueOf(object))
}

var (
	timeType      = reflect.TypeFor[metav1.Time]()
	microTimeType = reflect.TypeFor[metav1.MicroTime]()
	timeFields    sync.Map
)

func isTime(t reflect.Type) bool { return t == timeType || t == microTimeType }

// fieldsWithTimes returns the indexes of the fields of a struct that lead to a time.
func fieldsWithTimes(t reflect.Type) []int {
	if fields, ok := timeFields.Load(t); ok {
		return fields.([]int)
	}
	var fields []int
	for i := range t.NumField() {
		if t.Field(i).IsExported() && holdsTime(t.Field(i).Type, map[reflect.Type]bool{}) {
			fields = append(fields, i)
		}
	}
	timeFields.Store(t, fields)
	return fields
}

func holdsTime(t reflect.Type, seen map[reflect.Type]bool) bool {
	if isTime(t) {
		return true
	}
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return holdsTime(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() && holdsTime(field.Type, seen) {
				return true
			}
		}
	}
	return false
}
