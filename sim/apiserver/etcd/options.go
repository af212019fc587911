package etcd

import (
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/client-go/tools/cache"
)

// Builtin gives the registries of a scheme's kinds their storage.
type Builtin struct {
	Scheme *runtime.Scheme
	Codecs serializer.CodecFactory
	// Versions gives the version that each group is stored in.
	Versions map[string]string
}

// GetRESTOptions implements generic.RESTOptionsGetter.
func (b Builtin) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	kinds, _, err := b.Scheme.ObjectKinds(example)
	if err != nil {
		return generic.RESTOptions{}, err
	}
	version, ok := b.Versions[resource.Group]
	if !ok {
		return generic.RESTOptions{}, fmt.Errorf("%s has no storage version", resource)
	}
	stored := schema.GroupVersion{Group: resource.Group, Version: version}
	internal := schema.GroupVersion{Group: resource.Group, Version: runtime.APIVersionInternal}
	format := protobuf.NewSerializer(b.Scheme, b.Scheme)
	codec := b.Codecs.CodecForVersions(defaulting{format, b.Scheme}, format, stored, internal)
	return restOptions(resource, kinds[0].Kind, codec, stored), nil
}

// defaulting writes the defaults that every read would add, such as a new claim's phase, because
// components read the store directly.
type defaulting struct {
	runtime.Encoder
	scheme *runtime.Scheme
}

func (d defaulting) Encode(object runtime.Object, w io.Writer) error {
	d.scheme.Default(object)
	return d.Encoder.Encode(object, w)
}

// Custom gives the registries of one CustomResourceDefinition their storage.
type Custom struct{ Kind string }

// GetRESTOptions implements generic.RESTOptionsGetter.
func (c Custom) GetRESTOptions(resource schema.GroupResource, _ runtime.Object) (generic.RESTOptions, error) {
	return restOptions(resource, c.Kind, unstructured.UnstructuredJSONScheme, nil), nil
}

func restOptions(resource schema.GroupResource, kind string, codec runtime.Codec, stored runtime.GroupVersioner) generic.RESTOptions {
	config := storagebackend.Config{Codec: codec, EncodeVersioner: stored}
	return generic.RESTOptions{
		StorageConfig:           config.ForResource(resource),
		ResourcePrefix:          ResourcePrefix(resource, stored == nil),
		EnableGarbageCollection: true,
		DeleteCollectionWorkers: 1,
		Decorator: func(config *storagebackend.ConfigForResource, prefix string, _ func(runtime.Object) (string, error),
			newFunc, _ func() runtime.Object, _ storage.AttrFunc, _ storage.IndexerFuncs, _ *cache.Indexers,
		) (storage.Interface, factory.DestroyFunc, error) {
			groupKind := schema.GroupKind{Group: resource.Group, Kind: kind}
			return &kindStorage{groupKind, resource, prefix, config.Codec, newFunc}, func() {}, nil
		},
	}
}

// historicPrefixes are the keys in a real etcd that do not follow from the resource's name.
var historicPrefixes = map[string]string{
	"nodes": "minions", "services": "services/specs", "endpoints": "services/endpoints",
	"replicationcontrollers": "controllers", "ingresses": "ingress",
	"customresourcedefinitions": "apiextensions.k8s.io/customresourcedefinitions",
	"apiservices":               "apiregistration.k8s.io/apiservices",
}

// ResourcePrefix returns the folder of etcd, beneath /registry, that holds a resource.
func ResourcePrefix(resource schema.GroupResource, custom bool) string {
	if custom {
		return resource.Group + "/" + resource.Resource
	}
	if prefix, ok := historicPrefixes[resource.Resource]; ok {
		return prefix
	}
	return resource.Resource
}
