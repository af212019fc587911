package shell

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A sedAddress selects lines. The zero value is no address.
type sedAddress struct {
	line     int
	relative bool // line counts from the start of the range, as in "/a/,+2"
	last     bool
	pattern  *matcher
	set      bool
}

type sedCommand struct {
	from, to sedAddress
	negated  bool
	verb     byte
	text     string // of a, i and c; the replacement of s
	skipTo   int    // for "{", the index of its "}"

	pattern    *matcher
	occurrence int
	global     bool
	print      bool
	mapping    map[rune]rune

	inRange    bool
	rangeStart int
}

// sedParser reads a script. It knows no labels or branches, so every script ends.
type sedParser struct {
	r        *runner
	rest     string
	extended bool
	latest   *matcher // what an empty pattern stands for
}

func (p *sedParser) script() ([]*sedCommand, error) {
	var commands []*sedCommand
	var open []*sedCommand
	for p.skip(" \t\n;"); p.rest != ""; p.skip(" \t\n;") {
		if p.accept("#") {
			_, p.rest, _ = strings.Cut(p.rest, "\n")
			continue
		}
		command, err := p.command()
		if err != nil {
			return nil, err
		}
		switch command.verb {
		case '{':
			open = append(open, command)
		case '}':
			if len(open) == 0 {
				return nil, errors.New("unexpected `}'")
			}
			open[len(open)-1].skipTo, open = len(commands), open[:len(open)-1]
		}
		commands = append(commands, command)
	}
	if len(open) > 0 {
		return nil, errors.New("unmatched `{'")
	}
	return commands, nil
}

func (p *sedParser) skip(characters string) { p.rest = strings.TrimLeft(p.rest, characters) }

func (p *sedParser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *sedParser) number() (int, bool) {
	before := p.rest
	p.skip("0123456789")
	n, err := strconv.Atoi(before[:len(before)-len(p.rest)])
	return n, err == nil
}

func (p *sedParser) command() (c *sedCommand, err error) {
	c = &sedCommand{}
	if c.from, err = p.address(); err != nil {
		return nil, err
	}
	if c.from.set && p.accept(",") {
		if c.to, err = p.address(); err != nil {
			return nil, err
		}
		c.inRange = c.from == sedAddress{set: true} // "0,/a/" may end on the first line
	}
	p.skip(" \t")
	c.negated = p.accept("!")
	if p.skip(" \t"); p.rest == "" {
		return nil, errors.New("missing command")
	}
	c.verb, p.rest = p.rest[0], p.rest[1:]
	switch c.verb {
	case '{':
		return c, nil
	case 'a', 'i', 'c':
		c.text = p.text()
		return c, nil
	case 's':
		err = p.substitution(c)
	case 'y':
		err = p.transliteration(c)
	case '}', 'p', 'd', 'q', '=', 'n', 'N', 'h', 'H', 'g', 'G', 'x':
	case ':', 'b', 't', 'T', 'D', 'P', 'Q', 'r', 'R', 'w', 'W', 'e', 'l', 'z', '~':
		err = unsupported(fmt.Sprintf("sed's `%c'", c.verb))
	default:
		err = fmt.Errorf("unknown command: `%c'", c.verb)
	}
	if p.skip(" \t"); err == nil && p.rest != "" && !strings.Contains(";\n}#", p.rest[:1]) {
		if err = errors.New("extra characters after command"); c.verb == 's' {
			err = errors.New("unknown option to `s'")
		}
	}
	return c, err
}

func (p *sedParser) address() (a sedAddress, err error) {
	p.skip(" \t")
	if p.accept("$") {
		return sedAddress{last: true, set: true}, nil
	}
	if p.accept(`\`) || strings.HasPrefix(p.rest, "/") {
		parts, ok := p.delimited(1)
		if !ok {
			return a, errors.New("unterminated address regex")
		}
		a.set = true
		a.pattern, err = p.compile(parts[0], p.accept("I"))
		return a, err
	}
	a.relative = p.accept("+")
	a.line, a.set = p.number()
	return a, nil
}

// delimited reads a delimiter and then n parts that each end with it.
func (p *sedParser) delimited(n int) ([]string, bool) {
	if p.rest == "" {
		return nil, false
	}
	delimiter := p.rest[0]
	var parts []string
	var part []byte
	for i := 1; i < len(p.rest); i++ {
		switch b := p.rest[i]; {
		case b == delimiter:
			if parts, part = append(parts, string(part)), nil; len(parts) == n {
				p.rest = p.rest[i+1:]
				return parts, true
			}
		case b == '\\' && i+1 < len(p.rest):
			if i++; p.rest[i] != delimiter {
				part = append(part, b)
			}
			part = append(part, p.rest[i])
		case b == '[' && len(parts) == 0 && len(p.rest) < maxPatternBytes:
			_, length := translateClass(p.rest[i+1:]) // the delimiter is plain inside a class
			part = append(part, p.rest[i:i+1+length]...)
			i += length
		default:
			part = append(part, b)
		}
	}
	return nil, false
}

func (p *sedParser) compile(expr string, ignoreCase bool) (m *matcher, err error) {
	if expr != "" {
		p.latest, err = p.r.compilePOSIX(expr, p.extended, ignoreCase)
	} else if p.latest == nil {
		err = errors.New("no previous regular expression")
	}
	return p.latest, err
}

// text reads what follows a, i or c.
func (p *sedParser) text() string {
	if p.skip(" \t"); p.accept(`\`) {
		p.accept("\n")
	}
	var text []byte
	for p.rest != "" && !p.accept("\n") {
		b := p.rest[0]
		if p.rest = p.rest[1:]; b == '\\' && p.rest != "" {
			b, p.rest = sedEscape(p.rest[0]), p.rest[1:]
		}
		text = append(text, b)
	}
	return string(text)
}

func sedEscape(b byte) byte {
	if i := strings.IndexByte("ntr", b); i >= 0 {
		return "\n\t\r"[i]
	}
	return b
}

func (p *sedParser) substitution(c *sedCommand) (err error) {
	parts, ok := p.delimited(2)
	if !ok {
		return errors.New("unterminated `s' command")
	}
	c.text, c.occurrence = parts[1], 1
	ignoreCase := false
	for more := true; more; {
		switch n, isNumber := p.number(); {
		case isNumber && n > 0:
			c.occurrence = n
		case p.accept("g"):
			c.global = true
		case p.accept("p"):
			c.print = true
		case p.accept("i"), p.accept("I"):
			ignoreCase = true
		default:
			more = false
		}
	}
	if c.pattern, err = p.compile(parts[0], ignoreCase); err != nil {
		return err
	}
	for i := 0; i+1 < len(c.text); i++ {
		if c.text[i] != '\\' {
			continue
		}
		i++
		if b := c.text[i]; b >= '1' && b <= '9' && int(b-'0') > c.pattern.NumSubexp() {
			return fmt.Errorf("invalid reference \\%c on `s' command's RHS", b)
		} else if strings.IndexByte("ULEul", b) >= 0 {
			return unsupported(`changing case with \` + string(rune(b)))
		}
	}
	return nil
}

func (p *sedParser) transliteration(c *sedCommand) error {
	parts, ok := p.delimited(2)
	if !ok {
		return errors.New("unterminated `y' command")
	}
	from, to := []rune(unescape(parts[0])), []rune(unescape(parts[1]))
	if len(from) != len(to) {
		return errors.New("strings for `y' command are different lengths")
	}
	c.mapping = map[rune]rune{}
	for i, char := range from {
		c.mapping[char] = to[i]
	}
	return nil
}
