package shell

import (
	"fmt"

	"mvdan.cc/sh/v3/syntax"
)

// condition runs statements whose failure is an answer and not an error.
func (r *runner) condition(stmts ...*syntax.Stmt) bool {
	defer func(testing bool) { r.testing = testing }(r.testing)
	r.testing = true
	r.stmts(stmts)
	return r.status == 0
}

func (r *runner) ifClause(clause *syntax.IfClause) {
	for ; clause != nil; clause = clause.Else {
		if len(clause.Cond) == 0 || r.condition(clause.Cond...) {
			r.stmts(clause.Then)
			return
		}
	}
	if !r.stopped() {
		r.status = 0
	}
}

// loop runs body for as long as next allows.
func (r *runner) loop(next func() bool, body []*syntax.Stmt) {
	r.loops++
	defer func() { r.loops-- }()
	status := 0
	for !r.stopped() && r.budget.spend(stepCost) && next() {
		r.stmts(body)
		status = r.status
		if r.jump != breakJump && r.jump != continueJump {
			continue
		}
		if r.levels--; r.levels > 0 {
			return
		}
		leaving := r.jump == breakJump
		if r.jump = noJump; leaving {
			return
		}
	}
	if !r.stopped() {
		r.status = status
	}
}

func (r *runner) forClause(clause *syntax.ForClause) {
	if clause.Select {
		r.check(unsupported("select"))
		return
	}
	switch loop := clause.Loop.(type) {
	case *syntax.WordIter:
		items := r.params
		if loop.InPos.IsValid() {
			var err error
			if items, err = r.fields(loop.Items...); !r.check(err) {
				return
			}
		}
		r.loop(func() bool {
			if len(items) == 0 {
				return false
			}
			item := items[0]
			items = items[1:]
			return r.check(r.set(loop.Name.Value, text(item)))
		}, clause.Do)
	case *syntax.CStyleLoop:
		advance := loop.Init
		r.loop(func() bool {
			r.calculate(advance)
			advance = loop.Post
			return r.calculate(loop.Cond)
		}, clause.Do)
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

func (r *runner) caseClause(clause *syntax.CaseClause) {
	subject, err := r.literal(clause.Word)
	if !r.check(err) {
		return
	}
	r.status = 0
	matched := false
	for _, item := range clause.Items {
		for _, word := range item.Patterns {
			if !matched {
				if matched, err = r.matches(word, subject); !r.check(err) {
					return
				}
			}
		}
		if !matched {
			continue
		}
		r.stmts(item.Stmts)
		if item.Op == syntax.Break {
			return
		}
		matched = item.Op == syntax.Fallthrough
	}
}

// timeClause reports simulated time, the only kind that the shell knows.
func (r *runner) timeClause(clause *syntax.TimeClause) {
	start := r.shell.clock.Now()
	if clause.Stmt != nil {
		r.stmt(clause.Stmt)
	}
	elapsed := r.shell.clock.Now().Sub(start)
	minutes := int(elapsed.Minutes())
	_ = r.err.write(r.ctx, fmt.Appendf(nil, "\nreal\t%dm%.3fs\n", minutes, elapsed.Seconds()-float64(60*minutes)))
}
