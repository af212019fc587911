package shell

import (
	"context"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"glassplane/terminal/workspace"
)

// simple runs a command with its assignments and redirections.
func (r *runner) simple(call *syntax.CallExpr, redirects []*syntax.Redirect) {
	args, err := r.fields(r.unalias(call.Args)...)
	if !r.check(err) || !r.check(r.redirect(redirects)) {
		return
	}
	if len(args) == 0 {
		r.assignments(call)
		return
	}
	own := scope{}
	defer r.reveal(own)
	for _, a := range call.Assigns {
		r.hide(own, a.Name.Value)
		if !r.check(r.declareOne("export", a, true)) {
			return
		}
	}
	if r.xtrace {
		_ = r.err.write(r.ctx, []byte("+ "+Join(args)+"\n"))
	}
	if body, ok := r.functions[args[0]]; ok {
		r.withParams(args[1:], func() { r.function(body) })
	} else {
		r.status = r.execute(args)
	}
}

// assignments runs a line without a command. Its status is that of its last substitution.
func (r *runner) assignments(call *syntax.CallExpr) {
	for _, a := range call.Assigns {
		if !r.check(r.assign(a)) {
			return
		}
	}
	for node := range syntax.Preorder(call) {
		if _, ok := node.(*syntax.CmdSubst); ok {
			return
		}
	}
	r.status = 0
}

// unalias replaces a first word that is an alias, and so on while that names another.
func (r *runner) unalias(words []*syntax.Word) []*syntax.Word {
	var seen []string
	for len(words) > 0 && !slices.Contains(seen, words[0].Lit()) {
		name := words[0].Lit()
		value, ok := r.aliases[name]
		if !ok || !r.budget.spend(stepCost+lineCost*len(value)) {
			break
		}
		replacement, _ := aliasWords(value)
		seen, words = append(seen, name), slices.Concat(replacement, words[1:])
	}
	return words
}

// aliasWords parses an alias, which must be one plain command.
func aliasWords(value string) ([]*syntax.Word, bool) {
	file, err := parse(value)
	if err != nil || len(file.Stmts) != 1 || len(file.Stmts[0].Redirs) > 0 {
		return nil, false
	}
	call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Assigns) > 0 {
		return nil, false
	}
	return call.Args, true
}

func (r *runner) withParams(params []string, f func()) {
	size := sizeOf(list(params))
	if r.bytes+size > maxVariableBytes {
		r.budget.abort(errManyVariables)
		return
	}
	defer func(saved []string) { r.params, r.bytes = saved, r.bytes-size }(r.params)
	r.params, r.bytes = params, r.bytes+size
	r.nested(f)
}

func (r *runner) function(body *syntax.Stmt) {
	defer func(locals scope, loops int) {
		r.reveal(r.locals)
		r.locals, r.loops = locals, loops
	}(r.locals, r.loops)
	r.locals, r.loops = scope{}, 0
	r.stmt(body)
	if r.jump == returnJump {
		r.jump = noJump
	}
}

// execute runs a builtin, a program or a script file, and returns its status.
func (r *runner) execute(args []string) int {
	name := args[0]
	if r.ctx.Err() != nil {
		return statusInterrupted
	}
	if b, ok := builtins[name]; ok {
		return r.call(args, b.invoke)
	}
	if program, ok := r.shell.programs[name]; ok {
		if !r.budget.spend(programCost) {
			return 1
		}
		return r.call(args, program.Run)
	}
	if strings.Contains(name, "/") {
		if name == "/bin/sh" || name == "/bin/bash" {
			return r.execute(append([]string{"bash"}, args[1:]...))
		}
		if _, err := r.shell.files.Read(workspace.Resolve(r.dir, name)); err != nil {
			r.complain("%s: %s", name, workspace.Reason(err))
			return statusNotFound
		}
		return r.execute(append([]string{"bash"}, args...))
	}
	r.complain("%s: command not found%s", name, hintFor(name))
	return statusNotFound
}

// spawn runs a command on behalf of another, such as xargs, as a separate process would.
func (r *runner) spawn(args []string) int {
	sub := r.subshell()
	if r.budget.spend(stepCost) {
		sub.nested(func() { sub.status = sub.execute(args) })
	}
	return sub.status
}

func (r *runner) call(args []string, run func(*Call) int) int {
	ctx, stop := context.WithCancelCause(r.ctx)
	defer stop(nil)
	status := run(r.newCall(ctx, stop, args))
	if cause := context.Cause(ctx); cause != nil && r.ctx.Err() == nil && !errors.Is(cause, errBrokenPipe) {
		_ = r.err.write(r.ctx, []byte(args[0]+": write error: "+workspace.Reason(cause)+"\n"))
		return 1
	}
	return status
}

// Join writes words as a command line that would give them back.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, needsQuoting) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuoting(c rune) bool {
	return c <= ' ' || strings.ContainsRune("!\"#$&'()*;<>?[\\]`{|}~", c)
}
