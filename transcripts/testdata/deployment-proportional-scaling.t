# Scaling in the middle of a rollout is shared between the ReplicaSets.
$ kubectl create deployment web --image=nginx:1.27 --replicas=10
> kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":0}}}}'
> kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":3,"maxUnavailable":2}}}}'
  deployment.apps/web created
  The Deployment "web" is invalid: spec.strategy.rollingUpdate.maxUnavailable: Invalid value: 0: may not be 0 when `maxSurge` is 0
  deployment.apps/web patched
~ kubectl get deployment web
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  web  10/10  10  10  <age>
$ kubectl set image deployment/web nginx=nginx:does-not-exist
  deployment.apps/web image updated
~ kubectl get deployments,replicasets
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  deployment.apps/web  8/10  5  8  <age>

  NAME  DESIRED  CURRENT  READY  AGE
  replicaset.apps/web-69c6f74b8b  8  8  8  <age>
  replicaset.apps/web-85bbdcddc7  5  5  0  <age>
$ kubectl scale deployment web --replicas=15
  deployment.apps/web scaled
~ kubectl get deployments,replicasets
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  deployment.apps/web  11/15  7  11  <age>

  NAME  DESIRED  CURRENT  READY  AGE
  replicaset.apps/web-69c6f74b8b  11  11  11  <age>
  replicaset.apps/web-85bbdcddc7  7  7  0  <age>
$ kubectl rollout status deployment/web --watch=false
  Waiting for deployment "web" rollout to finish: 7 out of 15 new replicas have been updated...

# A new template takes over from the stalled one without waiting for it.
$ kubectl set image deployment/web nginx=nginx:1.28
  deployment.apps/web image updated
~ kubectl get deployments,replicasets
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  deployment.apps/web  15/15  15  15  <age>

  NAME  DESIRED  CURRENT  READY  AGE
  replicaset.apps/web-69c6f74b8b  0  0  0  <age>
  replicaset.apps/web-6f9bcdc979  15  15  15  <age>
  replicaset.apps/web-85bbdcddc7  0  0  0  <age>

# A paused Deployment still scales, and a ReplicaSet that is scaled directly is put back.
$ kubectl rollout pause deployment/web
> kubectl scale deployment web --replicas=2
  deployment.apps/web paused
  deployment.apps/web scaled
~ kubectl get deployment web
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  web  2/2  2  2  <age>
$ kubectl rollout restart deployment/web
  error: deployments.apps "web" can't restart paused deployment (run rollout resume first)
[1]
$ kubectl scale replicaset web-6f9bcdc979 --replicas=5
  replicaset.apps/web-6f9bcdc979 scaled
~ kubectl get replicasets
  NAME  DESIRED  CURRENT  READY  AGE
  web-69c6f74b8b  0  0  0  <age>
  web-6f9bcdc979  2  2  2  <age>
  web-85bbdcddc7  0  0  0  <age>

# A pod is ready at once, but available only after minReadySeconds.
$ kubectl create deployment slow --image=nginx:1.27 --dry-run=client -o yaml | sed 's/^spec:/spec:\n  minReadySeconds: 9000\n  progressDeadlineSeconds: 9001/' | kubectl create -f -
  deployment.apps/slow created
~ kubectl get deployment slow
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  slow  1/1  1  0  <age>
