package shell

import (
	"fmt"

	"mvdan.cc/sh/v3/syntax"
)

// condition runs statements whose failure is an answer and not an error.
func (r *runner) condition(stmts ...*syntax.Stmt) {
	testing := r.testing
	r.testing = true
	r.stmts(stmts)
	r.then(func(r *runner) { r.testing = testing })
}

func (r *runner) ifClause(clause *syntax.IfClause) {
	r.condition(clause.Cond...)
	r.then(func(r *runner) {
		switch {
		case r.stopped():
		case len(clause.Cond) == 0 || r.status == 0:
			r.stmts(clause.Then)
		case clause.Else != nil:
			r.ifClause(clause.Else)
		default:
			r.status = 0
		}
	})
}

// Each turn of a loop runs cond, asks more, and runs body.
type loop struct {
	cond, body []*syntax.Stmt
	more       func(r *runner, turn int) bool
}

func (r *runner) loop(l loop) {
	r.loops++
	r.turns(l, 0, 0)
	r.then(func(r *runner) { r.loops-- })
}

// turns counts half turns: the condition on even ones and the body on odd ones. status is the last body's.
func (r *runner) turns(l loop, half, status int) {
	for ; !r.paused; half++ {
		if r.leavesLoop() || !r.budget.spend(stepCost/2) {
			return
		}
		if half%2 == 0 {
			if half > 0 {
				status = r.status
			}
			r.condition(l.cond...)
		} else if l.more(r, half/2) {
			r.stmts(l.body)
		} else {
			if !r.stopped() {
				r.status = status
			}
			return
		}
	}
	r.then(func(r *runner) { r.turns(l, half, status) })
}

// leavesLoop takes up a break or a continue that is meant for this loop.
func (r *runner) leavesLoop() bool {
	if r.jump != breakJump && r.jump != continueJump {
		return r.stopped()
	}
	if r.levels--; r.levels > 0 {
		return true
	}
	leaving := r.jump == breakJump
	r.jump = noJump
	return leaving
}

func (r *runner) forClause(clause *syntax.ForClause) {
	if clause.Select {
		r.check(unsupported("select"))
		return
	}
	switch head := clause.Loop.(type) {
	case *syntax.WordIter:
		items := r.params
		if head.InPos.IsValid() {
			var err error
			if items, err = r.fields(head.Items...); !r.check(err) {
				return
			}
		}
		r.loop(loop{body: clause.Do, more: func(r *runner, turn int) bool {
			return turn < len(items) && r.check(r.set(head.Name.Value, text(items[turn])))
		}})
	case *syntax.CStyleLoop:
		r.loop(loop{body: clause.Do, more: func(r *runner, turn int) bool {
			if turn == 0 {
				r.calculate(head.Init)
			} else {
				r.calculate(head.Post)
			}
			return r.calculate(head.Cond)
		}})
	}
}

// calculate evaluates ((expr)) and reports whether it is true. A missing one is.
func (r *runner) calculate(expr syntax.ArithmExpr) bool {
	if expr == nil {
		return true
	}
	n, err := r.arithmetic(expr)
	if r.check(err) {
		r.status = statusOf(n != 0)
	}
	return r.status == 0
}

// caseItems runs the first item that matches, or the very first if the one before fell through.
func (r *runner) caseItems(items []*syntax.CaseItem, subject string, matched bool) {
	for i, item := range items {
		for _, word := range item.Patterns {
			if !matched {
				var err error
				if matched, err = r.matches(word, subject); !r.check(err) {
					return
				}
			}
		}
		if !matched {
			continue
		}
		if r.stmts(item.Stmts); item.Op != syntax.Break {
			r.then(func(r *runner) { r.caseItems(items[i+1:], subject, item.Op == syntax.Fallthrough) })
		}
		return
	}
}

// timeClause reports simulated time, the only kind that the shell knows.
func (r *runner) timeClause(clause *syntax.TimeClause) {
	start := r.now()
	if clause.Stmt != nil {
		r.stmt(clause.Stmt)
	}
	r.then(func(r *runner) {
		elapsed := r.now().Sub(start)
		minutes := int(elapsed.Minutes())
		r.say(r.err, fmt.Sprintf("\nreal\t%dm%.3fs\n", minutes, elapsed.Seconds()-float64(60*minutes)))
	})
}
