# DaemonSets: a surge that stalls, a taint, and OnDelete.
$ kubectl apply -f - <<EOF
> apiVersion: apps/v1
> kind: DaemonSet
> metadata: {name: agent}
> spec:
>   updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
>   selector: {matchLabels: {app: agent}}
>   template:
>     metadata: {labels: {app: agent}}
>     spec: {containers: [{name: main, image: "nginx:1.27"}]}
> EOF
  daemonset.apps/agent created
~ kubectl get ds agent -o jsonpath='{.status}'
  {"currentNumberScheduled":3,"desiredNumberScheduled":3,"numberAvailable":3,"numberMisscheduled":0,"numberReady":3,"observedGeneration":1,"updatedNumberScheduled":3}
$ kubectl get controllerrevisions -o jsonpath='{.items[0].metadata.name} {.items[0].metadata.labels}'
  agent-6dcf456b8d {"app":"agent","controller-revision-hash":"6dcf456b8d"}
$ kubectl set image ds/agent main=nginx:does-not-exist
  daemonset.apps/agent image updated
~ kubectl get pods --no-headers -o custom-columns='IMAGE:.spec.containers[0].image,PHASE:.status.phase' | sort
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:1.27  Running
  nginx:does-not-exist  Pending
$ kubectl get ds agent -o jsonpath='{.status}'
  {"currentNumberScheduled":3,"desiredNumberScheduled":3,"numberAvailable":3,"numberMisscheduled":0,"numberReady":3,"observedGeneration":2}
$ kubectl set image ds/agent main=nginx:1.28
  daemonset.apps/agent image updated
~ kubectl get ds agent -o jsonpath='{.status}'
  {"currentNumberScheduled":3,"desiredNumberScheduled":3,"numberAvailable":3,"numberMisscheduled":0,"numberReady":3,"observedGeneration":3,"updatedNumberScheduled":3}
$ kubectl taint node worker-2 busy=yes:NoSchedule
> kubectl annotate ds agent seen=yes
  node/worker-2 tainted
  daemonset.apps/agent annotated
~ kubectl get ds agent -o jsonpath='{.status}'
  {"currentNumberScheduled":2,"desiredNumberScheduled":2,"numberAvailable":2,"numberMisscheduled":1,"numberReady":2,"observedGeneration":3,"updatedNumberScheduled":2}
$ kubectl patch ds agent -p '{"spec":{"revisionHistoryLimit":0,"updateStrategy":{"type":"OnDelete"}}}'
> kubectl set image ds/agent main=nginx:1.27
  daemonset.apps/agent patched
  daemonset.apps/agent image updated
~ kubectl get ds agent -o jsonpath='{.status}'
  {"currentNumberScheduled":2,"desiredNumberScheduled":2,"numberAvailable":2,"numberMisscheduled":1,"numberReady":2,"observedGeneration":5}
$ kubectl rollout history ds/agent
  daemonset.apps/agent
  REVISION  CHANGE-CAUSE
  3  <none>
  4  <none>
$ kubectl get events --field-selector involvedObject.name=agent -o jsonpath='{range .items[*]}{.source.component} {.type} {.reason}: {.message}{"\n"}{end}' | sed -E 's/-[a-z0-9]{5}$/-x/' | sort -u
  daemonset-controller Normal SuccessfulCreate: Created pod: agent-x
  daemonset-controller Normal SuccessfulDelete: Deleted pod: agent-x
