# The Recreate strategy, the history limit, and rollouts that change nothing.
$ kubectl create deployment web --image=nginx:1.27 --replicas=2
> kubectl patch deployment web --type=merge -p '{"spec":{"strategy":{"type":"Recreate"}}}'
  deployment.apps/web created
  The Deployment "web" is invalid: spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'
[1]
$ kubectl patch deployment web --type=merge -p '{"spec":{"revisionHistoryLimit":1,"strategy":{"type":"Recreate","rollingUpdate":null}}}'
  deployment.apps/web patched
~ kubectl get deployment web
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  web  2/2  2  2  <age>

# Every old pod goes before a new one is tried, so a bad image is an outage.
$ kubectl set image deployment/web nginx=nginx:does-not-exist
  deployment.apps/web image updated
~ kubectl get deployments,replicasets
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  deployment.apps/web  0/2  2  0  <age>

  NAME  DESIRED  CURRENT  READY  AGE
  replicaset.apps/web-69c6f74b8b  0  0  0  <age>
  replicaset.apps/web-85bbdcddc7  2  2  0  <age>
~ kubectl get deployment web -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}' | sort
  Available=False MinimumReplicasUnavailable: Deployment does not have minimum availability.
  Progressing=True ReplicaSetUpdated: ReplicaSet "web-85bbdcddc7" is progressing.
~ kubectl get events --field-selector involvedObject.kind=Deployment -o jsonpath='{range .items[*]}{.message}{"\n"}{end}'
  Scaled up replica set web-69c6f74b8b from 0 to 2
  Scaled down replica set web-69c6f74b8b from 2 to 0
  Scaled up replica set web-85bbdcddc7 from 0 to 2
$ kubectl set image deployment/web nginx=nginx:1.28
  deployment.apps/web image updated
~ kubectl get replicasets
  NAME  DESIRED  CURRENT  READY  AGE
  web-6f9bcdc979  2  2  2  <age>
  web-85bbdcddc7  0  0  0  <age>
~ kubectl rollout history deployment/web
  deployment.apps/web
  REVISION  CHANGE-CAUSE
  2  <none>
  3  <none>

# Going back to a kept template reuses its ReplicaSet under a new revision.
$ kubectl set image deployment/web nginx=nginx:does-not-exist
  deployment.apps/web image updated
~ kubectl get replicasets -o jsonpath='{range .items[*]}{.metadata.name} {.spec.replicas} {.metadata.annotations}{"\n"}{end}'
  web-6f9bcdc979 0 {"deployment.kubernetes.io/desired-replicas":"2","deployment.kubernetes.io/max-replicas":"2","deployment.kubernetes.io/revision":"3"}
  web-85bbdcddc7 2 {"deployment.kubernetes.io/desired-replicas":"2","deployment.kubernetes.io/max-replicas":"2","deployment.kubernetes.io/revision":"4","deployment.kubernetes.io/revision-history":"2"}
$ kubectl rollout undo deployment/web --to-revision=4
  deployment.apps/web skipped rollback (current template already matches revision 4)
$ kubectl rollout undo deployment/web
> kubectl patch deployment web -p '{"spec":{"revisionHistoryLimit":0}}'
  deployment.apps/web rolled back
  deployment.apps/web patched
~ kubectl get replicasets
  NAME  DESIRED  CURRENT  READY  AGE
  web-6f9bcdc979  2  2  2  <age>
$ kubectl rollout undo deployment/web
  error: no rollout history found for deployment "web"
[1]
