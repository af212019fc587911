package endpoints

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/endpointslice"
	"k8s.io/endpointslice/trafficdist"
	sliceutil "k8s.io/endpointslice/util"
	utilnet "k8s.io/utils/net"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

const (
	sliceManager      = "endpointslice-controller.k8s.io"
	sliceEndpointsMax = 100
)

func watchForSlices(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *corev1.Service:
		w.Wake(event.Key)
	case *corev1.Pod:
		wakeServices(w, event)
	case *discoveryv1.EndpointSlice:
		wakeServiceOfSlice(w, event, sliceManager)
	case *corev1.Node:
		if event.Old == nil || event.New == nil {
			w.WakeAll(serviceKind, "")
		}
	}
}

// reconcileSlices makes a Service's EndpointSlices list exactly the pods that it selects.
// When the Service is deleted, the garbage collector removes them.
func reconcileSlices(c *control.Context, key store.Key) error {
	service := store.Get[*corev1.Service](c.Store, key.Namespace, key.Name)
	if service == nil || !selectsPods(service) {
		c.Forget(key)
		return nil
	}
	pods := selectedPods(c.Store, service)
	var wanted portGroups
	for _, family := range service.Spec.IPFamilies {
		addressType, groups := discoveryv1.AddressType(family), len(wanted)
		for _, pod := range pods {
			if endpoint, ok := endpointOf(c.Store, service, pod, addressType); ok {
				wanted.add(addressType, portsOf(service, pod), endpoint)
			}
		}
		if len(wanted) == groups {
			wanted.add(addressType, nil) // An empty slice tells readers "no endpoints", as opposed to "not known yet".
		}
	}
	trafficdist.ReconcileHints(service.Spec.TrafficDistribution, wanted, nil, nil)

	trigger := triggerTime(c, service, pods)
	set := sliceSet{
		owner: service, manager: sliceManager, labels: labelsFor(service), endpointsMax: sliceEndpointsMax,
		annotate: func(meta *metav1.ObjectMeta) { setTriggerTime(meta, trigger) },
	}
	before := existingSlices(c.Store, key, sliceManager)
	changed, err := set.sync(c, before, wanted)
	if err != nil {
		c.Event(service, corev1.EventTypeWarning, "FailedToUpdateEndpointSlices", "Error updating Endpoint Slices for Service %s/%s: %v", service.Namespace, service.Name, err)
		return err
	}
	if changed {
		explain(c, service, pods, before, existingSlices(c.Store, key, sliceManager))
	}
	return nil
}

// endpointOf returns a pod's entry, if it has an address of that type. A pod that is not ready is
// listed too, marked so that it gets no traffic.
func endpointOf(objects *store.Store, service *corev1.Service, pod *corev1.Pod, addressType discoveryv1.AddressType) (discoveryv1.Endpoint, bool) {
	address := addressOf(pod, corev1.IPFamily(addressType))
	if address == "" || !sliceutil.ShouldPodBeInEndpoints(pod, true) {
		return discoveryv1.Endpoint{}, false
	}
	node := store.Get[*corev1.Node](objects, "", pod.Spec.NodeName)
	if node == nil && !service.Spec.PublishNotReadyAddresses {
		return discoveryv1.Endpoint{}, false
	}
	serving, terminating := sliceutil.IsPodReady(pod), pod.DeletionTimestamp != nil
	ready := serving && !terminating || service.Spec.PublishNotReadyAddresses
	endpoint := discoveryv1.Endpoint{
		Addresses: []string{address}, TargetRef: podReference(pod),
		Conditions: discoveryv1.EndpointConditions{Ready: &ready, Serving: &serving, Terminating: &terminating},
	}
	if pod.Spec.NodeName != "" {
		endpoint.NodeName = new(pod.Spec.NodeName)
	}
	if node != nil && node.Labels[corev1.LabelTopologyZone] != "" {
		endpoint.Zone = new(node.Labels[corev1.LabelTopologyZone])
	}
	if sliceutil.ShouldSetHostname(pod, service) {
		endpoint.Hostname = new(pod.Spec.Hostname)
	}
	return endpoint, true
}

func addressOf(pod *corev1.Pod, family corev1.IPFamily) string {
	i := slices.IndexFunc(pod.Status.PodIPs, func(address corev1.PodIP) bool {
		return strings.Contains(address.IP, ":") == (family == corev1.IPv6Protocol)
	})
	if i < 0 {
		return ""
	}
	return utilnet.ParseIPSloppy(pod.Status.PodIPs[i].IP).String()
}

// portsOf resolves the Service's target ports for one pod. A name that the pod lacks is left out.
func portsOf(service *corev1.Service, pod *corev1.Pod) []discoveryv1.EndpointPort {
	var ports []discoveryv1.EndpointPort
	for _, port := range service.Spec.Ports {
		if number, err := endpointslice.FindPort(pod, &port); err == nil {
			ports = append(ports, discoveryv1.EndpointPort{Name: &port.Name, Port: new(int32(number)), Protocol: &port.Protocol, AppProtocol: port.AppProtocol})
		}
	}
	return ports
}
