package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// This file has the builtins that run other commands.

func eval(c *Call) int {
	r := c.r
	r.status = 0
	r.nested(func() { r.script(strings.Join(c.Args, " ")) })
	return r.status
}

func source(c *Call) int {
	if len(c.Args) == 0 {
		return c.misuse("filename argument required")
	}
	r, script := c.r, c.readAll(c.Args[0])
	if c.status != 0 {
		return c.status
	}
	params := c.Args[1:]
	if len(params) == 0 {
		params = r.params
	}
	r.status = 0
	r.withParams(params, func() { r.script(script) })
	if r.jump == returnJump {
		r.jump = noJump
	}
	return r.status
}

// bash runs a script in a new shell, which inherits only the exported variables.
func bash(c *Call) int {
	var script string
	var params []string
	switch {
	case c.has("c") && len(c.Args) == 0:
		return c.misuse("-c: option requires an argument")
	case c.has("c"):
		script, params = c.Args[0], c.Args[min(2, len(c.Args)):]
	case len(c.Args) > 0:
		script, params = c.readAll(c.Args[0]), c.Args[1:]
	default:
		script = c.readAll()
	}
	if c.status != 0 {
		return statusNotFound
	}
	sub := c.r.subshell()
	for name, v := range sub.variables {
		if !v.Exported {
			sub.store(name, expand.Variable{})
		}
	}
	clear(sub.functions)
	sub.status, sub.locals, sub.testing = 0, nil, false
	sub.errexit, sub.nounset, sub.xtrace, sub.pipefail = c.has("e"), c.has("u"), c.has("x"), false
	sub.withParams(params, func() { sub.script(script) })
	return sub.status
}

func env(c *Call) int {
	sub, args := c.r.subshell(), c.Args
	for ; len(args) > 0; args = args[1:] {
		name, value, ok := strings.Cut(args[0], "=")
		if !ok || !syntax.ValidName(name) {
			return sub.spawn(args)
		}
		v := text(value)
		if v.Exported = true; !sub.check(sub.set(name, v)) {
			return 1
		}
	}
	for _, pair := range sub.environ() {
		c.print(pair + "\n")
	}
	return 0
}

func command(c *Call) int {
	if c.has("v") || len(c.Args) == 0 {
		return which(c)
	}
	c.r.nested(func() { c.status = c.r.execute(c.Args) })
	return c.status
}

func which(c *Call) int {
	for _, name := range c.Args {
		_, isBuiltin := builtins[name]
		if _, isProgram := c.r.shell.programs[name]; isBuiltin || isProgram {
			c.print(name + "\n")
		} else {
			c.status = 1
		}
	}
	return c.status
}

func xargs(c *Call) int {
	template, placeholder := c.Args, c.value("I", "")
	if len(template) == 0 {
		template = []string{"echo"}
	}
	perRun, linesPerRun := c.count("n", maxWords), c.count("L", 0)
	if c.status != 0 || perRun == 0 {
		return c.fail("the number of arguments must be at least 1")
	}
	sub := c.r.subshell()
	sub.in = &input{}
	var batch []string
	ran, lines, size := false, 0, 0
	run := func(args []string) {
		if c.has("t") {
			_, _ = c.Stderr.Write([]byte(Join(args) + "\n"))
		}
		if status := sub.spawn(args); status == statusNotFound {
			c.status = status
		} else if status != 0 {
			c.status = 123
		}
		ran, batch, lines, size = true, nil, 0, 0
	}
	for line := range c.lines(nil) {
		if line = strings.TrimLeft(line, " \t"); line == "" {
			continue
		}
		if placeholder != "" {
			if args, ok := c.r.replaceAll(template, placeholder, line); ok {
				run(args)
			}
			continue
		}
		words, closed := splitWords(line)
		if !closed {
			return c.fail("unmatched quote")
		}
		for _, word := range words {
			if batch, size = append(batch, word), size+len(word); len(batch) >= perRun || size > maxStringBytes {
				run(slices.Concat(template, batch))
			}
		}
		if lines++; lines == linesPerRun && len(batch) > 0 {
			run(slices.Concat(template, batch))
		}
	}
	if len(batch) > 0 || !ran && !c.has("r") && placeholder == "" {
		run(slices.Concat(template, batch))
	}
	return c.status
}

func (r *runner) replaceAll(template []string, placeholder, value string) ([]string, bool) {
	args, size := make([]string, len(template)), int64(0)
	for i, arg := range template {
		if size += int64(len(arg)) + int64(strings.Count(arg, placeholder))*int64(len(value)); size > maxStringBytes {
			r.budget.abort(errLongString)
			return nil, false
		}
		args[i] = strings.ReplaceAll(arg, placeholder, value)
	}
	return args, r.budget.spend(int(size))
}

// splitWords splits a line at blanks, honouring quotes and backslashes, and reports
// whether every quote was closed.
func splitWords(line string) (words []string, closed bool) {
	var word []byte
	var quote byte
	inWord := false
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case quote != 0 && b == quote:
			quote = 0
		case quote == 0 && (b == '\'' || b == '"'):
			quote, inWord = b, true
		case quote == 0 && b == '\\' && i+1 < len(line):
			i++
			word, inWord = append(word, line[i]), true
		case quote == 0 && (b == ' ' || b == '\t' || b == '\n'):
			if inWord {
				words, word, inWord = append(words, string(word)), word[:0], false
			}
		default:
			word, inWord = append(word, b), true
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, quote == 0
}
