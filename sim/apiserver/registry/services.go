package registry

import (
	"context"
	"net"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	api "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/registry/core/service"
	"k8s.io/kubernetes/pkg/registry/core/service/allocator"
	"k8s.io/kubernetes/pkg/registry/core/service/ipallocator"
	"k8s.io/kubernetes/pkg/registry/core/service/portallocator"
	servicestore "k8s.io/kubernetes/pkg/registry/core/service/storage"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/random"
	"glassplane/sim/store"
)

// ServiceCIDR is where cluster IPs come from.
const ServiceCIDR = "10.96.0.0/16"

var (
	serviceRange  = netip.MustParsePrefix(ServiceCIDR)
	nodePortRange = utilnet.PortRange{Base: 30000, Size: 2768}
)

// newServices returns upstream's Service storage with allocators that know one cluster's Services.
// The Services are the only record of what is taken, so copying a cluster copies no allocator.
func newServices(options generic.RESTOptionsGetter, ex *exchange.Exchange) (*servicestore.REST, *servicestore.StatusREST, *service.ProxyREST, error) {
	addresses, ports := &offsets{taken: map[int]bool{}}, &offsets{taken: map[int]bool{}}
	if ex != nil {
		addresses.rand, ports.rand = ex.Rand, ex.Rand
		for _, existing := range store.List[*corev1.Service](ex.Store, "") {
			if ip, err := netip.ParseAddr(existing.Spec.ClusterIP); err == nil && ip.Is4() {
				addresses.taken[int(ip.As4()[2])<<8+int(ip.As4()[3])-1] = true
			}
			ports.taken[int(existing.Spec.HealthCheckNodePort)-nodePortRange.Base] = true
			for _, port := range existing.Spec.Ports {
				ports.taken[int(port.NodePort)-nodePortRange.Base] = true
			}
		}
	}
	_, cidr, _ := net.ParseCIDR(ServiceCIDR)
	ipRange, err := ipallocator.New(cidr, addresses.sized)
	if err != nil {
		return nil, nil, nil, err
	}
	portRange, err := portallocator.New(nodePortRange, ports.sized)
	if err != nil {
		return nil, nil, nil, err
	}
	families := map[api.IPFamily]ipallocator.Interface{api.IPv4Protocol: clusterIPs{ipRange}}
	return servicestore.NewREST(options, api.IPv4Protocol, families, portRange, nil, nil, nil)
}

// clusterIPs words its refusals as the ServiceCIDR allocator does. Its state lasts for one
// request, so a dry run can use it as it is.
type clusterIPs struct{ *ipallocator.Range }

func (c clusterIPs) DryRun() ipallocator.Interface { return c }

func (c clusterIPs) Allocate(ip net.IP) error {
	if address, ok := netip.AddrFromSlice(ip.To4()); !ok || !serviceRange.Contains(address) {
		return ipallocator.ErrMismatchedNetwork
	}
	return c.Range.Allocate(ip)
}

// offsets is a set of numbers from which free ones are drawn with the cluster's own randomness.
type offsets struct {
	allocator.Interface
	rand  *random.Source
	taken map[int]bool
	// The lowest numbers are kept for those who ask for them, and are drawn last.
	size, reserved int
}

func (o *offsets) sized(size int, _ string, reserved int) (allocator.Interface, error) {
	o.size, o.reserved = size, reserved
	return o, nil
}

func (o *offsets) Allocate(n int) (bool, error) {
	free := !o.taken[n]
	o.taken[n] = true
	return free, nil
}

func (o *offsets) AllocateNext() (int, bool, error) {
	open := o.size - o.reserved
	start := o.rand.IntN(open)
	for i := range o.size {
		n := o.reserved + (start+i)%open
		if i >= open {
			n = i - open
		}
		if free, _ := o.Allocate(n); free {
			return n, true, nil
		}
	}
	return 0, false, nil
}

// Release does nothing: what is free is worked out anew for each request.
func (o *offsets) Release(int) error { return nil }
func (o *offsets) Has(n int) bool    { return o.taken[n] }
func (o *offsets) Free() int         { return o.size - len(o.taken) }

// clusterServices sends each write to storage that is bound to the request's cluster.
type clusterServices struct {
	*servicestore.REST
	options generic.RESTOptionsGetter
}

func (s clusterServices) Create(ctx context.Context, object runtime.Object, validate rest.ValidateObjectFunc, options *metav1.CreateOptions) (runtime.Object, error) {
	bound, _, _, err := newServices(s.options, exchange.From(ctx))
	if err != nil {
		return nil, err
	}
	defer recordAddresses(ctx)
	return bound.Create(ctx, object, validate, options)
}

func (s clusterServices) Update(ctx context.Context, name string, update rest.UpdatedObjectInfo, validateCreate rest.ValidateObjectFunc,
	validateUpdate rest.ValidateObjectUpdateFunc, allowCreate bool, options *metav1.UpdateOptions,
) (runtime.Object, bool, error) {
	bound, _, _, err := newServices(s.options, exchange.From(ctx))
	if err != nil {
		return nil, false, err
	}
	defer recordAddresses(ctx)
	return bound.Update(ctx, name, update, validateCreate, validateUpdate, allowCreate, options)
}

func (s clusterServices) Delete(ctx context.Context, name string, validate rest.ValidateObjectFunc, options *metav1.DeleteOptions) (runtime.Object, bool, error) {
	defer recordAddresses(ctx)
	return s.REST.Delete(ctx, name, validate, options)
}

func (s clusterServices) DeleteCollection(ctx context.Context, validate rest.ValidateObjectFunc, options *metav1.DeleteOptions, list *metainternalversion.ListOptions) (runtime.Object, error) {
	defer recordAddresses(ctx)
	return s.REST.DeleteCollection(ctx, validate, options, list)
}

// recordAddresses keeps one IPAddress object for each cluster IP. What fails is tried again
// at the next write of a Service, as upstream's repair loop would.
func recordAddresses(ctx context.Context) {
	ex := exchange.From(ctx)
	services := store.List[*corev1.Service](ex.Store, "")
	for _, address := range store.List[*networkingv1.IPAddress](ex.Store, "") {
		used := slices.ContainsFunc(services, func(s *corev1.Service) bool { return s.Spec.ClusterIP == address.Name })
		if !used && address.Labels[networkingv1.LabelManagedBy] == ipallocator.ControllerName {
			_ = ex.Loopback.Delete(store.KeyOf(address), metav1.DeleteOptions{})
		}
	}
	for _, s := range services {
		if _, err := netip.ParseAddr(s.Spec.ClusterIP); err != nil || store.Get[*networkingv1.IPAddress](ex.Store, "", s.Spec.ClusterIP) != nil {
			continue
		}
		labels := map[string]string{networkingv1.LabelIPAddressFamily: "IPv4", networkingv1.LabelManagedBy: ipallocator.ControllerName}
		_ = ex.Loopback.Create(&networkingv1.IPAddress{
			ObjectMeta: metav1.ObjectMeta{Name: s.Spec.ClusterIP, Labels: labels},
			Spec:       networkingv1.IPAddressSpec{ParentRef: &networkingv1.ParentReference{Resource: "services", Namespace: s.Namespace, Name: s.Name}},
		})
	}
}
