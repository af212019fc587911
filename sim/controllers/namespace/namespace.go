// Package namespace empties a namespace that is being deleted, and then lets it go.
package namespace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// settleTime is how long the controller waits for every API server to stop admitting new objects.
const settleTime = 5 * time.Second

// Components returns the namespace controller.
func Components() []control.Component {
	return []control.Component{{Name: "namespace-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	name := event.Key.Namespace
	if namespace, ok := event.New.(*corev1.Namespace); ok {
		name = namespace.Name
	}
	if namespace := store.Get[*corev1.Namespace](w.Store, "", name); namespace != nil && namespace.DeletionTimestamp != nil {
		w.Wake(store.KeyOf(namespace))
	}
}

func reconcile(c *control.Context, key store.Key) error {
	namespace, _ := c.Store.Object(key).(*corev1.Namespace)
	if namespace == nil || namespace.DeletionTimestamp == nil || !slices.Contains(namespace.Spec.Finalizers, corev1.FinalizerKubernetes) {
		return nil
	}
	if wait := namespace.DeletionTimestamp.Add(settleTime).Sub(c.Now()); wait > 0 {
		c.Again(wait)
		return nil
	}
	failure := deleteContents(c, key.Name)
	remaining := nextToGo(c.Store, key.Name)

	namespace = namespace.DeepCopy()
	if setConditions(c, namespace, remaining, failure) {
		if err := c.UpdateStatus(namespace); err != nil {
			return err
		}
		c.Mention("UpdateStatus", "Noted on Namespace %s that it is waiting for %s.", key.Name, control.Plural(len(remaining), "object"))
	}
	if failure != nil || len(remaining) > 0 {
		return failure
	}
	namespace.Spec.Finalizers = slices.DeleteFunc(namespace.Spec.Finalizers, func(f corev1.FinalizerName) bool { return f == corev1.FinalizerKubernetes })
	c.Say("Finalize", "Removed the finalizer kubernetes from Namespace %s, because it is empty.", key.Name)
	return c.Put(namespace, "finalize")
}

// nextToGo returns a namespace's pods or, once they are gone, everything else in it.
// A pod must not outlive its NetworkPolicy.
func nextToGo(objects *store.Store, namespace string) []*store.Entry {
	if pods := slices.Collect(objects.Range(store.KeyFor[*corev1.Pod]("", "").GroupKind(), namespace)); len(pods) > 0 {
		return pods
	}
	return slices.DeleteFunc(slices.Collect(objects.All()), func(entry *store.Entry) bool { return entry.Key.Namespace != namespace })
}

// deleteContents deletes, kind by kind, whatever has not been asked to go yet.
func deleteContents(c *control.Context, namespace string) error {
	var collections []store.Key
	for _, entry := range nextToGo(c.Store, namespace) {
		if entry.Object.GetDeletionTimestamp() == nil {
			collections = append(collections, store.Key{Group: entry.Key.Group, Kind: entry.Key.Kind, Namespace: namespace})
		}
	}
	count, noun := len(collections), "object"
	var failures []error
	for _, collection := range slices.Compact(collections) {
		if collection.Kind == "Pod" {
			noun = "pod"
		}
		failures = append(failures, c.Delete(collection, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}))
	}
	if failure := errors.Join(failures...); failure != nil || count == 0 {
		return failure
	}
	c.Say("DeleteContents", "Deleted %s, because Namespace %s is being deleted.", control.Plural(count, noun), namespace)
	return nil
}

// setConditions says what holds the namespace up, and reports whether that is news.
func setConditions(c *control.Context, namespace *corev1.Namespace, remaining []*store.Entry, failure error) bool {
	resources, finalizers := map[string]int{}, map[string]int{}
	for _, entry := range remaining {
		resource, _ := kinds.ByKind(c.Store, entry.Key.GroupKind())
		resources[resource.Resource+"."+resource.Group]++
		for _, finalizer := range entry.Object.GetFinalizers() {
			finalizers[finalizer]++
		}
	}
	conditions := []corev1.NamespaceCondition{
		{Type: corev1.NamespaceDeletionDiscoveryFailure, Reason: "ResourcesDiscovered", Message: "All resources successfully discovered"},
		{Type: corev1.NamespaceDeletionGVParsingFailure, Reason: "ParsedGroupVersions", Message: "All legacy kube types successfully parsed"},
		{Type: corev1.NamespaceDeletionContentFailure, Reason: "ContentDeleted", Message: "All content successfully deleted, may be waiting on finalization"},
		{Type: corev1.NamespaceContentRemaining, Reason: "ContentRemoved", Message: "All content successfully removed"},
		{Type: corev1.NamespaceFinalizersRemaining, Reason: "ContentHasNoFinalizers", Message: "All content-preserving finalizers finished"},
	}
	raise := func(i int, reason, message string) {
		conditions[i].Status, conditions[i].Reason, conditions[i].Message = corev1.ConditionTrue, reason, message
	}
	if failure != nil {
		raise(2, "ContentDeletionFailed", fmt.Sprintf("Failed to delete all resource types, 1 remaining: %v", failure))
	}
	if len(resources) > 0 {
		raise(3, "SomeResourcesRemain", "Some resources are remaining: "+tally(resources, "%s has %d resource instances"))
	}
	if len(finalizers) > 0 {
		raise(4, "SomeFinalizersRemain", "Some content in the namespace has finalizers remaining: "+tally(finalizers, "%s in %d resource instances"))
	}

	changed := false
	for i := range conditions {
		condition := &conditions[i]
		condition.Status, condition.LastTransitionTime = cmp.Or(condition.Status, corev1.ConditionFalse), c.Timestamp()
		old := slices.IndexFunc(namespace.Status.Conditions, func(old corev1.NamespaceCondition) bool {
			return old.Type == condition.Type && old.Status == condition.Status && old.Message == condition.Message
		})
		if old >= 0 {
			*condition = namespace.Status.Conditions[old]
		}
		changed = changed || old < 0
	}
	namespace.Status.Conditions = conditions
	return changed
}

func tally(counts map[string]int, format string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf(format, name, counts[name]))
	}
	return strings.Join(parts, ", ")
}
