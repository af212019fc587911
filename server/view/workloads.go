package view

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
)

// Workload is an object that wants pods, with how many it wants and how many its status reports.
// A pod that nothing owns is a workload of its own.
type Workload struct {
	Kind      string     `json:"kind"`
	Namespace string     `json:"namespace"`
	Name      string     `json:"name"`
	Desired   int32      `json:"desired"`
	Ready     int32      `json:"ready"`
	System    bool       `json:"system,omitempty"`
	Owns      []Workload `json:"owns,omitempty"`
	Pods      []string   `json:"pods,omitempty"`
}

// Service is a Service, with the endpoints in its EndpointSlices.
type Service struct {
	Namespace string     `json:"namespace"`
	Name      string     `json:"name"`
	Address   string     `json:"address"`
	System    bool       `json:"system,omitempty"`
	Endpoints []Endpoint `json:"endpoints,omitempty"`
}

// Endpoint is one address behind a Service.
type Endpoint struct {
	Address string `json:"address"`
	Ready   bool   `json:"ready"`
	Pod     string `json:"pod,omitempty"`
}

func workloadsOf(objects *store.Store, pods []*corev1.Pod) []Workload {
	podNames := map[types.UID][]string{}
	for _, pod := range pods {
		podNames[controllerOf(pod)] = append(podNames[controllerOf(pod)], pod.Name)
	}
	drawn := map[types.UID]bool{}
	describe := func(object store.Object, desired, ready int32) Workload {
		drawn[object.GetUID()] = true
		return Workload{
			Kind: store.KindOf(object).Kind, Namespace: object.GetNamespace(), Name: object.GetName(),
			Desired: desired, Ready: ready, System: isSystem(object), Pods: podNames[object.GetUID()],
		}
	}

	workloads := []Workload{}
	deployments := map[types.UID]int{}
	for _, d := range store.List[*appsv1.Deployment](objects, "") {
		deployments[d.UID] = len(workloads)
		workloads = append(workloads, describe(d, ptr.Deref(d.Spec.Replicas, 1), d.Status.ReadyReplicas))
	}
	replicaSets := store.List[*appsv1.ReplicaSet](objects, "")
	slices.SortStableFunc(replicaSets, func(a, b *appsv1.ReplicaSet) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	for _, rs := range replicaSets {
		workload := describe(rs, ptr.Deref(rs.Spec.Replicas, 1), rs.Status.ReadyReplicas)
		if i, owned := deployments[controllerOf(rs)]; owned {
			workloads[i].Owns = append(workloads[i].Owns, workload)
		} else {
			workloads = append(workloads, workload)
		}
	}
	for _, rc := range store.List[*corev1.ReplicationController](objects, "") {
		workloads = append(workloads, describe(rc, ptr.Deref(rc.Spec.Replicas, 1), rc.Status.ReadyReplicas))
	}
	for _, set := range store.List[*appsv1.StatefulSet](objects, "") {
		workloads = append(workloads, describe(set, ptr.Deref(set.Spec.Replicas, 1), set.Status.ReadyReplicas))
	}
	for _, set := range store.List[*appsv1.DaemonSet](objects, "") {
		workloads = append(workloads, describe(set, set.Status.DesiredNumberScheduled, set.Status.NumberReady))
	}
	for _, job := range store.List[*batchv1.Job](objects, "") {
		workloads = append(workloads, describe(job, ptr.Deref(job.Spec.Completions, 1), job.Status.Succeeded))
	}
	for _, pod := range pods {
		if drawn[controllerOf(pod)] {
			continue
		}
		workload := describe(pod, 1, 0)
		workload.Pods = []string{pod.Name}
		if podutil.IsPodReady(pod) {
			workload.Ready = 1
		}
		workloads = append(workloads, workload)
	}
	return workloads
}

func controllerOf(object metav1.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.UID
	}
	return ""
}

func servicesOf(objects *store.Store) []Service {
	endpoints := map[types.NamespacedName][]Endpoint{}
	for _, slice := range store.List[*discoveryv1.EndpointSlice](objects, "") {
		service := types.NamespacedName{Namespace: slice.Namespace, Name: slice.Labels[discoveryv1.LabelServiceName]}
		for _, endpoint := range slice.Endpoints {
			for _, address := range endpoint.Addresses {
				endpoints[service] = append(endpoints[service], Endpoint{
					Address: address,
					Ready:   ptr.Deref(endpoint.Conditions.Ready, true),
					Pod:     ptr.Deref(endpoint.TargetRef, corev1.ObjectReference{}).Name,
				})
			}
		}
	}

	services := []Service{}
	for _, service := range store.List[*corev1.Service](objects, "") {
		address := service.Spec.ClusterIP
		if service.Spec.Type == corev1.ServiceTypeExternalName {
			address = service.Spec.ExternalName
		}
		services = append(services, Service{
			Namespace: service.Namespace, Name: service.Name, Address: address,
			System:    isSystem(service) || service.Namespace == metav1.NamespaceDefault && service.Name == "kubernetes",
			Endpoints: endpoints[types.NamespacedName{Namespace: service.Namespace, Name: service.Name}],
		})
	}
	return services
}
