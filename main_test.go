package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
)

func runClusterCommand(ctx context.Context, args ...string) error {
	command := clusterCommand()
	command.SetArgs(args)
	command.SetOut(io.Discard)
	command.SetErr(io.Discard)
	return command.ExecuteContext(ctx)
}

func TestClusterCommandServesTracesAndCleansUp(t *testing.T) {
	kubeconfig, traceFile := filepath.Join(t.TempDir(), "config"), filepath.Join(t.TempDir(), "trace")
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- runClusterCommand(ctx, "--kubeconfig", kubeconfig, "--trace", traceFile, "--speed", "100")
	}()
	await := func(path, text string) []byte {
		for {
			if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(text)) {
				return content
			}
			select {
			case err := <-ended:
				t.Fatalf("the command ended with %v", err)
			case <-time.After(20 * time.Millisecond):
			}
		}
	}

	config, err := clientcmd.RESTConfigFromKubeConfig(await(kubeconfig, "server: https://127.0.0.1:"))
	if err != nil {
		t.Fatal(err)
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "nginx"}}}}
	if _, err := corev1client.NewForConfigOrDie(config).Pods("default").Create(ctx, pod, metav1.CreateOptions{}); err != nil {
		t.Fatal(err)
	}
	await(traceFile, `"action":"StartContainer"`)
	stop()
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(kubeconfig); !os.IsNotExist(err) {
		t.Errorf("the kubeconfig was left behind: %v", err)
	}

	content, err := os.ReadFile(traceFile)
	if err != nil {
		t.Fatal(err)
	}
	var actors []string
	for line := range bytes.Lines(content) {
		var step struct {
			Seq, Cause     int
			Actor, Summary string
		}
		if err := json.Unmarshal(line, &step); err != nil || step.Seq != len(actors)+1 || step.Cause >= step.Seq || step.Summary == "" {
			t.Fatalf("%v in %s", err, line)
		}
		actors = append(actors, step.Actor)
	}
	if got := strings.Join(slices.Compact(actors), " "); got != "client apiserver scheduler kubelet" {
		t.Errorf("the actors were %s", got)
	}
}

func TestClusterCommandRefusesBadFlagsAndLosesNothing(t *testing.T) {
	existing, fresh := filepath.Join(t.TempDir(), "config"), filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(existing, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"required flag":          {},
		"already exists":         {"--kubeconfig", existing},
		"--speed must be above":  {"--kubeconfig", fresh, "--speed", "0"},
		"not NaN":                {"--kubeconfig", fresh, "--speed", "NaN"},
		"writing the kubeconfig": {"--kubeconfig", filepath.Join(fresh, "beneath")},
	} {
		if err := runClusterCommand(t.Context(), args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", args, err, want)
		}
	}
	if content, _ := os.ReadFile(existing); string(content) != "mine" {
		t.Errorf("the existing file now holds %q", content)
	}
}
