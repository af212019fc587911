package terminal

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"

	"glassplane/sim/shell"
)

const sandboxUsage = `sandbox does to your cluster what an operator, or an accident, would do to a real one.

Usage:
  sandbox status                    show what is running
  sandbox stop|start COMPONENT      scheduler, controller-manager or etcd
  sandbox stop|start node/NAME      switch a node off or on
  sandbox add|remove node/NAME      join a new node, or take one away
  sandbox kubeconfig                print the kubeconfig that you started with
`

var sandboxVerbs = []string{"stop", "start", "add", "remove"}

func sandbox(c *shell.Call, cluster Cluster) int {
	reply, to, status := sandboxUsage, c.Stdout, 0
	ok := true
	switch line := strings.Join(c.Args, " "); {
	case slices.Contains([]string{"", "help", "-h", "--help"}, line):
	case line == "kubeconfig":
		reply = kubeconfig
	case line == "status":
		reply, ok = askSandbox(c, cluster, http.MethodGet, "/sandbox")
	case len(c.Args) >= 2 && slices.Contains(sandboxVerbs, c.Args[0]): // "node NAME" is "node/NAME"
		reply, ok = askSandbox(c, cluster, http.MethodPost, "/sandbox/"+strings.Join(c.Args, "/"))
	default:
		to, status = c.Stderr, 2
	}
	if !ok {
		reply, to, status = "sandbox: "+reply, c.Stderr, 1
	}
	_, _ = io.WriteString(to, strings.TrimSuffix(reply, "\n")+"\n")
	return status
}

func askSandbox(c *shell.Call, cluster Cluster, method, path string) (reply string, ok bool) {
	request, err := http.NewRequestWithContext(c.Context, method, (&url.URL{Path: path}).String(), http.NoBody)
	if err != nil {
		return fmt.Sprint(err), false
	}
	request.Header.Set("Authorization", "Bearer "+cluster.AdminToken())
	nameCommand(request, shell.Join(append([]string{c.Name}, c.Args...)))
	response := httptest.NewRecorder()
	cluster.ServeHTTP(response, request)
	return response.Body.String(), response.Code == http.StatusOK
}

// completeSandbox takes the targets from the first column of the status table.
func completeSandbox(c *shell.Call, cluster Cluster) []string {
	var candidates []string
	switch {
	case len(c.Args) == 1:
		for _, verb := range append([]string{"status", "kubeconfig"}, sandboxVerbs...) {
			candidates = append(candidates, verb+" ")
		}
	case len(c.Args) == 2 && c.Args[0] == "add":
		candidates = []string{"node/"}
	case len(c.Args) == 2 && slices.Contains(sandboxVerbs, c.Args[0]):
		table, _ := askSandbox(c, cluster, http.MethodGet, "/sandbox")
		_, rows, _ := strings.Cut(table, "\n")
		for row := range strings.Lines(rows) {
			if target, _, ok := strings.Cut(row, " "); ok {
				candidates = append(candidates, target+" ")
			}
		}
	}
	return candidates
}
