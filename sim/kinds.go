package sim

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// actedOn lists, by group, the kinds that a component or a stage of the API server reads.
// Every other kind, custom resources included, is only stored. docs/fidelity.md says the same.
var actedOn = map[string][]string{
	"": {
		"ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim",
		"Pod", "ReplicationController", "ResourceQuota", "Secret", "Service", "ServiceAccount",
	},
	"admissionregistration.k8s.io": {
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration",
	},
	"apiextensions.k8s.io":      {"CustomResourceDefinition"},
	"apps":                      {"ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"},
	"batch":                     {"CronJob", "Job"},
	"discovery.k8s.io":          {"EndpointSlice"},
	"networking.k8s.io":         {"IngressClass"},
	"node.k8s.io":               {"RuntimeClass"},
	"policy":                    {"PodDisruptionBudget"},
	"rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
	"scheduling.k8s.io":         {"PriorityClass"},
	"storage.k8s.io":            {"StorageClass"},
}

func isActedOn(kind schema.GroupKind) bool { return slices.Contains(actedOn[kind.Group], kind.Kind) }
