# Unknown and repeated fields under each kind of validation, and the server's warnings.
$ cat > odd.json <<EOF
> {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "odd", "lables": {}}, "data": {"a": "1", "a": "2"}}
> EOF
> kubectl create --raw '/api/v1/namespaces/default/configmaps?fieldValidation=Strict' -f odd.json
  Error from server (BadRequest): ConfigMap in version "v1" cannot be handled as a ConfigMap: strict decoding error: unknown field "metadata.lables", duplicate field "data.a"
[1]
$ kubectl create --raw '/api/v1/namespaces/default/configmaps?dryRun=All' -f odd.json > reply; grep -o '"data":{[^}]*}' reply
  Warning: unknown field "metadata.lables"
  Warning: duplicate field "data.a"
  "data":{"a":"2"}
$ kubectl create -f odd.json --validate=warn --dry-run=server
  Warning: unknown field "metadata.lables"
  configmap/odd created (server dry run)
$ kubectl create -f odd.json --validate=ignore
  configmap/odd created
$ kubectl patch configmap odd -p '{"colour":"red"}'
  Warning: unknown field "colour"
  configmap/odd patched (no change)
$ kubectl apply --server-side -f odd.json
  Error from server: failed to create typed patch object (default/odd; /v1, Kind=ConfigMap): .metadata.lables: field not declared in schema
[1]
$ kubectl create --raw '/api/v1/namespaces/default/configmaps?dryRun=Some' -f odd.json
  The CreateOptions "" is invalid: dryRun: Unsupported value: ["Some"]: supported values: "All"
[1]
$ echo '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"typed"},"data":{"port":80}}' | kubectl create -f -
  Error from server (BadRequest): error when creating "STDIN": ConfigMap in version "v1" cannot be handled as a ConfigMap: json: cannot unmarshal number into Go struct field ConfigMap.data of type string
[1]
$ kubectl create --dry-run=server -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: dotted.name}
> spec:
>   nodeSelector: {beta.kubernetes.io/os: linux}
>   containers:
>   - name: main
>     image: nginx:1.27
>     env: [{name: A, value: "1"}, {name: A, value: "2"}]
>     resources: {requests: {memory: 100m}}
> EOF
  Warning: metadata.name: this is used in the Pod's hostname, which can result in surprising behavior; a DNS label is recommended: [must not contain dots]
  Warning: spec.nodeSelector[beta.kubernetes.io/os]: deprecated since v1.14; use "kubernetes.io/os" instead
  Warning: spec.containers[0].resources.requests[memory]: fractional byte value "100m" is invalid, must be an integer
  Warning: spec.containers[0].env[1]: hides previous definition of "A", which may be dropped when using apply
  pod/dotted.name created (server dry run)
$ kubectl patch configmap odd -p '{"metadata":{"finalizers":["cleanup"]}}'
  The ConfigMap "odd" is invalid: metadata.finalizers[0]: Invalid value: "cleanup": name is neither a standard finalizer name nor is it fully qualified
[1]

# Most of a pod's spec cannot change.
$ kubectl run web --image=nginx:1.27
> kubectl patch pod web -p '{"spec":{"restartPolicy":"Never"}}' 2>&1 | head -1
  pod/web created
  The Pod "web" is invalid: spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)
$ kubectl patch pod web -p '{"spec":{"activeDeadlineSeconds":90000}}' -o jsonpath='{.metadata.generation}{"\n"}'
> kubectl patch pod web -p '{"spec":{"activeDeadlineSeconds":90001}}'
  2
  The Pod "web" is invalid: spec.activeDeadlineSeconds: Invalid value: 90001: must be less than or equal to previous value
[1]
$ echo '{"apiVersion":"extensions/v1beta1","kind":"Deployment","metadata":{"name":"old"}}' | kubectl apply -f -
  error: resource mapping not found for name: "old" namespace: "" from "STDIN": no matches for kind "Deployment" in version "extensions/v1beta1"
  ensure CRDs are installed first
[1]
$ head -c 1100000 /dev/zero | tr '\0' x > big
> kubectl create configmap big --from-file=big
  error: failed to create configmap: ConfigMap "big" is invalid: []: Too long: may not be more than 1048576 bytes
[1]
