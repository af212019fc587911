# A DaemonSet's update strategies, and what cordons and taints do to it.
$ kubectl create -o jsonpath='{.spec.updateStrategy} {.metadata.annotations}' -f - <<EOF
> apiVersion: apps/v1
> kind: DaemonSet
> metadata: {name: agent}
> spec:
>   selector: {matchLabels: {app: agent}}
>   template:
>     metadata: {labels: {app: agent}}
>     spec: {containers: [{name: agent, image: "nginx:1.27"}]}
> EOF
> echo "kubectl get pods --no-headers -o 'custom-columns=IMAGE:.spec.containers[0].image,PHASE:.status.phase' | sort" > pods
  {"rollingUpdate":{"maxSurge":0,"maxUnavailable":1},"type":"RollingUpdate"} {"deprecated.daemonset.template.generation":"1"}
~ kubectl get daemonset agent
  NAME  DESIRED  CURRENT  READY  UP-TO-DATE  AVAILABLE  NODE SELECTOR  AGE
  agent  3  3  3  3  3  <none>  <age>

# A bad image takes down one pod, and the rollout stops there.
$ kubectl set image daemonset/agent agent=nginx:does-not-exist
  daemonset.apps/agent image updated
~ sh pods; kubectl get daemonset agent -o jsonpath='{.status}'
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:does-not-exist  Pending
  {"currentNumberScheduled":3,"desiredNumberScheduled":3,"numberAvailable":2,"numberMisscheduled":0,"numberReady":2,"numberUnavailable":1,"observedGeneration":2,"updatedNumberScheduled":1}

# With a surge, the old pod stays until the new one is ready.
$ kubectl rollout undo daemonset/agent
  daemonset.apps/agent rolled back
~ sh pods
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:1.27  Running
$ kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":1}}}}'
  The DaemonSet "agent" is invalid: spec.updateStrategy.rollingUpdate.maxSurge: Invalid value: 1: may not be set when maxUnavailable is non-zero
[1]
$ kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}'
> kubectl set image daemonset/agent agent=nginx:does-not-exist
  daemonset.apps/agent patched
  daemonset.apps/agent image updated
~ sh pods
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:does-not-exist  Pending
$ kubectl rollout undo daemonset/agent
  daemonset.apps/agent rolled back
~ sh pods
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:1.27  Running

# OnDelete waits to be asked. A cordoned node still gets its pod.
$ kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"type":"OnDelete"},"template":{"spec":{"containers":[{"name":"agent","image":"nginx:1.28"}]}}}}'
> kubectl cordon worker-2
> kubectl delete pods --field-selector spec.nodeName=worker-2 --wait=false
  daemonset.apps/agent patched
  node/worker-2 cordoned
  pod "agent-<random>" deleted from default namespace
~ kubectl get pods --sort-by=.spec.nodeName -o 'custom-columns=NODE:.spec.nodeName,IMAGE:.spec.containers[0].image,PHASE:.status.phase'
  NODE  IMAGE  PHASE
  worker-1  nginx:1.27  Running
  worker-2  nginx:1.28  Running
  worker-3  nginx:1.27  Running
$ kubectl drain worker-2 --pod-selector=app=agent
  node/worker-2 already cordoned
  error: unable to drain node "worker-2" due to error: cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore): default/agent-<random>, continuing command...
  There are pending nodes to be drained:
   worker-2
  cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore): default/agent-<random>
[1]

# NoSchedule leaves a pod where it is no longer wanted; NoExecute removes it.
$ kubectl taint node worker-1 reserved:NoSchedule
> kubectl taint node worker-3 reserved:NoExecute
  node/worker-1 tainted
  node/worker-3 tainted
~ sh pods; kubectl get daemonset agent -o jsonpath='{.status.desiredNumberScheduled} {.status.currentNumberScheduled} {.status.numberMisscheduled}'
  nginx:1.27  Running
  nginx:1.28  Running
  1 1 1
