// Package client is how a component writes: each call is a request to the API server, made as
// the component's own user, and passes every stage that kubectl's requests do.
package client

import (
	"encoding/json"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/store"
)

// Request is one call. The URL follows from Key and Subresource.
type Request struct {
	Method      string
	Key         store.Key
	Subresource string
	// Version is the API version to use, if not the preferred one.
	Version string
	// Body is sent by POST, PUT and DELETE; Patch by PATCH.
	Body      runtime.Object
	PatchType types.PatchType
	Patch     []byte
	// Manager is the field manager, if not the name of the process.
	Manager string
	// Into, if set, is overwritten with the reply.
	Into store.Object
}

// Client sends requests. Its errors are API errors, which apierrors.IsNotFound and the like read.
type Client func(Request) error

// Create stores a new object, and overwrites the argument with the result.
func (do Client) Create(object store.Object) error {
	key := store.KeyOf(object)
	key.Name = ""
	return do(Request{Method: http.MethodPost, Key: key, Version: store.KindOf(object).Version, Body: object, Into: object})
}

// Update replaces an object with the argument, the caller's own copy, and overwrites that with the result.
func (do Client) Update(object store.Object) error { return do.Put(object, "") }

// UpdateStatus is Update for the status subresource.
func (do Client) UpdateStatus(object store.Object) error { return do.Put(object, "status") }

// Put is Update for any subresource that takes the whole object.
func (do Client) Put(object store.Object, subresource string) error {
	return do(Request{
		Method: http.MethodPut, Key: store.KeyOf(object), Subresource: subresource,
		Version: store.KindOf(object).Version, Body: object, Into: object,
	})
}

// Post sends a body to a subresource, such as a Binding to "binding".
func (do Client) Post(key store.Key, subresource string, body runtime.Object) error {
	return do(Request{Method: http.MethodPost, Key: key, Subresource: subresource, Body: body})
}

// Patch patches an object or, if subresource is not empty, that part of it.
func (do Client) Patch(key store.Key, subresource string, patchType types.PatchType, patch []byte) error {
	return do(Request{Method: http.MethodPatch, Key: key, Subresource: subresource, PatchType: patchType, Patch: patch})
}

// Merge sends a JSON merge patch, given as nested maps.
func (do Client) Merge(key store.Key, patch map[string]any) error {
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return do.Patch(key, "", types.MergePatchType, data)
}

// Delete asks for an object's deletion. A key without a name deletes the whole collection.
func (do Client) Delete(key store.Key, options metav1.DeleteOptions) error {
	return do(Request{Method: http.MethodDelete, Key: key, Body: &options})
}
