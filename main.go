// Glassplane is a web platform for learning Kubernetes on a simulated cluster that you can watch.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"glassplane/terminal"
)

// exitStatus is an error that only sets the program's exit status, and has already been explained.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	terminal.RunWorkerIfAsked()
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	root := &cobra.Command{
		Use:           "glassplane",
		Short:         "Learn Kubernetes on a simulated cluster that you can watch",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	cobra.MousetrapHelpText = "" // On Windows, a double click serves.
	root.CompletionOptions.DisableDefaultCmd = true
	// With no command, it serves.
	serve := serveCommand()
	root.RunE = serve.RunE
	root.Flags().AddFlagSet(serve.Flags())
	root.AddCommand(serve, backupCommand(), restoreCommand(), copyCommand(), versionCommand(), rosterCommand(), resetLinkCommand(), clusterCommand(), shellCommand(), checkCommand(), questionsCommand())

	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "glassplane:", err)
		return 1
	}
	return 0
}

// checkSpeed refuses a --speed at which the clock would stand still, run backwards or overflow.
func checkSpeed(speed float64) error {
	const speedMax = 10_000
	if math.IsNaN(speed) || speed <= 0 || speed > speedMax {
		return fmt.Errorf("--speed must be above 0 and at most %d, not %v", speedMax, speed)
	}
	return nil
}
