package autoscaler

import (
	"errors"
	"fmt"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// The failures that get a word of explanation, in Kubernetes' wording.
var (
	errNoMetrics      = errors.New("no metrics returned from resource metrics API")
	errUnready        = errors.New("did not receive metrics for targeted pods (pods might be unready)")
	errMissingRequest = errors.New("missing request")
	errNoCustomAPI    = errors.New("unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered")
	errNoExternalAPI  = errors.New("unable to fetch metrics from external metrics API: the server could not find the requested resource")
)

// wish is the number of replicas that one metric asks for.
type wish struct {
	replicas int32
	// metric is its name in conditions and events.
	metric string
	// evidence is a clause that compares use with the target, and working shows the arithmetic.
	evidence, working string
}

// consult returns the largest wish of the metrics. While one of them fails, the others may only scale up.
func (p *pass) consult(scale *autoscalingv1.Scale) (wish, error) {
	pods, err := p.selectPods(scale.Status.Selector)
	if err != nil {
		return wish{}, err
	}
	specs := p.hpa.Spec.Metrics
	p.hpa.Status.CurrentMetrics = make([]autoscalingv2.MetricStatus, len(specs))
	largest := wish{replicas: -1}
	var failures []error
	for i, spec := range specs {
		next, err := p.read(spec, pods, scale.Spec.Replicas, &p.hpa.Status.CurrentMetrics[i])
		if err == nil {
			if next.replicas > largest.replicas {
				largest = next
			}
			continue
		}
		reason := fmt.Sprintf("FailedGet%sMetric", spec.Type)
		p.warn(reason, err)
		if len(failures) == 0 {
			p.set(autoscalingv2.ScalingActive, false, reason, "the HPA was unable to compute the replica count: "+err.Error())
		}
		failures = append(failures, fmt.Errorf("failed to get %s metric value: %w", subject(spec), err))
	}
	if len(failures) > 0 && largest.replicas < scale.Spec.Replicas {
		return wish{}, fmt.Errorf("invalid metrics (%d invalid out of %d), first error is: %w", len(failures), len(specs), failures[0])
	}
	p.set(autoscalingv2.ScalingActive, true, "ValidMetricFound", "the HPA was able to successfully calculate a replica count from "+largest.metric)
	return largest, nil
}

// read evaluates one metric and fills in its status. Only CPU and memory have a source here.
func (p *pass) read(spec autoscalingv2.MetricSpec, pods []*corev1.Pod, current int32, status *autoscalingv2.MetricStatus) (wish, error) {
	switch spec.Type {
	case autoscalingv2.ResourceMetricSourceType:
		result, value, err := p.measure(gauge{spec.Resource.Name, "", spec.Resource.Target}, pods, current)
		if err == nil {
			status.Type, status.Resource = spec.Type, &autoscalingv2.ResourceMetricStatus{Name: spec.Resource.Name, Current: value}
		}
		return result, err
	case autoscalingv2.ContainerResourceMetricSourceType:
		source := spec.ContainerResource
		result, value, err := p.measure(gauge{source.Name, source.Container, source.Target}, pods, current)
		if err == nil {
			status.Type = spec.Type
			status.ContainerResource = &autoscalingv2.ContainerResourceMetricStatus{Name: source.Name, Container: source.Container, Current: value}
		}
		return result, err
	case autoscalingv2.PodsMetricSourceType:
		return wish{}, fmt.Errorf("unable to get metric %s: %w", spec.Pods.Metric.Name, errNoCustomAPI)
	case autoscalingv2.ObjectMetricSourceType:
		object := spec.Object.DescribedObject
		return wish{}, fmt.Errorf("unable to get metric %s on %s %s/%s: %w", spec.Object.Metric.Name, object.Kind, p.hpa.Namespace, object.Name, errNoCustomAPI)
	default:
		metric := spec.External.Metric
		return wish{}, fmt.Errorf("unable to get external metric %s/%s/%+v: %w (get %[2]s.external.metrics.k8s.io)",
			p.hpa.Namespace, metric.Name, metric.Selector, errNoExternalAPI)
	}
}

func subject(spec autoscalingv2.MetricSpec) string {
	switch spec.Type {
	case autoscalingv2.ResourceMetricSourceType:
		return string(spec.Resource.Name) + " resource"
	case autoscalingv2.ContainerResourceMetricSourceType:
		return spec.ContainerResource.Container + " container"
	case autoscalingv2.PodsMetricSourceType:
		return "pods"
	case autoscalingv2.ObjectMetricSourceType:
		return "object"
	default:
		return spec.External.Metric.Name + " external"
	}
}

// selectPods returns the target's pods, unless another autoscaler has a claim on one of them.
func (p *pass) selectPods(text string) ([]*corev1.Pod, error) {
	refuse := func(reason string, err error) ([]*corev1.Pod, error) {
		p.warn(reason, err)
		p.set(autoscalingv2.ScalingActive, false, reason, err.Error())
		return nil, err
	}
	if text == "" {
		err := errors.New("selector is required")
		p.warn("SelectorRequired", err)
		p.set(autoscalingv2.ScalingActive, false, "InvalidSelector", "the HPA target's scale is missing a selector")
		return nil, err
	}
	selector, err := labels.Parse(text)
	if err != nil {
		return refuse("InvalidSelector", fmt.Errorf("couldn't convert selector into a corresponding internal selector object: %w", err))
	}
	p.past.selector = selector
	pods := slices.DeleteFunc(store.List[*corev1.Pod](p.Store, p.hpa.Namespace), func(pod *corev1.Pod) bool {
		return !selector.Matches(labels.Set(pod.Labels))
	})
	for _, other := range store.List[*autoscaler](p.Store, p.hpa.Namespace) {
		rival, _ := control.Recall[history](p.Context, store.KeyOf(other))
		if other.UID == p.hpa.UID || rival.selector == nil {
			continue
		}
		if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return rival.selector.Matches(labels.Set(pod.Labels)) }) {
			both := []string{p.hpa.Namespace + "/" + p.hpa.Name, other.Namespace + "/" + other.Name}
			return refuse("AmbiguousSelector", fmt.Errorf("pods by selector %s are controlled by more than one HPA (e.g. %v)", text, both))
		}
	}
	return pods, nil
}

// explain tells a student why the metrics gave no answer.
func (p *pass) explain(err error) string {
	why := err.Error()
	switch {
	case errors.Is(err, errNoMetrics), errors.Is(err, errUnready):
		why = "none of its pods is both ready and measured. A new pod takes about half a minute"
	case errors.Is(err, errMissingRequest):
		why = "the target is a percentage of what the pods request, and a container requests nothing. Set resources.requests on each"
	case errors.Is(err, errNoCustomAPI), errors.Is(err, errNoExternalAPI):
		why = "metrics other than CPU and memory come from an adapter, such as Prometheus', and this cluster has none"
	}
	return fmt.Sprintf("Could not tell how many replicas %s needs: %s.", p.target, why)
}
