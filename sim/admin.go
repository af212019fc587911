package sim

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"glassplane/sim/apiserver"
	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/client"
	"glassplane/sim/store"
)

// Admin returns a client for the user "admin". Each request is a step that begins a chain.
func (c *Cluster) Admin() client.Client { return c.clientAs(auth.Admin.Name, "glassplane") }

// Apply applies YAML documents on the server's side, as the admin, and stops at the first error.
func (c *Cluster) Apply(manifests string) error { return c.apply(c.Admin(), manifests) }

func (c *Cluster) clientAs(user, manager string) client.Client {
	return func(request client.Request) error {
		record, err := apiserver.Shared().Call(c.served(), user, manager, request)
		outcome := apiserver.Outcome{Request: record, Object: request.Key}
		if err != nil {
			outcome.Message = err.Error()
		}
		c.recordReply(outcome, nil)
		return err
	}
}

func (c *Cluster) apply(as client.Client, manifests string) error {
	documents := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(manifests)))
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var object unstructured.Unstructured
		if err := yaml.Unmarshal(document, &object.Object); err != nil {
			return err
		}
		if len(object.Object) == 0 {
			continue
		}
		key := store.KeyOf(&object)
		if resource, _ := kinds.ByKind(c.Store(), key.GroupKind()); resource.Namespaced && key.Namespace == "" {
			key.Namespace = metav1.NamespaceDefault
		}
		request := client.Request{
			Method: http.MethodPatch, Key: key, Version: object.GroupVersionKind().Version,
			PatchType: types.ApplyYAMLPatchType, Patch: document,
		}
		if err := as(request); err != nil {
			return err
		}
	}
}
