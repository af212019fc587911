package workload

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kubernetes/pkg/controller/history"
	labelsutil "k8s.io/kubernetes/pkg/util/labels"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// History is the pod templates that a StatefulSet or DaemonSet has had, each kept in a
// ControllerRevision. `kubectl rollout history` and `undo` read them.
type History struct {
	// Latest holds the template that the owner has now.
	Latest *appsv1.ControllerRevision
	// Old are the others, oldest first.
	Old []*appsv1.ControllerRevision
	// Collisions counts the names that were found taken, for the owner's status.
	Collisions *int32
}

// Naming is how a kind of owner hashes its revisions, and the label that carries the hash.
type Naming struct {
	Label string
	Hash  func(revision *appsv1.ControllerRevision, collisions *int32) string
}

// SyncHistory claims the owner's revisions, and sees to it that the highest holds the template.
func SyncHistory(c *control.Context, owner store.Object, template *corev1.PodTemplateSpec, collisions *int32, naming Naming) (History, error) {
	h := History{Collisions: collisions}
	revisions, err := Claim(c, owner, store.List[*appsv1.ControllerRevision](c.Store, owner.GetNamespace()))
	if err != nil {
		return h, err
	}
	history.SortControllerRevisions(revisions)
	wanted := &appsv1.ControllerRevision{Revision: 1}
	if wanted.Data, err = templatePatch(template); err != nil {
		return h, err
	}
	if len(revisions) > 0 {
		wanted.Revision += revisions[len(revisions)-1].Revision
	}

	for i, revision := range slices.Backward(revisions) {
		if !bytes.Equal(revision.Data.Raw, wanted.Data.Raw) {
			continue
		}
		h.Latest, h.Old = revision, slices.Delete(revisions, i, i+1)
		if i == len(h.Old) {
			return h, nil
		}
		h.Latest = revision.DeepCopy()
		h.Latest.Revision = wanted.Revision
		if err := c.Update(h.Latest); err != nil {
			return h, err
		}
		c.Say("ReuseRevision", "Made ControllerRevision %s revision %d, because %s went back to its pod template.", revision.Name, wanted.Revision, store.KeyOf(owner))
		return h, nil
	}

	h.Latest, h.Old = wanted, revisions
	return h, h.create(c, owner, template, naming)
}

// create stores Latest under the first of its names that holds no other template.
func (h *History) create(c *control.Context, owner store.Object, template *corev1.PodTemplateSpec, naming Naming) error {
	for {
		hash := naming.Hash(h.Latest, h.Collisions)
		name := history.ControllerRevisionName(owner.GetName(), hash)
		taken := store.Get[*appsv1.ControllerRevision](c.Store, owner.GetNamespace(), name)
		if taken == nil {
			h.Latest.ObjectMeta = metav1.ObjectMeta{
				Namespace: owner.GetNamespace(), Name: name, OwnerReferences: []metav1.OwnerReference{*ControllerRef(owner)},
				Labels: labelsutil.CloneAndAddLabel(template.Labels, naming.Label, hash), Annotations: maps.Clone(owner.GetAnnotations()),
			}
			break
		}
		if bytes.Equal(taken.Data.Raw, h.Latest.Data.Raw) {
			h.Latest = taken // An earlier owner of this name left it behind.
			return nil
		}
		count := int32(1)
		if h.Collisions != nil {
			count += *h.Collisions
		}
		h.Collisions = &count
	}
	if owner.GetDeletionTimestamp() != nil {
		return nil // The garbage collector would only delete it again.
	}
	if err := c.Create(h.Latest); err != nil {
		return err
	}
	c.Say("CreateRevision", "Saved the pod template of %s as revision %d.", store.KeyOf(owner), h.Latest.Revision)
	c.Note("ControllerRevision %s holds it.", h.Latest.Name)
	return nil
}

// Prune deletes revisions from the front of a list.
func Prune(c *control.Context, revisions []*appsv1.ControllerRevision, count int) error {
	for _, revision := range revisions[:min(max(count, 0), len(revisions))] {
		if revision.DeletionTimestamp != nil {
			continue
		}
		if err := c.Delete(store.KeyOf(revision), metav1.DeleteOptions{}); err != nil {
			return err
		}
		c.Say("DeleteRevision", "Deleted ControllerRevision %s, because no pod uses it and it is beyond revisionHistoryLimit.", revision.Name)
	}
	return nil
}

// revisionData is the shape of a revision: a patch that puts a template back into its owner.
type revisionData[T any] struct {
	Spec struct {
		Template T `json:"template"`
	} `json:"spec"`
}

// templatePatch goes through a map, which sorts the keys: the bytes are hashed into names, and kubectl compares them.
func templatePatch(template *corev1.PodTemplateSpec) (runtime.RawExtension, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(template)
	if err != nil {
		return runtime.RawExtension{}, err
	}
	fields["$patch"] = "replace"
	var data revisionData[map[string]any]
	data.Spec.Template = fields
	raw, err := json.Marshal(data)
	return runtime.RawExtension{Raw: raw}, err
}

// TemplateOf returns the pod template that a revision holds.
func TemplateOf(revision *appsv1.ControllerRevision) (*corev1.PodTemplateSpec, error) {
	var data revisionData[corev1.PodTemplateSpec]
	err := json.Unmarshal(revision.Data.Raw, &data)
	return &data.Spec.Template, err
}
