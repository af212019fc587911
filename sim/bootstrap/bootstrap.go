// Package bootstrap is what a cluster holds before anyone has used it.
package bootstrap

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	flowcontrol "k8s.io/apiserver/pkg/apis/flowcontrol/bootstrap"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	scheduling "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"

	"glassplane/sim/apiserver/registry"
	"glassplane/sim/kubelet"
	"glassplane/sim/store"
)

// Addons are the manifests of cluster DNS and kube-proxy, and the role that reads metrics.
//
//go:embed addons.yaml
var Addons string

// Objects returns new copies of what the API server creates when it first starts, in order.
func Objects(versions []schema.GroupVersion) []store.Object {
	var objects []store.Object
	for _, name := range []string{metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease, metav1.NamespaceDefault} {
		objects = append(objects, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	}
	return slices.Concat(objects, copies(scheduling.SystemPriorityClasses()), roles(), kubernetesService(), apiServices(versions),
		copies(flowcontrol.MandatoryPriorityLevelConfigurations), copies(flowcontrol.SuggestedPriorityLevelConfigurations),
		copies(flowcontrol.MandatoryFlowSchemas), copies(flowcontrol.SuggestedFlowSchemas))
}

func copies[T store.Object](originals []T) []store.Object {
	objects := make([]store.Object, len(originals))
	for i, original := range originals {
		objects[i] = original.DeepCopyObject().(store.Object)
	}
	return objects
}

func copiesOfValues[T any, P interface {
	*T
	store.Object
}](values []T) []store.Object {
	pointers := make([]P, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	return copies(pointers)
}

// roles returns the default RBAC policy, and the ServiceAccounts that the controllers run as.
func roles() []store.Object {
	objects := slices.Concat(
		copiesOfValues(bootstrappolicy.ClusterRoles()), copiesOfValues(bootstrappolicy.ClusterRoleBindings()),
		copiesOfValues(bootstrappolicy.ControllerRoles()), copiesOfValues(bootstrappolicy.ControllerRoleBindings()))
	namespaced, bindings := bootstrappolicy.NamespaceRoles(), bootstrappolicy.NamespaceRoleBindings()
	for _, namespace := range slices.Sorted(maps.Keys(namespaced)) {
		objects = slices.Concat(objects, copiesOfValues(namespaced[namespace]), copiesOfValues(bindings[namespace]))
	}
	for _, binding := range bootstrappolicy.ControllerRoleBindings() {
		if subject := binding.Subjects[0]; subject.Kind == rbacv1.ServiceAccountKind && strings.HasSuffix(binding.Name, ":"+subject.Name) {
			objects = append(objects, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: subject.Namespace, Name: subject.Name}})
		}
	}
	return objects
}

// kubernetesService returns the Service through which pods reach the API server.
func kubernetesService() []store.Object {
	const port = 6443
	named := func(labels map[string]string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "kubernetes", Labels: labels}
	}
	address := kubelet.DefaultMachines()[0].Address()
	return []store.Object{
		&networkingv1.ServiceCIDR{
			ObjectMeta: metav1.ObjectMeta{Name: "kubernetes", Finalizers: []string{"networking.k8s.io/service-cidr-finalizer"}},
			Spec:       networkingv1.ServiceCIDRSpec{CIDRs: []string{registry.ServiceCIDR}},
		},
		&corev1.Service{
			ObjectMeta: named(map[string]string{"component": "apiserver", "provider": "kubernetes"}),
			Spec: corev1.ServiceSpec{
				ClusterIP: "10.96.0.1", Ports: []corev1.ServicePort{{Name: "https", Port: 443, TargetPort: intstr.FromInt32(port)}},
			},
		},
		&corev1.Endpoints{ //nolint:staticcheck // Deprecated, and still kept by the API server.
			ObjectMeta: named(map[string]string{discoveryv1.LabelSkipMirror: "true"}),
			Subsets: []corev1.EndpointSubset{{ //nolint:staticcheck // As above.
				Addresses: []corev1.EndpointAddress{{IP: address}}, Ports: []corev1.EndpointPort{{Name: "https", Port: port}}, //nolint:staticcheck // As above.
			}},
		},
		&discoveryv1.EndpointSlice{
			ObjectMeta: named(map[string]string{discoveryv1.LabelServiceName: "kubernetes"}), AddressType: discoveryv1.AddressTypeIPv4,
			Endpoints: []discoveryv1.Endpoint{{Addresses: []string{address}, Conditions: discoveryv1.EndpointConditions{Ready: new(true)}}},
			Ports:     []discoveryv1.EndpointPort{{Name: new("https"), Port: new(int32(port))}},
		},
	}
}

func apiServices(versions []schema.GroupVersion) []store.Object {
	var objects []store.Object
	for i, version := range versions {
		objects = append(objects, &apiregistrationv1.APIService{
			ObjectMeta: metav1.ObjectMeta{
				Name: version.Version + "." + version.Group, Labels: map[string]string{"kube-aggregator.kubernetes.io/automanaged": "onstart"},
			},
			Spec: apiregistrationv1.APIServiceSpec{Group: version.Group, Version: version.Version, GroupPriorityMinimum: int32(18000 - 100*i), VersionPriority: 15},
		})
	}
	return objects
}
