package settings

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func read(environment map[string]string, args ...string) (*Settings, error) {
	s, flags := Defaults(), pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	s.Declare(flags)
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	return s, s.Resolve(flags, func(name string) string { return environment[name] })
}

func TestTheManualListsEverySetting(t *testing.T) {
	manual, err := os.ReadFile("../../docs/operating.md")
	if err != nil {
		t.Fatal(err)
	}
	table := Defaults().table()
	for _, each := range table {
		initial := "`" + each.initial + "`"
		if each.initial == "" {
			initial = "none"
		}
		if row := fmt.Sprintf("| `--%s` | %s | %s |", each.name, initial, each.meaning); !strings.Contains(string(manual), row) {
			t.Errorf("docs/operating.md lacks this row:\n%s", row)
		}
	}
	if rows := strings.Count(string(manual), "\n| `--"); rows != len(table) {
		t.Errorf("docs/operating.md lists %d settings, and there are %d", rows, len(table))
	}
}

func TestAFlagOutranksTheEnvironment(t *testing.T) {
	s, err := read(map[string]string{
		"GLASSPLANE_MAX_PODS": "nonsense", "GLASSPLANE_MAX_FILES_SIZE": "2Mi", "GLASSPLANE_GUEST_LIFETIME": "7d",
		"GLASSPLANE_TRUSTED_PROXIES": "::1, 10.0.0.0/8", "GLASSPLANE_MAX_NODES": "",
	}, "--max-pods", "50")
	if err != nil {
		t.Fatal(err)
	}
	if s.Pods != 50 || s.FileBytes != 2<<20 || s.GuestLifetime != 7*day || s.Nodes != 20 || fmt.Sprint(s.TrustedProxies) != "[::1/128 10.0.0.0/8]" {
		t.Errorf("got %+v", s)
	}
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for _, c := range [][3]string{
		{"max-clusters", "0", "from 1 to"},
		{"max-pods", "many", "whole number"},
		{"max-heap", "4", "GiB"},
		{"max-heap", "1MiB", "at least 128MiB"},
		{"max-heap", "99999999999TiB", "TiB"},
		{"idle-after", "60", "like 30s"},
		{"guest-lifetime", "-200000d", "90d"},
		{"log-format", "xml", "text, json"},
		{"trusted-proxies", "proxy.example.org", "not an address"},
	} {
		name, given, want := c[0], c[1], c[2]
		if _, err := read(nil, "--"+name+"="+given); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
			t.Errorf("--%s=%s: %v", name, given, err)
		}
		variable := "GLASSPLANE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if _, err := read(map[string]string{variable: given}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), variable) {
			t.Errorf("%s=%s: %v", variable, given, err)
		}
	}
}

func TestAReplicasAddressGetsItsPort(t *testing.T) {
	for given, want := range map[string]string{
		"10.0.0.5": "10.0.0.5:8080", "fd00::5": "[fd00::5]:8080", "[fd00::5]": "[fd00::5]:8080", "[fd00::5]:81": "[fd00::5]:81", "replica-1": "replica-1:8080",
		"0.0.0.0": "", ":8080": "", "http://replica-1": "", "replica-1:0": "", "replica-1:99999": "", "$(POD_IP)": "",
	} {
		s, err := read(nil, "--database=postgres://db", "--replica-addr="+given)
		if want == "" && (err == nil || !strings.Contains(err.Error(), "--replica-addr")) || want != "" && (err != nil || s.ReplicaAddr != want) {
			t.Errorf("%s: got %q and %v, want %q", given, s.ReplicaAddr, err, want)
		}
	}
	if _, err := read(nil, "--replica-addr=10.0.0.5"); err == nil || !strings.Contains(err.Error(), "needs --database") {
		t.Errorf("without PostgreSQL: %v", err)
	}
}
