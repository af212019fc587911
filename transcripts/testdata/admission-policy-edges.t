# Policies with parameters, variables, conditions and mutations.
$ kubectl apply -f - <<EOF
> apiVersion: apiextensions.k8s.io/v1
> kind: CustomResourceDefinition
> metadata: {name: rules.example.com}
> spec:
>   group: example.com
>   scope: Namespaced
>   names: {plural: rules, kind: Rule}
>   versions:
>   - name: v1
>     served: true
>     storage: true
>     schema:
>       openAPIV3Schema:
>         type: object
>         properties:
>           spec:
>             type: object
>             properties:
>               max: {type: integer}
>               tier: {type: string}
>               items: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {type: object, required: [name], properties: {name: {type: string}}}}
> EOF
  customresourcedefinition.apiextensions.k8s.io/rules.example.com created
~ kubectl get rules
  No resources found in default namespace.
$ kubectl apply -f - <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicy
> metadata: {name: sized}
> spec:
>   paramKind: {apiVersion: v1, kind: ConfigMap}
>   matchConstraints:
>     resourceRules:
>     - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [deployments, deployments/scale]}
>   matchConditions: [{name: not-free, expression: "request.name != 'free'"}]
>   variables: [{name: max, expression: int(params.data.max)}]
>   validations:
>   - expression: object == null || object.spec.replicas <= variables.max
>     messageExpression: "'max ' + string(variables.max) + ' in ' + namespaceObject.metadata.name + ' by ' + params.kind"
>   - expression: request.operation != 'DELETE' || authorizer.group('').resource('nodes').check('delete').allowed() && oldObject.metadata.name != 'keep'
>     reason: Forbidden
>   auditAnnotations: [{key: who, valueExpression: "string(request.userInfo.username)"}]
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicyBinding
> metadata: {name: sized}
> spec:
>   policyName: sized
>   validationActions: [Deny, Audit]
>   paramRef: {name: size, parameterNotFoundAction: Deny}
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicy
> metadata: {name: typo}
> spec:
>   paramKind: {apiVersion: example.com/v1, kind: Rule}
>   matchConstraints:
>     resourceRules:
>     - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets, podtemplates]}
>   validations:
>   - expression: object.typo == 'x'
>   - expression: params.spec.max == 'x'
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicyBinding
> metadata: {name: typo}
> spec:
>   policyName: typo
>   validationActions: [Deny]
>   paramRef: {selector: {}, parameterNotFoundAction: Allow}
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicy
> metadata: {name: unknown}
> spec:
>   paramKind: {apiVersion: nope.io/v1, kind: Nope}
>   matchConstraints:
>     resourceRules:
>     - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}
>   validations:
>   - expression: "true"
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingAdmissionPolicyBinding
> metadata: {name: unknown}
> spec:
>   policyName: unknown
>   validationActions: [Warn]
> EOF
  validatingadmissionpolicy.admissionregistration.k8s.io/sized created
  validatingadmissionpolicybinding.admissionregistration.k8s.io/sized created
  validatingadmissionpolicy.admissionregistration.k8s.io/typo created
  validatingadmissionpolicybinding.admissionregistration.k8s.io/typo created
  validatingadmissionpolicy.admissionregistration.k8s.io/unknown created
  validatingadmissionpolicybinding.admissionregistration.k8s.io/unknown created
~ kubectl create deployment big --image=nginx:1.27 --replicas=3 --dry-run=server
  error: failed to create deployment: deployments.apps "big" is forbidden: ValidatingAdmissionPolicy 'sized' with binding 'sized' denied request: failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction
[1]
$ kubectl create deployment free --image=nginx:1.27 --replicas=3 --dry-run=server
  error: failed to create deployment: deployments.apps "free" is forbidden: ValidatingAdmissionPolicy 'sized' with binding 'sized' denied request: failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction
[1]
$ kubectl create configmap size --from-literal=max=2
  configmap/size created
~ kubectl create deployment big --image=nginx:1.27 --replicas=3 --dry-run=server
  error: failed to create deployment: deployments.apps "big" is forbidden: ValidatingAdmissionPolicy 'sized' with binding 'sized' denied request: max 2 in default by ConfigMap
[1]
$ kubectl create deployment free --image=nginx:1.27 --replicas=3 --dry-run=server
  deployment.apps/free created (server dry run)
$ kubectl create deployment keep --image=nginx:1.27
  deployment.apps/keep created
$ kubectl scale deployment keep --replicas=3
  The deployments "keep" is invalid: : ValidatingAdmissionPolicy 'sized' with binding 'sized' denied request: max 2 in default by ConfigMap
[1]
$ kubectl delete deployment keep
  Error from server (Forbidden): deployments.apps "keep" is forbidden: ValidatingAdmissionPolicy 'sized' with binding 'sized' denied request: failed expression: request.operation != 'DELETE' || authorizer.group('').resource('nodes').check('delete').allowed() && oldObject.metadata.name != 'keep'
[1]
$ kubectl create service clusterip s --tcp=80
  error: failed to create ClusterIP service: services "s" is forbidden: ValidatingAdmissionPolicy 'unknown' denied request: failed to configure policy: failed to find resource referenced by paramKind: 'nope.io/v1, Kind=Nope'
[1]
~ kubectl get validatingadmissionpolicy typo sized -o jsonpath='{range .items[*]}{.status}{"\n"}{end}'
  {"observedGeneration":1,"typeChecking":{"expressionWarnings":[{"fieldRef":"spec.validations[0].expression","warning":"/v1, Kind=PodTemplate: ERROR: \u003cinput\u003e:1:7: undefined field 'typo'\n | object.typo == 'x'\n | ......^\n\n/v1, Kind=Secret: ERROR: \u003cinput\u003e:1:7: undefined field 'typo'\n | object.typo == 'x'\n | ......^\n"},{"fieldRef":"spec.validations[1].expression","warning":"/v1, Kind=PodTemplate: ERROR: \u003cinput\u003e:1:17: found no matching overload for '_==_' applied to '(int, string)'\n | params.spec.max == 'x'\n | ................^\n\n/v1, Kind=Secret: ERROR: \u003cinput\u003e:1:17: found no matching overload for '_==_' applied to '(int, string)'\n | params.spec.max == 'x'\n | ................^\n"}]}}
  {"observedGeneration":1,"typeChecking":{}}
$ kubectl create secret generic s1
  secret/s1 created
$ kubectl apply -f - <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicy
> metadata: {name: proxy}
> spec:
>   reinvocationPolicy: IfNeeded
>   matchConstraints:
>     resourceRules:
>     - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
>   mutations:
>   - patchType: ApplyConfiguration
>     applyConfiguration:
>       expression: "Object{metadata: Object.metadata{labels: {'team': 'a'}}, spec: Object.spec{containers: [Object.spec.containers{name: 'proxy', image: 'nginx:1.27'}]}}"
>   - patchType: JSONPatch
>     jsonPatch:
>       expression: "object.metadata.name == 'bad' ? [JSONPatch{op: 'remove', path: '/spec/nothing'}] : [JSONPatch{op: 'add', path: '/spec/hostname', value: 'h'}]"
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicyBinding
> metadata: {name: proxy}
> spec: {policyName: proxy}
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicy
> metadata: {name: tier}
> spec:
>   reinvocationPolicy: Never
>   matchConstraints:
>     resourceRules:
>     - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [rules]}
>   mutations:
>   - patchType: ApplyConfiguration
>     applyConfiguration:
>       expression: "Object{spec: Object.spec{tier: 'gold', items: [Object.spec.items{name: 'added'}]}}"
> ---
> apiVersion: admissionregistration.k8s.io/v1
> kind: MutatingAdmissionPolicyBinding
> metadata: {name: tier}
> spec: {policyName: tier}
> EOF
  mutatingadmissionpolicy.admissionregistration.k8s.io/proxy created
  mutatingadmissionpolicybinding.admissionregistration.k8s.io/proxy created
  mutatingadmissionpolicy.admissionregistration.k8s.io/tier created
  mutatingadmissionpolicybinding.admissionregistration.k8s.io/tier created
~ kubectl run p --image=nginx:1.27 --dry-run=server -o yaml
  apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "<time>"
    generation: 1
    labels:
      run: p
      team: a
    name: p
    namespace: default
    uid: <uid>
  spec:
    containers:
    - image: nginx:1.27
      imagePullPolicy: IfNotPresent
      name: p
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-<random>
        readOnly: true
    - image: nginx:1.27
      imagePullPolicy: IfNotPresent
      name: proxy
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-<random>
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: h
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-<random>
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    phase: Pending
    qosClass: BestEffort
$ kubectl run bad --image=nginx:1.27
  The pods "bad" is invalid: : policy 'proxy' with binding 'proxy' denied request: JSON Patch: error in remove for path: '/spec/nothing': Unable to remove nonexistent key: nothing: missing value
[1]
$ echo '{"apiVersion":"example.com/v1","kind":"Rule","metadata":{"name":"r"},"spec":{"max":1,"items":[{"name":"own"}]}}' | kubectl create -f - -o jsonpath='{.spec}'
  {"items":[{"name":"own"},{"name":"added"}],"max":1,"tier":"gold"}
~ kubectl create secret generic s2 --dry-run=server
  error: failed to create secret secrets "s2" is forbidden: ValidatingAdmissionPolicy 'typo' with binding 'typo' denied request: expression 'object.typo == 'x'' resulted in error: no such key: typo
[1]
$ kubectl apply -f - <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingWebhookConfiguration
> metadata: {name: gone}
> webhooks:
> - name: gone.example.com
>   admissionReviewVersions: [v1]
>   sideEffects: None
>   clientConfig: {service: {namespace: default, name: gone}}
>   objectSelector: {matchLabels: {run: hooked}}
>   rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
> - name: cond.example.com
>   admissionReviewVersions: [v1]
>   sideEffects: None
>   timeoutSeconds: 3
>   clientConfig: {service: {namespace: default, name: gone, path: /check, port: 8443}}
>   matchConditions: [{name: c, expression: "object.data.x == 'y'"}]
>   rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
> - name: ca.example.com
>   admissionReviewVersions: [v1]
>   sideEffects: None
>   clientConfig: {caBundle: YWJj, service: {namespace: default, name: gone}}
>   rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [serviceaccounts]}]
> EOF
  validatingwebhookconfiguration.admissionregistration.k8s.io/gone created
~ kubectl run hooked --image=nginx:1.27 --dry-run=server
  Error from server (InternalError): Internal error occurred: failed calling webhook "gone.example.com": failed to call webhook: Post "https://gone.default.svc:443/?timeout=10s": service "gone" not found
[1]
$ kubectl create configmap a
  error: failed to create configmap: configmaps "a" is forbidden: expression 'object.data.x == 'y'' resulted in error: no such key: data
[1]
$ kubectl create configmap a --from-literal=x=y
  error: failed to create configmap: Internal error occurred: failed calling webhook "cond.example.com": failed to call webhook: Post "https://gone.default.svc:8443/check?timeout=3s": service "gone" not found
[1]
$ kubectl create configmap a --from-literal=x=z
  configmap/a created
$ kubectl create serviceaccount a
  error: failed to create serviceaccount: Internal error occurred: failed calling webhook "ca.example.com": could not get REST client: unable to load root certificates: unable to parse bytes as PEM block
[1]
