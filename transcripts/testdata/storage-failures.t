# Claims that cannot bind, and reclaim policies that cannot be carried out.
$ kubectl apply -f - <<EOF
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: none}
> provisioner: kubernetes.io/no-provisioner
> ---
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: ebs}
> provisioner: kubernetes.io/aws-ebs
> ---
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: other}
> provisioner: example.com/other
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: host}
> spec: {storageClassName: a, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt/host}, persistentVolumeReclaimPolicy: Delete}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: nfs}
> spec: {storageClassName: b, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], nfs: {server: nfs.example.com, path: /}, persistentVolumeReclaimPolicy: Delete}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: local}
> spec: {storageClassName: c, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /mnt/disk}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}, persistentVolumeReclaimPolicy: Delete}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: small}
> spec: {storageClassName: e, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt/small}}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: versatile}
> spec: {storageClassName: f, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce, ReadWriteMany], hostPath: {path: /mnt/versatile}}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: plain}
> spec: {storageClassName: f, capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt/plain}}
> EOF
  storageclass.storage.k8s.io/none created
  storageclass.storage.k8s.io/ebs created
  storageclass.storage.k8s.io/other created
  persistentvolume/host created
  persistentvolume/nfs created
  persistentvolume/local created
  persistentvolume/small created
  persistentvolume/versatile created
  persistentvolume/plain created
~ kubectl get pv
  NAME  CAPACITY  ACCESS MODES  RECLAIM POLICY  STATUS  CLAIM  STORAGECLASS  VOLUMEATTRIBUTESCLASS  REASON  AGE
  host  1Gi  RWO  Delete  Available  a  <unset>  <age>
  local  1Gi  RWO  Delete  Available  c  <unset>  <age>
  nfs  1Gi  RWO  Delete  Available  b  <unset>  <age>
  plain  5Gi  RWO  Retain  Available  f  <unset>  <age>
  small  1Gi  RWO  Retain  Available  e  <unset>  <age>
  versatile  1Gi  RWO,RWX  Retain  Available  f  <unset>  <age>
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: a}
> spec: {storageClassName: a, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: b}
> spec: {storageClassName: b, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: c}
> spec: {storageClassName: c, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: f}
> spec: {storageClassName: f, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: too-big}
> spec: {storageClassName: e, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}, volumeName: small}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: classless}
> spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: unknown}
> spec: {storageClassName: unknown, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: none}
> spec: {storageClassName: none, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: ebs}
> spec: {storageClassName: ebs, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: other}
> spec: {storageClassName: other, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> EOF
  persistentvolumeclaim/a created
  persistentvolumeclaim/b created
  persistentvolumeclaim/c created
  persistentvolumeclaim/f created
  persistentvolumeclaim/too-big created
  persistentvolumeclaim/classless created
  persistentvolumeclaim/unknown created
  persistentvolumeclaim/none created
  persistentvolumeclaim/ebs created
  persistentvolumeclaim/other created
~ kubectl get pvc -o jsonpath='{range .items[*]}{.metadata.name} {.spec.volumeName} {.status.phase} {.status.conditions[*].reason}{"\n"}{end}'
  a host Bound NoPodsUsingPVC
  b nfs Bound NoPodsUsingPVC
  c local Bound NoPodsUsingPVC
  classless  Pending
  ebs  Pending
  f plain Bound NoPodsUsingPVC
  none  Pending
  other  Pending
  too-big small Pending
  unknown  Pending
$ kubectl get pvc ebs other f -o json | grep -o '"\(pv\|volume\)[a-z.]*/[a-z-]*": .*'
  "volume.beta.kubernetes.io/storage-provisioner": "ebs.csi.aws.com",
  "volume.kubernetes.io/storage-provisioner": "ebs.csi.aws.com"
  "volume.beta.kubernetes.io/storage-provisioner": "example.com/other",
  "volume.kubernetes.io/storage-provisioner": "example.com/other"
  "pv.kubernetes.io/bind-completed": "yes",
  "pv.kubernetes.io/bound-by-controller": "yes"
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: second}
> spec: {storageClassName: f, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: plain}
> EOF
  persistentvolumeclaim/second created
$ kubectl delete pvc a b c
  persistentvolumeclaim "a" deleted from default namespace
  persistentvolumeclaim "b" deleted from default namespace
  persistentvolumeclaim "c" deleted from default namespace
~ kubectl get pv -o jsonpath='{range .items[*]}{.metadata.name} {.status.phase} {.status.message}{"\n"}{end}'
  host Failed host_path deleter only supports /tmp/.+ but received provided /mnt/host
  local Failed error getting deleter volume plugin for volume "local": no volume plugin matched
  nfs Failed error getting deleter volume plugin for volume "nfs": no deletable volume plugin matched
  plain Bound
  small Available
  versatile Available
$ kubectl delete pv plain --wait=false
> kubectl patch pv plain --type=merge -p '{"metadata":{"finalizers":null}}'
  persistentvolume "plain" deleted
  persistentvolume/plain patched
~ kubectl get pvc f
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  f  Lost  plain  0  f  <unset>  <age>
~ kubectl get events --field-selector involvedObject.kind=PersistentVolumeClaim -o jsonpath='{range .items[*]}{.involvedObject.name} {.type} {.reason}: {.message}{"\n"}{end}' | sort -u
  classless Normal FailedBinding: no persistent volumes available for this claim and no storage class is set
  ebs Normal ExternalProvisioning: Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
  f Warning ClaimLost: Bound claim has lost its PersistentVolume. Data on the volume is lost!
  none Warning ProvisioningFailed: no volume plugin matched name: kubernetes.io/no-provisioner
  other Normal ExternalProvisioning: Waiting for a volume to be created either by the external provisioner 'example.com/other' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
  second Warning FailedBinding: volume "plain" already bound to a different claim.
  too-big Warning VolumeMismatch: Cannot bind to requested volume "small": requested PV is too small
  unknown Warning ProvisioningFailed: storageclass.storage.k8s.io "unknown" not found
~ kubectl get events --field-selector involvedObject.kind=PersistentVolume -o jsonpath='{range .items[*]}{.involvedObject.name} {.type} {.reason}: {.message}{"\n"}{end}' | sort -u
  host Warning VolumeFailedDelete: host_path deleter only supports /tmp/.+ but received provided /mnt/host
  local Warning VolumeFailedDelete: error getting deleter volume plugin for volume "local": no volume plugin matched
  nfs Warning VolumeFailedDelete: error getting deleter volume plugin for volume "nfs": no deletable volume plugin matched
