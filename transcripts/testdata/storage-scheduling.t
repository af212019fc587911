# Where storage lets a pod go.
$ kubectl apply -f - <<EOF
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: local}
> provisioner: kubernetes.io/no-provisioner
> volumeBindingMode: WaitForFirstConsumer
> ---
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: other}
> provisioner: example.com/other
> volumeBindingMode: WaitForFirstConsumer
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: on-2}
> spec: {storageClassName: local, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /mnt/disk}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}}
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: solo}
> spec: {storageClassName: solo, capacity: {storage: 1Gi}, accessModes: [ReadWriteOncePod], hostPath: {path: /mnt/solo}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: near}
> spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: big}
> spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 9Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: remote}
> spec: {storageClassName: other, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
> ---
> apiVersion: v1
> kind: PersistentVolumeClaim
> metadata: {name: solo}
> spec: {storageClassName: solo, accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
> EOF
  storageclass.storage.k8s.io/local created
  storageclass.storage.k8s.io/other created
  persistentvolume/on-2 created
  persistentvolume/solo created
  persistentvolumeclaim/near created
  persistentvolumeclaim/big created
  persistentvolumeclaim/remote created
  persistentvolumeclaim/solo created
~ kubectl get pvc
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  big  Pending  local  <unset>  <age>
  near  Pending  local  <unset>  <age>
  remote  Pending  other  <unset>  <age>
  solo  Bound  solo  1Gi  RWOP  solo  <unset>  <age>
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: near}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: near}}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: big}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: big}}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: remote}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: remote}}], nodeSelector: {disktype: ssd}}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: missing}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: missing}}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: solo-1}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: solo}}], nodeSelector: {disktype: ssd}}
> EOF
  pod/near created
  pod/big created
  pod/remote created
  pod/missing created
  pod/solo-1 created
~ kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name} [{.spec.nodeName}] [{.status.nominatedNodeName}] {.status.conditions[?(@.type=="PodScheduled")].message}{"\n"}{end}'
  big [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't find available persistent volumes to bind. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  missing [] [] 0/4 nodes are available: persistentvolumeclaim "missing" not found. not found
  near [worker-2] []
  remote [] [worker-1]
  solo-1 [worker-1] []
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: far}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: near}}], nodeSelector: {disktype: ssd}}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: solo-2}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: disk, persistentVolumeClaim: {claimName: solo}}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: scratch}
> spec: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: tmp, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]}
> EOF
  pod/far created
  pod/solo-2 created
  pod/scratch created
~ kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name} [{.spec.nodeName}] [{.status.nominatedNodeName}] {.status.conditions[?(@.type=="PodScheduled")].message}{"\n"}{end}'
  big [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't find available persistent volumes to bind. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  far [] [] 0/4 nodes are available: 1 node(s) didn't match PersistentVolume's node affinity, 1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  missing [] [] 0/4 nodes are available: persistentvolumeclaim "missing" not found. not found
  near [worker-2] []
  remote [] [worker-1]
  scratch [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't find available persistent volumes to bind. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  solo-1 [worker-1] []
  solo-2 [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod. preemption: 0/4 nodes are available: 1 Preemption is not helpful for scheduling, 3 No preemption victims found for incoming pod.
$ kubectl get pvc remote -o jsonpath='{.metadata.annotations.volume\.kubernetes\.io/selected-node}'
  worker-1
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: on-3}
> spec: {storageClassName: local, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /mnt/disk}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]}]}}}
> EOF
  persistentvolume/on-3 created
~ kubectl get pod scratch -o jsonpath='{.spec.nodeName}'
  worker-3
$ kubectl delete pod scratch
  pod "scratch" deleted from default namespace
~ kubectl get pv
  NAME  CAPACITY  ACCESS MODES  RECLAIM POLICY  STATUS  CLAIM  STORAGECLASS  VOLUMEATTRIBUTESCLASS  REASON  AGE
  on-2  1Gi  RWO  Retain  Bound  default/near  local  <unset>  <age>
  on-3  1Gi  RWO  Retain  Released  default/scratch-tmp  local  <unset>  <age>
  solo  1Gi  RWOP  Retain  Bound  default/solo  solo  <unset>  <age>
