package webhook

import (
	"context"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"glassplane/sim/apiserver/admit/expression"
	"glassplane/sim/store"
)

// hook is one webhook of either kind.
type hook struct {
	webhook.WebhookAccessor
	// conditions compiles its matchConditions.
	conditions func() matchconditions.Matcher
}

type configuration interface {
	store.Object
	Marshal() ([]byte, error)
}

// hooksOf pairs the webhooks of a configuration with their matchConditions, which are compiled together.
func hooksOf(c configuration, accessors []webhook.WebhookAccessor) (hooks []hook) {
	compile := func() (matchers []matchconditions.Matcher) {
		compiler := expression.NewCompiler(nil, false)
		for _, accessor := range accessors {
			matchers = append(matchers, compiler.Matcher(accessor.GetMatchConditions(), accessor.GetFailurePolicy()))
		}
		return matchers
	}
	for i, accessor := range accessors {
		hooks = append(hooks, hook{accessor, func() matchconditions.Matcher { return expression.Cached(c, compile)[i] }})
	}
	return hooks
}

func mutatingHooks(s *store.Store) (hooks []hook) {
	for _, c := range store.List[*admissionv1.MutatingWebhookConfiguration](s, "") {
		var accessors []webhook.WebhookAccessor
		for i, h := range c.Webhooks {
			accessors = append(accessors, webhook.NewMutatingWebhookAccessor(c.Name+"/"+h.Name, c.Name, &c.Webhooks[i]))
		}
		hooks = append(hooks, hooksOf(c, accessors)...)
	}
	return hooks
}

func validatingHooks(s *store.Store) (hooks []hook) {
	for _, c := range store.List[*admissionv1.ValidatingWebhookConfiguration](s, "") {
		var accessors []webhook.WebhookAccessor
		for i, h := range c.Webhooks {
			accessors = append(accessors, webhook.NewValidatingWebhookAccessor(c.Name+"/"+h.Name, c.Name, &c.Webhooks[i]))
		}
		hooks = append(hooks, hooksOf(c, accessors)...)
	}
	return hooks
}

// GetMatchResources restates the hook's rules as a policy's, which are matched in the same way.
func (h hook) GetMatchResources() admissionv1.MatchResources {
	resources := admissionv1.MatchResources{MatchPolicy: h.GetMatchPolicy()}
	for _, rule := range h.GetRules() {
		resources.ResourceRules = append(resources.ResourceRules, admissionv1.NamedRuleWithOperations{RuleWithOperations: rule})
	}
	return resources
}

// match returns the request in the API version that the hook asked for, or nil if the hook does not want it.
func (h hook) match(ctx context.Context, matcher *matching.Matcher, authorizer authorizer.UnconditionalAuthorizer,
	a admission.Attributes, o admission.ObjectInterfaces,
) (*admission.VersionedAttributes, error) {
	if len(h.GetRules()) == 0 {
		return nil, nil
	}
	matches, _, kind, err := matcher.Matches(a, o, h)
	if !matches {
		return nil, err
	}
	request, err := admission.NewVersionedAttributes(a, kind, o)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	if len(h.GetMatchConditions()) == 0 {
		return request, nil
	}
	switch result := h.conditions().Match(ctx, request, nil, authorizer); {
	case result.Error != nil:
		return nil, apierrors.NewForbidden(a.GetResource().GroupResource(), a.GetName(), result.Error)
	case !result.Matches:
		return nil, nil
	}
	return request, nil
}
