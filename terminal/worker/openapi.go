package worker

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kubectl/pkg/scheme"
)

// kubectl parses a group's whole OpenAPI document up to four times for one apply, to learn how
// a kind is patched. That is most of the command's time, so it is given a copy with only
// what it looks at.
//
// abridged holds such copies by the hash of the original, which is still fetched each time.
// It has only Kubernetes' own groups, so nothing in it comes from a student.
var abridged = map[[sha256.Size]byte][]byte{}

func isBuiltInOpenAPI(path string) bool {
	name, ok := strings.CutPrefix(path, "/openapi/v3/")
	_, name, _ = strings.Cut(name, "/") // "api" or "apis"
	version, err := schema.ParseGroupVersion(name)
	// A CRD may take a name such as networking.k8s.io, but not one without a dot.
	return ok && err == nil && !strings.Contains(version.Group, ".") && scheme.Scheme.IsVersionRegistered(version)
}

func (t *gatewayTransport) abridge(response *http.Response) error {
	whole, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	hash := sha256.Sum256(whole)
	if abridged[hash] == nil {
		var document map[string]any
		if err := json.Unmarshal(whole, &document); err != nil {
			return err
		}
		paths, _ := document["paths"].(map[string]any)
		for _, path := range paths {
			operations, _ := path.(map[string]any)
			maps.DeleteFunc(operations, func(method string, _ any) bool { return method != "patch" })
		}
		dropDescriptions(document)
		if abridged[hash], err = json.Marshal(document); err != nil {
			return err
		}
	}
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(abridged[hash])), int64(len(abridged[hash]))
	response.Header.Del("Content-Length")
	response.Header.Set("Cache-Control", "no-store")
	return nil
}

func dropDescriptions(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			dropDescriptions(child)
		}
	case map[string]any:
		if _, isText := node["description"].(string); isText { // and not a field of that name
			delete(node, "description")
		}
		for _, child := range node {
			dropDescriptions(child)
		}
	}
}
