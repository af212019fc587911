package registry

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/metrics/pkg/apis/metrics"
	metricsinstall "k8s.io/metrics/pkg/apis/metrics/install"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

func init() { metricsinstall.Install(legacyscheme.Scheme) }

// resourceMetrics builds metrics.k8s.io, which elsewhere metrics-server adds. Nothing of it is stored.
func resourceMetrics(enabled, generic.RESTOptionsGetter) (server.APIGroupInfo, error) {
	info := server.NewDefaultAPIGroupInfo(metrics.GroupName, legacyscheme.Scheme, legacyscheme.ParameterCodec, legacyscheme.Codecs)
	for _, version := range info.PrioritizedVersions {
		info.VersionedResourcesStorageMap[version.Version] = map[string]rest.Storage{"nodes": nodeMetrics{}, "pods": podMetrics{}}
	}
	return info, nil
}

type nodeMetrics struct{ readings }

func (nodeMetrics) New() runtime.Object     { return &metrics.NodeMetrics{} }
func (nodeMetrics) NewList() runtime.Object { return &metrics.NodeMetricsList{} }
func (nodeMetrics) NamespaceScoped() bool   { return false }

func (nodeMetrics) Get(ctx context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	cluster := exchange.From(ctx)
	node := store.Get[*corev1.Node](cluster.Store, "", name)
	if node == nil {
		return nil, apierrors.NewNotFound(corev1.Resource("node"), name)
	}
	if reading := cluster.Meter.Node(node); reading != nil {
		return reading, nil
	}
	return nil, apierrors.NewNotFound(metrics.Resource("nodemetrics"), name)
}

func (nodeMetrics) List(ctx context.Context, options *metainternalversion.ListOptions) (runtime.Object, error) {
	return &metrics.NodeMetricsList{Items: measure(ctx, options, exchange.From(ctx).Meter.Node)}, nil
}

type podMetrics struct{ readings }

func (podMetrics) New() runtime.Object     { return &metrics.PodMetrics{} }
func (podMetrics) NewList() runtime.Object { return &metrics.PodMetricsList{} }
func (podMetrics) NamespaceScoped() bool   { return true }

func (podMetrics) Get(ctx context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	cluster, namespace := exchange.From(ctx), request.NamespaceValue(ctx)
	pod := store.Get[*corev1.Pod](cluster.Store, namespace, name)
	if pod == nil {
		return nil, apierrors.NewNotFound(corev1.Resource("pod"), name)
	}
	if reading := cluster.Meter.Pod(pod); reading != nil {
		return reading, nil
	}
	return nil, apierrors.NewNotFound(metrics.Resource("podmetrics"), namespace+"/"+name)
}

func (podMetrics) List(ctx context.Context, options *metainternalversion.ListOptions) (runtime.Object, error) {
	return &metrics.PodMetricsList{Items: measure(ctx, options, exchange.From(ctx).Meter.Pod)}, nil
}

// measure returns a reading for each selected object that has one.
func measure[T store.Object, R any](ctx context.Context, options *metainternalversion.ListOptions, read func(T) *R) []R {
	all := []R{}
	for _, object := range store.List[T](exchange.From(ctx).Store, request.NamespaceValue(ctx)) {
		named := generic.ObjectMetaFieldsSet(&metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName()}, true)
		if options.LabelSelector != nil && !options.LabelSelector.Matches(labels.Set(object.GetLabels())) ||
			options.FieldSelector != nil && !options.FieldSelector.Matches(named) {
			continue
		}
		if reading := read(object); reading != nil {
			all = append(all, *reading)
		}
	}
	return all
}

// readings is what the two resources have in common.
type readings struct{}

func (readings) Destroy() {}

// GetSingularName is empty so that "pod" and "node" name only the real things.
func (readings) GetSingularName() string { return "" }

func (readings) ConvertToTable(_ context.Context, object, _ runtime.Object) (*metav1.Table, error) {
	table := &metav1.Table{ColumnDefinitions: []metav1.TableColumnDefinition{
		{Name: "Name", Type: "string", Format: "name"},
		{Name: "cpu", Type: "string", Format: "quantity"},
		{Name: "memory", Type: "string", Format: "quantity"},
		{Name: "Window", Type: "string", Format: "duration"},
	}}
	addRow := func(item runtime.Object) error {
		var name string
		var used corev1.ResourceList
		var window metav1.Duration
		switch reading := item.(type) {
		case *metrics.NodeMetrics:
			name, used, window = reading.Name, reading.Usage, reading.Window
		case *metrics.PodMetrics:
			name, window = reading.Name, reading.Window
			for _, container := range reading.Containers {
				used = quota.Add(used, container.Usage)
			}
		}
		cells := []any{name, used.Cpu().String(), used.Memory().String(), window.Duration.String()}
		table.Rows = append(table.Rows, metav1.TableRow{Cells: cells, Object: runtime.RawExtension{Object: item}})
		return nil
	}
	if meta.IsListType(object) {
		return table, meta.EachListItem(object, addRow)
	}
	return table, addRow(object)
}
