package endpoints

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	endpointsutil "k8s.io/kubernetes/pkg/api/v1/endpoints"
	utilnet "k8s.io/utils/net"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

const (
	mirrorManager      = "endpointslicemirroring-controller.k8s.io"
	mirrorEndpointsMax = 1000
)

func watchForMirror(w *control.Watcher, event store.Event) {
	switch event.Latest().(type) {
	case *corev1.Service, *legacyEndpoints:
		w.Wake(store.KeyFor[*corev1.Service](event.Key.Namespace, event.Key.Name))
	case *discoveryv1.EndpointSlice:
		wakeServiceOfSlice(w, event, mirrorManager)
	}
}

// reconcileMirror copies the Endpoints that a user wrote for a Service without a selector into
// EndpointSlices, because kube-proxy reads only those.
func reconcileMirror(c *control.Context, key store.Key) error {
	service := store.Get[*corev1.Service](c.Store, key.Namespace, key.Name)
	endpoints := store.Get[*legacyEndpoints](c.Store, key.Namespace, key.Name)
	existing := existingSlices(c.Store, key, mirrorManager)
	if service == nil || len(service.Spec.Selector) > 0 || endpoints == nil || !mirrored(endpoints) {
		if len(existing) > 0 {
			c.Say("MirrorEndpoints", "Deleted the EndpointSlices copied from Endpoints %s, which no longer apply.", key.Name)
		}
		return deleteSlices(c, existing)
	}

	set := sliceSet{owner: endpoints, manager: mirrorManager, endpointsMax: mirrorEndpointsMax, labels: map[string]string{}, annotations: map[string]string{}}
	maps.Copy(set.labels, endpoints.Labels)
	maps.Copy(set.annotations, endpoints.Annotations)
	delete(set.annotations, corev1.EndpointsLastChangeTriggerTime)
	delete(set.annotations, corev1.LastAppliedConfigAnnotation)
	changed, err := set.sync(c, existing, mirrorGroups(endpoints))
	if changed && err == nil {
		c.Say("MirrorEndpoints", "Copied the addresses in Endpoints %s to EndpointSlices, because Service %s has no selector.", key.Name, key.Name)
	}
	return err
}

func mirrored(endpoints *legacyEndpoints) bool {
	_, isLock := endpoints.Annotations[resourcelock.LeaderElectionRecordAnnotationKey]
	return !isLock && endpoints.Labels[discoveryv1.LabelSkipMirror] != "true"
}

func mirrorGroups(endpoints *legacyEndpoints) portGroups {
	var groups portGroups
	for _, entry := range endpointsutil.RepackSubsets(endpoints.DeepCopy().Subsets) {
		var ports []discoveryv1.EndpointPort
		for _, port := range entry.Ports {
			ports = append(ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &port.Port, Protocol: &port.Protocol, AppProtocol: port.AppProtocol})
		}
		addresses := append(entry.Addresses, entry.NotReadyAddresses...)
		for i, address := range addresses[:min(len(addresses), mirrorEndpointsMax)] {
			ip := utilnet.ParseIPSloppy(address.IP)
			endpoint := discoveryv1.Endpoint{
				Addresses: []string{ip.String()}, NodeName: address.NodeName, TargetRef: address.TargetRef,
				Conditions: discoveryv1.EndpointConditions{Ready: new(i < len(entry.Addresses))},
			}
			if address.Hostname != "" {
				endpoint.Hostname = &address.Hostname
			}
			addressType := discoveryv1.AddressTypeIPv4
			if utilnet.IsIPv6(ip) {
				addressType = discoveryv1.AddressTypeIPv6
			}
			groups.add(addressType, ports, endpoint)
		}
	}
	return groups
}
