# Controllers own fields under their own names, and kubectl's commands under theirs.
$ cat > web.yaml <<EOF
> apiVersion: apps/v1
> kind: Deployment
> metadata: {name: web}
> spec:
>   replicas: 1
>   selector: {matchLabels: {app: web}}
>   template:
>     metadata: {labels: {app: web}}
>     spec: {containers: [{name: web, image: "nginx:1.27"}]}
> EOF
> cat > managers <<'EOF'
> kubectl get "$@" -o jsonpath='{range ..managedFields[*]}{.manager} {.operation} {.subresource}{"\n"}{end}' | sort
> EOF
> kubectl apply --server-side -f web.yaml
> kubectl expose deployment web --port=80
  deployment.apps/web serverside-applied
  service/web exposed
~ kubectl get deployment web
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  web  1/1  1  1  <age>
~ sh managers replicasets
  kube-controller-manager Update
  kube-controller-manager Update status
~ sh managers pods
  kube-controller-manager Update
  kubelet Update status
~ sh managers endpointslices -l kubernetes.io/service-name=web
  kube-controller-manager Update
$ sh managers service web
  kubectl-expose Update

# Scaling takes the field, so the next apply conflicts.
$ kubectl scale deployment web --replicas=2
  deployment.apps/web scaled
~ sh managers deployment web
  kube-controller-manager Update status
  kubectl Apply
  kubectl Update scale
$ kubectl apply --server-side -f web.yaml 2>&1 | head -1
  error: Apply failed with 1 conflict: conflict with "kubectl" with subresource "scale" using apps/v1: .spec.replicas
$ grep -v replicas web.yaml | kubectl apply --server-side -f - -o jsonpath='{.spec.replicas}'
  2
$ kubectl set env deployment web MODE=fast
> kubectl rollout restart deployment web
> sh managers deployment web
  deployment.apps/web env updated
  deployment.apps/web restarted
  kube-controller-manager Update status
  kubectl Apply
  kubectl Update scale
  kubectl-rollout Update
  kubectl-set Update
$ grep -v replicas web.yaml | sed s/1.27/1.28/ | kubectl diff --server-side -f - | grep '^[-+].* image:'
  -  image: nginx:1.27
  +  image: nginx:1.28

# A manager can own part of the status, and managedFields can be cleared.
$ kubectl apply --server-side --subresource=status --field-manager=balancer -o jsonpath='{.status}' -f - <<EOF
> apiVersion: v1
> kind: Service
> metadata: {name: web}
> status: {conditions: [{type: Checked, status: "True", reason: Fine, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
> EOF
  {"conditions":[{"lastTransitionTime":"<time>","message":"","reason":"Fine","status":"True","type":"Checked"}],"loadBalancer":{}}
$ kubectl patch service web --type=merge -p '{"metadata":{"managedFields":[{}]}}'
> sh managers service web
  service/web patched
