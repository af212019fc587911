package admit

import (
	"context"
	"strings"

	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/kubernetes/plugin/pkg/admission/security/podsecurity"

	"glassplane/sim/apiserver/exchange"
)

// podSecurity is upstream's plugin, with its warnings copied to the trace.
type podSecurity struct{ admission.ValidationInterface }

func newPodSecurity(v *view) plugin {
	p := v.upstream(podsecurity.Register, nil)
	p.Interface = podSecurity{p.Interface.(admission.ValidationInterface)}
	return p
}

func (p podSecurity) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	return p.ValidationInterface.Validate(warning.WithWarningRecorder(ctx, notedWarnings{ctx}), a, o)
}

type notedWarnings struct{ request context.Context }

func (n notedWarnings) AddWarning(agent, text string) {
	warning.AddWarning(n.request, agent, text)
	exchange.From(n.request).Note("PodSecurity sent a warning: %s.", strings.TrimSuffix(text, "."))
}
