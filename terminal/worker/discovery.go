package worker

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/printers"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"
)

// useLightDiscovery replaces kubectl's discovery client and REST mapper, whose parsing and whose
// attempts to cache on disk are half of what a short command costs. The replacements still ask
// the server for each command, so a new CRD shows at once and bad credentials are refused as before.
func (k *invocation) useLightDiscovery() {
	config, err := k.config.ToRESTConfig()
	if err != nil {
		return // kubectl reports it, if the command needs a server
	}
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return
	}
	k.served = sync.OnceValues(func() (*servedAPIs, error) { return discover(client) })
	light := lightDiscovery{memory.NewMemCacheClient(aggregatedDiscovery{client, k}), k}
	mapper := meta.NewLazyRESTMapperLoader(func() (meta.RESTMapper, error) {
		if served, err := k.served(); err == nil {
			return served.mapper, nil
		}
		return restmapper.NewDeferredDiscoveryRESTMapper(light), nil // which fails in kubectl's words
	})
	warnings := printers.NewWarningPrinter(k.streams.ErrOut, printers.WarningPrinterOptions{})
	*unexported[discovery.CachedDiscoveryInterface](k.config, "discoveryClient") = light
	*unexported[meta.RESTMapper](k.config, "restMapper") = restmapper.NewShortcutExpander(mapper, light, warnings.Print)
}

// servedAPIs is all that an API server serves, in each form that kubectl asks for.
type servedAPIs struct {
	groupList *metav1.APIGroupList
	resources map[schema.GroupVersion]*metav1.APIResourceList
	failed    map[schema.GroupVersion]error
	// These keep the server's order, which decides a short name that two kinds share, and what "get all" prints first.
	groups []*metav1.APIGroup
	lists  []*metav1.APIResourceList
	mapper meta.RESTMapper
}

var (
	// coreGroup is the document at /api, which is the same in every cluster.
	coreGroup atomic.Pointer[[]byte]
	// servedWith goes by the document at /apis.
	servedWith memo[*servedAPIs]
)

func discover(client *discovery.DiscoveryClient) (*servedAPIs, error) {
	fetch := func(path string) ([]byte, error) {
		return client.RESTClient().Get().AbsPath(path).SetHeader("Accept", discovery.AcceptV2).Do(context.Background()).Raw()
	}
	named, err := fetch("/apis")
	if err != nil || coreGroup.Load() == nil {
		core, coreErr := fetch("/api")
		if coreErr != nil {
			return nil, coreErr // kubectl asks for this one first
		} else if err != nil {
			return nil, err
		}
		coreGroup.Store(&core)
	}
	return servedWith.of(named, parseServed)
}

func parseServed(named []byte) (*servedAPIs, error) {
	var all apidiscoveryv2.APIGroupDiscoveryList
	for _, text := range [][]byte{*coreGroup.Load(), named} {
		var document apidiscoveryv2.APIGroupDiscoveryList
		if err := json.Unmarshal(text, &document); err != nil {
			return nil, err
		}
		all.Items = append(all.Items, document.Items...)
	}
	s := &servedAPIs{}
	s.groupList, s.resources, s.failed = discovery.SplitGroupsAndResources(all)
	var mapped []*restmapper.APIGroupResources
	for _, group := range s.groupList.Groups {
		versions := map[string][]metav1.APIResource{}
		for _, version := range group.Versions {
			if list := s.resources[schema.GroupVersion{Group: group.Name, Version: version.Version}]; list != nil {
				s.lists, versions[version.Version] = append(s.lists, list), list.APIResources
			}
		}
		s.groups, mapped = append(s.groups, &group), append(mapped, &restmapper.APIGroupResources{Group: group, VersionedResources: versions})
	}
	s.mapper = restmapper.NewDiscoveryRESTMapper(mapped)
	return s, nil
}

// lightDiscovery answers at once the question that kubectl asks for each name that it looks up.
type lightDiscovery struct {
	discovery.CachedDiscoveryInterface
	k *invocation
}

func (d lightDiscovery) ServerGroupsAndResources() ([]*metav1.APIGroup, []*metav1.APIResourceList, error) {
	if served, err := d.k.served(); err == nil {
		return served.groups, served.lists, nil
	}
	return d.CachedDiscoveryInterface.ServerGroupsAndResources() // which fails in kubectl's words
}

// aggregatedDiscovery is what client-go's cache answers all other questions from.
type aggregatedDiscovery struct {
	*discovery.DiscoveryClient
	k *invocation
}

func (d aggregatedDiscovery) GroupsAndMaybeResourcesWithContext(context.Context) (*metav1.APIGroupList, map[schema.GroupVersion]*metav1.APIResourceList, map[schema.GroupVersion]error, error) {
	served, err := d.k.served()
	if err != nil {
		return nil, nil, nil, err
	}
	return served.groupList, served.resources, served.failed, nil
}
