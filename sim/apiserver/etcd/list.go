package etcd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/storage"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// scope is the keys that a list or watch covers: one object, one namespace or a whole kind.
type scope struct {
	store.Key
	single bool
}

func (s *kindStorage) scope(path string, recursive bool) scope {
	if !recursive {
		return scope{s.key(path), true}
	}
	namespace := strings.Trim(strings.TrimPrefix(path, s.prefix), "/")
	return scope{Key: store.Key{Group: s.kind.Group, Kind: s.kind.Kind, Namespace: namespace}}
}

func (s scope) covers(key store.Key) bool {
	if s.single {
		return key == s.Key
	}
	return key.GroupKind() == s.GroupKind() && (s.Namespace == "" || key.Namespace == s.Namespace)
}

// entries returns what a scope holds in etcd's order, which is by path: "a-b/x" comes before "a/x".
func (s *kindStorage) entries(ex *exchange.Exchange, objects *store.Store, within scope) []*store.Entry {
	if within.single {
		if entry := objects.Entry(within.Key); entry != nil {
			return []*store.Entry{entry}
		}
		return nil
	}
	entries := slices.Collect(objects.Range(s.kind, within.Namespace))
	slices.SortStableFunc(entries, func(a, b *store.Entry) int {
		if a.Key.Namespace == b.Key.Namespace {
			return 0
		}
		return strings.Compare(a.Key.Namespace+"/", b.Key.Namespace+"/")
	})
	return slices.DeleteFunc(entries, func(entry *store.Entry) bool { return expired(entry.Object, ex.Now) })
}

func (s *kindStorage) GetList(ctx context.Context, path string, options storage.ListOptions, list runtime.Object) error {
	ex, err := open(ctx)
	if err != nil {
		return err
	}
	pathPrefix := strings.TrimSuffix(path, "/") + "/"
	revision, from, err := storage.ValidateListOptions(pathPrefix, versioner, options)
	if err != nil {
		return err
	}
	if err := notAhead(ex, options.ResourceVersion); err != nil {
		return err
	}
	if revision <= 0 || revision > ex.Store.Revision() {
		revision = ex.Store.Revision()
	}
	objects, kept := ex.Store.At(revision)
	if !kept {
		return listExpired(from, pathPrefix)
	}

	entries := s.entries(ex, objects, s.scope(path, options.Recursive))
	entries = slices.DeleteFunc(entries, func(entry *store.Entry) bool { return s.path(entry.Key) < from })
	var items []runtime.Object
	var last string
	more := false
	for _, entry := range entries {
		if more = options.Predicate.Limit > 0 && int64(len(items)) == options.Predicate.Limit; more {
			break
		}
		last = s.path(entry.Key)
		item, err := s.matching(entry.Version, options.Predicate)
		if err != nil {
			return err
		}
		if item != nil {
			showAges(ex, ex.Now, item)
			items = append(items, item)
		}
	}
	if err := meta.SetList(list, items); err != nil {
		return err
	}
	token, remaining, err := storage.PrepareContinueToken(last, pathPrefix, revision, int64(len(entries)), more, options)
	if err != nil {
		return err
	}
	return versioner.UpdateList(list, uint64(revision), token, remaining)
}

// matching decodes a version, and returns nil if there is no object or the selectors reject it.
func (s *kindStorage) matching(version store.Version, predicate storage.SelectionPredicate) (runtime.Object, error) {
	if !version.Exists() {
		return nil, nil
	}
	object := s.newFunc()
	if err := s.decode(version, object); err != nil {
		return nil, err
	}
	if matches, err := predicate.Matches(object); err != nil || !matches {
		return nil, err
	}
	return object, nil
}

// notAhead refuses a resourceVersion that the cluster has not reached.
func notAhead(ex *exchange.Exchange, resourceVersion string) error {
	wanted, err := versioner.ParseResourceVersion(resourceVersion)
	if err != nil {
		return apierrors.NewBadRequest(fmt.Sprintf("invalid resource version: %v", err))
	}
	if current := uint64(ex.Store.Revision()); wanted > current {
		return storage.NewTooLargeResourceVersionError(wanted, current, 1)
	}
	return nil
}

// listExpired is the reply to a list at a revision that is no longer kept. For a later page it
// carries a token that goes on from the same key at the latest revision.
func listExpired(from, pathPrefix string) error {
	if from == "" {
		return apierrors.NewResourceExpired("The resourceVersion for the provided list is too old.")
	}
	err := apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result. " +
		"You can start a new list without the continue parameter, or use the continue token in this response to retrieve the remainder of the results.")
	err.ErrStatus.Continue, _ = storage.EncodeContinue(from, pathPrefix, -1)
	return err
}
