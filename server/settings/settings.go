// Package settings declares what an operator can change. Each setting is a flag and an environment
// variable, and docs/operating.md lists them all.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// Settings are one server's. The table says what each means. Begin with Defaults.
type Settings struct {
	Addr, Data, PublicURL, MetricsAddr string
	Database, ReplicaAddr              string
	ReplicaTimeout                     time.Duration
	TrustedProxies                     []netip.Prefix
	LogFormat, LogLevel                string
	OIDCIssuer, OIDCClientID, OIDCName string

	Clusters, ClustersPerUser, GuestsPerAddress int
	AccountsPerAddress, Uploads, Runs           int
	HeapBytes, DatabaseBytes, RunBytes          int64
	IdleAfter, GuestLifetime                    time.Duration
	UserCPUPercent, SpareCPUPercent             int

	Nodes, Pods, Objects, Steps, Files, Streams        int
	ClusterBytes, StepBytes, FileBytes                 int64
	Sockets, Viewers, Terminals, Kubeconfigs, Requests int

	Workers, LongCommands, CommandsPerUser int
	CommandCPU                             time.Duration
	CommandBytes                           int64
}

type setting struct {
	name, initial string
	value         pflag.Value
	meaning       string
}

func (s *Settings) table() []setting {
	const many = 1_000_000
	return []setting{
		{"addr", "127.0.0.1:8080", text(&s.Addr), "Where to listen. Use :8080 to let other machines in."},
		{"data", "data", text(&s.Data), "The data folder. It is made if need be."},
		{"database", "", text(&s.Database), "A postgres:// URL, to keep everything there and not in the data folder."},
		{"replica-addr", "", text(&s.ReplicaAddr), "The host or IP address, with the port if it is not that of --addr, at which other replicas reach this one."},
		{"replica-timeout", "8s", span(&s.ReplicaTimeout, 2*time.Second), "How long a replica may be silent before the others take its clusters. Give all the same."},
		{"public-url", "", text(&s.PublicURL), "The https address of a TLS proxy in front of the server."},
		{"trusted-proxies", "", networks(&s.TrustedProxies), "Addresses or CIDR ranges, with commas between, whose X-Forwarded-For is believed."},
		{"metrics-addr", "", text(&s.MetricsAddr), "Where to serve /metrics and /debug/pprof/, without a password."},
		{"log-format", "text", choice(&s.LogFormat, "text", "json"), "text or json."},
		{"log-level", "info", choice(&s.LogLevel, "debug", "info", "warn", "error"), "debug, info, warn or error. debug has a line for every request."},
		{"oidc-issuer", "", text(&s.OIDCIssuer), "The URL of an OpenID Connect provider to sign in with. Its client secret is read from " + OIDCSecretVariable + "."},
		{"oidc-client-id", "", text(&s.OIDCClientID), "This server's client ID at that provider."},
		{"oidc-name", "single sign-on", text(&s.OIDCName), "What the sign-in page calls that provider."},

		{"max-clusters", "2000", count(&s.Clusters, 1, many), "Clusters in memory. The last tenth is kept for those who are already at work."},
		{"max-clusters-per-user", "6", count(&s.ClustersPerUser, 1, many), "One user's clusters in memory. Their idle ones make way."},
		{"max-heap", "4GiB", size(&s.HeapBytes, 128<<20), "The live heap past which newcomers are turned away. Past half of it, clusters drop old steps."},
		{"max-database", "1TiB", size(&s.DatabaseBytes, 1<<20), "The size at which the database counts as full."},
		{"idle-after", "1m", span(&s.IdleAfter, time.Second), "How long a cluster stays in memory after its last use."},
		{"guests-per-address", "1000", count(&s.GuestsPerAddress, 1, 1000*many), "New guests from one address in an hour. They may all come at once."},
		{"accounts-per-address", "1000", count(&s.AccountsPerAddress, 1, 1000*many), "New accounts from one address in an hour. They may all come at once."},
		{"guest-lifetime", "90d", span(&s.GuestLifetime, 2*day), "How long after their last visit a guest is deleted, with their work."},
		{"max-uploads", "8", count(&s.Uploads, 1, 1000), "One user's requests of over 64 KiB that are under way, apart from outside clients'."},
		{"max-shared-runs", "20", count(&s.Runs, 1, 10_000), "Links to runs that one user has shared."},
		{"max-shared-run-size", "4MiB", size(&s.RunBytes, 1<<20), "The size of one: its compressed cluster and steps, and its files."},
		{"user-cpu", "2", count(&s.UserCPUPercent, 1, 100), "The percentage of one core that each user can always have."},
		{"spare-cpu", "50", count(&s.SpareCPUPercent, 1, 1000), "The percentage of all cores that is divided among those who want more. It shrinks as the others get busy."},

		{"max-nodes", "20", count(&s.Nodes, 6, 200), "Nodes in a cluster."},
		{"max-pods", "400", count(&s.Pods, 40, 1500), "Pods in a cluster."},
		{"max-objects", "5000", count(&s.Objects, 1000, many), "Objects in a cluster."},
		{"max-cluster-size", "64MiB", size(&s.ClusterBytes, 4<<20), "The size of a cluster's objects together."},
		{"max-steps", "5000", count(&s.Steps, 500, many), "Steps that a cluster keeps. Older ones are dropped."},
		{"max-steps-size", "24MiB", size(&s.StepBytes, 8<<20), "The size of the objects and requests in those steps. Past it, fewer are kept."},
		{"max-files", "500", count(&s.Files, 50, many), "Files and folders beside a cluster."},
		{"max-files-size", "8MiB", size(&s.FileBytes, 1<<20), "The size of those files together."},
		{"max-terminals", "6", count(&s.Terminals, 1, 100), "Terminals on a cluster."},
		{"max-sockets", "64", count(&s.Sockets, 2, 10_000), "Its owner's websockets on a cluster. A page has one, and one for each terminal."},
		{"max-viewer-sockets", "2000", count(&s.Viewers, 2, many), "Websockets of those who watch a cluster."},
		{"max-kubeconfigs", "10", count(&s.Kubeconfigs, 1, 1000), "Kubeconfigs for a cluster."},
		{"max-requests", "100", count(&s.Requests, 1, 10_000), "Outside clients' open requests and watches on a cluster."},
		{"max-streams", "32", count(&s.Streams, 1, 1000), "Open logs, exec, attach and port-forward streams on a cluster."},

		{"workers", "0", count(&s.Workers, 0, 1000), "kubectl, helm and jq commands at work at one time. 0 is three for each core, from 6 to 24."},
		{"max-commands-per-user", "8", count(&s.CommandsPerUser, 3, 1000), "One user's kubectl, helm and jq commands at one time, in all their clusters."},
		{"max-long-commands", "128", count(&s.LongCommands, 1, 10_000), "Commands that watch, wait or run long. Each is a process. Whoever has most loses their oldest."},
		{"max-command-cpu", "10s", span(&s.CommandCPU, time.Second), "CPU time of one kubectl, helm or jq command."},
		{"max-command-memory", "256MiB", size(&s.CommandBytes, 64<<20), "Memory of one kubectl, helm or jq command."},
	}
}

// OIDCSecretVariable is not a flag, because other users of a machine can read those.
const OIDCSecretVariable = "GLASSPLANE_OIDC_CLIENT_SECRET"

// Defaults returns the settings of a server that is told nothing.
func Defaults() *Settings {
	s := &Settings{}
	for _, each := range s.table() {
		if err := each.value.Set(each.initial); err != nil {
			panic(fmt.Errorf("the default of --%s: %w", each.name, err))
		}
	}
	return s
}

// Declare adds a flag for each setting that is named, or for all if none is.
func (s *Settings) Declare(flags *pflag.FlagSet, names ...string) {
	for _, each := range s.table() {
		if len(names) == 0 || slices.Contains(names, each.name) {
			flags.Var(each.value, each.name, each.meaning)
			flags.Lookup(each.name).DefValue = each.initial
		}
	}
}

// Resolve takes from the environment what the parsed flags did not give, and checks what no one setting can.
func (s *Settings) Resolve(flags *pflag.FlagSet, getenv func(string) string) error {
	for _, each := range s.table() {
		variable := "GLASSPLANE_" + strings.ToUpper(strings.ReplaceAll(each.name, "-", "_"))
		if given := getenv(variable); given != "" && flags.Lookup(each.name) != nil && !flags.Changed(each.name) {
			if err := each.value.Set(given); err != nil {
				return fmt.Errorf("invalid value %q for %s: %w", given, variable, err)
			}
		}
	}
	if s.Database != "" && !strings.HasPrefix(s.Database, "postgres://") && !strings.HasPrefix(s.Database, "postgresql://") {
		return errors.New("--database must be like postgres://USER@HOST/DATABASE; for SQLite, name a folder with --data")
	}
	if (s.OIDCIssuer == "") != (s.OIDCClientID == "") {
		return errors.New("--oidc-issuer and --oidc-client-id go together")
	}
	return s.resolveReplicaAddr()
}

// resolveReplicaAddr adds the port of --addr to a bare host, which may be an IPv6 address without brackets, as a pod's is.
func (s *Settings) resolveReplicaAddr() error {
	if s.ReplicaAddr == "" {
		return nil
	} else if s.Database == "" {
		return errors.New("--replica-addr needs --database: replicas share PostgreSQL, and cannot share a data folder")
	}
	host, port, err := net.SplitHostPort(s.ReplicaAddr)
	if err != nil {
		host = strings.Trim(s.ReplicaAddr, "[]")
		_, port, _ = net.SplitHostPort(s.Addr) // Without a port it is refused below.
	}
	number, _ := strconv.ParseUint(port, 10, 16) // Anything else is 0, or too large.
	ip, err := netip.ParseAddr(host)
	if isName := err != nil && hostName.MatchString(host); !isName && (err != nil || ip.IsUnspecified()) || strconv.FormatUint(number, 10) != port || number == 0 {
		return fmt.Errorf("--replica-addr must be where the other replicas reach this one, like 10.0.0.5 or 10.0.0.5:8080, not %q", s.ReplicaAddr)
	}
	s.ReplicaAddr = net.JoinHostPort(host, port)
	return nil
}

var hostName = regexp.MustCompile(`^[\w.-]+$`)

// Store returns where the database is. That may hold a password, so it is not for the log.
func (s *Settings) Store() string { return cmp.Or(s.Database, s.Data) }

// Logger returns a log of the chosen format and level.
func (s *Settings) Logger(to io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(s.LogLevel)) // It is one of the choices.
	options := &slog.HandlerOptions{Level: level}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}
