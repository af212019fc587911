package worker

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

func (k *invocation) prepareKustomize(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		_, err := localizeKustomization(k, cmd, ".")
		return err
	}
	var err error
	args[0], err = localizeKustomization(k, cmd, args[0]) // cobra passes the same slice to the command
	return err
}

// localizeKustomization builds the folder once behind a fence, because a kustomization names
// further files and kubectl offers no way to give it a file system. If that build stayed
// inside the workspace and succeeded, so will kubectl's own.
func localizeKustomization(k *invocation, _ *cobra.Command, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if strings.Contains(name, "://") {
		return "", fmt.Errorf("cannot fetch %q: %w", name, errNoNetwork)
	}
	dir, err := k.scratch.localize(name)
	if err != nil {
		return "", err
	}
	k.tainted = true // kustomize keeps a kustomization's schemas in globals

	fence := &fencedFiles{FileSystem: filesys.MakeFsOnDisk(), root: k.scratch.root}
	k.flushStrays()
	log.SetOutput(io.Discard) // warnings would come twice
	_, err = krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(fence, dir)
	log.SetOutput(k.stderr)
	switch {
	case fence.crossed:
		return "", errors.New("the kustomization refers to a path outside your workspace")
	case err != nil && (strings.Contains(err.Error(), "no 'git' program") || strings.Contains(err.Error(), errNoNetwork.Error())):
		return "", fmt.Errorf("cannot fetch a remote base or resource: %w", errNoNetwork)
	case err != nil:
		return "", err
	}
	return dir, os.Truncate(os.Stderr.Name(), 0)
}

// fencedFiles covers the methods that a build calls: it only reads.
type fencedFiles struct {
	filesys.FileSystem
	root    string
	crossed bool
}

func (f *fencedFiles) check(name string) error {
	if abs, err := filepath.Abs(name); err == nil {
		if inner, err := filepath.Rel(f.root, abs); err == nil && filepath.IsLocal(inner) {
			return nil
		}
	}
	f.crossed = true
	return os.ErrPermission
}

func (f *fencedFiles) IsDir(name string) bool {
	return f.check(name) == nil && f.FileSystem.IsDir(name)
}
func (f *fencedFiles) Exists(name string) bool {
	return f.check(name) == nil && f.FileSystem.Exists(name)
}

func (f *fencedFiles) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	if err := f.check(name); err != nil {
		return "", "", err
	}
	return f.FileSystem.CleanedAbs(name)
}

func (f *fencedFiles) ReadFile(name string) ([]byte, error) {
	if err := f.check(name); err != nil {
		return nil, err
	}
	return f.FileSystem.ReadFile(name)
}
