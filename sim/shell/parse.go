package shell

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The parser and the evaluator recurse, and Go cannot recover from a stack overflow.
const (
	maxStackFrames = 5000
	maxTreeDepth   = 500
)

// Incomplete reports whether text needs more lines: it has an open quote, heredoc or loop.
func (s *Shell) Incomplete(text string) bool {
	text = strings.TrimSuffix(text, "\n")
	file, err := parse(text + "\n")
	if err != nil {
		return syntax.IsIncomplete(err) || strings.Contains(err.Error(), "unclosed here-document")
	}
	if !strings.HasSuffix(text, `\`) {
		return false
	}
	// The backslash continues the line only if a further word joins the last command.
	longer, err := parse(text + "\nx\n")
	return err != nil || len(longer.Stmts) == len(file.Stmts)
}

func parse(script string) (*syntax.File, error) {
	if len(script) > maxScriptBytes {
		return nil, errLongScript
	}
	source := &shallowReader{Reader: strings.NewReader(strings.TrimPrefix(script, "\uFEFF"))}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(source, "")
	if source.tooDeep {
		return nil, errTooDeep
	}
	if err != nil {
		return nil, err
	}
	depth, deepest := 0, 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if deepest = max(deepest, depth); deepest >= maxTreeDepth {
			return false
		}
		depth++
		return true
	})
	if deepest >= maxTreeDepth {
		return nil, errTooDeep
	}
	return file, nil
}

// shallowReader stops the parser, which has no limit of its own, once it has recursed too far.
type shallowReader struct {
	io.Reader
	tooDeep bool
}

func (r *shallowReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if r.tooDeep = r.tooDeep || runtime.Callers(maxStackFrames, frame[:]) > 0; r.tooDeep {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

// script parses and runs text in the current shell.
func (r *runner) script(text string) {
	const parseCostPerByte = 50
	if !r.budget.spend(min(len(text), maxScriptBytes) * parseCostPerByte) {
		return
	}
	file, err := parse(text)
	if errors.Is(err, errLongScript) || errors.Is(err, errTooDeep) {
		r.budget.abort(err)
		return
	}
	if err != nil {
		if bad, ok := errors.AsType[syntax.ParseError](err); ok {
			err = fmt.Errorf("line %d: syntax error: %s", bad.Pos.Line(), bad.Text)
		}
		r.complain("%v", err)
		r.status = statusUsage
		return
	}
	r.stmts(file.Stmts)
}
