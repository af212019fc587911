package worker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/klog/v2"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"glassplane/sim/shell"
)

// guard applies the allow-list to a parsed command, and readies what the command needs.
func (k *invocation) guard(cmd *cobra.Command, args []string) error {
	if err := kubectlPolicy.enforce(k, cmd); err != nil {
		return err
	}
	if err := k.connect(cmd); err != nil {
		return err
	}
	if tty := cmd.Flags().Lookup("tty"); k.Console && tty != nil && tty.Value.String() == "true" {
		k.wantsTTY.Store(true)
	}
	first, _, _ := strings.Cut(commandName(cmd), " ")
	k.onlyPatches = slices.Contains([]string{"apply", "create", "replace", "diff"}, first) && !klog.V(6).Enabled()
	switch first {
	case "get", "describe", "explain", "logs", "api-resources":
		k.console.gather() // none of them calls os.Exit
	case "config":
		return k.prepareConfig(cmd, args)
	case "kustomize":
		return k.prepareKustomize(cmd, args)
	case "diff":
		cmd.Run = k.runDiff
	case "edit":
		cmd.Run = k.runEdit
	case "port-forward":
		cmd.Run = k.runPortForward
	}
	return nil
}

// factory is for the commands that run with a part of kubectl replaced.
func (k *invocation) factory() cmdutil.Factory {
	return cmdutil.NewFactory(cmdutil.NewMatchVersionFlags(k.config))
}

func filenameOptions(cmd *cobra.Command) resource.FilenameOptions {
	return resource.FilenameOptions{
		Filenames: cmdutil.GetFlagStringSlice(cmd, "filename"), Kustomize: cmdutil.GetFlagString(cmd, "kustomize"),
		Recursive: cmdutil.GetFlagBool(cmd, "recursive"),
	}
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
	return k.scratch.localizeWith(shell.Resolve(k.Dir, name), name)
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
