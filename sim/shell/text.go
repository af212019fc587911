package shell

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func cat(c *Call) int {
	number := 0
	for _, in := range c.inputs(c.Args) {
		if c.Has("n") {
			for line := range c.rawLines(in) {
				number++
				c.printf("%6d\t%s", number, line)
			}
			continue
		}
		for chunk := range c.chunks(in) {
			_, _ = c.Stdout.Write(chunk)
		}
	}
	return c.status
}

func tee(c *Call) int {
	copies := make([]sink, len(c.Args))
	for i, name := range c.Args {
		if file, err := c.r.create(name, c.Has("a")); err != nil {
			c.fail("%s: %s", name, Reason(err))
			copies[i] = nullSink{}
		} else {
			copies[i] = file
		}
	}
	for chunk := range c.chunks(c.r.stdin()) {
		for i, file := range copies {
			c.r.budget.spend(len(chunk) + lineCost)
			if err := file.write(c.Context, c.r.world, chunk); err != nil {
				c.fail("%s: %s", c.Args[i], Reason(err))
				copies[i] = nullSink{}
			}
		}
		_, _ = c.Stdout.Write(chunk)
	}
	return c.status
}

// excerpt reads the options of head and tail and calls show for each input.
// sign is the "+" or "-" before the amount, if any.
func (c *Call) excerpt(options string, show func(in *input, amount int, sign byte, inBytes bool)) int {
	if len(c.Args) > 0 && len(c.Args[0]) > 1 && c.Args[0][0] == '-' && unicode.IsDigit(rune(c.Args[0][1])) {
		c.Args = slices.Concat([]string{"-n", c.Args[0][1:]}, c.Args[1:])
	}
	if !c.ParseOptions("n|lines= c|bytes= q|quiet " + options) {
		return c.status
	}
	value, sign := c.Value("c", c.Value("n", "10")), byte(0)
	if strings.HasPrefix(value, "+") || strings.HasPrefix(value, "-") {
		sign, value = value[0], value[1:]
	}
	amount, err := strconv.Atoi(value)
	if err != nil || amount < 0 {
		return c.fail("invalid number of lines or bytes: '%s'", value)
	}
	gap := ""
	for name, in := range c.inputs(c.Args) {
		if len(c.Args) > 1 && !c.Has("q") {
			c.printf("%s==> %s <==\n", gap, name)
			gap = "\n"
		}
		show(in, amount, sign, c.Has("c"))
	}
	return c.status
}

func head(c *Call) int {
	return c.excerpt("", func(in *input, amount int, sign byte, inBytes bool) {
		if sign == '-' {
			all := c.drain(in)
			c.print(all[:startOfLast(all, amount, inBytes)])
			return
		}
		for part, ok := c.portion(in, &amount, inBytes); ok; part, ok = c.portion(in, &amount, inBytes) {
			c.print(part)
		}
	})
}

func tail(c *Call) int {
	c.excerpt("f|follow F", func(in *input, amount int, sign byte, inBytes bool) {
		if sign != '+' {
			all := c.drain(in)
			c.print(all[startOfLast(all, amount, inBytes):])
			return
		}
		amount--
		for ok := true; ok; {
			_, ok = c.portion(in, &amount, inBytes)
		}
		for chunk := range c.chunks(in) {
			_, _ = c.Stdout.Write(chunk)
		}
	})
	switch {
	case len(c.Args) == 0 || !c.Has("F") && (!c.Has("f") || c.status != 0):
		return c.status
	case len(c.Args) > 1:
		return c.fail("%v", unsupported("following more than one file"))
	case c.Args[0] == "/dev/null":
		c.Stay()
	default:
		file, _ := c.stat(c.Args[0])
		c.r.follow(c.r.abs(c.Args[0]), file.Size)
	}
	return 0
}

// portion reads a line or some bytes, and counts them off what remains to be read.
func (c *Call) portion(in *input, remaining *int, inBytes bool) (string, bool) {
	if *remaining <= 0 {
		return "", false
	}
	if !inBytes {
		*remaining--
		return c.line(in)
	}
	data, err := c.take(in, min(*remaining, chunkBytes), false)
	*remaining -= len(data)
	return string(data), err == nil && c.r.budget.spend(len(data))
}

// startOfLast returns where the last n lines or bytes of text begin.
func startOfLast(text string, n int, inBytes bool) int {
	if inBytes {
		return max(0, len(text)-n)
	}
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		start = strings.LastIndexByte(text[:start-1], '\n') + 1
	}
	return start
}

func wc(c *Call) int {
	type row struct {
		name   string
		counts [4]int
	}
	keys := []string{"l", "w", "m", "c"}
	if len(c.options) == 0 {
		c.options = map[string][]string{"l": {""}, "w": {""}, "c": {""}}
	}
	var rows []row
	total := row{name: "total"}
	for name, in := range c.inputs(c.Args) {
		counts, inWord := [4]int{}, false
		for chunk := range c.chunks(in) {
			counts[0] += bytes.Count(chunk, []byte("\n"))
			counts[3] += len(chunk)
			for _, b := range chunk {
				blank := b == ' ' || b >= '\t' && b <= '\r'
				if !blank && !inWord {
					counts[1]++
				}
				if inWord = !blank; utf8.RuneStart(b) {
					counts[2]++
				}
			}
		}
		for i, n := range counts {
			total.counts[i] += n
		}
		rows = append(rows, row{name, counts})
	}
	width := len(strconv.Itoa(total.counts[3]))
	switch {
	case len(c.Args) > 1:
		rows = append(rows, total)
	case len(c.options) == 1:
		width = 0
	case len(c.Args) == 0:
		width = 7
	}
	for _, row := range rows {
		var cells []string
		for i, key := range keys {
			if c.Has(key) {
				cells = append(cells, fmt.Sprintf("%*d", width, row.counts[i]))
			}
		}
		if len(c.Args) > 0 {
			cells = append(cells, row.name)
		}
		c.print(strings.Join(cells, " ") + "\n")
	}
	return c.status
}

func uniq(c *Call) int {
	previous, count := "", 0
	flush := func() {
		switch {
		case count == 0, c.Has("d") && count == 1, c.Has("u") && count > 1:
		case c.Has("c"):
			c.printf("%7d %s\n", count, previous)
		default:
			c.print(previous + "\n")
		}
	}
	for line := range c.lines(c.Args) {
		if count == 0 || line != previous && (!c.Has("i") || !strings.EqualFold(line, previous)) {
			flush()
			previous, count = line, 0
		}
		count++
	}
	flush()
	return c.status
}

func base64Command(c *Call) int {
	width, all := c.count("w", 76), c.readAll(c.Args...)
	if c.status != 0 {
		return c.status
	}
	if !c.Has("d") {
		encoded := []byte(base64.StdEncoding.EncodeToString([]byte(all)))
		if width == 0 {
			c.print(string(encoded))
			return 0
		}
		for line := range slices.Chunk(encoded, width) {
			if c.print(string(line) + "\n"); c.done() {
				break
			}
		}
		return 0
	}
	// Padding may end any of several encodings that were joined, and may be missing at the end.
	for part := range strings.FieldsFuncSeq(all, func(c rune) bool { return c == '=' }) {
		decoded, err := base64.RawStdEncoding.DecodeString(part)
		if c.print(string(decoded)); err != nil || c.done() {
			return c.fail("invalid input")
		}
	}
	return 0
}

func rev(c *Call) int {
	for line := range c.lines(c.Args) {
		letters := []rune(line)
		slices.Reverse(letters)
		c.print(string(letters) + "\n")
	}
	return c.status
}
