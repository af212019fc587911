// Package kubeproxy is the agent on each node that turns Services and their EndpointSlices into
// rules for forwarding packets. It carries no packet itself: its rules go on working without it.
package kubeproxy

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/store"
)

const image = "kube-proxy"

// everything is the key under which kube-proxy remembers that it has gone through all Services since it started.
var everything store.Key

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
	case *corev1.Pod:
		if object.Namespace == metav1.NamespaceSystem && object.Spec.NodeName != "" && strings.Contains(object.Spec.Containers[0].Image, image) {
			w.WakeOn(object.Spec.NodeName, everything)
		}
	}
}

func runsOn(objects *store.Store, node string) bool {
	return slices.ContainsFunc(store.List[*corev1.Pod](objects, metav1.NamespaceSystem), func(pod *corev1.Pod) bool {
		return pod.Spec.NodeName == node && network.Running(pod, image) != ""
	})
}

// Rules returns those in force on a node. They are not part of a snapshot, so until kube-proxy
// has had its turn in a restored cluster they are taken to be up to date.
func Rules(state *network.State, objects *store.Store, node string) []network.Rule {
	rules, programmed := state.Rules(node)
	if !programmed && runsOn(objects, node) {
		return allRules(objects, node)
	}
	return rules
}

func reconcile(c *control.Context, key store.Key) error {
	current, programmed := c.Network.Rules(c.Node)
	if !runsOn(c.Store, c.Node) {
		c.Forget(everything)
		c.Network.Program(c.Node, current)
		return nil
	}
	if _, synced := control.Recall[bool](c, everything); !synced {
		wanted := allRules(c.Store, c.Node)
		c.Remember(everything, true)
		c.Network.Program(c.Node, wanted)
		if programmed && !reflect.DeepEqual(wanted, current) {
			c.Step.Object = store.KeyFor[*corev1.Node]("", c.Node)
			c.Say("SyncRules", "Read all Services on starting, and brought this node's rules up to date.")
		}
		return nil
	}

	service, _ := c.Store.Object(key).(*corev1.Service)
	wanted := rulesFor(c.Store, service, c.Node)
	first, _ := slices.BinarySearchFunc(current, key, func(rule network.Rule, key store.Key) int { return rule.Service.Compare(key) })
	end := first
	for end < len(current) && current[end].Service == key {
		end++
	}
	if !slices.EqualFunc(wanted, current[first:end], func(a, b network.Rule) bool { return reflect.DeepEqual(a, b) }) {
		c.Network.Program(c.Node, slices.Concat(current[:first], wanted, current[end:]))
		explain(c, key, wanted)
	}
	return nil
}

func explain(c *control.Context, key store.Key, rules []network.Rule) {
	switch {
	case len(rules) == 0:
		c.Say("SyncRules", "Removed this node's rules for Service %s.", key.Name)
	case len(rules[0].Cluster) == 0:
		c.Say("SyncRules", "Set this node to refuse connections to Service %s, which has no ready endpoint.", key.Name)
	case len(internal(rules[0])) == 0:
		c.Say("SyncRules", "Set this node to drop packets for Service %s, which keeps them on the node and has no endpoint here.", key.Name)
	default:
		c.Say("SyncRules", "Set this node to forward Service %s (%s) to %s.", key.Name, rules[0].ClusterIP, control.Plural(len(internal(rules[0])), "ready endpoint"))
	}
	for _, rule := range rules {
		const shown = 8
		var to []string
		for _, endpoint := range internal(rule) {
			to = append(to, fmt.Sprintf("%s:%d", endpoint.Address, endpoint.Port))
		}
		from := fmt.Sprintf("%s:%d/%s", rule.ClusterIP, rule.Port, rule.Protocol)
		if len(to) > shown {
			c.Note("%s goes to %s and %d more.", from, strings.Join(to[:shown], ", "), len(to)-shown)
		} else if len(to) > 0 {
			c.Note("%s goes to %s.", from, strings.Join(to, ", "))
		}
		if rule.NodePort != 0 {
			c.Note("Port %d of this node leads to the Service too.", rule.NodePort)
		}
		for _, address := range rule.BalancerIPs {
			c.Note("So does its load balancer's address, %s:%d.", address, rule.Port)
		}
	}
}

// internal returns where a rule sends connections to the cluster IP.
func internal(rule network.Rule) []network.Endpoint {
	if rule.InternalLocal {
		return rule.Local
	}
	return rule.Cluster
}
