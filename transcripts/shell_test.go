//go:build unix

package transcripts

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/component-base/cli"
	"k8s.io/kubectl/pkg/cmd"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
)

// statusTimedOut is what timeout(1) exits with.
const statusTimedOut = 124

// TestMain makes this binary kubectl when it is run under that name, so that the tests need only Go
// and use the very version that go.mod names.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "kubectl" {
		cmdutil.CheckErr(cli.RunNoErrOutput(cmd.NewDefaultKubectlCommand()))
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// shell runs one scenario's steps. They share a folder, and see none of the user's settings or caches.
type shell struct {
	t       *testing.T
	scratch string
	env     []string
}

func newShell(t *testing.T, config *clientcmdapi.Config) *shell {
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	scratch, bin, kubeconfig := filepath.Join(home, "scratch"), filepath.Join(home, "bin"), filepath.Join(home, "kubeconfig")
	self, err := os.Executable()
	must(t, err)
	chart, err := filepath.Abs("../deploy/helm/glassplane")
	must(t, err)
	must(t, os.Mkdir(scratch, 0o700))
	must(t, os.Mkdir(bin, 0o700))
	must(t, os.Symlink(self, filepath.Join(bin, "kubectl")))
	must(t, clientcmd.WriteToFile(*config, kubeconfig))
	return &shell{t: t, scratch: scratch, env: []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home,
		"TMPDIR=" + home,
		"KUBECONFIG=" + kubeconfig,
		"CHART=" + chart,
		"LC_ALL=C",
		"TZ=UTC",
		"GOGC=off", // A kubectl lives too briefly for collecting its garbage, or a second thread, to pay.
		"GOMAXPROCS=1",
	}}
}

// run runs a step in a new bash, and ends whatever that leaves behind.
func (s *shell) run(step *step, timeout time.Duration) result {
	// A file and not a pipe, which a background process could hold open.
	sink, err := os.Create(filepath.Join(s.scratch, "..", "output"))
	must(s.t, err)
	ctx, cancel := context.WithTimeout(s.t.Context(), timeout)
	defer cancel()
	bash := exec.CommandContext(ctx, "bash", "-c", strings.Join(step.script, "\n"))
	bash.Dir, bash.Env, bash.Stdout, bash.Stderr = s.scratch, s.env, sink, sink
	must(s.t, startGroup(bash))
	_ = bash.Wait() // The exit status is part of the result.
	killGroup(bash)
	must(s.t, sink.Close())

	output, err := os.ReadFile(sink.Name())
	must(s.t, err)
	status := bash.ProcessState.ExitCode()
	if status < 0 && ctx.Err() != nil {
		status = statusTimedOut
	}
	return result{mask(strings.ReplaceAll(string(output), s.scratch, "<scratch>")), status}
}

func startGroup(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command.Start()
}

func killGroup(command *exec.Cmd) {
	_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // Usually nothing is left.
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
