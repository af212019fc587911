// Package etcd puts upstream's registries on top of a cluster's store, in place of the real etcd.
// It is also where a write loses what upstream drew from the wall clock and the system's randomness.
package etcd

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/storage"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Process is etcd's name among the processes that can be stopped.
const Process = "etcd"

var versioner = storage.APIObjectVersioner{}

// kindStorage is the storage.Interface of one kind, for all clusters.
type kindStorage struct {
	kind     schema.GroupKind
	resource schema.GroupResource
	prefix   string
	codec    runtime.Codec
	newFunc  func() runtime.Object
}

// open returns the request's exchange, or the error that a stopped etcd gives.
func open(ctx context.Context) (*exchange.Exchange, error) {
	ex := exchange.From(ctx)
	stopped := ex.IsStopped(Process)
	if stopped || ex.Record.Method == http.MethodGet {
		ex.Enter(trace.Etcd)
	}
	if stopped {
		return nil, serverError("etcdserver: request timed out")
	}
	return ex, nil
}

// serverError is an error of etcd's as the API server relays it.
func serverError(message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: message}}
}

// key turns "/pods/default/web" into the store's key.
func (s *kindStorage) key(path string) store.Key {
	key := store.Key{Group: s.kind.Group, Kind: s.kind.Kind, Name: strings.TrimPrefix(path, s.prefix+"/")}
	if namespace, name, namespaced := strings.Cut(key.Name, "/"); namespaced {
		key.Namespace, key.Name = namespace, name
	}
	return key
}

func (s *kindStorage) path(key store.Key) string {
	if key.Namespace == "" {
		return s.prefix + "/" + key.Name
	}
	return s.prefix + "/" + key.Namespace + "/" + key.Name
}

func (s *kindStorage) decode(version store.Version, into runtime.Object) error {
	if _, _, err := s.codec.Decode(version.Data, nil, into); err != nil {
		return err
	}
	return versioner.UpdateObject(into, uint64(version.Revision))
}

func (s *kindStorage) encode(object runtime.Object) ([]byte, error) {
	if err := versioner.PrepareObjectForStorage(object); err != nil {
		return nil, err
	}
	return runtime.Encode(s.codec, object)
}

func (s *kindStorage) Get(ctx context.Context, path string, options storage.GetOptions, into runtime.Object) error {
	ex, err := open(ctx)
	if err != nil {
		return err
	}
	if err := notAhead(ex, options.ResourceVersion); err != nil {
		return err
	}
	entry := ex.Store.Entry(s.key(path))
	if entry == nil {
		if options.IgnoreNotFound {
			return runtime.SetZeroValue(into)
		}
		return storage.NewKeyNotFoundError(path, 0)
	}
	defer showAges(ex, ex.Now, into)
	return s.decode(entry.Version, into)
}

func (s *kindStorage) Create(ctx context.Context, path string, object, into runtime.Object, _ uint64) error {
	ex, err := open(ctx)
	if err != nil {
		return err
	}
	if version, err := versioner.ObjectResourceVersion(object); err == nil && version != 0 {
		return storage.ErrResourceVersionSetOnCreate
	}
	ex.Enter(trace.Etcd)
	if ex.Store.Entry(s.key(path)) != nil {
		return storage.NewKeyExistsError(path, 0)
	}
	return s.create(ex, path, object, into)
}

func (s *kindStorage) create(ex *exchange.Exchange, path string, object, into runtime.Object) error {
	metadata, err := meta.Accessor(object)
	if err != nil {
		return err
	}
	if s.kind == eventKind {
		makeRoomForEvent(ex)
	}
	if err := s.roomForObject(ex, metadata.GetName()); err != nil {
		return err
	}
	restamp(ex, object, nil)
	data, err := s.encode(object)
	if err != nil {
		return err
	}
	// A strategy may have copied the UID, as a Job's selector does. One UUID is as long as
	// another, so it can be replaced everywhere at once in the encoded object.
	if drawn := metadata.GetUID(); drawn != "" {
		data = bytes.ReplaceAll(data, []byte(drawn), []byte(ex.Rand.UID()))
	}
	return s.put(ex, path, data, into)
}

func (s *kindStorage) put(ex *exchange.Exchange, path string, data []byte, into runtime.Object) error {
	key := s.key(path)
	if err := s.roomForData(ex, key, data); err != nil {
		return err
	}
	if err := ex.Store.Put(key, data); err != nil {
		return err
	}
	ex.Note("Wrote /registry%s as revision %d.", path, ex.Store.Revision())
	if s.kind == secretKind && ex.Encryption.On() {
		ex.Note("The API server encrypted the Secret first.")
	} else if s.kind == secretKind {
		ex.Note("The Secret is not encrypted: whoever can read etcd can read it.")
	}
	if s.kind == ex.Unread {
		ex.Written = ex.Store.Object(key)
		return nil
	}
	if into == nil {
		return nil
	}
	return s.decode(store.Version{Revision: ex.Store.Revision(), Data: data}, into)
}

func (s *kindStorage) GuaranteedUpdate(ctx context.Context, path string, into runtime.Object, ignoreNotFound bool,
	preconditions *storage.Preconditions, tryUpdate storage.UpdateFunc, _ runtime.Object,
) error {
	ex, err := open(ctx)
	if err != nil {
		return err
	}
	current := s.newFunc()
	var stored store.Version
	entry := ex.Store.Entry(s.key(path))
	switch {
	case entry != nil:
		stored = entry.Version
		err = s.decode(stored, current)
	case ignoreNotFound:
		err = runtime.SetZeroValue(current)
	default:
		err = storage.NewKeyNotFoundError(path, 0)
	}
	if err != nil {
		return err
	}
	if err := preconditions.Check(path, current); err != nil {
		return err
	}
	updated, _, err := tryUpdate(current, storage.ResponseMeta{ResourceVersion: uint64(stored.Revision)})
	if err != nil {
		return err
	}
	ex.Enter(trace.Etcd)
	if entry == nil {
		return s.create(ex, path, updated, into)
	}

	restamp(ex, updated, entry.Object)
	data, err := s.encodeChange(updated, entry)
	if err != nil {
		return err
	}
	if data == nil && s.kind == secretKind && ex.Encryption.Covers(entry.Revision) != ex.Encryption.On() {
		data = entry.Data // Writing a Secret unchanged is how it comes to be encrypted.
	}
	if data == nil {
		ex.Note("The object is already so. Nothing was written.")
		return s.decode(stored, into)
	}
	return s.put(ex, path, data, into)
}

// encodeChange encodes an update, or returns nil if at most the times of its managedFields are new.
func (s *kindStorage) encodeChange(updated runtime.Object, entry *store.Entry) ([]byte, error) {
	metadata, err := meta.Accessor(updated)
	if err != nil {
		return nil, err
	}
	if managers := metadata.GetManagedFields(); sameOwnership(managers, entry.Object.GetManagedFields()) {
		metadata.SetManagedFields(entry.Object.GetManagedFields())
		data, err := s.encode(updated)
		if err != nil || bytes.Equal(data, entry.Data) {
			return nil, err
		}
		metadata.SetManagedFields(managers)
	}
	return s.encode(updated)
}

func (s *kindStorage) Delete(ctx context.Context, path string, into runtime.Object, preconditions *storage.Preconditions,
	validate storage.ValidateObjectFunc, _ runtime.Object, _ storage.DeleteOptions,
) error {
	if err := s.Get(ctx, path, storage.GetOptions{}, into); err != nil {
		return err
	}
	if err := preconditions.Check(path, into); err != nil {
		return err
	}
	if err := validate(ctx, into); err != nil {
		return err
	}
	ex := exchange.From(ctx)
	ex.Enter(trace.Etcd)
	ex.Store.Delete(s.key(path))
	ex.Note("Removed /registry%s at revision %d.", path, ex.Store.Revision())
	return versioner.UpdateObject(into, uint64(ex.Store.Revision()))
}

func (s *kindStorage) GetCurrentResourceVersion(ctx context.Context) (uint64, error) {
	return uint64(exchange.From(ctx).Store.Revision()), nil
}

func (s *kindStorage) Stats(context.Context) (storage.Stats, error) {
	return storage.Stats{}, errors.ErrUnsupported // Only the metrics of a real server ask.
}

func (s *kindStorage) Versioner() storage.Versioner                        { return versioner }
func (s *kindStorage) ReadinessCheck() error                               { return nil }
func (s *kindStorage) RequestWatchProgress(context.Context) error          { return nil }
func (s *kindStorage) EnableResourceSizeEstimation(storage.KeysFunc) error { return nil }
func (s *kindStorage) CompactRevision() int64                              { return 0 }
