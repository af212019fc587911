// Package kubeproxy is the agent on each node that turns Services and their EndpointSlices into
// rules for forwarding packets.
package kubeproxy

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Components returns kube-proxy.
func Components() []control.Component {
	return []control.Component{{Name: "kube-proxy", Process: control.KubeProxy, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Service:
		w.WakeOnAll(event.Key)
	case *discoveryv1.EndpointSlice:
		w.WakeOnAll(store.KeyFor[*corev1.Service](object.Namespace, object.Labels[discoveryv1.LabelServiceName]))
	}
}

// rule forwards one port of a Service's address to any of its ready endpoints.
type rule struct {
	from string
	to   []string
}

func (r rule) equal(other rule) bool { return r.from == other.from && slices.Equal(r.to, other.to) }

func reconcile(c *control.Context, key store.Key) error {
	service, _ := c.Store.Object(key).(*corev1.Service)
	wanted := rulesFor(c, service)
	current, known := control.Recall[[]rule](c, key)
	if slices.EqualFunc(wanted, current, rule.equal) {
		return nil
	}
	if len(wanted) == 0 {
		c.Forget(key)
		c.Say("SyncRules", "Removed this node's rules for Service %s.", key.Name)
		return nil
	}
	c.Remember(key, wanted)
	if !known && c.Step.Cause == 0 {
		return nil // The cluster was restored; a real node would have kept its rules.
	}

	if ready := len(wanted[0].to); ready == 0 {
		c.Say("SyncRules", "Set this node to refuse connections to Service %s, which has no ready endpoint.", key.Name)
	} else {
		c.Say("SyncRules", "Set this node to forward Service %s (%s) to %s.", key.Name, service.Spec.ClusterIP, control.Plural(ready, "ready endpoint"))
	}
	for _, r := range wanted {
		const shown = 8
		if len(r.to) > shown {
			c.Note("%s goes to %s and %d more.", r.from, strings.Join(r.to[:shown], ", "), len(r.to)-shown)
		} else if len(r.to) > 0 {
			c.Note("%s goes to %s.", r.from, strings.Join(r.to, ", "))
		}
	}
	return nil
}

// rulesFor returns nothing for a Service that is gone or has no address of its own.
func rulesFor(c *control.Context, service *corev1.Service) []rule {
	if service == nil || service.Spec.ClusterIP == "" || service.Spec.ClusterIP == corev1.ClusterIPNone {
		return nil
	}
	local := ptr.Deref(service.Spec.InternalTrafficPolicy, "") == corev1.ServiceInternalTrafficPolicyLocal
	var rules []rule
	for _, port := range service.Spec.Ports {
		r := rule{from: fmt.Sprintf("%s:%d/%s", service.Spec.ClusterIP, port.Port, port.Protocol)}
		for _, slice := range store.List[*discoveryv1.EndpointSlice](c.Store, service.Namespace) {
			i := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool { return ptr.Deref(p.Name, "") == port.Name && p.Port != nil })
			if slice.Labels[discoveryv1.LabelServiceName] != service.Name || i < 0 {
				continue
			}
			for _, endpoint := range slice.Endpoints {
				if ptr.Deref(endpoint.Conditions.Ready, true) && (!local || ptr.Deref(endpoint.NodeName, "") == c.Node) {
					r.to = append(r.to, fmt.Sprintf("%s:%d", endpoint.Addresses[0], *slice.Ports[i].Port))
				}
			}
		}
		slices.Sort(r.to)
		rules = append(rules, r)
	}
	return rules
}
