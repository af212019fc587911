package admit

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quota "k8s.io/apiserver/pkg/quota/v1"

	"glassplane/sim/apiserver/admit/usage"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// resourceQuota refuses what would exceed a quota, and charges the rest to the quota's status at
// once. Upstream's plugin does the same on worker goroutines.
type resourceQuota struct{ *admission.Handler }

func (resourceQuota) Validate(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	resource, e := a.GetResource().GroupResource(), exchange.From(ctx)
	if a.GetNamespace() == "" || resource == corev1.Resource("namespaces") || usage.Ignored(resource) {
		return nil
	}
	var before []corev1.ResourceQuota
	for _, stored := range store.List[*corev1.ResourceQuota](e.Store, a.GetNamespace()) {
		before = append(before, *stored)
	}
	if len(before) == 0 {
		return nil
	}
	after, err := resourcequota.CheckRequest(before, a, usage.Evaluator(e.Store, resource, e.Now), nil)
	if err != nil || a.IsDryRun() {
		return err
	}
	for i, charged := range after {
		if quota.Equals(before[i].Status.Used, charged.Status.Used) {
			continue
		}
		if err := e.Loopback.UpdateStatus(charged.DeepCopy()); err != nil {
			return err
		}
		e.Note("ResourceQuota charged this to the quota %s, which now stands at %s.", charged.Name, usage.Changes(before[i].Status, charged.Status))
	}
	return nil
}
