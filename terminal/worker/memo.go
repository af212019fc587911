package worker

import (
	"reflect"
	"sync"
)

// A memo keeps what was parsed from the last few texts. A command gets a value only by bringing
// the very same bytes, so it learns nothing of another student. Nobody may change a value.
type memo[T any] struct {
	mu     sync.Mutex
	parsed map[string]T
}

func (m *memo[T]) of(text []byte, parse func([]byte) (T, error)) (T, error) {
	const textsMax, bytesMax = 8, 256 << 10
	m.mu.Lock()
	defer m.mu.Unlock()
	if value, known := m.parsed[string(text)]; known {
		return value, nil
	}
	value, err := parse(text)
	if err == nil && len(text) <= bytesMax {
		if m.parsed == nil || len(m.parsed) == textsMax {
			m.parsed = map[string]T{}
		}
		m.parsed[string(text)] = value
	}
	return value, err
}

// unexported points to a field of upstream's that has no setter. It panics if an upgrade has changed the field.
func unexported[T any](owner any, name string) *T {
	field := reflect.ValueOf(owner).Elem().FieldByName(name)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*T)
}
