package worker

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"glassplane/sim/shell"
	"glassplane/terminal/wire"
	"glassplane/terminal/workspace"
)

// kubeconfigPath returns the workspace path of the kubeconfig in use, and whether a flag named it.
func (k *invocation) kubeconfigPath(cmd *cobra.Command) (string, bool) {
	if flag := cmd.Flags().Lookup("kubeconfig"); flag != nil && flag.Value.String() != "" {
		return shell.Resolve(k.Dir, flag.Value.String()), true
	}
	if first, _, _ := strings.Cut(k.getenv("KUBECONFIG"), ":"); first != "" {
		return shell.Resolve(k.Dir, first), false
	}
	return workspace.Home + "/.kube/config", false
}

// connect tells kubectl where its kubeconfig and its cache are.
func (k *invocation) connect(cmd *cobra.Command) error {
	// kubectl's cache of discovery would outlive a CRD and cost more to write than it saves.
	// A folder that cannot be made turns it off, but kubectl says so when asked to be verbose.
	cache := os.Stdout.Name()
	if klog.V(1).Enabled() {
		cache = filepath.Join(k.scratch.private, "cache")
	}
	k.config.CacheDir = &cache
	if !takesShortcuts(cmd) {
		kubeconfig, err := k.safeKubeconfig(cmd, *k.config.Context)
		k.config.KubeConfig = &kubeconfig
		return err
	}
	safe, err := k.loadKubeconfig(cmd, *k.config.Context)
	if err != nil {
		return err
	}
	config := unexported[clientcmd.ClientConfig](k.config.ToRawKubeConfigLoader(), "defaultClientConfig")
	loader := unexported[clientcmd.ClientConfigLoader](*config, "loader")
	*loader = loadedKubeconfig{*loader, safe}
	*config = settledConfig{*config, sync.OnceValues((*config).ClientConfig)}
	return nil
}

// A loadedKubeconfig spares writing a file for kubectl to parse.
type loadedKubeconfig struct {
	clientcmd.ClientConfigLoader
	config *clientcmdapi.Config
}

func (l loadedKubeconfig) Load() (*clientcmdapi.Config, error) { return l.config, nil }

// A settledConfig merges the flags into the kubeconfig once, and not for each client.
type settledConfig struct {
	clientConfig
	merged func() (*rest.Config, error)
}

type clientConfig = clientcmd.ClientConfig

func (c settledConfig) ClientConfig() (*rest.Config, error) {
	config, err := c.merged()
	if err != nil {
		return nil, err
	}
	return rest.CopyConfig(config), nil
}

var kubeconfigs memo[*clientcmdapi.Config]

// loadKubeconfig returns the harmless parts of the student's.
func (k *invocation) loadKubeconfig(cmd *cobra.Command, context string) (*clientcmdapi.Config, error) {
	name, explicit := k.kubeconfigPath(cmd)
	editing := strings.HasPrefix(commandName(cmd), "config")
	data, err := k.readFile(name)
	if missing := errors.Is(err, fs.ErrNotExist); missing && explicit && !editing {
		return nil, fmt.Errorf("stat %s: no such file or directory", name)
	} else if missing {
		err = nil
	}
	var student *clientcmdapi.Config
	if err == nil {
		student, err = kubeconfigs.of(data, clientcmd.Load)
	}
	if err != nil {
		return nil, fmt.Errorf("error loading config file %q: %w\n%s", name, err, restoreHint)
	}
	if !editing {
		k.warnOfIgnored(student, cmp.Or(context, student.CurrentContext))
	}
	return sanitize(student).DeepCopy(), nil
}

// safeKubeconfig writes those parts to a file, and returns its name.
func (k *invocation) safeKubeconfig(cmd *cobra.Command, context string) (string, error) {
	safe, err := k.loadKubeconfig(cmd, context)
	if err != nil {
		return "", err
	}
	data, err := clientcmd.Write(*safe)
	if err != nil {
		return "", err
	}
	name, _ := k.kubeconfigPath(cmd)
	host, err := beneath(k.scratch.private, name)
	if err != nil {
		return "", err
	}
	return host, writeFile(host, data)
}

const restoreHint = "To get a working kubeconfig back, run: sandbox kubeconfig > ~/.kube/config"

// sanitize keeps names, namespaces, tokens and impersonation. Every cluster becomes the student's own.
func sanitize(student *clientcmdapi.Config) *clientcmdapi.Config {
	safe := clientcmdapi.NewConfig()
	safe.CurrentContext = student.CurrentContext
	for name := range student.Clusters {
		safe.Clusters[name] = &clientcmdapi.Cluster{Server: "https://" + wire.ServerHost}
	}
	for name, context := range student.Contexts {
		safe.Contexts[name] = &clientcmdapi.Context{Cluster: context.Cluster, AuthInfo: context.AuthInfo, Namespace: context.Namespace}
	}
	for name, user := range student.AuthInfos {
		safe.AuthInfos[name] = &clientcmdapi.AuthInfo{
			Token: user.Token, Impersonate: user.Impersonate, ImpersonateUID: user.ImpersonateUID,
			ImpersonateGroups: user.ImpersonateGroups, ImpersonateUserExtra: user.ImpersonateUserExtra,
		}
	}
	return safe
}

func (k *invocation) warnOfIgnored(student *clientcmdapi.Config, name string) {
	context := student.Contexts[name]
	if context == nil {
		return
	}
	var ignored []string
	note := func(present bool, field string) {
		if present {
			ignored = append(ignored, field)
		}
	}
	if cluster := student.Clusters[context.Cluster]; cluster != nil {
		note(cluster.Server != "https://"+wire.ServerHost, "server")
		note(cluster.ProxyURL != "", "proxy-url")
	}
	if user := student.AuthInfos[context.AuthInfo]; user != nil {
		note(user.Exec != nil, "exec")
		note(user.AuthProvider != nil, "auth-provider")
		note(user.TokenFile != "", "tokenFile")
		note(user.ClientCertificate != "" || len(user.ClientCertificateData) > 0, "client-certificate")
		note(user.Username != "", "username")
	}
	if len(ignored) > 0 {
		k.stderr.print("Warning: the sandbox ignores this kubeconfig's " + strings.Join(ignored, ", ") +
			": the terminal always talks to your own cluster, with a token\n")
	}
}

// prepareConfig has "kubectl config" work on a copy of the student's file, and saves the result.
func (k *invocation) prepareConfig(cmd *cobra.Command, args []string) error {
	// The property "-" is where an entry was loaded from, and so where it will be written.
	if commandName(cmd) == "config set" && len(args) > 0 && slices.Contains(strings.Split(args[0], "."), "-") {
		return fmt.Errorf("unable to parse %s", args[0])
	}
	name, _ := k.kubeconfigPath(cmd)
	host, err := beneath(k.scratch.root, name)
	if err != nil {
		return err
	}
	before, _ := k.readFile(name) // connect has reported all but a missing file
	if err := errors.Join(writeFile(host, before), cmd.Flags().Set("kubeconfig", host)); err != nil {
		return err
	}
	if flag := cmd.Flags().Lookup("flatten"); flag != nil && flag.Changed && namesFiles(before) {
		return errors.New("--flatten is not available in the sandbox for a kubeconfig that names certificate or key files")
	}
	k.after = func() {
		after, err := os.ReadFile(host)
		cmdutil.CheckErr(err)
		if !bytes.Equal(before, after) {
			k.worker.report(wire.Report{Kind: wire.WriteFile, Path: name, Data: k.scratch.hide(after)})
		}
	}
	return nil
}

func namesFiles(kubeconfig []byte) bool {
	config, err := clientcmd.Load(kubeconfig)
	return err != nil || slices.ContainsFunc(clientcmd.GetConfigFileReferences(config), func(name *string) bool { return *name != "" })
}
