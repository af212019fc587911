# Host ports, scheduling gates, another scheduler's pods, and binding by hand.
$ kubectl create deployment edge --image=nginx:1.27 --replicas=4 --port=80 --dry-run=client -o yaml | sed 's/- containerPort: 80/- {containerPort: 80, hostPort: 8080}/' | kubectl create -f -
  deployment.apps/edge created
~ kubectl get pods --no-headers -o custom-columns=NODE:.spec.nodeName,PHASE:.status.phase | sort
  <none>  Pending
  worker-1  Running
  worker-2  Running
  worker-3  Running
~ kubectl get pods --field-selector spec.nodeName= -o jsonpath='{.items[*].status.conditions[*].message}'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 node(s) didn't have free ports for the requested pod ports. preemption: 0/4 nodes are available: 1 Preemption is not helpful for scheduling, 3 No preemption victims found for incoming pod.

# The same number under another protocol is another port.
$ kubectl run udp --image=nginx:1.27 --override-type=strategic --overrides='{"spec":{"containers":[{"name":"udp","ports":[{"containerPort":80,"hostPort":8080,"protocol":"UDP"}]}]}}'
  pod/udp created
~ kubectl get pod udp
  NAME  READY  STATUS  RESTARTS  AGE
  udp  1/1  Running  0  <age>
$ kubectl run gated --image=nginx:1.27 --overrides='{"spec":{"schedulingGates":[{"name":"example.com/quota"}]}}'
> kubectl get pod gated
> kubectl get pod gated -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{end}'
  pod/gated created
  NAME  READY  STATUS  RESTARTS  AGE
  gated  0/1  SchedulingGated  0  <age>
  PodScheduled=False SchedulingGated: Scheduling is blocked due to non-empty scheduling gates
$ kubectl patch pod gated -p '{"spec":{"schedulingGates":[{"name":"example.com/more"}]}}'
  The Pod "gated" is invalid: spec.schedulingGates[0].name: Forbidden: only deletion is allowed, but found new scheduling gate 'example.com/more'
[1]
$ cat > bind <<'EOF'
> echo "{\"apiVersion\":\"v1\",\"kind\":\"Binding\",\"metadata\":{\"name\":\"$1\"},\"target\":{\"kind\":\"Node\",\"name\":\"$2\"}}" |
>   kubectl create --raw /api/v1/namespaces/default/pods/$1/binding -f -
> EOF
> sh bind gated worker-2
  Error from server (Conflict): Operation cannot be fulfilled on pods/binding "gated": pod gated has non-empty .spec.schedulingGates
[1]

# While it is gated, a pod's choice of nodes may be narrowed.
$ kubectl patch pod gated -p '{"spec":{"nodeSelector":{"disktype":"ssd"}}}'
> kubectl patch pod gated --type=merge -p '{"spec":{"schedulingGates":null}}'
  pod/gated patched
  pod/gated patched
~ kubectl get pod gated -o wide
  NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES
  gated  1/1  Running  0  <age>  <ip>  worker-1  <none>  <none>
$ kubectl run foreign --image=nginx:1.27 --overrides='{"spec":{"schedulerName":"mine"}}'
> sleep 1; kubectl get pod foreign -o jsonpath='{.status}'
  pod/foreign created
  {"phase":"Pending","qosClass":"BestEffort"}

# A binding skips the filters, so a NoSchedule taint does not stop it.
$ sh bind foreign control-plane
  {"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","code":201}
~ kubectl get pod foreign -o wide
  NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES
  foreign  1/1  Running  0  <age>  <ip>  control-plane  <none>  <none>
$ sh bind foreign worker-1
  Error from server (Conflict): Operation cannot be fulfilled on pods/binding "foreign": pod foreign is already assigned to node "control-plane"
[1]
