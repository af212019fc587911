package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"glassplane/server"
	"glassplane/server/settings"
	"glassplane/sim"
	"glassplane/terminal"
	"glassplane/terminal/worker"
)

func serveCommand() *cobra.Command {
	chosen := settings.Defaults()
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the platform: a cluster, a terminal and lessons for every visitor",
		Long:  "Run the platform. Each flag is also an environment variable: --max-pods is GLASSPLANE_MAX_PODS.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return serve(command, chosen) },
	}
	chosen.Declare(command.Flags())
	return command
}

func serve(command *cobra.Command, chosen *settings.Settings) (err error) {
	if err := chosen.Resolve(command.Flags(), os.Getenv); err != nil {
		return err
	}
	ctx, log := command.Context(), chosen.Logger(command.ErrOrStderr())
	slog.SetDefault(log)
	preferHugePages(chosen.HeapBytes)
	paceCollector(chosen.HeapBytes)
	worker.WakeSeldom()

	listener, err := net.Listen("tcp", chosen.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer func() { _ = listener.Close() }() // Serve closes it too.
	var metrics net.Listener
	if chosen.MetricsAddr != "" {
		if metrics, err = net.Listen("tcp", chosen.MetricsAddr); err != nil {
			return fmt.Errorf("%w; choose another address with --metrics-addr", err)
		}
		defer func() { _ = metrics.Close() }()
	}
	pool, err := terminal.NewPool(terminal.Options{
		Workers: chosen.Workers, Watches: chosen.LongCommands, PerStudent: chosen.CommandsPerUser, CPU: chosen.CommandCPU, Memory: chosen.CommandBytes,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	if !pool.Landlock() {
		log.Warn("Landlock is not available, so kubectl is confined by its list of allowed commands and flags alone")
	}
	if chosen.PublicURL != "" && len(chosen.TrustedProxies) == 0 {
		log.Warn("without --trusted-proxies, all who come through the proxy count as one address")
	}
	platform, err := server.Open(ctx, server.Options{Settings: chosen, Pool: pool, OIDCSecret: os.Getenv(settings.OIDCSecretVariable), Log: log})
	if err != nil {
		return err
	}
	if metrics != nil {
		web := &http.Server{Handler: platform.Metrics(), ReadHeaderTimeout: 10 * time.Second}
		go func() { _ = web.Serve(metrics) }() // It ends when the listener is closed.
		log.Info("serving metrics", "addr", metrics.Addr().String())
	}

	sim.Prepare()
	address := chosen.PublicURL
	if address == "" {
		address = "http://" + browsable(listener.Addr().(*net.TCPAddr))
	}
	adminLink, err := platform.Announce(context.WithoutCancel(ctx), address)
	if err != nil {
		return err
	}
	greeting := "Glassplane is running at " + address + "\n"
	if adminLink != "" {
		greeting += "To teach or to manage this site, make the admin's account with this link. It works once:\n  " + adminLink + "\n"
	}
	log.Info("serving", "version", version(), "addr", listener.Addr().String(), "data", chosen.Data, "postgres", chosen.Database != "")
	_, _ = fmt.Fprint(command.OutOrStdout(), greeting)
	return platform.Serve(ctx, listener)
}

// browsable returns an address that a browser on this machine can open.
func browsable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("localhost:%d", addr.Port)
	}
	return addr.String()
}
