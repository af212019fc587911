package transcripts

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// masks hide what differs between two correct runs, in this order.
// Messages, reasons and pod-template hashes are the same every time, so they are compared.
var masks = []func(string) string{
	replace(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)`, "<time>"), // RFC 3339
	replace(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)? [+-]\d{4} UTC`, "<time>"),    // time.Time.String
	replace(`\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}`, "<time>"),        // RFC 1123, in describe
	replace(`\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}`, "<time>"),                // ANSI C, in helm
	replace(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`, "<uid>"),
	replace(`(resourceVersion"?: ?")\d+`, "${1}<version>"),
	replace(`\b127\.0\.0\.1:\d+`, "<server>"),
	maskAddresses,
	replace(`(\d:)3[0-2]\d{3}(/(TCP|UDP|SCTP))`, "${1}<node-port>${2}"),
	replace(`(nodePort"?: ?)3[0-2]\d{3}\b`, "${1}<node-port>"),
	replace(`([a-z0-9]-)[bcdfghjklmnpqrstvwxz2456789]{5}($|[^\w-])`, "${1}<random>${2}"), // generateName's suffix
	replace(`(\S)(\s{2,}|\t)`, "${1}  "),                                                 // A column's width follows its longest cell.
	trimEnd,
}

func replace(pattern, replacement string) func(string) string {
	compiled := regexp.MustCompile(pattern)
	return func(line string) string { return compiled.ReplaceAllString(line, replacement) }
}

var address = regexp.MustCompile(`\b\d{1,3}(\.\d{1,3}){3}\b(/\d)?`)

// maskAddresses spares CIDR blocks, which a scenario chooses and a cluster does not.
func maskAddresses(line string) string {
	return address.ReplaceAllStringFunc(line, func(match string) string {
		if strings.Contains(match, "/") {
			return match
		}
		return "<ip>"
	})
}

var (
	tableHeader = regexp.MustCompile(`^[A-Z][A-Z0-9()/_ -]*  [A-Z0-9()/_ -]*$`)
	ageHeading  = regexp.MustCompile(`\b(AGE|DURATION|LAST SEEN)\b`)
	age         = regexp.MustCompile(`^(\d+[smhdy])+( |$)`)
)

// ownCancellation is logged by a client, such as helm after --wait, that ends its own watch while an event is being read.
var ownCancellation = regexp.MustCompile(`^I\d{4} .* reflector\.go:\d+\] "Warning: watch ended with error" .*watch stream: context canceled`)

// mask splits output into masked lines. An age is known by its column, since "250m" may also be a quantity.
func mask(output string) []string {
	var masked []string
	var ageColumns [][]int
	for _, line := range slices.DeleteFunc(lines(trimEnd(output)), ownCancellation.MatchString) {
		if line == "" || tableHeader.MatchString(line) {
			ageColumns = ageHeading.FindAllStringIndex(line, -1)
		}
		for _, column := range slices.Backward(ageColumns) {
			start := min(column[0], len(line))
			line = line[:start] + age.ReplaceAllString(line[start:], "<age>${2}")
		}
		for _, apply := range masks {
			line = apply(line)
		}
		masked = append(masked, line)
	}
	return masked
}

func TestMasksHideOnlyWhatVaries(t *testing.T) {
	const watchEnded = `I1225 20:47:55.5 22 reflector.go:664] "Warning: watch ended with error" err="unable to decode an event from the watch stream: `
	if got := mask(watchEnded + "context canceled\n" + watchEnded + "unexpected EOF"); len(got) != 1 || !strings.HasSuffix(got[0], "EOF") {
		t.Errorf("of a watch that its client ended and one that broke, %q is left", got)
	}
	for output, want := range map[string]string{
		"web-69c6f74b8b-x7k2p web-69c6f74b8b web-proxy": "web-69c6f74b8b-<random> web-69c6f74b8b web-proxy",
		"a-bcdfg,b-hjklm":                          "a-<random>,b-<random>",
		"10.244.1.7 10.244.0.0/16 127.0.0.1:6443":  "<ip> 10.244.0.0/16 <server>",
		`80:31234/TCP "nodePort":30080 port 30080`: `80:<node-port>/TCP "nodePort":<node-port> port 30080`,
		`  resourceVersion: "412"`:                 `  resourceVersion: "<version>"`,
		"at 2026-01-02T03:04:05Z\n\n":              "at <time>",
		"CPU    AGE\n250m   2m5s\n\n250m   3m":     "CPU  AGE\n250m  <age>\n\n250m  3m",
		"NAME   AGE\nweb    <invalid>":             "NAME  AGE\nweb  <invalid>",
	} {
		if got := strings.Join(mask(output), "\n"); got != want {
			t.Errorf("mask(%q) = %q, want %q", output, got, want)
		}
	}
}
