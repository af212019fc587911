package transcripts

import "github.com/pmezard/go-difflib/difflib"

// difference returns a unified diff of two texts.
func difference(before, after string) string {
	// Writing to a string cannot fail.
	text, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: difflib.SplitLines(before), B: difflib.SplitLines(after), Context: 2})
	return text
}
