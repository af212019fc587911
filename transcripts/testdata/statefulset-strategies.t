# OnDelete, a first ordinal, and the rollout that an undo alone does not mend.
$ kubectl create -f - <<EOF
> apiVersion: apps/v1
> kind: StatefulSet
> metadata: {name: db}
> spec:
>   replicas: 2
>   ordinals: {start: 5}
>   updateStrategy: {type: OnDelete}
>   selector: {matchLabels: {app: db}}
>   template:
>     metadata: {labels: {app: db}}
>     spec: {containers: [{name: main, image: "redis:7"}]}
> EOF
> echo "kubectl get pods -o 'custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase'" > pods
  statefulset.apps/db created
~ sh pods
  NAME  IMAGE  PHASE
  db-5  redis:7  Running
  db-6  redis:7  Running
$ kubectl set image statefulset/db main=redis:8
  statefulset.apps/db image updated
~ kubectl get statefulset db -o jsonpath='{.status}'
  {"availableReplicas":2,"collisionCount":0,"currentReplicas":2,"currentRevision":"db-6bd4f698cb","observedGeneration":2,"readyReplicas":2,"replicas":2,"updateRevision":"db-7cb4c84d95"}
$ kubectl rollout status statefulset/db --watch=false
  error: rollout status is only available for RollingUpdate strategy type
[1]
$ kubectl delete pod db-5 --wait=false
  pod "db-5" deleted from default namespace
~ sh pods
  NAME  IMAGE  PHASE
  db-5  redis:8  Running
  db-6  redis:7  Running
$ kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"type":"RollingUpdate"}}}'
  statefulset.apps/db patched
~ kubectl get statefulset db -o jsonpath='{.status}'
  {"availableReplicas":2,"collisionCount":0,"currentReplicas":2,"currentRevision":"db-7cb4c84d95","observedGeneration":3,"readyReplicas":2,"replicas":2,"updateRevision":"db-7cb4c84d95","updatedReplicas":2}
$ kubectl set image statefulset/db main=redis:does-not-exist
  statefulset.apps/db image updated
~ sh pods
  NAME  IMAGE  PHASE
  db-5  redis:8  Running
  db-6  redis:does-not-exist  Pending
$ kubectl rollout undo statefulset/db
  statefulset.apps/db rolled back
~ sh pods; kubectl rollout history statefulset/db
  NAME  IMAGE  PHASE
  db-5  redis:8  Running
  db-6  redis:does-not-exist  Pending
  statefulset.apps/db
  REVISION  CHANGE-CAUSE
  1  <none>
  3  <none>
  4  <none>
$ kubectl delete pod db-6 --wait=false
  pod "db-6" deleted from default namespace
~ sh pods
  NAME  IMAGE  PHASE
  db-5  redis:8  Running
  db-6  redis:8  Running
$ kubectl patch statefulset db -p '{"spec":{"ordinals":{"start":6}}}'
  statefulset.apps/db patched
~ sh pods
  NAME  IMAGE  PHASE
  db-6  redis:8  Running
  db-7  redis:8  Running
