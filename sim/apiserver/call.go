package apiserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"path"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/authentication/user"

	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/client"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Call serves a component's request. It passes the same stages and registries as a client's,
// without a network in between. Manager names the caller in managedFields.
func (s *Server) Call(cluster exchange.Cluster, userName, manager string, call client.Request) (trace.Request, error) {
	manager = cmp.Or(call.Manager, manager)
	if writer := s.direct.writerFor(cluster.Store, call); writer != nil {
		ex := s.newExchange(cluster, call.Method, "")
		ex.Caller = auth.User(userName)
		if err := writer.call(ex, manager, call); !errors.Is(err, errNotAllowed) {
			return ex.Record, err
		}
	}
	r, err := httpRequest(cluster.Store, manager, call)
	if err != nil {
		return trace.Request{Method: call.Method, User: userName, Code: http.StatusNotFound}, err
	}
	ex := s.newExchange(cluster, r.Method, r.URL.RequestURI())
	ex.Caller = auth.User(userName)
	info, err := requestInfos.NewRequestInfo(r)
	if err != nil {
		return ex.Record, err
	}
	reply := &Reply{}
	handle(s.handler, ex, info, reply, r)
	status := reply.status()
	conclude(ex, reply.Code, status)
	switch {
	case reply.Code < http.StatusBadRequest:
		return ex.Record, decodeInto(reply.Body.Bytes(), call.Into)
	case status.Code == 0:
		return ex.Record, apierrors.NewGenericServerResponse(reply.Code, call.Method, schema.GroupResource{}, "", reply.Body.String(), 0, false)
	default:
		return ex.Record, &apierrors.StatusError{ErrStatus: *status}
	}
}

func (s *Server) loopback(cluster exchange.Cluster) client.Client {
	return func(call client.Request) error {
		_, err := s.Call(cluster, user.APIServerUser, "kube-apiserver", call)
		return err
	}
}

func httpRequest(objects *store.Store, manager string, call client.Request) (*http.Request, error) {
	resource, served := kinds.ByKind(objects, call.Key.GroupKind())
	if !served {
		return nil, apierrors.NewGenericServerResponse(http.StatusNotFound, call.Method, schema.GroupResource{}, "", "", 0, false)
	}
	if call.Version != "" {
		resource.Version = call.Version
	}
	if !resource.Namespaced {
		call.Key.Namespace = ""
	}
	target := url.URL{Path: resourcePath(resource.GroupVersion().WithResource(resource.Resource), call.Key.Namespace, call.Key.Name, call.Subresource)}
	if call.PatchType == types.ApplyYAMLPatchType {
		target.RawQuery = url.Values{"fieldManager": {manager}, "fieldValidation": {"Strict"}, "force": {"true"}}.Encode()
	}

	body, contentType := call.Patch, string(call.PatchType)
	var err error
	if options, ok := call.Body.(*metav1.DeleteOptions); ok {
		contentType = runtime.ContentTypeJSON
		body, err = json.Marshal(options)
	} else if call.Body != nil {
		body, contentType, err = store.Encode(call.Body)
	}
	if err != nil {
		return nil, err
	}
	accept := runtime.ContentTypeJSON
	if _, loose := call.Into.(runtime.Unstructured); resource.Definition == nil && !loose {
		accept = runtime.ContentTypeProtobuf
	}
	r, err := http.NewRequestWithContext(context.Background(), call.Method, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header = http.Header{"Content-Type": {contentType}, "Accept": {accept}, "User-Agent": {manager}}
	return r, nil
}

func resourcePath(resource schema.GroupVersionResource, namespace, name, subresource string) string {
	folder := ""
	if namespace != "" {
		folder = "namespaces"
	}
	return path.Join(apiRoot(resource.Group), resource.Group, resource.Version, folder, namespace, resource.Resource, name, subresource)
}

func decodeInto(body []byte, into store.Object) error {
	if into == nil {
		return nil
	}
	if loose, ok := into.(json.Unmarshaler); ok {
		return loose.UnmarshalJSON(body)
	}
	reflect.ValueOf(into).Elem().SetZero()
	_, _, err := store.Decoder.Decode(body, nil, into)
	return err
}
