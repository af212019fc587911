package sim

import (
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"text/tabwriter"

	"glassplane/sim/apiserver"
)

// serveSandbox offers the admin what lies outside Kubernetes' API, in plain text:
// GET /sandbox, GET /sandbox/etcd/KEY, GET /sandbox/rules/NODE, and POST /sandbox/VERB/TARGET for
// Operate. POST /sandbox/network is Send, in JSON.
func (c *Cluster) serveSandbox(r *http.Request, body []byte) *apiserver.Reply {
	reply := &apiserver.Reply{}
	reply.Header().Set("Content-Type", "text/plain; charset=utf-8")
	verb, target, _ := strings.Cut(strings.Trim(strings.TrimPrefix(r.URL.Path, "/sandbox"), "/"), "/")
	switch {
	case subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+c.AdminToken())) == 0:
		http.Error(reply, "only the cluster's admin can operate the sandbox", http.StatusUnauthorized)
	case verb == "etcd":
		c.printEtcd(reply, "/"+strings.TrimLeft(target, "/"))
	case verb == "rules":
		c.printRules(reply, target)
	case verb == "network" && r.Method == http.MethodPost:
		c.serveNetwork(reply, body)
	case r.Method == http.MethodGet && verb == "":
		c.printStatus(reply)
	case r.Method != http.MethodPost:
		http.Error(reply, "use GET /sandbox, or POST /sandbox/VERB/TARGET", http.StatusMethodNotAllowed)
	default:
		if step, err := c.operate(verb, target); err != nil {
			http.Error(reply, err.Error(), http.StatusBadRequest)
		} else {
			fmt.Fprintln(reply, step.Summary)
		}
	}
	return reply
}

func (c *Cluster) printStatus(reply *apiserver.Reply) {
	table := tabwriter.NewWriter(reply, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "NAME\tSTATUS")
	for _, s := range c.targets() {
		status := "Running"
		if c.loop.IsStopped(s.process) {
			status = "Stopped"
		}
		fmt.Fprintf(table, "%s\t%s\n", s.target, status)
	}
	table.Flush()
}

// printEtcd dumps the value of a key, or lists the keys that begin with it.
func (c *Cluster) printEtcd(reply *apiserver.Reply, key string) {
	var listed []string
	for _, entry := range c.Etcd() {
		if entry.Path == key {
			fmt.Fprint(reply, hex.Dump(entry.Value()))
			return
		}
		if strings.HasPrefix(entry.Path, key) {
			listed = append(listed, entry.Path)
		}
	}
	if len(listed) == 0 {
		http.Error(reply, fmt.Sprintf("etcd has no key that begins with %.200q; keys look like /registry/secrets/default/NAME", key), http.StatusBadRequest)
		return
	}
	fmt.Fprintln(reply, strings.Join(listed, "\n"))
}
