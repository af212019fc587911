// Package admit is the API server's admission chain: the plugins that kube-apiserver turns on by
// default, in its order. It leaves a note in the trace for each change and each refusal.
//
// A plugin is upstream's own wherever that can read from the cluster's store and answer at once.
// The others, which sleep, start goroutines or use the network, are written here.
package admit

import (
	"context"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/kubernetes/pkg/kubeapiserver/admission/exclusion"

	"glassplane/sim/apiserver/admit/expression"
	"glassplane/sim/apiserver/admit/lister"
	"glassplane/sim/apiserver/exchange"
)

// Chain admits the requests of every cluster, and is safe for concurrent use.
// A request's context must carry its exchange.
type Chain struct {
	// Upstream's plugins read through listers, which take no context. So each request borrows a
	// whole set of plugins, and points that set's listers at its own cluster.
	sets sync.Pool
}

var (
	_ admission.MutationInterface   = (*Chain)(nil)
	_ admission.ValidationInterface = (*Chain)(nil)
)

type pluginSet struct {
	// plugins has those that handle each operation, in order.
	plugins    map[admission.Operation][]plugin
	source     lister.Source
	authorizer authorizer.Authorizer
	request    context.Context
}

// Authorize asks on behalf of the request that has borrowed the set. CEL's `authorizer` needs this,
// because it passes an empty context.
func (s *pluginSet) Authorize(_ context.Context, question authorizer.Attributes) (authorizer.Decision, string, error) {
	return s.authorizer.Authorize(s.request, question)
}

// plugin is one link of the chain.
type plugin struct {
	admission.Interface
	name string
	// facts says what is true of an object that the plugin may have made so. It can be nil.
	facts func(runtime.Object) []string
	// configurable marks policies and webhooks, which must never be able to lock a cluster's admin out.
	configurable bool
	// Either is nil if the plugin has no part in that phase.
	mutator   admission.MutationInterface
	validator admission.ValidationInterface
}

// New returns the chain. The authorizer is asked with the context of the request being admitted.
func New(authorizer authorizer.Authorizer) *Chain {
	return &Chain{sets: sync.Pool{New: func() any {
		set := &pluginSet{authorizer: authorizer, plugins: map[admission.Operation][]plugin{}}
		for _, p := range defaultPlugins(set) {
			p.mutator, _ = p.Interface.(admission.MutationInterface)
			p.validator, _ = p.Interface.(admission.ValidationInterface)
			for _, operation := range []admission.Operation{admission.Create, admission.Update, admission.Delete, admission.Connect} {
				if p.Handles(operation) {
					set.plugins[operation] = append(set.plugins[operation], p)
				}
			}
		}
		return set
	}}}
}

// Handles reports true: each plugin chooses its own operations.
func (c *Chain) Handles(admission.Operation) bool { return true }

// Admit runs the mutating plugins, and runs them once more if a policy or webhook asks for that.
func (c *Chain) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	mutate := func(ctx context.Context, p plugin) error { return p.mutate(ctx, a, o) }
	err := c.run(ctx, a, mutate)
	if again := a.GetReinvocationContext(); err == nil && again.ShouldReinvoke() {
		again.SetIsReinvoke()
		return c.run(ctx, a, mutate)
	}
	return err
}

// Validate runs the validating plugins.
func (c *Chain) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	return c.run(ctx, a, func(ctx context.Context, p plugin) error {
		if p.validator != nil {
			return p.validator.Validate(ctx, a, o)
		}
		return nil
	})
}

// run calls the plugins that a request concerns, in order, until one refuses it.
func (c *Chain) run(ctx context.Context, a admission.Attributes, call func(context.Context, plugin) error) error {
	set := c.sets.Get().(*pluginSet)
	set.request, set.source.Store = ctx, exchange.From(ctx).Store
	defer func() {
		set.request, set.source.Store = nil, nil
		c.sets.Put(set)
	}()

	warnings := &notedWarnings{request: ctx}
	ctx, budget := expression.WithBudget(warning.WithWarningRecorder(ctx, warnings))
	exempt := rules.IsExemptAdmissionConfigurationResource(a) || slices.Contains(reviews, a.GetResource().GroupResource())
	for _, p := range set.plugins[a.GetOperation()] {
		if p.configurable && exempt {
			continue
		}
		warnings.plugin = p.name
		err := call(ctx, p)
		if budget.Spent() {
			return admission.NewForbidden(a, expression.ErrBudget)
		}
		if err != nil {
			exchange.From(ctx).Note("%s refused the request. It %s.", p.name, jobs[p.name])
			return err
		}
	}
	return nil
}

// reviews are the questions, such as a TokenReview, that are posted but never stored.
var reviews = exclusion.Excluded()

func (p plugin) mutate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	if p.mutator == nil {
		return nil
	}
	// On an update these plugins only put back what they did at creation.
	if p.facts == nil || a.GetOperation() != admission.Create {
		return p.mutator.Admit(ctx, a, o)
	}
	before := p.facts(a.GetObject())
	if err := p.mutator.Admit(ctx, a, o); err != nil {
		return err
	}
	for _, fact := range p.facts(a.GetObject()) {
		if !slices.Contains(before, fact) {
			exchange.From(ctx).Note("%s %s.", p.name, fact)
		}
	}
	return nil
}

// notedWarnings puts the warnings of the plugin that is running into the trace.
type notedWarnings struct {
	request context.Context
	plugin  string
}

func (n *notedWarnings) AddWarning(agent, text string) {
	warning.AddWarning(n.request, agent, text)
	exchange.From(n.request).Note("%s sent a warning: %s.", n.plugin, strings.TrimSuffix(text, "."))
}
