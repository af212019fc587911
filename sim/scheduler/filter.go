package scheduler

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"glassplane/sim/random"
	"glassplane/sim/trace"
)

// decision is what one attempt made of a pod.
type decision struct {
	pod   *corev1.Pod
	state fwk.CycleState
	// table and statuses have an entry for each node of the snapshot. A nil status means that the pod fits.
	table    trace.Scheduling
	statuses []*fwk.Status
	// refusal is set if the pod was turned down before any node was looked at.
	refusal *fwk.Status
	// why says how the winner was chosen.
	why string
	err error
}

// decide filters the nodes, and picks the best of those that are left.
func (p *profile) decide(pod *corev1.Pod, rand *random.Source) *decision {
	d := &decision{pod: pod, state: framework.NewCycleState()}
	allowed, others := p.preFilter(d)
	if d.err != nil {
		return d
	}
	var feasible []int
	for i, node := range p.snapshot.nodes {
		status := d.refusal
		if status == nil && !allowed.AllNodes() && !allowed.NodeNames.Has(node.Node().Name) {
			status = others
		} else if status == nil {
			status = p.RunFilterPluginsWithNominatedPods(quiet, d.state, pod, node)
		}
		row := trace.Candidate{Node: node.Node().Name}
		switch {
		case status == nil:
			feasible = append(feasible, i)
		case status.IsRejected():
			row.FilteredBy, row.Reasons = status.Plugin(), status.Reasons()
		default:
			d.err = fmt.Errorf("running %q filter plugin: %w", status.Plugin(), status.AsError())
			return d
		}
		d.table.Nodes, d.statuses = append(d.table.Nodes, row), append(d.statuses, status)
	}

	nominated := func(i int) bool { return d.table.Nodes[i].Node == pod.Status.NominatedNodeName }
	switch {
	case slices.ContainsFunc(feasible, nominated):
		d.table.Winner, d.why = pod.Status.NominatedNodeName, "where room was being kept for it"
	case len(feasible) == 1:
		d.table.Winner, d.why = d.table.Nodes[feasible[0]].Node, "the only node that fits"
	case len(feasible) > 1:
		if d.err = p.score(d, feasible); d.err == nil {
			d.pickBest(feasible, rand)
		}
	}
	return d
}

// preFilter lets each plugin prepare. One may refuse the pod outright, or allow only some nodes,
// and then the status of all the others is returned too.
func (p *profile) preFilter(d *decision) (allowed *fwk.PreFilterResult, others *fwk.Status) {
	skipped := sets.New[string]()
	d.state.SetSkipFilterPlugins(skipped)
	var narrowedBy []string
	for _, plugin := range p.preFilters {
		result, status := plugin.PreFilter(quiet, d.state, d.pod, p.snapshot.nodes)
		switch {
		case status.IsSkip():
			skipped.Insert(plugin.Name())
		case status.IsRejected():
			d.refusal = status.WithPlugin(plugin.Name())
			if status.Code() == fwk.UnschedulableAndUnresolvable {
				return nil, nil
			}
		case !status.IsSuccess():
			d.err = fmt.Errorf("running PreFilter plugin %q: %w", plugin.Name(), status.AsError())
			return nil, nil
		case !result.AllNodes():
			allowed, narrowedBy = allowed.Merge(result), append(narrowedBy, plugin.Name())
			reason := fmt.Sprintf("node(s) didn't satisfy plugin(s) [%s]", strings.Join(narrowedBy, " "))
			others = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, reason).WithPlugin(plugin.Name())
		}
	}
	return allowed, others
}

// RunFilterPluginsWithNominatedPods returns nil if a pod fits a node. Room is kept for the pods
// that are nominated to it, unless their priority is lower. They may yet go elsewhere, so the pod
// must also fit without them.
func (p *profile) RunFilterPluginsWithNominatedPods(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, node fwk.NodeInfo) *fwk.Status {
	var crowded fwk.NodeInfo
	var crowdedState fwk.CycleState
	for _, nominee := range p.snapshot.nominees[node.Node().Name] {
		if other := nominee.GetPod(); other.UID == pod.UID || priority(other) < priority(pod) {
			continue
		}
		if crowded == nil {
			crowded, crowdedState = node.Snapshot(), state.Clone()
		}
		crowded.AddPodInfo(nominee)
		if status := p.RunPreFilterExtensionAddPod(ctx, crowdedState, pod, nominee, crowded); status != nil {
			return status
		}
	}
	if crowded != nil {
		if status := p.RunFilterPlugins(ctx, crowdedState, pod, crowded); status != nil {
			return status
		}
	}
	return p.RunFilterPlugins(ctx, state, pod, node)
}

// RunFilterPlugins returns the status of the first plugin that rules the node out, or nil.
func (p *profile) RunFilterPlugins(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, node fwk.NodeInfo) *fwk.Status {
	for _, plugin := range p.filters {
		if state.GetSkipFilterPlugins().Has(plugin.Name()) {
			continue
		}
		if status := plugin.Filter(ctx, state, pod, node); !status.IsSuccess() {
			return status.WithPlugin(plugin.Name())
		}
	}
	return nil
}

// RunPreFilterExtensionAddPod has the plugins suppose that another pod is on a node.
func (p *profile) RunPreFilterExtensionAddPod(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, other fwk.PodInfo, node fwk.NodeInfo) *fwk.Status {
	return p.suppose(state, func(plugin fwk.PreFilterExtensions) *fwk.Status { return plugin.AddPod(ctx, state, pod, other, node) })
}

// RunPreFilterExtensionRemovePod has the plugins suppose that another pod has left a node.
func (p *profile) RunPreFilterExtensionRemovePod(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, other fwk.PodInfo, node fwk.NodeInfo) *fwk.Status {
	return p.suppose(state, func(plugin fwk.PreFilterExtensions) *fwk.Status {
		return plugin.RemovePod(ctx, state, pod, other, node)
	})
}

func (p *profile) suppose(state fwk.CycleState, tell func(fwk.PreFilterExtensions) *fwk.Status) *fwk.Status {
	for _, plugin := range p.preFilters {
		extensions := plugin.PreFilterExtensions()
		if extensions == nil || state.GetSkipFilterPlugins().Has(plugin.Name()) {
			continue
		}
		if status := tell(extensions); !status.IsSuccess() {
			return status.WithPlugin(plugin.Name())
		}
	}
	return nil
}

// rejectors returns the plugins that stand between the pod and a node; none if it has one.
func (d *decision) rejectors() []string {
	if d.err != nil || d.table.Winner != "" {
		return nil
	}
	var plugins []string
	for _, row := range d.table.Nodes {
		if !slices.Contains(plugins, row.FilteredBy) {
			plugins = append(plugins, row.FilteredBy)
		}
	}
	return plugins
}
