package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kubectl/pkg/scheme"
)

// kubectl parses a group's whole OpenAPI document up to four times for one apply, to learn how
// a kind is patched. That is most of the command's time, so it is given a copy with only
// what it looks at.
//
// abridged holds such copies by path. It has only Kubernetes' own groups, which are the same
// in every cluster, so nothing in it comes from a student.
var abridged sync.Map

func isBuiltInOpenAPI(path string) bool {
	name, ok := strings.CutPrefix(path, "/openapi/v3/")
	_, name, _ = strings.Cut(name, "/") // "api" or "apis"
	version, err := schema.ParseGroupVersion(name)
	return ok && err == nil && isBuiltIn(version)
}

func isBuiltIn(version schema.GroupVersion) bool {
	// A CRD may take a name such as networking.k8s.io, but not one without a dot.
	return !strings.Contains(version.Group, ".") && scheme.Scheme.IsVersionRegistered(version)
}

// abridgedOpenAPI answers a request for such a document, which it fetches only the first time.
// kubectl has by then got the list of documents from the server, with the same credentials.
func abridgedOpenAPI(req *http.Request, fetch roundTripper) (*http.Response, error) {
	document, known := abridged.Load(req.URL.Path)
	if !known {
		response, err := fetch(req)
		if err != nil || response.StatusCode != http.StatusOK {
			return response, err
		}
		var whole object
		if err := errors.Join(json.NewDecoder(response.Body).Decode(&whole), response.Body.Close()); err != nil {
			return nil, err
		}
		if document, err = json.Marshal(abridge(whole)); err != nil {
			return nil, err
		}
		abridged.Store(req.URL.Path, document)
	}
	body := document.([]byte)
	return &http.Response{
		Status: "200 OK", StatusCode: http.StatusOK, Request: req, Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
		Header: http.Header{"Content-Type": {"application/json"}, "Cache-Control": {"no-store"}},
	}, nil
}

type object = map[string]any

const (
	kindExtension   = "x-kubernetes-group-version-kind"
	referencePrefix = "#/components/schemas/"
)

// member returns the object at a path of names, or nil.
func member(node any, names ...string) object {
	found, _ := node.(object)
	for _, name := range names {
		found, _ = found[name].(object)
	}
	return found
}

// abridge keeps, of each kind, whether it takes fieldValidation and strategic merge patches,
// and how the objects and lists in it are merged.
func abridge(whole object) object {
	const strategic = "application/strategic-merge-patch+json"
	paths, schemas := object{}, abridger{member(whole, "components", "schemas"), object{}}
	for path, operations := range member(whole, "paths") {
		patch := member(operations, "patch")
		if patch == nil || !strings.HasSuffix(path, "{name}") { // A subresource takes what its kind does.
			continue
		}
		parameters, content := []object{}, object{}
		all, _ := patch["parameters"].([]any)
		if slices.ContainsFunc(all, func(parameter any) bool { return member(parameter)["name"] == "fieldValidation" }) {
			parameters = append(parameters, object{"name": "fieldValidation", "in": "query"})
		}
		if member(patch, "requestBody", "content", strategic) != nil {
			content[strategic] = object{}
		}
		schemas.need(referenceOf(member(patch, "responses", "200", "content", "application/json", "schema")))
		paths[path] = object{"patch": object{kindExtension: patch[kindExtension], "parameters": parameters, "requestBody": object{"content": content}}}
	}
	return object{"openapi": whole["openapi"], "paths": paths, "components": object{"schemas": schemas.short}}
}

// An abridger makes short schemas from whole ones, by name.
type abridger struct{ whole, short object }

// need adds a schema and those that it refers to. One with only scalars is left out, and it reports false.
func (a abridger) need(name string) bool {
	if a.short[name] == nil {
		a.short[name] = object{} // A schema may refer to itself.
		short := a.shorten(member(a.whole, name))
		if a.short[name] = short; len(short) == 0 {
			delete(a.short, name)
		}
	}
	return a.short[name] != nil
}

func (a abridger) shorten(whole object) object {
	short := maps.Clone(whole)
	maps.DeleteFunc(short, func(key string, _ any) bool {
		return key != kindExtension && !strings.HasPrefix(key, "x-kubernetes-patch-")
	})
	if name := referenceOf(whole); name != "" && a.need(name) {
		short["$ref"] = referencePrefix + name
	}
	if items := member(whole, "items"); items != nil && !a.isScalar(items) {
		if items = a.shorten(items); len(items) > 0 {
			short["items"] = items
		}
	}
	properties := object{}
	for name, property := range member(whole, "properties") {
		if !a.isScalar(member(property)) { // A patch replaces a scalar without looking it up.
			properties[name] = a.shorten(member(property))
		}
	}
	if len(properties) > 0 {
		short["properties"] = properties
	}
	return short
}

func (a abridger) isScalar(definition object) bool {
	if name := referenceOf(definition); name != "" {
		definition = member(a.whole, name)
	}
	return definition["oneOf"] != nil || slices.Contains([]any{"string", "integer", "number", "boolean"}, definition["type"])
}

func referenceOf(definition object) string {
	if allOf, _ := definition["allOf"].([]any); len(allOf) > 0 {
		definition = member(allOf[0])
	}
	reference, _ := definition["$ref"].(string)
	return strings.TrimPrefix(reference, referencePrefix)
}
