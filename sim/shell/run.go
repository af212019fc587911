package shell

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// A runner evaluates statements on one goroutine. In a Process it can pause after any of
// them; see then.
type runner struct {
	*world
	*state
	streams
	ctx context.Context

	depth    int
	loops    int   // around the current statement
	locals   scope // of the running function
	testing  bool  // inside a condition, where set -e does not apply
	jump     jump
	levels   int       // loops that break or continue has yet to leave
	deadline time.Time // of a timeout in a Process

	outermost bool // not a copy made by subshell, so it may pause and start jobs
	paused    bool
	rest      []func(*runner) // what is left to do, in order
}

// A world is what the runners of one run share.
type world struct {
	system  *System
	budget  *budget
	outputs [2]sink      // standard output and error
	typed   atomic.Int32 // calls of Call.Typed

	// One of these is set.
	shell      *Shell
	resumption *resumption
}

// A jump is a statement's request to skip those that follow.
type jump int

const (
	noJump jump = iota
	breakJump
	continueJump
	returnJump
	exitJump
	timeoutJump
)

// subshell returns a copy that runs in one piece, perhaps on another goroutine.
func (r *runner) subshell() *runner {
	r.budget.spend(lineCost * len(r.variables))
	sub := *r
	sub.state, sub.inputs, sub.loops, sub.outermost, sub.rest = r.clone(), slices.Clone(r.inputs), 0, false, nil
	if r.locals != nil {
		sub.locals = scope{}
	}
	return &sub
}

// isolated runs f as a subshell that can pause.
func (r *runner) isolated(f func()) {
	r.budget.spend(lineCost * len(r.variables))
	outer, locals, loops, testing := r.state, r.locals, r.loops, r.testing
	r.state, r.loops = outer.clone(), 0
	if locals != nil {
		r.locals = scope{}
	}
	r.nested(f)
	r.then(func(r *runner) {
		status := r.status
		r.state, r.locals, r.loops, r.testing = outer.clone(), maps.Clone(locals), loops, testing
		if r.status = status; r.jump != timeoutJump {
			r.jump = noJump
		}
	})
}

func (r *runner) stopped() bool { return r.jump != noJump || r.ctx.Err() != nil || r.blocked() }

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

// say writes the shell's own words. If that fails there is nobody to tell.
func (r *runner) say(to sink, text string) { _ = to.write(r.ctx, r.world, []byte(text)) }

func (r *runner) complain(format string, args ...any) {
	r.say(r.err, r.name+": "+fmt.Sprintf(format, args...)+"\n")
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
	f()
	r.then(func(r *runner) { r.depth-- })
}

func (r *runner) stmts(stmts []*syntax.Stmt) {
	for i, stmt := range stmts {
		if r.paused {
			r.then(func(r *runner) { r.stmts(stmts[i:]) })
			return
		}
		r.stmt(stmt)
	}
}

func (r *runner) stmt(stmt *syntax.Stmt) {
	if r.stopped() || !r.budget.spend(stepCost) {
		return
	}
	if stmt.Background {
		r.status = 0
		r.check(r.background(stmt))
		return
	}
	restore, testing := r.saveStreams(), r.testing
	r.testing = r.testing || stmt.Negated
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		r.simple(call, stmt.Redirs)
	} else if r.check(r.redirect(stmt.Redirs)) {
		r.compound(stmt.Cmd)
	}
	r.yield()
	r.then(func(r *runner) {
		if stmt.Negated && r.jump == noJump {
			r.status = statusOf(r.status != 0)
		}
		if r.errexit && r.status != 0 && !r.testing && r.jump == noJump && failsOnItsOwn(stmt.Cmd) {
			r.jump = exitJump
		}
		restore(r)
		r.testing = testing
	})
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
		r.isolated(func() { r.stmts(cmd.Stmts) })
	case *syntax.BinaryCmd:
		r.binary(cmd)
	case *syntax.IfClause:
		r.ifClause(cmd)
	case *syntax.WhileClause:
		r.loop(loop{cond: cmd.Cond, body: cmd.Do, more: func(r *runner, _ int) bool { return (r.status == 0) != cmd.Until }})
	case *syntax.ForClause:
		r.forClause(cmd)
	case *syntax.CaseClause:
		if subject, err := r.literal(cmd.Word); r.check(err) {
			r.status = 0
			r.caseItems(cmd.Items, subject, false)
		}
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

func (r *runner) binary(cmd *syntax.BinaryCmd) {
	switch {
	case cmd.Op == syntax.AndStmt || cmd.Op == syntax.OrStmt:
		r.condition(cmd.X)
		r.then(func(r *runner) {
			if (r.status == 0) == (cmd.Op == syntax.AndStmt) {
				r.stmt(cmd.Y)
			}
		})
	case r.resumption != nil:
		r.pipeInTurn(cmd)
	default:
		r.pipe(cmd)
	}
}

func (r *runner) define(decl *syntax.FuncDecl) {
	if decl.Name == nil {
		r.check(unsupported("a function without a name"))
		return
	}
	_, exists := r.functions[decl.Name.Value]
	if decl.End().Offset()-decl.Pos().Offset() > maxFunctionBytes || !exists && len(r.functions) >= maxDefinitions {
		r.budget.abort(errDefinitions)
		return
	}
	r.functions[decl.Name.Value], r.status = decl.Body, 0
}

// leftOf returns a subshell for the left side of a pipe.
func (r *runner) leftOf(cmd *syntax.BinaryCmd, out sink) *runner {
	left := r.subshell()
	if left.out, left.onScreen = out, false; cmd.Op == syntax.PipeAll {
		left.err = out
	}
	return left
}

// pipe runs both sides at once.
func (r *runner) pipe(cmd *syntax.BinaryCmd) {
	defer r.budget.stages.Add(-1)
	if r.budget.stages.Add(1) >= maxStages {
		r.budget.abort(errManyStages)
		return
	}
	leftCtx, sigpipe := context.WithCancel(r.ctx)
	defer sigpipe()
	p := newPipe(sigpipe)
	left, right := r.leftOf(cmd, p), r.subshell()
	left.ctx = leftCtx
	right.readFrom(p.input())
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
	r.status = right.status
	r.failWith(left.status)
}

// pipeInTurn runs the left side to its end and then the right, so that no race decides anything.
func (r *runner) pipeInTurn(cmd *syntax.BinaryCmd) {
	between := &capture{}
	left := r.leftOf(cmd, between)
	left.stmt(cmd.X)
	status := left.status
	r.readFrom(bytesInput(between.data))
	r.isolated(func() { r.stmt(cmd.Y) })
	r.then(func(r *runner) { r.failWith(status) })
}

func (r *runner) failWith(leftStatus int) {
	if r.pipefail && r.status == 0 {
		r.status = leftStatus
	}
}
