// Package autoscaler is the HorizontalPodAutoscaler controller. Every 15 seconds it compares what
// a workload's pods use with a target, and sets the workload's replicas to close the gap.
package autoscaler

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"glassplane/sim/client"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

const syncPeriod = 15 * time.Second

type autoscaler = autoscalingv2.HorizontalPodAutoscaler

// Components returns the controller.
func Components() []control.Component {
	return []control.Component{{Name: "horizontal-pod-autoscaler", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	if _, is := event.Latest().(*autoscaler); is {
		if event.Old == nil || event.New == nil || event.Old.GetGeneration() != event.New.GetGeneration() {
			w.Wake(event.Key)
		}
	}
}

// pass is one look at one autoscaler.
type pass struct {
	*control.Context
	// hpa is a copy, whose status the pass fills in; stored is how it was found.
	hpa, stored *autoscaler
	target      store.Key
	past        history
	// finding says why the replicas stay as they are. It is told only if the status changes.
	finding string
	stuck   bool
}

func reconcile(c *control.Context, key store.Key) error {
	stored := store.Get[*autoscaler](c.Store, key.Namespace, key.Name)
	if stored == nil {
		c.Forget(key)
		return nil
	}
	c.Again(syncPeriod)
	ref := stored.Spec.ScaleTargetRef
	p := &pass{Context: c, hpa: stored.DeepCopy(), stored: stored}
	p.target = store.Key{Group: schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group, Kind: ref.Kind, Namespace: key.Namespace, Name: ref.Name}
	if p.past, _ = control.Recall[history](c, key); p.past.uid != stored.UID {
		p.past = history{uid: stored.UID}
	}
	p.sync()
	c.Remember(key, p.past)
	return p.report()
}

func (p *pass) sync() {
	scale, err := p.readScale()
	if err != nil {
		p.warn("FailedGetScale", err)
		p.set(autoscalingv2.AbleToScale, false, "FailedGetScale", "the HPA controller was unable to get the target's current scale: "+err.Error())
		p.finding, p.stuck = fmt.Sprintf("Could not read the replicas of %s, which autoscaler %s is meant to scale: %v.", p.target, p.hpa.Name, err), true
		return
	}
	p.set(autoscalingv2.AbleToScale, true, "SucceededGetScale", "the HPA controller was able to get the target's current scale")
	current, status := scale.Spec.Replicas, &p.hpa.Status
	status.CurrentReplicas, status.CurrentMetrics, status.ObservedGeneration = current, nil, new(p.hpa.Generation)
	if p.past.wishes == nil {
		p.past.wishes = []record{{current, p.Now()}}
	}

	switch least, most := p.minimum(), p.hpa.Spec.MaxReplicas; {
	case current == 0:
		p.set(autoscalingv2.ScalingActive, false, "ScalingDisabled", "scaling is disabled since the replica count of the target is zero")
		status.DesiredReplicas = 0
		p.finding = fmt.Sprintf("Left %s alone, because scaling a workload to 0 switches its autoscaler off.", p.target)
	case current > most:
		p.resize(scale, most, "Current number of replicas above Spec.MaxReplicas", fmt.Sprintf("the autoscaler's maximum is %d.", most))
	case current < least:
		p.resize(scale, least, "Current number of replicas below Spec.MinReplicas", fmt.Sprintf("the autoscaler's minimum is %d.", least))
	default:
		p.follow(scale)
	}
}

// follow scales the target as far towards what its metrics ask as the behavior allows.
func (p *pass) follow(scale *autoscalingv1.Scale) {
	current := scale.Spec.Replicas
	wish, err := p.consult(scale)
	if err != nil {
		p.warn("FailedComputeMetricsReplicas", err)
		p.finding, p.stuck = p.explain(err), !errors.Is(err, errNoMetrics) && !errors.Is(err, errUnready)
		return
	}
	replicas, restraint := p.restrain(current, wish.replicas)
	switch {
	case replicas > current:
		p.resize(scale, replicas, wish.metric+" above target", wish.evidence+"."+restraint)
	case replicas < current:
		p.resize(scale, replicas, "All metrics below target", wish.evidence+"."+restraint)
	default:
		p.hpa.Status.DesiredReplicas = current
		p.finding = fmt.Sprintf("Kept %s at %s: %s.%s", p.target, control.Plural(current, "replica"), wish.evidence, restraint)
	}
	if replicas != current {
		p.Note("%s", wish.working)
	}
}

func (p *pass) minimum() int32 { return ptr.Deref(p.hpa.Spec.MinReplicas, 1) }

func (p *pass) readScale() (*autoscalingv1.Scale, error) {
	scale := &autoscalingv1.Scale{}
	err := p.Client(client.Request{Method: http.MethodGet, Key: p.target, Subresource: "scale", Into: scale})
	if err != nil && p.Step.Requests[0].URL == "" { // Nothing serves the kind, so there was nowhere to ask.
		p.Step.Requests = nil
		return nil, &meta.NoKindMatchError{GroupKind: p.target.GroupKind()}
	}
	return scale, err
}

// resize writes the target's scale. The reason is for the event, and because is for the student.
func (p *pass) resize(scale *autoscalingv1.Scale, replicas int32, reason, because string) {
	from := scale.Spec.Replicas
	scale.Spec.Replicas = replicas
	if err := p.Client(client.Request{Method: http.MethodPut, Key: p.target, Subresource: "scale", Body: scale}); err != nil {
		p.warn("FailedRescale", fmt.Errorf("New size: %d; reason: %s; error: %w", replicas, reason, err)) //nolint:staticcheck // Kubernetes' wording.
		p.set(autoscalingv2.AbleToScale, false, "FailedUpdateScale", "the HPA controller was unable to update the target scale: "+err.Error())
		p.Fail("Scale", "Could not scale %s from %d to %d: %v.", p.target, from, replicas, err)
		p.Step.Minor = holds(p.stored, "FailedUpdateScale")
		return
	}
	p.Say("Scale", "Scaled %s from %d to %d, because %s", p.target, from, replicas, because)
	p.Event(p.hpa, corev1.EventTypeNormal, "SuccessfulRescale", "New size: %d; reason: %s", replicas, reason)
	p.set(autoscalingv2.AbleToScale, true, "SucceededRescale", fmt.Sprintf("the HPA controller was able to update the target scale to %d", replicas))
	p.set(autoscalingv2.ScaledToZero, false, "NotScaledToZero", "the HPA controller did not scale the workload to zero")
	p.hpa.Status.DesiredReplicas, p.hpa.Status.LastScaleTime = replicas, new(p.Timestamp())
	p.past.changes = append(since(p.past.changes, p.Now().Add(-periodMax)), record{replicas - from, p.Now()})
}

// report writes the status if it has changed.
func (p *pass) report() error {
	// A condition may be set twice in a pass. Only its last value counts as a transition.
	for i, condition := range p.stored.Status.Conditions {
		if now := &p.hpa.Status.Conditions[i]; now.Status == condition.Status {
			now.LastTransitionTime = condition.LastTransitionTime
		}
	}
	if equality.Semantic.DeepEqual(p.hpa.Status, p.stored.Status) {
		if len(p.Step.Requests) == 1 {
			p.Step.Requests = nil // Only reading the scale is not a step.
		}
		return nil
	}
	switch {
	case p.stuck && !slices.Equal(p.hpa.Status.Conditions, p.stored.Status.Conditions):
		p.Fail("Measure", "%s", p.finding)
	case p.finding != "":
		p.Mention("Measure", "%s", p.finding)
	}
	return p.UpdateStatus(p.hpa)
}

func (p *pass) warn(reason string, err error) {
	p.EventOnce(p.hpa, corev1.EventTypeWarning, reason, "%v", err)
}

func (p *pass) set(kind autoscalingv2.HorizontalPodAutoscalerConditionType, value bool, reason, message string) {
	next := autoscalingv2.HorizontalPodAutoscalerCondition{
		Type: kind, Status: corev1.ConditionFalse, Reason: reason, Message: message, LastTransitionTime: p.Timestamp(),
	}
	if value {
		next.Status = corev1.ConditionTrue
	}
	conditions := &p.hpa.Status.Conditions
	if i := slices.IndexFunc(*conditions, func(c autoscalingv2.HorizontalPodAutoscalerCondition) bool { return c.Type == kind }); i >= 0 {
		(*conditions)[i] = next
	} else {
		*conditions = append(*conditions, next)
	}
}

func holds(hpa *autoscaler, reason string) bool {
	return slices.ContainsFunc(hpa.Status.Conditions, func(c autoscalingv2.HorizontalPodAutoscalerCondition) bool { return c.Reason == reason })
}
