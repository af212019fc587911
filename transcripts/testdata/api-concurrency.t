# Stale writes, preconditions, and what moves an object's generation.
$ kubectl create configmap settings --from-literal=mode=a
> kubectl get configmap settings -o yaml > stale.yaml
> kubectl patch configmap settings -p '{"data":{"mode":"b"}}'
  configmap/settings created
  configmap/settings patched
$ kubectl replace -f stale.yaml
  Error from server (Conflict): error when replacing "stale.yaml": Operation cannot be fulfilled on configmaps "settings": the object has been modified; please apply your changes to the latest version and try again
[1]
$ kubectl patch configmap settings -p '{"metadata":{"resourceVersion":"1"},"data":{"mode":"c"}}'
  Error from server (Conflict): Operation cannot be fulfilled on configmaps "settings": the object has been modified; please apply your changes to the latest version and try again
[1]
$ grep -v resourceVersion stale.yaml | kubectl replace -f - -o jsonpath='{.data}'
  {"mode":"a"}
$ kubectl create -f stale.yaml
  Error from server (AlreadyExists): error when creating "stale.yaml": configmaps "settings" already exists
[1]
$ kubectl delete configmap settings
> kubectl create configmap settings
> grep -v resourceVersion stale.yaml | kubectl replace -f - 2>&1 | sed 's/StorageError.*Precondition/Precondition/'
  configmap "settings" deleted from default namespace
  configmap/settings created
  Error from server (Conflict): error when replacing "STDIN": Operation cannot be fulfilled on configmaps "settings": Precondition failed: UID in precondition: <uid>, UID in object meta: <uid>
$ echo '{"preconditions":{"uid":"11111111-1111-1111-1111-111111111111"}}' > options.json
> kubectl delete --raw /api/v1/namespaces/default/configmaps/settings -f options.json
  Error from server (Conflict): Operation cannot be fulfilled on ConfigMap "settings": the UID in the precondition (<uid>) does not match the UID in record (<uid>). The object might have been deleted and then recreated
[1]
$ echo '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"other"}}' > other.json
> kubectl replace --raw /api/v1/namespaces/default/configmaps/settings -f other.json
> kubectl replace --raw /api/v1/namespaces/default/configmaps/other -f other.json
> kubectl create --raw /api/v1/namespaces/default/secrets -f other.json
  Error from server (BadRequest): the name of the object (other) does not match the name on the URL (settings)
  Error from server (NotFound): configmaps "other" not found
  Error from server (BadRequest): ConfigMap in version "v1" cannot be handled as a Secret: converting (v1.ConfigMap) to (core.Secret): unknown conversion
[1]

# A Deployment's generation counts its spec and its annotations, but not its labels or status.
$ kubectl create deployment web --image=nginx:1.27 --replicas=0
  deployment.apps/web created
~ kubectl get deployment web -o jsonpath='{.metadata.generation} {.status.observedGeneration} {.metadata.annotations}'
  1 1 {"deployment.kubernetes.io/revision":"1"}
$ kubectl label deployment web team=a -o jsonpath='{.metadata.generation}{"\n"}'
> kubectl annotate deployment web note=b -o jsonpath='{.metadata.generation}{"\n"}'
> kubectl patch deployment web -p '{"spec":{"minReadySeconds":1}}' -o jsonpath='{.metadata.generation}{"\n"}'
> kubectl patch deployment web -p '{"metadata":{"generation":9},"status":{"replicas":7}}' -o jsonpath='{.metadata.generation} [{.status.replicas}]'
  1
  2
  3
  3 []
$ kubectl scale deployment web --current-replicas=2 --replicas=3
  error: Expected replicas to be 2, was 0
[1]
$ kubectl get deployment web --subresource=scale -o yaml
  apiVersion: autoscaling/v1
  kind: Scale
  metadata:
    creationTimestamp: "<time>"
    name: web
    namespace: default
    resourceVersion: "<version>"
    uid: <uid>
  spec: {}
  status:
    replicas: 0
    selector: app=web
$ kubectl patch deployment web -p '{"metadata":{"uid":"11111111-1111-1111-1111-111111111111"}}'
  The Deployment "web" is invalid: metadata.uid: Invalid value: "<uid>": field is immutable
[1]
