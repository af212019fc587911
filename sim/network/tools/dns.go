package tools

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"glassplane/sim/network"
)

const digUsage = "[@SERVER] [+short] [+search] [+noall +answer] NAME [TYPE] | -x ADDRESS"

var recordTypes = []string{"A", "AAAA", "CNAME", "SRV", "PTR"}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// nslookup follows the search path as the resolver does, and shows the names that it tried only if none exists.
func nslookup(t *tool) int {
	question, operands := network.Lookup{Type: "A"}, []string{}
	for _, arg := range t.Args {
		switch option, value, _ := strings.Cut(arg, "="); {
		case option == "-type" || option == "-q" || option == "-query" || option == "-querytype":
			question.Type = strings.ToUpper(value)
		case !strings.HasPrefix(arg, "-"):
			operands = append(operands, arg)
		case option != "-debug" && option != "-timeout" && option != "-retry":
			question.Type = ""
		}
	}
	if len(operands) == 0 || len(operands) > 2 || !slices.Contains(recordTypes, question.Type) {
		t.complain("The sandbox's nslookup takes: nslookup [-type=%s] NAME [SERVER]", strings.Join(recordTypes, "|"))
		return 1
	}
	if isAddress(operands[0]) {
		question.Type = "PTR"
	}
	if len(operands) == 2 {
		question.Server = operands[1]
	}
	result, ok := t.send(network.Request{Host: operands[0], Lookup: &question}, 0)
	switch {
	case !ok:
		return 1
	case result.Failure == network.NoDNS:
		t.print(";; connection timed out; no servers could be reached\n\n")
		return 1
	case result.Address == "":
		t.complain("nslookup: bad address '%s'", question.Server)
		return 1
	}
	t.print("Server:\t\t%[1]s\nAddress:\t%[1]s:53\n\n", result.Address)
	if result.Failure != "" {
		for _, name := range result.Misses {
			if isAddress(name) {
				name = network.ReverseName(name)
			}
			t.print("** server can't find %s: NXDOMAIN\n\n", name)
		}
		return 1
	}
	if len(result.Records) == 0 {
		t.print("*** Can't find %s: No answer\n", operands[0])
	}
	for _, record := range result.Records {
		if record.Type == "A" {
			t.print("Name:\t%s\nAddress: %s\n", record.Name, record.Value)
		} else {
			t.print("%s\t%s = %s\n", record.Name, map[string]string{"CNAME": "canonical name", "SRV": "service", "PTR": "name"}[record.Type], record.Value)
		}
	}
	t.print("\n")
	return 0
}

// dig leaves the search path out unless it is given +search, so a short name does not resolve.
func dig(t *tool) int {
	question, name := network.Lookup{Type: strings.ToUpper(t.Value("t", "A")), Exact: !slices.Contains(t.Args, "+search")}, ""
	for _, arg := range t.Args {
		switch {
		case strings.HasPrefix(arg, "@"):
			question.Server = arg[1:]
		case slices.Contains(recordTypes, strings.ToUpper(arg)):
			question.Type = strings.ToUpper(arg)
		case !strings.HasPrefix(arg, "+"):
			name = cmp.Or(name, arg)
		}
	}
	asked := strings.TrimSuffix(name, ".")
	if t.Has("x") {
		question.Type, name = "PTR", t.Value("x", "")
		asked = network.ReverseName(name)
	}
	if name == "" || !slices.Contains(recordTypes, question.Type) {
		t.complain("The sandbox's dig takes: dig %s", digUsage)
		return 1
	}
	result, ok := t.send(network.Request{Host: name, Lookup: &question}, 0)
	if !ok {
		return 1
	} else if result.Failure == network.NoDNS || result.Address == "" {
		t.print(";; no servers could be reached\n")
		return 9
	}

	short := slices.Contains(t.Args, "+short")
	whole := !short && !slices.Contains(t.Args, "+noall")
	if whole {
		status := map[bool]string{true: "NOERROR", false: "NXDOMAIN"}[result.Failure == ""]
		t.print(";; ->>HEADER<<- opcode: QUERY, status: %s\n;; flags: qr aa rd; QUERY: 1, ANSWER: %d\n\n", status, len(result.Records))
		t.print(";; QUESTION SECTION:\n;%s.\tIN\t%s\n\n", asked, question.Type)
		if len(result.Records) > 0 {
			t.print(";; ANSWER SECTION:\n")
		}
	}
	for _, record := range result.Records {
		if record.Type != "A" {
			record.Value += "."
		}
		if !short {
			t.print("%s.\t30\tIN\t%s\t", record.Name, record.Type)
		}
		t.print("%s\n", record.Value)
	}
	if whole {
		t.print("\n;; SERVER: %[1]s#53(%[1]s) (UDP)\n", result.Address)
	}
	return 0
}
