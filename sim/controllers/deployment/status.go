package deployment

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/kubernetes/pkg/controller/deployment/util"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
)

// countReplicas adds up the statuses of the ReplicaSets.
func (r *rollout) countReplicas() {
	all, status := r.all(), &r.d.Status
	status.ObservedGeneration = r.d.Generation
	status.Replicas = util.GetActualReplicaCountForReplicaSets(all)
	status.UpdatedReplicas = status.Replicas - util.GetActualReplicaCountForReplicaSets(r.oldRSs)
	status.ReadyReplicas = util.GetReadyReplicaCountForReplicaSets(all)
	status.AvailableReplicas = util.GetAvailableReplicaCountForReplicaSets(all)
	status.UnavailableReplicas = max(util.GetReplicaCountForReplicaSets(all)-status.AvailableReplicas, 0)
	status.TerminatingReplicas = util.GetTerminatingReplicaCountForReplicaSets(all)

	available := r.condition(appsv1.DeploymentAvailable, corev1.ConditionTrue, util.MinimumReplicasAvailable, "Deployment has minimum availability.")
	if status.AvailableReplicas < r.floor() {
		available = r.condition(appsv1.DeploymentAvailable, corev1.ConditionFalse, util.MinimumReplicasUnavailable, "Deployment does not have minimum availability.")
	}
	util.SetDeploymentCondition(status, available)
}

// markPause keeps the time spent paused from counting against the progress deadline.
func (r *rollout) markPause() {
	switch reason := r.progressReason(); {
	case reason == util.TimedOutReason || !util.HasProgressDeadline(r.d):
	case r.d.Spec.Paused && reason != util.PausedDeployReason:
		r.setProgress(corev1.ConditionUnknown, util.PausedDeployReason, "Deployment is paused")
		r.c.Say("Pause", "Marked Deployment %s as paused: it still scales, but changes to its pod template wait.", r.d.Name)
	case !r.d.Spec.Paused && reason == util.PausedDeployReason:
		r.setProgress(corev1.ConditionUnknown, util.ResumedDeployReason, "Deployment is resumed")
		r.c.Say("Resume", "Marked Deployment %s as resumed.", r.d.Name)
	}
}

// markProgress keeps the Progressing condition, which `kubectl rollout status` reads.
func (r *rollout) markProgress() {
	status, reason := &r.d.Status, r.progressReason()
	if !util.HasProgressDeadline(r.d) {
		util.RemoveDeploymentCondition(status, appsv1.DeploymentProgressing)
		return
	}
	if reason == util.NewRSAvailableReason && status.Replicas == status.UpdatedReplicas {
		return // A finished rollout stays finished, whatever becomes of its pods.
	}
	subject := fmt.Sprintf("Deployment %q", r.d.Name)
	if r.newRS != nil {
		subject = fmt.Sprintf("ReplicaSet %q", r.newRS.Name)
	}

	switch {
	case util.DeploymentComplete(r.d, status):
		r.setProgress(corev1.ConditionTrue, util.NewRSAvailableReason, subject+" has successfully progressed.")
		r.c.Say("CompleteRollout", "Marked the rollout of Deployment %s complete, because %s up to date and available.", r.d.Name, workload.Are(r.replicas, "pod"))
		return
	case util.DeploymentProgressing(r.stored, status):
		// Every advance renews the condition's time, from which the deadline is counted.
		renewed := r.condition(appsv1.DeploymentProgressing, corev1.ConditionTrue, util.ReplicaSetUpdatedReason, subject+" is progressing.")
		if old := r.progress(); old != nil && old.Status == corev1.ConditionTrue {
			renewed.LastTransitionTime = old.LastTransitionTime
		}
		util.RemoveDeploymentCondition(status, appsv1.DeploymentProgressing)
		util.SetDeploymentCondition(status, renewed)
	case reason == "" || reason == util.NewRSAvailableReason || reason == util.TimedOutReason:
		return
	}

	deadline := workload.Seconds(*r.d.Spec.ProgressDeadlineSeconds)
	if left := r.progress().LastUpdateTime.Add(deadline).Sub(r.c.Now()); left >= 0 {
		r.c.Again(left + time.Second)
		return
	}
	r.setProgress(corev1.ConditionFalse, util.TimedOutReason, subject+" has timed out progressing.")
	r.c.Fail("ExceedDeadline", "Marked the rollout of Deployment %s as failed, because it made no progress for %s.", r.d.Name, control.Plural(*r.d.Spec.ProgressDeadlineSeconds, "second"))
	r.c.Note("Nothing is rolled back: the rollout goes on if its pods become available.")
}

// markReplicaFailure shows on the Deployment why a ReplicaSet cannot create or delete pods. The new one's reason comes first.
func (r *rollout) markReplicaFailure() {
	for _, rs := range slices.Backward(r.all()) {
		for _, condition := range rs.Status.Conditions {
			if condition.Type == appsv1.ReplicaSetReplicaFailure {
				util.SetDeploymentCondition(&r.d.Status, util.ReplicaSetToDeploymentCondition(condition))
				return
			}
		}
	}
	util.RemoveDeploymentCondition(&r.d.Status, appsv1.DeploymentReplicaFailure)
}

func (r *rollout) progress() *appsv1.DeploymentCondition {
	return util.GetDeploymentCondition(r.d.Status, appsv1.DeploymentProgressing)
}

func (r *rollout) progressReason() string {
	if condition := r.progress(); condition != nil {
		return condition.Reason
	}
	return ""
}

func (r *rollout) setProgress(status corev1.ConditionStatus, reason, message string) {
	if util.HasProgressDeadline(r.d) {
		util.SetDeploymentCondition(&r.d.Status, r.condition(appsv1.DeploymentProgressing, status, reason, message))
	}
}

func (r *rollout) condition(kind appsv1.DeploymentConditionType, status corev1.ConditionStatus, reason, message string) appsv1.DeploymentCondition {
	now := r.c.Timestamp()
	return appsv1.DeploymentCondition{Type: kind, Status: status, Reason: reason, Message: message, LastUpdateTime: now, LastTransitionTime: now}
}

// updateStatus also writes the revision annotation, which the status subresource lets through without a new generation.
func (r *rollout) updateStatus() error {
	status := r.d.Status
	sameRevision := r.d.Annotations[util.RevisionAnnotation] == r.stored.Annotations[util.RevisionAnnotation]
	if sameRevision && equality.Semantic.DeepEqual(status, r.stored.Status) {
		return nil
	}
	if err := r.c.UpdateStatus(r.d); err != nil {
		return err
	}
	r.c.Mention("UpdateStatus", "Recorded that Deployment %s has %s (%d up to date, %d available)%s.",
		r.d.Name, control.Plural(status.Replicas, "pod"), status.UpdatedReplicas, status.AvailableReplicas, workload.Terminating(status.TerminatingReplicas))
	return nil
}
