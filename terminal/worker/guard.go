package worker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// guard applies the allow-list to a parsed command, and readies what the command needs.
func (k *invocation) guard(cmd *cobra.Command, args []string) error {
	name := commandName(cmd)
	if refusal := commandRefusal(name); refusal != "" {
		return fmt.Errorf("kubectl %s %s", name, refusal)
	}
	var given []*pflag.Flag
	cmd.Flags().Visit(func(flag *pflag.Flag) { given = append(given, flag) })
	for _, flag := range given {
		if refusal := ruleFor(name, flag.Name).refusal; refusal != "" && flag.Value.String() != flag.DefValue {
			return fmt.Errorf("--%s %s", flag.Name, refusal)
		}
	}
	for _, flag := range given {
		if localize := ruleFor(name, flag.Name).localize; localize != nil {
			if err := rewrite(flag, func(value string) (string, error) { return localize(k, cmd, value) }); err != nil {
				return err
			}
		}
	}
	if err := k.connect(cmd); err != nil {
		return err
	}
	switch first, _, _ := strings.Cut(name, " "); first {
	case "config":
		return k.prepareConfig(cmd, args)
	case "kustomize":
		return k.prepareKustomize(cmd, args)
	case "diff":
		cmd.Run = k.runDiff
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

// disarm cuts the refused global flags off from what they set. Completion parses flags after
// the guard has run, and some flags act as soon as they are parsed.
func disarm(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if ruleFor("", flag.Name).refusal != "" {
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

func localizeFile(k *invocation, _ *cobra.Command, name string) (string, error) {
	return k.scratch.localize(name)
}

func localizeManifest(k *invocation, _ *cobra.Command, name string) (string, error) {
	if name == "-" {
		return name, k.useStdin()
	}
	if strings.Contains(name, "://") {
		return "", fmt.Errorf("cannot fetch %q: %w", name, errNoNetwork)
	}
	return k.scratch.localize(name)
}

// localizeKeyedFile takes PATH or KEY=PATH.
func localizeKeyedFile(k *invocation, _ *cobra.Command, source string) (string, error) {
	if strings.Count(source, "=") > 1 {
		return "", errors.New("key names or file paths cannot contain '='")
	}
	key := source[:strings.IndexByte(source, '=')+1]
	name, err := k.scratch.localize(source[len(key):])
	return key + name, err
}

// readsTemplateFile is true of go-template-file, templatefile, jsonpath-file and custom-columns-file.
func readsTemplateFile(output string) bool {
	format, _, _ := strings.Cut(output, "=")
	return strings.Contains(strings.ToLower(format), "file")
}

func localizeOutput(k *invocation, _ *cobra.Command, output string) (string, error) {
	format, name, named := strings.Cut(output, "=")
	if !named || !readsTemplateFile(output) {
		return output, nil
	}
	name, err := k.scratch.localize(name)
	return format + "=" + name, err
}

func localizeTemplate(k *invocation, cmd *cobra.Command, template string) (string, error) {
	if output := cmd.Flags().Lookup("output"); output == nil || !readsTemplateFile(output.Value.String()) {
		return template, nil
	}
	return k.scratch.localize(template)
}
