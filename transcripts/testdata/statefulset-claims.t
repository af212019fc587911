# A StatefulSet's claims outlive its pods, unless its retention policy says otherwise. No volume is ever bound here.
$ kubectl create -o jsonpath='{.spec.persistentVolumeClaimRetentionPolicy} {.spec.volumeClaimTemplates}' -f - <<EOF
> apiVersion: apps/v1
> kind: StatefulSet
> metadata: {name: db}
> spec:
>   replicas: 3
>   podManagementPolicy: Parallel
>   selector: {matchLabels: {app: db}}
>   template:
>     metadata: {labels: {app: db}}
>     spec: {containers: [{name: main, image: "redis:7", volumeMounts: [{name: data, mountPath: /data}]}]}
>   volumeClaimTemplates:
>   - metadata: {name: data}
>     spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> EOF
  {"whenDeleted":"Retain","whenScaled":"Retain"} [{"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"","volumeMode":"Filesystem"},"status":{"phase":"Pending"}}]
~ kubectl get pods,pvc --show-labels
  NAME  READY  STATUS  RESTARTS  AGE  LABELS
  pod/db-0  0/1  Pending  0  <age>  app=db,apps.kubernetes.io/pod-index=0,controller-revision-hash=db-5fc59cb75b,statefulset.kubernetes.io/pod-name=db-0
  pod/db-1  0/1  Pending  0  <age>  app=db,apps.kubernetes.io/pod-index=1,controller-revision-hash=db-5fc59cb75b,statefulset.kubernetes.io/pod-name=db-1
  pod/db-2  0/1  Pending  0  <age>  app=db,apps.kubernetes.io/pod-index=2,controller-revision-hash=db-5fc59cb75b,statefulset.kubernetes.io/pod-name=db-2

  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE  LABELS
  persistentvolumeclaim/data-db-0  Pending  <unset>  <age>  app=db
  persistentvolumeclaim/data-db-1  Pending  <unset>  <age>  app=db
  persistentvolumeclaim/data-db-2  Pending  <unset>  <age>  app=db
$ kubectl get pod db-1 -o jsonpath='{.spec.volumes[0]}'
  {"name":"data","persistentVolumeClaim":{"claimName":"data-db-1"}}
~ kubectl get events --field-selector involvedObject.kind=StatefulSet -o jsonpath='{range .items[*]}{.reason}: {.message}{"\n"}{end}' | sort
  SuccessfulCreate: Create Claim data-db-0 Pod db-0 in StatefulSet db success
  SuccessfulCreate: Create Claim data-db-1 Pod db-1 in StatefulSet db success
  SuccessfulCreate: Create Claim data-db-2 Pod db-2 in StatefulSet db success
  SuccessfulCreate: Create Pod db-0 in StatefulSet db successful
  SuccessfulCreate: Create Pod db-1 in StatefulSet db successful
  SuccessfulCreate: Create Pod db-2 in StatefulSet db successful
$ kubectl scale statefulset db --replicas=2
  statefulset.apps/db scaled
~ kubectl get pods,pvc -o name
  pod/db-0
  pod/db-1
  persistentvolumeclaim/data-db-0
  persistentvolumeclaim/data-db-1
  persistentvolumeclaim/data-db-2
$ kubectl patch statefulset db --type=json -p '[{"op":"replace","path":"/spec/volumeClaimTemplates/0/spec/resources/requests/storage","value":"2Gi"}]' 2>&1 | sed 's/Invalid value: .*: field/field/'
  The StatefulSet "db" is invalid: spec.volumeClaimTemplates: field is immutable
$ kubectl patch statefulset db -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenScaled":"Delete","whenDeleted":"Delete"}}}'
  statefulset.apps/db patched
~ kubectl get pvc -o 'custom-columns=NAME:.metadata.name,KIND:.metadata.ownerReferences[*].kind,OWNER:.metadata.ownerReferences[*].name'
  NAME  KIND  OWNER
  data-db-0  StatefulSet  db
  data-db-1  StatefulSet  db
  data-db-2  <none>  <none>
$ kubectl scale statefulset db --replicas=1
  statefulset.apps/db scaled
~ kubectl get pods,pvc -o name
  pod/db-0
  persistentvolumeclaim/data-db-0
  persistentvolumeclaim/data-db-2
$ kubectl delete statefulset db
  statefulset.apps "db" deleted from default namespace
~ kubectl get pods,pvc,controllerrevisions -o name
  persistentvolumeclaim/data-db-2
