package streams

import (
	"context"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/cri-streaming/pkg/streaming/remotecommand"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	api "k8s.io/kubernetes/pkg/apis/core"
	utilexec "k8s.io/utils/exec"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/container"
)

const defaultColumns = 80

var errEnded = errors.New("the container has ended")

func openExec(c *sim.Cluster, call *exchange.KubeletCall, options *api.PodExecOptions) (Stream, error) {
	if run := c.Runtime().Container(call.Pod, call.Container); run == nil || run.Exit != nil {
		return nil, fmt.Errorf("container not found (%q)", call.Container)
	}
	if len(options.Command) == 0 {
		return nil, errors.New("no command specified")
	}
	channels := remotecommand.Options{Stdin: options.Stdin, Stdout: options.Stdout, Stderr: options.Stderr, TTY: options.TTY}
	return serveCommand(channels, func(ctx context.Context, cluster Cluster, client stdio) error {
		session, err := openSession(cluster, call)
		if err != nil {
			return err
		}
		defer session.Close()
		if err := session.Find(options.Command[0]); err != nil {
			return err
		}
		status, err := session.run(ctx, options.Command, client)
		if err == nil && status != 0 {
			return utilexec.CodeExitError{Code: status, Err: fmt.Errorf("error executing command %v, exit code %d", options.Command, status)}
		}
		return err
	})
}

// openAttach gives a shell that waits for input to the client. Any other process is only
// listened to: from now on, unless output is given.
func openAttach(c *sim.Cluster, call *exchange.KubeletCall, options *api.PodAttachOptions, output *follower) (Stream, error) {
	run := c.Runtime().Container(call.Pod, call.Container)
	if run == nil || run.Exit != nil && output == nil {
		return nil, fmt.Errorf("container %s not found in pod %s_%s", call.Container, call.Pod.Name, call.Pod.Namespace)
	}
	channels := remotecommand.Options{Stdin: options.Stdin, Stdout: options.Stdout, Stderr: options.Stderr, TTY: options.TTY}
	if !run.AwaitsInput || !options.Stdin {
		if output == nil {
			output = follow(call.Pod, run)
		}
		return serveCommand(channels, func(ctx context.Context, cluster Cluster, client stdio) error {
			if client.stdin != nil {
				go io.Copy(io.Discard, client.stdin) //nolint:errcheck // Unread input would hide that the client has left.
			}
			output.run(ctx, cluster, copyTo(client.stdout, client.tty))
			return nil
		})
	}
	return serveCommand(channels, func(ctx context.Context, cluster Cluster, client stdio) error {
		session, err := openSession(cluster, call)
		if err != nil {
			return err
		}
		defer session.Close()
		client.stdout, client.stderr = io.MultiWriter(client.stdout, session), io.MultiWriter(client.stderr, session)
		status, err := session.run(ctx, session.Args, client)
		if err == nil {
			session.Exit(status)
		} else if stdinOnce(call) {
			session.Exit(0) // Its input closes with the first client's.
		}
		return err
	})
}

func stdinOnce(call *exchange.KubeletCall) (once bool) {
	podutil.VisitContainers(&call.Pod.Spec, podutil.AllContainers, func(spec *corev1.Container, _ podutil.ContainerType) bool {
		once = once || spec.Name == call.Container && spec.StdinOnce
		return true
	})
	return once
}

type session struct {
	*container.Session
	cluster Cluster
	node    string
}

func openSession(cluster Cluster, call *exchange.KubeletCall) (session, error) {
	access := func(use func(*container.Runtime)) {
		_ = cluster.Update(func(c *sim.Cluster) error { // In a stopped cluster, nothing is running.
			use(c.Runtime())
			return nil
		})
	}
	opened, err := container.Open(access, cluster, call.Pod, call.Container)
	return session{opened, cluster, call.Pod.Spec.NodeName}, err
}

// run returns a command's exit status, or why the stream was cut off. The command dies with its container.
func (s session) run(ctx context.Context, args []string, client stdio) (status int, err error) {
	running, kill := context.WithCancelCause(ctx)
	defer kill(nil)
	go func() {
		if await(running, s.cluster, func(c *sim.Cluster) bool { return !s.Running(c.Runtime().State) || !c.KubeletAnswers(s.node) }) {
			kill(errEnded)
		}
	}()
	if client.tty {
		s.Resize(defaultColumns)
		client.resized(s.Resize)
		if client.stdin == nil {
			client.stdin = io.MultiReader()
		}
		status = s.Attach(running, args, client.stdin, client.stdout)
	} else {
		status = s.Exec(running, args, client.stdin, client.stdout, client.stderr)
	}
	if errors.Is(context.Cause(running), errEnded) {
		return container.StatusKilled, nil
	}
	return status, context.Cause(ctx)
}
