package images

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/distribution/reference"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"
)

const (
	declaredBytesMax  = 256 << 10
	declaredImagesMax = 100
	genericName       = "docker.io/glassplane/generic"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Catalog is the images that a cluster knows. It is immutable; the zero value has the built-in ones.
type Catalog struct {
	declared []*Image
	sources  []string
}

var builtin = sync.OnceValue(func() []*Image {
	var all []*Image
	for _, name := range []string{"systems", "servers", "tools", "samples", "kubernetes"} {
		source, err := builtinFiles.ReadFile("builtin/" + name + ".yaml")
		if err == nil {
			all, err = parse(source, all)
		}
		if err != nil {
			panic(fmt.Errorf("the built-in images in %s.yaml: %w", name, err)) // They depend on nothing but the code.
		}
	}
	return all
})

var generic = sync.OnceValue(func() *Image {
	image := *named(builtin(), genericName)
	image.Generic = true
	return &image
})

// With returns a catalog that also has the images of a YAML list. They come before all earlier ones.
func (c Catalog) With(source string) (Catalog, error) {
	if slices.Contains(c.sources, source) {
		return c, nil
	}
	size := len(source)
	for _, earlier := range c.sources {
		size += len(earlier)
	}
	if size > declaredBytesMax {
		return c, fmt.Errorf("a cluster's own images take at most %d KiB (the sandbox's limit)", declaredBytesMax>>10)
	}
	known := c.all()
	all, err := parse([]byte(source), known)
	if err != nil {
		return c, err
	}
	if len(all)-len(builtin()) > declaredImagesMax {
		return c, errTooMany
	}
	return Catalog{slices.Concat(all[len(known):], c.declared), append(slices.Clip(c.sources), source)}, nil
}

var errTooMany = fmt.Errorf("a cluster has at most %d images of its own (the sandbox's limit)", declaredImagesMax)

// Sources returns what With was given, in order.
func (c Catalog) Sources() []string { return c.sources }

func (c Catalog) all() []*Image {
	if len(c.declared) == 0 {
		return slices.Clip(builtin())
	}
	return slices.Concat(c.declared, builtin())
}

// parse appends a list of images to those that it may build on.
func parse(source []byte, known []*Image) ([]*Image, error) {
	var entries []json.RawMessage
	if err := yaml.UnmarshalStrict(source, &entries); err != nil {
		return nil, fmt.Errorf("images must be a YAML list: %w", err)
	}
	if len(entries) > declaredImagesMax {
		return nil, errTooMany
	}
	for i, entry := range entries {
		image, err := parseOne(entry, known)
		if err != nil {
			return nil, fmt.Errorf("image %d: %w", i+1, err)
		}
		known = append(known, image)
	}
	return known, nil
}

func parseOne(entry []byte, known []*Image) (*Image, error) {
	own := &Image{}
	decoder := json.NewDecoder(bytes.NewReader(entry))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(own); err != nil {
		return nil, err
	}
	image := own
	if own.From != "" {
		parent := named(known, repository(own.From))
		if parent == nil {
			return nil, fmt.Errorf("it is from %q, which is not an earlier image", own.From)
		}
		var err error
		if image, err = overlay(parent, entry); err != nil {
			return nil, err
		}
		image.Names, image.Tags, image.Commands = own.Names, own.Tags, slices.Concat(parent.Commands, own.Commands)
	}
	return image, image.check()
}

func overlay(parent *Image, entry []byte) (*Image, error) {
	merged, err := json.Marshal(parent)
	if err == nil {
		merged, err = jsonpatch.MergePatch(merged, entry)
	}
	if err != nil {
		return nil, err
	}
	image := &Image{}
	return image, json.Unmarshal(merged, image)
}

// check also spells the names out.
func (i *Image) check() error {
	if len(i.Names) == 0 {
		return errors.New("it has no names")
	}
	for n, name := range i.Names {
		if i.Names[n] = repository(name); i.Names[n] == "" {
			return fmt.Errorf("%q is not the name of a repository", name)
		}
	}
	for name := range i.Files {
		if !path.IsAbs(name) {
			return fmt.Errorf("the file %q needs an absolute path", name)
		}
	}
	for name, server := range i.Servers {
		if server == nil {
			return fmt.Errorf("the server %q is empty", name)
		}
		for _, option := range server.Options {
			if pattern, err := regexp.Compile(option.Pattern); err != nil || option.Pattern != "" && pattern.NumSubexp() != 1 {
				return fmt.Errorf("the pattern %q must be a regular expression with one group", option.Pattern)
			}
		}
	}
	return nil
}

// repository spells out a name that has no tag, or returns "".
func repository(name string) string {
	parsed, err := reference.ParseNormalizedNamed(name)
	if err != nil || !reference.IsNameOnly(parsed) {
		return ""
	}
	return parsed.Name()
}

func named(all []*Image, repository string) *Image {
	for _, image := range all {
		if slices.Contains(image.Names, repository) {
			return image
		}
	}
	return nil
}
