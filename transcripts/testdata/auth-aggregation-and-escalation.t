# Aggregated roles, and the verbs that lift the rule against granting more than one holds.
$ kubectl create clusterrole monitoring --aggregation-rule=example.com/monitoring=true
> kubectl create clusterrole see-pods --verb=get,list --resource=pods
> kubectl create clusterrole see-nodes --verb=get --resource=nodes
> kubectl label clusterrole see-pods see-nodes example.com/monitoring=true
  clusterrole.rbac.authorization.k8s.io/monitoring created
  clusterrole.rbac.authorization.k8s.io/see-pods created
  clusterrole.rbac.authorization.k8s.io/see-nodes created
  clusterrole.rbac.authorization.k8s.io/see-pods labeled
  clusterrole.rbac.authorization.k8s.io/see-nodes labeled
~ kubectl get clusterrole monitoring -o jsonpath='{.rules}'
  [{"apiGroups":[""],"resources":["nodes"],"verbs":["get"]},{"apiGroups":[""],"resources":["pods"],"verbs":["get","list"]}]
$ kubectl label clusterrole see-pods example.com/monitoring-
  clusterrole.rbac.authorization.k8s.io/see-pods unlabeled
~ kubectl get clusterrole monitoring --show-managed-fields -o jsonpath='{.rules}{range .metadata.managedFields[*]}{"\n"}{.manager} {.operation}{end}'
  [{"apiGroups":[""],"resources":["nodes"],"verbs":["get"]}]
  clusterrole-aggregation-controller Apply
  kubectl-create Update

# What is added to view reaches edit and admin.
$ kubectl create rolebinding ann-admin --clusterrole=admin --user=ann
> kubectl label clusterrole see-nodes rbac.authorization.k8s.io/aggregate-to-view=true
  rolebinding.rbac.authorization.k8s.io/ann-admin created
  clusterrole.rbac.authorization.k8s.io/see-nodes labeled
~ for role in view edit admin; do kubectl get clusterrole $role -o jsonpath='{.rules[*].resources}' | grep -c '"nodes"'; done
  1
  1
  1
$ kubectl auth can-i get nodes --all-namespaces --as=ann
  no
[1]

# A namespace's admin may hand out edit, but not cluster-admin.
$ kubectl create rolebinding bob-edits --clusterrole=edit --user=bob --as=ann
  rolebinding.rbac.authorization.k8s.io/bob-edits created
$ kubectl create rolebinding bob-rules --clusterrole=cluster-admin --user=bob --as=ann
  error: failed to create rolebinding: rolebindings.rbac.authorization.k8s.io "bob-rules" is forbidden: user "ann" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held:
  {APIGroups:["*"], Resources:["*"], Verbs:["*"]}
  {NonResourceURLs:["*"], Verbs:["*"]}
[1]
$ kubectl create rolebinding bob-waits --role=absent --user=bob --as=ann
  error: failed to create rolebinding: rolebindings.rbac.authorization.k8s.io "absent" not found
[1]
$ kubectl create role binder --verb=bind --resource=clusterroles --resource-name=cluster-admin
> kubectl create rolebinding ann-binds --role=binder --user=ann
  role.rbac.authorization.k8s.io/binder created
  rolebinding.rbac.authorization.k8s.io/ann-binds created
~ kubectl create rolebinding bob-rules --clusterrole=cluster-admin --user=bob --as=ann --dry-run=server
  rolebinding.rbac.authorization.k8s.io/bob-rules created (server dry run)
$ kubectl create role quotas --verb=delete --resource=resourcequotas --as=ann
  Error from server (Forbidden): roles.rbac.authorization.k8s.io "quotas" is forbidden: user "ann" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held:
  {APIGroups:[""], Resources:["resourcequotas"], Verbs:["delete"]}
[1]
$ kubectl create role escalator --verb=escalate --resource=roles
> kubectl create rolebinding ann-escalates --role=escalator --user=ann
  role.rbac.authorization.k8s.io/escalator created
  rolebinding.rbac.authorization.k8s.io/ann-escalates created
~ kubectl create role quotas --verb=delete --resource=resourcequotas --as=ann --dry-run=server
  role.rbac.authorization.k8s.io/quotas created (server dry run)
