package registry

import (
	"context"
	"errors"
	"net"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/egressselector"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	kubeletclient "k8s.io/kubernetes/pkg/kubelet/client"
	configmapstore "k8s.io/kubernetes/pkg/registry/core/configmap/storage"
	endpointsstore "k8s.io/kubernetes/pkg/registry/core/endpoint/storage"
	eventstore "k8s.io/kubernetes/pkg/registry/core/event/storage"
	limitrangestore "k8s.io/kubernetes/pkg/registry/core/limitrange/storage"
	namespacestore "k8s.io/kubernetes/pkg/registry/core/namespace/storage"
	nodestore "k8s.io/kubernetes/pkg/registry/core/node/storage"
	volumestore "k8s.io/kubernetes/pkg/registry/core/persistentvolume/storage"
	claimstore "k8s.io/kubernetes/pkg/registry/core/persistentvolumeclaim/storage"
	podstore "k8s.io/kubernetes/pkg/registry/core/pod/storage"
	templatestore "k8s.io/kubernetes/pkg/registry/core/podtemplate/storage"
	controllerstore "k8s.io/kubernetes/pkg/registry/core/replicationcontroller/storage"
	quotastore "k8s.io/kubernetes/pkg/registry/core/resourcequota/storage"
	secretstore "k8s.io/kubernetes/pkg/registry/core/secret/storage"
	accountstore "k8s.io/kubernetes/pkg/registry/core/serviceaccount/storage"

	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/etcd"
)

// core assembles the core group by hand, because upstream's provider wants a real etcd for its
// address allocators and a network for reaching kubelets.
type core struct{ authorizer *auth.Authorizer }

func (c core) build(_ enabled, options generic.RESTOptionsGetter) (server.APIGroupInfo, error) {
	info := server.NewDefaultAPIGroupInfo("", legacyscheme.Scheme, legacyscheme.ParameterCodec, legacyscheme.Codecs)
	var problems []error
	check := func(err error) { problems = append(problems, err) }
	r := map[string]rest.Storage{"componentstatuses": newComponentStatuses()}
	var err error
	r["configmaps"], err = configmapstore.NewREST(options)
	check(err)
	r["endpoints"], err = endpointsstore.NewREST(options)
	check(err)
	r["events"], err = eventstore.NewREST(options, uint64(etcd.EventTTL.Seconds()))
	check(err)
	r["limitranges"], err = limitrangestore.NewREST(options)
	check(err)
	r["podtemplates"], err = templatestore.NewREST(options)
	check(err)
	r["namespaces"], r["namespaces/status"], r["namespaces/finalize"], err = namespacestore.NewREST(options)
	check(err)
	r["persistentvolumes"], r["persistentvolumes/status"], err = volumestore.NewREST(options)
	check(err)
	r["persistentvolumeclaims"], r["persistentvolumeclaims/status"], err = claimstore.NewREST(options)
	check(err)
	r["resourcequotas"], r["resourcequotas/status"], err = quotastore.NewREST(options)
	check(err)
	secrets, err := secretstore.NewREST(options)
	check(err)
	controllers, err := controllerstore.NewStorage(options)
	check(err)
	nodes, err := nodestore.NewStorage(options, kubeletclient.KubeletClientConfig{Lookup: noNetwork}, nil)
	check(err)
	pods, err := podstore.NewStorage(options, kubelets{}, nil, nil, c.authorizer)
	check(err)
	services, serviceStatus, serviceProxy, err := newServices(options, nil)
	check(err)
	if err := errors.Join(problems...); err != nil {
		return info, err
	}
	accounts, err := accountstore.NewREST(options, auth.TokenGenerator{}, auth.Audiences, c.authorizer, 0,
		pods.Pod.Store, secrets.Store, nodes.Node.Store, nil, nil, false, 0)
	if err != nil {
		return info, err
	}

	r["secrets"] = secrets
	r["serviceaccounts"], r["serviceaccounts/token"] = accounts, tokenRequests{accounts.Token}
	r["replicationcontrollers"], r["replicationcontrollers/status"] = controllers.Controller, controllers.Status
	r["replicationcontrollers/scale"] = controllers.Scale
	r["nodes"], r["nodes/status"], r["nodes/proxy"] = nodes.Node, nodes.Status, noProxy{nodes.Proxy}
	r["services"], r["services/status"], r["services/proxy"] = clusterServices{services, options}, serviceStatus, noProxy{serviceProxy}
	r["pods"], r["pods/status"], r["pods/proxy"] = pods.Pod, pods.Status, noProxy{pods.Proxy}
	r["pods/binding"], r["bindings"] = pods.Binding, pods.LegacyBinding
	r["pods/eviction"] = evictions{pods.Eviction, options}
	r["pods/ephemeralcontainers"], r["pods/resize"] = pods.EphemeralContainers, pods.Resize
	r["pods/log"], r["pods/exec"] = podLogs{pods.Log}, podStream{pods.Exec}
	r["pods/attach"], r["pods/portforward"] = podStream{pods.Attach}, podStream{pods.PortForward}
	info.VersionedResourcesStorageMap["v1"] = r
	return info, nil
}

// Nothing that a cluster's objects name, such as a node's or a pod's address, is ever dialled.
var errNoProxy = apierrors.NewBadRequest("the proxy subresources of pods, services and nodes are not simulated: use kubectl port-forward (a limit of Glassplane, not of Kubernetes)")

func noNetwork(egressselector.NetworkContext) (utilnet.DialFunc, error) {
	return func(context.Context, string, string) (net.Conn, error) { return nil, errNoProxy }, nil
}

type connecter interface {
	rest.Storage
	rest.Connecter
}

// noProxy keeps a proxy subresource in discovery, and refuses to use it.
type noProxy struct{ connecter }

func (noProxy) Connect(context.Context, string, runtime.Object, rest.Responder) (http.Handler, error) {
	return nil, errNoProxy
}
