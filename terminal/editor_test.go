package terminal

import (
	"context"
	"strings"
	"testing"
)

// A desk is a console whose editor makes the next of its changes each time it opens.
type desk struct {
	files   *Workspace
	changes []*strings.Replacer
	opened  []string
	modes   []bool
}

func (d *desk) Raw(on bool) { d.modes = append(d.modes, on) }

func (d *desk) Edit(_ context.Context, name string) (bool, error) {
	data, err := d.files.Read(name)
	if d.opened = append(d.opened, string(data)); err != nil || len(d.changes) == 0 {
		return false, err
	}
	change := d.changes[0]
	d.changes = d.changes[1:]
	return true, d.files.Write(name, []byte(change.Replace(string(data))))
}

func (s *student) sitDown(changes ...*strings.Replacer) *desk {
	d := &desk{files: s.files, changes: changes}
	s.shell.SetConsole(d)
	return d
}

func TestKubectlEdit(t *testing.T) {
	s := newStudent(t, confined)
	s.write("web.yaml", deployment)
	s.exactly("kubectl create -f web.yaml", "deployment.apps/web created\n")
	const invalid = "error: deployments.apps \"web\" is invalid\n"

	d := s.sitDown(strings.NewReplacer("replicas: 2", "replicas: -1"), strings.NewReplacer("replicas: -1", "replicas: 3"))
	s.exactly("kubectl edit deployment web", invalid+"deployment.apps/web edited\n")
	if len(d.opened) != 2 || !strings.Contains(d.opened[1], "must be greater than or equal to 0") {
		t.Errorf("the editor showed %q", d.opened)
	}
	s.expect("kubectl get deployment web --show-managed-fields -o yaml", 0, "manager: kubectl-edit", "replicas: 3")
	s.exactly("kubectl edit -f web.yaml; ls /tmp", "Edit cancelled, no changes made.\n")

	s.sitDown(strings.NewReplacer("\nspec:", "\nspec:\n  puased: true"))
	s.expect("kubectl edit deployment/web", 1, invalid, "A copy of your changes has been stored", "no valid changes were saved")
	s.exactly("grep -h puased /tmp/kubectl-edit-*", "  puased: true\n")
}

func TestVi(t *testing.T) {
	s := newStudent(t, confined)
	s.expect("vi notes", 1, "there is no editor here")
	s.sitDown(strings.NewReplacer("old", "new"))
	s.exactly("echo old > notes; vi notes; nano unsaved; cat notes; ls", "new\nnotes\n")
}
