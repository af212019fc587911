package policy

import (
	"regexp"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"

	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
)

// clockSuffix is how upstream makes a type's name unique, as in "Deployment482910375.spec".
var clockSuffix = regexp.MustCompile(`([(' ][A-Z][A-Za-z0-9]*?)\d{4,9}([.,)'])`)

// TypeCheck returns where a policy's expressions do not fit the kinds that it matches.
func TypeCheck(s *store.Store, policy *admissionv1.ValidatingAdmissionPolicy) []admissionv1.ExpressionWarning {
	checker := validating.TypeChecker{SchemaResolver: schemas{s}, RestMapper: kindFinder{store: s}}
	warnings := checker.Check(policy)
	for i := range warnings {
		warnings[i].Warning = clockSuffix.ReplaceAllString(warnings[i].Warning, "$1$2")
	}
	return warnings
}

// kindFinder has the one method of a RESTMapper that the checker calls.
type kindFinder struct {
	meta.RESTMapper
	store *store.Store
}

func (f kindFinder) KindsFor(resource schema.GroupVersionResource) ([]schema.GroupVersionKind, error) {
	if kind, ok := kinds.ByResource(f.store, resource.GroupResource()); ok {
		if kind, ok := kinds.ByName(f.store, kind.GroupKind().WithVersion(resource.Version)); ok {
			return []schema.GroupVersionKind{kind.GroupVersionKind}, nil
		}
	}
	return nil, nil
}
