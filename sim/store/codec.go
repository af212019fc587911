package store

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

var (
	scheme  = newScheme()
	builtin = protobuf.NewSerializer(scheme, scheme)
	// Decoder reads a built-in object from protobuf, JSON or YAML, without converting or defaulting it.
	Decoder = serializer.NewCodecFactory(scheme).UniversalDeserializer()
)

func newScheme() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(clientscheme.AddToScheme(s))
	utilruntime.Must(apiextensionsv1.AddToScheme(s))
	utilruntime.Must(apiregistrationv1.AddToScheme(s))
	return s
}

// Version is one revision of an object, encoded as the API server writes it to etcd:
// protobuf for built-in kinds and JSON for custom resources. The zero Version is "no object".
type Version struct {
	Revision int64
	Data     []byte
}

// Exists reports whether there is an object.
func (v Version) Exists() bool { return v.Data != nil }

// Decode returns a new copy of the object, with its kind and resourceVersion filled in.
func (v Version) Decode() (Object, error) {
	var decoder runtime.Decoder = builtin
	if bytes.HasPrefix(v.Data, []byte("{")) {
		decoder = unstructured.UnstructuredJSONScheme
	}
	decoded, kind, err := decoder.Decode(v.Data, nil, nil)
	if err != nil {
		return nil, err
	}
	object, ok := decoded.(Object)
	if !ok {
		return nil, fmt.Errorf("a %s is not an object", kind.Kind)
	}
	object.GetObjectKind().SetGroupVersionKind(*kind)
	object.SetResourceVersion(strconv.FormatInt(v.Revision, 10))
	return object, nil
}

// Encode returns an object as protobuf or, if it is unstructured, as JSON. It may be a shared object.
func Encode(object runtime.Object) (data []byte, contentType string, err error) {
	if _, custom := object.(runtime.Unstructured); custom {
		data, err = runtime.Encode(unstructured.UnstructuredJSONScheme, object)
		return data, runtime.ContentTypeJSON, err
	}
	labelled := reflect.New(reflect.TypeOf(object).Elem())
	labelled.Elem().Set(reflect.ValueOf(object).Elem())
	copied := labelled.Interface().(runtime.Object)
	copied.GetObjectKind().SetGroupVersionKind(KindOf(object))
	data, err = runtime.Encode(builtin, copied)
	return data, runtime.ContentTypeProtobuf, err
}
