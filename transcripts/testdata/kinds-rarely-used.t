# Kinds that few people make are still defaulted, validated and printed.
$ cat > kinds.yaml <<EOF
> apiVersion: v1
> kind: PodTemplate
> metadata: {name: sample}
> template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "nginx:1.27"}]}}
> ---
> apiVersion: coordination.k8s.io/v1
> kind: Lease
> metadata: {name: sample}
> spec: {holderIdentity: me, leaseDurationSeconds: 15}
> ---
> apiVersion: apps/v1
> kind: ControllerRevision
> metadata: {name: sample}
> revision: 3
> data: {any: thing}
> ---
> apiVersion: node.k8s.io/v1
> kind: RuntimeClass
> metadata: {name: sample}
> handler: runsc
> ---
> apiVersion: networking.k8s.io/v1
> kind: IngressClass
> metadata: {name: sample, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
> spec: {controller: example.com/ingress}
> ---
> apiVersion: storage.k8s.io/v1
> kind: CSIDriver
> metadata: {name: sample}
> spec: {}
> ---
> apiVersion: storage.k8s.io/v1
> kind: CSIStorageCapacity
> metadata: {name: sample}
> storageClassName: fast
> capacity: 10Gi
> ---
> apiVersion: storage.k8s.io/v1
> kind: VolumeAttributesClass
> metadata: {name: sample}
> driverName: disks.example.com
> parameters: {iops: "500"}
> ---
> apiVersion: resource.k8s.io/v1
> kind: DeviceClass
> metadata: {name: sample}
> spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}
> ---
> apiVersion: resource.k8s.io/v1
> kind: ResourceClaim
> metadata: {name: sample}
> spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: sample}}]}}
> ---
> apiVersion: resource.k8s.io/v1
> kind: ResourceSlice
> metadata: {name: sample}
> spec: {driver: gpu.example.com, nodeName: worker-1, pool: {name: worker-1, generation: 1, resourceSliceCount: 1}, devices: [{name: gpu-0}]}
> ---
> apiVersion: flowcontrol.apiserver.k8s.io/v1
> kind: PriorityLevelConfiguration
> metadata: {name: sample}
> spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
> ---
> apiVersion: flowcontrol.apiserver.k8s.io/v1
> kind: FlowSchema
> metadata: {name: sample}
> spec: {priorityLevelConfiguration: {name: sample}}
> EOF
> kubectl create -f kinds.yaml
  podtemplate/sample created
  lease.coordination.k8s.io/sample created
  controllerrevision.apps/sample created
  runtimeclass.node.k8s.io/sample created
  ingressclass.networking.k8s.io/sample created
  csidriver.storage.k8s.io/sample created
  csistoragecapacity.storage.k8s.io/sample created
  volumeattributesclass.storage.k8s.io/sample created
  deviceclass.resource.k8s.io/sample created
  resourceclaim.resource.k8s.io/sample created
  resourceslice.resource.k8s.io/sample created
  prioritylevelconfiguration.flowcontrol.apiserver.k8s.io/sample created
  flowschema.flowcontrol.apiserver.k8s.io/sample created
$ kubectl get podtemplates,leases,controllerrevisions,runtimeclasses,ingressclasses,csidrivers,csistoragecapacities,volumeattributesclasses sample
  NAME  CONTAINERS  IMAGES  POD LABELS
  podtemplate/sample  web  nginx:1.27  app=web

  NAME  HOLDER  AGE
  lease.coordination.k8s.io/sample  me  <age>

  NAME  CONTROLLER  REVISION  AGE
  controllerrevision.apps/sample  <none>  3  <age>

  NAME  HANDLER  AGE
  runtimeclass.node.k8s.io/sample  runsc  <age>

  NAME  CONTROLLER  PARAMETERS  AGE
  ingressclass.networking.k8s.io/sample (default)  example.com/ingress  <none>  <age>

  NAME  ATTACHREQUIRED  PODINFOONMOUNT  STORAGECAPACITY  TOKENREQUESTS  REQUIRESREPUBLISH  MODES  AGE
  csidriver.storage.k8s.io/sample  true  false  false  <unset>  false  Persistent  <age>

  NAME  CREATED AT
  csistoragecapacity.storage.k8s.io/sample  <time>

  NAME  DRIVERNAME  AGE
  volumeattributesclass.storage.k8s.io/sample  disks.example.com  <age>
$ kubectl get deviceclasses,resourceclaims,resourceslices,prioritylevelconfigurations sample
  NAME  AGE
  deviceclass.resource.k8s.io/sample  <age>

  NAME  STATE  AGE
  resourceclaim.resource.k8s.io/sample  pending  <age>

  NAME  NODE  DRIVER  POOL  AGE
  resourceslice.resource.k8s.io/sample  worker-1  gpu.example.com  worker-1  <age>

  NAME  TYPE  NOMINALCONCURRENCYSHARES  QUEUES  HANDSIZE  QUEUELENGTHLIMIT  AGE
  prioritylevelconfiguration.flowcontrol.apiserver.k8s.io/sample  Limited  30  64  8  50  <age>
$ kubectl get csidrivers,resourceclaims,prioritylevelconfigurations,flowschemas sample -o jsonpath='{range .items[*]}{.spec}{"\n"}{end}'
  {"attachRequired":true,"fsGroupPolicy":"ReadWriteOnceWithFSType","podInfoOnMount":false,"preventPodSchedulingIfMissing":false,"requiresRepublish":false,"seLinuxMount":false,"storageCapacity":false,"volumeLifecycleModes":["Persistent"]}
  {"devices":{"requests":[{"exactly":{"allocationMode":"ExactCount","count":1,"deviceClassName":"sample"},"name":"gpu"}]}}
  {"limited":{"lendablePercent":0,"limitResponse":{"queuing":{"handSize":8,"queueLengthLimit":50,"queues":64},"type":"Queue"},"nominalConcurrencyShares":30},"type":"Limited"}
  {"matchingPrecedence":1000,"priorityLevelConfiguration":{"name":"sample"}}
$ kubectl describe leases,ingressclasses,runtimeclasses sample | grep -v 'Resource Version'
  Name:  sample
  Namespace:  default
  Labels:  <none>
  Annotations:  <none>
  API Version:  coordination.k8s.io/v1
  Kind:  Lease
  Metadata:
    Creation Timestamp:  <time>
    UID:  <uid>
  Spec:
    Holder Identity:  me
    Lease Duration Seconds:  15


  Name:  sample
  Labels:  <none>
  Annotations:  ingressclass.kubernetes.io/is-default-class: true
  Controller:  example.com/ingress


  Name:  sample
  Namespace:
  Labels:  <none>
  Annotations:  <none>
  API Version:  node.k8s.io/v1
  Handler:  runsc
  Kind:  RuntimeClass
  Metadata:
    Creation Timestamp:  <time>
    UID:  <uid>
$ kubectl get volumeattributesclass sample -o jsonpath='{.metadata.finalizers}'
  ["kubernetes.io/vac-protection"]
$ kubectl patch lease sample -p '{"spec":{"leaseDurationSeconds":0}}'
  The Lease "sample" is invalid: spec.leaseDurationSeconds: Invalid value: 0: must be greater than 0
[1]
$ kubectl patch runtimeclass sample -p '{"handler":"kata"}'
  The RuntimeClass "sample" is invalid: handler: Invalid value: null: field is immutable
[1]
$ kubectl patch deviceclass sample --type=json -p '[{"op":"replace","path":"/spec/selectors/0/cel/expression","value":"device.driver"}]'
  The DeviceClass "sample" is invalid: spec.selectors[0].cel.expression: Invalid value: "device.driver": must evaluate to bool or the unknown type, not string
[1]
$ kubectl patch flowschema sample -p '{"spec":{"matchingPrecedence":20000}}'
  The FlowSchema "sample" is invalid: spec.matchingPrecedence: Invalid value: 20000: must not be greater than 10000
[1]
~ kubectl create ingress web --rule='/=web:80' --dry-run=server -o jsonpath='{.spec.ingressClassName}'
  sample

# One autoscaler under two versions.
$ kubectl create deployment web --image=nginx:1.27
> kubectl autoscale deployment web --max=5 --cpu=60%
> kubectl get --raw /apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers/web | sed 's/.*"spec"://; s/,"status".*//'
> kubectl get hpa web -o jsonpath='{.spec}'
  deployment.apps/web created
  horizontalpodautoscaler.autoscaling/web autoscaled
  {"scaleTargetRef":{"kind":"Deployment","name":"web","apiVersion":"apps/v1"},"minReplicas":1,"maxReplicas":5,"targetCPUUtilizationPercentage":60}
  {"maxReplicas":5,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":60,"type":"Utilization"}},"type":"Resource"}],"minReplicas":1,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}
$ kubectl patch hpa web -p '{"spec":{"minReplicas":9}}'
  The HorizontalPodAutoscaler "web" is invalid: spec.maxReplicas: Invalid value: 5: must be greater than or equal to `minReplicas`
[1]
$ kubectl delete -f kinds.yaml --timeout=30s
  podtemplate "sample" deleted from default namespace
  lease.coordination.k8s.io "sample" deleted from default namespace
  controllerrevision.apps "sample" deleted from default namespace
  runtimeclass.node.k8s.io "sample" deleted
  ingressclass.networking.k8s.io "sample" deleted
  csidriver.storage.k8s.io "sample" deleted
  csistoragecapacity.storage.k8s.io "sample" deleted from default namespace
  volumeattributesclass.storage.k8s.io "sample" deleted
  deviceclass.resource.k8s.io "sample" deleted
  resourceclaim.resource.k8s.io "sample" deleted from default namespace
  resourceslice.resource.k8s.io "sample" deleted
  prioritylevelconfiguration.flowcontrol.apiserver.k8s.io "sample" deleted
  flowschema.flowcontrol.apiserver.k8s.io "sample" deleted
