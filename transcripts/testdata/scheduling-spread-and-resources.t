# Spread constraints with too few zones, what counts as a request, and preferences.
$ kubectl create -f - <<EOF
> apiVersion: apps/v1
> kind: Deployment
> metadata: {name: spread}
> spec:
>   replicas: 4
>   selector: {matchLabels: {app: spread}}
>   template:
>     metadata: {labels: {app: spread}}
>     spec:
>       containers: [{name: web, image: "nginx:1.27"}]
>       topologySpreadConstraints:
>       - {maxSkew: 1, minDomains: 4, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: spread}}}
> EOF
  deployment.apps/spread created
~ kubectl get pods --no-headers -o custom-columns=NODE:.spec.nodeName,PHASE:.status.phase | sort
  <none>  Pending
  worker-1  Running
  worker-2  Running
  worker-3  Running
~ kubectl get pods --field-selector spec.nodeName= -o jsonpath='{.items[*].status.conditions[*].message}'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't match pod topology spread constraints. preemption: 0/4 nodes are available: 1 Preemption is not helpful for scheduling, 3 No preemption victims found for incoming pod.

# A pod asks for its largest init container or the sum of the rest, sidecars included.
$ kubectl delete deployment spread
> cat > pod <<'EOF'
> echo "---
> {apiVersion: v1, kind: Pod, metadata: {name: $1}, spec: {containers: [{name: main, image: 'nginx:1.27', resources: {$2}}], $3}}" | kubectl create -f -
> EOF
> sh pod init 'requests: {cpu: 2}' 'nodeSelector: {disktype: ssd}, initContainers: [{name: setup, image: "busybox:1.36", command: ["true"], resources: {requests: {cpu: 3}}}]'
> sh pod sidecar 'requests: {cpu: 2}' 'initContainers: [{name: proxy, image: "redis:7", restartPolicy: Always, resources: {requests: {cpu: 3}}}]'
  deployment.apps "spread" deleted from default namespace
  pod/init created
  pod/sidecar created
~ kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,PHASE:.status.phase,QOS:.status.qosClass
  NAME  NODE  PHASE  QOS
  init  worker-1  Running  Burstable
  sidecar  <none>  Pending  Burstable

# An extended resource appears when a node reports it.
$ sh pod gpu 'limits: {example.com/gpu: 1}'
  pod/gpu created
~ kubectl get pod gpu -o jsonpath='{.spec.containers[0].resources} {.status.conditions[*].message}'
  {"limits":{"example.com/gpu":"1"},"requests":{"example.com/gpu":"1"}} 0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 Insufficient example.com/gpu. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
$ kubectl patch node worker-2 --subresource=status -p '{"status":{"capacity":{"example.com/gpu":"1"},"allocatable":{"example.com/gpu":"1"}}}'
  node/worker-2 patched
~ kubectl get pod gpu -o wide
  NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES
  gpu  1/1  Running  0  <age>  <ip>  worker-2  <none>  <none>

# PreferNoSchedule steers a pod away, but does not bar it.
$ kubectl taint node worker-1 worker-2 busy:PreferNoSchedule
> sleep 1
> sh pod steered ''
> sh pod insistent '' 'nodeSelector: {disktype: ssd}'
  node/worker-1 tainted
  node/worker-2 tainted
  pod/steered created
  pod/insistent created
~ kubectl get pods steered insistent -o wide
  NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES
  steered  1/1  Running  0  <age>  <ip>  worker-3  <none>  <none>
  insistent  1/1  Running  0  <age>  <ip>  worker-1  <none>  <none>

# A pod on a node that is deleted is collected, after about a minute.
$ kubectl delete node worker-3
  node "worker-3" deleted
$ kubectl wait pod/steered --for=delete --timeout=55s > /dev/null 2>&1 || true
~ kubectl get pod steered
  Error from server (NotFound): pods "steered" not found
[1]
