package shell

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// redirect changes the runner's streams. The statement puts them back.
func (r *runner) redirect(redirects []*syntax.Redirect) error {
	for _, redirect := range redirects {
		if err := r.redirectOne(redirect); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) redirectOne(redirect *syntax.Redirect) error {
	fd := ""
	if redirect.N != nil {
		if fd = redirect.N.Value; fd != "0" && fd != "1" && fd != "2" {
			return unsupported("file descriptor " + fd)
		}
	}
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		body, err := r.heredoc(redirect)
		r.readFrom(bytesInput([]byte(body)))
		return err
	case syntax.WordHdoc:
		word, err := r.literal(redirect.Word)
		r.readFrom(bytesInput([]byte(word + "\n")))
		return err
	}
	names, err := r.fields(redirect.Word)
	if err != nil {
		return err
	}
	if len(names) != 1 {
		return errors.New("ambiguous redirect")
	}
	name, both := names[0], redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll
	switch redirect.Op {
	case syntax.RdrIn:
		in, err := r.open(name)
		if err != nil {
			return fmt.Errorf("%s: %s", name, Reason(err))
		}
		if in != r.stdin() {
			r.readFrom(in)
		}
		return nil
	case syntax.DplOut:
		if device, ok := map[string]string{"1": "/dev/stdout", "2": "/dev/stderr", "-": "/dev/null"}[name]; ok {
			name = device
		} else if both = true; strings.Trim(name, "0123456789") == "" {
			return fmt.Errorf("%s: Bad file descriptor", name)
		}
	case syntax.RdrInOut, syntax.DplIn:
		return unsupported("the redirection " + redirect.Op.String())
	}
	out, err := r.create(name, redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll)
	if err != nil {
		return fmt.Errorf("%s: %s", name, Reason(err))
	}
	if both || fd == "2" {
		r.err = out
	}
	if both || fd != "2" {
		r.out, r.onScreen = out, false
	}
	return nil
}

func (r *runner) heredoc(redirect *syntax.Redirect) (string, error) {
	if redirect.Hdoc == nil {
		return "", nil
	}
	// Any quoting in the delimiter turns expansion off.
	delimiter := redirect.Word.Lit()
	raw := delimiter == "" || strings.Contains(delimiter, `\`)
	body := &syntax.Word{}
	for i, part := range redirect.Hdoc.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			value := lit.Value
			if redirect.Op == syntax.DashHdoc {
				value = stripTabs(value, i == 0)
			}
			if part = (&syntax.Lit{Value: value}); raw {
				part = &syntax.SglQuoted{Value: value}
			}
		}
		body.Parts = append(body.Parts, part)
	}
	return r.oneString(expand.Document, body)
}

func stripTabs(text string, atLineStart bool) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 || atLineStart {
			lines[i] = strings.TrimLeft(line, "\t")
		}
	}
	return strings.Join(lines, "\n")
}

// abs resolves a name that the student typed.
func (r *runner) abs(name string) string {
	if name == "" {
		return "/nowhere" // no file has the empty name, and none can be made here
	}
	return Resolve(r.dir, name)
}

func (r *runner) open(name string) (*input, error) {
	switch name {
	case "/dev/stdin":
		return r.stdin(), nil
	case "/dev/null":
		return &input{}, nil
	}
	data, err := r.system.Files.Read(r.abs(name))
	return bytesInput(data), err
}

// create opens a file for writing. Its folder must exist.
func (r *runner) create(name string, appending bool) (sink, error) {
	switch name {
	case "/dev/stdout", "/dev/fd/1":
		return r.out, nil
	case "/dev/stderr", "/dev/fd/2":
		return r.err, nil
	case "/proc/1/fd/1":
		return standardSink(0), nil
	case "/proc/1/fd/2":
		return standardSink(1), nil
	case "/dev/null":
		return nullSink{}, nil
	}
	files, abs := r.system.Files, r.abs(name)
	if _, err := files.Stat(path.Dir(abs)); err != nil {
		return nil, err
	}
	if appending {
		return fileSink(abs), files.Append(abs, nil)
	}
	return fileSink(abs), files.Write(abs, nil)
}
