// Package e2e plays a student's visit in Chromium, against the real program.
//
//	GLASSPLANE_CHROMIUM         the browser, if it is not on PATH
//	GLASSPLANE_REQUIRE_BROWSER  1 fails the tests where they would be skipped for want of a browser
//	GLASSPLANE_BINARY           a program that is already built
//	GLASSPLANE_SCREENSHOTS      a folder to save screenshots in
package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

var buildDir string

func TestMain(m *testing.M) {
	code := m.Run()
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
	}
	os.Exit(code)
}

var binary = sync.OnceValues(func() (path string, err error) {
	if path := os.Getenv("GLASSPLANE_BINARY"); path != "" {
		return path, nil
	}
	if buildDir, err = os.MkdirTemp("", "glassplane-e2e"); err != nil {
		return "", err
	}
	path = filepath.Join(buildDir, "glassplane")
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// program is glassplane serve, with a data folder of its own.
type program struct {
	t       testing.TB
	data    string
	addr    string
	flags   []string
	process *exec.Cmd
	output  *bufio.Reader
}

func startProgram(t testing.TB, flags ...string) *program {
	chromium(t) // Without a browser there is no point in building.
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	p := &program{t: t, data: t.TempDir(), addr: "127.0.0.1:0", flags: flags}
	t.Cleanup(p.stop)
	p.start()
	return p
}

func (p *program) start() {
	path, err := binary()
	if err != nil {
		p.t.Fatal(err)
	}
	process := exec.Command(path, append([]string{"--addr", p.addr, "--data", p.data}, p.flags...)...)
	process.Env = append(os.Environ(), "GLASSPLANE_SPARE_CPU=1000") // On a loaded machine, everyone's work seems to take long.
	process.Stderr = p.t.Output()
	stdout, err := process.StdoutPipe()
	if err != nil {
		p.t.Fatal(err)
	}
	if err := process.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.process, p.output = process, bufio.NewReader(stdout)
	line, err := p.output.ReadString('\n')
	_, addr, found := strings.Cut(strings.TrimSpace(line), "http://")
	if !found {
		p.t.Fatalf("the program printed %q and no address: %v", line, err)
	}
	p.addr = addr
}

// adminLink returns the link that a program without an admin prints after its address.
func (p *program) adminLink() string {
	for {
		line, err := p.output.ReadString('\n')
		if err != nil {
			p.t.Fatal(err)
		}
		if strings.Contains(line, "/invitations/") {
			return strings.TrimSpace(line)
		}
	}
}

func (p *program) stop() {
	if p.process == nil {
		return
	}
	if err := p.process.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Error(err)
	}
	if err := p.process.Wait(); err != nil {
		p.t.Errorf("the program did not stop cleanly: %v", err)
	}
	p.process = nil
}
