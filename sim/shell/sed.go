package shell

import (
	"iter"
	"strconv"
	"strings"
)

const (
	sedOptions   = "n|quiet|silent E|r|regexp-extended e|expression= f|file= i|in-place u|unbuffered"
	maxSedScript = 64 << 10
)

func sed(c *Call) int {
	scripts, names := c.options["e"], c.Args
	if c.Has("f") {
		scripts = append(scripts, c.readAll(c.options["f"]...))
	}
	if len(scripts) == 0 && len(names) > 0 {
		scripts, names = names[:1], names[1:]
	}
	script := strings.Join(scripts, "\n")
	switch {
	case c.status != 0:
		return c.status
	case len(scripts) == 0:
		return c.fail("no script given\nUsage: sed %s", builtins["sed"].usage)
	case len(script) > maxSedScript:
		return c.fail("%v", overLimit("a sed script may be at most %d KiB", maxSedScript>>10))
	case c.Has("i") && len(names) == 0:
		return c.fail("no input files")
	}
	edit := func(names []string, print func(string)) bool {
		c.r.budget.spend(lineCost * len(script))
		commands, err := (&sedParser{r: c.r, rest: script, extended: c.Has("E")}).script()
		if err != nil {
			c.fail("-e expression #1: %v", err)
			return false
		}
		next, stop := iter.Pull(func(yield func(string) bool) {
			for _, in := range c.inputs(names) {
				for line := range c.rawLines(in) {
					if !yield(line) {
						return
					}
				}
			}
		})
		defer stop()
		(&editor{Call: c, commands: commands, next: next, output: print}).run()
		if c.status != 0 {
			c.status = statusUsage
		}
		return c.status == 0 && !c.done()
	}
	if !c.Has("i") {
		edit(names, c.print)
		return c.status
	}
	for _, name := range names {
		var edited strings.Builder
		hold := func(s string) {
			if edited.WriteString(s); edited.Len() > maxHeldBytes {
				c.r.budget.abort(errHeldInput)
			}
		}
		if !edit([]string{name}, hold) {
			break
		}
		if err := c.r.system.Files.Write(c.r.abs(name), []byte(edited.String())); err != nil {
			c.fail("couldn't edit %s: %s", name, Reason(err))
		}
	}
	return c.status
}

// An editor runs a sed script over one stream of lines.
type editor struct {
	*Call
	commands []*sedCommand
	next     func() (string, bool)
	output   func(string)

	ahead       *string // read early, to learn whether the current line is the last
	number      int
	space, hold string
	terminated  bool // the current line had a newline
	owesNewline bool
	appended    []string
}

// isLast reads ahead, so it is asked only when it must be: a watch may be feeding the lines.
func (e *editor) isLast() bool {
	if e.ahead == nil {
		if line, ok := e.next(); ok {
			e.ahead = &line
		}
	}
	return e.ahead == nil
}

func (e *editor) advance() bool {
	for _, text := range e.appended {
		e.emit(text, true)
	}
	if e.appended = nil; e.done() || e.isLast() {
		return false
	}
	e.space, e.terminated = strings.CutSuffix(*e.ahead, "\n")
	e.ahead = nil
	e.number++
	return true
}

func (e *editor) emit(text string, newline bool) {
	if e.owesNewline {
		text = "\n" + text
	}
	if e.owesNewline = !newline; newline {
		text += "\n"
	}
	e.output(text)
}

func (e *editor) autoprint() {
	if !e.Has("n") {
		e.emit(e.space, e.terminated)
	}
}

func (e *editor) run() {
	for e.advance() {
		if quit := e.cycle(); quit {
			e.next, e.ahead = func() (string, bool) { return "", false }, nil
		}
	}
}

// cycle runs the script on the current line, and reports whether to stop.
func (e *editor) cycle() (quit bool) {
	for i := 0; i < len(e.commands) && e.r.budget.spend(lineCost+len(e.space)) && !e.done(); i++ {
		c := e.commands[i]
		if e.selects(c) == c.negated {
			i = max(i, c.skipTo)
			continue
		}
		switch c.verb {
		case 's':
			if e.substitute(c) && c.print {
				e.emit(e.space, e.terminated)
			}
		case 'y':
			e.space = strings.Map(func(char rune) rune {
				if to, ok := c.mapping[char]; ok {
					return to
				}
				return char
			}, e.space)
		case 'p':
			e.emit(e.space, e.terminated)
		case '=':
			e.emit(strconv.Itoa(e.number), true)
		case 'i':
			e.emit(c.text, true)
		case 'a':
			e.appended = append(e.appended, c.text)
		case 'c':
			if !c.inRange || c.negated {
				e.emit(c.text, true)
			}
			return false
		case 'd':
			return false
		case 'q':
			e.autoprint()
			return true
		case 'n':
			if e.autoprint(); !e.advance() {
				return true
			}
		case 'N':
			earlier := e.space
			if !e.advance() {
				e.autoprint()
				return true
			}
			e.space = earlier + "\n" + e.space
		case 'h':
			e.hold = e.space
		case 'H':
			e.hold += "\n" + e.space
			e.r.budget.spend(len(e.hold) / 8)
		case 'g':
			e.space = e.hold
		case 'G':
			e.space += "\n" + e.hold
		case 'x':
			e.space, e.hold = e.hold, e.space
		}
		if max(len(e.space), len(e.hold)) > maxStringBytes {
			e.r.budget.abort(errLongString)
		}
	}
	e.autoprint()
	return false
}

func (e *editor) at(a sedAddress) bool {
	switch {
	case a.pattern != nil:
		return a.pattern.match(e.space)
	case a.last:
		return e.isLast()
	}
	return e.number == a.line
}

func (e *editor) selects(c *sedCommand) bool {
	if !c.to.set {
		return !c.from.set || e.at(c.from)
	}
	starting := !c.inRange
	if starting {
		if !e.at(c.from) {
			return false
		}
		c.rangeStart = e.number
	}
	switch {
	case c.to.relative:
		c.inRange = e.number < c.rangeStart+c.to.line
	case c.to.pattern != nil:
		c.inRange = starting || !e.at(c.to)
	case c.to.last:
		c.inRange = c.verb != 'c' || !e.isLast()
	default:
		c.inRange = e.number < c.to.line
	}
	return true
}

func (e *editor) substitute(c *sedCommand) bool {
	limit := c.occurrence
	if c.global {
		limit = -1
	}
	matches := c.pattern.findAll(e.space, limit)
	if len(matches) < c.occurrence {
		return false
	}
	var out strings.Builder
	end := 0
	for _, match := range matches[c.occurrence-1:] {
		out.WriteString(e.space[end:match[0]])
		end = match[1]
		if !e.r.budget.spend(len(c.text)) {
			return false
		}
		for i := 0; i < len(c.text) && out.Len() <= maxStringBytes; i++ {
			b, group := c.text[i], -1
			if b == '&' {
				group = 0
			} else if b == '\\' && i+1 < len(c.text) {
				i++
				if b = sedEscape(c.text[i]); b >= '0' && b <= '9' {
					group = int(b - '0')
				}
			}
			if group < 0 {
				out.WriteByte(b)
			} else if match[2*group] >= 0 {
				out.WriteString(e.space[match[2*group]:match[2*group+1]])
			}
		}
	}
	e.space = out.String() + e.space[end:]
	return true
}
