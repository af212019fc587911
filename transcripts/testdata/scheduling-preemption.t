# Preemption takes the fewest and least important pods, and spares a budget when it can.
$ for class in low:10 middle:20 high:30; do kubectl create priorityclass ${class%:*} --value=${class#*:}; done
> cat > run <<'EOF'
> kubectl run $1 --image=nginx:1.27 --override-type=strategic --overrides="{\"spec\":{$4\"priorityClassName\":\"$2\",\"containers\":[{\"name\":\"$1\",\"resources\":{\"requests\":{\"cpu\":\"$3\"}}}]}}"
> EOF
> echo 'kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,PHASE:.status.phase' > pods
  priorityclass.scheduling.k8s.io/low created
  priorityclass.scheduling.k8s.io/middle created
  priorityclass.scheduling.k8s.io/high created
$ sh run low-1 low 1500m '"nodeName":"worker-1",'
> sh run middle-1 middle 1500m '"nodeName":"worker-1",'
> sh run middle-2 middle 3 '"nodeName":"worker-2",'
> sh run high-3 high 3 '"nodeName":"worker-3",'
  pod/low-1 created
  pod/middle-1 created
  pod/middle-2 created
  pod/high-3 created
~ sh pods
  NAME  NODE  PHASE
  high-3  worker-3  Running
  low-1  worker-1  Running
  middle-1  worker-1  Running
  middle-2  worker-2  Running
$ sh run urgent high 2
  pod/urgent created
~ sh pods
  NAME  NODE  PHASE
  high-3  worker-3  Running
  middle-1  worker-1  Running
  middle-2  worker-2  Running
  urgent  worker-1  Running
~ kubectl get events --field-selector reason=Preempted -o jsonpath='{range .items[*]}{.involvedObject.name}: {.message}{"\n"}{end}'
  low-1: Preempted by pod <uid> on node worker-1

# Nothing is evicted for a pod that would not fit anyway.
$ sh run giant high 5
  pod/giant created
~ kubectl get pod giant -o jsonpath='{.status.conditions[*].message}'
  0/4 nodes are available: 1 node(s) had untolerated taint(s), 3 Insufficient cpu. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.
$ kubectl delete pod giant
> kubectl create pdb keep --selector=run=middle-1 --min-available=1
  pod "giant" deleted from default namespace
  poddisruptionbudget.policy/keep created
~ kubectl get pdb
  NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE
  keep  1  N/A  0  <age>
$ sh run second high 1500m
  pod/second created
~ sh pods
  NAME  NODE  PHASE
  high-3  worker-3  Running
  middle-1  worker-1  Running
  second  worker-2  Running
  urgent  worker-1  Running

# When there is no other way, the budget gives.
$ sh run third high 1500m '"nodeSelector":{"disktype":"ssd"},'
  pod/third created
~ sh pods
  NAME  NODE  PHASE
  high-3  worker-3  Running
  second  worker-2  Running
  third  worker-1  Running
  urgent  worker-1  Running
