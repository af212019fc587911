# Quota edges and the small plugins.
$ kubectl create quota q --hard=secrets=3,count/deployments.apps=1,count/nodes=1,count/events=1,count/things.example.com=1,services.nodeports=1,resourcequotas=3,requests.storage=2Gi,requests.example.com/gpu=1,count/resourceclaims.resource.k8s.io=2
  resourcequota/q created
$ kubectl create quota empty
  resourcequota/empty created
$ kubectl create quota best --hard=pods=1 --scopes=BestEffort
  resourcequota/best created
~ kubectl get quota -o jsonpath='{range .items[*]}{.status}{"\n"}{end}'
  {"hard":{"pods":"1"},"used":{"pods":"0"}}
  {}
  {"hard":{"count/deployments.apps":"1","count/events":"1","count/nodes":"1","count/resourceclaims.resource.k8s.io":"2","count/things.example.com":"1","requests.example.com/gpu":"1","requests.storage":"2Gi","resourcequotas":"3","secrets":"3","services.nodeports":"1"},"used":{"count/deployments.apps":"0","count/resourceclaims.resource.k8s.io":"0","requests.example.com/gpu":"0","requests.storage":"0","resourcequotas":"3","secrets":"0","services.nodeports":"0"}}
$ kubectl create quota fourth --hard=pods=9
  error: failed to create quota: resourcequotas "fourth" is forbidden: exceeded quota: q, requested: resourcequotas=1, used: resourcequotas=3, limited: resourcequotas=3
[1]
$ kubectl create secret generic a; kubectl create secret generic a; kubectl create secret generic b --dry-run=server
  secret/a created
  error: failed to create secret secrets "a" already exists
  secret/b created (server dry run)
~ kubectl get quota q -o jsonpath='{.status.used.secrets}'
  2
$ kubectl delete secret a
  secret "a" deleted from default namespace
~ kubectl get quota q -o jsonpath='{.status.used.secrets}'
  0
$ kubectl create service nodeport n --tcp=80,81
  error: failed to create NodePort service: services "n" is forbidden: exceeded quota: q, requested: services.nodeports=2, used: services.nodeports=0, limited: services.nodeports=1
[1]
$ kubectl run one --image=nginx:1.27 --restart=Never --command -- true
  pod/one created
~ kubectl get quota best
  NAME  REQUEST  LIMIT  AGE
  best  pods: 0/1  <age>
$ kubectl run two --image=nginx:1.27; kubectl run three --image=nginx:1.27
  pod/two created
  Error from server (Forbidden): pods "three" is forbidden: exceeded quota: best, requested: pods=1, used: pods=1, limited: pods=1
[1]
$ kubectl get quota best -o jsonpath='{.metadata.managedFields[*].manager}' --show-managed-fields | tr ' ' '\n' | sort
  kube-apiserver
  kube-controller-manager
  kubectl-create
$ kubectl delete quota --all
  resourcequota "best" deleted from default namespace
  resourcequota "empty" deleted from default namespace
  resourcequota "q" deleted from default namespace
$ kubectl run sa --image=nginx:1.27 --overrides='{"spec":{"serviceAccountName":"nope"}}'
  Error from server (Forbidden): pods "sa" is forbidden: error looking up service account default/nope: serviceaccount "nope" not found
[1]
$ kubectl run rc --image=nginx:1.27 --overrides='{"spec":{"runtimeClassName":"nope"}}'
  Error from server (Forbidden): pods "rc" is forbidden: pod rejected: RuntimeClass "nope" not found
[1]
$ kubectl run pc --image=nginx:1.27 --overrides='{"spec":{"priorityClassName":"nope"}}'
  Error from server (Forbidden): pods "pc" is forbidden: no PriorityClass with name nope was found
[1]
$ kubectl run ns --image=nginx:1.27 -n nope
  Error from server (NotFound): namespaces "nope" not found
[1]
$ kubectl delete namespace kube-public
  Error from server (Forbidden): namespaces "kube-public" is forbidden: this namespace may not be deleted
[1]
$ kubectl run placed --image=nginx:1.27 --overrides='{"spec":{"nodeName":"worker-2"}}' -o jsonpath='{.metadata.labels}'
  {"run":"placed","topology.kubernetes.io/zone":"zone-b"}
~ kubectl get pod two -o jsonpath='{.metadata.labels}' | sed 's/zone-./zone/'
  {"run":"two","topology.kubernetes.io/zone":"zone"}
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: sized}
> spec: {nodeName: worker-1, containers: [{name: c, image: "nginx:1.27", resources: {requests: {cpu: 100m}}}]}
> EOF
  pod/sized created
~ kubectl get pod sized
  NAME  READY  STATUS  RESTARTS  AGE
  sized  1/1  Running  0  <age>
$ kubectl patch pod sized --subresource=resize -p '{"spec":{"containers":[{"name":"c","resources":{"requests":{"cpu":"100"}}}]}}'
  The Pod "sized" is invalid: spec: Forbidden: Pod running on node without support for resize
[1]
$ kubectl patch pod sized --subresource=resize -p '{"spec":{"containers":[{"name":"c","resources":{"requests":{"cpu":"200m"}}}]}}'
  The Pod "sized" is invalid: spec: Forbidden: Pod running on node without support for resize
[1]
$ kubectl label namespace default pod-security.kubernetes.io/enforce=restricted --dry-run=server
  Warning: existing pods in namespace "default" violate the new PodSecurity enforce level "restricted:latest"
  Warning: one (and 3 other pods): allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, seccompProfile
  namespace/default labeled (server dry run)
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: LimitRange
> metadata: {name: l}
> spec:
>   limits:
>   - {type: Container, min: {cpu: 100m}, max: {memory: 1Gi}, maxLimitRequestRatio: {cpu: 2}}
>   - {type: Pod, max: {cpu: 1}}
>   - {type: PersistentVolumeClaim, max: {storage: 1Gi}}
> EOF
  limitrange/l created
~ echo '{"apiVersion":"v1","kind":"Pod","metadata":{"name":"x"},"spec":{"initContainers":[{"name":"i","image":"a"}],"containers":[{"name":"a","image":"a","resources":{"requests":{"cpu":"10m"},"limits":{"cpu":"2","memory":"2Gi"}}},{"name":"b","image":"a","resources":{"requests":{"cpu":"20m"},"limits":{"memory":"3Gi"}}}]}}' | kubectl create --dry-run=server -f -
  Error from server (Forbidden): error when creating "STDIN": pods "x" is forbidden: [minimum cpu usage per Container is 100m, but request is 10m, maximum memory usage per Container is 1Gi, but limit is 2Gi, cpu max limit to request ratio per Container is 2, but provided ratio is 200.000000, minimum cpu usage per Container is 100m, but request is 20m, maximum memory usage per Container is 1Gi, but limit is 3Gi, cpu max limit to request ratio per Container is 2, but no limit is specified or limit is 0, maximum cpu usage per Pod is 1, but limit is 2]
[1]
$ echo '{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"name":"x"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"2Gi"}}}}' | kubectl create -f -
  Error from server (Forbidden): error when creating "STDIN": persistentvolumeclaims "x" is forbidden: maximum storage usage per PersistentVolumeClaim is 1Gi, but request is 2Gi
[1]
$ echo '{"apiVersion":"v1","kind":"Node","metadata":{"name":"x"}}' | kubectl create --dry-run=server -f - -o jsonpath='{.spec}'
  {"taints":[{"effect":"NoSchedule","key":"node.kubernetes.io/not-ready"}]}
