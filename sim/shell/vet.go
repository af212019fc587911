package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxBraces = 32 // in one word; brace expansion is quadratic in them
	// maxPatternWork bounds the length of a value times that of the pattern or replacement
	// applied to it, which bounds both the time taken and the size of the result.
	maxPatternWork = 8 << 20
)

// vet refuses, before it starts, an expansion whose cost the callbacks could not bound.
// It does not look inside $(...), whose words are vetted when they run.
func (e *expansion) vet(root syntax.Node) error {
	var err error
	var assigns, patterns bool
	syntax.Walk(root, func(node syntax.Node) bool {
		if err != nil {
			return false
		}
		switch node := node.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.ProcSubst:
			err = unsupported("process substitution with <(...)")
		case *syntax.ExtGlob:
			err = unsupported("an extended pattern such as !(...)")
		case *syntax.Lit:
			e.fetch(len(node.Value))
		case *syntax.SglQuoted:
			e.fetch(len(node.Value))
		case *syntax.ParamExp:
			var operands []*syntax.Word
			if node.Repl != nil {
				operands = []*syntax.Word{node.Repl.Orig, node.Repl.With}
			} else if node.Exp != nil {
				switch node.Exp.Op {
				case syntax.AssignUnset, syntax.AssignUnsetOrNull:
					assigns = true
				case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AlternateUnset,
					syntax.AlternateUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
				default:
					operands = []*syntax.Word{node.Exp.Word}
				}
			}
			if len(operands) > 0 {
				patterns, err = true, e.vetPattern(node, operands)
			}
		}
		return err == nil
	})
	if err == nil && assigns && patterns {
		return unsupported("${name:=value} beside a pattern in one word")
	}
	return err
}

// vetBraces refuses a word with more brace groups than any script needs.
func (r *runner) vetBraces(word *syntax.Word) error {
	braces := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
		}
	}
	if braces > maxBraces {
		return r.refuse(overLimit("a word may have at most %d unquoted braces", maxBraces))
	}
	return nil
}

// vetPattern pays for ${name/pattern/text}, ${name#pattern} and their kin.
func (e *expansion) vetPattern(param *syntax.ParamExp, operands []*syntax.Word) error {
	if param.Param == nil || param.Excl {
		return unsupported("a pattern on an indirect variable")
	}
	size := 1
	for _, operand := range operands {
		if operand == nil {
			continue
		}
		for node := range syntax.Preorder(operand) {
			switch node := node.(type) {
			case *syntax.Word, *syntax.DblQuoted:
			case *syntax.Lit:
				size += len(node.Value)
			case *syntax.SglQuoted:
				size += len(node.Value)
			case *syntax.ParamExp:
				if node.Param == nil || node.Excl || node.Repl != nil || node.Exp != nil {
					return unsupported("a pattern inside a pattern")
				}
				size += sizeOf(e.r.lookUp(node.Param.Value))
			default:
				return unsupported("a substitution inside a pattern")
			}
		}
	}
	const compileCost = 100 // for each byte of the pattern and each element of an array
	subject := e.r.lookUp(param.Param.Value)
	work := int64(size) * int64(sizeOf(subject)+compileCost*(1+len(subject.List)))
	e.stopIf(work > maxPatternWork, errLongString)
	e.r.budget.spend(int(work))
	if param.Repl != nil && param.Repl.All {
		e.patternWork += work
		e.stopIf(e.patternWork > maxPatternWork, errLongString)
	}
	return nil
}
