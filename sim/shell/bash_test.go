package shell_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "rewrite the answers in testdata/bash.txt with those of this machine's bash")

var samples = map[string]string{
	"fruit.txt": "apple 3\npear 10\nCherry 25\napple 3\nfig 4\n",
	"pods.txt": "NAME        READY   STATUS\nweb-5d4f8   1/1     Running\nweb-9k2x1   0/1     Pending\n" +
		"db-0        0/1     Error\n",
	"base/web.yaml": "kind: Deployment\nspec:\n  replicas: 2\n  image: nginx:1.25\n",
}

// TestAnswersAsBashDoes replays testdata/bash.txt, which bash and the GNU tools answered.
// A case is "$ " and a script, with "> " before its further lines, and then the output.
func TestAnswersAsBashDoes(t *testing.T) {
	const path = "testdata/bash.txt"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cases := strings.Split("\n"+strings.TrimSuffix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), "\n$ ")[1:]
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	var recorded strings.Builder
	for _, text := range cases {
		typed := regexp.MustCompile(`^.*(\n> .*)*`).FindString(text)
		script, want := strings.ReplaceAll(typed, "\n> ", "\n"), strings.TrimPrefix(text[len(typed):]+"\n", "\n")
		if *record {
			fmt.Fprintf(&recorded, "$ %s\n%s", typed, askBash(t, script))
			continue
		}
		s := newSession(t)
		for name, content := range samples {
			if err := s.files.Write(name, []byte(content)); err != nil {
				t.Fatal(err)
			}
		}
		if got := transcribe(s.run(script)); got != want {
			t.Errorf("$ %s\n--- got\n%s--- bash\n%s", script, got, want)
		}
	}
	if *record {
		if err := os.WriteFile(path, []byte(recorded.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func transcribe(output string, status int) string {
	if output != "" && !strings.HasSuffix(output, "\n") {
		output += " (no newline)\n"
	}
	if status != 0 {
		output += fmt.Sprintf("[%d]\n", status)
	}
	return output
}

func askBash(t *testing.T, script string) string {
	dir := t.TempDir()
	for name, content := range samples {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	bash := exec.Command("bash", "-c", script)
	bash.Dir, bash.Env = dir, []string{"LC_ALL=C", "PATH=/usr/bin:/bin"}
	output, err := bash.CombinedOutput()
	if bash.ProcessState == nil {
		t.Fatal(err)
	}
	// At a prompt, bash leaves the line number out of its messages.
	return transcribe(regexp.MustCompile(`bash: line \d+:`).ReplaceAllString(string(output), "bash:"), bash.ProcessState.ExitCode())
}
