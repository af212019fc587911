// Package usage says what objects cost against a ResourceQuota. The admission plugin and the
// controller share it, so that they cannot disagree.
package usage

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/client-go/tools/cache"
	"k8s.io/dynamic-resource-allocation/deviceclass/extendedresourcecache"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/kubernetes/pkg/quota/v1/install"
	"k8s.io/utils/clock"

	"glassplane/sim/apiserver/admit/lister"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
)

var (
	pods     = corev1.Resource("pods")
	services = corev1.Resource("services")
	volumes  = corev1.Resource("persistentvolumeclaims")
	devices  = resourcev1.Resource("resourceclaims")
	// shortNamed resources can be counted under their bare name, without "count/".
	shortNamed = []schema.GroupResource{
		corev1.Resource("configmaps"), corev1.Resource("replicationcontrollers"), corev1.Resource("resourcequotas"), corev1.Resource("secrets"),
	}
)

// Ignored reports whether quotas never count a resource, as with events.
func Ignored(resource schema.GroupResource) bool {
	_, ignored := install.DefaultIgnoredResources()[resource]
	return ignored
}

// Evaluator returns upstream's rules for a resource, reading that store at that time.
func Evaluator(s *store.Store, resource schema.GroupResource, now time.Time) quota.Evaluator {
	list := func(schema.GroupVersionResource) (cache.GenericLister, error) {
		kind, _ := kinds.ByResource(s, resource)
		return cache.NewGenericLister((&lister.Source{Store: s}).Indexer(kind.GroupKind()), resource), nil
	}
	switch resource {
	case pods:
		return core.NewPodEvaluator(list, stoppedClock{now: now})
	case services:
		return core.NewServiceEvaluator(list)
	case volumes:
		return core.NewPersistentVolumeClaimEvaluator(list)
	case devices:
		return core.NewResourceClaimEvaluator(list, extendedresourcecache.NewExtendedResourceCache(klog.Background()), nil, nil)
	}
	var shortName corev1.ResourceName
	if slices.Contains(shortNamed, resource) {
		shortName = corev1.ResourceName(resource.Resource)
	}
	return generic.NewObjectCountEvaluator(resource, generic.ListResourceUsingListerFunc(list, resource.WithVersion("")), shortName)
}

// Count returns what the objects in a quota's namespace use of each resource that it limits.
// A count of a kind that the cluster does not serve is left out.
func Count(s *store.Store, limits *corev1.ResourceQuota, now time.Time) (corev1.ResourceList, error) {
	resources := append([]schema.GroupResource{pods, services, volumes, devices}, shortNamed...)
	for name := range limits.Spec.Hard {
		if counted, ok := strings.CutPrefix(string(name), "count/"); ok {
			resource := schema.ParseGroupResource(counted)
			if kind, served := kinds.ByResource(s, resource); served && kind.Namespaced && !Ignored(resource) {
				resources = append(resources, resource)
			}
		}
	}
	registry := generic.NewRegistry(nil)
	for _, resource := range resources {
		registry.Add(Evaluator(s, resource, now))
	}
	return quota.CalculateUsage(limits.Namespace, limits.Spec.Scopes, limits.Spec.Hard, registry, limits.Spec.ScopeSelector)
}

// Changes words the lines of a quota that differ, as kubectl prints them: "pods 2/3, requests.cpu 200m/1".
func Changes(before, after corev1.ResourceQuotaStatus) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(after.Used)) {
		used, hard := after.Used[name], after.Hard[name]
		if old, known := before.Used[name]; !known || !old.Equal(used) || !hard.Equal(before.Hard[name]) {
			lines = append(lines, fmt.Sprintf("%s %s/%s", name, &used, &hard))
		}
	}
	return strings.Join(lines, ", ")
}

// stoppedClock tells the simulated time to the pod evaluator, which asks it nothing else.
type stoppedClock struct {
	clock.Clock
	now time.Time
}

func (c stoppedClock) Now() time.Time { return c.now }
