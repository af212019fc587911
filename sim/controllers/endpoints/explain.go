package endpoints

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
)

// The things that can happen to a pod's endpoint, as sentences about the pods and then the Service.
const (
	addedReady    = "Added %s to the endpoints of Service %s, ready for traffic."
	addedNotReady = "Listed %s for Service %s as not ready, so no traffic goes there yet."
	becameReady   = "Marked %s ready in the endpoints of Service %s, so traffic can go there."
	becameUnready = "Marked %s not ready in the endpoints of Service %s, so traffic stops going there."
	leaving       = "Marked %s as terminating in the endpoints of Service %s."
	removed       = "Removed %s from the endpoints of Service %s."
)

// explain tells what changed between two states of a Service's slices.
func explain(c *control.Context, service *corev1.Service, pods []*corev1.Pod, before, after []*discoveryv1.EndpointSlice) {
	old, current := conditionsByPod(before), conditionsByPod(after)
	happened, ready := map[string][]string{}, 0
	for _, pod := range slices.Sorted(maps.Keys(current)) {
		was, listed := old[pod]
		change := changeOf(was, current[pod], listed)
		happened[change] = append(happened[change], pod)
		if ptr.Deref(current[pod].Ready, true) {
			ready++
		}
		delete(old, pod)
	}
	happened[removed] = slices.Sorted(maps.Keys(old))

	for _, change := range []string{addedReady, becameReady, addedNotReady, becameUnready, leaving, removed} {
		if names := happened[change]; len(names) == 1 {
			c.Say("SyncEndpoints", change, "pod "+names[0], service.Name)
		} else if len(names) > 1 {
			c.Say("SyncEndpoints", change, control.Plural(len(names), "pod"), service.Name)
		}
	}
	selector := labels.Set(service.Spec.Selector).String()
	switch {
	case c.Step.Summary != "":
	case len(before) == 0 && len(pods) == 0:
		c.Say("SyncEndpoints", "Created an empty EndpointSlice for Service %s, because no pod matches %s.", service.Name, selector)
	case len(before) == 0:
		c.Say("SyncEndpoints", "Created an empty EndpointSlice for Service %s, because none of its pods has an IP address.", service.Name)
	default:
		c.Say("SyncEndpoints", "Rewrote the EndpointSlices of Service %s to match it and its pods.", service.Name)
	}
	c.Note("The selector %s matches %s: %d with an address, %d ready.", selector, control.Plural(len(pods), "pod"), len(current), ready)
	for _, slice := range after {
		if len(slice.Endpoints) > 0 && len(slice.Ports) < len(service.Spec.Ports) {
			c.Note("The pods in %s have no container port with the name that a targetPort gives, so that port reaches none of them.", slice.Name)
		}
	}
}

// changeOf returns the sentence for what happened to an endpoint, or "".
func changeOf(was, is discoveryv1.EndpointConditions, listed bool) string {
	ready := ptr.Deref(is.Ready, true)
	switch {
	case ptr.Deref(is.Terminating, false) && !ptr.Deref(was.Terminating, false):
		return leaving
	case !listed && ready:
		return addedReady
	case !listed:
		return addedNotReady
	case ready == ptr.Deref(was.Ready, true):
		return ""
	case ready:
		return becameReady
	default:
		return becameUnready
	}
}

func conditionsByPod(all []*discoveryv1.EndpointSlice) map[string]discoveryv1.EndpointConditions {
	conditions := map[string]discoveryv1.EndpointConditions{}
	for _, slice := range all {
		for _, endpoint := range slice.Endpoints {
			if endpoint.TargetRef != nil {
				conditions[endpoint.TargetRef.Name] = endpoint.Conditions
			}
		}
	}
	return conditions
}
