package gateway

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"glassplane/sim/control"
	"glassplane/sim/network"
	"glassplane/sim/network/gatewayapi"
)

// status has the fields of all three kinds' statuses.
type status struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Addresses  []address          `json:"addresses,omitempty"`
	Listeners  []listenerStatus   `json:"listeners,omitempty"`
	Parents    []parentStatus     `json:"parents,omitempty"`
}

type address struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type listenerStatus struct {
	Name           string              `json:"name"`
	AttachedRoutes int32               `json:"attachedRoutes"`
	SupportedKinds []map[string]string `json:"supportedKinds,omitempty"`
	Conditions     []metav1.Condition  `json:"conditions"`
}

type parentStatus struct {
	ParentRef      gatewayapi.Reference `json:"parentRef"`
	ControllerName string               `json:"controllerName"`
	Conditions     []metav1.Condition   `json:"conditions"`
}

// report is an object's status being worked out.
type report struct {
	*control.Context
	object *unstructured.Unstructured
	old    status
}

func newReport(c *control.Context, object *unstructured.Unstructured) report {
	r := report{Context: c, object: object}
	if stored := gatewayapi.Read[struct {
		Status status `json:"status"`
	}](object); stored != nil {
		r.old = stored.Status
	}
	return r
}

// condition is true unless there is a problem. It keeps its time from the earlier ones if that has not changed.
func (r report) condition(earlier []metav1.Condition, kind string, problem gatewayapi.Problem) metav1.Condition {
	condition := metav1.Condition{
		Type: kind, Status: metav1.ConditionTrue, Reason: cmp.Or(problem.Reason, kind), Message: problem.Message,
		ObservedGeneration: r.object.GetGeneration(), LastTransitionTime: r.Timestamp(),
	}
	if problem.Reason != "" {
		condition.Status = metav1.ConditionFalse
	}
	if old := meta.FindStatusCondition(earlier, kind); old != nil && old.Status == condition.Status {
		condition.LastTransitionTime = old.LastTransitionTime
	}
	return condition
}

// write stores a status, and reports whether it differed.
func (r report) write(wanted status) (bool, error) {
	if equality.Semantic.DeepEqual(wanted, r.old) {
		return false, nil
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&wanted)
	if err != nil {
		return false, err
	}
	object := r.object.DeepCopy()
	object.Object["status"] = content
	err = r.UpdateStatus(object)
	return err == nil, err
}

func syncClass(c *control.Context, object *unstructured.Unstructured) error {
	if !gatewayapi.IsOurs(c.Store, object.GetName()) {
		return nil
	}
	r := newReport(c, object)
	wrote, err := r.write(status{Conditions: []metav1.Condition{r.condition(r.old.Conditions, "Accepted", gatewayapi.Problem{})}})
	if wrote {
		c.Mention("AcceptClass", "Accepted GatewayClass %s, which names this controller.", object.GetName())
	}
	return err
}

func syncGateway(c *control.Context, object *unstructured.Unstructured) error {
	gateway, r := gatewayapi.Read[gatewayapi.Gateway](object), newReport(c, object)
	if gateway == nil {
		return nil
	}
	if !gatewayapi.IsOurs(c.Store, gateway.Spec.GatewayClassName) {
		if err := removeProxy(c, object); err != nil || c.Step.Summary == "" {
			return err
		}
		_, err := r.write(status{Conditions: []metav1.Condition{r.condition(r.old.Conditions, "Programmed", gatewayapi.Problem{Reason: "Pending", Message: "Waiting for controller"})}})
		return err
	}

	var wanted status
	var accepted, programmed gatewayapi.Problem
	if ports := portsFor(gateway); len(ports) == 0 {
		accepted = gatewayapi.Problem{Reason: "ListenersNotValid", Message: "No listener has the protocol HTTP or HTTPS"}
		programmed = gatewayapi.Problem{Reason: "Invalid", Message: accepted.Message}
	} else if deployment, service, err := ensureProxy(c, object, ports); err != nil {
		return err
	} else if ip := network.BalancerAddress(service); ip == "" {
		programmed = gatewayapi.Problem{Reason: "AddressNotAssigned", Message: "Service " + service.Name + " has no address yet"}
	} else if wanted.Addresses = []address{{"IPAddress", ip}}; deployment.Status.AvailableReplicas == 0 {
		programmed = gatewayapi.Problem{Reason: "NoResources", Message: "Deployment " + deployment.Name + " has no available pod"}
	}
	wanted.Conditions = []metav1.Condition{r.condition(r.old.Conditions, "Accepted", accepted), r.condition(r.old.Conditions, "Programmed", programmed)}
	for _, listener := range gateway.Spec.Listeners {
		wanted.Listeners = append(wanted.Listeners, r.listener(gateway, listener))
	}
	switch wrote, err := r.write(wanted); {
	case !wrote:
		return err
	case programmed.Reason == "" && !meta.IsStatusConditionTrue(r.old.Conditions, "Programmed"):
		c.Say("ProgramGateway", "Recorded that Gateway %s is ready for traffic at %s.", gateway.Name, wanted.Addresses[0].Value)
	default:
		c.Mention("UpdateStatus", "Brought the status of Gateway %s up to date.", gateway.Name)
	}
	return nil
}

func (r report) listener(gateway *gatewayapi.Gateway, listener gatewayapi.Listener) listenerStatus {
	var earlier []metav1.Condition
	if i := slices.IndexFunc(r.old.Listeners, func(old listenerStatus) bool { return old.Name == listener.Name }); i >= 0 {
		earlier = r.old.Listeners[i].Conditions
	}
	wanted := listenerStatus{Name: listener.Name, AttachedRoutes: int32(len(gateway.Attached(r.Store, listener.Name)))}
	var accepted gatewayapi.Problem
	if listener.IsSupported() {
		wanted.SupportedKinds = []map[string]string{{"group": gatewayapi.Group, "kind": gatewayapi.RouteKind.Kind}}
	} else {
		accepted = gatewayapi.Problem{Reason: "UnsupportedProtocol", Message: "This controller speaks HTTP and HTTPS"}
	}
	_, resolved := gateway.Certificate(r.Store, listener)
	programmed := cmp.Or(accepted, resolved)
	if programmed.Reason != "" {
		programmed.Reason = "Invalid"
	}
	wanted.Conditions = []metav1.Condition{
		r.condition(earlier, "Accepted", accepted), r.condition(earlier, "Programmed", programmed), r.condition(earlier, "ResolvedRefs", resolved),
	}
	return wanted
}

func syncRoute(c *control.Context, object *unstructured.Unstructured) error {
	route, r := gatewayapi.Read[gatewayapi.Route](object), newReport(c, object)
	if route == nil {
		return nil
	}
	var resolved, refused gatewayapi.Problem
	for _, rule := range route.Spec.Rules {
		for _, ref := range rule.BackendRefs {
			_, problem := route.Backend(c.Store, ref)
			resolved = cmp.Or(resolved, problem)
		}
	}
	wanted := status{Parents: slices.DeleteFunc(slices.Clone(r.old.Parents), func(p parentStatus) bool { return p.ControllerName == gatewayapi.Controller })}
	attached := ""
	for _, ref := range route.Spec.ParentRefs {
		gateway := gatewayapi.Read[gatewayapi.Gateway](c.Store.Object(route.Parent(ref)))
		if gateway == nil || !gatewayapi.IsOurs(c.Store, gateway.Spec.GatewayClassName) {
			continue
		}
		var earlier []metav1.Condition
		if i := slices.IndexFunc(r.old.Parents, func(old parentStatus) bool { return old.ParentRef == ref }); i >= 0 {
			earlier = r.old.Parents[i].Conditions
		}
		_, accepted := gateway.Admit(c.Store, route, ref)
		attached, refused = gateway.Name, cmp.Or(refused, accepted)
		wanted.Parents = append(wanted.Parents, parentStatus{ref, gatewayapi.Controller, []metav1.Condition{
			r.condition(earlier, "Accepted", accepted), r.condition(earlier, "ResolvedRefs", resolved),
		}})
	}
	switch wrote, err := r.write(wanted); {
	case !wrote:
		return err
	case attached == "":
		c.Say("DetachRoute", "Stopped serving HTTPRoute %s, which names no Gateway of this controller.", route.Name)
	case refused.Reason != "":
		c.Fail("AttachRoute", "Could not attach HTTPRoute %s. %s.", route.Name, refused.Message)
	case resolved.Reason != "":
		c.Fail("AttachRoute", "Attached HTTPRoute %s to Gateway %s, but some of its requests will get a 500. %s.", route.Name, attached, resolved.Message)
	default:
		c.Say("AttachRoute", "Attached HTTPRoute %s to Gateway %s, whose proxy now follows its rules.", route.Name, attached)
	}
	return nil
}
