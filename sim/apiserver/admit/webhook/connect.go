package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/cert"
	"k8s.io/utils/ptr"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// connect returns the backend that answers for a hook and the name of its pod, or else the error
// that kube-apiserver's HTTP client would give.
func connect(e *exchange.Exchange, h hook) (review backend, pod string, err error) {
	config := h.GetClientConfig()
	if len(config.CABundle) > 0 {
		if _, err := cert.ParseCertsPEM(config.CABundle); err != nil {
			return nil, "", errors.New("could not get REST client: unable to load root certificates: unable to parse bytes as PEM block")
		}
	}
	var target *url.URL
	if service := config.Service; service != nil {
		host := fmt.Sprintf("%s.%s.svc:%d", service.Name, service.Namespace, *service.Port)
		target = &url.URL{Scheme: "https", Host: host, Path: ptr.Deref(service.Path, "")}
		if review, pod, err = reachService(e, service); err == nil {
			return review, pod, nil
		}
	} else if target, err = url.Parse(*config.URL); err != nil {
		return nil, "", err
	} else {
		err = unreachable(target)
	}
	target.Path = cmp.Or(target.Path, "/")
	target.RawQuery = "timeout=" + (time.Duration(*h.GetTimeoutSeconds()) * time.Second).String()
	return nil, "", fmt.Errorf("failed to call webhook: %w", &url.Error{Op: "Post", URL: target.String(), Err: err})
}

// unreachable is the answer for every URL: nothing outside the cluster exists.
func unreachable(target *url.URL) error {
	if _, err := netip.ParseAddr(target.Hostname()); err != nil {
		return fmt.Errorf("dial tcp: lookup %s: no such host", target.Hostname())
	}
	return refused(net.JoinHostPort(target.Hostname(), cmp.Or(target.Port(), "443")))
}

func refused(address string) error {
	return fmt.Errorf("dial tcp %s: connect: connection refused", address)
}

// reachService follows a Service's EndpointSlices to its first ready endpoint.
func reachService(e *exchange.Exchange, reference *admissionv1.ServiceReference) (backend, string, error) {
	service := store.Get[*corev1.Service](e.Store, reference.Namespace, reference.Name)
	if service == nil {
		return nil, "", apierrors.NewNotFound(corev1.Resource("service"), reference.Name)
	}
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return nil, "", unreachable(&url.URL{Host: service.Spec.ExternalName})
	}
	wanted := slices.IndexFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == *reference.Port })
	if wanted < 0 {
		return nil, "", fmt.Errorf("no service port %d found for service %q", *reference.Port, service.Name)
	}
	for _, slice := range store.List[*discoveryv1.EndpointSlice](e.Store, service.Namespace) {
		port := slices.IndexFunc(slice.Ports, func(port discoveryv1.EndpointPort) bool {
			return port.Port != nil && ptr.Deref(port.Name, "") == service.Spec.Ports[wanted].Name
		})
		ready := slices.IndexFunc(slice.Endpoints, func(endpoint discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) })
		if slice.Labels[discoveryv1.LabelServiceName] == service.Name && port >= 0 && ready >= 0 {
			return reachEndpoint(e, slice.Endpoints[ready], *slice.Ports[port].Port)
		}
	}
	return nil, "", fmt.Errorf("no endpoints available for service %q", service.Name)
}

func reachEndpoint(e *exchange.Exchange, endpoint discoveryv1.Endpoint, port int32) (backend, string, error) {
	address := net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(port)))
	if endpoint.TargetRef == nil {
		return nil, "", refused(address)
	}
	pod := store.Get[*corev1.Pod](e.Store, endpoint.TargetRef.Namespace, endpoint.TargetRef.Name)
	if pod == nil || e.IsStopped(control.NodeProcess(pod.Spec.NodeName)) {
		return nil, "", context.DeadlineExceeded
	}
	for _, container := range pod.Spec.Containers {
		if review := backendOf(container.Image); review != nil && port == backendPort {
			return review, pod.Name, nil
		}
	}
	return nil, "", refused(address)
}
