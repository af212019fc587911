// Package webhook runs a cluster's admission webhooks without a network. A webhook's Service leads
// to a ready pod, and that pod's image decides which of the built-in backends answers.
package webhook

import (
	"context"
	"errors"
	"net/http"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	webhookerrors "k8s.io/apiserver/pkg/admission/plugin/webhook/errors"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	webhookutil "k8s.io/apiserver/pkg/util/webhook"

	"glassplane/sim/apiserver/exchange"
)

const (
	mutatingPlugin   = "MutatingAdmissionWebhook"
	validatingPlugin = "ValidatingAdmissionWebhook"
)

// Mutating is the MutatingAdmissionWebhook plugin.
type Mutating struct {
	Matcher    *matching.Matcher
	Authorizer authorizer.UnconditionalAuthorizer
}

// Handles reports true for every operation.
func (Mutating) Handles(admission.Operation) bool { return true }

// Admit calls the matching webhooks one after another. The chain's second pass calls only those
// with reinvocationPolicy IfNeeded, and only if the object has changed since they saw it.
func (m Mutating) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	e, reinvocation := exchange.From(ctx), a.GetReinvocationContext()
	for _, h := range mutatingHooks(e.Store) {
		memoryKey := mutatingPlugin + "/" + h.GetUID()
		if seen := reinvocation.Value(memoryKey); reinvocation.IsReinvoke() && (seen == nil || equality.Semantic.DeepEqual(seen, a.GetObject())) {
			continue
		}
		request, err := h.match(ctx, m.Matcher, m.Authorizer, a, o)
		if err != nil {
			return err
		}
		if request == nil {
			continue
		}
		patched, err := h.call(e, mutatingPlugin, request)
		if err != nil {
			return err
		}
		if patched != nil {
			o.GetObjectDefaulter().Default(patched)
			if err := o.GetObjectConvertor().Convert(patched, a.GetObject(), nil); err != nil {
				return apierrors.NewInternalError(err)
			}
			reinvocation.SetShouldReinvoke()
		}
		if spec, _ := h.GetMutatingWebhook(); *spec.ReinvocationPolicy == admissionv1.IfNeededReinvocationPolicy && a.GetObject() != nil {
			reinvocation.SetValue(memoryKey, a.GetObject().DeepCopyObject())
		}
	}
	return nil
}

// Validating is the ValidatingAdmissionWebhook plugin.
type Validating struct {
	Matcher    *matching.Matcher
	Authorizer authorizer.UnconditionalAuthorizer
}

// Handles reports true for every operation.
func (Validating) Handles(admission.Operation) bool { return true }

// Validate calls the matching webhooks until one refuses. Kubernetes calls them all at once, and
// reports whichever refusal comes first.
func (v Validating) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	e := exchange.From(ctx)
	for _, h := range validatingHooks(e.Store) {
		request, err := h.match(ctx, v.Matcher, v.Authorizer, a, o)
		if request != nil {
			_, err = h.call(e, validatingPlugin, request)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// call asks the hook's backend, and returns the object if that changed it. No backend has side
// effects, so a dry run is asked like any other request.
func (h hook) call(e *exchange.Exchange, plugin string, request *admission.VersionedAttributes) (runtime.Object, error) {
	review, pod, err := connect(e, h)
	if err != nil {
		return nil, h.failed(e, plugin, err)
	}
	switch answer := review(request.GetOperation(), request.VersionedObject.Object()); {
	case answer.refusal != "":
		return nil, webhookerrors.ToStatusErr(h.GetName(), &metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: answer.refusal})
	case answer.patched == nil:
		e.Note("%s asked %s (pod %s), which allowed the request as it was.", plugin, h.GetName(), pod)
		return nil, nil
	case plugin == validatingPlugin:
		return nil, h.failed(e, plugin, errors.New("received invalid webhook response: validating webhook may not return response.patch"))
	default:
		e.Note("%s asked %s (pod %s), which %s.", plugin, h.GetName(), pod, answer.change)
		return answer.patched, nil
	}
}

// failed applies the failurePolicy to a call that got no usable answer.
func (h hook) failed(e *exchange.Exchange, plugin string, reason error) error {
	if *h.GetFailurePolicy() == admissionv1.Ignore {
		e.Note("%s went on without %s, because its failurePolicy is Ignore: %v.", plugin, h.GetName(), reason)
		return nil
	}
	e.Note("%s got no usable answer from %s, and its failurePolicy is Fail.", plugin, h.GetName())
	return apierrors.NewInternalError(&webhookutil.ErrCallingWebhook{WebhookName: h.GetName(), Reason: reason})
}
