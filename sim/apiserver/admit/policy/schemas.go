package policy

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kubernetes/pkg/generated/openapi"

	"glassplane/sim/apiserver/admit/expression"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
)

var (
	builtinConverter = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })
	builtinResolver  = sync.OnceValue(func() resolver.SchemaResolver {
		return resolver.NewDefinitionsSchemaResolver(openapi.GetOpenAPIDefinitions, scheme.Scheme)
	})
)

// schemas knows the shape of each kind in a cluster: how a mutation merges into it, and its fields' types.
type schemas struct{ store *store.Store }

// Run has nothing to keep fresh.
func (schemas) Run(context.Context) {}

// GetTypeConverter falls back, for a kind of unknown shape, to merging maps and replacing lists.
func (s schemas) GetTypeConverter(name schema.GroupVersionKind) managedfields.TypeConverter {
	if kind, _ := kinds.ByName(s.store, name); kind.Definition != nil {
		return expression.Cached(&kind.Definition.Spec, func() managedfields.TypeConverter {
			converter, err := managedfields.NewTypeConverter(components(kind.Definition), false)
			if err != nil {
				return managedfields.NewDeducedTypeConverter()
			}
			return converter
		})
	}
	empty := &unstructured.Unstructured{}
	empty.SetGroupVersionKind(name)
	if _, err := builtinConverter().ObjectToTyped(empty); err != nil {
		return managedfields.NewDeducedTypeConverter()
	}
	return builtinConverter()
}

func (s schemas) ResolveSchema(name schema.GroupVersionKind) (*spec.Schema, error) {
	kind, _ := kinds.ByName(s.store, name)
	if kind.Definition == nil {
		return builtinResolver().ResolveSchema(name)
	}
	all, root := components(kind.Definition), strings.Split(name.Group, ".")
	slices.Reverse(root)
	return resolver.PopulateRefs(func(ref string) (*spec.Schema, bool) {
		found, ok := all[strings.TrimPrefix(ref, "#/components/schemas/")]
		return found, ok
	}, strings.Join(append(root, name.Version, name.Kind), "."))
}

// components returns the OpenAPI schemas of a custom resource's versions, and those they refer to.
func components(definition *apiextensionsv1.CustomResourceDefinition) map[string]*spec.Schema {
	all := map[string]*spec.Schema{}
	for _, version := range definition.Spec.Versions {
		if document, err := builder.BuildOpenAPIV3(definition, version.Name, builder.Options{}); err == nil {
			maps.Copy(all, document.Components.Schemas)
		}
	}
	return all
}
