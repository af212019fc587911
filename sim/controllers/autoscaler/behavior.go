package autoscaler

import (
	"fmt"
	"math"
	"slices"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

const (
	defaultDownWindow = 5 * time.Minute
	// periodMax is the longest period that a policy may have.
	periodMax = 30 * time.Minute
)

// history is what the controller recalls of one autoscaler. Its slices are replaced, never changed.
type history struct {
	uid      types.UID
	selector labels.Selector
	// wishes are the replicas that the metrics asked for, and changes those added or removed. Oldest first.
	wishes, changes []record
}

type record struct {
	replicas int32
	at       time.Time
}

// since returns a new slice of the records made after a time.
func since(records []record, cutoff time.Time) []record {
	return slices.DeleteFunc(slices.Clone(records), func(r record) bool { return !r.at.After(cutoff) })
}

// rules returns the behavior for one direction, or nil if the autoscaler sets none.
// If it sets any, the API server has filled in the rest.
func (p *pass) rules(up bool) *autoscalingv2.HPAScalingRules {
	switch behavior := p.hpa.Spec.Behavior; {
	case behavior == nil:
		return nil
	case up:
		return behavior.ScaleUp
	default:
		return behavior.ScaleDown
	}
}

func (p *pass) window(up bool) time.Duration {
	if rules := p.rules(up); rules != nil && rules.StabilizationWindowSeconds != nil {
		return time.Duration(*rules.StabilizationWindowSeconds) * time.Second
	}
	if up {
		return 0
	}
	return defaultDownWindow
}

// restrain returns the replicas to have now and, if they are not those wished for, a sentence
// that says why, with a space before it.
func (p *pass) restrain(current, wished int32) (int32, string) {
	steady, why := p.stabilize(current, wished)
	least, most := p.minimum(), p.hpa.Spec.MaxReplicas
	floor, ceiling := min(p.reach(current, false), current), max(p.reach(current, true), current)
	limit := func(replicas int32, reason, message, sentence string) (int32, string) {
		p.set(autoscalingv2.ScalingLimited, true, reason, "the desired replica count is "+message)
		return replicas, sentence
	}
	switch {
	case steady > ceiling && ceiling < most:
		return limit(ceiling, "ScaleUpLimit", "increasing faster than the maximum scale rate",
			fmt.Sprintf(" That calls for %d, but the autoscaler may not add pods so fast.", steady))
	case steady > most:
		return limit(most, "TooManyReplicas", "more than the maximum replica count", fmt.Sprintf(" The autoscaler's maximum is %d.", most))
	case steady < floor && floor > least:
		return limit(floor, "ScaleDownLimit", "decreasing faster than the maximum scale rate",
			fmt.Sprintf(" That calls for %d, but the autoscaler may not remove pods so fast.", max(steady, least)))
	case steady < least:
		return limit(least, "TooFewReplicas", "less than the minimum replica count", fmt.Sprintf(" The autoscaler's minimum is %d.", least))
	}
	p.set(autoscalingv2.ScalingLimited, false, "DesiredWithinRange", "the desired count is within the acceptable range")
	return steady, why
}

// stabilize records a wish, and follows it only as far as every wish in the window agrees.
func (p *pass) stabilize(current, wished int32) (steady int32, why string) {
	now, lowest, highest := p.Now(), wished, wished
	for _, earlier := range since(p.past.wishes, now.Add(-p.window(true))) {
		lowest = min(lowest, earlier.replicas)
	}
	for _, earlier := range since(p.past.wishes, now.Add(-p.window(false))) {
		highest = max(highest, earlier.replicas)
	}
	kept := since(p.past.wishes, now.Add(-max(p.window(true), p.window(false))))
	p.past.wishes = append(slices.DeleteFunc(kept, func(r record) bool { return r.replicas == wished }), record{wished, now})

	if steady = highest; p.hpa.Spec.Behavior != nil {
		steady = min(max(current, lowest), highest)
	}
	switch {
	case steady == wished:
		p.set(autoscalingv2.AbleToScale, true, "ReadyForNewScale", "recommended size matches current size")
	case steady < wished:
		p.set(autoscalingv2.AbleToScale, true, "ScaleUpStabilized", "recent recommendations were lower than current one, applying the lowest recent recommendation")
		why = fmt.Sprintf(" It adds only the pods that have been needed for %s on end.", span(p.window(true)))
	default:
		p.set(autoscalingv2.AbleToScale, true, "ScaleDownStabilized", "recent recommendations were higher than current one, applying the highest recent recommendation")
		if steady > p.minimum() {
			why = fmt.Sprintf(" In case the load returns, it follows the highest need of the last %s, which is %d.", span(p.window(false)), steady)
		}
	}
	return steady, why
}

func span(window time.Duration) string {
	if window > time.Minute && window%time.Minute == 0 {
		return fmt.Sprintf("%d minutes", window/time.Minute)
	}
	return fmt.Sprintf("%d seconds", window/time.Second)
}

// reach returns the furthest that the replicas may go in one direction at this moment.
func (p *pass) reach(current int32, up bool) int32 {
	rules := p.rules(up)
	switch {
	case rules == nil && up:
		return clamp(max(2*float64(current), 4))
	case rules == nil:
		return 0
	}
	choice := ptr.Deref(rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
	if choice == autoscalingv2.DisabledPolicySelect || len(rules.Policies) == 0 {
		return current
	}
	sign, round := -1.0, math.Floor
	if up {
		sign, round = 1, math.Ceil
	}
	var bounds []int32
	for _, policy := range rules.Policies {
		// A policy counts from the replicas at the start of its period.
		start, step := float64(current), sign*float64(policy.Value)
		for _, change := range since(p.past.changes, p.Now().Add(-time.Duration(policy.PeriodSeconds)*time.Second)) {
			start -= float64(change.replicas)
		}
		if policy.Type == autoscalingv2.PercentScalingPolicy {
			bounds = append(bounds, clamp(round(start*(1+step/100))))
		} else {
			bounds = append(bounds, clamp(start+step))
		}
	}
	if up == (choice == autoscalingv2.MaxChangePolicySelect) {
		return slices.Max(bounds)
	}
	return slices.Min(bounds)
}
