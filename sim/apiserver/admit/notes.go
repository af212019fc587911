package admit

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/networking"
	"k8s.io/kubernetes/plugin/pkg/admission/serviceaccount"
)

// jobs says what each plugin is for. It goes with a refusal, whose exact message the trace also has.
var jobs = map[string]string{
	"NamespaceLifecycle":            "keeps the built-in namespaces, and lets nothing be created in one that is missing or being deleted",
	"LimitRanger":                   "keeps pods and claims within the bounds of their namespace's LimitRanges",
	"ServiceAccount":                "gives each pod a ServiceAccount, which must exist",
	"PodSecurity":                   "holds pods to the Pod Security Standard that their namespace's labels name",
	"Priority":                      "takes each pod's priority from a PriorityClass, and allows only one default class",
	"PersistentVolumeClaimResize":   "lets a claim grow only if it is bound and its StorageClass allows that",
	"RuntimeClass":                  "fits a pod to the RuntimeClass that it names, which must exist",
	"CertificateApproval":           "checks that the user may approve requests for this signer",
	"CertificateSigning":            "checks that the user may sign for this signer",
	"ClusterTrustBundleAttest":      "checks that the user may vouch for this signer",
	"CertificateSubjectRestriction": "lets nobody ask for a client certificate in the group system:masters",
	"PodResizeValidator":            "checks that a resized pod could still run on its node",
	"MutatingAdmissionPolicy":       "changes objects as the cluster's policies say, and a policy that fails refuses by default",
	"MutatingAdmissionWebhook":      "lets servers in the cluster change or refuse a request",
	"ValidatingAdmissionPolicy":     "checks a request against the policies that are bound to it",
	"ValidatingAdmissionWebhook":    "lets servers in the cluster refuse a request",
	"ResourceQuota":                 "keeps what a namespace uses within its quotas",
	"The sandbox":                   "has limits of its own, because many clusters share one server",
}

// Upstream's plugins do not say what they did. Each function here words what one of them could have
// done to an object; the chain notes the phrases that were not yet true before the plugin ran.

func serviceAccountFacts(object runtime.Object) (facts []string) {
	pod, ok := object.(*core.Pod)
	if !ok {
		return nil
	}
	if name := pod.Spec.ServiceAccountName; name != "" {
		facts = append(facts, "gave the pod the ServiceAccount "+name+", because it named none")
	}
	for _, volume := range pod.Spec.Volumes {
		if strings.HasPrefix(volume.Name, serviceaccount.ServiceAccountVolumeName+"-") {
			facts = append(facts, "added the volume "+volume.Name+", which holds the pod's token for calling the API")
		}
	}
	for _, secret := range pod.Spec.ImagePullSecrets {
		facts = append(facts, "copied the image pull secret "+secret.Name+" from the pod's ServiceAccount")
	}
	return facts
}

func taintFacts(object runtime.Object) []string {
	if node, ok := object.(*core.Node); ok {
		for _, taint := range node.Spec.Taints {
			if taint.Key == corev1.TaintNodeNotReady && taint.Effect == core.TaintEffectNoSchedule {
				return []string{"added the taint " + taint.Key + ", which keeps pods off the node until it is Ready"}
			}
		}
	}
	return nil
}

func priorityFacts(object runtime.Object) []string {
	pod, ok := object.(*core.Pod)
	switch {
	case !ok || pod.Spec.Priority == nil:
		return nil
	case pod.Spec.PriorityClassName == "":
		return []string{"set the pod's priority to 0, because it names no PriorityClass"}
	default:
		return []string{fmt.Sprintf("set the pod's priority to %d, the value of PriorityClass %s", *pod.Spec.Priority, pod.Spec.PriorityClassName)}
	}
}

func tolerationFacts(object runtime.Object) (facts []string) {
	pod, ok := object.(*core.Pod)
	if !ok {
		return nil
	}
	for _, toleration := range pod.Spec.Tolerations {
		if toleration.Effect != core.TaintEffectNoExecute {
			continue
		}
		switch toleration.Key {
		case corev1.TaintNodeNotReady:
			facts = append(facts, "added a toleration that lets the pod stay 300 seconds on a node that is not ready")
		case corev1.TaintNodeUnreachable:
			facts = append(facts, "added a toleration that lets the pod stay 300 seconds on a node that is unreachable")
		}
	}
	return facts
}

func storageClassFacts(object runtime.Object) []string {
	if claim, ok := object.(*core.PersistentVolumeClaim); ok && claim.Spec.StorageClassName != nil {
		return []string{"gave the claim the default StorageClass " + *claim.Spec.StorageClassName + ", because it named none"}
	}
	return nil
}

func protectionFacts(object runtime.Object) (facts []string) {
	if meta, ok := object.(metav1.Object); ok {
		for _, finalizer := range meta.GetFinalizers() {
			facts = append(facts, "added the finalizer "+finalizer+", which holds up deletion while the object is in use")
		}
	}
	return facts
}

func runtimeClassFacts(object runtime.Object) (facts []string) {
	pod, ok := object.(*core.Pod)
	if !ok || pod.Spec.RuntimeClassName == nil {
		return nil
	}
	from := " of RuntimeClass " + *pod.Spec.RuntimeClassName
	if len(pod.Spec.Overhead) > 0 {
		facts = append(facts, "charged the pod the overhead"+from)
	}
	if len(pod.Spec.NodeSelector) > 0 {
		facts = append(facts, "narrowed the pod's nodeSelector to "+metav1.FormatLabelSelector(&metav1.LabelSelector{MatchLabels: pod.Spec.NodeSelector})+", to suit the nodes"+from)
	}
	for _, toleration := range pod.Spec.Tolerations {
		facts = append(facts, fmt.Sprintf("added the toleration %q%s", toleration.Key, from))
	}
	return facts
}

func ingressClassFacts(object runtime.Object) []string {
	if ingress, ok := object.(*networking.Ingress); ok && ingress.Spec.IngressClassName != nil {
		return []string{"gave the Ingress the default IngressClass " + *ingress.Spec.IngressClassName + ", because it named none"}
	}
	return nil
}

func topologyFacts(object runtime.Object) (facts []string) {
	if meta, ok := object.(metav1.Object); ok {
		for _, key := range []string{corev1.LabelTopologyRegion, corev1.LabelTopologyZone} {
			if value, ok := meta.GetLabels()[key]; ok {
				facts = append(facts, "copied the node's label "+key+"="+value+" to the pod")
			}
		}
	}
	return facts
}
