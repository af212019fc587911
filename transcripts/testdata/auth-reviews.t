# Resource names, subresources, URLs, impersonation, and asking the authorizer directly.
$ kubectl auth can-i --list --as=jane
  Resources  Non-Resource URLs  Resource Names  Verbs
  selfsubjectreviews.authentication.k8s.io  []  []  [create]
  selfsubjectaccessreviews.authorization.k8s.io  []  []  [create]
  selfsubjectrulesreviews.authorization.k8s.io  []  []  [create]
                                                  [/api/*]  []  [get]
                                                  [/api]  []  [get]
                                                  [/apis/*]  []  [get]
                                                  [/apis]  []  [get]
                                                  [/healthz]  []  [get]
                                                  [/healthz]  []  [get]
                                                  [/livez]  []  [get]
                                                  [/livez]  []  [get]
                                                  [/openapi/*]  []  [get]
                                                  [/openapi]  []  [get]
                                                  [/readyz]  []  [get]
                                                  [/readyz]  []  [get]
                                                  [/version/]  []  [get]
                                                  [/version/]  []  [get]
                                                  [/version]  []  [get]
                                                  [/version]  []  [get]
$ kubectl create configmap open
> kubectl create configmap closed
> kubectl create role one-map --verb=get,list --resource=configmaps --resource-name=open
> kubectl create rolebinding one-map --role=one-map --user=jane
  configmap/open created
  configmap/closed created
  role.rbac.authorization.k8s.io/one-map created
  rolebinding.rbac.authorization.k8s.io/one-map created
~ kubectl get configmap open --as=jane
  NAME  DATA  AGE
  open  0  <age>
$ kubectl get configmap closed absent --as=jane
  Error from server (Forbidden): configmaps "closed" is forbidden: User "jane" cannot get resource "configmaps" in API group "" in the namespace "default"
  Error from server (Forbidden): configmaps "absent" is forbidden: User "jane" cannot get resource "configmaps" in API group "" in the namespace "default"
[1]
$ kubectl get configmaps --as=jane
> kubectl get configmaps --field-selector metadata.name=open --as=jane -o name
  Error from server (Forbidden): configmaps is forbidden: User "jane" cannot list resource "configmaps" in API group "" in the namespace "default"
  configmap/open
$ kubectl create deployment web --image=nginx:1.27 --replicas=0
> kubectl create role scaler --verb=get,patch --resource=deployments/scale
> kubectl create rolebinding scaler --role=scaler --group=ops
  deployment.apps/web created
  role.rbac.authorization.k8s.io/scaler created
  rolebinding.rbac.authorization.k8s.io/scaler created
~ kubectl patch deployment web --subresource=scale --type=merge -p '{"spec":{"replicas":1}}' --as=sam --as-group=ops -o jsonpath='{.spec}'
  {"replicas":1}
$ kubectl get deployment web --subresource=status --as=sam --as-group=ops
  Error from server (Forbidden): deployments.apps "web" is forbidden: User "sam" cannot get resource "deployments/status" in API group "apps" in the namespace "default"
[1]
$ kubectl get --raw /metrics --as=jane
> kubectl get --raw /healthz --as=jane
  Error from server (Forbidden): forbidden: User "jane" cannot get path "/metrics"
  ok
$ kubectl create -o jsonpath='{.status}{"\n"}' -f - <<EOF
> apiVersion: authorization.k8s.io/v1
> kind: SubjectAccessReview
> spec: {user: jane, resourceAttributes: {namespace: default, verb: get, resource: configmaps, name: open}}
> ---
> apiVersion: authorization.k8s.io/v1
> kind: LocalSubjectAccessReview
> metadata: {namespace: default}
> spec: {user: jane, resourceAttributes: {namespace: default, verb: delete, resource: configmaps}}
> EOF
  {"allowed":true,"reason":"RBAC: allowed by RoleBinding \"one-map/default\" of Role \"one-map\" to User \"jane\""}
  {"allowed":false}

# A binding to a role that does not exist grants nothing, and the refusal says so.
$ kubectl create rolebinding dangling --role=absent --user=kim
  rolebinding.rbac.authorization.k8s.io/dangling created
~ kubectl get pods --as=kim
  Error from server (Forbidden): pods is forbidden: User "kim" cannot list resource "pods" in API group "" in the namespace "default": rbac: RBAC: role.rbac.authorization.k8s.io "absent" not found
[1]
$ kubectl auth whoami --as=system:serviceaccount:default:default
> kubectl auth whoami --as=jane --as-uid=7
> kubectl get --raw /api/v1/namespaces --as=system:anonymous
  ATTRIBUTE  VALUE
  Username  system:serviceaccount:default:default
  Groups  [system:serviceaccounts system:serviceaccounts:default system:authenticated]
  ATTRIBUTE  VALUE
  Username  jane
  UID  7
  Groups  [system:authenticated]
  Error from server (Forbidden): namespaces is forbidden: User "system:anonymous" cannot list resource "namespaces" in API group "" at the cluster scope
[1]
$ kubectl get --raw /api/v1/namespaces/default/pods --as=jane --token="$(kubectl create token default)"
  Error from server (Forbidden): pods is forbidden: User "system:serviceaccount:default:default" cannot impersonate-on:user-info:list resource "pods" in API group "" in the namespace "default"
[1]
