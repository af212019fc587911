# A MutatingAdmissionPolicy changes objects by apply configuration or by JSON patch.
$ kubectl apply -f - <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicy
> metadata: {name: sidecar}
> spec:
>   reinvocationPolicy: IfNeeded
>   matchConstraints:
>     resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
>   matchConditions:
>   - {name: wanted, expression: "object.metadata.?labels.mesh.orValue('') == 'on'"}
>   variables:
>   - {name: image, expression: "'redis:7'"}
>   mutations:
>   - patchType: ApplyConfiguration
>     applyConfiguration:
>       expression: >
>         Object{spec: Object.spec{initContainers: [
>           Object.spec.initContainers{name: "proxy", image: variables.image, restartPolicy: "Always"}]}}
>   - patchType: JSONPatch
>     jsonPatch:
>       expression: >
>         [JSONPatch{op: "add", path: "/metadata/labels/" + jsonpatch.escapeKey("example.com/by"), value: request.operation}]
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicyBinding
> metadata: {name: sidecar}
> spec: {policyName: sidecar}
> EOF
  mutatingadmissionpolicy.admissionregistration.k8s.io/sidecar created
  mutatingadmissionpolicybinding.admissionregistration.k8s.io/sidecar created
$ kubectl get mutatingadmissionpolicies,mutatingadmissionpolicybindings
  NAME  MUTATIONS  PARAMKIND  AGE
  mutatingadmissionpolicy.admissionregistration.k8s.io/sidecar  2  <unset>  <age>

  NAME  POLICYNAME  PARAMREF  AGE
  mutatingadmissionpolicybinding.admissionregistration.k8s.io/sidecar  sidecar  <unset>  <age>
$ kubectl get mutatingadmissionpolicy sidecar -o jsonpath='{.spec.failurePolicy} {.spec.matchConstraints}'
  Fail {"matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},"resourceRules":[{"apiGroups":[""],"apiVersions":["v1"],"operations":["CREATE"],"resources":["pods"],"scope":"*"}]}

# What the policy adds is defaulted, and gets the ServiceAccount's token when admission runs again.
~ kubectl run web --image=nginx:1.27 --labels=mesh=on --dry-run=server -o jsonpath='{.metadata.labels}{"\n"}{.spec.initContainers}'
  {"example.com/by":"CREATE","mesh":"on"}
  [{"image":"redis:7","imagePullPolicy":"IfNotPresent","name":"proxy","resources":{},"restartPolicy":"Always","terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","volumeMounts":[{"mountPath":"/var/run/secrets/kubernetes.io/serviceaccount","name":"kube-api-access-<random>","readOnly":true}]}]
$ kubectl run plain --image=nginx:1.27 --dry-run=server -o jsonpath='{.metadata.labels} [{.spec.initContainers}]'
  {"run":"plain"} []

# A controller's pods pass through it too; the template is left alone.
$ kubectl create deployment web --image=nginx:1.27 --dry-run=client -o yaml | sed 's/app: web/mesh: "on"/' | kubectl create -f -
  deployment.apps/web created
~ kubectl get pods
  NAME  READY  STATUS  RESTARTS  AGE
  web-5f67b44dc-<random>  2/2  Running  0  <age>
$ kubectl get deployment web -o jsonpath='[{.spec.template.spec.initContainers}]'
  []

# A mutation that cannot be made fails the request, unless failures are ignored.
$ kubectl patch mutatingadmissionpolicy sidecar --type=json -p '[{"op":"replace","path":"/spec/variables/0/expression","value":"string(object.metadata.labels.proxy)"}]'
  mutatingadmissionpolicy.admissionregistration.k8s.io/sidecar patched
~ kubectl run web --image=nginx:1.27 --labels=mesh=on --dry-run=server
  The pods "web" is invalid: : policy 'sidecar' with binding 'sidecar' denied request: expression 'Object{spec: Object.spec{initContainers: [
    Object.spec.initContainers{name: "proxy", image: variables.image, restartPolicy: "Always"}]}}
  ' resulted in error: composited variable "image" fails to evaluate: no such key: proxy
[1]
$ kubectl patch mutatingadmissionpolicy sidecar --type=merge -p '{"spec":{"failurePolicy":"Ignore"}}'
  mutatingadmissionpolicy.admissionregistration.k8s.io/sidecar patched
~ kubectl run web --image=nginx:1.27 --labels=mesh=on --dry-run=server -o jsonpath='{.metadata.labels} [{.spec.initContainers}]'
  {"example.com/by":"CREATE","mesh":"on"} []
$ kubectl patch mutatingadmissionpolicy sidecar --type=json -p '[{"op":"replace","path":"/spec/matchConstraints/resourceRules/0/operations","value":["DELETE"]}]'
  The MutatingAdmissionPolicy "sidecar" is invalid: spec.matchConstraints.resourceRules.operations: Unsupported value: "DELETE": supported values: "*", "CONNECT", "CREATE", "UPDATE"
[1]
