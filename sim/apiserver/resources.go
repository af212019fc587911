package apiserver

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"

	"glassplane/sim/store"
)

type definition = apiextensionsv1.CustomResourceDefinition

// Resource is where a kind is served, in its preferred version.
type Resource struct {
	schema.GroupVersionResource
	Namespaced, Custom bool
}

// Resource looks up a built-in kind, or one that a cluster's CustomResourceDefinitions add.
func (s *Server) Resource(objects *store.Store, kind schema.GroupKind) (Resource, bool) {
	if resource, builtin := s.resources[kind]; builtin {
		return resource, true
	}
	for _, crd := range s.established(objects) {
		if versions := servedVersions(crd); crd.Spec.Group == kind.Group && crd.Status.AcceptedNames.Kind == kind.Kind && len(versions) > 0 {
			resource := schema.GroupVersionResource{Group: kind.Group, Version: versions[0].Name, Resource: crd.Status.AcceptedNames.Plural}
			return Resource{resource, crd.Spec.Scope == apiextensionsv1.NamespaceScoped, true}, true
		}
	}
	return Resource{}, false
}

// Versions returns the built-in group versions.
func (s *Server) Versions() []schema.GroupVersion {
	var versions []schema.GroupVersion
	for _, group := range s.groups {
		for _, version := range group.Versions {
			versions = append(versions, schema.GroupVersion{Group: group.Name, Version: version.Version})
		}
	}
	return versions
}

// established returns the definitions that are served. None may join a built-in group, where it
// could take the name of a built-in kind.
func (s *Server) established(objects *store.Store) []*definition {
	return slices.DeleteFunc(store.List[*definition](objects, ""), func(crd *definition) bool {
		_, builtin := s.routes[versionPath(schema.GroupVersion{Group: crd.Spec.Group, Version: "v1"})]
		return builtin || !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
	})
}

// objectOf returns the key that a request's path names, or the zero key.
func (s *Server) objectOf(objects *store.Store, info *request.RequestInfo) store.Key {
	key := store.Key{Group: info.APIGroup, Namespace: info.Namespace, Name: info.Name}
	for kind, resource := range s.resources {
		if resource.Group == info.APIGroup && resource.Resource == info.Resource {
			if key.Kind = kind.Kind; !resource.Namespaced {
				key.Namespace = ""
			}
			return key
		}
	}
	if crd := store.Get[*definition](objects, "", info.Resource+"."+info.APIGroup); crd != nil {
		key.Kind = crd.Spec.Names.Kind
		return key
	}
	return store.Key{}
}
