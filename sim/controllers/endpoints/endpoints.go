// Package endpoints keeps the lists of addresses behind each Service.
//
// A Service holds only a selector. The EndpointSlice controller turns that into the addresses of
// the matching pods, which kube-proxy and DNS read. The older Endpoints object is kept up too, and
// one that a user writes for a Service without a selector is mirrored into slices.
package endpoints

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	sliceutil "k8s.io/endpointslice/util"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

var serviceKind = store.KeyFor[*corev1.Service]("", "").GroupKind()

// Components returns the three controllers.
func Components() []control.Component {
	return []control.Component{
		{
			Name: "endpointslice-controller", Process: control.ControllerManager, EventSource: "endpoint-slice-controller",
			Watch: watchForSlices, Reconcile: reconcileSlices,
		},
		{Name: "endpoint-controller", Process: control.ControllerManager, Watch: watchForEndpoints, Reconcile: reconcileEndpoints},
		{
			Name: "endpointslicemirroring-controller", Process: control.ControllerManager, EventSource: "endpoint-slice-mirroring-controller",
			Watch: watchForMirror, Reconcile: reconcileMirror,
		},
	}
}

// selectsPods is false for a Service whose addresses, if it has any, are someone else's job.
func selectsPods(service *corev1.Service) bool {
	return len(service.Spec.Selector) > 0 && service.Spec.Type != corev1.ServiceTypeExternalName
}

func selects(service *corev1.Service, pod *corev1.Pod) bool {
	for key, value := range service.Spec.Selector {
		if actual, found := pod.Labels[key]; !found || actual != value {
			return false
		}
	}
	return selectsPods(service)
}

func selectedPods(objects *store.Store, service *corev1.Service) []*corev1.Pod {
	return slices.DeleteFunc(store.List[*corev1.Pod](objects, service.Namespace), func(pod *corev1.Pod) bool { return !selects(service, pod) })
}

// wakeServices queues the Services that select a pod, or did, if the change can matter to them.
func wakeServices(w *control.Watcher, event store.Event) {
	old, _ := event.Old.(*corev1.Pod)
	pod, _ := event.New.(*corev1.Pod)
	was := old != nil && sliceutil.ShouldPodBeInEndpoints(old, true)
	is := pod != nil && sliceutil.ShouldPodBeInEndpoints(pod, true)
	if !was && !is || was && is && sameEndpoint(old, pod) {
		return
	}
	for entry := range w.Store.Range(serviceKind, event.Key.Namespace) {
		if service := entry.Object.(*corev1.Service); was && selects(service, old) || is && selects(service, pod) {
			w.Wake(entry.Key)
		}
	}
}

func sameEndpoint(a, b *corev1.Pod) bool {
	return sliceutil.IsPodReady(a) == sliceutil.IsPodReady(b) && (a.DeletionTimestamp == nil) == (b.DeletionTimestamp == nil) &&
		slices.Equal(a.Status.PodIPs, b.Status.PodIPs) && maps.Equal(a.Labels, b.Labels)
}

// labelsFor returns a Service's labels as the objects that list its addresses carry them.
func labelsFor(service *corev1.Service) map[string]string {
	labels := map[string]string{}
	maps.Copy(labels, service.Labels)
	delete(labels, corev1.IsHeadlessService)
	if service.Spec.ClusterIP == corev1.ClusterIPNone {
		labels[corev1.IsHeadlessService] = ""
	}
	return labels
}

func podReference(pod *corev1.Pod) *corev1.ObjectReference {
	return &corev1.ObjectReference{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}
}

// triggerTime returns when the change that is being passed on happened; zero if that is not known.
func triggerTime(c *control.Context, service *corev1.Service, pods []*corev1.Pod) time.Time {
	key, tracker := sliceutil.ServiceKey{Namespace: service.Namespace, Name: service.Name}, sliceutil.NewTriggerTimeTracker()
	if state, found := control.Recall[sliceutil.ServiceState](c, store.KeyOf(service)); found {
		tracker.ServiceStates[key] = state
	}
	at := tracker.ComputeEndpointLastChangeTriggerTime(service.Namespace, service, pods)
	c.Remember(store.KeyOf(service), tracker.ServiceStates[key])
	return at
}

func setTriggerTime(meta *metav1.ObjectMeta, at time.Time) {
	delete(meta.Annotations, corev1.EndpointsLastChangeTriggerTime)
	if !at.IsZero() {
		metav1.SetMetaDataAnnotation(meta, corev1.EndpointsLastChangeTriggerTime, at.UTC().Format(time.RFC3339Nano))
	}
}
