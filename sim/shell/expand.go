package shell

import (
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

const (
	maxFetchedBytes = 4 * maxStringBytes // read from variables and substitutions for one word
	maxGlobBytes    = 1 << 10            // a longer word is not a file pattern: globbing is quadratic
	maxGlobEntries  = 5000               // file names looked at for one word
)

// expansionError ends the script, as a bad substitution does in bash.
type expansionError struct{ error }

// An expansion is the view that the expand package has of the shell while it works on one
// word. That package cannot be interrupted or told of a limit, so the callbacks here panic
// with interruption to leave it.
type expansion struct {
	r       *runner
	config  expand.Config
	fetched int
	entries int

	patternWork int64
}

type interruption struct{}

// expanding vets a word or an expression, and calls f to expand it.
func (r *runner) expanding(node syntax.Node, f func(*expand.Config) error) (err error) {
	defer func() {
		if p := recover(); p == (interruption{}) {
			err = context.Cause(r.ctx)
		} else if p != nil {
			panic(p)
		}
		if err != nil {
			err = expansionError{err}
		}
	}()
	e := &expansion{r: r}
	e.config = expand.Config{Env: e, NoUnset: r.nounset, CmdSubst: e.substitute, ReadDir2: e.readDir}
	if err := e.vet(node); err != nil {
		return err
	}
	return f(&e.config)
}

// fields expands words into arguments.
func (r *runner) fields(words ...*syntax.Word) ([]string, error) {
	var fields []string
	size := 0
	for _, word := range words {
		if err := r.vetBraces(word); err != nil {
			return nil, err
		}
		err := r.expanding(word, func(config *expand.Config) error {
			for field, err := range expand.FieldsSeq(config, word) {
				size += len(field)
				switch {
				case len(fields) >= maxWords, err != nil && strings.HasPrefix(err.Error(), "brace expansion would exceed"):
					return r.refuse(errManyWords)
				case err != nil:
					return err
				case len(field) > maxStringBytes || size > maxVariableBytes:
					return r.refuse(errLongString)
				case !r.budget.spend(len(field) + lineCost*len(word.Parts)):
					return errTooMuchWork
				}
				if config.Env.(*expansion).entries > 0 {
					field = filepath.ToSlash(field) // Matches are joined with the host's separator.
				}
				fields = append(fields, field)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// literal expands a word without splitting or globbing.
func (r *runner) literal(word *syntax.Word) (string, error) {
	if word == nil {
		return "", nil
	}
	return r.oneString(expand.Literal, quoteEscapes(word))
}

func (r *runner) oneString(how func(*expand.Config, *syntax.Word) (string, error), word *syntax.Word) (s string, err error) {
	err = r.expanding(word, func(config *expand.Config) (err error) {
		if s, err = how(config, word); len(s) > maxStringBytes {
			return r.refuse(errLongString)
		}
		return err
	})
	return s, err
}

// quoteEscapes turns each \x outside quotes into 'x', since expand.Literal keeps the backslash.
func quoteEscapes(word *syntax.Word) *syntax.Word {
	quoted := &syntax.Word{}
	for _, part := range word.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			quoted.Parts = append(quoted.Parts, part)
			continue
		}
		rest := lit.Value
		for i := strings.IndexByte(rest, '\\'); i >= 0 && i+1 < len(rest); i = strings.IndexByte(rest, '\\') {
			quoted.Parts = append(quoted.Parts, &syntax.Lit{Value: rest[:i]}, &syntax.SglQuoted{Value: rest[i+1 : i+2]})
			rest = rest[i+2:]
		}
		quoted.Parts = append(quoted.Parts, &syntax.Lit{Value: rest})
	}
	return quoted
}

func (r *runner) arithmetic(expr syntax.ArithmExpr) (n int, err error) {
	err = r.expanding(expr, func(config *expand.Config) (err error) {
		n, err = expand.Arithm(config, expr)
		return err
	})
	return n, err
}

// matches reports whether subject fits the pattern that word expands to.
func (r *runner) matches(word *syntax.Word, subject string) (bool, error) {
	glob, err := r.oneString(expand.Pattern, word)
	if err != nil {
		return false, err
	}
	expr, err := pattern.Regexp(glob, pattern.EntireString)
	if err != nil {
		return glob == subject, nil
	}
	m, err := r.compile(expr)
	return err == nil && m.match(subject), err
}

func (e *expansion) stopIf(over bool, limit error) {
	if over {
		e.r.budget.abort(limit)
	}
	if e.r.ctx.Err() != nil {
		panic(interruption{})
	}
}

// fetch accounts for text that is about to become part of the word.
func (e *expansion) fetch(bytes int) {
	e.r.budget.spend(bytes + lineCost)
	if e.fetched += bytes; e.fetched > maxGlobBytes {
		e.config.ReadDir2 = nil
	}
	e.stopIf(e.fetched > maxFetchedBytes, errLongString)
}

func (e *expansion) Get(name string) expand.Variable {
	v := e.r.lookUp(name)
	e.fetch(sizeOf(v))
	return v
}

func (e *expansion) Set(name string, v expand.Variable) error { return e.r.set(name, v) }

func (e *expansion) Each(yield func(string, expand.Variable) bool) {
	for name, v := range e.r.variables {
		if e.fetch(len(name)); !yield(name, v) {
			return
		}
	}
}

func (r *runner) lookUp(name string) expand.Variable {
	switch name {
	case "?":
		return text(strconv.Itoa(r.status))
	case "#":
		return text(strconv.Itoa(len(r.params)))
	case "@", "*":
		return list(r.params)
	case "0":
		return text(r.name)
	case "$":
		return text("1")
	case "PWD":
		return text(r.dir)
	case "RANDOM":
		if r.system.Random == nil {
			return text("0")
		}
		return text(strconv.Itoa(r.system.Random(1 << 15)))
	case "!":
		return text(strconv.Itoa(firstPID + r.lastJob))
	case "HOME " + r.system.User:
		return text(r.system.Home)
	}
	if other, ok := strings.CutPrefix(name, "HOME "); ok {
		return text("~" + other) // left unset, expand would look in the host's user database
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(r.params) {
		return text(r.params[n-1])
	}
	return r.variables[name]
}

// substitute runs $(...).
func (e *expansion) substitute(w io.Writer, subst *syntax.CmdSubst) error {
	captured := &capture{}
	sub := e.r.subshell()
	sub.out, sub.onScreen, sub.errexit = captured, false, false
	stmts := subst.Stmts
	if len(stmts) == 1 && stmts[0].Cmd == nil { // $(< file)
		cat := &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: "cat"}}}
		stmts = []*syntax.Stmt{{Cmd: &syntax.CallExpr{Args: []*syntax.Word{cat}}, Redirs: stmts[0].Redirs}}
	}
	sub.nested(func() { sub.stmts(stmts) })
	e.r.status = sub.status
	e.fetch(len(captured.data))
	_, err := w.Write(captured.data)
	return err
}

func (e *expansion) readDir(dir string) ([]fs.DirEntry, error) {
	files, err := e.r.system.Files.ReadDir(Resolve(e.r.dir, filepath.ToSlash(dir)))
	e.entries += len(files) + 1
	e.r.budget.spend(listingCost)
	e.stopIf(e.entries > maxGlobEntries, errManyWords)
	entries := make([]fs.DirEntry, len(files))
	for i, file := range files {
		entries[i] = fs.FileInfoToDirEntry(fileInfo{file})
	}
	return entries, err
}

type fileInfo struct{ file File }

func (f fileInfo) Name() string       { return f.file.Name }
func (f fileInfo) Size() int64        { return int64(f.file.Size) }
func (f fileInfo) IsDir() bool        { return f.file.Folder }
func (f fileInfo) ModTime() time.Time { return time.Time{} }
func (f fileInfo) Sys() any           { return nil }

func (f fileInfo) Mode() fs.FileMode {
	if f.file.Folder {
		return fs.ModeDir | 0o755
	}
	return 0o644
}
