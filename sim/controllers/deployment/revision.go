package deployment

import (
	"context"
	"fmt"
	"sort"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/deployment/util"
	labelsutil "k8s.io/kubernetes/pkg/util/labels"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// revisionHistoryChars bounds the annotation that lists a ReplicaSet's earlier revision numbers.
const revisionHistoryChars = 2000

// quiet is for upstream's functions that log a malformed annotation.
var quiet klog.Logger

// annotate gives a ReplicaSet the Deployment's annotations and the highest revision, and reports whether that changed it.
func (r *rollout) annotate(rs *appsv1.ReplicaSet, exists bool) bool {
	next := strconv.FormatInt(util.MaxRevision(quiet, r.oldRSs)+1, 10)
	return util.SetNewReplicaSetAnnotations(klog.NewContext(context.Background(), quiet), r.d, rs, next, exists, revisionHistoryChars)
}

// syncRevision makes the ReplicaSet that has the current template the latest revision. That is all
// there is to a rollback: kubectl puts an old template back, and its ReplicaSet is the new one again.
func (r *rollout) syncRevision() error {
	rs := r.newRS
	if rs == nil {
		return nil
	}
	was := rs.Annotations[util.RevisionAnnotation]
	if r.annotate(rs, true) || rs.Spec.MinReadySeconds != r.d.Spec.MinReadySeconds {
		rs.Spec.MinReadySeconds = r.d.Spec.MinReadySeconds
		if err := r.c.Update(rs); err != nil {
			return err
		}
		if now := rs.Annotations[util.RevisionAnnotation]; now != was {
			r.c.Say("ReuseReplicaSet", "Made ReplicaSet %s revision %s, because it already has the pod template that Deployment %s asks for.", rs.Name, now, r.d.Name)
		} else {
			r.c.Mention("UpdateReplicaSet", "Copied the annotations and minReadySeconds of Deployment %s to ReplicaSet %s.", r.d.Name, rs.Name)
		}
	}
	util.SetDeploymentRevision(r.d, rs.Annotations[util.RevisionAnnotation])
	if r.progress() == nil {
		r.setProgress(corev1.ConditionTrue, util.FoundNewRSReason, fmt.Sprintf("Found new replica set %q", rs.Name))
	}
	return nil
}

// createReplicaSet starts a revision, with as many replicas as the strategy allows.
func (r *rollout) createReplicaSet() error {
	if !workload.MayCreate(r.c) {
		return nil
	}
	rs := replicaSetFor(r.d)
	size, err := util.NewRSNewReplicas(r.d, r.oldRSs, rs)
	if err != nil {
		return err
	}
	rs.Spec.Replicas = &size
	r.annotate(rs, false)

	name := rs.Name
	if err := r.c.Create(rs); err != nil {
		return r.createFailed(name, err)
	}
	r.newRS = rs
	revision := rs.Annotations[util.RevisionAnnotation]
	util.SetDeploymentRevision(r.d, revision)
	r.setProgress(corev1.ConditionTrue, util.NewReplicaSetReason, fmt.Sprintf("Created new replica set %q", name))
	if size > 0 {
		r.c.Event(r.d, corev1.EventTypeNormal, "ScalingReplicaSet", "Scaled up replica set %s from 0 to %d", name, size)
	}

	because := fmt.Sprintf("Deployment %s had none", r.d.Name)
	if len(r.oldRSs) > 0 {
		because = fmt.Sprintf("the pod template of Deployment %s changed", r.d.Name)
	}
	r.c.Say("CreateReplicaSet", "Created ReplicaSet %s with %s, because %s.", name, control.Plural(size, "replica"), because)
	r.c.Note("It is revision %s. Its name ends in a hash of the pod template.", revision)
	if size < r.replicas {
		r.c.Note("It starts small, because maxSurge allows only %s in all.", control.Plural(r.ceiling(), "pod"))
	}
	return nil
}

func (r *rollout) createFailed(name string, err error) error {
	if apierrors.IsAlreadyExists(err) {
		// The count goes into the hash, so the next try has another name.
		r.d.Status.CollisionCount = new(ptr.Deref(r.d.Status.CollisionCount, 0) + 1)
		r.c.Fail("CreateReplicaSet", "Could not create ReplicaSet %s, because another has that name; raised the collision count to get a new hash.", name)
		return err
	}
	r.c.Fail("CreateReplicaSet", "Could not create ReplicaSet %s: %v.", name, err)
	if !workload.NamespaceIsEnding(err) {
		message := fmt.Sprintf("Failed to create new replica set %q: %v", name, err)
		r.setProgress(corev1.ConditionFalse, util.FailedRSCreateReason, message)
		r.c.Event(r.d, corev1.EventTypeWarning, util.FailedRSCreateReason, "%s", message)
	}
	return err
}

// replicaSetFor returns an empty ReplicaSet for the current template. The hash in its selector
// keeps its pods apart from those of other revisions.
func replicaSetFor(d *appsv1.Deployment) *appsv1.ReplicaSet {
	hash := controller.ComputeHash(&d.Spec.Template, d.Status.CollisionCount)
	template := d.Spec.Template.DeepCopy()
	template.Labels = labelsutil.CloneAndAddLabel(template.Labels, appsv1.DefaultDeploymentUniqueLabelKey, hash)
	prefix := d.Name[:min(len(d.Name), validation.DNS1123SubdomainMaxLength-len(hash)-1)]
	return &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: d.Namespace, Name: prefix + "-" + hash, Labels: template.Labels,
			OwnerReferences: []metav1.OwnerReference{*workload.ControllerRef(d)},
		},
		Spec: appsv1.ReplicaSetSpec{
			Replicas: new(int32), MinReadySeconds: d.Spec.MinReadySeconds, Template: *template,
			Selector: labelsutil.CloneSelectorAndAddLabel(d.Spec.Selector, appsv1.DefaultDeploymentUniqueLabelKey, hash),
		},
	}
}

// trimHistory deletes the empty ReplicaSets that are older than revisionHistoryLimit allows.
func (r *rollout) trimHistory() error {
	if !util.HasRevisionHistoryLimit(r.d) {
		return nil
	}
	limit := int(*r.d.Spec.RevisionHistoryLimit)
	history := controller.FilterReplicaSets(r.oldRSs, func(rs *appsv1.ReplicaSet) bool { return rs.DeletionTimestamp == nil })
	sort.Sort(util.ReplicaSetsByRevision(history))
	for _, rs := range history[:max(len(history)-limit, 0)] {
		if *rs.Spec.Replicas > 0 || rs.Status.Replicas > 0 || rs.Status.ObservedGeneration < rs.Generation {
			continue
		}
		if err := r.c.Delete(store.KeyOf(rs), metav1.DeleteOptions{}); err != nil {
			return err
		}
		r.c.Say("DeleteReplicaSet", "Deleted empty ReplicaSet %s, because revisionHistoryLimit keeps only %s.", rs.Name, control.Plural(limit, "old revision"))
	}
	return nil
}
