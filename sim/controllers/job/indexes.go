package job

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// indexes is a set of completion indexes as ascending spans that do not touch,
// so that its size does not depend on spec.completions.
type indexes []span

// span runs from first up to, but not including, end.
type span struct{ first, end int }

// parseIndexes reads the form "1,3-5" that validation has let through, leaving out what is not below the limit.
func parseIndexes(text string, limit int) indexes {
	var set indexes
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr == nil && lastErr == nil && first < limit {
			set = set.extend(span{first, min(last, limit-1) + 1})
		}
	}
	return set
}

// extend adds a span that begins no earlier than the last one.
func (set indexes) extend(next span) indexes {
	if last := len(set) - 1; last >= 0 && next.first <= set[last].end {
		set[last].end = max(set[last].end, next.end)
		return set
	}
	return append(set, next)
}

// with returns a new set that also holds the given spans.
func (set indexes) with(more ...span) indexes {
	var merged indexes
	for _, s := range slices.SortedFunc(slices.Values(slices.Concat(set, more)), func(a, b span) int { return a.first - b.first }) {
		merged = merged.extend(s)
	}
	return merged
}

func single(index int) span { return span{index, index + 1} }

func (set indexes) has(index int) bool { return set.nextFree(index) != index }

// nextFree returns the lowest index from the given one on that is not in the set.
func (set indexes) nextFree(index int) int {
	for _, s := range set {
		if s.first <= index && index < s.end {
			return s.end
		}
	}
	return index
}

func (set indexes) count() int {
	count := 0
	for _, s := range set {
		count += s.end - s.first
	}
	return count
}

func (set indexes) countShared(other indexes) int {
	return set.count() + other.count() - set.with(other...).count()
}

// String writes three or more in a row as a range, as a Job's status does.
func (set indexes) String() string {
	var parts []string
	for _, s := range set {
		switch last := s.end - 1; last - s.first {
		case 0:
			parts = append(parts, strconv.Itoa(last))
		case 1:
			parts = append(parts, fmt.Sprintf("%d,%d", s.first, last))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", s.first, last))
		}
	}
	return strings.Join(parts, ",")
}
