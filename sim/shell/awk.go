package shell

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This is the awk of one-liners: one rule that picks lines and prints some of their fields.

const awkUsage = "[-F SEPARATOR] '[CONDITION] [{print FIELD, ...}]' [FILE...]"

var awkToken = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|/(?:[^/\\]|\\.)*/|\$\(NF ?- ?\d+\)|\$?\w+|[=!<>]=|!~|&&|\|\||\S)`)

type awkLine struct {
	text   string
	fields []string
	number int
}

// An awkValue is a field, NR, NF or a constant. Quoted text is never compared as a number.
type awkValue struct {
	of     func(*awkLine) string
	quoted bool
}

type awkParser struct {
	r      *runner
	tokens []string
	failed bool
}

func awk(c *Call) int {
	if len(c.Args) == 0 || len(c.Args[0]) > maxPatternBytes {
		return c.misuse("wants a short program\nUsage: awk %s", awkUsage)
	}
	p := &awkParser{r: c.r}
	for rest := strings.TrimSpace(c.Args[0]); rest != ""; {
		token := cmp.Or(awkToken.FindString(rest), rest[:1])
		p.tokens, rest = append(p.tokens, token), strings.TrimSpace(rest[len(token):])
	}
	cost := lineCost * len(p.tokens)
	selects, values := p.rule()
	separator := unescape(c.Value("F", " "))
	if p.failed || len(p.tokens) > 0 || len(separator) != 1 {
		return c.misuse("the sandbox's awk only picks lines and prints fields, as in: awk -F: 'NR>1 && $3 != \"x\" {print $1, $NF}'")
	}
	line := &awkLine{}
	for text := range c.lines(c.Args[1:]) {
		line.text, line.fields = text, strings.Fields(text)
		if line.number++; separator != " " && text != "" {
			line.fields = strings.Split(text, separator)
		}
		if !c.r.budget.spend(cost+len(text)*(1+cost/lineCost/4)) || !selects(line) {
			continue
		}
		var out strings.Builder
		for _, value := range values {
			if out.WriteString(value.of(line)); out.Len() > maxStringBytes {
				c.r.budget.abort(errLongString)
				break
			}
		}
		c.print(out.String() + "\n")
	}
	return 2 * c.status
}

func (p *awkParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *awkParser) next() string {
	token := p.peek()
	p.tokens, p.failed = p.tokens[min(1, len(p.tokens)):], p.failed || token == ""
	return token
}

func (p *awkParser) accept(token string) bool { return p.peek() == token && p.next() == token }

func awkConstant(text string) awkValue { return awkValue{of: func(*awkLine) string { return text }} }

func (p *awkParser) rule() (selects func(*awkLine) bool, values []awkValue) {
	selects = func(*awkLine) bool { return true }
	if p.peek() != "{" {
		selects = p.either()
	}
	if p.accept("{") {
		p.failed = p.failed || !p.accept("print")
		for !p.failed && p.peek() != "}" && p.peek() != ";" {
			if p.accept(",") {
				values = append(values, awkConstant(" "))
			}
			values = append(values, p.value())
		}
		p.accept(";")
		p.failed = p.failed || !p.accept("}")
	}
	if len(values) == 0 {
		values = []awkValue{{of: func(line *awkLine) string { return line.text }}}
	}
	return selects, values
}

func (p *awkParser) either() func(*awkLine) bool {
	left := p.both()
	if !p.accept("||") {
		return left
	}
	right := p.either()
	return func(line *awkLine) bool { return left(line) || right(line) }
}

func (p *awkParser) both() func(*awkLine) bool {
	left := p.comparison()
	if !p.accept("&&") {
		return left
	}
	right := p.both()
	return func(line *awkLine) bool { return left(line) && right(line) }
}

func (p *awkParser) comparison() func(*awkLine) bool {
	if negated := p.accept("!"); negated || strings.HasPrefix(p.peek(), "/") {
		m := p.pattern()
		return func(line *awkLine) bool { return m.match(line.text) != negated }
	}
	left, operator := p.value(), p.next()
	if operator == "~" || operator == "!~" {
		m := p.pattern()
		return func(line *awkLine) bool { return m.match(left.of(line)) == (operator == "~") }
	}
	orders, known := map[string][]int{"==": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}[operator]
	right := p.value()
	p.failed = p.failed || !known
	return func(line *awkLine) bool {
		a, b := left.of(line), right.of(line)
		x, aErr := strconv.ParseFloat(a, 64)
		y, bErr := strconv.ParseFloat(b, 64)
		if aErr != nil || bErr != nil || left.quoted || right.quoted {
			return slices.Contains(orders, strings.Compare(a, b))
		}
		return slices.Contains(orders, cmp.Compare(x, y))
	}
}

func (p *awkParser) pattern() *matcher {
	token := p.next()
	m, err := p.r.compilePOSIX(strings.TrimSuffix(strings.TrimPrefix(token, "/"), "/"), true, false)
	p.failed = p.failed || err != nil || len(token) < 2 || token[0] != '/'
	return m
}

func (p *awkParser) value() awkValue {
	token := p.next()
	name, isField := strings.CutPrefix(strings.ReplaceAll(token, " ", ""), "$")
	n, err := strconv.Atoi(name)
	switch {
	case len(token) > 1 && token[0] == '"':
		return awkValue{of: awkConstant(unescape(token[1 : len(token)-1])).of, quoted: true}
	case token == "NR":
		return awkValue{of: func(line *awkLine) string { return strconv.Itoa(line.number) }}
	case token == "NF":
		return awkValue{of: func(line *awkLine) string { return strconv.Itoa(len(line.fields)) }}
	case !isField && err == nil:
		return awkConstant(token)
	}
	fromEnd := name == "NF" || strings.HasPrefix(name, "(")
	if fromEnd {
		n, _ = strconv.Atoi(strings.Trim(name, "(NF)")) // 0, or less
	}
	p.failed = p.failed || !isField || err != nil && !fromEnd
	return awkValue{of: func(line *awkLine) string {
		i := n
		if fromEnd {
			i += len(line.fields)
		}
		if i == 0 {
			return line.text
		} else if i < 0 || i > len(line.fields) {
			return ""
		}
		return line.fields[i-1]
	}}
}
