package lessons

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/ext"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/library"
	"k8s.io/client-go/kubernetes/scheme"

	"glassplane/sim"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

var clusterType = cel.OpaqueType("Cluster")

// environment is the language of checks. Lessons depend on it, so it may only grow.
// Objects and steps have the fields of their JSON, and are converted only as far as a check reads them.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	list := cel.ListType(cel.DynType)
	return cel.NewEnv(
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		ext.Strings(),
		ext.Bindings(),
		library.Quantity(),
		cel.Variable("cluster", clusterType),
		method("has", 3, cel.BoolType, hasObject, readsPresence),
		method("get", 3, cel.DynType, getObject, readsObject),
		method("list", 2, list, listObjects, readsList),
		method("steps", 2, list, listSteps, readsSteps),
		method("pods", 2, list, listPods, readsPods),
		method("ready", 3, cel.BoolType, isReady, readsReadiness),
		method("request", 1, cel.DynType, requestFromOutside, readsAnything),
		method("request", 3, cel.DynType, requestFromPod, readsAnything),
		method("can", 4, cel.BoolType, isAllowed, readsAnything),
		method("logs", 3, cel.StringType, readLogs, readsAnything),
		method("stopped", 0, list, listStopped, readsAnything),
	)
})

// method declares a function of the cluster that takes a number of strings. Reads says what its answer depends on.
func method(name string, arity int, result *cel.Type, call func(*sim.Cluster, []string) (ref.Val, error), reads func(*sim.Cluster, []string) reading) cel.EnvOption {
	parameters := []*cel.Type{clusterType}
	for range arity {
		parameters = append(parameters, cel.StringType)
	}
	binding := cel.FunctionBinding(func(values ...ref.Val) ref.Val {
		var arguments []string
		for _, value := range values[1:] {
			arguments = append(arguments, string(value.(types.String)))
		}
		cluster := values[0].(clusterValue)
		if cluster.grounds != nil && len(*cluster.grounds) <= readingsMax {
			*cluster.grounds = append(*cluster.grounds, reads(cluster.Cluster, arguments))
		}
		value, err := call(cluster.Cluster, arguments)
		if err != nil {
			return types.WrapErr(err)
		}
		return value
	})
	return cel.Function(name, cel.MemberOverload(fmt.Sprintf("cluster_%s_%d", name, arity), parameters, result, binding))
}

// hasObject is cluster.has(kind, namespace, name).
func hasObject(cluster *sim.Cluster, arguments []string) (ref.Val, error) {
	key, err := parseKey(arguments)
	return types.Bool(cluster.Store().Entry(key) != nil), err
}

// getObject is cluster.get(kind, namespace, name).
func getObject(cluster *sim.Cluster, arguments []string) (ref.Val, error) {
	key, err := parseKey(arguments)
	if err != nil {
		return nil, err
	}
	object := cluster.Store().Object(key)
	if object == nil {
		return nil, errors.New("there is no " + key.String() + "; test for it with cluster.has in an earlier check")
	}
	return objectValue(object), nil
}

// listObjects is cluster.list(kind, namespace), where the empty namespace means all.
func listObjects(cluster *sim.Cluster, arguments []string) (ref.Val, error) {
	kind, err := parseKind(arguments[0])
	var objects []ref.Val
	for entry := range cluster.Store().Range(kind, arguments[1]) {
		objects = append(objects, objectValue(entry.Object))
	}
	return types.NewRefValList(types.DefaultTypeAdapter, objects), err
}

// listSteps is cluster.steps(actor, action), oldest first, where an empty argument means any.
func listSteps(cluster *sim.Cluster, arguments []string) (ref.Val, error) {
	var steps []ref.Val
	for _, step := range selectSteps(cluster, arguments[0], arguments[1]) {
		steps = append(steps, common.SchemalessTypedToVal(step))
	}
	return types.NewRefValList(types.DefaultTypeAdapter, steps), nil
}

func selectSteps(cluster *sim.Cluster, actor, action string) (steps []*trace.Step) {
	for _, step := range cluster.Trace().After(0) {
		if (actor == "" || step.Actor == actor) && (action == "" || step.Action == action) {
			steps = append(steps, step)
		}
	}
	return steps
}

func objectValue(object store.Object) ref.Val {
	if custom, ok := object.(runtime.Unstructured); ok {
		return types.DefaultTypeAdapter.NativeToValue(custom.UnstructuredContent())
	}
	return common.SchemalessTypedToVal(object)
}

func parseKey(arguments []string) (store.Key, error) {
	kind, err := parseKind(arguments[0])
	return store.Key{Group: kind.Group, Kind: kind.Kind, Namespace: arguments[1], Name: arguments[2]}, err
}

// parseKind refuses a kind that a built-in group lacks, which would otherwise look like one with no objects.
func parseKind(text string) (schema.GroupKind, error) {
	kind := schema.ParseGroupKind(text)
	if known := builtinKinds(); known[schema.GroupKind{Group: kind.Group}] && !known[kind] || kind.Kind == "" {
		return kind, errors.New(`there is no kind "` + text + `"; write a kind with its group, as in "Pod" or "Deployment.apps"`)
	}
	return kind, nil
}

// builtinKinds also has each built-in group, under the empty kind.
var builtinKinds = sync.OnceValue(func() map[schema.GroupKind]bool {
	kinds := map[schema.GroupKind]bool{}
	for kind := range scheme.Scheme.AllKnownTypes() {
		kinds[kind.GroupKind()], kinds[schema.GroupKind{Group: kind.Group}] = true, true
	}
	return kinds
})

// clusterCosts charges for the cluster's functions, which CEL would count as one operation each.
type clusterCosts struct{}

func (clusterCosts) CallCost(function, overload string, _ []ref.Val, result ref.Val) *uint64 {
	const searchCost, requestCost = 100, 5000
	list, isList := result.(traits.Lister)
	switch {
	case !strings.HasPrefix(overload, "cluster_"):
		return nil
	case isList:
		return new(searchCost + uint64(list.Size().(types.Int)))
	case function == "request" || function == "can" || function == "logs":
		return new(uint64(requestCost))
	}
	return nil
}

// clusterValue is the variable "cluster".
type clusterValue struct {
	*sim.Cluster
	// grounds, if set, collects what is read.
	grounds *[]reading
}

func (v clusterValue) Type() ref.Type { return clusterType }

func (v clusterValue) Value() any { return v.Cluster }

func (v clusterValue) Equal(other ref.Val) ref.Val {
	return types.Bool(other.Type() == ref.Type(clusterType))
}

func (v clusterValue) ConvertToType(ref.Type) ref.Val { return types.NoSuchOverloadErr() }

func (v clusterValue) ConvertToNative(reflect.Type) (any, error) { return nil, errors.ErrUnsupported }
