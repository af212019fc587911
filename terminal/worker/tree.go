package worker

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	cliflag "k8s.io/component-base/cli/flag"
	kubectlcmd "k8s.io/kubectl/pkg/cmd"
	"k8s.io/kubectl/pkg/cmd/annotate"
	"k8s.io/kubectl/pkg/cmd/create"
	"k8s.io/kubectl/pkg/cmd/delete"
	"k8s.io/kubectl/pkg/cmd/describe"
	"k8s.io/kubectl/pkg/cmd/exec"
	"k8s.io/kubectl/pkg/cmd/expose"
	"k8s.io/kubectl/pkg/cmd/get"
	"k8s.io/kubectl/pkg/cmd/label"
	"k8s.io/kubectl/pkg/cmd/logs"
	"k8s.io/kubectl/pkg/cmd/patch"
	"k8s.io/kubectl/pkg/cmd/rollout"
	"k8s.io/kubectl/pkg/cmd/run"
	"k8s.io/kubectl/pkg/cmd/scale"
	"k8s.io/kubectl/pkg/cmd/set"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/kubectl/pkg/cmd/wait"
	"k8s.io/kubectl/pkg/util/templates"

	_ "glassplane/terminal/worker/english"
)

// wholeTree builds all of kubectl's commands, without plugins.
func wholeTree(args []string, config *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	return withLogFlags(kubectlcmd.NewKubectlCommand(kubectlcmd.KubectlOptions{Arguments: args, ConfigFlags: config, IOStreams: streams}))
}

// idleKubectl is a tree of commands that is only looked at.
func idleKubectl() *cobra.Command {
	streams := genericiooptions.IOStreams{In: strings.NewReader(""), Out: io.Discard, ErrOut: io.Discard}
	return wholeTree([]string{"kubectl"}, newConfigFlags(streams), streams)
}

// tree sets k.config, and returns a kubectl that can run the job. Building a hundred commands
// costs more than running one, so a common one is built alone.
func (k *invocation) tree() *cobra.Command {
	transport := k.newGatewayTransport()
	if kubectlcmd.GetLogVerbosity(k.Args) == "0" {
		k.config = newConfigFlags(k.streams).WithWrapConfigFn(transport.configure)
		root, factory := k.bareRoot()
		for _, arg := range k.Args[1:] {
			if cmd := k.commonCommand(arg, factory); cmd != nil {
				root.AddCommand(cmd)
				break
			}
		}
		// The word may have been a flag's value, or another command's argument.
		if found, _, err := root.Find(k.Args[1:]); err == nil && found != root {
			// Help and errors point to these, if they are there.
			root.AddCommand(&cobra.Command{Use: "options"}, &cobra.Command{Use: "explain"})
			return withLogFlags(root)
		}
	}
	k.config = newConfigFlags(k.streams).WithWrapConfigFn(transport.configure)
	return wholeTree(k.Args, k.config, k.streams)
}

func (k *invocation) commonCommand(name string, f cmdutil.Factory) *cobra.Command {
	switch name {
	case "annotate":
		return annotate.NewCmdAnnotate("kubectl", f, k.streams)
	case "apply":
		return k.applyCommand(f)
	case "create":
		return create.NewCmdCreate(f, k.streams)
	case "delete":
		return delete.NewCmdDelete(f, k.streams)
	case "describe":
		return describe.NewCmdDescribe("kubectl", f, k.streams)
	case "exec":
		return exec.NewCmdExec(f, k.streams)
	case "expose":
		return expose.NewCmdExposeService(f, k.streams)
	case "get":
		return get.NewCmdGet("kubectl", f, k.streams)
	case "label":
		return label.NewCmdLabel(f, k.streams)
	case "logs":
		return logs.NewCmdLogs(f, k.streams)
	case "patch":
		return patch.NewCmdPatch(f, k.streams)
	case "rollout":
		return rollout.NewCmdRollout("kubectl", f, k.streams)
	case "run":
		return run.NewCmdRun(f, k.streams)
	case "scale":
		return scale.NewCmdScale(f, k.streams)
	case "set":
		return set.NewCmdSet(f, k.streams)
	case "wait":
		return wait.NewCmdWait(f, k.streams)
	}
	return nil
}

// bareRoot has the global flags of kubectl's root, its warnings and its headers, and no commands.
func (k *invocation) bareRoot() (*cobra.Command, cmdutil.Factory) {
	root := &cobra.Command{Use: "kubectl", CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true}}
	root.SetGlobalNormalizationFunc(cliflag.WordSepNormalizeFunc)
	templates.ActsAsRootCommand(root, nil)

	flags, versions := root.PersistentFlags(), cmdutil.NewMatchVersionFlags(k.config)
	k.config.AddFlags(flags)
	versions.AddFlags(flags)
	flags.String("profile", "none", "") // these two are here to be refused
	flags.String("profile-output", "profile.pprof", "")
	strict := flags.Bool("warnings-as-errors", false, "")

	warnings := rest.NewWarningWriter(k.streams.ErrOut, rest.WarningWriterOptions{Deduplicate: true})
	var headers genericclioptions.CommandHeaderRoundTripper
	configure := k.config.WrapConfigFn
	k.config.WrapConfigFn = func(asked *rest.Config) *rest.Config {
		config := configure(asked)
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return &genericclioptions.CommandHeaderRoundTripper{Delegate: next, Headers: headers.Headers}
		})
		return config
	}
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		headers.ParseCommandHeaders(cmd, args)
		rest.SetDefaultWarningHandler(warnings)
		return nil
	}
	root.PersistentPostRunE = func(*cobra.Command, []string) error {
		switch count := warnings.WarningCount(); {
		case !*strict || count == 0:
			return nil
		case count == 1:
			return fmt.Errorf("%d warning received", count)
		default:
			return fmt.Errorf("%d warnings received", count)
		}
	}
	return root, specFactory{cmdutil.NewFactory(versions), k}
}
