package policy

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"glassplane/sim/apiserver/admit/expression"
	"glassplane/sim/apiserver/exchange"
)

var mutatingPolicies = family[*mutating.Policy, *mutating.PolicyBinding, mutating.PolicyEvaluator]{
	policy:  mutating.NewMutatingAdmissionPolicyAccessor,
	binding: mutating.NewMutatingAdmissionPolicyBindingAccessor,
	compile: compileMutating,
}

// Mutating is the MutatingAdmissionPolicy plugin.
type Mutating struct {
	Matcher    *matching.Matcher
	Authorizer authorizer.UnconditionalAuthorizer
}

// Handles reports true for all but deletions, which carry no object to change.
func (Mutating) Handles(operation admission.Operation) bool { return operation != admission.Delete }

// Admit applies every policy that is bound to a request.
func (m Mutating) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	s := exchange.From(ctx).Store
	hooks := mutatingPolicies.hooks(s, m.Matcher, a, o)
	if len(hooks) == 0 {
		return nil
	}
	return mutating.NewDispatcher(m.Authorizer, m.Matcher, schemas{s}).Dispatch(ctx, a, o, hooks)
}

func compileMutating(policy *mutating.Policy) mutating.PolicyEvaluator {
	spec := &policy.Spec
	evaluator := expression.Cached(spec, func() mutating.PolicyEvaluator {
		c := expression.NewCompiler(spec.Variables, spec.ParamKind != nil)
		var patchers []patch.Patcher
		// Validation has left each mutation exactly one of the two.
		for _, mutation := range spec.Mutations {
			if mutation.JSONPatch != nil {
				patchers = append(patchers, patch.NewJSONPatcher(c.Patch(&patch.JSONPatchCondition{Expression: mutation.JSONPatch.Expression})))
			} else {
				fields := &patch.ApplyConfigurationCondition{Expression: mutation.ApplyConfiguration.Expression}
				patchers = append(patchers, patch.NewApplyConfigurationPatcher(c.Patch(fields)))
			}
		}
		return mutating.PolicyEvaluator{Matcher: c.Matcher(spec.MatchConditions, spec.FailurePolicy), Mutators: patchers, CompositedCompiler: c.CompositedCompiler}
	})
	evaluator.Mutators = slices.Clone(evaluator.Mutators)
	for i, patcher := range evaluator.Mutators {
		evaluator.Mutators[i] = notedPatcher{patcher, policy.Name}
	}
	return evaluator
}

// notedPatcher tells the trace which fields a mutation changed.
type notedPatcher struct {
	patch.Patcher
	policy string
}

func (p notedPatcher) Patch(ctx context.Context, request patch.Request, budget int64) (runtime.Object, error) {
	patched, err := p.Patcher.Patch(ctx, request, budget)
	if err != nil {
		exchange.From(ctx).Note("MutatingAdmissionPolicy %s could not make its change: %v.", p.policy, err)
		return nil, err
	}
	before, err := runtime.DefaultUnstructuredConverter.ToUnstructured(request.VersionedAttributes.GetObject())
	if err != nil {
		return nil, err
	}
	after, err := runtime.DefaultUnstructuredConverter.ToUnstructured(patched)
	if err != nil {
		return nil, err
	}
	if fields := changedFields("", before, after); len(fields) > 0 {
		const namedMax = 8
		if len(fields) > namedMax {
			fields = append(fields[:namedMax], "and more")
		}
		exchange.From(ctx).Note("MutatingAdmissionPolicy %s changed %s.", p.policy, strings.Join(fields, ", "))
	}
	return patched, nil
}

// changedFields returns the paths at which two JSON values differ.
func changedFields(path string, before, after any) (fields []string) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	switch after := after.(type) {
	case map[string]any:
		before, _ := before.(map[string]any)
		both := maps.Clone(after)
		maps.Copy(both, before)
		for _, name := range slices.Sorted(maps.Keys(both)) {
			fields = append(fields, changedFields(strings.TrimPrefix(path+"."+name, "."), before[name], after[name])...)
		}
		return fields
	case []any:
		if before, _ := before.([]any); len(before) == len(after) {
			for i := range after {
				fields = append(fields, changedFields(fmt.Sprintf("%s[%d]", path, i), before[i], after[i])...)
			}
			return fields
		}
	}
	return []string{path}
}
