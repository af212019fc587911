package apiserver

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/handlers"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/apiserver/ownership"
	"glassplane/sim/client"
	"glassplane/sim/store"
)

// busiest are the resources that components write many times for each pod.
var busiest = []string{
	"pods", "pods/binding", "pods/status", "events", "endpoints", "endpointslices", "replicasets", "deployments",
	"replicasets/status", "deployments/status", "statefulsets/status", "daemonsets/status",
}

// A directWriter stands in for upstream's create and update handlers, for the plain writes of components.
// The stages and the registry are the same. It exists because upstream's handlers cannot be given
// a field manager that remembers its answers.
type directWriter struct {
	storage rest.Storage
	shapes  *ownership.Shapes
	admit   admissionStages
	staged  http.Handler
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
			writer := &directWriter{storage: storage, shapes: shapes, admit: s.admission}
			writer.staged = s.withStages(writer)
			s.direct[directPath{kind, subresource}] = writer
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

// handlerFor leaves to upstream's handlers all that needs more of them than a directWriter does: creating
// by update, dropping repeated owners, mending what a webhook did, and retrying an object that is too large.
func (s *Server) handlerFor(objects *store.Store, call client.Request, size int64) http.Handler {
	const bytesMax = 256 << 10
	object, whole := call.Body.(store.Object)
	binds := call.Method == http.MethodPost && call.Subresource == "binding" && call.Into == nil && whole && object.GetName() == call.Key.Name
	if _, loose := call.Body.(runtime.Unstructured); !whole || loose || call.Into != object && !binds || size > bytesMax || len(object.GetOwnerReferences()) > 1 {
		return s.handler
	}
	for _, kind := range []string{"MutatingWebhookConfiguration", "MutatingAdmissionPolicyBinding"} {
		if objects.Count(schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: kind}) > 0 {
			return s.handler
		}
	}
	creates := call.Method == http.MethodPost && call.Subresource == ""
	updates := call.Method == http.MethodPut && objects.Entry(call.Key) != nil
	writer := s.direct[directPath{store.KindOf(object), call.Subresource}]
	if writer != nil && writer.scope.Load() != nil && call.Key.Namespace != "" && (creates || updates || binds) {
		return writer.staged
	}
	return s.handler
}

// WithoutDirectWriters returns a server that leaves every request to upstream's handlers, for tests to compare with.
func (s *Server) WithoutDirectWriters() *Server {
	plain := *s
	plain.direct = nil
	return &plain
}

func (d *directWriter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	scope := d.scope.Load()
	format, _ := runtime.SerializerInfoForMediaType(scope.Serializer.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	ex := exchange.From(r.Context())
	ex.Unread = scope.Kind.GroupKind()
	result, err := d.write(r, scope, scope.Serializer.DecoderToVersion(format.Serializer, scope.HubGroupVersion))
	if err != nil {
		writeError(w, r, err)
		return
	}
	if r.Method == http.MethodPost {
		w.WriteHeader(http.StatusCreated)
	} else {
		w.WriteHeader(http.StatusOK)
	}
	if ex.Written != nil || scope.Subresource == "binding" {
		return // Call has no use for a body.
	}
	if err := scope.Serializer.EncoderForVersion(format.Serializer, scope.Kind.GroupVersion()).Encode(result, w); err != nil {
		writeError(w, r, err)
	}
}

func (d *directWriter) write(r *http.Request, scope *handlers.RequestScope, decoder runtime.Decoder) (runtime.Object, error) {
	info, _ := request.RequestInfoFrom(r.Context())
	ctx := request.WithNamespace(r.Context(), info.Namespace)
	who, _ := request.UserFrom(ctx)
	manager, _, _ := strings.Cut(r.UserAgent(), "/")
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	object, _, err := decoder.Decode(body, nil, d.storage.New())
	if err != nil {
		return nil, err
	}
	metadata := object.(metav1.Object)
	fields := ownership.Manager{Upstream: scope.FieldManager, Convertor: scope.UnsafeConvertor, Shapes: d.shapes, Kind: scope.Kind, Subresource: scope.Subresource}
	attributes := func(object, old runtime.Object, operation admission.Operation, options runtime.Object) admission.Attributes {
		return admission.NewAttributesRecord(object, old, scope.Kind, info.Namespace, metadata.GetName(), scope.Resource, scope.Subresource, operation, options, false, who)
	}

	if r.Method == http.MethodPost {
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
	update := rest.DefaultUpdatedObjectInfo(object, func(ctx context.Context, updated, live runtime.Object) (runtime.Object, error) {
		updated = fields.Update(live, updated, manager)
		return updated, d.admit.Admit(ctx, attributes(updated, live, admission.Update, options), scope)
	})
	validate := rest.AdmissionToValidateObjectUpdateFunc(d.admit, attributes(nil, nil, admission.Update, options), scope)
	result, _, err := d.storage.(rest.Updater).Update(ctx, info.Name, update, nil, validate, false, options)
	return result, err
}
