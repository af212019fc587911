package shell

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

// unescape replaces \n, \t, \x41 and the like.
func unescape(s string) string {
	plain, _, _ := expand.Format(&expand.Config{}, s, nil) // without arguments it cannot fail
	return plain
}

var echoOctal = regexp.MustCompile(`\\\\|\\0[0-7]{3}`)

// unescapeEcho also knows that echo writes a byte as \0NNN.
func unescapeEcho(s string) string {
	return unescape(echoOctal.ReplaceAllStringFunc(s, func(escape string) string {
		return strings.Replace(escape, `\0`, `\`, 1)
	}))
}

func echo(c *Call) int {
	// Debian's sh is dash, whose echo needs no -e.
	args, end, escapes := c.Args, "\n", c.r.name == "sh" && c.r.system.Has != nil && c.r.system.Has("dash")
	for ; len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == ""; args = args[1:] {
		for _, letter := range args[0][1:] {
			if letter == 'n' {
				end = ""
			} else {
				escapes = letter == 'e'
			}
		}
	}
	line := strings.Join(args, " ")
	if escapes {
		line = unescapeEcho(line)
	}
	c.print(line + end)
	return 0
}

// A width or a precision has at most four digits, which bounds what one directive prints.
var printfDirective = regexp.MustCompile(`^%([-+ #0]{0,5}\d{0,4}(?:\.\d{0,4})?)([%sbqcdiuoxXfeEgG])`)

func printf(c *Call) int {
	args := c.Args
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return c.misuse("usage: printf format [arguments]")
	}
	format, args := args[0], args[1:]
	for {
		before := len(args)
		for rest := format; rest != "" && !c.done(); {
			plain, _, _ := strings.Cut(rest, "%")
			c.print(unescape(plain))
			if rest = rest[len(plain):]; rest == "" {
				break
			}
			directive := printfDirective.FindStringSubmatch(rest)
			if directive == nil {
				return c.fail("`%.8s': invalid format", rest)
			}
			rest = rest[len(directive[0]):]
			arg := ""
			if directive[2] != "%" && len(args) > 0 {
				arg, args = args[0], args[1:]
			}
			c.print(c.formatOne("%"+directive[1], directive[2], arg))
		}
		if len(args) == 0 || len(args) == before {
			return c.status
		}
	}
}

func (c *Call) formatOne(flags, verb, arg string) string {
	switch verb {
	case "%":
		return "%"
	case "s":
		return fmt.Sprintf(flags+"s", arg)
	case "b":
		return fmt.Sprintf(flags+"s", unescapeEcho(arg))
	case "q":
		return fmt.Sprintf(flags+"s", Join([]string{arg}))
	case "c":
		return fmt.Sprintf(flags+"s", arg[:min(1, len(arg))])
	}
	var number any
	var err error
	if strings.Contains("feEgG", verb) {
		number, err = strconv.ParseFloat(strings.TrimSpace(arg), 64)
	} else if number, err = strconv.ParseInt(strings.TrimSpace(arg), 0, 64); verb == "i" || verb == "u" {
		verb = "d"
	}
	if err != nil && arg != "" {
		c.fail("%s: invalid number", arg)
	}
	return fmt.Sprintf(flags+verb, number)
}

func seq(c *Call) int {
	separator, padded := "\n", false
	var numbers []int64
	for args := c.Args; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case arg == "-w":
			padded = true
		case arg == "-s" && len(args) > 1:
			separator, args = args[1], args[1:]
		case strings.HasPrefix(arg, "-s"):
			separator = arg[2:]
		default:
			n, err := strconv.ParseInt(arg, 10, 60) // room to step past the end without overflow
			if err != nil {
				return c.fail("invalid whole number: '%s'", arg)
			}
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 || len(numbers) > 3 {
		return c.fail("wants one, two or three numbers")
	}
	first, step, last := int64(1), int64(1), numbers[len(numbers)-1]
	if len(numbers) > 1 {
		first = numbers[0]
	}
	if len(numbers) > 2 {
		if step = numbers[1]; step == 0 {
			return c.fail("invalid Zero increment value: '0'")
		}
	}
	width := 0
	if padded {
		width = max(len(fmt.Sprint(first)), len(fmt.Sprint(last)))
	}
	within := func(n int64) bool { return step > 0 && n <= last || step < 0 && n >= last }
	var out []byte
	for n := first; within(n) && !c.done(); n += step {
		if out = fmt.Appendf(out, "%0*d", width, n); within(n + step) {
			out = append(out, separator...)
		} else {
			out = append(out, '\n')
		}
		if c.r.budget.spend(lineCost); len(out) >= chunkBytes {
			_, _ = c.Stdout.Write(out)
			out = out[:0]
		}
	}
	_, _ = c.Stdout.Write(out)
	return 0
}
