package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ParseOptions moves the options out of c.Args, as GNU getopt would. If it cannot, it
// says why and reports false.
//
// spec lists them, as in "n|lines= q|quiet": names for one option are joined by "|", and
// "=" means that it takes a value. Options are then known by their first name. A spec that
// starts with "+" stops at the first operand, for commands that run another.
func (c *Call) ParseOptions(spec string) bool {
	spec, inOrder := strings.CutPrefix(spec, "+")
	c.options = map[string][]string{}
	var operands []string
	for rest := c.Args; len(rest) > 0; {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			operands, rest = append(operands, rest...), nil
		case len(arg) < 2 || arg[0] != '-':
			if operands = append(operands, arg); inOrder {
				operands, rest = append(operands, rest...), nil
			}
		case arg[1] == '-':
			name, value, hasValue := strings.Cut(arg[2:], "=")
			key, wantsValue := findOption(spec, name)
			if key == "" {
				return c.badOption("unrecognized option '%s'", arg)
			}
			if wantsValue && !hasValue {
				if len(rest) == 0 {
					return c.badOption("option '%s' requires an argument", arg)
				}
				value, rest = rest[0], rest[1:]
			}
			c.options[key] = append(c.options[key], value)
		default:
			for letters := arg[1:]; letters != ""; {
				letter, value := letters[:1], ""
				letters = letters[1:]
				key, wantsValue := findOption(spec, letter)
				switch {
				case key == "":
					return c.badOption("invalid option -- '%s'", letter)
				case wantsValue && letters != "":
					value, letters = letters, ""
				case wantsValue && len(rest) == 0:
					return c.badOption("option requires an argument -- '%s'", letter)
				case wantsValue:
					value, rest = rest[0], rest[1:]
				}
				c.options[key] = append(c.options[key], value)
			}
		}
	}
	c.Args = operands
	return true
}

func findOption(spec, name string) (key string, wantsValue bool) {
	for option := range strings.FieldsSeq(spec) {
		option, wantsValue := strings.CutSuffix(option, "=")
		if names := strings.Split(option, "|"); slices.Contains(names, name) {
			return names[0], wantsValue
		}
	}
	return "", false
}

func (c *Call) badOption(format, option string) bool {
	c.misuse(format, option)
	if b, ok := builtins[c.Name]; ok {
		_, _ = fmt.Fprintf(c.Stderr, "The sandbox's %s takes: %s %s\n", c.Name, c.Name, b.usage)
	}
	return false
}

// Has reports whether ParseOptions found an option.
func (c *Call) Has(key string) bool { return len(c.options[key]) > 0 }

// Value returns the last value given for an option.
func (c *Call) Value(key, fallback string) string {
	if values := c.options[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return fallback
}

// Values returns every value given for an option.
func (c *Call) Values(key string) []string { return c.options[key] }

// count returns an option that is a whole number. A bad one fails the call.
func (c *Call) count(key string, fallback int) int {
	if !c.Has(key) {
		return fallback
	}
	n, err := strconv.Atoi(c.Value(key, ""))
	if err != nil || n < 0 {
		c.fail("invalid number: '%s'", c.Value(key, ""))
		return fallback
	}
	return n
}
