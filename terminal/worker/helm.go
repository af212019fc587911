package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	helmcmd "helm.sh/helm/v4/pkg/cmd"
	"helm.sh/helm/v4/pkg/kube"
	"k8s.io/client-go/tools/clientcmd"
)

// newHelm builds helm's tree of commands. It is given no arguments, because it would act on
// some flags at once.
func newHelm(out io.Writer) (*cobra.Command, error) {
	return helmcmd.NewRootCmd(out, nil, func(bool) {})
}

func helm(j *job) int {
	j.tainted = true // helm keeps its settings in globals
	k := &invocation{job: j}
	fail := func(err error) int {
		k.flushStrays()
		j.stderr.print(fmt.Sprintf("Error: %v\n", err))
		return 1
	}
	if err := k.takeOverProcess(); err != nil {
		return fail(err)
	}
	// Initializers run in order once the flags are parsed, and helm's own reads the kubeconfig.
	var root, cmd *cobra.Command
	cobra.OnInitialize(func() {
		if err := k.guardHelm(cmd); err != nil {
			j.finish(fail(err), false)
		}
	})
	root, err := newHelm(j.stdout)
	if err != nil {
		return fail(err)
	}
	root.InitDefaultHelpCmd()
	if cmd, _, err = root.Find(j.Args[1:]); err != nil {
		return fail(err)
	}
	helmPolicy.disarm(root, root.PersistentFlags())
	helmPolicy.disarm(cmd, cmd.Flags())
	helmcmd.SetupLogging(false)
	kube.ManagedFieldsManager = "helm"
	root.SetArgs(j.Args[1:])
	root.SilenceErrors = true
	if err := root.Execute(); err != nil {
		return fail(err)
	}
	k.flushStrays()
	if name := commandName(cmd); name == "create" || name == "package" {
		if err := k.scratch.saveChanges(); err != nil {
			return fail(err)
		}
	}
	return 0
}

func (k *invocation) guardHelm(cmd *cobra.Command) error {
	if err := helmPolicy.enforce(k, cmd); err != nil {
		return err
	}
	kubeconfig, err := k.safeKubeconfig(cmd, cmd.Flag("kube-context").Value.String())
	if err != nil {
		return err
	}
	// A client with no TLS settings, as that kubeconfig gives, uses the default transport.
	http.DefaultTransport = k.newGatewayTransport().through(nil)
	clientcmd.RecommendedHomeFile = kubeconfig
	if err := errors.Join(cmd.Flag("kubeconfig").Value.Set(kubeconfig), os.Setenv("KUBECACHEDIR", os.Stdout.Name())); err != nil {
		return err
	}

	args := cmd.Flags().Args() // cobra passes this same slice to the command
	switch first, _, _ := strings.Cut(commandName(cmd), " "); first {
	case "create":
		if len(args) == 1 {
			args[0], err = k.scratch.localize(args[0])
		}
		return err
	case "install", "upgrade", "template", "show":
		args = args[max(0, len(args)-1):]
	case "lint", "package", "dependency":
		if len(args) == 0 && cmd.Runnable() {
			args = []string{"."}
		}
	default:
		return nil
	}
	for i := range args {
		if args[i], err = k.localizeChart(args[i]); err != nil {
			return err
		}
	}
	return nil
}

func localizeValues(k *invocation, _ *cobra.Command, name string) (string, error) {
	if strings.TrimSpace(name) == "-" {
		return name, k.useStdin()
	}
	if strings.Contains(name, ":") {
		return "", fmt.Errorf("cannot fetch %q: %w", name, errNoNetwork)
	}
	return k.scratch.localize(name)
}

// localizeChart insists that the chart is there, since helm would look for a missing one online.
func (k *invocation) localizeChart(name string) (string, error) {
	local, err := k.scratch.localize(strings.TrimSpace(name))
	if err != nil {
		return "", err
	}
	info, err := os.Stat(local)
	if err != nil || strings.Contains(name, ":") || local != strings.TrimSpace(local) {
		return "", fmt.Errorf("chart %q is not in your workspace, and the sandbox has no network. Start one with 'helm create NAME'", name)
	}
	if loaded, err := loader.Load(local); err == nil {
		if err := checkChart(loaded); err != nil {
			return "", err
		}
	} else if !info.IsDir() || k.Args[1] != "lint" {
		return "", err
	}
	// lint reads the schema itself, even of a chart that does not load or that ignores the file.
	schema, err := os.ReadFile(filepath.Join(local, "values.schema.json"))
	if !info.IsDir() || errors.Is(err, fs.ErrNotExist) {
		return local, nil
	}
	return local, errors.Join(err, checkSchema(schema))
}

func checkChart(c *chart.Chart) error {
	err := checkSchema(c.Schema)
	for _, dependency := range c.Dependencies() {
		err = errors.Join(err, checkChart(dependency))
	}
	return err
}

// The validator has these drafts built in.
var knownDraft = regexp.MustCompile(`^https?://json-schema\.org/(schema|draft-0[467]/schema|draft/(2019-09|2020-12)/schema)#?$`)

// checkSchema refuses a schema that refers to another, which helm would read from any file or URL.
func checkSchema(schema []byte) error {
	if len(schema) == 0 {
		return nil
	}
	var document any
	if err := json.Unmarshal(schema, &document); err != nil {
		return fmt.Errorf("values.schema.json: %w", err)
	}
	for pending := []any{document}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if list, ok := node.([]any); ok {
			pending = append(pending, list...)
		}
		object, _ := node.(map[string]any)
		for key, value := range object {
			target, isText := value.(string)
			isReference := key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef"
			if isText && (isReference && !strings.HasPrefix(target, "#") || key == "$schema" && !knownDraft.MatchString(target)) {
				return fmt.Errorf("values.schema.json refers to %q; in the sandbox a schema may refer only to itself", target)
			}
			pending = append(pending, value)
		}
	}
	return nil
}
