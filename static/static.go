// Package static serves the page's script, styles and fonts. scripts/generate builds them from web/src;
// they are committed and embedded, so that running Glassplane needs only Go.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"sync"
	"time"
)

// Prefix is the path under which Handler expects to be mounted.
const Prefix = "/static/"

//go:embed assets
var files embed.FS

var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

type asset struct {
	plain, zipped []byte
	version       string
}

// fromDisk names a folder to read in place of the embedded one, so that work on the page needs no new binary.
var fromDisk = os.Getenv("GLASSPLANE_ASSETS")

// Each asset is compressed at its first use.
var embedded = sync.OnceValue(func() map[string]func() asset {
	all := map[string]func() asset{}
	entries, _ := files.ReadDir("assets") // The folder is embedded, so reading it cannot fail.
	for _, entry := range entries {
		all[entry.Name()] = sync.OnceValue(func() asset {
			plain, _ := files.ReadFile("assets/" + entry.Name())
			var zipped bytes.Buffer
			zipper := gzip.NewWriter(&zipped)
			_, _ = zipper.Write(plain) // Memory takes every write.
			_ = zipper.Close()
			return asset{plain, zipped.Bytes(), versionOf(plain)}
		})
	}
	return all
})

func versionOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}

func find(name string) (asset, bool) {
	if fromDisk != "" {
		plain, err := fs.ReadFile(os.DirFS(fromDisk), name)
		return asset{plain, plain, versionOf(plain)}, err == nil
	}
	if load, ok := embedded()[name]; ok {
		return load(), true
	}
	return asset{}, false
}

// Has reports whether there is such an asset.
func Has(name string) bool {
	_, ok := find(name)
	return ok
}

// URL returns an address for an asset that changes when the asset does.
func URL(name string) string {
	found, _ := find(name)
	return Prefix + name + "?v=" + found.version
}

// IsOurs reports whether an address names an asset of this build, in this build's version if it names one.
func IsOurs(address *url.URL) bool {
	found, ok := find(strings.TrimPrefix(address.Path, Prefix))
	return ok && (!address.Query().Has("v") || address.Query().Get("v") == found.version)
}

// Edition changes when any embedded asset does.
func Edition() string {
	var versions []byte
	entries, _ := files.ReadDir("assets") // The folder is embedded, so reading it cannot fail.
	for _, entry := range entries {
		plain, _ := files.ReadFile("assets/" + entry.Name())
		versions = append(versions, versionOf(plain)...)
	}
	return versionOf(versions)
}

// Handler serves the assets.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, Prefix)
		found, ok := find(name)
		if !ok {
			http.NotFound(w, r)
			return
		}
		header, content := w.Header(), found.plain
		header.Set("Content-Type", contentTypes[path.Ext(name)])
		header.Set("Vary", "Accept-Encoding")
		header.Set("ETag", `W/"`+found.version+`"`)
		header.Set("Cache-Control", "no-cache")
		// Fonts and shared chunks have their version in their names.
		if r.URL.Query().Get("v") == found.version || path.Ext(name) == ".woff2" || strings.HasPrefix(name, "chunk-") {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(found.zipped) < len(content) {
			header.Set("Content-Encoding", "gzip")
			content = found.zipped
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
