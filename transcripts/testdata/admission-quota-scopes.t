# Quotas that count only some pods, and quotas on Services and storage.
$ kubectl create priorityclass high --value=1000
> kubectl create quota best-effort --hard=pods=1 --scopes=BestEffort
> kubectl create quota deadlines --hard=pods=0 --scopes=Terminating
> kubectl create -f - <<EOF
> apiVersion: v1
> kind: ResourceQuota
> metadata: {name: important}
> spec:
>   hard: {requests.cpu: 500m}
>   scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
> EOF
> cat > run <<'EOF'
> kubectl run $1 --image=nginx:1.27 --override-type=strategic --overrides="{\"spec\":{$3\"containers\":[{\"name\":\"$1\",\"resources\":{\"requests\":{\"cpu\":\"$2\"}}}]}}"
> EOF
  priorityclass.scheduling.k8s.io/high created
  resourcequota/best-effort created
  resourcequota/deadlines created
  resourcequota/important created
$ kubectl create quota wrong --hard=requests.cpu=1 --scopes=BestEffort
  error: failed to create quota: ResourceQuota "wrong" is invalid: spec.scopes: Invalid value: ["BestEffort"]: unsupported scope applied to resource
[1]
~ kubectl get quota
  NAME  REQUEST  LIMIT  AGE
  best-effort  pods: 0/1  <age>
  deadlines  pods: 0/0  <age>
  important  requests.cpu: 0/500m  <age>

# A pod that has finished no longer counts.
$ kubectl run once --image=busybox:1.36 --restart=Never --command -- true
  pod/once created
~ kubectl get pod/once quota/best-effort
  NAME  READY  STATUS  RESTARTS  AGE
  pod/once  0/1  Completed  0  <age>

  NAME  REQUEST  LIMIT  AGE
  resourcequota/best-effort  pods: 0/1  <age>
$ kubectl run first --image=nginx:1.27
> kubectl run second --image=nginx:1.27
  pod/first created
  Error from server (Forbidden): pods "second" is forbidden: exceeded quota: best-effort, requested: pods=1, used: pods=1, limited: pods=1
[1]
$ sh run sized 1
> sh run timed 100m '"activeDeadlineSeconds":9000,'
  pod/sized created
  Error from server (Forbidden): pods "timed" is forbidden: exceeded quota: deadlines, requested: pods=1, used: pods=0, limited: pods=0
[1]
$ sh run urgent 400m '"priorityClassName":"high",'
> sh run urgent-too 200m '"priorityClassName":"high",'
  pod/urgent created
  Error from server (Forbidden): pods "urgent-too" is forbidden: exceeded quota: important, requested: requests.cpu=200m, used: requests.cpu=400m, limited: requests.cpu=500m
[1]

# Lowering a quota evicts nothing.
$ kubectl patch quota important -p '{"spec":{"hard":{"requests.cpu":"100m"}}}'
  resourcequota/important patched
~ kubectl describe quota best-effort important
  Name:  best-effort
  Namespace:  default
  Scopes:  BestEffort
   * Matches all pods that do not have resource requirements set. These pods have a best effort quality of service.
  Resource  Used  Hard
  --------  ----  ----
  pods  1  1


  Name:  important
  Namespace:  default
  Resource  Used  Hard
  --------  ----  ----
  requests.cpu  400m  100m
$ kubectl create quota things --hard=services.nodeports=1,services.loadbalancers=0,count/deployments.apps=0,requests.storage=5Gi,fast.storageclass.storage.k8s.io/persistentvolumeclaims=0
  resourcequota/things created
~ kubectl get quota things -o jsonpath='{.status.used}'
  {"count/deployments.apps":"0","fast.storageclass.storage.k8s.io/persistentvolumeclaims":"0","requests.storage":"0","services.loadbalancers":"0","services.nodeports":"0"}
$ kubectl create service nodeport two --tcp=80,443
> kubectl create deployment web --image=nginx:1.27
  error: failed to create NodePort service: services "two" is forbidden: exceeded quota: things, requested: services.nodeports=2, used: services.nodeports=0, limited: services.nodeports=1
  error: failed to create deployment: deployments.apps "web" is forbidden: exceeded quota: things, requested: count/deployments.apps=1, used: count/deployments.apps=0, limited: count/deployments.apps=0
[1]
$ kubectl create -f - <<EOF
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: data}
> spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 6Gi}}}
> EOF
  Error from server (Forbidden): error when creating "STDIN": persistentvolumeclaims "data" is forbidden: exceeded quota: things, requested: fast.storageclass.storage.k8s.io/persistentvolumeclaims=1,requests.storage=6Gi, used: fast.storageclass.storage.k8s.io/persistentvolumeclaims=0,requests.storage=0, limited: fast.storageclass.storage.k8s.io/persistentvolumeclaims=0,requests.storage=5Gi
[1]
