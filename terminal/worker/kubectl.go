package worker

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/component-base/logs"
	"k8s.io/klog/v2"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"glassplane/terminal/workspace"
)

// prepareKubectl sets what kubectl keeps in globals and that no command changes.
func prepareKubectl(dir string) error {
	clientcmd.RecommendedHomeFile = filepath.Join(dir, "private", "no-kubeconfig")
	klog.EnableContextualLogging(false)
	klogFlags := flag.NewFlagSet("klog", flag.ContinueOnError)
	klog.InitFlags(klogFlags)
	return errors.Join(
		klogFlags.Set("logtostderr", "false"), klogFlags.Set("one_output", "true"), klogFlags.Set("stderrthreshold", "FATAL"),
		os.Setenv(string(cmdutil.KubeRC), "false"), // its aliases would rewrite commands
		setVersion(),
	)
}

// An invocation is one run of kubectl or helm.
type invocation struct {
	*job
	streams     genericiooptions.IOStreams
	config      *genericclioptions.ConfigFlags
	wantsTTY    atomic.Bool
	onlyPatches bool // it reads OpenAPI only to patch and validate, and shows none of it

	served func() (*servedAPIs, error) // nil unless it has light discovery
	after  func()                      // runs once kubectl has finished
}

func kubectl(j *job) int {
	k := &invocation{job: j, streams: genericiooptions.IOStreams{In: j.console, Out: j.stdout, ErrOut: j.stderr}}
	if j.Console {
		k.streams.ErrOut = ttyNotices{k}
	}
	if err := k.takeOverProcess(); err != nil {
		j.complain("%v", err)
		return 1
	}

	k.closers = append(k.closers, func() { clear(flagCompletions) })

	// kubectl reports failure by exiting, from any goroutine. That ends the goroutine instead.
	failed, returned := make(chan int, 1), make(chan struct{})
	cmdutil.BehaviorOnFatal(func(message string, status int) {
		k.flushStrays()
		if message != "" {
			j.stderr.print(strings.TrimSuffix(message, "\n") + "\n")
		}
		j.console.close()
		select {
		case failed <- status:
		default:
		}
		runtime.Goexit()
	})
	go func() {
		defer close(returned)
		cmdutil.CheckErr(k.command().Execute())
		k.flushStrays()
		if k.after != nil {
			k.after()
		}
	}()
	select {
	case status := <-failed:
		select {
		case <-returned:
		case <-time.After(100 * time.Millisecond):
			j.finish(status, false)
		}
		return status
	case <-returned:
		if len(failed) > 0 {
			return <-failed
		}
		return 0
	}
}

// takeOverProcess points the process's arguments, folder and logs at this job.
func (k *invocation) takeOverProcess() error {
	if err := k.scratch.enter(); err != nil {
		return err
	}
	os.Args = k.Args
	klog.SetOutput(k.stderr)
	log.SetOutput(k.stderr)
	_, err := logs.GlogSetter("0")
	return err
}

// flushStrays shows what parts of kubectl have printed straight to os.Stdout and os.Stderr.
func (k *invocation) flushStrays() {
	for file, to := range map[*os.File]stream{os.Stderr: k.stderr, os.Stdout: k.stdout} {
		if isEmpty(file) {
			continue
		}
		if data, err := os.ReadFile(file.Name()); err == nil {
			_, _ = to.Write(data)
			_ = os.Truncate(file.Name(), 0)
		}
	}
}

// withLogFlags adds what kubectl's main function does.
func withLogFlags(root *cobra.Command) *cobra.Command {
	logs.AddFlags(root.PersistentFlags())
	root.SilenceErrors = true
	return root
}

func newConfigFlags(streams genericiooptions.IOStreams) *genericclioptions.ConfigFlags {
	config := genericclioptions.NewConfigFlags(true).WithDeprecatedPasswordFlag().WithDiscoveryQPS(50).WithWarningPrinter(streams)
	*config.CacheDir = workspace.Home + "/.kube/cache" // only for the help text; see connect
	return config
}

// command returns kubectl with the guard between parsing its flags and acting on them.
func (k *invocation) command() *cobra.Command {
	root := k.tree()
	root.SetArgs(k.Args[1:])
	kubectlPolicy.disarm(root, root.PersistentFlags())
	// Until connect has run, there is no kubeconfig and no cache. Without a password, no prompt.
	k.config.KubeConfig, k.config.CacheDir, k.config.Password = &clientcmd.RecommendedHomeFile, nil, nil
	upstream := root.PersistentPreRunE
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		k.flushStrays()
		if err := k.guard(cmd, args); err != nil {
			if commandName(cmd) == "diff" {
				cmdutil.CheckDiffErr(err) // its status 1 means that there are differences
			}
			return err
		}
		if err := upstream(cmd, args); err != nil {
			return err
		}
		if takesShortcuts(cmd) {
			k.useLightDiscovery()
		}
		return nil
	}
	return root
}

// takesShortcuts is false for completion, which has yet to parse its flags, and with -v, which shows what kubectl does by itself.
func takesShortcuts(cmd *cobra.Command) bool {
	first, _, _ := strings.Cut(commandName(cmd), " ")
	return first != "config" && first != cobra.ShellCompRequestCmd && !klog.V(1).Enabled()
}

// useStdin gives kubectl the job's input as os.Stdin, which is where "-f -" reads.
func (k *invocation) useStdin() error {
	data, err := k.readStdin()
	if err != nil {
		return err
	}
	if _, err := os.Stdin.Write(data); err != nil {
		return fmt.Errorf("reading standard input: %w", err)
	}
	_, err = os.Stdin.Seek(0, io.SeekStart)
	return err
}
