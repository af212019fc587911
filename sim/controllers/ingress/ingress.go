// Package ingress is the add-on that serves Ingresses. This part reports their address; package
// network routes the requests that reach its pod.
package ingress

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/store"
)

// Manifests install the add-on.
//
//go:embed ingress.yaml
var Manifests string

// Its Deployment, Service and ServiceAccount all have one name.
const namespace, name = "ingress-system", "ingress-controller"

// Components returns the controller, which acts only while its pod runs.
func Components() []control.Component {
	return []control.Component{{Name: name, Process: name, User: "system:serviceaccount:" + namespace + ":" + name, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	_, isClass := event.Latest().(*networkingv1.IngressClass)
	if _, is := event.New.(*networkingv1.Ingress); is {
		w.Wake(event.Key)
	} else if isClass || event.Key.Namespace == namespace && (event.Key.Kind == "Pod" || event.Key.Kind == "Service") {
		w.WakeAll(store.KeyFor[*networkingv1.Ingress]("", "").GroupKind(), "")
	}
}

// Advice is a note for whoever stores an Ingress that no controller is there to serve, or "".
func Advice(objects *store.Store, ingress *networkingv1.Ingress) string {
	switch {
	case store.Get[*corev1.Service](objects, namespace, name) == nil:
		return "Nothing in this sandbox acts on it yet. An Ingress does nothing without an ingress controller, and Kubernetes comes with none. To get one, run: sandbox install ingress"
	case !network.ServesIngress(objects, ingress):
		return "Nothing in this sandbox acts on it. No controller serves the class of this Ingress, so it does nothing. To see the classes, run: kubectl get ingressclass"
	}
	return ""
}

func reconcile(c *control.Context, key store.Key) error {
	ingress, _ := c.Store.Object(key).(*networkingv1.Ingress)
	if ingress == nil || !network.IsInstalled(c.Store, namespace, network.IngressImage) {
		return nil
	}
	address := network.BalancerAddress(store.Get[*corev1.Service](c.Store, namespace, name))
	if address == "" {
		return nil
	}
	wanted, served := []networkingv1.IngressLoadBalancerIngress{{IP: address}}, network.ServesIngress(c.Store, ingress)
	if served == equality.Semantic.DeepEqual(ingress.Status.LoadBalancer.Ingress, wanted) {
		return nil
	}
	if !served {
		wanted = nil
	}
	ingress = ingress.DeepCopy()
	ingress.Status.LoadBalancer.Ingress = wanted
	if err := c.UpdateStatus(ingress); err != nil {
		return err
	}
	if served {
		c.Event(ingress, corev1.EventTypeNormal, "Sync", "Scheduled for sync")
		c.Say("SyncIngress", "Took on the rules of Ingress %s, and recorded that it can be reached at %s, the controller's own load balancer.", key.Name, address)
	} else {
		c.Say("SyncIngress", "Stopped serving Ingress %s, which is no longer of this controller's class.", key.Name)
	}
	return nil
}
