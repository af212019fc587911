package store

import (
	"cmp"
	"reflect"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object is a stored object: a k8s.io/api type, or *unstructured.Unstructured for a custom resource.
type Object interface {
	metav1.Object
	runtime.Object
}

// Key names an object. Group is empty for the core group, Namespace for cluster-scoped kinds.
type Key struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// GroupKind returns the kind that the key belongs to.
func (k Key) GroupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group, Kind: k.Kind} }

// String reads well in a sentence: "Pod web-0".
func (k Key) String() string { return k.Kind + " " + k.Name }

// Compare orders keys by kind, then namespace, then name.
func (k Key) Compare(other Key) int {
	if k.Group != other.Group {
		return cmp.Compare(k.Group, other.Group)
	}
	if k.Kind != other.Kind {
		return cmp.Compare(k.Kind, other.Kind)
	}
	if k.Namespace != other.Namespace {
		return cmp.Compare(k.Namespace, other.Namespace)
	}
	return cmp.Compare(k.Name, other.Name)
}

// KeyOf returns the key of an object.
func KeyOf(object Object) Key {
	kind := KindOf(object)
	return Key{Group: kind.Group, Kind: kind.Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
}

// KeyFor returns the key of the built-in object of type T with that name.
func KeyFor[T Object](namespace, name string) Key {
	kind := kindOfType(reflect.TypeFor[T]())
	return Key{Group: kind.Group, Kind: kind.Kind, Namespace: namespace, Name: name}
}

// KindOf returns an object's kind, whether or not its TypeMeta is filled in.
func KindOf(object runtime.Object) schema.GroupVersionKind {
	if _, custom := object.(runtime.Unstructured); custom {
		return object.GetObjectKind().GroupVersionKind()
	}
	return kindOfType(reflect.TypeOf(object))
}

var kindsByType sync.Map

func kindOfType(pointer reflect.Type) schema.GroupVersionKind {
	if kind, ok := kindsByType.Load(pointer); ok {
		return kind.(schema.GroupVersionKind)
	}
	kinds, _, err := scheme.ObjectKinds(reflect.New(pointer.Elem()).Interface().(runtime.Object))
	if err != nil {
		panic(err) // Only a type that is no Kubernetes kind gets here.
	}
	kindsByType.Store(pointer, kinds[0])
	return kinds[0]
}
