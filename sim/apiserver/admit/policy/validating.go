package policy

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"glassplane/sim/apiserver/admit/expression"
	"glassplane/sim/apiserver/exchange"
)

var validatingPolicies = family[*validating.Policy, *validating.PolicyBinding, validating.Validator]{
	policy:  validating.NewValidatingAdmissionPolicyAccessor,
	binding: validating.NewValidatingAdmissionPolicyBindingAccessor,
	compile: compileValidating,
}

// Validating is the ValidatingAdmissionPolicy plugin.
type Validating struct {
	Matcher    *matching.Matcher
	Authorizer authorizer.UnconditionalAuthorizer
}

// Handles reports true for every operation.
func (Validating) Handles(admission.Operation) bool { return true }

// Validate checks a request against every policy that is bound to it.
func (v Validating) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	e := exchange.From(ctx)
	hooks := validatingPolicies.hooks(e.Store, v.Matcher, a, o)
	if len(hooks) == 0 {
		return nil
	}
	audit := auditLog{a, map[string]string{}}
	defer audit.note(e)
	return validating.NewDispatcher(v.Authorizer, generic.NewPolicyMatcher(v.Matcher)).Dispatch(ctx, audit, o, hooks)
}

func compileValidating(policy *validating.Policy) validating.Validator {
	spec := &policy.Spec
	return expression.Cached(spec, func() validating.Validator {
		checks, messages := make([]cel.ExpressionAccessor, len(spec.Validations)), make([]cel.ExpressionAccessor, len(spec.Validations))
		for i, rule := range spec.Validations {
			checks[i] = &validating.ValidationCondition{Expression: rule.Expression, Message: rule.Message, Reason: rule.Reason}
			if rule.MessageExpression != "" {
				messages[i] = &validating.MessageExpressionCondition{MessageExpression: rule.MessageExpression}
			}
		}
		var annotations []cel.ExpressionAccessor
		for _, annotation := range spec.AuditAnnotations {
			annotations = append(annotations, new(validating.AuditAnnotationCondition(annotation)))
		}
		c := expression.NewCompiler(spec.Variables, spec.ParamKind != nil)
		matcher := c.Matcher(spec.MatchConditions, spec.FailurePolicy)
		return validating.NewValidator(c.Conditions(checks), matcher, c.Conditions(annotations), c.Conditions(messages), spec.FailurePolicy, nil)
	})
}

// auditLog collects what policies write for the audit log. The trace stands in for that log.
type auditLog struct {
	admission.Attributes
	annotations map[string]string
}

func (l auditLog) AddAnnotation(key, value string) error {
	l.annotations[key] = value
	return nil
}

func (l auditLog) note(e *exchange.Exchange) {
	for _, key := range slices.Sorted(maps.Keys(l.annotations)) {
		var failures []validating.ValidationFailureValue
		if key != "validation.policy.admission.k8s.io/validation_failure" || json.Unmarshal([]byte(l.annotations[key]), &failures) != nil {
			e.Note("ValidatingAdmissionPolicy wrote to the audit log: %s=%s.", key, l.annotations[key])
		}
		for _, failure := range failures {
			e.Note("ValidatingAdmissionPolicy %s wrote a failed check to the audit log: %s.", failure.Policy, failure.Message)
		}
	}
}
