package shell

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

const grepOptions = "E|extended-regexp F|fixed-strings P|perl-regexp e|regexp= i|ignore-case v|invert-match " +
	"w|word-regexp x|line-regexp c|count o|only-matching q|quiet|silent n|line-number l|files-with-matches " +
	"h|no-filename H|with-filename r|R|recursive m|max-count= A|after-context= B|before-context= C|context= " +
	"color|colour line-buffered"

func grep(c *Call) int {
	patterns, names := c.options["e"], c.Args
	if len(patterns) == 0 {
		if len(names) == 0 {
			return c.misuse("missing pattern\nUsage: grep %s", builtins["grep"].usage)
		}
		patterns, names = names[:1], names[1:]
	}
	m, err := c.grepMatcher(patterns)
	if err != nil {
		return c.misuse("%v", err)
	}
	around := c.count("C", 0)
	g := &grepper{Call: c, matcher: m, before: c.count("B", around), after: c.count("A", around), limit: c.count("m", -1)}
	if c.status != 0 {
		return statusUsage
	}
	g.named = len(names) > 1 || c.Has("H")
	if c.Has("r") {
		if names = g.filesBeneath(names); len(names) == 0 {
			return 1
		}
	}
	g.named = g.named && !c.Has("h")
	found := false
	for name, in := range c.inputs(names) {
		if name == "-" {
			name = "(standard input)"
		}
		if found = g.search(name, in) || found; found && c.Has("q") {
			return 0
		}
	}
	if c.status != 0 {
		return statusUsage
	}
	return statusOf(found)
}

func (c *Call) grepMatcher(patterns []string) (*matcher, error) {
	all := strings.Join(patterns, "\n")
	if len(all) > maxPatternBytes {
		return nil, errLongPattern
	}
	var alternatives []string
	for expr := range strings.SplitSeq(all, "\n") {
		var err error
		if c.Has("F") {
			expr = regexp.QuoteMeta(expr)
		} else if !c.Has("P") {
			if expr, err = translate(expr, c.Has("E")); err != nil {
				return nil, err
			}
		}
		alternatives = append(alternatives, expr)
	}
	expr := "(?:" + strings.Join(alternatives, "|") + ")"
	if c.Has("x") {
		expr = "^" + expr + "$"
	} else if c.Has("w") {
		expr = `\b` + expr + `\b`
	}
	if c.Has("i") {
		expr = "(?i)" + expr
	}
	return c.r.compile(expr)
}

type grepper struct {
	*Call
	matcher              *matcher
	before, after, limit int
	named                bool // lines start with their file's name
	printed              bool
}

func (g *grepper) filesBeneath(roots []string) []string {
	if len(roots) == 0 {
		roots = []string{""}
	}
	var names []string
	for _, root := range roots {
		abs := g.r.abs(path.Clean(root))
		if file, _ := g.stat(abs); !file.Folder {
			names = append(names, root)
			continue
		}
		g.named = true
		if root != "" {
			root = strings.TrimSuffix(root, "/") + "/"
		}
		for _, file := range g.r.walk(abs) {
			if !file.Folder && g.r.budget.spend(stepCost) {
				names = append(names, root+strings.TrimLeft(strings.TrimPrefix(file.Name, abs), "/"))
			}
		}
	}
	return names
}

// search prints what one input has, and reports whether any line was selected.
func (g *grepper) search(name string, in *input) bool {
	var held []string // the unprinted lines just before this one
	count, number, lastPrinted, trailing, heldBytes := 0, 0, -1, 0, 0
	show := func(number int, separator, text string) {
		if (g.before > 0 || g.after > 0) && g.printed && number > lastPrinted+1 {
			g.print("--\n")
		}
		prefix := ""
		if g.named {
			prefix = name + separator
		}
		if g.Has("n") {
			prefix += strconv.Itoa(number) + separator
		}
		g.print(prefix + text + "\n")
		g.printed, lastPrinted = true, number
	}
	for count != g.limit || trailing > 0 {
		line, ok := g.line(in)
		if !ok {
			break
		}
		line = strings.TrimSuffix(line, "\n")
		number++
		if count == g.limit || g.matcher.match(line) == g.Has("v") {
			if trailing > 0 {
				trailing--
				show(number, "-", line)
			} else if held, heldBytes = append(held, line), heldBytes+len(line)+lineCost; len(held) > g.before {
				held, heldBytes = held[1:], heldBytes-len(held[0])-lineCost
			} else if heldBytes > maxHeldBytes {
				g.r.budget.abort(errHeldInput)
			}
			continue
		}
		count++
		switch {
		case g.Has("q"):
			return true
		case g.Has("l"):
			g.print(name + "\n")
			return true
		case g.Has("c"):
		case g.Has("o"):
			for _, match := range g.matcher.findAll(line, -1) {
				if match[1] > match[0] {
					show(number, ":", line[match[0]:match[1]])
				}
			}
		default:
			for i, earlier := range held {
				show(number-len(held)+i, "-", earlier)
			}
			show(number, ":", line)
			held, heldBytes, trailing = nil, 0, g.after
		}
	}
	if g.Has("c") && !g.Has("q") {
		if g.named {
			g.print(name + ":")
		}
		g.printf("%d\n", count)
	}
	return count > 0
}
