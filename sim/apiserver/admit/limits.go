package admit

import (
	"context"
	"fmt"

	"k8s.io/apiserver/pkg/admission"
	"k8s.io/kubernetes/pkg/apis/admissionregistration"

	"glassplane/sim/apiserver/exchange"
)

// Every write of a cluster is matched against all its policies and webhooks, in a process that
// other clusters share. These bound that work, and the work of compiling.
const (
	objectsPerKindMax = 20
	webhooksMax       = 10
	expressionsMax    = 40
)

type sandboxLimits struct{ *admission.Handler }

func (sandboxLimits) Validate(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	kind := a.GetKind().GroupKind()
	if kind.Group != admissionregistration.GroupName {
		return nil
	}
	webhooks, expressions := 0, 0
	switch object := a.GetObject().(type) {
	case *admissionregistration.MutatingWebhookConfiguration:
		webhooks = len(object.Webhooks)
		for _, hook := range object.Webhooks {
			expressions += len(hook.MatchConditions)
		}
	case *admissionregistration.ValidatingWebhookConfiguration:
		webhooks = len(object.Webhooks)
		for _, hook := range object.Webhooks {
			expressions += len(hook.MatchConditions)
		}
	case *admissionregistration.MutatingAdmissionPolicy:
		spec := object.Spec
		expressions = len(spec.Variables) + len(spec.MatchConditions) + len(spec.Mutations)
	case *admissionregistration.ValidatingAdmissionPolicy:
		spec := object.Spec
		expressions = len(spec.Variables) + len(spec.MatchConditions) + len(spec.Validations) + len(spec.AuditAnnotations)
	}

	var limit string
	switch {
	case a.GetOperation() == admission.Create && exchange.From(ctx).Store.Count(kind) >= objectsPerKindMax:
		limit = fmt.Sprintf("a cluster holds at most %d objects of kind %s", objectsPerKindMax, kind.Kind)
	case webhooks > webhooksMax:
		limit = fmt.Sprintf("a %s holds at most %d webhooks", kind.Kind, webhooksMax)
	case expressions > expressionsMax:
		limit = fmt.Sprintf("a %s holds at most %d expressions", kind.Kind, expressionsMax)
	default:
		return nil
	}
	return admission.NewForbidden(a, fmt.Errorf("%s; this is the sandbox's limit, not Kubernetes'", limit))
}
