package main

import (
	"path/filepath"
	"strings"
	"testing"

	"glassplane/server/database"
	"glassplane/server/settings"
)

func TestBackupAndRestoreCommandsMoveAnInstallation(t *testing.T) {
	t.Parallel()
	open := func(dir string) *database.DB {
		chosen := settings.Defaults()
		chosen.Data = dir
		db, err := database.Own(t.Context(), chosen.Store(), 0)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = db.Close() })
		return db
	}
	from, to, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "monday.db")
	if err := open(from).SetAddress(t.Context(), "https://learn.example.org"); err != nil {
		t.Fatal(err)
	}
	outputOf(t, backupCommand(), "--data", from, file)

	running := restoreCommand()
	running.SetArgs([]string{"--data", from, file})
	running.SetOut(t.Output())
	running.SetErr(t.Output())
	if running.ExecuteContext(t.Context()) == nil {
		t.Error("a backup was restored under a running server")
	}
	outputOf(t, restoreCommand(), "--data", to, file)
	if out, _ := outputOf(t, restoreCommand(), "--data", to, file); !strings.Contains(out, "replaced-") {
		t.Errorf("restoring over a database said %q", out)
	}
	if stored, err := open(to).Settings(t.Context()); err != nil || stored.Address != "https://learn.example.org" {
		t.Errorf("the restored settings are %+v, %v", stored, err)
	}
}
