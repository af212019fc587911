package shell

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
)

const chunkBytes = 32 << 10

var (
	errBrokenPipe = errors.New("broken pipe")
	errScreenGone = errors.New("the terminal has closed")
)

// streams are a command's three files. Unlike io's, they give up when a context ends.
type streams struct {
	inputs   []*input // standard input last, after those that redirections hide
	out, err sink
	onScreen bool // out is the terminal
}

func standardStreams(stdin *input, onScreen bool) streams {
	return streams{inputs: []*input{stdin}, out: standardSink(0), err: standardSink(1), onScreen: onScreen}
}

func (s *streams) stdin() *input      { return s.inputs[len(s.inputs)-1] }
func (s *streams) readFrom(in *input) { s.inputs = append(s.inputs, in) }

// saveStreams returns a function that undoes later redirections.
func (s *streams) saveStreams() func(*runner) {
	inputs, out, err, onScreen := len(s.inputs), s.out, s.err, s.onScreen
	return func(r *runner) {
		r.streams = streams{inputs: r.inputs[:inputs], out: out, err: err, onScreen: onScreen}
	}
}

// A sink is given the world on each write, since a paused Process must keep nothing of it.
type sink interface {
	write(ctx context.Context, w *world, data []byte) error
}

// A standardSink is one of the world's outputs.
type standardSink int

func (s standardSink) write(ctx context.Context, w *world, data []byte) error {
	return w.outputs[s].write(ctx, w, data)
}

// An input is shared by commands that read one after another, so it keeps what one left over.
type input struct {
	mu      sync.Mutex
	pending []byte
	next    func(context.Context) ([]byte, error) // nil when pending is all there is
	open    bool                                  // of a Process: it never ends, and nothing comes
	tty     *tty                                  // that it is typed on
}

func bytesInput(data []byte) *input { return &input{pending: data} }

// readerInput reads r only on demand, on a goroutine that can be left waiting.
func readerInput(r io.Reader) *input {
	if r == nil {
		return &input{}
	}
	type result struct {
		data []byte
		err  error
	}
	var reading chan result
	return &input{next: func(ctx context.Context) ([]byte, error) {
		if reading == nil {
			reading = make(chan result, 1)
			go func(done chan<- result) {
				buffer := make([]byte, chunkBytes)
				n, err := io.ReadAtLeast(r, buffer, 1)
				done <- result{buffer[:n], err}
			}(reading)
		}
		select {
		case got := <-reading:
			reading = nil
			return got.data, got.err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}}
}

// take returns up to limit bytes, and no more than one line if oneLine is set.
func (in *input) take(ctx context.Context, limit int, oneLine bool) ([]byte, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(in.pending) == 0 {
		if in.next == nil {
			return nil, io.EOF
		}
		var err error
		if in.pending, err = in.next(ctx); err != nil {
			return nil, err
		}
	}
	data := in.pending[:min(limit, len(in.pending))]
	if oneLine {
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			data = data[:end+1]
		}
	}
	in.pending = in.pending[len(data):]
	return data, nil
}

// A pipe joins two commands. Writing to it after the reader has left stops the writer.
type pipe struct {
	chunks     chan []byte
	writerGone chan struct{}
	readerGone chan struct{}
	sigpipe    func()
}

func newPipe(sigpipe func()) *pipe {
	return &pipe{chunks: make(chan []byte, 8), writerGone: make(chan struct{}), readerGone: make(chan struct{}), sigpipe: sigpipe}
}

func (p *pipe) closeWriter() { close(p.writerGone) }
func (p *pipe) closeReader() { close(p.readerGone) }

func (p *pipe) write(ctx context.Context, _ *world, data []byte) error {
	for chunk := range slices.Chunk(data, chunkBytes) {
		select {
		case <-p.readerGone:
		default:
			select {
			case p.chunks <- slices.Clone(chunk):
				continue
			case <-ctx.Done():
				return ctx.Err()
			case <-p.readerGone:
			}
		}
		p.sigpipe()
		return errBrokenPipe
	}
	return nil
}

func (p *pipe) input() *input {
	return &input{next: func(ctx context.Context) ([]byte, error) {
		select {
		case chunk := <-p.chunks:
			return chunk, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-p.writerGone:
			if len(p.chunks) > 0 {
				return <-p.chunks, nil
			}
			return nil, io.EOF
		}
	}}
}

// The screen is where a run's two outputs end up. It keeps their writes apart.
type screen struct {
	mu      sync.Mutex
	midLine bool
}

type screenSink struct {
	screen *screen
	w      io.Writer
}

func (s *screen) sink(w io.Writer) sink { return screenSink{s, w} }

func (s screenSink) write(ctx context.Context, w *world, data []byte) error {
	s.screen.mu.Lock()
	defer s.screen.mu.Unlock()
	if err := ctx.Err(); err != nil || len(data) == 0 {
		return err
	}
	if !w.budget.output.take(len(data)) {
		w.budget.abort(errTooMuchOutput)
		return errTooMuchOutput
	}
	s.screen.midLine = data[len(data)-1] != '\n'
	if _, err := s.w.Write(data); err != nil {
		w.budget.abort(errScreenGone)
		return errScreenGone
	}
	return nil
}

// lastWords says, on a line of its own, why a run was aborted.
func (s *screen) lastWords(w io.Writer, message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.midLine {
		message = "\n" + message
	}
	_, _ = io.WriteString(w, message)
}

// A capture collects the output of $(...).
type capture struct {
	mu   sync.Mutex
	data []byte
}

func (c *capture) write(_ context.Context, w *world, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.data)+len(data) > maxStringBytes {
		w.budget.abort(errLongString)
		return errLongString
	}
	c.data = append(c.data, data...)
	return nil
}

// A fileSink is a file's absolute path.
type fileSink string

func (f fileSink) write(ctx context.Context, w *world, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.system.Files.Append(string(f), data)
}

type nullSink struct{}

func (nullSink) write(context.Context, *world, []byte) error { return nil }
