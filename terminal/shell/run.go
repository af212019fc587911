package shell

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A runner evaluates statements on one goroutine. A subshell is a copy of it.
type runner struct {
	*state
	streams
	shell  *Shell
	ctx    context.Context
	budget *budget

	depth   int
	loops   int   // around the current statement
	locals  scope // of the running function
	testing bool  // inside a condition, where set -e does not apply
	jump    jump
	levels  int // loops that break or continue has yet to leave
}

// A jump is a statement's request to skip those that follow.
type jump int

const (
	noJump jump = iota
	breakJump
	continueJump
	returnJump
	exitJump
)

func (r *runner) subshell() *runner {
	r.budget.spend(lineCost * len(r.variables))
	sub := *r
	sub.state, sub.loops = r.clone(), 0
	if r.locals != nil {
		sub.locals = scope{}
	}
	return &sub
}

func (r *runner) stopped() bool { return r.jump != noJump || r.ctx.Err() != nil }

// survive keeps a bug here or in a library from taking the server down.
func (r *runner) survive(f func()) {
	defer func() {
		if p := recover(); p != nil {
			r.budget.abort(fmt.Errorf("the sandbox's shell failed on this command: %v", p))
		}
	}()
	f()
}

// refuse aborts the run, which then reports err.
func (r *runner) refuse(err error) error {
	r.budget.abort(err)
	return err
}

func (r *runner) complain(format string, args ...any) {
	_ = r.err.write(r.ctx, fmt.Appendf(nil, "bash: "+format+"\n", args...))
}

// check sets the status from err, and reports whether it is nil.
func (r *runner) check(err error) bool {
	if err == nil {
		return true
	}
	r.complain("%v", err)
	r.status = 1
	if _, ok := errors.AsType[expansionError](err); ok {
		r.jump = exitJump
	}
	return false
}

func unsupported(what string) error {
	return fmt.Errorf("%s is not supported by the sandbox's shell", what)
}

// nested runs f one level deeper.
func (r *runner) nested(f func()) {
	if r.depth >= maxCallDepth {
		r.budget.abort(errTooDeep)
		return
	}
	r.depth++
	defer func() { r.depth-- }()
	f()
}

func (r *runner) stmts(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		r.stmt(stmt)
	}
}

func (r *runner) stmt(stmt *syntax.Stmt) {
	if r.stopped() || !r.budget.spend(stepCost) {
		return
	}
	if stmt.Background || stmt.Coprocess {
		r.check(unsupported("running a command in the background with &"))
		return
	}
	defer func(saved streams, testing bool) { r.streams, r.testing = saved, testing }(r.streams, r.testing)
	r.testing = r.testing || stmt.Negated
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		r.simple(call, stmt.Redirs)
	} else if r.check(r.redirect(stmt.Redirs)) {
		r.compound(stmt.Cmd)
	}
	if stmt.Negated {
		r.status = statusOf(r.status != 0)
	}
	if r.errexit && r.status != 0 && !r.testing && r.jump == noJump && failsOnItsOwn(stmt.Cmd) {
		r.jump = exitJump
	}
}

// failsOnItsOwn is false for commands whose status only repeats that of one inside them.
func failsOnItsOwn(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause:
		return false
	}
	return true
}

func statusOf(ok bool) int {
	if ok {
		return 0
	}
	return 1
}

func (r *runner) compound(cmd syntax.Command) {
	switch cmd := cmd.(type) {
	case nil:
		r.status = 0
	case *syntax.Block:
		r.stmts(cmd.Stmts)
	case *syntax.Subshell:
		sub := r.subshell()
		sub.nested(func() { sub.stmts(cmd.Stmts) })
		r.status = sub.status
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			r.pipe(cmd)
		} else if r.condition(cmd.X) == (cmd.Op == syntax.AndStmt) {
			r.stmt(cmd.Y)
		}
	case *syntax.IfClause:
		r.ifClause(cmd)
	case *syntax.WhileClause:
		r.loop(func() bool { return r.condition(cmd.Cond...) != cmd.Until }, cmd.Do)
	case *syntax.ForClause:
		r.forClause(cmd)
	case *syntax.CaseClause:
		r.caseClause(cmd)
	case *syntax.FuncDecl:
		r.define(cmd)
	case *syntax.DeclClause:
		r.status = 0
		r.check(r.declare(cmd))
	case *syntax.ArithmCmd:
		r.calculate(cmd.X)
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			r.calculate(expr)
		}
	case *syntax.TestClause:
		if ok, err := r.testExpr(cmd.X); r.check(err) {
			r.status = statusOf(ok)
		}
	case *syntax.TimeClause:
		r.timeClause(cmd)
	default:
		r.check(unsupported("this kind of command"))
	}
}

func (r *runner) define(decl *syntax.FuncDecl) {
	_, exists := r.functions[decl.Name.Value]
	if decl.End().Offset()-decl.Pos().Offset() > maxFunctionBytes || !exists && len(r.functions) >= maxDefinitions {
		r.budget.abort(errDefinitions)
		return
	}
	r.functions[decl.Name.Value], r.status = decl.Body, 0
}

// pipe runs both sides at once, each in a subshell.
func (r *runner) pipe(cmd *syntax.BinaryCmd) {
	defer r.budget.stages.Add(-1)
	if r.budget.stages.Add(1) >= maxStages {
		r.budget.abort(errManyStages)
		return
	}
	left, right := r.subshell(), r.subshell()
	leftCtx, sigpipe := context.WithCancel(r.ctx)
	defer sigpipe()
	p := newPipe(sigpipe)
	left.ctx, left.out, left.onScreen, right.in = leftCtx, p, false, p.input()
	if cmd.Op == syntax.PipeAll {
		left.err = p
	}
	var wg sync.WaitGroup
	wg.Go(func() {
		defer p.closeWriter()
		left.survive(func() { left.stmt(cmd.X) })
	})
	right.survive(func() { right.stmt(cmd.Y) })
	p.closeReader()
	wg.Wait()
	if leftCtx.Err() != nil {
		left.status = statusBrokenPipe
	}
	if r.status = right.status; r.pipefail && r.status == 0 {
		r.status = left.status
	}
}
