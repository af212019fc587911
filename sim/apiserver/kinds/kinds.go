// Package kinds finds the kinds that a cluster serves: the built-in ones, and those that its
// CustomResourceDefinitions add.
package kinds

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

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

// Register adds a built-in kind, its preferred version first. The API server calls it while it is
// built, before any cluster exists.
func Register(kind Kind) { builtin = append(builtin, kind) }

// ByName finds a kind in one version.
func ByName(s *store.Store, name schema.GroupVersionKind) (Kind, bool) {
	return find(s, func(kind *Kind) bool { return kind.GroupVersionKind == name })
}

// ByKind finds a kind in its preferred version.
func ByKind(s *store.Store, name schema.GroupKind) (Kind, bool) {
	return find(s, func(kind *Kind) bool { return kind.Kind == name.Kind && kind.Group == name.Group })
}

// ByResource finds a resource's kind in its preferred version.
func ByResource(s *store.Store, resource schema.GroupResource) (Kind, bool) {
	return find(s, func(kind *Kind) bool { return kind.GroupResource() == resource })
}

func find(s *store.Store, wanted func(*Kind) bool) (Kind, bool) {
	for i := range builtin {
		if wanted(&builtin[i]) {
			return builtin[i], true
		}
	}
	for _, crd := range Established(s) {
		for _, served := range ServedVersions(crd) {
			kind := Kind{
				GroupVersionKind: schema.GroupVersionKind{Group: crd.Spec.Group, Version: served, Kind: crd.Status.AcceptedNames.Kind},
				Resource:         crd.Status.AcceptedNames.Plural, Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, Definition: crd,
			}
			if wanted(&kind) {
				return kind, true
			}
		}
	}
	return Kind{}, false
}

// Established returns the definitions that are served. None may join a built-in group, where it
// could take the name of a built-in kind.
func Established(s *store.Store) []*apiextensionsv1.CustomResourceDefinition {
	return slices.DeleteFunc(store.List[*apiextensionsv1.CustomResourceDefinition](s, ""), func(crd *apiextensionsv1.CustomResourceDefinition) bool {
		intrudes := slices.ContainsFunc(builtin, func(kind Kind) bool { return kind.Group == crd.Spec.Group })
		return intrudes || !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
	})
}

// ServedVersions returns a definition's served versions, the preferred one first.
func ServedVersions(crd *apiextensionsv1.CustomResourceDefinition) []string {
	var versions []string
	for _, defined := range crd.Spec.Versions {
		if defined.Served {
			versions = append(versions, defined.Name)
		}
	}
	slices.SortFunc(versions, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	return versions
}
