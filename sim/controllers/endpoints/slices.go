package endpoints

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

// portGroups are wanted endpoints, grouped by address type and ports as slices must be, but of any size.
type portGroups []*discoveryv1.EndpointSlice

func (g *portGroups) add(addressType discoveryv1.AddressType, ports []discoveryv1.EndpointPort, endpoints ...discoveryv1.Endpoint) {
	group := &discoveryv1.EndpointSlice{AddressType: addressType, Ports: ports, Endpoints: endpoints}
	for _, other := range *g {
		if sameGroup(group, other) {
			other.Endpoints = append(other.Endpoints, endpoints...)
			return
		}
	}
	*g = append(*g, group)
}

func sameGroup(a, b *discoveryv1.EndpointSlice) bool {
	return a.AddressType == b.AddressType && slices.EqualFunc(a.Ports, b.Ports, func(a, b discoveryv1.EndpointPort) bool {
		return ptr.Equal(a.Name, b.Name) && ptr.Equal(a.Port, b.Port) && ptr.Equal(a.Protocol, b.Protocol) && ptr.Equal(a.AppProtocol, b.AppProtocol)
	})
}

// identity is what stays the same about an endpoint while its conditions change.
func identity(endpoint discoveryv1.Endpoint) string {
	id := strings.Join(endpoint.Addresses, ",")
	if endpoint.TargetRef != nil {
		id += "/" + endpoint.TargetRef.Name
	}
	return id
}

// existingSlices returns the slices that one controller keeps for a Service.
func existingSlices(objects *store.Store, service store.Key, manager string) []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(store.List[*discoveryv1.EndpointSlice](objects, service.Namespace), func(slice *discoveryv1.EndpointSlice) bool {
		return slice.Labels[discoveryv1.LabelServiceName] != service.Name || slice.Labels[discoveryv1.LabelManagedBy] != manager || slice.DeletionTimestamp != nil
	})
}

func wakeServiceOfSlice(w *control.Watcher, event store.Event, manager string) {
	for _, slice := range []store.Object{event.Old, event.New} {
		if slice != nil && slice.GetLabels()[discoveryv1.LabelManagedBy] == manager {
			w.Wake(store.KeyFor[*corev1.Service](slice.GetNamespace(), slice.GetLabels()[discoveryv1.LabelServiceName]))
		}
	}
}

// sliceSet says what all the slices of one owner have in common.
type sliceSet struct {
	owner        store.Object
	manager      string
	labels       map[string]string
	endpointsMax int
	// annotations are compared with each slice's, unless nil. annotate is called only for a slice that is written anyway.
	annotations map[string]string
	annotate    func(*metav1.ObjectMeta)
}

// sync writes as few slices as it can to make them hold the wanted endpoints, because every write
// is sent to every node.
func (s sliceSet) sync(c *control.Context, existing []*discoveryv1.EndpointSlice, wanted portGroups) (changed bool, err error) {
	s.labels[discoveryv1.LabelServiceName], s.labels[discoveryv1.LabelManagedBy] = s.owner.GetName(), s.manager
	var planned []*discoveryv1.EndpointSlice
	for _, group := range wanted {
		planned = append(planned, s.pack(group, existing)...)
	}
	spare := slices.DeleteFunc(slices.Clone(existing), func(old *discoveryv1.EndpointSlice) bool {
		return slices.ContainsFunc(planned, func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == old.Name })
	})
	for _, slice := range planned {
		reusable := slices.IndexFunc(spare, func(old *discoveryv1.EndpointSlice) bool {
			return old.AddressType == slice.AddressType && metav1.IsControlledBy(old, s.owner)
		})
		if slice.Name == "" && reusable >= 0 {
			slice.Name = spare[reusable].Name
			spare = slices.Delete(spare, reusable, reusable+1)
		}
		wrote, err := s.write(c, slice)
		if err != nil {
			return changed, err
		}
		changed = changed || wrote
	}
	return changed || len(spare) > 0, deleteSlices(c, spare)
}

// pack spreads a group over slices. An endpoint stays in the slice that it is in; new slices have no name.
func (s sliceSet) pack(group *discoveryv1.EndpointSlice, existing []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
	unplaced := make(map[string]discoveryv1.Endpoint, len(group.Endpoints))
	for _, endpoint := range group.Endpoints {
		unplaced[identity(endpoint)] = endpoint
	}
	var packed []*discoveryv1.EndpointSlice
	open := func(name string) *discoveryv1.EndpointSlice {
		packed = append(packed, &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, AddressType: group.AddressType, Ports: group.Ports})
		return packed[len(packed)-1]
	}
	place := func(slice *discoveryv1.EndpointSlice, id string) {
		if endpoint, found := unplaced[id]; found {
			slice.Endpoints = append(slice.Endpoints, endpoint)
			delete(unplaced, id)
		}
	}
	for _, old := range existing {
		if sameGroup(old, group) && metav1.IsControlledBy(old, s.owner) {
			slice := open(old.Name)
			for _, endpoint := range old.Endpoints {
				place(slice, identity(endpoint))
			}
		}
	}
	for _, endpoint := range group.Endpoints {
		if i := slices.IndexFunc(packed, func(slice *discoveryv1.EndpointSlice) bool { return len(slice.Endpoints) < s.endpointsMax }); i >= 0 {
			place(packed[i], identity(endpoint))
		} else {
			place(open(""), identity(endpoint))
		}
	}
	packed = slices.DeleteFunc(packed, func(slice *discoveryv1.EndpointSlice) bool { return len(slice.Endpoints) == 0 })
	if len(packed) == 0 {
		open("")
	}
	return packed
}

// write creates or updates a planned slice, unless it is stored like that already.
func (s sliceSet) write(c *control.Context, planned *discoveryv1.EndpointSlice) (bool, error) {
	old := store.Get[*discoveryv1.EndpointSlice](c.Store, s.owner.GetNamespace(), planned.Name)
	switch {
	case old == nil && s.owner.GetDeletionTimestamp() != nil, old == nil && terminating(c.Store, s.owner.GetNamespace()):
		return false, nil
	case old == nil:
		planned.ObjectMeta = metav1.ObjectMeta{
			Namespace: s.owner.GetNamespace(), GenerateName: s.owner.GetName() + "-",
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(s.owner, store.KindOf(s.owner))},
		}
	case sameGroup(old, planned) && maps.Equal(old.Labels, s.labels) && (s.annotations == nil || maps.Equal(old.Annotations, s.annotations)) &&
		equality.Semantic.DeepEqual(old.Endpoints, planned.Endpoints):
		return false, nil
	default:
		planned.ObjectMeta = *old.ObjectMeta.DeepCopy()
	}
	planned.Labels = maps.Clone(s.labels)
	if s.annotations != nil {
		planned.Annotations = maps.Clone(s.annotations)
	}
	if s.annotate != nil {
		s.annotate(&planned.ObjectMeta)
	}
	if old == nil {
		return true, c.Create(planned.DeepCopy())
	}
	return true, c.Update(planned.DeepCopy())
}

func deleteSlices(c *control.Context, unwanted []*discoveryv1.EndpointSlice) error {
	for _, slice := range unwanted {
		if err := c.Delete(store.KeyOf(slice), metav1.DeleteOptions{}); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

// terminating reports whether a namespace is being deleted, and so takes no new objects.
func terminating(objects *store.Store, name string) bool {
	namespace := store.Get[*corev1.Namespace](objects, "", name)
	return namespace == nil || namespace.DeletionTimestamp != nil
}
