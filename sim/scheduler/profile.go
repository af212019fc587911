package scheduler

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/defaultpreemption"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/feature"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/imagelocality"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/interpodaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodeaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodename"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodeports"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/noderesources"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodeunschedulable"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/podtopologyspread"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/tainttoleration"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumerestrictions"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumezone"

	"glassplane/sim/store"
)

type constructor func(context.Context, runtime.Object, fwk.Handle, feature.Features) (fwk.Plugin, error)

// constructors are the filter and score plugins that run here. Their order, weights and arguments
// come from Kubernetes' default configuration.
var constructors = map[string]constructor{
	names.NodeName:                        nodename.New,
	names.NodeUnschedulable:               nodeunschedulable.New,
	names.TaintToleration:                 tainttoleration.New,
	names.NodeAffinity:                    nodeaffinity.New,
	names.NodePorts:                       nodeports.New,
	names.NodeResourcesFit:                noderesources.NewFit,
	names.VolumeRestrictions:              volumerestrictions.New,
	names.VolumeBinding:                   volumebinding.New,
	names.VolumeZone:                      volumezone.New,
	names.PodTopologySpread:               podtopologyspread.New,
	names.InterPodAffinity:                interpodaffinity.New,
	names.NodeResourcesBalancedAllocation: noderesources.NewBalancedAllocation,
	names.ImageLocality: func(ctx context.Context, args runtime.Object, h fwk.Handle, _ feature.Features) (fwk.Plugin, error) {
		return imagelocality.New(ctx, args, h)
	},
}

// quiet is the context that plugins run in. It discards their logs.
var quiet = klog.NewContext(context.Background(), klog.Logger{})

// profile is one set of plugins. They keep nothing between decisions, so clusters take turns with it.
type profile struct {
	handle
	preFilters []fwk.PreFilterPlugin
	filters    []fwk.FilterPlugin
	scorers    []scorer
	preemption *defaultpreemption.DefaultPreemption
	// hints are the changes that each plugin waits for after it has rejected a pod.
	hints map[string][]fwk.ClusterEventWithHint
}

type scorer struct {
	fwk.ScorePlugin
	weight int64
}

var profiles = sync.Pool{New: func() any { return newProfile() }}

// borrowProfile returns plugins that read the given cluster until release is called.
func borrowProfile(objects *store.Store, nodes *snapshot) *profile {
	p := profiles.Get().(*profile)
	p.source.Store, p.snapshot = objects, nodes
	return p
}

func (p *profile) release() {
	p.source.Store, p.snapshot = nil, nil
	profiles.Put(p)
}

// newProfile panics if upstream refuses its own defaults.
func newProfile() *profile {
	configuration, err := latest.Default()
	utilruntime.Must(err)
	args := map[string]runtime.Object{}
	for _, plugin := range configuration.Profiles[0].PluginConfig {
		args[plugin.Name] = plugin.Args
	}
	features := feature.NewSchedulerFeaturesFromGates(utilfeature.DefaultFeatureGate)
	// Devices and pod groups are not simulated.
	features.EnableDRAExtendedResource, features.EnableGenericWorkload = false, false

	p := &profile{hints: map[string][]fwk.ClusterEventWithHint{}}
	p.informers = p.newInformers()
	for _, enabled := range configuration.Profiles[0].Plugins.MultiPoint.Enabled {
		if construct := constructors[enabled.Name]; construct != nil {
			plugin, err := construct(quiet, args[enabled.Name], p, features)
			utilruntime.Must(err)
			p.add(plugin, max(int64(enabled.Weight), 1))
		}
	}
	p.preemption, err = defaultpreemption.New(quiet, args[names.DefaultPreemption], p, features)
	utilruntime.Must(err)
	return p
}

func (p *profile) add(plugin fwk.Plugin, weight int64) {
	if preFilter, ok := plugin.(fwk.PreFilterPlugin); ok {
		p.preFilters = append(p.preFilters, preFilter)
	}
	if filter, ok := plugin.(fwk.FilterPlugin); ok {
		p.filters = append(p.filters, filter)
	}
	if score, ok := plugin.(fwk.ScorePlugin); ok {
		p.scorers = append(p.scorers, scorer{score, weight})
	}
	if enqueue, ok := plugin.(fwk.EnqueueExtensions); ok {
		hints, err := enqueue.EventsToRegister(quiet)
		utilruntime.Must(err)
		p.hints[plugin.Name()] = hints
	}
}

// mayHelp asks the plugins that rejected a pod whether a change is worth another try.
func (p *profile) mayHelp(rejectors []string, pod *corev1.Pod, events []fwk.ClusterEvent, old, current store.Object) bool {
	for _, event := range events {
		// Hints expect one side only, also when a pod arrives by being bound or leaves by finishing.
		var before, after any = old, current
		switch event.ActionType {
		case fwk.Add:
			before = nil
		case fwk.Delete:
			after = nil
		}
		for _, plugin := range rejectors {
			for _, hint := range p.hints[plugin] {
				if !framework.MatchClusterEvents(hint.Event, event) {
					continue
				}
				if hint.QueueingHintFn == nil {
					return true
				}
				if answer, err := hint.QueueingHintFn(klog.Logger{}, pod, before, after); err != nil || answer == fwk.Queue {
					return true
				}
			}
		}
	}
	return false
}
