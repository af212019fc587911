package shell

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	maxPatternBytes = 2 << 10
	// maxSearchWork bounds one search for every match, each of which may rescan the line.
	maxSearchWork = 1 << 28
)

var errLongPattern = overLimit("a pattern may be at most %d KiB", maxPatternBytes>>10)

// A matcher is a regular expression that pays, before it starts, for the worst that a search can cost.
type matcher struct {
	*regexp.Regexp
	budget *budget
	weight int // for each byte searched
}

// compile takes Go's syntax.
func (r *runner) compile(expr string) (*matcher, error) {
	if len(expr) > maxPatternBytes {
		return nil, errLongPattern
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		if bad, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New("invalid regular expression: " + bad.Code.String())
		}
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	if !r.budget.spend(stepCost + 8*lineCost*len(program.Inst)) {
		return nil, errTooMuchWork
	}
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	re.Longest()
	return &matcher{Regexp: re, budget: r.budget, weight: 1 + len(program.Inst)*(1+re.NumSubexp()/8)/4}, nil
}

func (m *matcher) afford(line string) bool {
	return m.budget.spend(int(min(int64(len(line)+1)*int64(m.weight), 2*maxWork)))
}

func (m *matcher) match(line string) bool { return m.afford(line) && m.MatchString(line) }

// findAll returns up to limit matches, each with its groups' offsets. A negative limit is none.
func (m *matcher) findAll(line string, limit int) [][]int {
	if !m.afford(line) {
		return nil
	}
	affordable := maxSearchWork / ((len(line) + 1) * m.weight)
	if _, literal := m.LiteralPrefix(); literal {
		affordable = maxStringBytes / 8
	}
	if limit < 0 || limit > affordable {
		limit = affordable + 1
	}
	matches := m.FindAllStringSubmatchIndex(line, limit)
	if len(matches) > affordable {
		m.budget.abort(errTooMuchWork)
		return nil
	}
	m.budget.spend(len(matches) * lineCost)
	return matches
}

// compilePOSIX takes a basic or an extended expression, as grep and sed do.
func (r *runner) compilePOSIX(expr string, extended, ignoreCase bool) (*matcher, error) {
	translated, err := translate(expr, extended)
	if err != nil {
		return nil, err
	}
	if ignoreCase {
		return r.compile("(?si)" + translated)
	}
	return r.compile("(?s)" + translated)
}

// translate rewrites a POSIX expression, with GNU's additions, in Go's syntax.
func translate(expr string, extended bool) (string, error) {
	if len(expr) > maxPatternBytes {
		return "", errLongPattern
	}
	const operators = "(){}|+?" // special with a backslash in basic syntax, and without one in extended
	var out strings.Builder
	atStart := true // of the expression, a group or an alternative
	for i := 0; i < len(expr); i++ {
		char, escaped, wasStart := expr[i:i+1], false, atStart
		if char == `\` {
			if i++; i == len(expr) {
				return "", errors.New("trailing backslash")
			}
			char, escaped = expr[i:i+1], true
		}
		atStart = false
		switch rest := expr[i+1:]; {
		case strings.Contains(operators, char) && escaped != extended:
			out.WriteString(char)
			atStart = char == "(" || char == "|"
		case escaped && char >= "1" && char <= "9":
			return "", unsupported("a back-reference inside a pattern")
		case escaped && (char == "<" || char == ">"):
			out.WriteString(`\b`)
		case escaped && strings.Contains("bBsSwWntrx", char):
			out.WriteString(`\` + char)
		case !escaped && char == "[":
			class, length := translateClass(rest)
			if length == 0 {
				return "", errors.New("unmatched [")
			}
			out.WriteString(class)
			i += length
		case !escaped && char == "^" && (extended || wasStart):
			out.WriteString(char)
			atStart = true
		case !escaped && char == "$" && (extended || rest == "" || strings.HasPrefix(rest, `\)`) || strings.HasPrefix(rest, `\|`)),
			!escaped && char == "*" && !wasStart,
			!escaped && char == ".":
			out.WriteString(char)
		default:
			out.WriteString(regexp.QuoteMeta(char))
		}
	}
	return out.String(), nil
}

// translateClass takes what follows "[". It returns the class and how much of s that used,
// which is 0 if the class has no end.
func translateClass(s string) (string, int) {
	class, i := []byte("["), 0
	if strings.HasPrefix(s, "^") {
		class, i = append(class, '^'), 1
	}
	for first := i; i < len(s); i++ {
		switch name, _, closed := strings.Cut(s[i:], ":]"); {
		case s[i] == ']' && i > first:
			return string(class) + "]", i + 1
		case strings.HasPrefix(name, "[:") && closed:
			class, i = append(class, name+":]"...), i+len(name)+1
		case strings.HasPrefix(s[i:], `\n`), strings.HasPrefix(s[i:], `\t`):
			class, i = append(class, s[i:i+2]...), i+1
		case s[i] == '\\' || s[i] == '[' || s[i] == ']':
			class = append(class, '\\', s[i])
		default:
			class = append(class, s[i])
		}
	}
	return "", 0
}
