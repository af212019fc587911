// Package policy runs a cluster's ValidatingAdmissionPolicies and MutatingAdmissionPolicies.
// Upstream's dispatchers decide; this package hands them the policies, in order of name.
package policy

import (
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-base/metrics"

	"glassplane/sim/apiserver/admit/lister"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
)

// The dispatchers label metrics with the names of policies and bindings, and would keep every name
// that any visitor ever chose. An empty list of allowed values folds them into one.
func init() {
	allowed := map[string]string{}
	for _, plugin := range []string{"validating", "mutating"} {
		for _, metric := range []string{"check_total", "check_duration_seconds"} {
			name := "apiserver_" + plugin + "_admission_policy_" + metric
			allowed[name+",policy"], allowed[name+",policy_binding"] = "", ""
		}
	}
	metrics.SetLabelAllowList(allowed)
}

// family is one of the two kinds of policy: P is the policy, B its binding and E its compiled form.
type family[P, B store.Object, E any] struct {
	policy  func(P) generic.PolicyAccessor
	binding func(B) generic.BindingAccessor
	compile func(P) E
}

// hooks returns the bound policies that a request may concern. Only those are compiled.
func (f family[P, B, E]) hooks(s *store.Store, matcher *matching.Matcher, a admission.Attributes, o admission.ObjectInterfaces) (hooks []generic.PolicyHook[P, B, E]) {
	bindings := store.List[B](s, "")
	if len(bindings) == 0 {
		return nil
	}
	for _, policy := range store.List[P](s, "") {
		hook := generic.PolicyHook[P, B, E]{Policy: policy}
		for _, binding := range bindings {
			if f.binding(binding).GetPolicyName().Name == policy.GetName() {
				hook.Bindings = append(hook.Bindings, binding)
			}
		}
		if len(hook.Bindings) == 0 {
			continue
		}
		// An error is left for the dispatcher, which knows the failurePolicy.
		if matches, _, _, err := generic.NewPolicyMatcher(matcher).DefinitionMatches(a, o, f.policy(policy)); !matches && err == nil {
			continue
		}
		if paramKind := f.policy(policy).GetParamKind(); paramKind != nil {
			hook.ParamInformer, hook.ParamScope, hook.ConfigurationError = findParams(s, paramKind)
		}
		hook.Evaluator = f.compile(policy)
		hooks = append(hooks, hook)
	}
	return hooks
}

// params reads the objects of one kind, as a policy's parameters.
type params struct {
	source *lister.Source
	kind   kinds.Kind
}

func findParams(s *store.Store, paramKind *admissionv1.ParamKind) (params, meta.RESTScope, error) {
	wanted := schema.FromAPIVersionAndKind(paramKind.APIVersion, paramKind.Kind)
	kind, served := kinds.ByName(s, wanted)
	if !served {
		return params{}, nil, fmt.Errorf("failed to find resource referenced by paramKind: '%v'", wanted)
	}
	return params{&lister.Source{Store: s}, kind}, kind.Scope(), nil
}

func (p params) Informer() cache.SharedIndexInformer { return p.source.Informer(p.kind.GroupKind()) }

func (p params) Lister() cache.GenericLister {
	return cache.NewGenericLister(p.source.Indexer(p.kind.GroupKind()), p.kind.GroupResource())
}
