package streams

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	protocol "k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/cri-streaming/pkg/streaming/remotecommand"
	"k8s.io/streaming/pkg/httpstream/wsstream"
	utilexec "k8s.io/utils/exec"
)

// sizeWait lets a client send its terminal's size before a command can end. kubectl complains if it cannot.
const sizeWait = 100 * time.Millisecond

// stdio is the client's end of an exec or attach. Only stdin may be nil.
type stdio struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	tty            bool
	// resized sets who is told the terminal's width, now if it is known and whenever it changes.
	resized func(func(columns int))
}

// A command runs for a client. It gives an exit status as a utilexec.CodeExitError.
type command func(context.Context, Cluster, stdio) error

// serveCommand speaks every version of the remote command protocol. The container runtimes'
// library has all but the newest, which kubectl tries first.
func serveCommand(channels remotecommand.Options, run command) (Stream, error) {
	channels.Stderr = channels.Stderr && !channels.TTY
	if !channels.Stdin && !channels.Stdout && !channels.Stderr {
		return nil, errors.New("you must specify at least 1 of stdin, stdout, stderr")
	}
	return func(cluster Cluster, w http.ResponseWriter, r *http.Request) {
		w, r, hangUp := upgradable(w, r, inputBytesMax)
		defer hangUp()
		if wsstream.IsWebSocketRequestWithStreamCloseProtocol(r) {
			serveVersion5(w, r, channels, executor{cluster, run})
			return
		}
		remotecommand.ServeExec(w, r, executor{cluster, run}, "", "", "", nil, &channels, idleTimeout, creationTimeout, protocol.SupportedStreamingProtocols)
	}, nil
}

type executor struct {
	cluster Cluster
	run     command
}

// ExecInContainer implements remotecommand.Executor.
func (e executor) ExecInContainer(ctx context.Context, _, _, _ string, _ []string, stdin io.Reader, stdout, stderr io.WriteCloser, tty bool, sizes <-chan remotecommand.TerminalSize, _ time.Duration) error {
	var width atomic.Int32
	var listener atomic.Pointer[func(int)]
	tell := func() {
		if resize, columns := listener.Load(), width.Load(); resize != nil && columns > 0 {
			(*resize)(int(columns))
		}
	}
	if sizes != nil {
		go func() {
			for size := range sizes {
				width.Store(int32(cmp.Or(size.Width, defaultColumns)))
				tell()
			}
		}()
	}
	if tty {
		time.Sleep(sizeWait)
	}
	return e.run(ctx, e.cluster, stdio{stdin, orDiscard(stdout), orDiscard(stderr), tty, func(resize func(int)) {
		listener.Store(&resize)
		tell()
	}})
}

func orDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
}

func serveVersion5(w http.ResponseWriter, r *http.Request, options remotecommand.Options, e executor) {
	ifAsked := func(asked bool, kind wsstream.ChannelType) wsstream.ChannelType {
		if asked {
			return kind
		}
		return wsstream.IgnoreChannel
	}
	conn := wsstream.NewConn(map[string]wsstream.ChannelProtocolConfig{protocol.StreamProtocolV5Name: {Binary: true, Channels: []wsstream.ChannelType{
		protocol.StreamStdIn:  ifAsked(options.Stdin, wsstream.ReadChannel),
		protocol.StreamStdOut: ifAsked(options.Stdout, wsstream.WriteChannel),
		protocol.StreamStdErr: ifAsked(options.Stderr, wsstream.WriteChannel),
		protocol.StreamErr:    wsstream.WriteChannel,
		protocol.StreamResize: wsstream.ReadChannel,
	}}})
	conn.SetIdleTimeout(idleTimeout)
	_, channels, err := conn.Open(w, r)
	if err != nil {
		return // The handshake has answered.
	}
	defer conn.Close() //nolint:errcheck // The client may have left.

	sizes := make(chan remotecommand.TerminalSize)
	go func() {
		defer channels[protocol.StreamResize].Close() //nolint:errcheck // It is a pipe.
		defer close(sizes)
		var size remotecommand.TerminalSize
		for decoder := json.NewDecoder(channels[protocol.StreamResize]); decoder.Decode(&size) == nil; {
			sizes <- size
		}
	}()
	err = e.ExecInContainer(r.Context(), "", "", "", nil, channels[protocol.StreamStdIn], channels[protocol.StreamStdOut], channels[protocol.StreamStdErr], options.TTY, sizes, 0)
	report, _ := json.Marshal(statusOf(err))
	_, _ = channels[protocol.StreamErr].Write(report) // The client may have left.
}

func statusOf(err error) metav1.Status {
	if err == nil {
		return metav1.Status{Status: metav1.StatusSuccess}
	}
	exit, exited := errors.AsType[utilexec.CodeExitError](err)
	if !exited {
		return apierrors.NewInternalError(fmt.Errorf("error executing command in container: %w", err)).Status()
	}
	return metav1.Status{
		Status: metav1.StatusFailure, Reason: protocol.NonZeroExitCodeReason, Message: "command terminated with non-zero exit code: " + err.Error(),
		Details: &metav1.StatusDetails{Causes: []metav1.StatusCause{{Type: protocol.ExitCodeCauseType, Message: strconv.Itoa(exit.Code)}}},
	}
}
