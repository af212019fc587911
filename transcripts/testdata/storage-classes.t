# The default StorageClass, binding that waits for a pod, and reclaiming.
$ kubectl annotate storageclasses --all storageclass.kubernetes.io/is-default-class- > /dev/null 2>&1
> cat > claim <<'EOF'
> echo "{\"apiVersion\":\"v1\",\"kind\":\"PersistentVolumeClaim\",\"metadata\":{\"name\":\"$1\"},\"spec\":{$2\"accessModes\":[\"ReadWriteOnce\"],\"resources\":{\"requests\":{\"storage\":\"1Gi\"}}}}" | kubectl create -f -
> EOF
> sh claim early
> sh claim classless '"storageClassName":"",'
  persistentvolumeclaim/early created
  persistentvolumeclaim/classless created
~ kubectl get pvc
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  classless  Pending  <unset>  <age>
  early  Pending  <unset>  <age>
$ kubectl create -f - <<EOF
> apiVersion: storage.k8s.io/v1
> kind: StorageClass
> metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
> provisioner: kubernetes.io/no-provisioner
> volumeBindingMode: WaitForFirstConsumer
> ---
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: on-worker-3}
> spec:
>   storageClassName: local
>   capacity: {storage: 2Gi}
>   accessModes: [ReadWriteOnce]
>   local: {path: /mnt/disk}
>   nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]}]}}
> EOF
> kubectl get storageclass local
  storageclass.storage.k8s.io/local created
  persistentvolume/on-worker-3 created
  NAME  PROVISIONER  RECLAIMPOLICY  VOLUMEBINDINGMODE  ALLOWVOLUMEEXPANSION  AGE
  local  kubernetes.io/no-provisioner  Delete  WaitForFirstConsumer  false  <age>

# A claim that named no class gets the default, even afterwards.
$ sh claim late
> kubectl wait pvc/early --for=jsonpath='{.spec.storageClassName}'=local --timeout=50s
  persistentvolumeclaim/late created
  persistentvolumeclaim/early condition met
~ kubectl get pvc
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  classless  Pending  <unset>  <age>
  early  Pending  local  <unset>  <age>
  late  Pending  local  <unset>  <age>
~ kubectl get events --field-selector involvedObject.name=late -o jsonpath='{range .items[*]}{.reason}: {.message}{"\n"}{end}' | sort -u
  WaitForFirstConsumer: waiting for first consumer to be created before binding
$ cat > use <<'EOF'
> kubectl run $1 --image=nginx:1.27 --overrides="{\"spec\":{$3\"volumes\":[{\"name\":\"data\",\"persistentVolumeClaim\":{\"claimName\":\"$2\"}}]}}"
> EOF
> sh use first late
  pod/first created
~ kubectl get pod first -o wide; kubectl get pv
  NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES
  first  1/1  Running  0  <age>  <ip>  worker-3  <none>  <none>
  NAME  CAPACITY  ACCESS MODES  RECLAIM POLICY  STATUS  CLAIM  STORAGECLASS  VOLUMEATTRIBUTESCLASS  REASON  AGE
  on-worker-3  2Gi  RWO  Retain  Bound  default/late  local  <unset>  <age>
$ kubectl get pvc late -o jsonpath='{.metadata.annotations} {.status}'
  {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes"} {"accessModes":["ReadWriteOnce"],"capacity":{"storage":"2Gi"},"conditions":[{"lastProbeTime":null,"lastTransitionTime":"<time>","message":"A pod is currently referencing this PVC","reason":"PodUsingPVC","status":"False","type":"Unused"}],"phase":"Bound"}
$ sh use second early
> sh use elsewhere late '"nodeSelector":{"disktype":"ssd"},'
> sh use lost absent
  pod/second created
  pod/elsewhere created
  pod/lost created
~ kubectl get pods second elsewhere lost -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}' | sed 's/ no new claims.*//; s/ preemption:.*//'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't find available persistent volumes to bind.
  0/4 nodes are available: 1 node(s) didn't match PersistentVolume's node affinity, 1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector.
  0/4 nodes are available: persistentvolumeclaim "absent" not found. not found
$ kubectl patch storageclass local -p '{"volumeBindingMode":"Immediate"}'
  The StorageClass "local" is invalid: volumeBindingMode: Invalid value: null: field is immutable
[1]

# A bound volume cannot go before its claim.
$ kubectl delete pv on-worker-3 --wait=false
> kubectl get pv
  persistentvolume "on-worker-3" deleted
  NAME  CAPACITY  ACCESS MODES  RECLAIM POLICY  STATUS  CLAIM  STORAGECLASS  VOLUMEATTRIBUTESCLASS  REASON  AGE
  on-worker-3  2Gi  RWO  Retain  Terminating  default/late  local  <unset>  <age>
$ kubectl delete pods first second elsewhere lost --wait=false
> kubectl delete pvc late --wait=false
  pod "first" deleted from default namespace
  pod "second" deleted from default namespace
  pod "elsewhere" deleted from default namespace
  pod "lost" deleted from default namespace
  persistentvolumeclaim "late" deleted from default namespace
~ kubectl get pv
  No resources found
