// Package kinds finds the kinds that a cluster serves, for policies and quotas that refer to them by name.
package kinds

import (
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim/store"
)

// Kind is one version of a built-in kind or a custom resource.
type Kind struct {
	schema.GroupVersionKind
	Resource   string
	Namespaced bool
	// Definition is nil for a built-in kind.
	Definition *apiextensionsv1.CustomResourceDefinition
}

// GroupResource returns the name that the kind has in URLs.
func (k Kind) GroupResource() schema.GroupResource {
	return schema.GroupResource{Group: k.Group, Resource: k.Resource}
}

// Scope returns Namespaced in upstream's terms.
func (k Kind) Scope() meta.RESTScope {
	if k.Namespaced {
		return meta.RESTScopeNamespace
	}
	return meta.RESTScopeRoot
}

var builtin []Kind

// Register adds a built-in kind. The API server calls it while it is built, before any cluster exists.
func Register(kind Kind) { builtin = append(builtin, kind) }

// ByName finds a kind in one version.
func ByName(s *store.Store, name schema.GroupVersionKind) (Kind, bool) {
	return find(s, func(kind Kind) bool { return kind.GroupVersionKind == name })
}

// ByResource finds a resource's kind, in any version.
func ByResource(s *store.Store, resource schema.GroupResource) (Kind, bool) {
	return find(s, func(kind Kind) bool { return kind.GroupResource() == resource })
}

func find(s *store.Store, wanted func(Kind) bool) (Kind, bool) {
	for _, kind := range builtin {
		if wanted(kind) {
			return kind, true
		}
	}
	for _, crd := range store.List[*apiextensionsv1.CustomResourceDefinition](s, "") {
		for _, version := range crd.Spec.Versions {
			kind := Kind{
				GroupVersionKind: schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind},
				Resource:         crd.Spec.Names.Plural, Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, Definition: crd,
			}
			if version.Served && wanted(kind) && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
				return kind, true
			}
		}
	}
	return Kind{}, false
}
