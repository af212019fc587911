package registry

import (
	"cmp"
	"context"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/endpoints/request"
	genericrest "k8s.io/apiserver/pkg/registry/generic/rest"
	"k8s.io/apiserver/pkg/registry/rest"
	api "k8s.io/kubernetes/pkg/apis/core"
	kubeletclient "k8s.io/kubernetes/pkg/kubelet/client"
	podrest "k8s.io/kubernetes/pkg/registry/core/pod/rest"
	"k8s.io/streaming/pkg/httpstream"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// kubelets lets upstream finish its checks. What it then builds to reach a kubelet is thrown away unused.
type kubelets struct{}

func (kubelets) GetConnectionInfo(ctx context.Context, node types.NodeName) (*kubeletclient.ConnectionInfo, error) {
	if store.Get[*corev1.Node](exchange.From(ctx).Store, "", string(node)) == nil {
		return nil, apierrors.NewNotFound(api.Resource("nodes"), string(node))
	}
	return &kubeletclient.ConnectionInfo{}, nil
}

// podLogs is upstream's pods/log, up to its call to the kubelet.
type podLogs struct{ *podrest.LogREST }

func (l podLogs) Get(ctx context.Context, name string, options runtime.Object) (runtime.Object, error) {
	found, err := l.LogREST.Get(ctx, name, options)
	if err == nil && found.(*genericrest.LocationStreamer).Location != nil { // A pod without a node has an empty log.
		err = callKubelet(ctx, name, options)
	}
	return &genericrest.LocationStreamer{}, err
}

// podStream is upstream's pods/exec, pods/attach or pods/portforward, up to its call to the kubelet.
type podStream struct{ connecter }

func (s podStream) Connect(ctx context.Context, name string, options runtime.Object, responder rest.Responder) (http.Handler, error) {
	if _, err := s.connecter.Connect(ctx, name, options, responder); err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !httpstream.IsUpgradeRequest(r) {
			responder.Error(apierrors.NewBadRequest("Upgrade request required"))
			return
		}
		switch err := callKubelet(ctx, name, options); err.(type) {
		case nil:
			w.WriteHeader(http.StatusSwitchingProtocols)
		case apierrors.APIStatus:
			responder.Error(err)
		default: // The kubelet's own refusal is passed on as it is, in plain text.
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}), nil
}

func callKubelet(ctx context.Context, name string, options runtime.Object) error {
	ex := exchange.From(ctx)
	if ex.Connect == nil {
		return apierrors.NewBadRequest("logs, exec, attach and port-forward are not served over the simulated network: use kubectl (a limit of Glassplane, not of Kubernetes)")
	}
	call := &exchange.KubeletCall{Pod: store.Get[*corev1.Pod](ex.Store, request.NamespaceValue(ctx), name), Options: options}
	only := call.Pod.Spec.Containers[0].Name // Upstream has insisted on a name if there are several.
	switch options := options.(type) {
	case *api.PodLogOptions:
		call.Container = cmp.Or(options.Container, only)
	case *api.PodExecOptions:
		call.Container = cmp.Or(options.Container, only)
	case *api.PodAttachOptions:
		call.Container = cmp.Or(options.Container, only)
	}
	ex.Kubelet, call.Err = call, ex.Connect(call)
	return call.Err
}
