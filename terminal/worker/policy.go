package worker

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

// This file is the allow-list. A command or a flag that it does not name is refused.
// Before adding one, read its source for files opened, URLs fetched and programs started.

const (
	needsContainer = "is not available yet: it needs a running container, and the sandbox's containers do not run programs"
	needsEditor    = "is not available yet: it starts an editor. Save the object with 'kubectl get -o yaml > FILE', edit the file and apply it"
	ownClusterOnly = "is not available in the sandbox: kubectl here always talks to your own cluster, with a token"
	usesHost       = "is not available in the sandbox: it would use the machine that the sandbox runs on"
	useRedirection = "is not available in the sandbox: redirect the output with > FILE instead"
	notReviewed    = "is not available in the sandbox"
)

var allowedCommands = setOf(",", `, help, options, __complete, completion, version, plugin, plugin list, alpha,
	api-resources, api-versions, explain, cluster-info, cluster-info dump, top, top node, top pod,
	get, describe, events, wait, diff, kustomize,
	apply, apply set-last-applied, apply view-last-applied, patch, replace, delete, label, annotate,
	run, expose, scale, autoscale, cordon, uncordon, drain, taint,
	create, create clusterrole, create clusterrolebinding, create configmap, create cronjob, create deployment,
	create ingress, create job, create namespace, create poddisruptionbudget, create priorityclass, create quota,
	create role, create rolebinding, create secret, create secret docker-registry, create secret generic,
	create secret tls, create service, create service clusterip, create service externalname,
	create service loadbalancer, create service nodeport, create serviceaccount, create token,
	set, set env, set image, set resources, set selector, set serviceaccount, set subject,
	rollout, rollout history, rollout pause, rollout restart, rollout resume, rollout status, rollout undo,
	certificate, certificate approve, certificate deny, auth, auth can-i, auth reconcile, auth whoami,
	config, config current-context, config delete-cluster, config delete-context, config delete-user,
	config get-clusters, config get-contexts, config get-users, config rename-context, config set,
	config set-cluster, config set-context, config set-credentials, config unset, config use-context, config view`)

var refusedCommands = map[string]string{
	"logs": needsContainer, "exec": needsContainer, "attach": needsContainer, "cp": needsContainer,
	"debug": needsContainer, "port-forward": needsContainer,
	"edit": needsEditor, "apply edit-last-applied": needsEditor,
	"proxy": "is not available in the sandbox: it would open a port. Call the API with 'kubectl get --raw /api' instead",
}

// plainFlags only shape requests and output.
var plainFlags = setOf(" ", `help v namespace context cluster user token as as-group as-uid as-user-extra
	request-timeout match-server-version warnings-as-errors disable-compression insecure-skip-tls-verify
	aggregation-rule all all-namespaces allow-missing-template-keys annotation annotations api-group api-version
	append-hash audience bound-object-kind bound-object-name bound-object-uid cached cascade categories chunk-size
	class client cluster-ip clusterip clusterrole command concurrency containers cpu cpu-percent create-annotation
	current current-replicas default-backend delete-emptydir-data description detach-keys disable-eviction
	docker-email docker-password docker-server docker-username dry-run duration embed-certs env expose external-ip
	external-name field-manager field-selector flatten for force force-conflicts from from-literal global-default
	grace-period group hard ignore-daemonsets ignore-not-found image image-pull-policy interactive keys
	label-columns labels leave-stdin-open limits list load-balancer-ip local max max-depth max-unavailable memory
	merge min min-available minify name name-only namespaced namespaces no-headers node-port non-resource-url now
	openapi-patch output-watch-events override-type overrides overwrite patch pod-running-timeout pod-selector port
	preemption-policy prefix privileged protocol prune prune-allowlist quiet raw record recursive
	remove-extra-permissions remove-extra-subjects replicas requests resolve resource resource-name
	resource-version restart revision rm role rule save-config schedule scopes selector server-print server-side
	serviceaccount session-affinity set-raw-bytes show-capacity show-events show-kind show-labels
	show-managed-fields show-secrets show-swap skip-wait-for-delete-timeout sort-by subresource sum target-port
	tcp timeout to-revision type types use-protocol-buffers validate value verb verbs wait watch watch-only
	windows-line-endings`)

// A flagRule says how a flag is let through. The zero value lets it through as it is.
type flagRule struct {
	refusal  string
	localize func(k *invocation, cmd *cobra.Command, value string) (string, error)
}

// flagRules are for the flags that are not plain. A key that starts with a command wins.
var flagRules = map[string]flagRule{
	"filename":      {localize: localizeManifest},
	"kustomize":     {localize: localizeKustomization},
	"from-file":     {localize: localizeKeyedFile},
	"from-env-file": {localize: localizeFile},
	"patch-file":    {localize: localizeFile},
	"output":        {localize: localizeOutput},
	"template":      {localize: localizeTemplate},
	"kubeconfig":    {}, // connect reads it from the workspace

	"create secret tls --cert": {localize: localizeFile},
	"create secret tls --key":  {localize: localizeFile},

	"server": {refusal: ownClusterOnly}, "proxy-url": {refusal: ownClusterOnly}, "tls-server-name": {refusal: ownClusterOnly},
	"certificate-authority": {refusal: ownClusterOnly}, "client-certificate": {refusal: ownClusterOnly},
	"client-key": {refusal: ownClusterOnly}, "username": {refusal: ownClusterOnly}, "password": {refusal: ownClusterOnly},
	"cache-dir": {refusal: usesHost}, "profile": {refusal: usesHost}, "profile-output": {refusal: usesHost},
	"log-flush-frequency": {refusal: usesHost}, "vmodule": {refusal: usesHost},
	"edit": {refusal: needsEditor}, "output-directory": {refusal: useRedirection},
	"run --attach": {refusal: needsContainer}, "run --stdin": {refusal: needsContainer}, "run --tty": {refusal: needsContainer},

	// These only write text into the student's kubeconfig, of which connect takes very little.
	"config set-cluster --server": {}, "config set-cluster --proxy-url": {}, "config set-cluster --tls-server-name": {},
	"config set-credentials --username": {}, "config set-credentials --password": {},
	"auth-provider": {}, "auth-provider-arg": {}, "exec-api-version": {}, "exec-arg": {}, "exec-command": {},
	"exec-env": {}, "exec-interactive-mode": {}, "exec-provide-cluster-info": {},
	"config set-cluster --certificate-authority":  {localize: localizeFile},
	"config set-credentials --client-certificate": {localize: localizeFile},
	"config set-credentials --client-key":         {localize: localizeFile},

	"kustomize --output": {refusal: useRedirection}, "kustomize --reorder": {}, "kustomize --enable-managedby-label": {},
	"kustomize --env": {refusal: usesHost}, "load-restrictor": {refusal: usesHost}, "enable-alpha-plugins": {refusal: usesHost},
	"as-current-user": {refusal: usesHost}, "mount": {refusal: usesHost}, "network": {refusal: usesHost},
	"network-name": {refusal: usesHost}, "enable-helm": {refusal: usesHost}, "helm-command": {refusal: usesHost},
	"helm-api-versions": {refusal: usesHost}, "helm-debug": {refusal: usesHost}, "helm-kube-version": {refusal: usesHost},
}

func setOf(separator, names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.SplitSeq(strings.Join(strings.Fields(names), " "), separator) {
		set[strings.TrimSpace(name)] = true
	}
	return set
}

// commandName is a command's path without "kubectl".
func commandName(cmd *cobra.Command) string {
	_, name, _ := strings.Cut(cmd.CommandPath(), " ")
	return name
}

func commandRefusal(name string) string {
	if refusal, ok := refusedCommands[name]; ok || allowedCommands[name] {
		return refusal
	}
	return notReviewed
}

func ruleFor(command, flag string) flagRule {
	if rule, ok := flagRules[command+" --"+flag]; ok {
		return rule
	}
	if rule, ok := flagRules[flag]; ok || plainFlags[flag] {
		return rule
	}
	return flagRule{refusal: notReviewed}
}

// Unreviewed lists the commands and flags of kubectl that the allow-list does not name,
// and any command that would run without passing the guard. It should be empty.
func Unreviewed() []string {
	streams := genericiooptions.IOStreams{In: strings.NewReader(""), Out: io.Discard, ErrOut: io.Discard}
	var found []string
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		name := commandName(cmd)
		if strings.HasPrefix(name, "kuberc") {
			return // a worker turns this feature off
		}
		refusal := commandRefusal(name)
		if refusal == notReviewed || cmd.HasParent() && (cmd.PersistentPreRun != nil || cmd.PersistentPreRunE != nil || cmd.DisableFlagParsing) {
			found = append(found, cmd.CommandPath())
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if refusal == "" && flag.Name != "kuberc" && ruleFor(name, flag.Name).refusal == notReviewed {
				found = append(found, fmt.Sprintf("%s --%s", cmd.CommandPath(), flag.Name))
			}
		})
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(newKubectl([]string{"kubectl"}, newConfigFlags(streams), streams))
	return found
}
