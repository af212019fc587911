# A ValidatingAdmissionPolicy with parameters, the old object, and the namespace.
$ kubectl create configmap limits --from-literal=replicas=2
> kubectl apply -f - <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicy
> metadata: {name: sizes}
> spec:
>   paramKind: {apiVersion: v1, kind: ConfigMap}
>   matchConstraints:
>     resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [deployments]}]
>   variables:
>   - {name: most, expression: "int(params.data.replicas)"}
>   validations:
>   - expression: "object == null || object.spec.replicas <= variables.most"
>     messageExpression: "'at most ' + string(variables.most) + ' replicas in ' + namespaceObject.metadata.name"
>     reason: Forbidden
>   - expression: "request.operation != 'DELETE' || !('keep' in oldObject.metadata.labels)"
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicyBinding
> metadata: {name: sizes}
> spec:
>   policyName: sizes
>   validationActions: [Deny]
>   paramRef: {name: limits, parameterNotFoundAction: Deny}
> EOF
  configmap/limits created
  validatingadmissionpolicy.admissionregistration.k8s.io/sizes created
  validatingadmissionpolicybinding.admissionregistration.k8s.io/sizes created
$ kubectl get validatingadmissionpolicies,validatingadmissionpolicybindings
  NAME  VALIDATIONS  PARAMKIND  AGE
  validatingadmissionpolicy.admissionregistration.k8s.io/sizes  2  v1/ConfigMap  <age>

  NAME  POLICYNAME  PARAMREF  AGE
  validatingadmissionpolicybinding.admissionregistration.k8s.io/sizes  sizes  */limits  <age>
~ kubectl create deployment web --image=nginx:1.27 --replicas=3 --dry-run=server
  error: failed to create deployment: deployments.apps "web" is forbidden: ValidatingAdmissionPolicy 'sizes' with binding 'sizes' denied request: at most 2 replicas in default
[1]
$ kubectl patch configmap limits -p '{"data":{"replicas":"3"}}'
  configmap/limits patched
~ kubectl create deployment web --image=nginx:1.27 --replicas=3 --dry-run=server
  deployment.apps/web created (server dry run)
$ kubectl create deployment web --image=nginx:1.27
> kubectl label deployment web keep=yes
> kubectl delete deployment web
  deployment.apps/web created
  deployment.apps/web labeled
  The deployments "web" is invalid: : ValidatingAdmissionPolicy 'sizes' with binding 'sizes' denied request: failed expression: request.operation != 'DELETE' || !('keep' in oldObject.metadata.labels)
[1]

# A reference without a namespace is looked for in the object's own.
$ kubectl create namespace other
  namespace/other created
~ kubectl create deployment web -n other --image=nginx:1.27 --dry-run=server
  error: failed to create deployment: deployments.apps "web" is forbidden: ValidatingAdmissionPolicy 'sizes' with binding 'sizes' denied request: failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction
[1]
$ kubectl patch validatingadmissionpolicybinding sizes --type=merge -p '{"spec":{"paramRef":{"parameterNotFoundAction":"Allow"}}}'
  validatingadmissionpolicybinding.admissionregistration.k8s.io/sizes patched
~ kubectl create deployment web -n other --image=nginx:1.27 --replicas=9 --dry-run=server
  deployment.apps/web created (server dry run)
$ kubectl patch configmap limits --type=merge -p '{"data":null}'
  configmap/limits patched
~ kubectl create deployment api --image=nginx:1.27 --dry-run=server
  error: failed to create deployment: deployments.apps "api" is forbidden: ValidatingAdmissionPolicy 'sizes' with binding 'sizes' denied request: expression 'object == null || object.spec.replicas <= variables.most' resulted in error: composited variable "most" fails to evaluate: no such key: data
[1]
$ kubectl patch validatingadmissionpolicy sizes --type=json -p '[{"op":"replace","path":"/spec/validations/1/expression","value":"1 + 1"}]'
  The ValidatingAdmissionPolicy "sizes" is invalid: spec.validations[1].expression: Invalid value: "1 + 1": must evaluate to bool but got int
[1]
$ kubectl patch validatingadmissionpolicybinding sizes --type=merge -p '{"spec":{"validationActions":["Deny","Warn"]}}'
  The ValidatingAdmissionPolicyBinding "sizes" is invalid: spec.validationActions: Invalid value: ["Deny","Warn"]: must not contain both Deny and Warn (repeating the same validation failure information in the API response and headers serves no purpose)
[1]
