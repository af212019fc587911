# Discovery: everything that the server offers.
$ kubectl api-resources -o wide | grep -v metrics.k8s.io
  NAME  SHORTNAMES  APIVERSION  NAMESPACED  KIND  VERBS  CATEGORIES
  bindings  v1  true  Binding  create
  componentstatuses  cs  v1  false  ComponentStatus  get,list
  configmaps  cm  v1  true  ConfigMap  create,delete,deletecollection,get,list,patch,update,watch
  endpoints  ep  v1  true  Endpoints  create,delete,deletecollection,get,list,patch,update,watch
  events  ev  v1  true  Event  create,delete,deletecollection,get,list,patch,update,watch
  limitranges  limits  v1  true  LimitRange  create,delete,deletecollection,get,list,patch,update,watch
  namespaces  ns  v1  false  Namespace  create,delete,get,list,patch,update,watch
  nodes  no  v1  false  Node  create,delete,deletecollection,get,list,patch,update,watch
  persistentvolumeclaims  pvc  v1  true  PersistentVolumeClaim  create,delete,deletecollection,get,list,patch,update,watch
  persistentvolumes  pv  v1  false  PersistentVolume  create,delete,deletecollection,get,list,patch,update,watch
  pods  po  v1  true  Pod  create,delete,deletecollection,get,list,patch,update,watch  all
  podtemplates  v1  true  PodTemplate  create,delete,deletecollection,get,list,patch,update,watch
  replicationcontrollers  rc  v1  true  ReplicationController  create,delete,deletecollection,get,list,patch,update,watch  all
  resourcequotas  quota  v1  true  ResourceQuota  create,delete,deletecollection,get,list,patch,update,watch
  secrets  v1  true  Secret  create,delete,deletecollection,get,list,patch,update,watch
  serviceaccounts  sa  v1  true  ServiceAccount  create,delete,deletecollection,get,list,patch,update,watch
  services  svc  v1  true  Service  create,delete,deletecollection,get,list,patch,update,watch  all
  mutatingadmissionpolicies  admissionregistration.k8s.io/v1  false  MutatingAdmissionPolicy  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  mutatingadmissionpolicybindings  admissionregistration.k8s.io/v1  false  MutatingAdmissionPolicyBinding  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  mutatingwebhookconfigurations  admissionregistration.k8s.io/v1  false  MutatingWebhookConfiguration  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  validatingadmissionpolicies  admissionregistration.k8s.io/v1  false  ValidatingAdmissionPolicy  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  validatingadmissionpolicybindings  admissionregistration.k8s.io/v1  false  ValidatingAdmissionPolicyBinding  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  validatingwebhookconfigurations  admissionregistration.k8s.io/v1  false  ValidatingWebhookConfiguration  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  customresourcedefinitions  crd,crds  apiextensions.k8s.io/v1  false  CustomResourceDefinition  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  apiservices  apiregistration.k8s.io/v1  false  APIService  create,delete,deletecollection,get,list,patch,update,watch  api-extensions
  controllerrevisions  apps/v1  true  ControllerRevision  create,delete,deletecollection,get,list,patch,update,watch
  daemonsets  ds  apps/v1  true  DaemonSet  create,delete,deletecollection,get,list,patch,update,watch  all
  deployments  deploy  apps/v1  true  Deployment  create,delete,deletecollection,get,list,patch,update,watch  all
  replicasets  rs  apps/v1  true  ReplicaSet  create,delete,deletecollection,get,list,patch,update,watch  all
  statefulsets  sts  apps/v1  true  StatefulSet  create,delete,deletecollection,get,list,patch,update,watch  all
  selfsubjectreviews  authentication.k8s.io/v1  false  SelfSubjectReview  create
  tokenreviews  authentication.k8s.io/v1  false  TokenReview  create
  localsubjectaccessreviews  authorization.k8s.io/v1  true  LocalSubjectAccessReview  create
  selfsubjectaccessreviews  authorization.k8s.io/v1  false  SelfSubjectAccessReview  create
  selfsubjectrulesreviews  authorization.k8s.io/v1  false  SelfSubjectRulesReview  create
  subjectaccessreviews  authorization.k8s.io/v1  false  SubjectAccessReview  create
  horizontalpodautoscalers  hpa  autoscaling/v2  true  HorizontalPodAutoscaler  create,delete,deletecollection,get,list,patch,update,watch  all
  cronjobs  cj  batch/v1  true  CronJob  create,delete,deletecollection,get,list,patch,update,watch  all
  jobs  batch/v1  true  Job  create,delete,deletecollection,get,list,patch,update,watch  all
  certificatesigningrequests  csr  certificates.k8s.io/v1  false  CertificateSigningRequest  create,delete,deletecollection,get,list,patch,update,watch
  clustertrustbundles  certificates.k8s.io/v1  false  ClusterTrustBundle  create,delete,deletecollection,get,list,patch,update,watch
  podcertificaterequests  certificates.k8s.io/v1  true  PodCertificateRequest  create,delete,deletecollection,get,list,patch,update,watch
  leases  coordination.k8s.io/v1  true  Lease  create,delete,deletecollection,get,list,patch,update,watch
  endpointslices  discovery.k8s.io/v1  true  EndpointSlice  create,delete,deletecollection,get,list,patch,update,watch
  events  ev  events.k8s.io/v1  true  Event  create,delete,deletecollection,get,list,patch,update,watch
  flowschemas  flowcontrol.apiserver.k8s.io/v1  false  FlowSchema  create,delete,deletecollection,get,list,patch,update,watch
  prioritylevelconfigurations  flowcontrol.apiserver.k8s.io/v1  false  PriorityLevelConfiguration  create,delete,deletecollection,get,list,patch,update,watch
  ingressclasses  networking.k8s.io/v1  false  IngressClass  create,delete,deletecollection,get,list,patch,update,watch
  ingresses  ing  networking.k8s.io/v1  true  Ingress  create,delete,deletecollection,get,list,patch,update,watch
  ipaddresses  ip  networking.k8s.io/v1  false  IPAddress  create,delete,deletecollection,get,list,patch,update,watch
  networkpolicies  netpol  networking.k8s.io/v1  true  NetworkPolicy  create,delete,deletecollection,get,list,patch,update,watch
  servicecidrs  networking.k8s.io/v1  false  ServiceCIDR  create,delete,deletecollection,get,list,patch,update,watch
  runtimeclasses  node.k8s.io/v1  false  RuntimeClass  create,delete,deletecollection,get,list,patch,update,watch
  poddisruptionbudgets  pdb  policy/v1  true  PodDisruptionBudget  create,delete,deletecollection,get,list,patch,update,watch
  clusterrolebindings  rbac.authorization.k8s.io/v1  false  ClusterRoleBinding  create,delete,deletecollection,get,list,patch,update,watch
  clusterroles  rbac.authorization.k8s.io/v1  false  ClusterRole  create,delete,deletecollection,get,list,patch,update,watch
  rolebindings  rbac.authorization.k8s.io/v1  true  RoleBinding  create,delete,deletecollection,get,list,patch,update,watch
  roles  rbac.authorization.k8s.io/v1  true  Role  create,delete,deletecollection,get,list,patch,update,watch
  deviceclasses  resource.k8s.io/v1  false  DeviceClass  create,delete,deletecollection,get,list,patch,update,watch
  devicetaintrules  resource.k8s.io/v1  false  DeviceTaintRule  create,delete,deletecollection,get,list,patch,update,watch
  resourceclaims  resource.k8s.io/v1  true  ResourceClaim  create,delete,deletecollection,get,list,patch,update,watch
  resourceclaimtemplates  resource.k8s.io/v1  true  ResourceClaimTemplate  create,delete,deletecollection,get,list,patch,update,watch
  resourceslices  resource.k8s.io/v1  false  ResourceSlice  create,delete,deletecollection,get,list,patch,update,watch
  priorityclasses  pc  scheduling.k8s.io/v1  false  PriorityClass  create,delete,deletecollection,get,list,patch,update,watch
  csidrivers  storage.k8s.io/v1  false  CSIDriver  create,delete,deletecollection,get,list,patch,update,watch
  csinodes  storage.k8s.io/v1  false  CSINode  create,delete,deletecollection,get,list,patch,update,watch
  csistoragecapacities  storage.k8s.io/v1  true  CSIStorageCapacity  create,delete,deletecollection,get,list,patch,update,watch
  storageclasses  sc  storage.k8s.io/v1  false  StorageClass  create,delete,deletecollection,get,list,patch,update,watch
  volumeattachments  storage.k8s.io/v1  false  VolumeAttachment  create,delete,deletecollection,get,list,patch,update,watch
  volumeattributesclasses  vac  storage.k8s.io/v1  false  VolumeAttributesClass  create,delete,deletecollection,get,list,patch,update,watch
  storageversionmigrations  storagemigration.k8s.io/v1  false  StorageVersionMigration  create,delete,deletecollection,get,list,patch,update,watch
$ kubectl api-versions | grep -v metrics.k8s.io
  admissionregistration.k8s.io/v1
  apiextensions.k8s.io/v1
  apiregistration.k8s.io/v1
  apps/v1
  authentication.k8s.io/v1
  authorization.k8s.io/v1
  autoscaling/v1
  autoscaling/v2
  batch/v1
  certificates.k8s.io/v1
  coordination.k8s.io/v1
  discovery.k8s.io/v1
  events.k8s.io/v1
  flowcontrol.apiserver.k8s.io/v1
  networking.k8s.io/v1
  node.k8s.io/v1
  policy/v1
  rbac.authorization.k8s.io/v1
  resource.k8s.io/v1
  scheduling.k8s.io/v1
  storage.k8s.io/v1
  storagemigration.k8s.io/v1
  v1
$ kubectl get --raw /api/v1 | tr '{' '\n' | sed -n 's/^"name":"\([a-z]*\/[a-z]*\)".*"kind":"\([A-Za-z]*\)","verbs":\(\[[^]]*\]\).*/\1 \2 \3/p'
  namespaces/finalize Namespace ["update"]
  namespaces/status Namespace ["get","patch","update"]
  nodes/proxy NodeProxyOptions ["create","delete","get","patch","update"]
  nodes/status Node ["get","patch","update"]
  persistentvolumeclaims/status PersistentVolumeClaim ["get","patch","update"]
  persistentvolumes/status PersistentVolume ["get","patch","update"]
  pods/attach PodAttachOptions ["create","get"]
  pods/binding Binding ["create"]
  pods/ephemeralcontainers Pod ["get","patch","update"]
  pods/eviction Eviction ["create"]
  pods/exec PodExecOptions ["create","get"]
  pods/log Pod ["get"]
  pods/portforward PodPortForwardOptions ["create","get"]
  pods/proxy PodProxyOptions ["create","delete","get","patch","update"]
  pods/resize Pod ["get","patch","update"]
  pods/status Pod ["get","patch","update"]
  replicationcontrollers/scale Scale ["get","patch","update"]
  replicationcontrollers/status ReplicationController ["get","patch","update"]
  resourcequotas/status ResourceQuota ["get","patch","update"]
  serviceaccounts/token TokenRequest ["create"]
  services/proxy ServiceProxyOptions ["create","delete","get","patch","update"]
  services/status Service ["get","patch","update"]
$ for group in apps batch policy certificates.k8s.io networking.k8s.io; do kubectl get --raw /apis/$group/v1; done | grep -o '"name":"[a-z]*/[a-z]*"'
  "name":"daemonsets/status"
  "name":"deployments/scale"
  "name":"deployments/status"
  "name":"replicasets/scale"
  "name":"replicasets/status"
  "name":"statefulsets/scale"
  "name":"statefulsets/status"
  "name":"cronjobs/status"
  "name":"jobs/status"
  "name":"poddisruptionbudgets/status"
  "name":"certificatesigningrequests/approval"
  "name":"certificatesigningrequests/status"
  "name":"podcertificaterequests/status"
  "name":"ingresses/status"
  "name":"servicecidrs/status"
$ kubectl get --raw /apis/autoscaling
  {"kind":"APIGroup","apiVersion":"v1","name":"autoscaling","versions":[{"groupVersion":"autoscaling/v2","version":"v2"},{"groupVersion":"autoscaling/v1","version":"v1"}],"preferredVersion":{"groupVersion":"autoscaling/v2","version":"v2"}}
$ kubectl get --raw /apis/apps/v2
  Error from server (NotFound): the server could not find the requested resource
[1]
$ for path in healthz livez readyz; do kubectl get --raw /$path; echo; done
  ok
  ok
  ok
$ kubectl get all
  NAME  TYPE  CLUSTER-IP  EXTERNAL-IP  PORT(S)  AGE
  service/kubernetes  ClusterIP  <ip>  <none>  443/TCP  <age>
$ kubectl get namespaces --show-labels
  NAME  STATUS  AGE  LABELS
  default  Active  <age>  kubernetes.io/metadata.name=default
  kube-node-lease  Active  <age>  kubernetes.io/metadata.name=kube-node-lease
  kube-public  Active  <age>  kubernetes.io/metadata.name=kube-public
  kube-system  Active  <age>  kubernetes.io/metadata.name=kube-system
$ kubectl get priorityclasses
  NAME  VALUE  GLOBAL-DEFAULT  AGE  PREEMPTIONPOLICY
  system-cluster-critical  2000000000  false  <age>  PreemptLowerPriority
  system-node-critical  2000001000  false  <age>  PreemptLowerPriority
$ kubectl explain pod.spec.restartPolicy
  KIND:  Pod
  VERSION:  v1

  FIELD: restartPolicy <string>
  ENUM:
      Always
      Never
      OnFailure

  DESCRIPTION:
      Restart policy for all containers within the pod. One of Always, OnFailure,
      Never. In some contexts, only a subset of those values may be permitted.
      Default to Always. More info:
      https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#restart-policy

      Possible enum values:
       - `"Always"`
       - `"Never"`
       - `"OnFailure"`
$ kubectl explain cronjob.spec.jobTemplate.spec.podFailurePolicy --recursive
  GROUP:  batch
  KIND:  CronJob
  VERSION:  v1

  FIELD: podFailurePolicy <PodFailurePolicy>


  DESCRIPTION:
      Specifies the policy of handling failed pods. In particular, it allows to
      specify the set of actions and conditions which need to be satisfied to take
      the associated action. If empty, the default behaviour applies - the counter
      of failed pods, represented by the jobs's .status.failed field, is
      incremented and it is checked against the backoffLimit. This field cannot be
      used in combination with restartPolicy=OnFailure.
      PodFailurePolicy describes how failed pods influence the backoffLimit.

  FIELDS:
    rules  <[]PodFailurePolicyRule> -required-
      action  <string> -required-
      enum: Count, FailIndex, FailJob, Ignore
      onExitCodes  <PodFailurePolicyOnExitCodesRequirement>
        containerName  <string>
        operator  <string> -required-
        enum: In, NotIn
        values  <[]integer> -required-
      onPodConditions  <[]PodFailurePolicyOnPodConditionsPattern>
        status  <string>
        type  <string> -required-
$ kubectl explain hpa --api-version=autoscaling/v1 | head -4
  GROUP:  autoscaling
  KIND:  HorizontalPodAutoscaler
  VERSION:  v1
$ kubectl explain pod.spec.colour
  KIND:  Pod
  VERSION:  v1

  error: field "colour" does not exist
[1]
