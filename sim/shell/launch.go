package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// This file has the builtins that run other commands. Those that can pause in a Process
// leave their status in the runner.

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
	return r.status
}

// bash runs a script in a new shell, which inherits only the exported variables.
func bash(c *Call) int {
	r := c.r
	var script string
	var params []string
	switch tty := r.stdin().tty; {
	case c.Has("c") && len(c.Args) == 0:
		return c.misuse("-c: option requires an argument")
	case c.Has("c"):
		script, params = c.Args[0], c.Args[min(2, len(c.Args)):]
	case len(c.Args) > 0:
		script, params = c.readAll(c.Args[0]), c.Args[1:]
	case tty != nil && r.outermost:
		tty.shellName = c.Name
		return 0
	default:
		script = c.readAll()
	}
	if c.status != 0 {
		return statusNotFound
	}
	r.isolated(func() {
		for name, v := range r.variables {
			if !v.Exported {
				r.store(name, expand.Variable{})
			}
		}
		clear(r.functions)
		r.name, r.status, r.locals, r.testing, r.onTerm, r.onExit = c.Name, 0, nil, false, "", ""
		r.errexit, r.nounset, r.xtrace, r.pipefail = c.Has("e"), c.Has("u"), c.Has("x"), c.Value("o", "") == "pipefail"
		r.withParams(params, func() { r.script(script) })
		r.then(func(r *runner) { r.runTrap(r.onExit) })
	})
	return r.status
}

func env(c *Call) int {
	r, args := c.r, c.Args
	r.isolated(func() {
		for ; len(args) > 0; args = args[1:] {
			name, value, ok := strings.Cut(args[0], "=")
			if !ok || !syntax.ValidName(name) {
				r.execute(args)
				return
			}
			v := text(value)
			if v.Exported = true; !r.check(r.set(name, v)) {
				return
			}
		}
		r.status = printenv(&Call{Stdout: c.Stdout, r: r})
	})
	return r.status
}

func printenv(c *Call) int {
	if len(c.Args) == 0 {
		for _, pair := range c.Environ() {
			c.print(pair + "\n")
		}
	}
	for _, name := range c.Args {
		if v := c.r.variables[name]; v.Exported {
			c.print(v.Str + "\n")
		} else {
			c.status = 1
		}
	}
	return c.status
}

func command(c *Call) int {
	if c.Has("v") || len(c.Args) == 0 {
		return which(c)
	}
	c.r.nested(func() { c.r.execute(c.Args) })
	return c.r.status
}

func execCommand(c *Call) int {
	if len(c.Args) == 0 {
		return c.fail("%v", unsupported("exec without a command"))
	}
	r := c.r
	r.onTerm, r.onExit = "", ""
	r.nested(func() { r.execute(c.Args) })
	r.then(func(r *runner) { r.jump = max(r.jump, exitJump) })
	return r.status
}

func which(c *Call) int {
	for _, name := range c.Args {
		if c.r.system.Finds(name) {
			c.print(Resolve("/bin", name) + "\n")
		} else {
			c.status = 1
		}
	}
	return c.status
}

func xargs(c *Call) int {
	template, placeholder := c.Args, c.Value("I", "")
	if len(template) == 0 {
		template = []string{"echo"}
	}
	perRun, linesPerRun := c.count("n", maxWords), c.count("L", 0)
	if c.status != 0 || perRun == 0 {
		return c.fail("the number of arguments must be at least 1")
	}
	sub := c.r.subshell()
	sub.readFrom(&input{})
	var batch []string
	ran, lines, size := false, 0, 0
	run := func(args []string) {
		if c.Has("t") {
			_, _ = c.Stderr.Write([]byte(Join(args) + "\n"))
		}
		if sub.spawn(args); sub.status == statusNotFound {
			c.status = sub.status
		} else if sub.status != 0 {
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
	if len(batch) > 0 || !ran && !c.Has("r") && placeholder == "" {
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
