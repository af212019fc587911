package admit

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

const limitRangerAnnotation = "kubernetes.io/limit-ranger"

var limitActions = &limitranger.DefaultLimitRangerActions{}

// limitRanger applies a namespace's LimitRanges with upstream's rules, in a fixed order.
type limitRanger struct{ *admission.Handler }

func (limitRanger) Admit(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	for _, limits := range limitRanges(ctx, a) {
		object := a.GetObject().(metav1.Object)
		before := object.GetAnnotations()[limitRangerAnnotation]
		if err := limitActions.MutateLimit(limits, a.GetResource().Resource, a.GetObject()); err != nil {
			return admission.NewForbidden(a, err)
		}
		if after := object.GetAnnotations()[limitRangerAnnotation]; after != before {
			_, filled, _ := strings.Cut(after, ": ")
			exchange.From(ctx).Note("LimitRanger filled in the defaults of LimitRange %s: %s.", limits.Name, filled)
		}
	}
	return nil
}

func (limitRanger) Validate(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	for _, limits := range limitRanges(ctx, a) {
		var complaints []error
		for _, item := range limits.Spec.Limits {
			for _, part := range boundParts(item.Type, a.GetObject()) {
				for _, bound := range singleBounds(item) {
					complaints = append(complaints, limitActions.ValidateLimit(bound, a.GetResource().Resource, part))
				}
			}
		}
		if err := utilerrors.Flatten(utilerrors.NewAggregate(complaints)); err != nil {
			return admission.NewForbidden(a, err)
		}
	}
	return nil
}

func limitRanges(ctx context.Context, a admission.Attributes) []*corev1.LimitRange {
	old, _ := a.GetOldObject().(metav1.Object)
	if !limitActions.SupportsAttributes(a) || old != nil && old.GetDeletionTimestamp() != nil {
		return nil
	}
	return store.List[*corev1.LimitRange](exchange.From(ctx).Store, a.GetNamespace())
}

// boundParts returns what a limit of that type bounds: each container as a pod of its own, or the whole object.
func boundParts(limitType corev1.LimitType, object runtime.Object) (parts []runtime.Object) {
	pod, ok := object.(*core.Pod)
	if !ok || limitType != corev1.LimitTypeContainer {
		return []runtime.Object{object}
	}
	for _, container := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		parts = append(parts, &core.Pod{Spec: core.PodSpec{Containers: []core.Container{container}}})
	}
	return parts
}

// singleBounds splits an item by bound and resource, because upstream lists its complaints in map order.
func singleBounds(item corev1.LimitRangeItem) (bounds []*corev1.LimitRange) {
	for i, resources := range []corev1.ResourceList{item.Min, item.Max, item.MaxLimitRequestRatio} {
		for _, name := range slices.Sorted(maps.Keys(resources)) {
			var only [3]corev1.ResourceList
			only[i] = corev1.ResourceList{name: resources[name]}
			single := corev1.LimitRangeItem{Type: item.Type, Min: only[0], Max: only[1], MaxLimitRequestRatio: only[2]}
			bounds = append(bounds, &corev1.LimitRange{Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{single}}})
		}
	}
	return bounds
}
