package admit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

var immortalNamespaces = []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic}

// namespaceLifecycle keeps the built-in namespaces, and lets objects be created only in a namespace
// that exists and is not being deleted. Upstream's sleeps before it believes that one is missing.
type namespaceLifecycle struct{}

func (namespaceLifecycle) Handles(operation admission.Operation) bool {
	return operation == admission.Create || operation == admission.Delete
}

func (namespaceLifecycle) Admit(ctx context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	resource, deleting := a.GetResource().GroupResource(), a.GetOperation() == admission.Delete
	if resource == corev1.Resource("namespaces") {
		if deleting && slices.Contains(immortalNamespaces, a.GetName()) {
			return apierrors.NewForbidden(resource, a.GetName(), errors.New("this namespace may not be deleted"))
		}
		return nil
	}
	// An access review must not tell its caller whether the namespace exists.
	if deleting || a.GetNamespace() == "" || resource == authorizationv1.Resource("localsubjectaccessreviews") {
		return nil
	}
	switch namespace := store.Get[*corev1.Namespace](exchange.From(ctx).Store, "", a.GetNamespace()); {
	case namespace == nil:
		return apierrors.NewNotFound(corev1.Resource("namespaces"), a.GetNamespace())
	case namespace.Status.Phase == corev1.NamespaceTerminating:
		return terminating(a)
	}
	return nil
}

// terminating carries the cause by which controllers know to stop trying.
func terminating(a admission.Attributes) error {
	err := admission.NewForbidden(a, fmt.Errorf("unable to create new content in namespace %s because it is being terminated", a.GetNamespace()))
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		status.ErrStatus.Details.Causes = []metav1.StatusCause{{
			Type: corev1.NamespaceTerminatingCause, Field: "metadata.namespace",
			Message: "namespace " + a.GetNamespace() + " is being terminated",
		}}
	}
	return err
}
