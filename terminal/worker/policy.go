package worker

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	ownClusterOnly = "is not available in the sandbox: the terminal always talks to your own cluster, with a token"
	usesHost       = "is not available in the sandbox: it would use the machine that the sandbox runs on"
	useRedirection = "is not available in the sandbox: redirect the output with > FILE instead"
	notReviewed    = "is not available in the sandbox"
)

// A policy is the allow-list of one program. A command or a flag that it does not name is
// refused. Before adding one, read its source for files opened, URLs fetched and programs started.
type policy struct {
	allowed map[string]bool   // commands, without the program's name
	refused map[string]string // commands, and all beneath them
	plain   map[string]bool   // flags that only shape requests and output
	rules   map[string]flagRule
}

// A flagRule says how a flag that is not plain is let through; the zero value is as it is.
// Its key is the flag's name, or "COMMAND --NAME", which wins.
type flagRule struct {
	refusal  string
	localize func(k *invocation, cmd *cobra.Command, value string) (string, error)
}

func setOf(separator, names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.SplitSeq(strings.Join(strings.Fields(names), " "), separator) {
		set[strings.TrimSpace(name)] = true
	}
	return set
}

// refusing adds a rule that refuses each of the flags named.
func (p *policy) refusing(refusal, flags string) *policy {
	for _, flag := range strings.Fields(flags) {
		p.rules[flag] = flagRule{refusal: refusal}
	}
	return p
}

// commandName is a command's path without the program.
func commandName(cmd *cobra.Command) string {
	_, name, _ := strings.Cut(cmd.CommandPath(), " ")
	return name
}

func (p *policy) refusal(cmd *cobra.Command) string {
	if p.allowed[commandName(cmd)] {
		return ""
	}
	for ; cmd != nil; cmd = cmd.Parent() {
		if refusal, ok := p.refused[commandName(cmd)]; ok {
			return refusal
		}
	}
	return notReviewed
}

func (p *policy) rule(cmd *cobra.Command, flag *pflag.Flag) flagRule {
	if rule, ok := p.rules[commandName(cmd)+" --"+flag.Name]; ok {
		return rule
	}
	if rule, ok := p.rules[flag.Name]; ok || p.plain[flag.Name] {
		return rule
	}
	return flagRule{refusal: notReviewed}
}

// enforce checks a parsed command, and turns the files that its flags name into the scratch copy's.
func (p *policy) enforce(k *invocation, cmd *cobra.Command) error {
	if refusal := p.refusal(cmd); refusal != "" {
		return fmt.Errorf("%s %s", cmd.CommandPath(), refusal)
	}
	var given []*pflag.Flag
	cmd.Flags().Visit(func(flag *pflag.Flag) { given = append(given, flag) })
	for _, flag := range given {
		if refusal := p.rule(cmd, flag).refusal; refusal != "" && flag.Value.String() != flag.DefValue {
			return fmt.Errorf("--%s %s", flag.Name, refusal)
		}
	}
	for _, flag := range given {
		if localize := p.rule(cmd, flag).localize; localize != nil {
			if err := rewrite(flag, func(value string) (string, error) { return localize(k, cmd, value) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func rewrite(flag *pflag.Flag, change func(string) (string, error)) error {
	list, isList := flag.Value.(pflag.SliceValue)
	values := []string{flag.Value.String()}
	if isList {
		values = slices.Clone(list.GetSlice())
	}
	for i, value := range values {
		var err error
		if values[i], err = change(value); err != nil {
			return err
		}
	}
	if isList {
		return list.Replace(values)
	}
	return flag.Value.Set(values[0])
}

// disarm cuts a command's refused flags off from what they set. Completion parses flags
// after the guard has run, and some flags act as soon as they are parsed.
func (p *policy) disarm(cmd *cobra.Command, flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if p.rule(cmd, flag).refusal != "" {
			flag.Value = &inertValue{kind: flag.Value.Type(), text: flag.DefValue}
		}
	})
}

type inertValue struct{ kind, text string }

func (v *inertValue) Type() string   { return v.kind }
func (v *inertValue) String() string { return v.text }

func (v *inertValue) Set(text string) error {
	v.text = text
	return nil
}

// Unreviewed lists the commands and flags of kubectl and helm that no allow-list names, and
// any command that would run without passing the guard. It should be empty.
func Unreviewed() ([]string, error) {
	helm, err := newHelm(io.Discard)
	if err != nil {
		return nil, err
	}
	return append(kubectlPolicy.unreviewed(idleKubectl()), helmPolicy.unreviewed(helm)...), nil
}

func (p *policy) unreviewed(cmd *cobra.Command) (found []string) {
	refusal := p.refusal(cmd)
	ownHooks := cmd.HasParent() && (cmd.PersistentPreRun != nil || cmd.PersistentPreRunE != nil || cmd.DisableFlagParsing)
	if refusal == notReviewed || ownHooks {
		found = append(found, cmd.CommandPath())
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if refusal == "" && p.rule(cmd, flag).refusal == notReviewed {
			found = append(found, cmd.CommandPath()+" --"+flag.Name)
		}
	})
	for _, child := range cmd.Commands() {
		found = append(found, p.unreviewed(child)...)
	}
	return found
}
