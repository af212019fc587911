package gateway

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/network/gatewayapi"
	"glassplane/sim/store"
)

// proxyMeta is that of a Gateway's Deployment and of its Service, which go when it does.
func proxyMeta(gateway store.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: gateway.GetNamespace(), Name: gateway.GetName() + "-" + className, Labels: map[string]string{gatewayapi.NameLabel: gateway.GetName()},
		OwnerReferences: []metav1.OwnerReference{{
			APIVersion: gatewayapi.Group + "/v1", Kind: gatewayapi.GatewayKind.Kind, Name: gateway.GetName(), UID: gateway.GetUID(), Controller: new(true),
		}},
	}
}

// portsFor returns a port for each that the usable listeners ask for.
func portsFor(gateway *gatewayapi.Gateway) []corev1.ServicePort {
	var ports []corev1.ServicePort
	for _, listener := range gateway.Spec.Listeners {
		if listener.IsSupported() && !slices.ContainsFunc(ports, func(port corev1.ServicePort) bool { return port.Port == listener.Port }) {
			ports = append(ports, corev1.ServicePort{Name: fmt.Sprint("port-", listener.Port), Port: listener.Port, TargetPort: intstr.FromInt32(listener.Port)})
		}
	}
	return ports
}

// ensureProxy makes a Gateway's Deployment and Service, and keeps the Service's ports those of its listeners.
func ensureProxy(c *control.Context, gateway store.Object, ports []corev1.ServicePort) (*appsv1.Deployment, *corev1.Service, error) {
	meta := proxyMeta(gateway)
	deployment := store.Get[*appsv1.Deployment](c.Store, meta.Namespace, meta.Name)
	service := store.Get[*corev1.Service](c.Store, meta.Namespace, meta.Name)
	if deployment != nil && !metav1.IsControlledBy(deployment, gateway) || service != nil && !metav1.IsControlledBy(service, gateway) {
		return nil, nil, fmt.Errorf("the name %s is taken by a Deployment or Service that does not belong to it", meta.Name)
	}
	if deployment == nil {
		deployment = proxyDeployment(meta)
		if err := c.Create(deployment); err != nil {
			return nil, nil, err
		}
		c.Say("CreateProxy", "Created Deployment %s, the proxy that will carry the traffic of Gateway %s.", meta.Name, gateway.GetName())
	}
	if service == nil {
		service = &corev1.Service{ObjectMeta: proxyMeta(gateway), Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeLoadBalancer, ExternalTrafficPolicy: corev1.ServiceExternalTrafficPolicyLocal, Selector: meta.Labels, Ports: ports,
		}}
		if err := c.Create(service); err != nil {
			return nil, nil, err
		}
		c.Say("CreateProxy", "Created Service %s, of type LoadBalancer, to give it an address.", meta.Name)
	} else if !slices.EqualFunc(service.Spec.Ports, ports, func(a, b corev1.ServicePort) bool { return a.Port == b.Port }) {
		service = service.DeepCopy()
		service.Spec.Ports = ports
		if err := c.Update(service); err != nil {
			return nil, nil, err
		}
		c.Say("UpdateProxy", "Gave Service %s the ports of the Gateway's listeners.", meta.Name)
	}
	return deployment, service, nil
}

// removeProxy is for a Gateway that has moved to another controller's class.
func removeProxy(c *control.Context, gateway store.Object) error {
	meta := proxyMeta(gateway)
	for _, key := range []store.Key{store.KeyFor[*appsv1.Deployment](meta.Namespace, meta.Name), store.KeyFor[*corev1.Service](meta.Namespace, meta.Name)} {
		if object := c.Store.Object(key); object != nil && metav1.IsControlledBy(object, gateway) && object.GetDeletionTimestamp() == nil {
			if err := c.Delete(key, metav1.DeleteOptions{}); err != nil {
				return err
			}
			c.Say("DeleteProxy", "Deleted %s, because Gateway %s is no longer of this controller's class.", key, gateway.GetName())
		}
	}
	return nil
}

// proxyDeployment passes the restricted Pod Security standard and a quota, since it runs in the Gateway's namespace.
func proxyDeployment(meta metav1.ObjectMeta) *appsv1.Deployment {
	size := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("128Mi")}
	return &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: meta.Labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: meta.Labels}, Spec: corev1.PodSpec{
			Containers: []corev1.Container{{
				Name: "proxy", Image: network.GatewayImage + ":1.0", Resources: corev1.ResourceRequirements{Requests: size, Limits: size},
				SecurityContext: &corev1.SecurityContext{
					RunAsNonRoot: new(true), RunAsUser: new(int64(1000)), AllowPrivilegeEscalation: new(false),
					Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
					SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
				},
			}},
		}},
	}}
}
