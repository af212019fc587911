package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	_ "modernc.org/sqlite"
)

// server is the program under test. It keeps its addresses and its data folder from one start to the next.
type server struct {
	binary, dir       string
	addr, metricsAddr string
	env               []string
	*process
	// startup is how long the latest start took, until the server answered.
	startup time.Duration
}

func newServer(binary string) (s *server, err error) {
	s = &server{binary: binary}
	for _, addr := range []*string{&s.addr, &s.metricsAddr} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		*addr = listener.Addr().String()
	}
	s.dir, err = os.MkdirTemp("", "glassplane-bench-")
	return s, err
}

func (s *server) start(ctx context.Context) (err error) {
	command := exec.Command(s.binary, "serve", "--addr", s.addr, "--data", filepath.Join(s.dir, "data"))
	command.Stderr = os.Stderr
	// Every student comes from one address. A killed server leaves its workers' folders in TMPDIR.
	command.Env = append(os.Environ(), "GLASSPLANE_METRICS_ADDR="+s.metricsAddr, "GLASSPLANE_GUESTS_PER_ADDRESS=1000000",
		"GLASSPLANE_LOG_LEVEL=warn", "TMPDIR="+s.dir)
	command.Env = append(command.Env, s.env...)
	began := time.Now()
	if s.process, err = startProcess(command); err != nil {
		return err
	}
	err = s.await(ctx, func() bool {
		_, err := fetch(ctx, "http://"+s.addr+"/healthz")
		return err == nil
	})
	s.startup = time.Since(began)
	return err
}

func (s *server) restart(ctx context.Context) error {
	if err := s.stop(syscall.SIGTERM); err != nil {
		return err
	}
	return s.start(ctx)
}

func (s *server) remove() error {
	if s.process != nil {
		_ = s.stop(syscall.SIGKILL) // Its data is about to go.
	}
	return os.RemoveAll(s.dir)
}

func (s *server) databaseFile() string { return filepath.Join(s.dir, "data", "glassplane.db") }

// database is for what no route does, such as moving a deadline.
func (s *server) database() (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+s.databaseFile()+"?_pragma=busy_timeout(60000)")
}

// metrics returns the figures of /metrics by name, labels included.
func (s *server) metrics(ctx context.Context) (map[string]float64, error) {
	text, err := fetch(ctx, "http://"+s.metricsAddr+"/metrics")
	values := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, figure, _ := strings.Cut(strings.TrimSpace(line), " ")
		if value, err := strconv.ParseFloat(figure, 64); err == nil {
			values[name] = value
		}
	}
	return values, err
}

// liveHeap has the server collect its garbage twice, which also empties its pools, and returns what is left.
func (s *server) liveHeap(ctx context.Context) (size, error) {
	for range 2 {
		if _, err := fetch(ctx, "http://"+s.metricsAddr+"/debug/pprof/heap?gc=1"); err != nil {
			return 0, err
		}
	}
	values, err := s.metrics(ctx)
	return size(values["go_memstats_heap_alloc_bytes"]), err
}

func fetch(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	_, body, err := exchange(http.DefaultClient, request)
	return body, err
}

// exchange returns the path at which any redirects ended, and the body. A refusal is an error.
func exchange(client *http.Client, request *http.Request) (path string, body []byte, err error) {
	response, err := client.Do(request)
	if err != nil {
		return "", nil, errors.Unwrap(err) // Without the URL, so that like failures are counted together.
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %.120q", response.Status, body)
	}
	return response.Request.URL.Path, body, err
}
