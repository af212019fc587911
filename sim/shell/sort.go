package shell

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const sortOptions = "n|numeric-sort r|reverse u|unique f|ignore-case b|ignore-leading-blanks s|stable k|key= t|field-separator="

// A sortKey is one -k. to is 0 for the end of the line.
type sortKey struct {
	from, to                       int
	numeric, reverse, fold, blanks bool
}

type sortValue struct {
	text   string
	number float64
}

var (
	sortKeyForm   = regexp.MustCompile(`^([1-9]\d{0,3})([nrfb]*)(?:,([1-9]\d{0,3})([nrfb]*))?$`)
	leadingNumber = regexp.MustCompile(`^-?\d*\.?\d*`)
)

// sortCommand orders lines by their bytes, as sort does in the C locale.
func sortCommand(c *Call) int {
	specs := c.options["k"]
	if len(specs) == 0 {
		specs = []string{"1"}
	}
	var keys []sortKey
	for _, spec := range specs {
		parts := sortKeyForm.FindStringSubmatch(spec)
		if parts == nil {
			return c.misuse("%v", unsupported("the key '"+spec+"'"))
		}
		own := parts[2] + parts[4]
		has := func(letter string) bool { return strings.Contains(own, letter) || own == "" && c.Has(letter) }
		key := sortKey{numeric: has("n"), reverse: has("r"), fold: has("f"), blanks: has("b")}
		key.from, _ = strconv.Atoi(parts[1])
		key.to, _ = strconv.Atoi(parts[3])
		keys = append(keys, key)
	}

	type row struct {
		line   string
		values []sortValue
	}
	var rows []row
	held := 0
	for line := range c.lines(c.Args) {
		if held += (len(line) + lineCost) * len(keys); held > maxHeldBytes {
			c.r.budget.abort(errHeldInput)
			return 1
		}
		values := make([]sortValue, len(keys))
		for i, key := range keys {
			values[i] = key.valueOf(line, c.Value("t", ""))
		}
		rows = append(rows, row{line, values})
	}
	if c.status != 0 || !c.r.budget.spend(held*bits.Len(uint(len(rows)))/4) {
		return statusUsage
	}
	byKeys := func(a, b row) int {
		for i, key := range keys {
			order := cmp.Or(cmp.Compare(a.values[i].number, b.values[i].number), strings.Compare(a.values[i].text, b.values[i].text))
			if order != 0 {
				return reversedIf(key.reverse, order)
			}
		}
		return 0
	}
	stable, reverse := c.Has("u") || c.Has("s"), c.Has("r")
	slices.SortStableFunc(rows, func(a, b row) int {
		if order := byKeys(a, b); order != 0 || stable {
			return order
		}
		return reversedIf(reverse, strings.Compare(a.line, b.line))
	})
	if c.Has("u") {
		rows = slices.CompactFunc(rows, func(a, b row) bool { return byKeys(a, b) == 0 })
	}
	for _, row := range rows {
		c.print(row.line + "\n")
	}
	return 0
}

func reversedIf(reverse bool, order int) int {
	if reverse {
		return -order
	}
	return order
}

func (k sortKey) valueOf(line, separator string) sortValue {
	start, end := endOfField(line, separator, k.from-1), len(line)
	if k.from > 1 {
		start = min(start+len(separator), len(line))
	}
	if k.to > 0 {
		end = max(start, endOfField(line, separator, k.to))
	}
	value := line[start:end]
	if k.blanks || k.numeric {
		value = strings.TrimLeft(value, " \t")
	}
	if k.numeric {
		number, _ := strconv.ParseFloat(leadingNumber.FindString(value), 64)
		return sortValue{number: number}
	}
	if k.fold {
		value = strings.ToUpper(value)
	}
	return sortValue{text: value}
}

// endOfField returns where the nth field ends. Without a separator, a field is a run of
// blanks and the word after it.
func endOfField(line, separator string, n int) int {
	end := 0
	for i := 0; i < n && end < len(line); i++ {
		var length int
		if separator == "" {
			end = len(line) - len(strings.TrimLeft(line[end:], " \t"))
			length = strings.IndexAny(line[end:], " \t")
		} else {
			if i > 0 {
				end += len(separator)
			}
			length = strings.Index(line[end:], separator)
		}
		if length < 0 {
			return len(line)
		}
		end += length
	}
	return end
}
