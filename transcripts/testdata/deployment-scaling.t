# Deployments: scaling in mid-rollout, a quota in the way, and the Recreate strategy.
$ kubectl apply -f - <<EOF
> apiVersion: apps/v1
> kind: Deployment
> metadata: {name: web}
> spec:
>   replicas: 10
>   strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}
>   selector: {matchLabels: {app: web}}
>   template:
>     metadata: {labels: {app: web}}
>     spec: {containers: [{name: main, image: "nginx:1.27"}]}
> EOF
  deployment.apps/web created
~ kubectl get deploy web -o jsonpath='{.status}'
  {"availableReplicas":10,"conditions":[{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"Deployment has minimum availability.","reason":"MinimumReplicasAvailable","status":"True","type":"Available"},{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"ReplicaSet \"web-6d7f965f99\" has successfully progressed.","reason":"NewReplicaSetAvailable","status":"True","type":"Progressing"}],"observedGeneration":1,"readyReplicas":10,"replicas":10,"terminatingReplicas":0,"updatedReplicas":10}
$ kubectl set image deploy/web main=nginx:does-not-exist
  deployment.apps/web image updated
~ kubectl get rs -o 'custom-columns=NAME:.metadata.name,DESIRED:.spec.replicas,READY:.status.readyReplicas,ANNOTATIONS:.metadata.annotations'
  NAME  DESIRED  READY  ANNOTATIONS
  web-6d7f965f99  8  8  map[deployment.kubernetes.io/desired-replicas:10 deployment.kubernetes.io/max-replicas:13 deployment.kubernetes.io/revision:1]
  web-744dcfcf76  5  <none>  map[deployment.kubernetes.io/desired-replicas:10 deployment.kubernetes.io/max-replicas:13 deployment.kubernetes.io/revision:2]
$ kubectl get deploy web -o jsonpath='{.status}'
  {"availableReplicas":8,"conditions":[{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"Deployment has minimum availability.","reason":"MinimumReplicasAvailable","status":"True","type":"Available"},{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"ReplicaSet \"web-744dcfcf76\" is progressing.","reason":"ReplicaSetUpdated","status":"True","type":"Progressing"}],"observedGeneration":2,"readyReplicas":8,"replicas":13,"terminatingReplicas":0,"unavailableReplicas":5,"updatedReplicas":5}
$ kubectl scale deploy web --replicas=15
  deployment.apps/web scaled
~ kubectl get rs -o 'custom-columns=NAME:.metadata.name,DESIRED:.spec.replicas,READY:.status.readyReplicas,ANNOTATIONS:.metadata.annotations'
  NAME  DESIRED  READY  ANNOTATIONS
  web-6d7f965f99  11  11  map[deployment.kubernetes.io/desired-replicas:15 deployment.kubernetes.io/max-replicas:18 deployment.kubernetes.io/revision:1]
  web-744dcfcf76  7  <none>  map[deployment.kubernetes.io/desired-replicas:15 deployment.kubernetes.io/max-replicas:18 deployment.kubernetes.io/revision:2]
$ kubectl scale deploy web --replicas=4
  deployment.apps/web scaled
~ kubectl get rs -o 'custom-columns=NAME:.metadata.name,DESIRED:.spec.replicas,READY:.status.readyReplicas,ANNOTATIONS:.metadata.annotations'
  NAME  DESIRED  READY  ANNOTATIONS
  web-6d7f965f99  2  2  map[deployment.kubernetes.io/desired-replicas:4 deployment.kubernetes.io/max-replicas:7 deployment.kubernetes.io/revision:1]
  web-744dcfcf76  4  <none>  map[deployment.kubernetes.io/desired-replicas:4 deployment.kubernetes.io/max-replicas:7 deployment.kubernetes.io/revision:2]
$ kubectl get deploy web -o jsonpath='{.status}'
  {"availableReplicas":2,"conditions":[{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"Deployment has minimum availability.","reason":"MinimumReplicasAvailable","status":"True","type":"Available"},{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"ReplicaSet \"web-744dcfcf76\" is progressing.","reason":"ReplicaSetUpdated","status":"True","type":"Progressing"}],"observedGeneration":4,"readyReplicas":2,"replicas":6,"terminatingReplicas":0,"unavailableReplicas":4,"updatedReplicas":4}
$ kubectl get events --field-selector involvedObject.name=web -o jsonpath='{range .items[*]}{.source.component} {.type} {.reason}: {.message}{"\n"}{end}' | sed -E 's/-[a-z0-9]{5}$/-x/' | sort -u
  deployment-controller Normal ScalingReplicaSet: (combined from similar events): Scaled up replica set web-744dcfcf76 from 3 to 4
  deployment-controller Normal ScalingReplicaSet: Scaled down replica set web-6d7f965f99 from 10 to 8
  deployment-controller Normal ScalingReplicaSet: Scaled down replica set web-6d7f965f99 from 11 to 4
  deployment-controller Normal ScalingReplicaSet: Scaled down replica set web-6d7f965f99 from 4 to 2
  deployment-controller Normal ScalingReplicaSet: Scaled down replica set web-744dcfcf76 from 7 to 3
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set web-6d7f965f99 from 0 to 10
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set web-6d7f965f99 from 8 to 11
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set web-744dcfcf76 from 0 to 3
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set web-744dcfcf76 from 3 to 5
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set web-744dcfcf76 from 5 to 7
$ kubectl delete deploy web --cascade=foreground
  deployment.apps "web" deleted from default namespace
$ kubectl apply -f - <<EOF
> apiVersion: apps/v1
> kind: Deployment
> metadata: {name: app}
> spec:
>   replicas: 2
>   revisionHistoryLimit: 0
>   strategy: {type: Recreate}
>   selector: {matchLabels: {app: app}}
>   template:
>     metadata: {labels: {app: app}}
>     spec: {containers: [{name: main, image: "nginx:1.27"}]}
> EOF
  deployment.apps/app created
~ kubectl get rs -o 'custom-columns=NAME:.metadata.name,DESIRED:.spec.replicas,READY:.status.readyReplicas,ANNOTATIONS:.metadata.annotations'
  NAME  DESIRED  READY  ANNOTATIONS
  app-55d4c7d794  2  2  map[deployment.kubernetes.io/desired-replicas:2 deployment.kubernetes.io/max-replicas:2 deployment.kubernetes.io/revision:1]
$ kubectl set image deploy/app main=nginx:1.28
  deployment.apps/app image updated
~ kubectl get rs -o 'custom-columns=NAME:.metadata.name,DESIRED:.spec.replicas,READY:.status.readyReplicas,ANNOTATIONS:.metadata.annotations'
  NAME  DESIRED  READY  ANNOTATIONS
  app-bd5c788dc  2  2  map[deployment.kubernetes.io/desired-replicas:2 deployment.kubernetes.io/max-replicas:2 deployment.kubernetes.io/revision:2]
$ kubectl get deploy app -o jsonpath='{.status}'
  {"availableReplicas":2,"conditions":[{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"Deployment has minimum availability.","reason":"MinimumReplicasAvailable","status":"True","type":"Available"},{"lastTransitionTime":"<time>","lastUpdateTime":"<time>","message":"ReplicaSet \"app-bd5c788dc\" has successfully progressed.","reason":"NewReplicaSetAvailable","status":"True","type":"Progressing"}],"observedGeneration":2,"readyReplicas":2,"replicas":2,"terminatingReplicas":0,"updatedReplicas":2}
$ kubectl get events --field-selector involvedObject.name=app -o jsonpath='{range .items[*]}{.source.component} {.type} {.reason}: {.message}{"\n"}{end}' | sed -E 's/-[a-z0-9]{5}$/-x/' | sort -u
  deployment-controller Normal ScalingReplicaSet: Scaled down replica set app-55d4c7d794 from 2 to 0
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set app-55d4c7d794 from 0 to 2
  deployment-controller Normal ScalingReplicaSet: Scaled up replica set app-bd5c788dc from 0 to 2
$ kubectl create namespace small
> kubectl -n small create quota pods --hard=pods=2
  namespace/small created
  resourcequota/pods created
~ kubectl -n small get quota pods -o jsonpath='{.status.used}'
  {"pods":"0"}
$ kubectl -n small create deployment big --image=nginx:1.27 --replicas=3
  deployment.apps/big created
~ kubectl -n small get deploy big -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}{"\n"}{end}' | sort
  Available=False MinimumReplicasUnavailable
  Progressing=True ReplicaSetUpdated
  ReplicaFailure=True FailedCreate
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: ReplicationController
> metadata: {name: old}
> spec:
>   replicas: 2
>   template:
>     metadata: {labels: {app: old}}
>     spec: {containers: [{name: main, image: "nginx:1.27"}]}
> EOF
  replicationcontroller/old created
~ kubectl get rc old -o jsonpath='{.status}'
  {"availableReplicas":2,"fullyLabeledReplicas":2,"observedGeneration":1,"readyReplicas":2,"replicas":2}
$ kubectl get events --field-selector involvedObject.name=old -o jsonpath='{range .items[*]}{.source.component} {.type} {.reason}: {.message}{"\n"}{end}' | sed -E 's/-[a-z0-9]{5}$/-x/' | sort -u
  replication-controller Normal SuccessfulCreate: Created pod: old-x
