# What a claim asks of a volume, and a claim that waits for a provisioner.
$ cat > make <<'EOF'
> echo "---
> {apiVersion: v1, kind: $1, metadata: {name: $2, labels: {disk: $2}}, spec: {$3}}" | kubectl create -f -
> EOF
> volume() { sh make PersistentVolume $1 "capacity: {storage: $2}, hostPath: {path: /mnt/$1}, $3"; }
> volume small 1Gi 'accessModes: [ReadWriteOnce]'
> volume shared 5Gi 'accessModes: [ReadWriteOnce, ReadWriteMany]'
> volume reserved 2Gi 'accessModes: [ReadWriteOnce], claimRef: {namespace: default, name: invited}'
> volume single 9Gi 'accessModes: [ReadWriteOncePod]'
  persistentvolume/small created
  persistentvolume/shared created
  persistentvolume/reserved created
  persistentvolume/single created
~ kubectl get pv
  NAME  CAPACITY  ACCESS MODES  RECLAIM POLICY  STATUS  CLAIM  STORAGECLASS  VOLUMEATTRIBUTESCLASS  REASON  AGE
  reserved  2Gi  RWO  Retain  Available  default/invited  <unset>  <age>
  shared  5Gi  RWO,RWX  Retain  Available  <unset>  <age>
  single  9Gi  RWOP  Retain  Available  <unset>  <age>
  small  1Gi  RWO  Retain  Available  <unset>  <age>
$ claim() { sh make PersistentVolumeClaim $1 "storageClassName: '', resources: {requests: {storage: 1Gi}}, $2"; }
> claim invited 'accessModes: [ReadWriteOnce]'
> claim many 'accessModes: [ReadWriteMany]'
> claim block 'accessModes: [ReadWriteOnce], volumeMode: Block'
> claim choosy 'accessModes: [ReadWriteOnce], selector: {matchLabels: {disk: large}}'
> claim alone 'accessModes: [ReadWriteOncePod], volumeName: single'
  persistentvolumeclaim/invited created
  persistentvolumeclaim/many created
  persistentvolumeclaim/block created
  persistentvolumeclaim/choosy created
  persistentvolumeclaim/alone created
~ kubectl get pvc
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  alone  Bound  single  9Gi  RWOP  <unset>  <age>
  block  Pending  <unset>  <age>
  choosy  Pending  <unset>  <age>
  invited  Bound  reserved  2Gi  RWO  <unset>  <age>
  many  Bound  shared  5Gi  RWO,RWX  <unset>  <age>
~ kubectl get events --field-selector involvedObject.name=choosy -o jsonpath='{range .items[*]}{.type} {.reason}: {.message}{"\n"}{end}' | sort -u
  Normal FailedBinding: no persistent volumes available for this claim and no storage class is set
$ kubectl label pv small disk=large --overwrite
  persistentvolume/small labeled
~ kubectl get pvc choosy -o jsonpath='{.spec.volumeName} {.status.phase}'
  small Bound

# ReadWriteOncePod keeps a second pod out.
$ for name in one two; do sh make Pod $name 'containers: [{name: main, image: "nginx:1.27"}], volumes: [{name: data, persistentVolumeClaim: {claimName: alone}}]'; sleep 1; done
  pod/one created
  pod/two created
~ kubectl get pod two -o jsonpath='{.status.conditions[0].message}' | sed 's/ no new claims.*//; s/ preemption:.*//'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod.

# A claim whose volume is taken away is Lost.
$ kubectl delete pv shared --wait=false
> kubectl patch pv shared --type=merge -p '{"metadata":{"finalizers":null}}'
  persistentvolume "shared" deleted
  persistentvolume/shared patched
~ kubectl get pvc many
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  many  Lost  shared  0  <unset>  <age>
$ echo '{"apiVersion":"storage.k8s.io/v1","kind":"StorageClass","metadata":{"name":"remote"},"provisioner":"disks.example.com"}' | kubectl create -f -
> for class in remote absent; do sh make PersistentVolumeClaim $class "storageClassName: $class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}"; done
  storageclass.storage.k8s.io/remote created
  persistentvolumeclaim/remote created
  persistentvolumeclaim/absent created
~ kubectl get pvc remote -o jsonpath='{.status.phase} {.metadata.annotations}'
  Pending {"volume.beta.kubernetes.io/storage-provisioner":"disks.example.com","volume.kubernetes.io/storage-provisioner":"disks.example.com"}
~ for name in remote absent; do kubectl get events --field-selector involvedObject.name=$name -o jsonpath='{range .items[*]}{.type} {.reason}: {.message}{"\n"}{end}' | sort -u; done
  Normal ExternalProvisioning: Waiting for a volume to be created either by the external provisioner 'disks.example.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
  Warning ProvisioningFailed: storageclass.storage.k8s.io "absent" not found
