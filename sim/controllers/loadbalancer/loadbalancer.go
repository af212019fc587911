// Package loadbalancer stands in for a cloud provider, which gives each Service of type
// LoadBalancer an address outside the cluster. Kubernetes itself has no load balancer.
package loadbalancer

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/store"
)

const (
	// provisioning is long enough for a student to see <pending>.
	provisioning = 5 * time.Second
	addressesMax = 250
)

// Components returns the controller.
func Components() []control.Component {
	return []control.Component{{Name: "service-controller", Process: "cloud-controller-manager", Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	if old, _ := event.Old.(*corev1.Service); network.BalancerAddress(old) != "" && event.New == nil {
		w.WakeAll(event.Key.GroupKind(), "") // Another may be waiting for the address.
	}
	if _, is := event.Latest().(*corev1.Service); is {
		w.Wake(event.Key)
	}
}

func reconcile(c *control.Context, key store.Key) error {
	service, _ := c.Store.Object(key).(*corev1.Service)
	if service == nil || service.Spec.Type != corev1.ServiceTypeLoadBalancer || service.Spec.LoadBalancerClass != nil || len(service.Status.LoadBalancer.Ingress) > 0 {
		c.Forget(key)
		return nil
	}
	ready, asked := control.Recall[time.Time](c, key)
	if !asked {
		ready = c.Now().Add(provisioning)
		c.Remember(key, ready)
		c.Event(service, corev1.EventTypeNormal, "EnsuringLoadBalancer", "Ensuring load balancer")
		c.Say("EnsureLoadBalancer", "Asked the sandbox's cloud for a load balancer for Service %s. Its external IP is <pending> until that is ready.", key.Name)
	}
	if wait := ready.Sub(c.Now()); wait > 0 {
		c.Again(wait)
		return nil
	}

	address := freeAddress(c.Store)
	if address == "" {
		problem := fmt.Sprintf("this sandbox has at most %d load balancers (a limit of Glassplane, not of Kubernetes)", addressesMax)
		if c.EventOnce(service, corev1.EventTypeWarning, "SyncLoadBalancerFailed", "Error syncing load balancer: %s", problem) {
			c.Fail("EnsureLoadBalancer", "Got no address for Service %s: %s.", key.Name, problem)
		}
		return nil
	}
	service = service.DeepCopy()
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: address, IPMode: new(corev1.LoadBalancerIPModeVIP)}}
	if err := c.UpdateStatus(service); err != nil {
		return err
	}
	c.Event(service, corev1.EventTypeNormal, "EnsuredLoadBalancer", "Ensured load balancer")
	c.Say("AssignAddress", "Recorded that the load balancer of Service %s is ready at %s, which can be reached from outside the cluster.", key.Name, address)
	return nil
}

func freeAddress(objects *store.Store) string {
	services := store.List[*corev1.Service](objects, "")
	for i := range addressesMax {
		address := fmt.Sprintf("172.18.255.%d", i+1)
		if !slices.ContainsFunc(services, func(service *corev1.Service) bool { return network.BalancerAddress(service) == address }) {
			return address
		}
	}
	return ""
}
