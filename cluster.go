package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"glassplane/server/settings"
	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/sim/trace"
)

func clusterCommand() *cobra.Command {
	var kubeconfig, traceFile string
	var speed float64
	var seed uint64
	command := &cobra.Command{
		Use:   "cluster --kubeconfig FILE",
		Short: "Run one cluster on a loopback port, for your own kubectl, helm or k9s",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkSpeed(speed); err != nil {
				return err
			}
			// It is removed on exit, so it must not be somebody's real one.
			if _, err := os.Lstat(kubeconfig); err == nil {
				return fmt.Errorf("%s already exists; name a new file for --kubeconfig", kubeconfig)
			}
			var steps io.Writer
			if traceFile != "" {
				file, err := os.Create(traceFile)
				if err != nil {
					return err
				}
				defer file.Close() //nolint:errcheck // Every write is unbuffered and checked.
				steps = file
			}
			paceCollector(settings.Defaults().HeapBytes)
			cluster := live.Start(sim.New(sim.Options{Seed: seed}), live.Pace{Speed: speed})
			return runCluster(command.Context(), cluster, kubeconfig, steps, command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVar(&kubeconfig, "kubeconfig", "", "where to write the kubeconfig; must not exist, and is removed on exit")
	flags.Float64Var(&speed, "speed", 1, "simulated seconds per second")
	flags.Uint64Var(&seed, "seed", 0, "decides generated names, UIDs and ties")
	flags.StringVar(&traceFile, "trace", "", "write each step to this file as a line of JSON")
	cobra.CheckErr(command.MarkFlagRequired("kubeconfig"))
	return command
}

// runCluster serves until the context ends or the cluster fails. Steps may be nil.
func runCluster(ctx context.Context, cluster *live.Cluster, kubeconfig string, steps, messages io.Writer) (err error) {
	endpoint, err := live.Listen(cluster)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, endpoint.Close()) }()
	defer cluster.Stop()
	if err := writeWhole(kubeconfig, endpoint.Kubeconfig); err != nil {
		return fmt.Errorf("writing the kubeconfig: %w", err)
	}
	defer os.Remove(kubeconfig) //nolint:errcheck // It may have been moved or deleted.
	_, _ = fmt.Fprintf(messages, "The cluster is running at %s. Use it with:\n  export KUBECONFIG=%s\n", endpoint.URL, kubeconfig)

	var written int64
	for ended := false; !ended; {
		changed := cluster.Changed()
		ended = ctx.Err() != nil || cluster.Err() != nil
		if steps != nil {
			if written, err = writeSteps(steps, cluster, written); err != nil {
				return fmt.Errorf("writing the trace: %w", err)
			}
		}
		if !ended {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}
	return cluster.Err()
}

// writeSteps writes the steps after one, and returns the number of the last.
func writeSteps(w io.Writer, cluster *live.Cluster, after int64) (int64, error) {
	var steps []*trace.Step
	cluster.View(func(c *sim.Cluster) { steps = c.Trace().After(after) })
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, step := range steps {
		if err := encoder.Encode(step); err != nil {
			return after, err
		}
		after = step.Seq
	}
	return after, nil
}

// writeWhole makes a private file appear with all of its content at once.
func writeWhole(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".kubeconfig-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // It is gone once renamed.
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
