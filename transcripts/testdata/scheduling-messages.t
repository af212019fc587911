# Budgets' arithmetic, and preemption's regard for them.
$ kubectl create priorityclass high --value=1000
> kubectl create deployment web --image=nginx:1.27 --replicas=5
  priorityclass.scheduling.k8s.io/high created
  deployment.apps/web created
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: kept, labels: {app: kept}}
> spec: {containers: [{name: app, image: "nginx:1.27", resources: {requests: {cpu: "3"}}}], nodeName: worker-1}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: also-kept, labels: {app: kept}}
> spec: {containers: [{name: app, image: "nginx:1.27", resources: {requests: {cpu: "3"}}}], nodeName: worker-3}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: spare, labels: {app: spare}, finalizers: [example.com/hold]}
> spec: {nodeName: worker-2, containers: [{name: app, image: "nginx:1.27", resources: {requests: {cpu: "3"}}}]}
> EOF
  pod/kept created
  pod/also-kept created
  pod/spare created
~ kubectl get pods --no-headers | grep -c Running
  8
$ kubectl apply -f - <<EOF
> apiVersion: policy/v1
> kind: PodDisruptionBudget
> metadata: {name: half}
> spec: {selector: {matchLabels: {app: web}}, minAvailable: 50%}
> ---
> apiVersion: policy/v1
> kind: PodDisruptionBudget
> metadata: {name: third}
> spec: {selector: {matchLabels: {app: web}}, maxUnavailable: 30%}
> ---
> apiVersion: policy/v1
> kind: PodDisruptionBudget
> metadata: {name: kept}
> spec: {selector: {matchLabels: {app: kept}}, minAvailable: 2}
> ---
> apiVersion: policy/v1
> kind: PodDisruptionBudget
> metadata: {name: nobody}
> spec: {selector: {matchLabels: {app: none}}, maxUnavailable: 1}
> EOF
  poddisruptionbudget.policy/half created
  poddisruptionbudget.policy/third created
  poddisruptionbudget.policy/kept created
  poddisruptionbudget.policy/nobody created
~ kubectl get pdb -o jsonpath='{range .items[*]}{.metadata.name} {.status.expectedPods} {.status.desiredHealthy} {.status.currentHealthy} {.status.disruptionsAllowed} {.status.conditions[*].reason}{"\n"}{end}'
  half 5 3 5 2 SufficientPods
  kept 2 2 2 0 InsufficientPods
  nobody 0 0 0 0 InsufficientPods
  third 5 3 5 2 SufficientPods
$ kubectl delete deployment web --cascade=foreground
  deployment.apps "web" deleted from default namespace
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: urgent}
> spec: {containers: [{name: app, image: "nginx:1.27", resources: {requests: {cpu: "3"}}}], priorityClassName: high}
> EOF
  pod/urgent created
~ kubectl get pod spare -o jsonpath='{.status.conditions[?(@.type=="DisruptionTarget")].reason}'
  PreemptionByScheduler
$ kubectl patch pod spare --type=merge -p '{"metadata":{"finalizers":null}}'
  pod/spare patched
~ kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name} [{.spec.nodeName}] [{.status.nominatedNodeName}] {.status.conditions[?(@.type=="PodScheduled")].message}{"\n"}{end}'
  also-kept [worker-3] []
  kept [worker-1] []
  urgent [worker-2] []
$ kubectl get events --field-selector involvedObject.name=urgent,reason=FailedScheduling -o jsonpath='{.items[0].message}'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 Insufficient cpu. preemption: found a potential placement for pod on node worker-2, preempting 1 victims
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: gated}
> spec: {containers: [{name: app, image: "nginx:1.27"}], schedulingGates: [{name: example.com/wait}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: port-1}
> spec: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: 80, hostPort: 80}]}], nodeSelector: {disktype: ssd}}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: port-2}
> spec: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: 80, hostPort: 80}]}], nodeSelector: {disktype: ssd}}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: gpu}
> spec: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {example.com/gpu: 1}}}]}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: by-name}
> spec: {containers: [{name: app, image: "nginx:1.27", resources: {requests: {cpu: "2"}}}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}]}}}}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: nowhere}
> spec: {containers: [{name: app, image: "nginx:1.27"}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-9]}]}]}}}}
> EOF
  pod/gated created
  pod/port-1 created
  pod/port-2 created
  pod/gpu created
  pod/by-name created
  pod/nowhere created
~ kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name} [{.spec.nodeName}] [{.status.nominatedNodeName}] {.status.conditions[?(@.type=="PodScheduled")].message}{"\n"}{end}'
  also-kept [worker-3] []
  by-name [] [] 0/4 nodes are available: 1 Insufficient cpu, 3 node(s) didn't satisfy plugin(s) [NodeAffinity]. preemption: 0/4 nodes are available: 1 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.
  gated [] [] Scheduling is blocked due to non-empty scheduling gates
  gpu [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 Insufficient example.com/gpu. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  kept [worker-1] []
  nowhere [] [] 0/4 nodes are available: 4 node(s) didn't satisfy plugin(s) [NodeAffinity]. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  port-1 [worker-1] []
  port-2 [] [] 0/4 nodes are available: 1 node(s) didn't have free ports for the requested pod ports, 1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector. preemption: 0/4 nodes are available: 1 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.
  urgent [worker-2] []
# A change that cannot help leaves the message as it was.
$ kubectl cordon worker-3
  node/worker-3 cordoned
~ kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name} [{.spec.nodeName}] [{.status.nominatedNodeName}] {.status.conditions[?(@.type=="PodScheduled")].message}{"\n"}{end}'
  also-kept [worker-3] []
  by-name [] [] 0/4 nodes are available: 1 Insufficient cpu, 3 node(s) didn't satisfy plugin(s) [NodeAffinity]. preemption: 0/4 nodes are available: 1 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.
  gated [] [] Scheduling is blocked due to non-empty scheduling gates
  gpu [] [] 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 Insufficient example.com/gpu. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  kept [worker-1] []
  nowhere [] [] 0/4 nodes are available: 4 node(s) didn't satisfy plugin(s) [NodeAffinity]. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
  port-1 [worker-1] []
  port-2 [] [] 0/4 nodes are available: 1 node(s) didn't have free ports for the requested pod ports, 1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector. preemption: 0/4 nodes are available: 1 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.
  urgent [worker-2] []
