# A webhook whose Service is missing or empty blocks what it matches, unless its failurePolicy is Ignore.
$ cat > hook.yaml <<EOF
> apiVersion: admissionregistration.k8s.io/v1
> kind: ValidatingWebhookConfiguration
> metadata: {name: guard}
> webhooks:
> - name: guard.example.com
>   admissionReviewVersions: [v1]
>   sideEffects: None
>   clientConfig: {service: {namespace: default, name: guard, path: /check}}
>   objectSelector: {matchLabels: {guarded: "yes"}}
>   rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
> EOF
> kubectl create -f hook.yaml -o jsonpath='{.webhooks[0]}'
  {"admissionReviewVersions":["v1"],"clientConfig":{"service":{"name":"guard","namespace":"default","path":"/check","port":443}},"failurePolicy":"Fail","matchPolicy":"Equivalent","name":"guard.example.com","namespaceSelector":{},"objectSelector":{"matchLabels":{"guarded":"yes"}},"rules":[{"apiGroups":[""],"apiVersions":["v1"],"operations":["CREATE"],"resources":["pods"],"scope":"*"}],"sideEffects":"None","timeoutSeconds":10}
$ kubectl get validatingwebhookconfiguration guard
  NAME  WEBHOOKS  AGE
  guard  1  <age>
~ kubectl run web --image=nginx:1.27 --labels=guarded=yes --dry-run=server
  Error from server (InternalError): Internal error occurred: failed calling webhook "guard.example.com": failed to call webhook: Post "https://guard.default.svc:443/check?timeout=10s": service "guard" not found
[1]
$ kubectl run plain --image=nginx:1.27
  pod/plain created

# Validation comes before validating webhooks.
$ kubectl run Bad --image=nginx:1.27 --labels=guarded=yes 2>&1 | head -1 | cut -c1-60
  The Pod "Bad" is invalid:

# The Deployment is accepted, and its ReplicaSet gets the error.
$ kubectl create deployment web --image=nginx:1.27 --dry-run=client -o yaml | sed 's/app: web/guarded: "yes"/' | kubectl create -f -
  deployment.apps/web created
~ kubectl get deployment web -o jsonpath='{range .status.conditions[?(@.type=="ReplicaFailure")]}{.reason}: {.message}{end}'
  FailedCreate: Internal error occurred: failed calling webhook "guard.example.com": failed to call webhook: Post "https://guard.default.svc:443/check?timeout=10s": service "guard" not found
$ kubectl create service clusterip guard --tcp=443
> kubectl run web --image=nginx:1.27 --labels=guarded=yes --dry-run=server 2>&1 | sed 's/\(timeout=10s"\).*/\1/'
  service/guard created
  Error from server (InternalError): Internal error occurred: failed calling webhook "guard.example.com": failed to call webhook: Post "https://guard.default.svc:443/check?timeout=10s"
$ kubectl delete service guard
> kubectl patch validatingwebhookconfiguration guard -p '{"webhooks":[{"name":"guard.example.com","failurePolicy":"Ignore"}]}'
  service "guard" deleted from default namespace
  validatingwebhookconfiguration.admissionregistration.k8s.io/guard patched
~ kubectl get deployment web
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  web  1/1  1  1  <age>

# A mutating webhook comes before validation. A match condition can spare a request.
$ sed 's/Validating/Mutating/; s/guard.example/inject.example/' hook.yaml > inject.yaml
> echo "  matchConditions: [{name: not-spared, expression: \"object.metadata.name != 'spared'\"}]" >> inject.yaml
> kubectl create -f inject.yaml -o jsonpath='{.webhooks[0].reinvocationPolicy}'
  Never
~ kubectl run Bad --image=nginx:1.27 --labels=guarded=yes 2>&1 | head -1
  Error from server (InternalError): Internal error occurred: failed calling webhook "inject.example.com": failed to call webhook: Post "https://guard.default.svc:443/check?timeout=10s": service "guard" not found
$ kubectl run spared --image=nginx:1.27 --labels=guarded=yes
  pod/spared created
$ sed '/sideEffects/d; s/guard.example.com/guard/' hook.yaml | kubectl create --dry-run=server -f -
  The ValidatingWebhookConfiguration "guard" is invalid:
  * webhooks[0].name: Invalid value: "guard": should be a domain with at least three segments separated by dots
  * webhooks[0].sideEffects: Required value: must specify one of None, NoneOnDryRun
[1]
