package apiserver

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/operation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kubernetes/pkg/registry/apps/deployment"
	"k8s.io/kubernetes/pkg/registry/apps/replicaset"
	"k8s.io/kubernetes/pkg/registry/core/pod"

	"glassplane/sim/store"
)

type statusStrategy interface {
	rest.RESTUpdateStrategy
	rest.DeclarativeValidationStrategy
}

var statusStrategies = map[string]statusStrategy{
	"pods": pod.StatusStrategy, "replicasets": replicaset.StatusStrategy, "deployments": deployment.StatusStrategy,
}

// statusStorage makes the storage of a status from that of its resource, as upstream does, but with sameSpec.
func statusStorage(resource rest.Storage, strategy statusStrategy) rest.Storage {
	storage := *reflect.ValueOf(resource).Elem().FieldByName("Store").Interface().(*genericregistry.Store)
	storage.UpdateStrategy = sameSpec{strategy}
	return &storage
}

// sameSpec hides the spec from declarative validation, which would copy and compare it only to skip it:
// a status strategy has put the old one back by then. It also hides managedFields, which are the field manager's own.
type sameSpec struct{ statusStrategy }

func (s sameSpec) ValidateDeclaratively(ctx context.Context, object, old runtime.Object, found field.ErrorList, kind operation.Type, config rest.DeclarativeValidationConfig) field.ErrorList {
	return s.statusStrategy.ValidateDeclaratively(ctx, withoutSpec(object), withoutSpec(old), found, kind, config)
}

func withoutSpec(object runtime.Object) runtime.Object {
	shallow := reflect.New(reflect.TypeOf(object).Elem())
	shallow.Elem().Set(reflect.ValueOf(object).Elem())
	shallow.Elem().FieldByName("Spec").SetZero()
	bare := shallow.Interface().(store.Object)
	bare.SetManagedFields(nil)
	return bare
}
