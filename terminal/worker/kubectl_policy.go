package worker

const (
	needsEditor = "is not available in the sandbox: use 'kubectl edit', or edit a file and apply it"
	editsYAML   = "is not available in the sandbox, whose kubectl edit only edits YAML and sends the patch"
)

var kubectlPolicy = (&policy{
	allowed: setOf(",", `, help, options, __complete, completion, version, plugin, plugin list, alpha,
		api-resources, api-versions, explain, cluster-info, cluster-info dump, top, top node, top pod,
		get, describe, events, wait, diff, kustomize, edit, logs, exec, attach, debug, port-forward,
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
		config set-cluster, config set-context, config set-credentials, config unset, config use-context, config view`),
	refused: map[string]string{
		"apply edit-last-applied": needsEditor,
		"kuberc":                  usesHost,
		"cp":                      "is not available in the sandbox: its containers have no tar. Use 'kubectl exec POD -- cat FILE > FILE', or 'kubectl exec -i POD -- tee FILE < FILE'",
		"proxy":                   "is not available in the sandbox: it would open a port. Call the API with 'kubectl get --raw /api' instead",
	},
	plain: setOf(" ", `help v namespace context cluster user token as as-group as-uid as-user-extra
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
		windows-line-endings
		all-containers all-pods container follow ignore-errors insecure-skip-tls-verify-backend limit-bytes max-log-requests
		previous since since-time tail timestamps attach stdin tty address arguments-only copy-to keep-annotations
		keep-init-containers keep-labels keep-liveness keep-readiness keep-startup replace same-node set-image
		share-processes target`),
	rules: map[string]flagRule{
		"filename":      {localize: localizeManifest},
		"kustomize":     {localize: localizeKustomization},
		"from-file":     {localize: localizeKeyedFile},
		"from-env-file": {localize: localizeFile},
		"patch-file":    {localize: localizeFile},
		"output":        {localize: localizeOutput},
		"template":      {localize: localizeTemplate},
		"kubeconfig":    {}, // safeKubeconfig reads it from the workspace

		"create secret tls --cert": {localize: localizeFile},
		"create secret tls --key":  {localize: localizeFile},
		"debug --custom":           {localize: localizeFile},
		"debug --profile":          {},

		// These only write text into the student's kubeconfig, of which safeKubeconfig takes very little.
		"config set-cluster --server": {}, "config set-cluster --proxy-url": {}, "config set-cluster --tls-server-name": {},
		"config set-credentials --username": {}, "config set-credentials --password": {},
		"auth-provider": {}, "auth-provider-arg": {}, "exec-api-version": {}, "exec-arg": {}, "exec-command": {},
		"exec-env": {}, "exec-interactive-mode": {}, "exec-provide-cluster-info": {},
		"config set-cluster --certificate-authority":  {localize: localizeFile},
		"config set-credentials --client-certificate": {localize: localizeFile},
		"config set-credentials --client-key":         {localize: localizeFile},

		"kustomize --output": {refusal: useRedirection}, "kustomize --env": {refusal: usesHost},
		"kustomize --reorder": {}, "kustomize --enable-managedby-label": {},

		// runEdit does not do these.
		"edit --output": {refusal: editsYAML}, "edit --output-patch": {refusal: editsYAML},
		"edit --save-config": {refusal: editsYAML}, "edit --record": {refusal: editsYAML},
	},
}).
	refusing(ownClusterOnly, "server proxy-url tls-server-name certificate-authority client-certificate client-key username password").
	refusing(needsEditor, "edit").
	refusing(useRedirection, "output-directory").
	refusing(usesHost, `cache-dir kuberc profile profile-output log-flush-frequency vmodule load-restrictor enable-alpha-plugins
		as-current-user mount network network-name enable-helm helm-command helm-api-versions helm-debug helm-kube-version`)
