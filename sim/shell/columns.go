package shell

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// span is an inclusive range of positions, counted from 1.
type span struct{ from, to int }

func parseSpans(list string) ([]span, bool) {
	var spans []span
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		s := span{1, math.MaxInt}
		var fromErr, toErr error
		if from != "" || !isRange {
			s.from, fromErr = strconv.Atoi(from)
		}
		if !isRange {
			s.to = s.from
		} else if to != "" {
			s.to, toErr = strconv.Atoi(to)
		}
		if fromErr != nil || toErr != nil || s.from < 1 || s.to < s.from || len(spans) >= 100 {
			return nil, false
		}
		spans = append(spans, s)
	}
	return spans, true
}

func cut(c *Call) int {
	if c.Has("f") == c.Has("c") {
		return c.fail("you must specify a list of bytes, characters, or fields")
	}
	list := c.Value("f", c.Value("c", ""))
	spans, ok := parseSpans(list)
	if !ok {
		return c.fail("invalid list '%s': positions are numbered from 1", list)
	}
	delimiter := ""
	if c.Has("f") {
		if delimiter = c.Value("d", "\t"); len(delimiter) != 1 {
			return c.fail("the delimiter must be a single character")
		}
	}
	for line := range c.lines(c.Args) {
		if !strings.Contains(line, delimiter) {
			if !c.Has("s") {
				c.print(line + "\n")
			}
			continue
		}
		c.r.budget.spend(len(line) * len(spans) / 4)
		var kept []string
		position := 0
		for part := range strings.SplitSeq(line, delimiter) {
			position++
			if slices.ContainsFunc(spans, func(s span) bool { return s.from <= position && position <= s.to }) {
				kept = append(kept, part)
			}
		}
		c.print(strings.Join(kept, delimiter) + "\n")
	}
	return c.status
}

func tr(c *Call) int {
	deleting, squeezing := c.Has("d"), c.Has("s")
	if len(c.Args) == 0 || len(c.Args) == 1 && deleting == squeezing {
		return c.fail("missing operand")
	}
	if len(c.Args) > 2 || len(c.Args) == 2 && deleting && !squeezing {
		return c.fail("extra operand '%s'", c.Args[len(c.Args)-1])
	}
	var sets [][]byte
	for _, arg := range c.Args {
		set, err := parseSet(arg)
		if err != nil {
			return c.fail("%v", err)
		}
		sets = append(sets, set)
	}
	if c.Has("c") {
		named := sets[0]
		sets[0] = bytesWhere(256, func(b rune) bool { return !slices.Contains(named, byte(b)) })
	}
	var becomes [256]byte
	var dropped, squeezed [256]bool
	copy(becomes[:], bytesWhere(256, func(rune) bool { return true }))
	last := sets[len(sets)-1]
	if !deleting && len(sets) == 2 && len(last) == 0 {
		return c.fail("when not truncating set1, string2 must be non-empty")
	}
	for i, b := range sets[0] {
		if dropped[b] = deleting; !deleting {
			becomes[b] = last[min(i, len(last)-1)]
		}
	}
	for _, b := range last {
		squeezed[b] = squeezing
	}
	previous := -1
	for chunk := range c.chunks(c.r.stdin()) {
		out := make([]byte, 0, len(chunk))
		for _, b := range chunk {
			if to := becomes[b]; !dropped[b] && (!squeezed[to] || previous != int(to)) {
				out, previous = append(out, to), int(to)
			}
		}
		_, _ = c.Stdout.Write(out)
	}
	return 0
}

var characterClasses = map[string]func(rune) bool{
	"[:upper:]": unicode.IsUpper, "[:lower:]": unicode.IsLower, "[:digit:]": unicode.IsDigit,
	"[:alpha:]": unicode.IsLetter, "[:space:]": unicode.IsSpace, "[:print:]": unicode.IsPrint,
	"[:alnum:]": func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) },
	"[:blank:]": func(c rune) bool { return c == ' ' || c == '\t' },
	"[:punct:]": func(c rune) bool { return unicode.IsPunct(c) || unicode.IsSymbol(c) },
}

func bytesWhere(below rune, keep func(rune) bool) []byte {
	var set []byte
	for b := range below {
		if keep(b) {
			set = append(set, byte(b))
		}
	}
	return set
}

// parseSet spells out a set of tr, with its escapes, ranges and classes.
func parseSet(s string) ([]byte, error) {
	if len(s) > 256 {
		return nil, overLimit("a set may be at most 256 bytes")
	}
	var set []byte
	for s = unescape(s); s != ""; {
		name, _, _ := strings.Cut(s, ":]")
		if class, ok := characterClasses[name+":]"]; ok && name != s {
			set, s = append(set, bytesWhere(128, class)...), s[len(name)+2:]
		} else if len(s) >= 3 && s[1] == '-' {
			from, to := rune(s[0]), rune(s[2])
			if to < from {
				return nil, errors.New("range-endpoints of '" + s[:3] + "' are in reverse collating sequence order")
			}
			set, s = append(set, bytesWhere(to+1, func(b rune) bool { return b >= from })...), s[3:]
		} else {
			set, s = append(set, s[0]), s[1:]
		}
	}
	return set, nil
}
