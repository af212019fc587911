# Budgets by percentage, for bare pods, for unhealthy pods, and two at once.
$ kubectl create deployment web --image=nginx:1.27 --replicas=5
> kubectl create pdb web --selector=app=web --max-unavailable=30%
> cat > evict <<'EOF'
> echo "{\"apiVersion\":\"policy/v1\",\"kind\":\"Eviction\",\"metadata\":{\"name\":\"$1\"}}" |
>   kubectl create --raw "/api/v1/namespaces/default/pods/$1/eviction$2" -f -
> EOF
  deployment.apps/web created
  poddisruptionbudget.policy/web created
~ kubectl get pdb; kubectl get pdb web -o jsonpath='{.status.expectedPods} {.status.desiredHealthy} {.status.conditions[0].reason}'
  NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE
  web  N/A  30%  2  <age>
  5 3 SufficientPods
$ kubectl patch pdb web -p '{"spec":{"minAvailable":1}}' 2>&1 | sed 's/Invalid value: .*: min/min/'
  The PodDisruptionBudget "web" is invalid: spec: minAvailable and maxUnavailable cannot be both set
$ kubectl patch pdb web -p '{"spec":{"minAvailable":"70%","maxUnavailable":null}}'
  poddisruptionbudget.policy/web patched
~ kubectl get pdb
  NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE
  web  70%  N/A  1  <age>
$ kubectl create pdb again --selector=app=web --min-available=1
  poddisruptionbudget.policy/again created
~ sh evict "$(kubectl get pods -o jsonpath='{.items[0].metadata.name}')" '?dryRun=All'
  Error from server: This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.
[1]
$ sh evict absent
  Error from server (NotFound): pods "absent" not found
[1]

# A budget also guards bare pods, but never holds one that is Pending.
$ kubectl run bare --image=nginx:1.27 --labels=app=bare
> kubectl run broken --image=nginx:does-not-exist --labels=app=bare
> kubectl create pdb bare --selector=app=bare --min-available=1
  pod/bare created
  pod/broken created
  poddisruptionbudget.policy/bare created
~ kubectl get pdb bare -o jsonpath='{.status.expectedPods} {.status.currentHealthy} {.status.disruptionsAllowed} {.status.conditions[0].reason}'
  2 1 0 InsufficientPods
$ sh evict bare
  Error from server (TooManyRequests): Cannot evict pod as it would violate the pod's disruption budget.
[1]
$ sh evict broken
  {"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","code":201}
$ kubectl patch pdb bare -p '{"spec":{"minAvailable":0}}'
> kubectl patch pod bare -p '{"metadata":{"finalizers":["example.com/inspect"]}}'
  poddisruptionbudget.policy/bare patched
  pod/bare patched
~ kubectl get pdb bare
  NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE
  bare  0  N/A  1  <age>
$ sh evict bare
> kubectl get pod bare -o jsonpath='{range .status.conditions[?(@.type=="DisruptionTarget")]}{.reason}: {.message}{end}'
  {"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","code":201}
  EvictionByEvictionAPI: Eviction API: evicting
