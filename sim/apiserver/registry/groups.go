// Package registry assembles upstream's REST storage for every kind that the API server serves.
// Defaults, validation, warnings, tables, subresources and the rules of deletion are all upstream's.
package registry

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	"k8s.io/client-go/discovery"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	aggregatorscheme "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	apiservicerest "k8s.io/kube-aggregator/pkg/registry/apiservice/rest"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/capabilities"
	admissionrest "k8s.io/kubernetes/pkg/registry/admissionregistration/rest"
	appsrest "k8s.io/kubernetes/pkg/registry/apps/rest"
	authorizationrest "k8s.io/kubernetes/pkg/registry/authorization/rest"
	autoscalingrest "k8s.io/kubernetes/pkg/registry/autoscaling/rest"
	batchrest "k8s.io/kubernetes/pkg/registry/batch/rest"
	certificatesrest "k8s.io/kubernetes/pkg/registry/certificates/rest"
	coordinationrest "k8s.io/kubernetes/pkg/registry/coordination/rest"
	discoveryrest "k8s.io/kubernetes/pkg/registry/discovery/rest"
	eventsrest "k8s.io/kubernetes/pkg/registry/events/rest"
	flowcontrolrest "k8s.io/kubernetes/pkg/registry/flowcontrol/rest"
	networkingrest "k8s.io/kubernetes/pkg/registry/networking/rest"
	noderest "k8s.io/kubernetes/pkg/registry/node/rest"
	policyrest "k8s.io/kubernetes/pkg/registry/policy/rest"
	rbacrest "k8s.io/kubernetes/pkg/registry/rbac/rest"
	resourcerest "k8s.io/kubernetes/pkg/registry/resource/rest"
	schedulingrest "k8s.io/kubernetes/pkg/registry/scheduling/rest"
	storagerest "k8s.io/kubernetes/pkg/registry/storage/rest"
	migrationrest "k8s.io/kubernetes/pkg/registry/storagemigration/rest"

	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/etcd"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// Group is one API group and the storage of its resources.
type Group struct {
	Name string
	// Versions are those served. The first is the preferred one, and the one that is stored.
	Versions []string
	server.APIGroupInfo
}

type (
	enabled = serverstorage.APIResourceConfigSource
	builder func(enabled, generic.RESTOptionsGetter) (server.APIGroupInfo, error)
)

// Groups builds every group, in the order of discovery. Serving another is one more row.
func Groups(authorizer *auth.Authorizer) ([]Group, error) {
	capabilities.Setup(true, 0) // As --allow-privileged, which every installer sets.
	v1 := []string{"v1"}
	table := []struct {
		name     string
		versions []string
		build    builder
	}{
		{"", v1, core{authorizer}.build},
		{"apiregistration.k8s.io", v1, apiServices},
		{"apps", v1, appsrest.StorageProvider{}.NewRESTStorage},
		{"events.k8s.io", v1, eventsrest.RESTStorageProvider{TTL: etcd.EventTTL}.NewRESTStorage},
		{"authentication.k8s.io", v1, authentication},
		{"authorization.k8s.io", v1, authorizationrest.RESTStorageProvider{Authorizer: authorizer, RuleResolver: authorizer}.NewRESTStorage},
		{"autoscaling", []string{"v2", "v1"}, autoscalingrest.RESTStorageProvider{}.NewRESTStorage},
		{"batch", v1, batchrest.RESTStorageProvider{}.NewRESTStorage},
		{"certificates.k8s.io", v1, certificatesrest.RESTStorageProvider{Authorizer: authorizer}.NewRESTStorage},
		{"networking.k8s.io", v1, networkingrest.RESTStorageProvider{}.NewRESTStorage},
		{"policy", v1, policyrest.RESTStorageProvider{}.NewRESTStorage},
		{"rbac.authorization.k8s.io", v1, rbacrest.RESTStorageProvider{Authorizer: authorizer}.NewRESTStorage},
		{"storage.k8s.io", v1, storagerest.RESTStorageProvider{}.NewRESTStorage},
		{"admissionregistration.k8s.io", v1, admissionrest.RESTStorageProvider{Authorizer: authorizer, DiscoveryClient: noDiscovery{}}.NewRESTStorage},
		{"apiextensions.k8s.io", v1, customResourceDefinitions},
		{"scheduling.k8s.io", v1, schedulingrest.RESTStorageProvider{}.NewRESTStorage},
		{"coordination.k8s.io", v1, coordinationrest.RESTStorageProvider{}.NewRESTStorage},
		{"node.k8s.io", v1, noderest.RESTStorageProvider{}.NewRESTStorage},
		{"discovery.k8s.io", v1, discoveryrest.StorageProvider{}.NewRESTStorage},
		{"resource.k8s.io", v1, resourcerest.RESTStorageProvider{Authorizer: authorizer, NamespaceClient: namespaces{}}.NewRESTStorage},
		{"flowcontrol.apiserver.k8s.io", v1, flowcontrolrest.RESTStorageProvider{}.NewRESTStorage},
		{"storagemigration.k8s.io", v1, migrationrest.RESTStorageProvider{}.NewRESTStorage},
		{"metrics.k8s.io", []string{"v1", "v1beta1"}, resourceMetrics},
	}

	served := serverstorage.NewResourceConfig()
	storage := etcd.Builtin{Scheme: legacyscheme.Scheme, Codecs: legacyscheme.Codecs, Versions: map[string]string{}}
	for _, row := range table {
		storage.Versions[row.name] = row.versions[0]
		for _, version := range row.versions {
			served.EnableVersions(schema.GroupVersion{Group: row.name, Version: version})
		}
	}
	groups := make([]Group, len(table))
	for i, row := range table {
		info, err := row.build(served, storage)
		if err != nil {
			return nil, fmt.Errorf("API group %q: %w", row.name, err)
		}
		groups[i] = Group{row.name, row.versions, info}
	}
	return groups, nil
}

func apiServices(served enabled, options generic.RESTOptionsGetter) (server.APIGroupInfo, error) {
	storage := options.(etcd.Builtin)
	storage.Scheme, storage.Codecs = aggregatorscheme.Scheme, aggregatorscheme.Codecs
	// The options and replies that every group shares.
	metav1.AddToGroupVersion(storage.Scheme, corev1.SchemeGroupVersion)
	return apiservicerest.NewRESTStorage(served, storage, false), nil
}

func customResourceDefinitions(_ enabled, options generic.RESTOptionsGetter) (server.APIGroupInfo, error) {
	storage := options.(etcd.Builtin)
	storage.Scheme, storage.Codecs = apiextensions.Scheme, apiextensions.Codecs
	info := server.NewDefaultAPIGroupInfo(apiextensionsv1.GroupName, storage.Scheme, metav1.ParameterCodec, storage.Codecs)
	definitions, err := customresourcedefinition.NewREST(storage.Scheme, storage)
	if err != nil {
		return info, err
	}
	info.VersionedResourcesStorageMap["v1"] = map[string]rest.Storage{
		"customresourcedefinitions":        definitions,
		"customresourcedefinitions/status": customresourcedefinition.NewStatusREST(storage.Scheme, definitions),
	}
	return info, nil
}

// noDiscovery makes the author of a policy with parameters need access to every resource of
// their group, which is what upstream falls back to when it cannot resolve the kind.
type noDiscovery struct{ discovery.DiscoveryInterface }

func (noDiscovery) ServerResourcesForGroupVersion(string) (*metav1.APIResourceList, error) {
	return nil, errors.ErrUnsupported
}

// namespaces lets a ResourceClaim's strategy read the labels of its namespace.
type namespaces struct {
	corev1client.NamespaceInterface
}

func (namespaces) Get(ctx context.Context, name string, _ metav1.GetOptions) (*corev1.Namespace, error) {
	if namespace := store.Get[*corev1.Namespace](exchange.From(ctx).Store, "", name); namespace != nil {
		return namespace, nil
	}
	return nil, apierrors.NewNotFound(corev1.Resource("namespaces"), name)
}
