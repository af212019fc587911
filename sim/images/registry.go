package images

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/distribution/reference"
)

// What a registry can answer.
var (
	ErrNoTag        = errors.New("the registry has no such tag")
	ErrNoRepository = errors.New("the registry has no image of that name")
)

// missingTag is the tag that no image has.
const missingTag = "does-not-exist"

// Reference is an image's name, spelled out as the runtime does.
type Reference struct {
	// Full is, for nginx, docker.io/library/nginx:latest.
	Full, Registry, Repository string
	// Tag is empty if the name has a digest.
	Tag string
}

// Parse reads an image's name as a pod gives it.
func Parse(name string) (Reference, error) {
	parsed, err := reference.ParseDockerRef(name)
	if err != nil {
		return Reference{Full: name}, err
	}
	ref := Reference{Full: parsed.String(), Registry: reference.Domain(parsed), Repository: parsed.Name()}
	if tagged, ok := parsed.(reference.Tagged); ok {
		ref.Tag = tagged.Tag()
	}
	return ref, nil
}

// Find returns an image. One that the catalog has never heard of is generic, unless it looks
// like a slip of the finger.
func (c Catalog) Find(ref Reference) (*Image, error) {
	if ref.Tag == missingTag {
		return nil, ErrNoTag
	}
	all := c.all()
	for _, image := range all {
		if slices.Contains(image.Names, ref.Repository) && image.hasTag(ref.Tag) {
			return image, nil
		}
	}
	if named(all, ref.Repository) != nil {
		return nil, ErrNoTag
	}
	for _, name := range misspelt {
		if oneSlipApart("docker.io/library/"+name, ref.Repository) {
			return nil, ErrNoRepository
		}
	}
	return generic(), nil
}

// Run is Find for an image that a node already holds.
func (c Catalog) Run(ref Reference) *Image {
	if image, err := c.Find(ref); err == nil {
		return image
	}
	return generic()
}

// misspelt are the names whose near misses fail. A near miss of my-app may well be meant.
var misspelt = []string{"nginx", "httpd", "busybox", "alpine", "redis", "postgres", "mysql", "ubuntu", "debian"}

var (
	versionTag = regexp.MustCompile(`^v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.\d+)*(?:-.+)?$`)
	// variantTag matches the words that images with versions also publish.
	variantTag = regexp.MustCompile(`^(latest|stable|unstable|mainline|lts|edge|debug|slim|perl|otel|musl|glibc|uclibc|alpine[\d.]*|` +
		`buster|bullseye|bookworm|trixie|bionic|focal|jammy|noble|oracle)(-.+)?$`)
)

func (i *Image) hasTag(tag string) bool {
	return tag == "" || len(i.Tags) == 0 || slices.ContainsFunc(i.Tags, func(known string) bool {
		first, last, isRange := strings.Cut(known, "..")
		if !isRange {
			return known == tag
		}
		low, high, ok := versions(tag)
		from, _, _ := versions(first)
		_, to, _ := versions(last)
		return ok && high >= from && low <= to || variantTag.MatchString(tag)
	})
}

// versions returns the span of major and minor versions that a tag covers, as numbers that sort.
func versions(tag string) (low, high int64, ok bool) {
	const minors = 1e9
	parts := versionTag.FindStringSubmatch(tag)
	if parts == nil {
		return 0, 0, false
	}
	major, _ := strconv.ParseInt(parts[1], 10, 64) // The pattern allows only digits.
	if parts[2] == "" {
		return major * minors, (major+1)*minors - 1, true
	}
	minor, _ := strconv.ParseInt(parts[2], 10, 64)
	return major*minors + minor, major*minors + minor, true
}

// oneSlipApart reports whether two names differ by a letter added, dropped, changed or swapped with the next.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) == 1
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	return swapped || a[1:] == b[1:] || a[1:] == b || a == b[1:]
}
