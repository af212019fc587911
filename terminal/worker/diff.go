package worker

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/kubectl/pkg/cmd/diff"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/utils/exec"
)

// diffCommand is the shell's diff. It is here because comparing is quadratic at worst.
func diffCommand(j *job) int {
	flags := pflag.NewFlagSet("diff", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	unified, brief := flags.BoolP("unified", "u", false, ""), flags.BoolP("brief", "q", false, "")
	if err := flags.Parse(j.Args[1:]); err != nil || flags.NArg() != 2 {
		j.stderr.print("Usage: diff [-u | -q] FILE FILE\n")
		return 2
	}
	var contents [2][]byte
	for i, name := range flags.Args() {
		var err error
		if contents[i], err = j.readFile(name); err != nil {
			j.complain("%s: %v", name, err)
			return 2
		}
	}
	switch {
	case bytes.Equal(contents[0], contents[1]):
		return 0
	case *brief:
		j.stdout.print(fmt.Sprintf("Files %s and %s differ\n", flags.Arg(0), flags.Arg(1)))
	case *unified:
		j.stdout.print(unifiedDiff(flags.Arg(0), flags.Arg(1), contents[0], contents[1]))
	default:
		j.stdout.print(normalDiff(contents[0], contents[1]))
	}
	return 1
}

func diffLines(data []byte) []string {
	lines := slices.Collect(strings.Lines(string(data)))
	if n := len(lines); n > 0 && !strings.HasSuffix(lines[n-1], "\n") {
		lines[n-1] += "\n\\ No newline at end of file\n"
	}
	return lines
}

func unifiedDiff(fromName, toName string, from, to []byte) string {
	text, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{ // writing to a string cannot fail
		A: diffLines(from), B: diffLines(to), FromFile: fromName, ToFile: toName, Context: 3,
	})
	return text
}

func normalDiff(from, to []byte) string {
	span := func(start, end int) string {
		if end-start <= 1 {
			return fmt.Sprint(end)
		}
		return fmt.Sprintf("%d,%d", start+1, end)
	}
	a, b := diffLines(from), diffLines(to)
	var out strings.Builder
	for _, op := range difflib.NewMatcher(a, b).GetOpCodes() {
		verb, changed := map[byte]string{'r': "c", 'd': "d", 'i': "a"}[op.Tag]
		if !changed {
			continue
		}
		out.WriteString(span(op.I1, op.I2) + verb + span(op.J1, op.J2) + "\n")
		for _, line := range a[op.I1:op.I2] {
			out.WriteString("< " + line)
		}
		if verb == "c" {
			out.WriteString("---\n")
		}
		for _, line := range b[op.J1:op.J2] {
			out.WriteString("> " + line)
		}
	}
	return out.String()
}

var errDifferent = exec.CodeExitError{Err: errors.New("the objects differ"), Code: 1}

// runDiff is kubectl diff with folderDiff in place of the host's diff program.
func (k *invocation) runDiff(cmd *cobra.Command, args []string) {
	o := diff.NewDiffOptions(k.streams)
	o.Diff.Exec = folderDiffs{out: k.stdout}
	o.FilenameOptions = filenameOptions(cmd)
	o.ShowManagedFields = cmdutil.GetFlagBool(cmd, "show-managed-fields")
	o.ShowSecrets = cmdutil.GetFlagBool(cmd, "show-secrets")
	o.Selector = cmdutil.GetFlagString(cmd, "selector")
	o.Concurrency = 1
	cmdutil.CheckDiffErr(o.Complete(k.factory(), cmd, args))
	cmdutil.CheckDiffErr(o.Validate())
	if err := o.Run(); errors.Is(err, errDifferent) {
		cmdutil.CheckErr(cmdutil.ErrExit)
	} else {
		cmdutil.CheckDiffErr(err)
	}
}

// folderDiffs stands in for running "diff -u -N LIVE MERGED". kubectl calls no other method.
type folderDiffs struct {
	exec.Interface
	out stream
}

func (d folderDiffs) Command(_ string, args ...string) exec.Cmd {
	return folderDiff{out: d.out, live: args[len(args)-2], merged: args[len(args)-1]}
}

type folderDiff struct {
	exec.Cmd
	out          stream
	live, merged string
}

func (folderDiff) SetStdout(io.Writer) {}
func (folderDiff) SetStderr(io.Writer) {}

func (d folderDiff) Run() error {
	entries, err := os.ReadDir(d.merged) // kubectl writes each object to both folders
	if err != nil {
		return err
	}
	var verdict error
	for _, entry := range entries {
		live, liveErr := os.ReadFile(filepath.Join(d.live, entry.Name()))
		merged, mergedErr := os.ReadFile(filepath.Join(d.merged, entry.Name()))
		if err := errors.Join(liveErr, mergedErr); err != nil {
			return err
		}
		if !bytes.Equal(live, merged) {
			from, to := "LIVE/"+entry.Name(), "MERGED/"+entry.Name()
			d.out.print("diff -u -N " + from + " " + to + "\n" + unifiedDiff(from, to, live, merged))
			verdict = errDifferent
		}
	}
	return verdict
}
