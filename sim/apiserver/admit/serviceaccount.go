package admit

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/plugin/pkg/admission/serviceaccount"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// serviceAccount is upstream's plugin without its wait for a missing account or its unseeded volume name.
type serviceAccount struct{ *serviceaccount.Plugin }

func seeded(p plugin) plugin {
	p.Interface = serviceAccount{p.Interface.(*serviceaccount.Plugin)}
	return p
}

func (s serviceAccount) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	pod, ok := a.GetObject().(*core.Pod)
	if !ok || a.GetOperation() != admission.Create {
		return nil
	}
	if err := requireAccount(ctx, a, pod, cmp.Or(pod.Spec.ServiceAccountName, serviceaccount.DefaultServiceAccountName)); err != nil {
		return err
	}
	volumes := len(pod.Spec.Volumes)
	if err := s.Plugin.Admit(ctx, a, o); err != nil {
		return err
	}
	if len(pod.Spec.Volumes) > volumes {
		renameVolume(pod, &pod.Spec.Volumes[volumes], serviceaccount.ServiceAccountVolumeName+"-"+exchange.From(ctx).Rand.Suffix())
	}
	return nil
}

func (s serviceAccount) Validate(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	pod, ok := a.GetObject().(*core.Pod)
	if !ok || a.GetOperation() != admission.Create && a.GetSubresource() != "ephemeralcontainers" {
		return nil
	}
	if name := pod.Spec.ServiceAccountName; name != "" {
		if err := requireAccount(ctx, a, pod, name); err != nil {
			return err
		}
	}
	return s.Plugin.Validate(ctx, a, o)
}

func requireAccount(ctx context.Context, a admission.Attributes, pod *core.Pod, name string) error {
	_, mirror := pod.Annotations[core.MirrorPodAnnotationKey]
	if mirror && a.GetOperation() == admission.Create || store.Get[*corev1.ServiceAccount](exchange.From(ctx).Store, a.GetNamespace(), name) != nil {
		return nil
	}
	missing := apierrors.NewNotFound(core.Resource("serviceaccount"), name)
	return admission.NewForbidden(a, fmt.Errorf("error looking up service account %s/%s: %w", a.GetNamespace(), name, missing))
}

func renameVolume(pod *core.Pod, volume *core.Volume, name string) {
	for _, containers := range [][]core.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for _, container := range containers {
			for i, mount := range container.VolumeMounts {
				if mount.Name == volume.Name {
					container.VolumeMounts[i].Name = name
				}
			}
		}
	}
	volume.Name = name
}
