package apiserver

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/handlers"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/ownership"
	"glassplane/sim/client"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// busiest are the resources that components write many times for each pod.
var busiest = []string{
	"pods", "pods/binding", "pods/status", "events", "endpoints", "endpointslices", "replicasets", "deployments",
	"replicasets/status", "deployments/status", "statefulsets/status", "daemonsets/status",
}

// A directWriter stands in for HTTP and for upstream's create and update handlers, for the plain writes of
// components. The stages and the registry are the same. It exists because upstream's handlers cannot be given
// a field manager that remembers its answers, and because a component has no use for a reply in bytes.
type directWriter struct {
	storage   rest.Storage
	shapes    *ownership.Shapes
	authorize authorizationStage
	admit     admissionStages
	// scope is that of upstream's handlers, with their field manager. They show it only to admission,
	// so it is known once they have served one write.
	scope atomic.Pointer[handlers.RequestScope]
}

type directPath struct {
	kind        schema.GroupVersionKind
	subresource string
}

type directWriters map[directPath]*directWriter

func (s *Server) installDirect(api *endpoints.APIGroupVersion, shapes *ownership.Shapes) error {
	for _, path := range busiest {
		if storage, served := api.Storage[path]; served {
			kind, err := endpoints.GetResourceKind(api.GroupVersion, storage, api.Typer)
			if err != nil {
				return err
			}
			resource, subresource, _ := strings.Cut(path, "/")
			if strategy := statusStrategies[resource]; strategy != nil && subresource == "status" {
				storage = statusStorage(api.Storage[resource], strategy)
			}
			s.direct[directPath{kind, subresource}] = &directWriter{storage: storage, shapes: shapes, authorize: authorizationStage{s.authorizer}, admit: s.admission}
		}
	}
	return nil
}

func (d directWriters) learnScope(interfaces admission.ObjectInterfaces) {
	if scope, ok := interfaces.(*handlers.RequestScope); ok {
		if writer := d[directPath{scope.Kind, scope.Subresource}]; writer != nil {
			writer.scope.CompareAndSwap(nil, scope)
		}
	}
}

// protoMessage is a built-in object.
type protoMessage interface {
	store.Object
	Size() int
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

// writerFor returns nil for all that needs more of upstream's handlers than a directWriter does: creating
// by update, dropping repeated owners, mending what a webhook did, and retrying an object that is too large.
func (d directWriters) writerFor(objects *store.Store, call client.Request) *directWriter {
	const bytesMax = 256 << 10
	object, builtin := call.Body.(protoMessage)
	if !builtin || call.Key.Namespace == "" || strings.Contains(call.Key.Namespace, "/") || len(object.GetOwnerReferences()) > 1 {
		return nil
	}
	writer := d[directPath{store.KindOf(object), call.Subresource}]
	if writer == nil || writer.scope.Load() == nil || object.Size() > bytesMax {
		return nil
	}
	for _, kind := range []string{"MutatingWebhookConfiguration", "MutatingAdmissionPolicyBinding"} {
		if objects.Count(schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: kind}) > 0 {
			return nil
		}
	}
	overwrites := call.Into == store.Object(object)
	creates := call.Method == http.MethodPost && call.Subresource == "" && overwrites
	updates := call.Method == http.MethodPut && objects.Entry(call.Key) != nil && overwrites
	binds := call.Method == http.MethodPost && call.Subresource == "binding" && call.Into == nil && object.GetName() == call.Key.Name
	if creates || updates || binds {
		return writer
	}
	return nil
}

// WithoutDirectWriters returns a server that leaves every request to upstream's handlers, for tests to compare with.
func (s *Server) WithoutDirectWriters() *Server {
	plain := *s
	plain.direct = nil
	return &plain
}

// errNotAllowed leaves it to upstream's filter to word the refusal. Nothing has been done.
var errNotAllowed = errors.New("not allowed")

func (d *directWriter) call(ex *exchange.Exchange, manager string, call client.Request) error {
	scope := d.scope.Load()
	target := &url.URL{Path: resourcePath(scope.Resource, call.Key.Namespace, call.Key.Name, call.Subresource)}
	ex.Record.URL = clip(target.RequestURI(), messageBytesMax)
	info, err := requestInfos.NewRequestInfo(&http.Request{Method: call.Method, URL: target})
	if err != nil {
		return errNotAllowed
	}
	ctx := request.WithUser(request.WithRequestInfo(exchange.Into(context.Background(), ex), info), ex.Caller)
	ex.Enter(trace.Authentication)
	question, err := filters.GetAuthorizerAttributes(ctx)
	if err != nil {
		return errNotAllowed
	}
	if decision, _, _ := d.authorize.Authorize(ctx, question); decision != authorizer.DecisionAllow {
		return errNotAllowed
	}

	ex.Unread = scope.Kind.GroupKind()
	manager, _, _ = strings.Cut(manager, "/")
	result, err := d.write(request.WithNamespace(ctx, info.Namespace), scope, manager, call.Body.(protoMessage))
	if err == nil && call.Into != nil {
		err = answer(ex, scope, result, call.Into)
	}
	if err != nil {
		status := responsewriters.ErrorToAPIStatus(err)
		conclude(ex, int(status.Code), status)
		return &apierrors.StatusError{ErrStatus: *status}
	}
	if ex.Record.Code = http.StatusOK; call.Method == http.MethodPost {
		ex.Record.Code = http.StatusCreated
	}
	return nil
}

// answer overwrites the caller's object with the result of a write.
func answer(ex *exchange.Exchange, scope *handlers.RequestScope, result runtime.Object, into store.Object) error {
	if ex.Written != nil {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(ex.Written.DeepCopyObject()).Elem())
		return nil
	}
	format, _ := runtime.SerializerInfoForMediaType(scope.Serializer.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	body, err := runtime.Encode(scope.Serializer.EncoderForVersion(format.Serializer, scope.Kind.GroupVersion()), result)
	if err != nil {
		return err
	}
	return decodeInto(body, into)
}

// received returns an object as a handler would have it. Encoding it drops what the wire does not carry, such as fractions of seconds.
func received(scope *handlers.RequestScope, sent protoMessage) (runtime.Object, error) {
	body, err := sent.Marshal()
	if err != nil {
		return nil, err
	}
	object := reflect.New(reflect.TypeOf(sent).Elem()).Interface().(protoMessage)
	if err := object.Unmarshal(body); err != nil {
		return nil, err
	}
	scope.Defaulter.Default(object)
	return scope.UnsafeConvertor.ConvertToVersion(object, scope.HubGroupVersion)
}

func (d *directWriter) write(ctx context.Context, scope *handlers.RequestScope, manager string, sent protoMessage) (_ runtime.Object, err error) {
	info, _ := request.RequestInfoFrom(ctx)
	who, _ := request.UserFrom(ctx)
	defer survive(info, func(failure error) { err = failure })
	object, err := received(scope, sent)
	if err != nil {
		return nil, err
	}
	metadata := object.(metav1.Object)
	fields := ownership.Manager{Upstream: scope.FieldManager, Convertor: scope.UnsafeConvertor, Shapes: d.shapes, Kind: scope.Kind, Subresource: scope.Subresource}
	attributes := func(object, old runtime.Object, operation admission.Operation, options runtime.Object) admission.Attributes {
		return admission.NewAttributesRecord(object, old, scope.Kind, info.Namespace, metadata.GetName(), scope.Resource, scope.Subresource, operation, options, false, who)
	}

	if info.Verb == "create" {
		options := &metav1.CreateOptions{TypeMeta: metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: "CreateOptions"}}
		binder, binds := d.storage.(rest.NamedCreater)
		if !binds {
			rest.WipeObjectMetaSystemFields(metadata)
		}
		empty, err := scope.Creater.New(scope.Kind)
		if err != nil {
			return nil, err
		}
		object = fields.Update(empty, object, manager)
		creation := attributes(object, nil, admission.Create, options)
		if err := d.admit.Admit(ctx, creation, scope); err != nil {
			return nil, err
		}
		validate := rest.AdmissionToValidateObjectFunc(d.admit, creation, scope)
		if binds {
			return binder.Create(ctx, info.Name, object, validate, options)
		}
		return d.storage.(rest.Creater).Create(ctx, object, validate, options)
	}

	options := &metav1.UpdateOptions{TypeMeta: metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: "UpdateOptions"}}
	update := updateOnce{rest.DefaultUpdatedObjectInfo(object), func(live runtime.Object) (runtime.Object, error) {
		updated := fields.Update(live, object, manager)
		return updated, d.admit.Admit(ctx, attributes(updated, live, admission.Update, options), scope)
	}}
	validate := rest.AdmissionToValidateObjectUpdateFunc(d.admit, attributes(nil, nil, admission.Update, options), scope)
	result, _, err := d.storage.(rest.Updater).Update(ctx, info.Name, update, nil, validate, false, options)
	return result, err
}

// updateOnce does without the copy that upstream makes in case of a retry. This storage never retries.
type updateOnce struct {
	rest.UpdatedObjectInfo
	from func(live runtime.Object) (runtime.Object, error)
}

func (u updateOnce) UpdatedObject(_ context.Context, live runtime.Object) (runtime.Object, error) {
	return u.from(live)
}
