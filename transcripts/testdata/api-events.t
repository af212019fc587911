# Events are objects under two APIs, and repeats are counted rather than stored again.
$ kubectl create deployment web --image=nginx:1.27
  deployment.apps/web created
~ kubectl get events --field-selector involvedObject.kind=Deployment
  LAST SEEN  TYPE  REASON  OBJECT  MESSAGE
  <age>  Normal  ScalingReplicaSet  deployment/web  Scaled up replica set web-69c6f74b8b from 0 to 1
~ kubectl get events --field-selector involvedObject.kind=ReplicaSet -o custom-columns=REASON:.reason,FROM:.source.component,BY:.reportingComponent,COUNT:.count,MESSAGE:.message
  REASON  FROM  BY  COUNT  MESSAGE
  SuccessfulCreate  replicaset-controller  replicaset-controller  1  Created pod: web-69c6f74b8b-<random>
~ kubectl get events --field-selector reason=Scheduled -o custom-columns=ACTION:.action,BY:.reportingComponent,TYPE:.type,KIND:.involvedObject.kind
  ACTION  BY  TYPE  KIND
  Binding  default-scheduler  Normal  Pod

# The same event again raises the count.
$ kubectl scale deployment web --replicas=0
  deployment.apps/web scaled
~ kubectl get pods
  No resources found in default namespace.
$ kubectl scale deployment web --replicas=1
  deployment.apps/web scaled
~ kubectl get events --field-selector involvedObject.kind=Deployment --no-headers -o custom-columns=COUNT:.count,MESSAGE:.message | sort
  1  Scaled down replica set web-69c6f74b8b from 1 to 0
  2  Scaled up replica set web-69c6f74b8b from 0 to 1
~ kubectl get events.events.k8s.io --field-selector regarding.kind=Deployment --no-headers -o custom-columns=COUNT:.deprecatedCount,NOTE:.note | sort
  1  Scaled down replica set web-69c6f74b8b from 1 to 0
  2  Scaled up replica set web-69c6f74b8b from 0 to 1

# From the tenth event that differs only in its message, they are combined.
$ kubectl create deployment many --image=nginx:1.27 --replicas=12
  deployment.apps/many created
~ kubectl get events --field-selector reason=SuccessfulCreate --no-headers -o custom-columns=COUNT:.count,MESSAGE:.message | grep many- | sed 's/many-.*/many/' | sort | uniq -c | sed 's/^ *//'
  9 1  Created pod: many
  1 3  (combined from similar events): Created pod: many
$ kubectl create -f - <<EOF
> apiVersion: events.k8s.io/v1
> kind: Event
> metadata: {name: backup.1}
> eventTime: "2026-01-01T00:00:00.000000Z"
> type: Warning
> reason: BackupLate
> action: Backup
> note: The backup is late.
> reportingController: example.com/backup
> reportingInstance: backup-1
> regarding: {apiVersion: v1, kind: ConfigMap, namespace: default, name: data}
> EOF
> kubectl get event backup.1 -o yaml
  event.events.k8s.io/backup.1 created
  action: Backup
  apiVersion: v1
  eventTime: "<time>"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: ConfigMap
    name: data
    namespace: default
  kind: Event
  lastTimestamp: null
  message: The backup is late.
  metadata:
    creationTimestamp: "<time>"
    name: backup.1
    namespace: default
    resourceVersion: "<version>"
    uid: <uid>
  reason: BackupLate
  reportingComponent: example.com/backup
  reportingInstance: backup-1
  source: {}
  type: Warning
$ kubectl patch events.events.k8s.io backup.1 -p '{"note":"Fine."}'
  The Event "backup.1" is invalid: message: Invalid value: "Fine.": field is immutable
[1]
$ kubectl get events --field-selector message=x
  Error from server (BadRequest): Unable to find "/v1, Resource=events" that match label selector "", field selector "message=x": field label not supported: message
[1]

# Events outlive what they are about.
$ kubectl delete deployment web
> kubectl get events --field-selector involvedObject.name=web --no-headers | wc -l
  deployment.apps "web" deleted from default namespace
  2
