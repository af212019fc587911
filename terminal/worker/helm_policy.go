package worker

const needsNetwork = "is not available in the sandbox, which has no network: helm here works on charts in your workspace. Start one with 'helm create NAME'"

var helmPolicy = (&policy{
	allowed: setOf(",", `, help, version, create, lint, package, template, dependency, dependency list,
		show, show all, show chart, show crds, show readme, show values,
		install, upgrade, rollback, uninstall, test, list, history, status,
		get, get all, get hooks, get manifest, get metadata, get notes, get values`),
	refused: map[string]string{
		"repo": needsNetwork, "search": needsNetwork, "pull": needsNetwork, "push": needsNetwork, "registry": needsNetwork,
		"dependency build": needsNetwork, "dependency update": needsNetwork,
		"plugin": usesHost, "env": usesHost, "docs": usesHost, "verify": usesHost, "completion": usesHost,
	},
	plain: setOf(" ", `help namespace kube-context kube-token kube-as-user kube-as-group debug burst-limit qps color colour
		all all-namespaces api-versions app-version atomic cascade cleanup-on-fail create-namespace date deployed description
		devel disable-openapi-validation dry-run failed filter force force-conflicts force-replace generate-name hide-notes
		hide-secret history-max ignore-not-found include-crds install is-upgrade jsonpath keep-history kube-version labels
		logs max max-col-width name-template no-headers no-hooks offset output pending quiet release-name
		render-subchart-notes replace reset-then-reuse-values reset-values reuse-values reverse revision
		rollback-on-failure selector server-side set set-json set-literal set-string short show-only skip-crds
		skip-schema-validation skip-tests strict superseded take-ownership template time-format timeout uninstalled
		uninstalling validate version wait wait-for-jobs`),
	rules: map[string]flagRule{
		"values":      {localize: localizeValues},
		"destination": {localize: localizeFile},
		"kubeconfig":  {}, // safeKubeconfig reads it from the workspace
	},
}).
	refusing(ownClusterOnly, "kube-apiserver kube-ca-file kube-tls-server-name kube-insecure-skip-tls-verify").
	refusing(needsNetwork, `repo username password pass-credentials plain-http ca-file cert-file key-file
		insecure-skip-tls-verify dependency-update enable-dns`).
	refusing(useRedirection, "output-dir").
	refusing(usesHost, `registry-config repository-config repository-cache content-cache starter chart-api-version
		post-renderer post-renderer-args set-file with-subcharts sign verify key keyring passphrase-file
		v vmodule add-dir-header alsologtostderr alsologtostderrthreshold legacy-stderr-threshold-behavior log-backtrace-at log-dir
		log-file log-file-max-size logtostderr one-output skip-headers skip-log-headers stderrthreshold`)
