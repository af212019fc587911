package workspace

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func names(w *Workspace) string { return strings.Join(slices.Sorted(maps.Keys(w.Export())), " ") }

func TestRefusalsChangeNothing(t *testing.T) {
	w := New(Limits{Files: 4, Bytes: 10})
	must(t, w.Write("dir/file", []byte("12345")), w.Write("top", []byte("678")))
	changed := w.Changed()
	for want, err := range map[string]error{
		"at most 10 bytes":    w.Write("top", []byte("123456")),
		"sandbox's limit":     w.Append("top", []byte("123")),
		"at most 4 files":     w.Write("new/file", nil),
		"Permission denied":   w.Write("../../etc/passwd", nil),
		"Is a directory":      w.Write("dir", nil),
		"Not a directory":     w.Write("top/file", nil),
		"Invalid file name":   w.Write("a\x1b[2J", nil),
		"File name too long":  w.Rename("dir", strings.Repeat("x", 240)),
		"File exists":         w.Rename("dir", "top"),
		"dir/inner: Invalid":  w.Rename("dir", "dir/inner"),
		"open .: Permission":  w.Remove("."),
		"No such file or dir": w.Remove("di"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	select {
	case <-changed:
		t.Error("a refusal counted as a change")
	default:
	}
	if data, _ := w.Read("top"); names(w) != "dir/file top" || string(data) != "678" {
		t.Errorf("the workspace holds %s, and %q in top", names(w), data)
	}
}

func TestRoomComesBack(t *testing.T) {
	w := New(Limits{Files: 3, Bytes: 10})
	ten := []byte("0123456789")
	must(t, w.Write("a/b/c", ten), w.Write("a/b/c", ten), w.Remove("a"),
		w.Write("x", ten[:5]), w.Write("y", ten[:5]), w.Rename("x", "y"), w.Append("y", ten[5:]))
	if data, _ := w.Read("y"); string(data) != string(ten) || names(w) != "y" {
		t.Errorf("the workspace holds %s, and %q in y", names(w), data)
	}
}

func TestExportRestores(t *testing.T) {
	w, restored := New(Limits{}), New(Limits{})
	changed := w.Changed()
	must(t, w.Write("app/web.yaml", []byte("web")), w.Write("/tmp/note", nil), w.Rename("app", "site"))
	<-changed
	for name, data := range w.Export() {
		must(t, restored.Write(name, data))
	}
	if got, want := restored.List(), []File{{Name: "/tmp/note"}, {Name: "site/web.yaml", Size: 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
