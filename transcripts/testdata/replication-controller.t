# A ReplicationController, and which pods a scale-down picks.
$ kubectl create -o jsonpath='{.spec.replicas} {.spec.selector} {.metadata.labels}' -f - <<EOF
> apiVersion: v1
> kind: ReplicationController
> metadata: {name: old}
> spec:
>   template:
>     metadata: {labels: {app: old}}
>     spec: {containers: [{name: web, image: "nginx:1.27"}]}
> EOF
  1 {"app":"old"} {"app":"old"}
~ kubectl get rc -o wide
  NAME  DESIRED  CURRENT  READY  AGE  CONTAINERS  IMAGES  SELECTOR
  old  1  1  1  <age>  web  nginx:1.27  app=old
~ kubectl describe rc old | sed '/^Events:/,$d'
  Name:  old
  Namespace:  default
  Selector:  app=old
  Labels:  app=old
  Annotations:  <none>
  Replicas:  1 current / 1 desired
  Pods Status:  1 Running / 0 Waiting / 0 Succeeded / 0 Failed
  Pod Template:
    Labels:  app=old
    Containers:
     web:
      Image:  nginx:1.27
      Port:  <none>
      Host Port:  <none>
      Environment:  <none>
      Mounts:  <none>
    Volumes:  <none>
    Node-Selectors:  <none>
    Tolerations:  <none>

# A new template changes no running pod.
$ kubectl set image rc/old web=nginx:does-not-exist
> kubectl scale rc old --replicas=2
  replicationcontroller/old image updated
  replicationcontroller/old scaled
~ kubectl get pods --no-headers -o 'custom-columns=IMAGE:.spec.containers[0].image,OWNER:.metadata.ownerReferences[0].kind,PHASE:.status.phase' | sort
  nginx:1.27  ReplicationController  Running
  nginx:does-not-exist  ReplicationController  Pending
$ kubectl get rc old --subresource=scale -o jsonpath='{.spec} {.status}'
  {"replicas":2} {"replicas":2,"selector":"app=old"}

# A pod that is not ready goes first.
$ kubectl scale rc old --replicas=1
  replicationcontroller/old scaled
~ kubectl get pods
  NAME  READY  STATUS  RESTARTS  AGE
  old-<random>  1/1  Running  0  <age>
$ kubectl rollout status rc/old
  error: no status viewer has been implemented for ReplicationController
[1]
$ kubectl delete rc old --cascade=orphan --timeout=30s
> kubectl get pods -o jsonpath='{.items[*].metadata.name} [{.items[*].metadata.ownerReferences}]'
  replicationcontroller "old" deleted from default namespace
  old-<random> []

# Among ready pods, the lowest deletion cost goes first.
$ for cost in 5 -5 0; do kubectl run cost$cost --image=nginx:1.27 --labels=app=costed --annotations=controller.kubernetes.io/pod-deletion-cost=$cost; done
  pod/cost5 created
  pod/cost-5 created
  pod/cost0 created
~ kubectl get pods -l app=costed
  NAME  READY  STATUS  RESTARTS  AGE
  cost-5  1/1  Running  0  <age>
  cost0  1/1  Running  0  <age>
  cost5  1/1  Running  0  <age>
$ kubectl create -f - <<EOF
> apiVersion: apps/v1
> kind: ReplicaSet
> metadata: {name: costed}
> spec:
>   replicas: 2
>   selector: {matchExpressions: [{key: app, operator: In, values: [costed]}]}
>   template:
>     metadata: {labels: {app: costed, made: here}}
>     spec: {containers: [{name: web, image: "nginx:1.27"}]}
> EOF
  replicaset.apps/costed created
~ kubectl get pods -l app=costed
  NAME  READY  STATUS  RESTARTS  AGE
  cost0  1/1  Running  0  <age>
  cost5  1/1  Running  0  <age>
~ kubectl get replicaset costed -o jsonpath='{.status}'
  {"availableReplicas":2,"observedGeneration":1,"readyReplicas":2,"replicas":2,"terminatingReplicas":0}
