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
	"k8s.io/apiserver/pkg/authorization/authorizer"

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

// plugin is one link of the chain.
type plugin struct {
	admission.Interface
	name string
	// facts says what is true of an object that the plugin may have made so. It can be nil.
	facts func(runtime.Object) []string
}

type pluginSet struct {
	view    *view
	plugins []plugin
}

// New returns the chain. The authorizer is asked with the context of the request being admitted.
func New(authorizer authorizer.Authorizer) *Chain {
	return &Chain{sets: sync.Pool{New: func() any {
		v := newView(authorizer)
		return &pluginSet{view: v, plugins: defaultPlugins(v)}
	}}}
}

// Handles reports true: each plugin chooses its own operations.
func (c *Chain) Handles(admission.Operation) bool { return true }

// Admit runs the mutating plugins, and runs them once more if a policy or webhook asks for that.
func (c *Chain) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	set := c.borrow(ctx)
	defer c.giveBack(set)
	err := set.mutate(ctx, a, o)
	if again := a.GetReinvocationContext(); err == nil && again.ShouldReinvoke() {
		again.SetIsReinvoke()
		return set.mutate(ctx, a, o)
	}
	return err
}

// Validate runs the validating plugins until one refuses.
func (c *Chain) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	set := c.borrow(ctx)
	defer c.giveBack(set)
	for _, p := range set.plugins {
		if validator, ok := p.Interface.(admission.ValidationInterface); ok && p.Handles(a.GetOperation()) {
			if err := validator.Validate(ctx, a, o); err != nil {
				return p.refused(ctx, err)
			}
		}
	}
	return nil
}

func (c *Chain) borrow(ctx context.Context) *pluginSet {
	set := c.sets.Get().(*pluginSet)
	set.view.store = exchange.From(ctx).Store
	return set
}

func (c *Chain) giveBack(set *pluginSet) {
	set.view.store = nil
	c.sets.Put(set)
}

func (s *pluginSet) mutate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	for _, p := range s.plugins {
		mutator, ok := p.Interface.(admission.MutationInterface)
		if !ok || !p.Handles(a.GetOperation()) {
			continue
		}
		before := p.factsOf(a)
		if err := mutator.Admit(ctx, a, o); err != nil {
			return p.refused(ctx, err)
		}
		for _, fact := range p.factsOf(a) {
			if !slices.Contains(before, fact) {
				exchange.From(ctx).Note("%s %s.", p.name, fact)
			}
		}
	}
	return nil
}

// factsOf is silent on updates, where a plugin only puts back what it did at creation.
func (p plugin) factsOf(a admission.Attributes) []string {
	if p.facts == nil || a.GetOperation() != admission.Create {
		return nil
	}
	return p.facts(a.GetObject())
}

func (p plugin) refused(ctx context.Context, err error) error {
	reason := err.Error()
	if _, rest, found := strings.Cut(reason, " is forbidden: "); found {
		reason = rest
	}
	exchange.From(ctx).Note("%s refused the request: %s.", p.name, strings.TrimSuffix(reason, "."))
	return err
}
