//go:build unix

package transcripts

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"glassplane/sim"
	"glassplane/sim/live"
)

const (
	clusterStartTimeout = 3 * time.Minute
	clusterStopTimeout  = 10 * time.Second
)

// simulate serves a new simulated cluster on loopback until the test ends.
func simulate(t *testing.T) *clientcmdapi.Config {
	cluster := live.Start(sim.New(sim.Options{Seed: *seed}), live.Pace{Speed: *speed})
	endpoint, err := live.Listen(cluster)
	must(t, err)
	t.Cleanup(func() {
		cluster.Stop()
		must(t, errors.Join(cluster.Err(), endpoint.Close()))
	})
	config, err := clientcmd.Load(endpoint.Kubeconfig)
	must(t, err)
	return config
}

// launch runs a command with "--kubeconfig FILE" appended, waits for it to write FILE,
// and sends it SIGTERM when the test ends.
func launch(t *testing.T, commandLine string) *clientcmdapi.Config {
	dir := t.TempDir()
	path := filepath.Join(dir, "kubeconfig")
	log, err := os.Create(filepath.Join(dir, "log"))
	must(t, err)
	words := append(strings.Fields(commandLine), "--kubeconfig", path)
	command := exec.Command(words[0], words[1:]...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "TMPDIR="+dir), log, log
	must(t, startGroup(command))
	must(t, log.Close())

	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // An early exit is reported below, with the log.
		close(exited)
	}()
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // It may have exited already.
		select {
		case <-exited:
		case <-time.After(clusterStopTimeout):
		}
		killGroup(command)
		<-exited
	})

	for deadline := time.After(clusterStartTimeout); ; {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			return readKubeconfig(t, path)
		}
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		output, _ := os.ReadFile(log.Name())
		t.Fatalf("%s wrote no kubeconfig:\n%s", commandLine, output)
	}
}

// readKubeconfig returns a file's current context, whole. It insists on a server,
// because without one kubectl would try localhost:8080.
func readKubeconfig(t *testing.T, path string) *clientcmdapi.Config {
	config, err := clientcmd.LoadFromFile(path)
	must(t, err)
	if err := clientcmdapi.MinifyConfig(config); err != nil {
		t.Fatalf("%s has no usable current context: %v", path, err)
	}
	must(t, clientcmd.ResolveLocalPaths(config))
	if cluster := config.Clusters[config.Contexts[config.CurrentContext].Cluster]; cluster == nil || cluster.Server == "" {
		t.Fatalf("the current context of %s names no server", path)
	}
	return config
}
