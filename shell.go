package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"glassplane/sim"
	"glassplane/sim/live"
	"glassplane/terminal"
)

func shellCommand() *cobra.Command {
	var speed float64
	command := &cobra.Command{
		Use:   "shell [SCRIPT]",
		Short: "Run the page's terminal on a fresh cluster",
		Long: "Run the page's terminal, with the same guards, on a fresh cluster and an empty workspace.\n" +
			"Commands come from the file SCRIPT, or else from standard input. The exit status is the last command's.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if err := checkSpeed(speed); err != nil {
				return err
			}
			interactive := len(args) == 0 && term.IsTerminal(int(os.Stdin.Fd()))
			var script string
			if !interactive {
				if script, err = readScript(args); err != nil {
					return err
				}
			}
			pool, err := terminal.NewPool(terminal.Options{})
			if err != nil {
				return err
			}
			defer func() {
				if closeErr := pool.Close(); closeErr != nil {
					err = closeErr
				}
			}()
			if !pool.Landlock() {
				command.PrintErrln("Landlock is not available, so kubectl is confined by its list of allowed commands and flags alone.")
			}
			cluster := live.Start(sim.New(sim.Options{}), live.Pace{Speed: speed})
			defer cluster.Stop()
			shell := terminal.NewShell(pool, cluster, terminal.NewWorkspace())

			// Caught, a closed standard output is an error that ends the script and lets the pool tidy up.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			var status int
			if interactive {
				status = converse(command.Context(), shell)
			} else {
				status = shell.Run(command.Context(), script, os.Stdin, os.Stdout, os.Stderr)
			}
			if status == 0 || cluster.Err() != nil {
				return cluster.Err()
			}
			return exitStatus(status)
		},
	}
	command.Flags().Float64Var(&speed, "speed", 1, "simulated seconds per second")
	return command
}

// readScript reads more than the shell accepts, so that the shell names its own limit.
func readScript(args []string) (script string, err error) {
	source := os.Stdin
	if len(args) == 1 && args[0] != "-" {
		if source, err = os.Open(args[0]); err != nil {
			return "", err
		}
		defer func() { err = errors.Join(err, source.Close()) }()
	}
	data, err := io.ReadAll(io.LimitReader(source, 1<<20))
	return string(data), err
}

// converse prompts for commands until "exit" or the end of input. Ctrl-C stops only the current one.
func converse(ctx context.Context, shell *terminal.Shell) (status int) {
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	lines := make(chan string)
	go func() {
		// An empty line is Ctrl-D, after which a terminal can still be read.
		for keyboard := bufio.NewReader(os.Stdin); ; {
			line, _ := keyboard.ReadString('\n')
			lines <- line
		}
	}()
	fmt.Println("Your cluster is running. Try 'kubectl get nodes', or 'help'.")
	for done := false; !done && ctx.Err() == nil; {
		turn, endTurn := signal.NotifyContext(ctx, os.Interrupt)
		typed := bufio.NewReader(&typing{ctx: turn, lines: lines})
		fmt.Print(shell.Prompt())
		script, err := typed.ReadString('\n')
		for err == nil && shell.Incomplete(script) {
			fmt.Print("> ")
			var more string
			more, err = typed.ReadString('\n')
			script += more
		}
		if err == nil {
			columns, _, _ := term.GetSize(int(os.Stdout.Fd()))
			shell.Resize(columns)
			status = shell.Run(turn, script, typed, os.Stdout, os.Stderr)
		}
		if err != nil || turn.Err() != nil {
			fmt.Println()
		}
		first, _, _ := strings.Cut(strings.TrimSpace(script), " ")
		done = errors.Is(err, io.EOF) || first == "exit"
		endTurn()
	}
	return status
}

// typing reads the keyboard for one turn, so that a command that has ended takes no later line.
type typing struct {
	ctx   context.Context
	lines <-chan string
	rest  string
}

func (t *typing) Read(p []byte) (int, error) {
	if t.rest == "" {
		select {
		case <-t.ctx.Done():
			return 0, t.ctx.Err()
		case t.rest = <-t.lines:
		}
	}
	if t.rest == "" {
		return 0, io.EOF
	}
	n := copy(p, t.rest)
	t.rest = t.rest[n:]
	return n, nil
}
