package kubelet

import (
	"crypto/sha256"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/apiserver"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// staticPod is a process of the control plane, which its node's kubelet runs from a file.
// The Pod in the API only mirrors it: deleting that stops nothing, and it comes back.
type staticPod struct{ process, tag, cpu string }

var staticPods = []staticPod{
	{control.Etcd, "3.7.0-0", "100m"},
	{control.APIServer, apiserver.Version.GitVersion, "250m"},
	{control.ControllerManager, apiserver.Version.GitVersion, "200m"},
	{control.Scheduler, apiserver.Version.GitVersion, "100m"},
}

func (s staticPod) key() store.Key {
	return store.KeyFor[*corev1.Pod](metav1.NamespaceSystem, s.process+"-"+ControlPlane)
}

// syncMirror creates or deletes the mirror of a static pod, if the key names one, and reports whether it did.
func syncMirror(c *control.Context, node *corev1.Node, key store.Key) (bool, error) {
	if c.Node != ControlPlane {
		return false, nil
	}
	i := slices.IndexFunc(staticPods, func(s staticPod) bool { return s.key() == key })
	if i < 0 {
		return false, nil
	}
	static, mirror := staticPods[i], c.Store.Object(key)
	switch _, stopped := c.StoppedSince(static.process); {
	case stopped && mirror != nil && mirror.GetDeletionTimestamp() == nil:
		c.Say("DeleteMirrorPod", "Deleted the mirror Pod %s, because the static pod is no longer running.", key.Name)
		return true, c.Delete(key, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
	case !stopped && mirror == nil:
		c.Say("CreateMirrorPod", "Created the mirror Pod %s, which shows a static pod in the API.", key.Name)
		return true, c.Create(static.mirror(node))
	}
	return false, nil
}

func (s staticPod) mirror(node *corev1.Node) *corev1.Pod {
	hash := fmt.Sprintf("%.16x", sha256.Sum256([]byte(s.process+s.tag)))
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: s.key().Namespace, Name: s.key().Name,
			Labels: map[string]string{"component": s.process, "tier": "control-plane"},
			Annotations: map[string]string{
				corev1.MirrorPodAnnotationKey: hash, "kubernetes.io/config.hash": hash, "kubernetes.io/config.source": "file",
			},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Node", Name: node.Name, UID: node.UID, Controller: new(true)}},
		},
		Spec: corev1.PodSpec{
			NodeName: node.Name, HostNetwork: true, PriorityClassName: "system-node-critical",
			Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute}},
			Containers: []corev1.Container{{
				Name: s.process, Image: "registry.k8s.io/" + s.process + ":" + s.tag, Command: []string{s.process},
				Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(s.cpu)}},
			}},
		},
	}
}
