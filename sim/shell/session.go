package shell

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// This file has the builtins that read or change the shell itself.

func cd(c *Call) int {
	r, target := c.r, c.r.variables["HOME"].Str
	if len(c.Args) > 1 {
		r.complain("cd: too many arguments")
		return 1
	}
	if len(c.Args) == 1 {
		if target = c.Args[0]; target == "-" {
			target = Resolve(r.dir, r.variables["OLDPWD"].Str)
			c.print(target + "\n")
		}
	}
	dir := Resolve(r.dir, target)
	file, err := r.system.Files.Stat(dir)
	if err == nil && !file.Folder {
		err = ErrNotFolder
	}
	if err != nil {
		r.complain("cd: %s: %s", target, Reason(err))
		return 1
	}
	previous := r.dir
	r.dir = dir
	return statusOf(r.check(r.set("OLDPWD", text(previous))) && r.check(r.set("PWD", text(dir))))
}

func pwd(c *Call) int {
	c.print(c.Dir + "\n")
	return 0
}

// number returns the builtin's one optional, numeric argument.
func (c *Call) number(fallback int) int {
	if len(c.Args) == 0 {
		return fallback
	}
	n, err := strconv.Atoi(c.Args[0])
	if err != nil {
		return c.misuse("%s: numeric argument required", c.Args[0])
	}
	return n
}

// leave is exit and return.
func leave(c *Call) int {
	if c.r.jump, c.r.quit = exitJump, c.Name == "exit"; c.Name == "return" {
		c.r.jump = returnJump
	}
	return c.number(c.r.status) & 0xff
}

// leaveLoop is break and continue.
func leaveLoop(c *Call) int {
	r := c.r
	if r.loops == 0 {
		r.complain("%s: only meaningful in a `for', `while', or `until' loop", c.Name)
		return 0
	}
	if r.jump, r.levels = breakJump, min(c.number(1), r.loops); c.Name == "continue" {
		r.jump = continueJump
	}
	return c.status
}

func shift(c *Call) int {
	n := c.number(1)
	if n < 0 || n > len(c.r.params) || c.status != 0 {
		return 1
	}
	c.r.params = c.r.params[n:]
	return 0
}

func set(c *Call) int {
	r := c.r
	if len(c.Args) == 0 {
		for _, name := range slices.Sorted(maps.Keys(r.variables)) {
			c.printf("%s=%s\n", name, Join([]string{r.variables[name].String()}))
		}
	}
	switches := map[string]*bool{
		"e": &r.errexit, "errexit": &r.errexit, "u": &r.nounset, "nounset": &r.nounset,
		"x": &r.xtrace, "xtrace": &r.xtrace, "pipefail": &r.pipefail,
	}
	for args := c.Args; len(args) > 0; args = args[1:] {
		arg := args[0]
		if arg == "--" || len(arg) < 2 || arg[0] != '-' && arg[0] != '+' {
			if r.params = args; arg == "--" {
				r.params = args[1:]
			}
			break
		}
		for _, name := range strings.Split(arg[1:], "") {
			if name == "o" && len(args) > 1 {
				name, args = args[1], args[1:]
			}
			if switches[name] == nil {
				return c.misuse("%v", unsupported("the option "+name))
			}
			*switches[name] = arg[0] == '-'
		}
	}
	return 0
}

func unset(c *Call) int {
	for _, name := range c.Args {
		switch {
		case c.Has("f"):
			delete(c.r.functions, name)
		case c.r.variables[name].ReadOnly:
			c.fail("%s: cannot unset: readonly variable", name)
		default:
			c.r.store(name, expand.Variable{})
		}
	}
	return c.status
}

func alias(c *Call) int {
	aliases, args := c.r.aliases, c.Args
	if len(args) == 0 {
		args = slices.Sorted(maps.Keys(aliases))
	}
	for _, arg := range args {
		name, value, defining := strings.Cut(strings.Clone(arg), "=")
		old, exists := aliases[name]
		switch {
		case !defining && exists:
			c.printf("alias %s='%s'\n", name, strings.ReplaceAll(old, "'", `'\''`))
		case !defining:
			c.fail("%s: not found", name)
		case len(arg) > maxFunctionBytes || !exists && len(aliases) >= maxDefinitions:
			c.r.budget.abort(errDefinitions)
			return 1
		case name == "":
			c.fail("`%s': invalid alias name", arg)
		case !c.r.budget.spend(lineCost * len(value)):
			return 1
		default:
			if _, ok := aliasWords(value); !ok {
				return c.fail("%v; write a function", unsupported("an alias of more than one plain command"))
			}
			aliases[name] = value
		}
	}
	return c.status
}

func unalias(c *Call) int {
	for _, name := range c.Args {
		if _, ok := c.r.aliases[name]; !ok {
			c.fail("%s: not found", name)
		}
		delete(c.r.aliases, name)
	}
	return c.status
}

func read(c *Call) int {
	_, _ = c.Stderr.Write([]byte(c.Value("p", "")))
	names := c.Args
	if len(names) == 0 {
		names = []string{"REPLY"}
	}
	line, _ := c.line(c.r.stdin())
	line, whole := strings.CutSuffix(line, "\n")
	separators := expand.ListEnviron()
	if ifs := c.r.variables["IFS"]; ifs.IsSet() {
		separators = expand.ListEnviron("IFS=" + ifs.Str)
	}
	values := expand.ReadFields(&expand.Config{Env: separators}, line, len(names), c.Has("r"))
	for i, name := range names {
		if !syntax.ValidName(name) {
			return c.fail("`%s': not a valid identifier", name)
		}
		value := ""
		if i < len(values) {
			value = values[i]
		}
		if !c.r.check(c.r.set(name, text(value))) {
			return 1
		}
	}
	return statusOf(whole)
}

var variableReference = regexp.MustCompile(`\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})`)

func envsubst(c *Call) int {
	if len(c.Args) > 0 {
		return c.fail("%v", unsupported("a list of variables"))
	}
	for line := range c.rawLines(c.r.stdin()) {
		at := 0
		for _, span := range variableReference.FindAllStringIndex(line, -1) {
			c.print(line[at:span[0]])
			if v := c.r.variables[strings.Trim(line[span[0]:span[1]], "${}")]; v.Exported && !c.done() {
				c.print(v.Str)
			}
			at = span[1]
		}
		c.print(line[at:])
	}
	return 0
}

func history(c *Call) int {
	if c.r.shell == nil {
		return 0
	}
	if c.Has("c") {
		c.r.shell.SetHistory(nil)
		return 0
	}
	scripts := c.r.shell.History()
	first := len(scripts) - c.number(len(scripts))
	for i, script := range scripts {
		if i >= first && c.status == 0 {
			c.printf("%5d  %s\n", i+1, script)
		}
	}
	return c.status
}

const eraseScreen = "\x1b[H\x1b[2J"

func clearScreen(c *Call) int {
	c.print(eraseScreen + "\x1b[3J")
	return 0
}
