package autoscaler

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/metrics/pkg/apis/metrics"

	"glassplane/sim/control"
	"glassplane/sim/meter"
)

// The controller manager's defaults.
const (
	defaultTolerance = 0.1
	// For this long after a pod starts, its CPU counts only if it was measured while ready.
	cpuInitialization = 5 * time.Minute
	// A pod that turned unready within this long of starting has never been ready.
	initialReadinessDelay = 30 * time.Second
)

// gauge is a resource of whole pods, or of one container in each, and the level to hold it at.
type gauge struct {
	resource  corev1.ResourceName
	container string
	target    autoscalingv2.MetricTarget
}

// tally sums a group of pods, in thousandths of the resource's unit.
type tally struct{ pods, used, requested int64 }

func (t tally) plus(other tally) tally {
	return tally{t.pods + other.pods, t.used + other.used, t.requested + other.requested}
}

// census sorts a workload's pods by whether their use can be believed.
type census struct{ measured, unready, unmeasured tally }

func (g gauge) relative() bool { return g.target.AverageValue == nil }

// level is a group's use in the terms of goal: a percentage of its requests, or the mean per pod.
func (g gauge) level(t tally) int64 {
	if g.relative() {
		return t.used * 100 / max(t.requested, 1)
	}
	return t.used / t.pods
}

func (g gauge) goal() int64 {
	if g.relative() {
		return int64(*g.target.AverageUtilization)
	}
	return max(g.target.AverageValue.MilliValue(), 1)
}

func (g gauge) ratio(t tally) float64 { return float64(g.level(t)) / float64(g.goal()) }

func (g gauge) quantity(thousandths int64) *resource.Quantity {
	if g.resource == corev1.ResourceMemory {
		return resource.NewMilliQuantity(thousandths, resource.BinarySI)
	}
	return resource.NewMilliQuantity(thousandths, resource.DecimalSI)
}

// measure follows https://kubernetes.io/docs/concepts/workloads/autoscaling/horizontal-pod-autoscale/#algorithm-details.
func (p *pass) measure(g gauge, pods []*corev1.Pod, current int32) (wish, autoscalingv2.MetricValueStatus, error) {
	var value autoscalingv2.MetricValueStatus
	counted, err := p.count(g, pods)
	if err != nil && g.relative() {
		return wish{}, value, fmt.Errorf("failed to get %s utilization: %w", g.resource, err)
	} else if err != nil {
		return wish{}, value, fmt.Errorf("failed to get %s usage: %w", g.resource, err)
	}
	value.AverageValue = g.quantity(counted.measured.used / counted.measured.pods)
	if g.relative() {
		value.AverageUtilization = new(clamp(float64(g.level(counted.measured))))
	}
	result := g.describe(counted.measured)

	// Pods of unknown use are assumed to argue against the change.
	all, ratio := counted.measured, g.ratio(counted.measured)
	if ratio > 1 {
		all = all.plus(counted.unready).plus(counted.unmeasured)
	} else if busy := counted.unmeasured; ratio < 1 {
		if busy.used = busy.pods * g.goal(); g.relative() {
			busy.used = busy.requested * max(100, g.goal()) / 100
		}
		all = all.plus(busy)
	}
	cautious, guessed := g.ratio(all), all.pods-counted.measured.pods
	result.replicas = clamp(math.Ceil(cautious * float64(all.pods)))
	result.working = fmt.Sprintf("%s at %.2f times the target: that rounds up to %d.", control.Plural(all.pods, "pod"), cautious, result.replicas)
	if guessed > 0 {
		result.working += fmt.Sprintf(" The use of %d of them is not known yet, and was assumed to speak against the change.", guessed)
	}
	overturned := ratio > 1 && (cautious < 1 || result.replicas < current) || ratio < 1 && (cautious > 1 || result.replicas > current)
	if p.tolerates(cautious) || guessed > 0 && overturned {
		result.replicas = current
	}
	return result, value, nil
}

func clamp(number float64) int32 { return int32(min(max(number, 0), math.MaxInt32)) }

func (p *pass) tolerates(ratio float64) bool {
	tolerance := defaultTolerance
	if rules := p.rules(ratio > 1); rules != nil && rules.Tolerance != nil {
		tolerance = rules.Tolerance.AsApproximateFloat64()
	}
	return 1-tolerance <= ratio && ratio <= 1+tolerance
}

func (g gauge) describe(measured tally) wish {
	who, what, metric := "its pods", string(g.resource), string(g.resource)
	if g.resource == corev1.ResourceCPU {
		what = "CPU"
	}
	if g.container != "" {
		who, metric = "its "+g.container+" containers", metric+" container"
	}
	if g.relative() {
		return wish{
			metric:   metric + " resource utilization (percentage of request)",
			evidence: fmt.Sprintf("%s use %d%% of the %s they request and the target is %d%%", who, g.level(measured), what, g.goal()),
		}
	}
	mean := g.level(measured)
	if g.resource == corev1.ResourceMemory {
		mean -= mean % (1000 << 20) // Whole mebibytes read better.
	}
	return wish{
		metric:   string(g.resource) + " resource",
		evidence: fmt.Sprintf("%s use %s of %s each and the target is %s", who, g.quantity(mean), what, g.target.AverageValue),
	}
}

func (p *pass) count(g gauge, pods []*corev1.Pod) (census, error) {
	source := meter.Meter{Store: p.Store, Runtime: p.Runtime, Reachable: func(node string) bool {
		_, stopped := p.StoppedSince(control.NodeProcess(node))
		return p.HasMachine(node) && !stopped
	}}
	var counted census
	var anyReading bool
	var unrequested error
	for _, pod := range pods {
		one := tally{pods: 1}
		if g.relative() && unrequested == nil {
			one.requested, unrequested = g.request(pod)
		}
		reading := source.Pod(pod)
		anyReading = anyReading || reading != nil
		switch used, known := g.use(reading); {
		case pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed:
		case pod.Status.Phase == corev1.PodPending, known && g.resource == corev1.ResourceCPU && warmingUp(pod, p.Now()):
			counted.unready = counted.unready.plus(one)
		case !known:
			counted.unmeasured = counted.unmeasured.plus(one)
		default:
			one.used = used
			counted.measured = counted.measured.plus(one)
		}
	}
	switch {
	case !anyReading:
		return counted, fmt.Errorf("unable to get metrics for resource %s: %w", g.resource, errNoMetrics)
	case counted.measured.pods == 0:
		return counted, errUnready
	case unrequested == nil && g.relative() && counted.measured.requested == 0:
		return counted, errors.New("no metrics returned matched known pods")
	}
	return counted, unrequested
}

func (g gauge) use(reading *metrics.PodMetrics) (used int64, known bool) {
	if reading == nil {
		return 0, false
	}
	for _, container := range reading.Containers {
		if amount, measured := container.Usage[g.resource]; measured && (g.container == "" || g.container == container.Name) {
			used, known = used+amount.MilliValue(), true
		}
	}
	return used, known
}

func (g gauge) request(pod *corev1.Pod) (int64, error) {
	if g.container == "" && resourcehelper.IsPodLevelRequestsSet(pod) {
		amount, set := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})[g.resource]
		if !set {
			return 0, fmt.Errorf("missing pod-level request for %s in Pod %s", g.resource, pod.Name)
		}
		return amount.MilliValue(), nil
	}
	sidecars := slices.DeleteFunc(slices.Clone(pod.Spec.InitContainers), func(c corev1.Container) bool { return !podutil.IsRestartableInitContainer(&c) })
	counted := slices.DeleteFunc(slices.Concat(pod.Spec.Containers, sidecars), func(c corev1.Container) bool { return g.container != "" && c.Name != g.container })
	if len(counted) == 0 {
		return 0, fmt.Errorf("container %s not found in Pod %s", g.container, pod.Name)
	}
	var total int64
	for _, container := range counted {
		amount, set := container.Resources.Requests[g.resource]
		if !set {
			return 0, fmt.Errorf("%w for %s in container %s of Pod %s", errMissingRequest, g.resource, container.Name, pod.Name)
		}
		total += amount.MilliValue()
	}
	return total, nil
}

// warmingUp reports whether a pod's CPU use may still be that of starting, and not of its work.
func warmingUp(pod *corev1.Pod, now time.Time) bool {
	ready, started := podutil.GetPodReadyCondition(pod.Status), pod.Status.StartTime
	if ready == nil || started == nil {
		return true
	}
	unready, changed := ready.Status == corev1.ConditionFalse, ready.LastTransitionTime.Time
	if now.Sub(started.Time) < cpuInitialization {
		return unready || now.Sub(changed) < meter.Window
	}
	return unready && changed.Sub(started.Time) < initialReadinessDelay
}
