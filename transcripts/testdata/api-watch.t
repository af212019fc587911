# A watch resumes from a resourceVersion, and one that is too old is told so.
$ kubectl create namespace lab
> kubectl create configmap first -n lab --from-literal=n=1 -o jsonpath='{.metadata.resourceVersion}' > start
  namespace/lab created
$ kubectl create configmap second -n lab --from-literal=n=1
> kubectl label configmap second -n lab tier=front
> kubectl patch configmap second -n lab -p '{"data":{"n":"2"}}'
> kubectl label configmap second -n lab tier-
> kubectl delete configmap second -n lab
  configmap/second created
  configmap/second labeled
  configmap/second patched
  configmap/second unlabeled
  configmap "second" deleted from lab namespace
$ cat > watch <<'EOF'
> kubectl get --raw "/api/v1/namespaces/lab/configmaps?watch=1&timeoutSeconds=1&$1" |
>   sed -E 's/^\{"type":"([A-Z]+)".*"metadata":\{"name":"([^"]*)".*"data":(\{[^}]*\}).*/\1 \2 \3/' | grep -v kube-root-ca
> EOF
> sh watch "resourceVersion=$(cat start)"
  ADDED second {"n":"1"}
  MODIFIED second {"n":"1"}
  MODIFIED second {"n":"2"}
  MODIFIED second {"n":"2"}
  DELETED second {"n":"2"}

# To a watch with a selector, gaining and losing the label look like creation and deletion.
$ sh watch "resourceVersion=$(cat start)&labelSelector=tier%3Dfront"
  ADDED second {"n":"1"}
  MODIFIED second {"n":"2"}
  DELETED second {"n":"2"}

# Without a resourceVersion a watch begins with what exists.
$ sh watch "fieldSelector=metadata.name%3Dfirst"
  ADDED first {"n":"1"}
$ sh watch "sendInitialEvents=true&allowWatchBookmarks=true&resourceVersionMatch=NotOlderThan" | head -2
  ADDED first {"n":"1"}
  {"type":"BOOKMARK","object":{"kind":"ConfigMap","apiVersion":"v1","metadata":{"resourceVersion":"<version>","annotations":{"k8s.io/initial-events-end":"true"}}}}
$ kubectl get --raw '/api/v1/namespaces/lab/configmaps?watch=1&sendInitialEvents=true'
  The ListOptions "" is invalid: resourceVersionMatch: Forbidden: sendInitialEvents requires setting resourceVersionMatch to NotOlderThan
[1]
$ kubectl get --raw '/api/v1/namespaces/lab/configmaps?resourceVersion=soon' 2>&1 | grep -o 'invalid syntax'
  invalid syntax

# A write that changes nothing is no event.
$ kubectl patch configmap first -n lab -p '{"data":{"n":"1"}}'
> test "$(kubectl get configmap first -n lab -o jsonpath='{.metadata.resourceVersion}')" = "$(cat start)" && echo same
  configmap/first patched (no change)
  same
$ kubectl get configmap first -n lab --watch --output-watch-events --request-timeout=2s 2>/dev/null | head -2
  EVENT  NAME  DATA  AGE
  ADDED  first  1  <age>
$ kubectl wait configmap/first -n lab --for=jsonpath='{.data.n}'=1 --timeout=20s
  configmap/first condition met
$ kubectl wait configmap/first -n lab --for=delete --timeout=2s
  error: timed out waiting for the condition on configmaps/first
[1]

# The server keeps no history for a kind from before it was defined.
$ kubectl create -f - <<EOF
> apiVersion: apiextensions.k8s.io/v1
> kind: CustomResourceDefinition
> metadata: {name: notes.example.com}
> spec:
>   group: example.com
>   scope: Cluster
>   names: {plural: notes, kind: Note}
>   versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
> EOF
  customresourcedefinition.apiextensions.k8s.io/notes.example.com created
~ kubectl get --raw '/apis/example.com/v1/notes?watch=1&timeoutSeconds=1&resourceVersion=1' | sed -E 's/\([0-9]+\)/(N)/'
  {"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","message":"too old resource version: 1 (N)","reason":"Expired","code":410}}
