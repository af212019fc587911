// Package control runs a cluster's components, one step at a time, on a simulated clock.
//
// A component is level-triggered: Watch says which objects a change concerns, and Reconcile is
// told only which object to look at. It holds no state of its own. What it cannot read back from
// the store goes in its Context's memory, which is lost when its process or the server restarts.
// It never reads the wall clock, starts a goroutine, or lets map order decide anything.
package control

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim/store"
)

// The programs that components run in. Each is also the field manager of its writes.
const (
	APIServer         = "kube-apiserver"
	ControllerManager = "kube-controller-manager"
	Scheduler         = "kube-scheduler"
	Kubelet           = "kubelet"
	KubeProxy         = "kube-proxy"
)

// Component is a controller, the scheduler, or an agent on the nodes.
type Component struct {
	// Name is the actor of its steps, such as "deployment-controller".
	Name string
	// Process is the program it runs in. Stopping that stops the component.
	Process string
	// User is who it authenticates as; RBAC applies. The default is the ServiceAccount
	// kube-system/Name, or the node's own user for work that is woken with WakeOn.
	User string
	// EventSource is the component that its events name. The default is Name.
	EventSource string
	// Watch is called for every write, and for every existing object (with a nil Old) when the
	// component starts. It must be cheap: a type switch and some calls of Wake.
	Watch func(w *Watcher, event store.Event)
	// WatchContainers, if set, is called when a pod's files, ports or processes have changed.
	WatchContainers func(w *Watcher, pod store.Key)
	// Reconcile looks at one key, whose object may be gone. An error retries it with back-off.
	// A call that says nothing and sends nothing is not a step.
	Reconcile func(c *Context, key store.Key) error
}

// ServiceAccount returns the user name of a ServiceAccount in kube-system.
func ServiceAccount(name string) string { return "system:serviceaccount:kube-system:" + name }

// Watcher queues work for one component.
type Watcher struct {
	Store     *store.Store
	loop      *Loop
	component int
	cause     cause
}

// Wake queues a key for Reconcile, unless it is already waiting.
func (w *Watcher) Wake(key store.Key) { w.WakeOn("", key) }

// WakeOn queues a key for the copy of the component that runs on a node.
func (w *Watcher) WakeOn(node string, key store.Key) {
	w.loop.enqueue(task{work{w.component, node, key}, w.cause})
}

// WakeOnAll queues a key on every node that has a kubelet.
func (w *Watcher) WakeOnAll(key store.Key) {
	for _, node := range w.loop.machines {
		w.WakeOn(node, key)
	}
}

// WakeOwner queues the controller of the changed object, before and after, if it has that kind.
func (w *Watcher) WakeOwner(event store.Event, kind schema.GroupKind) {
	for _, object := range []store.Object{event.Old, event.New} {
		if object == nil {
			continue
		}
		if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
			if key := OwnerKey(object.GetNamespace(), *owner); key.GroupKind() == kind {
				w.Wake(key)
			}
		}
	}
}

// WakeAll queues every object of a kind in a namespace or, if that is empty, in all.
func (w *Watcher) WakeAll(kind schema.GroupKind, namespace string) {
	for entry := range w.Store.Range(kind, namespace) {
		w.Wake(entry.Key)
	}
}

// OwnerKey returns the key that an owner reference names, if the owner is in that namespace.
func OwnerKey(namespace string, owner metav1.OwnerReference) store.Key {
	kind := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind)
	return store.Key{Group: kind.Group, Kind: kind.Kind, Namespace: namespace, Name: owner.Name}
}
