# Several owners, owners in the wrong place, and dependents that do not block.
$ cat > helpers.sh <<'EOF'
> ref() { kubectl get $1 -o jsonpath='{"{"}"apiVersion":"{.apiVersion}","kind":"{.kind}","name":"{.metadata.name}","uid":"{.metadata.uid}"'; echo "$2}"; }
> own() { kubectl patch $1 --type=merge -p "{\"metadata\":{\"ownerReferences\":[$2]}}"; }
> show() { kubectl get secrets -o 'custom-columns=NAME:.metadata.name,OWNERS:.metadata.ownerReferences[*].name,FINALIZERS:.metadata.finalizers'; }
> EOF
> for name in mother father child; do kubectl create secret generic $name; done
  secret/mother created
  secret/father created
  secret/child created
$ . ./helpers.sh; own secret/child "$(ref secret/mother ',"controller":true'),$(ref secret/father ',"controller":true')" 2>&1 | sed 's/Invalid value: .*: Only/Only/'
  The Secret "child" is invalid: metadata.ownerReferences: Only one reference can have Controller set to true. Found "true" in references for Secret/mother and Secret/father
$ . ./helpers.sh; own secret/child "$(ref secret/mother),$(ref secret/father)"
> kubectl delete secret mother
  secret/child patched
  secret "mother" deleted from default namespace
~ . ./helpers.sh; show
  NAME  OWNERS  FINALIZERS
  child  father  <none>
  father  <none>  <none>

# An owner is its UID: a new object of the same name is not it.
$ kubectl delete secret father
> kubectl create secret generic father
  secret "father" deleted from default namespace
  secret/father created
~ . ./helpers.sh; show
  NAME  OWNERS  FINALIZERS
  father  <none>  <none>

# An owner in another namespace counts as absent. A cluster-scoped one may own anything.
$ . ./helpers.sh; kubectl create namespace other
> kubectl create secret generic abroad -n other
> kubectl create secret generic granted
> kubectl create clusterrole grantor --verb=get --resource=pods
> own secret/granted "$(ref clusterrole/grantor)"
> own 'secret/abroad -n other' "$(ref secret/father)"
  namespace/other created
  secret/abroad created
  secret/granted created
  clusterrole.rbac.authorization.k8s.io/grantor created
  secret/granted patched
  secret/abroad patched
~ kubectl get secrets -n other
  No resources found in other namespace.
~ . ./helpers.sh; show
  NAME  OWNERS  FINALIZERS
  father  <none>  <none>
  granted  grantor  <none>
$ kubectl delete clusterrole grantor
  clusterrole.rbac.authorization.k8s.io "grantor" deleted
~ . ./helpers.sh; show
  NAME  OWNERS  FINALIZERS
  father  <none>  <none>

# Foreground deletion waits only for dependents with blockOwnerDeletion.
$ . ./helpers.sh; for name in blocking easy; do
>   kubectl create secret generic $name
>   kubectl patch secret $name -p '{"metadata":{"finalizers":["example.com/hold"]}}'
> done
> own secret/blocking "$(ref secret/father ',"blockOwnerDeletion":true')"
> own secret/easy "$(ref secret/father)"
> sleep 1
> kubectl delete secret father --cascade=foreground --wait=false
  secret/blocking created
  secret/blocking patched
  secret/easy created
  secret/easy patched
  secret/blocking patched
  secret/easy patched
  secret "father" deleted from default namespace
~ kubectl get secrets -o custom-columns=NAME:.metadata.name,DELETED:.metadata.deletionTimestamp,FINALIZERS:.metadata.finalizers
  NAME  DELETED  FINALIZERS
  blocking  <time>  [example.com/hold]
  easy  <time>  [example.com/hold]
  father  <time>  [foregroundDeletion]
$ kubectl patch secret blocking --type=merge -p '{"metadata":{"finalizers":null}}'
  secret/blocking patched
~ . ./helpers.sh; show
  NAME  OWNERS  FINALIZERS
  easy  father  [example.com/hold]

# An owner of a kind that the server does not know cannot be looked up, so its dependent stays.
$ . ./helpers.sh; kubectl create secret generic mystery
> own secret/mystery '{"apiVersion":"example.com/v1","kind":"Ghost","name":"ghost","uid":"11111111-1111-1111-1111-111111111111"}'
> sleep 2; show
  secret/mystery created
  secret/mystery patched
  NAME  OWNERS  FINALIZERS
  easy  father  [example.com/hold]
  mystery  ghost  <none>
