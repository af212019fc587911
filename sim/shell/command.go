package shell

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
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
	own, assigned := scope{}, true
	for _, a := range call.Assigns {
		r.hide(own, a.Name.Value)
		assigned = assigned && r.check(r.declareOne("export", a, true))
	}
	if r.xtrace {
		r.say(r.err, "+ "+Join(args)+"\n")
	}
	if body, ok := r.functions[args[0]]; ok && assigned {
		r.withParams(args[1:], func() { r.function(body) })
	} else if assigned {
		r.execute(args)
	}
	r.then(func(r *runner) { r.reveal(own) })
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
	saved := r.params
	r.params, r.bytes = params, r.bytes+size
	r.nested(f)
	r.then(func(r *runner) {
		if r.params, r.bytes = saved, r.bytes-size; r.jump == returnJump {
			r.jump = noJump
		}
	})
}

func (r *runner) function(body *syntax.Stmt) {
	locals, loops := r.locals, r.loops
	r.locals, r.loops = scope{}, 0
	r.stmt(body)
	r.then(func(r *runner) {
		r.reveal(r.locals)
		r.locals, r.loops = maps.Clone(locals), loops
	})
}

// execute runs a program, a builtin or a script file.
func (r *runner) execute(args []string) {
	const usualSteps = 25
	if r.ctx.Err() != nil || len(args) == 0 {
		return
	}
	name := r.system.shortName(args[0])
	args = append([]string{name}, args[1:]...)
	if state := r.resumption; state != nil && !r.blocked() {
		state.command = args
	}
	program, isProgram := r.system.program(name)
	b, isBuiltin := r.system.builtin(name)
	switch {
	case isProgram:
		if r.budget.spend(cmp.Or(program.Steps, usualSteps) * stepCost) {
			r.status = r.call(args, program.Run)
		}
	case isBuiltin:
		r.status = r.call(args, b.invoke)
	case strings.Contains(name, "/"):
		r.status = r.call(append([]string{r.name, "--"}, args...), builtins["sh"].invoke)
	case r.system.installed(name) != "":
		r.status = r.call(append([]string{r.name, "--", r.system.installed(name)}, args[1:]...), builtins["sh"].invoke)
	default:
		r.status = statusNotFound
		r.complain("%s: %s", name, r.whyMissing(name))
	}
	r.yield()
}

func (r *runner) whyMissing(name string) string {
	switch {
	case r.system.Has == nil:
		return "command not found" + hintFor(name)
	case r.system.Has(name):
		return "the real image has this command, but the sandbox does not simulate it"
	case r.name == "bash":
		return "command not found"
	}
	return "not found"
}

// spawn runs a command on behalf of another, such as xargs, as a separate process would.
func (r *runner) spawn(args []string) {
	if r.budget.spend(stepCost) {
		r.isolated(func() { r.execute(args) })
	}
}

func (r *runner) call(args []string, run func(*Call) int) int {
	ctx, stop := context.WithCancelCause(r.ctx)
	defer stop(nil)
	status := run(r.newCall(ctx, stop, args))
	if cause := context.Cause(ctx); cause != nil && r.ctx.Err() == nil && !errors.Is(cause, errBrokenPipe) {
		r.say(r.err, args[0]+": write error: "+Reason(cause)+"\n")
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
