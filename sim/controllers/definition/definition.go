// Package definition is the part of the API server that takes a CustomResourceDefinition into
// service, and deletes its objects when it is deleted.
package definition

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiequality "k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"

	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

type definition = apiextensionsv1.CustomResourceDefinition

// Components returns the controller.
func Components() []control.Component {
	return []control.Component{{Name: "crd-controller", Process: control.APIServer, User: user.APIServerUser, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	_, isDefinition := event.Latest().(*definition)
	_, custom := event.Old.(runtime.Unstructured)
	if isDefinition || custom && event.New == nil {
		// A name may have come free, or the last object of a kind have gone.
		w.WakeAll(store.KeyFor[*definition]("", "").GroupKind(), "")
	}
}

func reconcile(c *control.Context, key store.Key) error {
	stored, _ := c.Store.Object(key).(*definition)
	if stored == nil {
		return nil
	}
	crd := stored.DeepCopy()
	if crd.DeletionTimestamp != nil {
		return finalize(c, crd)
	}
	reason, conflict := acceptNames(c, crd)
	if conflict == "" {
		setCondition(c, crd, apiextensionsv1.NamesAccepted, apiextensionsv1.ConditionTrue, "NoConflicts", "no conflicts found")
		setCondition(c, crd, apiextensionsv1.Established, apiextensionsv1.ConditionTrue, "InitialNamesAccepted", "the initial names have been accepted")
	} else {
		setCondition(c, crd, apiextensionsv1.NamesAccepted, apiextensionsv1.ConditionFalse, reason, conflict)
		if !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
			setCondition(c, crd, apiextensionsv1.Established, apiextensionsv1.ConditionFalse, "NotAccepted", "not all names are accepted")
		}
	}
	if apiequality.Semantic.DeepEqual(crd.Status, stored.Status) {
		return nil
	}
	if err := c.UpdateStatus(crd); err != nil {
		return err
	}
	if conflict != "" {
		c.Fail("AcceptNames", "Could not accept the names of %s: %s.", key, conflict)
	} else {
		c.Say("Establish", "Accepted the names of %s, so the API server now serves the kind %s.", key, crd.Spec.Names.Kind)
	}
	return nil
}

// acceptNames takes over each wanted name that no other definition of the group has, and reports the last conflict.
func acceptNames(c *control.Context, crd *definition) (reason, message string) {
	var resources, kinds []string
	for _, other := range store.List[*definition](c.Store, "") {
		if names := other.Status.AcceptedNames; other.Spec.Group == crd.Spec.Group && other.Name != crd.Name {
			resources = slices.Concat(resources, names.ShortNames, []string{names.Plural, names.Singular})
			kinds = append(kinds, names.Kind, names.ListKind)
		}
	}
	free := func(taken []string, conflictReason string, names ...string) bool {
		i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(taken, name) })
		if i >= 0 {
			reason, message = conflictReason, fmt.Sprintf("%q is already in use", names[i])
		}
		return i < 0
	}
	wanted, accepted := crd.Spec.Names, &crd.Status.AcceptedNames
	if free(resources, "PluralConflict", wanted.Plural) {
		accepted.Plural = wanted.Plural
	}
	if free(resources, "SingularConflict", wanted.Singular) {
		accepted.Singular = wanted.Singular
	}
	if free(resources, "ShortNamesConflict", wanted.ShortNames...) {
		accepted.ShortNames = wanted.ShortNames
	}
	if free(kinds, "KindConflict", wanted.Kind) {
		accepted.Kind = wanted.Kind
	}
	if free(kinds, "ListKindConflict", wanted.ListKind) {
		accepted.ListKind = wanted.ListKind
	}
	accepted.Categories = wanted.Categories
	return reason, message
}

// finalize deletes a definition's objects and, in a later step when none is left, lets it go.
func finalize(c *control.Context, crd *definition) error {
	if !apihelpers.CRDHasFinalizer(crd, apiextensionsv1.CustomResourceCleanupFinalizer) {
		return nil
	}
	kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Status.AcceptedNames.Kind}
	var objects []*store.Entry
	if resource, served := kinds.ByKind(c.Store, kind); served && resource.Definition != nil {
		objects = slices.Collect(c.Store.Range(kind, ""))
	}
	if len(objects) == 0 {
		apihelpers.CRDRemoveFinalizer(crd, apiextensionsv1.CustomResourceCleanupFinalizer)
		c.Say("RemoveFinalizer", "Let %s go, because no %s is left.", store.KeyOf(crd), cmp.Or(kind.Kind, "object"))
		return c.Merge(store.KeyOf(crd), map[string]any{"metadata": map[string]any{"finalizers": crd.Finalizers}})
	}
	objects = slices.DeleteFunc(objects, func(entry *store.Entry) bool { return entry.Object.GetDeletionTimestamp() != nil })
	for _, entry := range objects {
		if err := c.Delete(entry.Key, metav1.DeleteOptions{}); err != nil {
			return err
		}
	}
	if len(objects) > 0 {
		c.Say("DeleteContents", "Deleted %s, because their definition is being deleted.", control.Plural(len(objects), kind.Kind+" object"))
	}
	if !setCondition(c, crd, apiextensionsv1.Terminating, apiextensionsv1.ConditionTrue, "InstanceDeletionInProgress", "CustomResource deletion is in progress") {
		return nil
	}
	return c.UpdateStatus(crd)
}

func setCondition(c *control.Context, crd *definition, conditionType apiextensionsv1.CustomResourceDefinitionConditionType,
	status apiextensionsv1.ConditionStatus, reason, message string,
) (changed bool) {
	wanted := apiextensionsv1.CustomResourceDefinitionCondition{
		Type: conditionType, Status: status, Reason: reason, Message: message, LastTransitionTime: c.Timestamp(),
	}
	old := apihelpers.FindCRDCondition(crd, conditionType)
	if old == nil {
		crd.Status.Conditions = append(crd.Status.Conditions, wanted)
		return true
	}
	if old.Status == status {
		wanted.LastTransitionTime = old.LastTransitionTime
	}
	changed, *old = *old != wanted, wanted
	return changed
}
