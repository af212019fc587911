# One CustomResourceDefinition with several versions, names that clash, and deletion.
$ cat > crd.yaml <<EOF
> apiVersion: apiextensions.k8s.io/v1
> kind: CustomResourceDefinition
> metadata: {name: regions.geo.example.com}
> spec:
>   group: geo.example.com
>   scope: Cluster
>   names: {plural: regions, kind: Region, shortNames: [rg], categories: [geo]}
>   versions:
>   - name: v1beta1
>     served: true
>     storage: true
>     deprecated: true
>     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
>   - name: v1
>     served: true
>     storage: false
>     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
> EOF
> sed 's/storage: false/storage: true/' crd.yaml | kubectl create -f - 2>&1 | sed 's/Invalid value: .*: must/must/'
  The CustomResourceDefinition "regions.geo.example.com" is invalid:
  * spec.versions: must have exactly one version marked as storage version
  * status.storedVersions: must have the storage version v1
$ sed 's/name: regions.geo/name: areas.geo/' crd.yaml | kubectl create -f -
  The CustomResourceDefinition "areas.geo.example.com" is invalid: metadata.name: Invalid value: "areas.geo.example.com": must be spec.names.plural+"."+spec.group
[1]
$ kubectl create -f crd.yaml
  customresourcedefinition.apiextensions.k8s.io/regions.geo.example.com created
~ kubectl get crd regions.geo.example.com -o jsonpath='{.spec.conversion} {.spec.names}{range .status.conditions[*]}{"\n"}{.type}={.status} {.reason}: {.message}{end}'
  {"strategy":"None"} {"categories":["geo"],"kind":"Region","listKind":"RegionList","plural":"regions","shortNames":["rg"],"singular":"region"}
  NamesAccepted=True NoConflicts: no conflicts found
  Established=True InitialNamesAccepted: the initial names have been accepted
~ kubectl get --raw /apis/geo.example.com
  {"kind":"APIGroup","apiVersion":"v1","name":"geo.example.com","versions":[{"groupVersion":"geo.example.com/v1","version":"v1"},{"groupVersion":"geo.example.com/v1beta1","version":"v1beta1"}],"preferredVersion":{"groupVersion":"geo.example.com/v1","version":"v1"}}
$ echo '{"apiVersion":"geo.example.com/v1beta1","kind":"Region","metadata":{"name":"north"},"spec":{"size":3}}' | kubectl create -f -
  Warning: geo.example.com/v1beta1 Region is deprecated; use geo.example.com/v1 Region
  region.geo.example.com/north created
$ kubectl get rg north -o yaml
> kubectl get geo
  apiVersion: geo.example.com/v1
  kind: Region
  metadata:
    creationTimestamp: "<time>"
    generation: 1
    name: north
    resourceVersion: "<version>"
    uid: <uid>
  spec:
    size: 3
  NAME  AGE
  north  <age>
$ kubectl patch crd regions.geo.example.com --type=json -o jsonpath='{.status.storedVersions}' -p '[{"op":"replace","path":"/spec/versions/0/storage","value":false},{"op":"replace","path":"/spec/versions/1/storage","value":true},{"op":"replace","path":"/spec/versions/0/served","value":false}]'
  ["v1beta1","v1"]
~ kubectl get --raw /apis/geo.example.com/v1beta1/regions/north
  Error from server (NotFound): the server could not find the requested resource
[1]
$ kubectl patch crd regions.geo.example.com --type=json -p '[{"op":"remove","path":"/spec/versions/0"}]'
  The CustomResourceDefinition "regions.geo.example.com" is invalid: status.storedVersions[0]: Invalid value: "v1beta1": missing from spec.versions; v1beta1 was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in v1beta1 and removes v1beta1 from status.storedVersions
[1]
$ kubectl patch crd regions.geo.example.com --type=merge -p '{"spec":{"scope":"Namespaced"}}'
  The CustomResourceDefinition "regions.geo.example.com" is invalid: spec.scope: Invalid value: "Namespaced": field is immutable
[1]

# A second definition that wants the same kind is stored, but not served.
$ sed 's/regions/areas/; s/shortNames: .rg.,/singular: area, listKind: AreaList,/' crd.yaml | kubectl create -f -
  customresourcedefinition.apiextensions.k8s.io/areas.geo.example.com created
~ kubectl get crd areas.geo.example.com -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}'
  NamesAccepted=False KindConflict: "Region" is already in use
  Established=False NotAccepted: not all names are accepted

# A definition waits for its objects to go.
$ kubectl delete crd areas.geo.example.com
> kubectl patch region north --type=merge -p '{"metadata":{"finalizers":["example.com/hold"]}}'
> kubectl delete crd regions.geo.example.com --wait=false
  customresourcedefinition.apiextensions.k8s.io "areas.geo.example.com" deleted
  region.geo.example.com/north patched
  customresourcedefinition.apiextensions.k8s.io "regions.geo.example.com" deleted
~ kubectl get crd/regions.geo.example.com region/north -o custom-columns=NAME:.metadata.name,DELETED:.metadata.deletionTimestamp,FINALIZERS:.metadata.finalizers
  NAME  DELETED  FINALIZERS
  regions.geo.example.com  <time>  [customresourcecleanup.apiextensions.k8s.io]
  north  <time>  [example.com/hold]
$ echo '{"apiVersion":"geo.example.com/v1","kind":"Region","metadata":{"name":"south"}}' | kubectl create -f -
  Error from server (Forbidden): error when creating "STDIN": regions.geo.example.com "south" is forbidden: create not allowed while custom resource definition is terminating
[1]
$ kubectl patch region north --type=merge -p '{"metadata":{"finalizers":null}}'
  region.geo.example.com/north patched
~ kubectl get crd regions.geo.example.com
  Error from server (NotFound): customresourcedefinitions.apiextensions.k8s.io "regions.geo.example.com" not found
[1]
