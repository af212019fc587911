# CEL rules, pruning, the scale subresource, field selectors and server-side apply on a custom resource.
$ kubectl create -f - <<EOF
> apiVersion: apiextensions.k8s.io/v1
> kind: CustomResourceDefinition
> metadata: {name: pools.example.com}
> spec:
>   group: example.com
>   scope: Namespaced
>   names: {plural: pools, kind: Pool}
>   versions:
>   - name: v1
>     served: true
>     storage: true
>     subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
>     selectableFields: [{jsonPath: .spec.engine}]
>     additionalPrinterColumns:
>     - {name: Size, type: integer, jsonPath: .spec.size}
>     - {name: Engine, type: string, jsonPath: .spec.engine, priority: 1}
>     schema:
>       openAPIV3Schema:
>         type: object
>         properties:
>           status: {type: object, properties: {size: {type: integer}}}
>           spec:
>             type: object
>             x-kubernetes-validations: [{rule: self.size <= self.most, message: size may not pass most, fieldPath: .size}]
>             properties:
>               size: {type: integer, default: 1}
>               most: {type: integer, default: 5}
>               engine: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
>               tags: {type: array, items: {type: string}}
>               extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
>               users:
>                 type: array
>                 x-kubernetes-list-type: map
>                 x-kubernetes-list-map-keys: [name]
>                 items: {type: object, required: [name], properties: {name: {type: string}}}
> EOF
> echo 'echo "{apiVersion: example.com/v1, kind: Pool, metadata: {name: $1}, spec: $2}" | sed "1i ---"' > pool
  customresourcedefinition.apiextensions.k8s.io/pools.example.com created
~ kubectl get pools
  No resources found in default namespace.
$ sh pool big '{size: 9}' | kubectl create -f -
  The Pool "big" is invalid: spec.size: Invalid value: size may not pass most
[1]
$ sh pool typed '{size: many, users: [{name: a}, {name: a}]}' | kubectl create -f -
  The Pool "typed" is invalid:
  * spec.size: Invalid value: "string": spec.size in body must be of type integer: "string"
  * .spec.size: Invalid value: 0: .spec.size accessor error: many is of the type string, expected int64
  * spec.users[1]: Duplicate value: {"name":"a"}
  * <nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation
[1]
$ sh pool loose '{engine: redis, colour: red, extra: {any: [thing]}}' | kubectl create --validate=warn -f - -o jsonpath='{.spec}'
  Warning: unknown field "spec.colour"
  {"engine":"redis","extra":{"any":["thing"]},"most":5,"size":1}
$ kubectl patch pool loose --type=merge -p '{"spec":{"engine":"valkey"}}'
  The Pool "loose" is invalid: spec.engine: Invalid value: "valkey": is immutable
[1]
$ kubectl scale pool loose --replicas=4
> kubectl get pool loose --subresource=scale -o jsonpath='{.apiVersion} {.spec} {.status}'
  pool.example.com/loose scaled
  autoscaling/v1 {"replicas":4} {"replicas":0}
$ kubectl scale pool loose --replicas=6
  The Pool "loose" is invalid: spec.size: Invalid value: size may not pass most
[1]

# A list with keys is shared between managers; one without belongs to a single manager.
$ sh pool shared '{engine: postgres, users: [{name: ann}], tags: [a]}' | kubectl apply --server-side --field-manager=ann -f -
> sh pool shared '{users: [{name: bob}]}' | kubectl apply --server-side --field-manager=bob -f - -o jsonpath='{.spec}'
  pool.example.com/shared serverside-applied
  {"engine":"postgres","most":5,"size":1,"tags":["a"],"users":[{"name":"ann"},{"name":"bob"}]}
$ sh pool shared '{users: [{name: bob}], tags: [b]}' | kubectl apply --server-side --field-manager=bob -f - 2>&1 | head -1
  error: Apply failed with 1 conflict: conflict with "ann": .spec.tags
$ kubectl get pool shared -o jsonpath='{range .metadata.managedFields[*]}{.manager} {.fieldsV1}{"\n"}{end}' | sort
  ann {"f:spec":{"f:engine":{},"f:tags":{},"f:users":{"k:{\"name\":\"ann\"}":{".":{},"f:name":{}}}}}
  bob {"f:spec":{"f:users":{"k:{\"name\":\"bob\"}":{".":{},"f:name":{}}}}}
$ kubectl get pools -o wide
> kubectl get pools --field-selector spec.engine=redis
  NAME  SIZE  ENGINE
  loose  4  redis
  shared  1  postgres
  NAME  SIZE
  loose  4
$ kubectl get pools --field-selector spec.size=1
  Error from server (BadRequest): Unable to find "example.com/v1, Resource=pools" that match label selector "", field selector "spec.size=1": field label not supported: spec.size
[1]
$ kubectl patch crd pools.example.com --type=json -p '[{"op":"remove","path":"/spec/versions/0/schema/openAPIV3Schema/properties/status/type"}]'
  The CustomResourceDefinition "pools.example.com" is invalid: spec.validation.openAPIV3Schema.properties[status].type: Required value: must not be empty for specified object fields
[1]
