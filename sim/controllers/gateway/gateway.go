// Package gateway is the add-on that serves the Gateway API. It runs a proxy for each Gateway and
// reports on Gateways and their routes; package network routes the requests that reach a proxy.
package gateway

import (
	_ "embed"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/store"
)

var (
	//go:embed definitions.yaml
	definitions string
	//go:embed controller.yaml
	controller string

	// Manifests install the add-on. Its GatewayClass follows when the controller first runs.
	Manifests = definitions + "---\n" + controller
)

const namespace, name, className = "gateway-system", "gateway-controller", "glassplane"

var ownClass = gatewayapi.Key(gatewayapi.ClassKind, "", className)

// Components returns the controller, which acts only while its pod runs.
func Components() []control.Component {
	return []control.Component{{Name: name, Process: name, User: "system:serviceaccount:" + namespace + ":" + name, Watch: watch, Reconcile: reconcile}}
}

// watch looks at everything again for any change that could matter: a sandbox has few Gateways.
func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Service, *corev1.Secret, *corev1.Namespace:
	case *appsv1.Deployment:
		if object.Labels[gatewayapi.NameLabel] == "" {
			return
		}
	case *corev1.Pod:
		if object.Namespace != namespace {
			return
		}
		w.Wake(ownClass)
	default:
		if event.Key.Group != gatewayapi.Group {
			return
		}
		w.Wake(event.Key)
	}
	w.WakeAll(gatewayapi.ClassKind, "")
	w.WakeAll(gatewayapi.GatewayKind, "")
	w.WakeAll(gatewayapi.RouteKind, "")
}

// ActsOn reports whether the add-on is installed, and a kind is one of its own.
func ActsOn(objects *store.Store, kind schema.GroupKind) bool {
	own := []schema.GroupKind{gatewayapi.ClassKind, gatewayapi.GatewayKind, gatewayapi.RouteKind, gatewayapi.GrantKind}
	return slices.Contains(own, kind) && store.Get[*appsv1.Deployment](objects, namespace, name) != nil
}

func reconcile(c *control.Context, key store.Key) error {
	if !network.IsInstalled(c.Store, namespace, network.GatewayImage) {
		return nil
	}
	object, _ := c.Store.Object(key).(*unstructured.Unstructured)
	switch {
	case object == nil && key == ownClass:
		return createClass(c)
	case object == nil || object.GetDeletionTimestamp() != nil:
		return nil
	case key.GroupKind() == gatewayapi.ClassKind:
		return syncClass(c, object)
	case key.GroupKind() == gatewayapi.GatewayKind:
		return syncGateway(c, object)
	case key.GroupKind() == gatewayapi.RouteKind:
		return syncRoute(c, object)
	}
	return nil
}

func createClass(c *control.Context) error {
	definition := store.Get[*apiextensionsv1.CustomResourceDefinition](c.Store, "", "gatewayclasses."+gatewayapi.Group)
	if definition == nil || definition.DeletionTimestamp != nil {
		return nil
	}
	err := c.Create(&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": gatewayapi.Group + "/v1", "kind": ownClass.Kind, "metadata": map[string]any{"name": className},
		"spec": map[string]any{"controllerName": gatewayapi.Controller},
	}})
	if err == nil {
		c.Say("CreateClass", "Created GatewayClass %s. A Gateway names it to be run by this controller.", className)
	}
	return err
}
