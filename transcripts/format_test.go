package transcripts

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const indent = "  "

// transcript is one scenario file:
//
//	# A comment.
//	$ a command, run once
//	> more of that command
//	  what it prints
//	[its exit status, unless 0]
//	~ a command that is repeated until its result matches
type transcript struct {
	steps []*step
	// footer holds the comments and empty lines after the last step.
	footer []string
}

type step struct {
	line int
	// header holds the comments and empty lines before the command.
	header   []string
	repeats  bool
	script   []string
	expected result
}

// result is what a command printed, masked, and how it exited.
type result struct {
	output []string
	status int
}

func (r result) equal(other result) bool {
	return r.status == other.status && slices.Equal(r.output, other.output)
}

func (r result) String() string {
	var text strings.Builder
	for _, line := range r.output {
		text.WriteString(trimEnd(indent+line) + "\n")
	}
	if r.status != 0 {
		fmt.Fprintf(&text, "[%d]\n", r.status)
	}
	return text.String()
}

// command returns the step's script as the file has it.
func (s *step) command() string {
	text := "$ " + s.script[0] + "\n"
	if s.repeats {
		text = "~" + text[1:]
	}
	for _, line := range s.script[1:] {
		text += trimEnd("> "+line) + "\n"
	}
	return text
}

func (t *transcript) String() string {
	var text strings.Builder
	write := func(lines []string) {
		for _, line := range lines {
			text.WriteString(line + "\n")
		}
	}
	for _, step := range t.steps {
		write(step.header)
		text.WriteString(step.command() + step.expected.String())
	}
	write(t.footer)
	return text.String()
}

var statusLine = regexp.MustCompile(`^\[(\d{1,3})\]$`)

func parse(name, text string) (*transcript, error) {
	var (
		parsed transcript
		open   *step    // The step that can still grow: no comment or exit status has ended it.
		loose  []string // Empty lines are output only if more output follows them.
	)
	for i, line := range lines(text) {
		switch status := statusLine.FindStringSubmatch(line); {
		case strings.HasPrefix(line, "$ "), strings.HasPrefix(line, "~ "):
			open = &step{line: i + 1, header: loose, repeats: line[0] == '~', script: []string{line[2:]}}
			parsed.steps, loose = append(parsed.steps, open), nil
		case trimEnd(line) == "":
			loose = append(loose, "")
		case line[0] == '#':
			open, loose = nil, append(loose, trimEnd(line))
		case open != nil && strings.HasPrefix(line+" ", "> ") && loose == nil && open.expected.output == nil:
			open.script = append(open.script, line[min(2, len(line)):])
		case open != nil && strings.HasPrefix(line, indent):
			open.expected.output = append(append(open.expected.output, loose...), trimEnd(line[len(indent):]))
			loose = nil
		case open != nil && status != nil:
			open.expected.status, _ = strconv.Atoi(status[1])
			open = nil
		default:
			return nil, fmt.Errorf("%s:%d: this line is not a command, its output or a comment: %s", name, i+1, line)
		}
	}
	if parsed.steps == nil {
		return nil, fmt.Errorf("%s:1: the file has no commands", name)
	}
	parsed.footer = loose
	return &parsed, nil
}

func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		all = append(all, strings.TrimRight(line, "\r\n"))
	}
	return all
}

func trimEnd(text string) string { return strings.TrimRight(text, " \t\r\n") }

func scenarioPaths(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/*.t")
	if err != nil || paths == nil {
		t.Fatalf("no scenarios in testdata (%v)", err)
	}
	return paths
}

func load(t *testing.T, path string) (*transcript, string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parse(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed, string(text)
}

func TestRecordingRewritesNothingButResults(t *testing.T) {
	for _, path := range scenarioPaths(t) {
		if parsed, text := load(t, path); parsed.String() != text {
			t.Errorf("%s changes when it is read and written:\n%s", path, difference(text, parsed.String()))
		}
	}
}

func TestStrayLinesAreRefused(t *testing.T) {
	for text, place := range map[string]string{
		"# Only a comment.\n":             "x.t:1:",
		"  output first\n":                "x.t:1:",
		"$ true\nunindented\n":            "x.t:2:",
		"$ true\n  output\n> more\n":      "x.t:3:",
		"$ false\n[1]\n  late output\n":   "x.t:3:",
		"$ true\n# A comment.\n  stray\n": "x.t:3:",
	} {
		if _, err := parse("x.t", text); err == nil || !strings.HasPrefix(err.Error(), place) {
			t.Errorf("%q: got %v, want an error at %s", text, err, place)
		}
	}
}
