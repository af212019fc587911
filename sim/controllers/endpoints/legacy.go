package endpoints

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	sliceutil "k8s.io/endpointslice/util"
	endpointsutil "k8s.io/kubernetes/pkg/api/v1/endpoints"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

const (
	endpointsManagerLabel = "endpoints.kubernetes.io/managed-by"
	endpointsManager      = "endpoint-controller"
)

// legacyEndpoints is the object that EndpointSlices replace.
type legacyEndpoints = corev1.Endpoints //nolint:staticcheck // Deprecated, and clusters still keep it up.

type subset = corev1.EndpointSubset //nolint:staticcheck // As above.

func watchForEndpoints(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Service:
		w.Wake(event.Key)
	case *corev1.Pod:
		wakeServices(w, event)
	case *legacyEndpoints:
		// An edit goes unnoticed until the Service or one of its pods changes, as in Kubernetes.
		if event.New == nil || event.Old == nil && object.Labels[endpointsManagerLabel] == endpointsManager {
			w.Wake(store.KeyFor[*corev1.Service](object.Namespace, object.Name))
		}
	}
}

// reconcileEndpoints keeps the Endpoints object that has a Service's name. It has no owner, so it is deleted here too.
func reconcileEndpoints(c *control.Context, key store.Key) error {
	service := store.Get[*corev1.Service](c.Store, key.Namespace, key.Name)
	old := store.Get[*legacyEndpoints](c.Store, key.Namespace, key.Name)
	if service == nil {
		c.Forget(key)
		if old == nil || old.DeletionTimestamp != nil {
			return nil
		}
		c.Mention("DeleteEndpoints", "Deleted Endpoints %s, because its Service is gone.", key.Name)
		return c.Delete(store.KeyOf(old), metav1.DeleteOptions{})
	}
	if !selectsPods(service) || old == nil && terminating(c.Store, key.Namespace) {
		return nil
	}

	pods := selectedPods(c.Store, service)
	trigger, subsets, labels := triggerTime(c, service, pods), subsetsOf(service, pods), labelsFor(service)
	labels[endpointsManagerLabel] = endpointsManager
	endpoints := &legacyEndpoints{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if old != nil {
		if maps.Equal(old.Labels, labels) && equality.Semantic.DeepEqual(old.Subsets, subsets) {
			return nil
		}
		endpoints.ObjectMeta = *old.ObjectMeta.DeepCopy()
	}
	endpoints.Labels, endpoints.Subsets = labels, subsets
	setTriggerTime(&endpoints.ObjectMeta, trigger)

	if old == nil {
		if err := c.Create(endpoints); err != nil {
			c.Event(endpoints, corev1.EventTypeWarning, "FailedToCreateEndpoint", "Failed to create endpoint for service %s/%s: %v", key.Namespace, key.Name, err)
			return err
		}
	} else if err := c.Update(endpoints); err != nil {
		c.Event(endpoints, corev1.EventTypeWarning, "FailedToUpdateEndpoint", "Failed to update endpoint %s/%s: %v", key.Namespace, key.Name, err)
		return err
	}
	c.Mention("SyncEndpoints", "Wrote the addresses of Service %s to its Endpoints object, which only older clients read.", key.Name)
	return nil
}

func subsetsOf(service *corev1.Service, pods []*corev1.Pod) []subset {
	family := corev1.IPv4Protocol
	if len(service.Spec.IPFamilies) > 0 {
		family = service.Spec.IPFamilies[0]
	}
	var subsets []subset
	for _, pod := range pods {
		address := corev1.EndpointAddress{IP: addressOf(pod, family), NodeName: new(pod.Spec.NodeName), TargetRef: podReference(pod)}
		if address.IP == "" || !sliceutil.ShouldPodBeInEndpoints(pod, service.Spec.PublishNotReadyAddresses) {
			continue
		}
		if sliceutil.ShouldSetHostname(pod, service) {
			address.Hostname = pod.Spec.Hostname
		}
		var ports []corev1.EndpointPort
		for _, port := range portsOf(service, pod) {
			ports = append(ports, corev1.EndpointPort{Name: *port.Name, Port: *port.Port, Protocol: *port.Protocol, AppProtocol: port.AppProtocol})
		}
		if len(ports) == 0 && len(service.Spec.Ports) > 0 {
			continue
		}
		i := slices.IndexFunc(subsets, func(other subset) bool { return slices.Equal(other.Ports, ports) })
		if i < 0 {
			i, subsets = len(subsets), append(subsets, subset{Ports: ports})
		}
		if sliceutil.IsPodReady(pod) || service.Spec.PublishNotReadyAddresses {
			subsets[i].Addresses = append(subsets[i].Addresses, address)
		} else {
			subsets[i].NotReadyAddresses = append(subsets[i].NotReadyAddresses, address)
		}
	}
	if len(subsets) == 1 {
		return endpointsutil.SortSubsets(subsets) // The same result, without hashing every address.
	}
	return endpointsutil.RepackSubsets(subsets)
}
