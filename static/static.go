// Package static serves the page's script, styles and fonts. scripts/generate builds them from web/src;
// they are committed and embedded, so that running Glassplane needs only Go.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"net/http"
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

// The folder is embedded and the writes go to memory, so none of the ignored errors can happen.
var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{}
	entries, _ := files.ReadDir("assets")
	for _, entry := range entries {
		plain, _ := files.ReadFile("assets/" + entry.Name())
		var zipped bytes.Buffer
		zipper := gzip.NewWriter(&zipped)
		_, _ = zipper.Write(plain)
		_ = zipper.Close()
		sum := sha256.Sum256(plain)
		all[entry.Name()] = asset{plain, zipped.Bytes(), hex.EncodeToString(sum[:8])}
	}
	return all
})

// URL returns an address for an asset that changes when the asset does.
func URL(name string) string { return Prefix + name + "?v=" + assets()[name].version }

// Handler serves the assets.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, Prefix)
		found, ok := assets()[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		header, content := w.Header(), found.plain
		header.Set("Content-Type", contentTypes[path.Ext(name)])
		header.Set("Vary", "Accept-Encoding")
		header.Set("ETag", `W/"`+found.version+`"`)
		header.Set("Cache-Control", "no-cache")
		// The fonts have their version in their names.
		if r.URL.Query().Get("v") == found.version || path.Ext(name) == ".woff2" {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(found.zipped) < len(content) {
			header.Set("Content-Encoding", "gzip")
			content = found.zipped
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
