# What admission adds to a pod from its ServiceAccount, PriorityClass and RuntimeClass.
$ kubectl run web --image=nginx:1.27 --overrides='{"spec":{"serviceAccountName":"absent"}}'
  Error from server (Forbidden): pods "web" is forbidden: error looking up service account default/absent: serviceaccount "absent" not found
[1]
$ kubectl create -f - <<EOF
> apiVersion: v1
> kind: ServiceAccount
> metadata: {name: quiet}
> automountServiceAccountToken: false
> imagePullSecrets: [{name: registry}]
> ---
> apiVersion: node.k8s.io/v1
> kind: RuntimeClass
> metadata: {name: sandboxed}
> handler: runsc
> overhead: {podFixed: {cpu: 250m}}
> scheduling: {nodeSelector: {disktype: ssd}, tolerations: [{key: sandboxed, operator: Exists}]}
> EOF
> echo 'kubectl run web --image=nginx:1.27 --dry-run=server --overrides="{\"spec\":$1}" -o jsonpath="$2"' > try
  serviceaccount/quiet created
  runtimeclass.node.k8s.io/sandboxed created
$ sh try '{"serviceAccountName":"quiet"}' '{.spec.imagePullSecrets} [{.spec.volumes}]'
  [{"name":"registry"}] []
$ sh try '{"serviceAccountName":"quiet","automountServiceAccountToken":true}' '{.spec.volumes}'
  [{"name":"kube-api-access-<random>","projected":{"defaultMode":420,"sources":[{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}},{"configMap":{"items":[{"key":"ca.crt","path":"ca.crt"}],"name":"kube-root-ca.crt"}},{"downwardAPI":{"items":[{"fieldRef":{"apiVersion":"v1","fieldPath":"metadata.namespace"},"path":"namespace"}]}}]}}]
~ sh try '{"runtimeClassName":"sandboxed"}' '{.spec.overhead} {.spec.nodeSelector} {.spec.tolerations[*].key}'
  {"cpu":"250m"} {"disktype":"ssd"} node.kubernetes.io/not-ready node.kubernetes.io/unreachable sandboxed
$ sh try '{"runtimeClassName":"absent"}' '{.kind}'
  Error from server (Forbidden): pods "web" is forbidden: pod rejected: RuntimeClass "absent" not found
[1]
$ sh try '{"runtimeClassName":"sandboxed","nodeSelector":{"disktype":"hdd"}}' '{.kind}'
  Error from server (Forbidden): pods "web" is forbidden: conflict: runtimeClass.scheduling.nodeSelector[disktype] = ssd; pod.spec.nodeSelector[disktype] = hdd
[1]
$ sh try '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists"}]}' '{.spec.tolerations}'
  [{"key":"node.kubernetes.io/not-ready","operator":"Exists"},{"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":300}]
$ sh try '{"priorityClassName":"absent"}' '{.kind}'
  Error from server (Forbidden): pods "web" is forbidden: no PriorityClass with name absent was found
[1]
$ sh try '{"priority":5}' '{.kind}'
  Error from server (Forbidden): pods "web" is forbidden: the integer value of priority (5) must not be provided in pod spec; priority admission controller computed 0 from the given PriorityClass name
[1]
$ kubectl create priorityclass usual --value=50 --global-default
  priorityclass.scheduling.k8s.io/usual created
~ sh try '{}' '{.spec.priorityClassName} {.spec.priority}'
  usual 50
$ kubectl create priorityclass rival --value=60 --global-default
  error: failed to create priorityclass: priorityclasses.scheduling.k8s.io "rival" is forbidden: PriorityClass usual is already marked as default. Only one default can exist
[1]
$ kubectl create priorityclass system-mine --value=1
> kubectl delete priorityclass system-node-critical
  error: failed to create priorityclass: PriorityClass.scheduling.k8s.io "system-mine" is invalid: metadata.name: Forbidden: priority class names with 'system-' prefix are reserved for system use only. error: system-mine is not a known system priority class
  Error from server (Forbidden): priorityclasses.scheduling.k8s.io "system-node-critical" is forbidden: this is a system priority class and cannot be deleted
[1]
