# How long a deletion waits depends on the pod and on the request. Finalizers keep the pods here to be read.
$ cat > pod.yaml <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: NAME, finalizers: [example.com/hold]}
> spec:
>   nodeName: NODE
>   terminationGracePeriodSeconds: 9000
>   containers: [{name: main, image: "nginx:1.27"}]
> EOF
> cat > remove <<'EOF'
> kubectl delete --raw "/api/v1/namespaces/default/pods/$1" | grep -o '"deletionGracePeriodSeconds":[0-9]*'
> EOF
> sed 's/NAME/bound/; s/NODE/worker-1/' pod.yaml | kubectl create -f -
> sed 's/NAME/unbound/; s/nodeName: NODE/schedulerName: nobody/' pod.yaml | kubectl create -f -
> sed 's/NAME/done/; s/NODE/worker-1\n  restartPolicy: Never/; s/"nginx:1.27"/"busybox:1.36", command: ["true"]/' pod.yaml | kubectl create -f -
  pod/bound created
  pod/unbound created
  pod/done created
~ kubectl get pods
  NAME  READY  STATUS  RESTARTS  AGE
  bound  1/1  Running  0  <age>
  done  0/1  Completed  0  <age>
  unbound  0/1  Pending  0  <age>
$ sh remove 'bound?dryRun=All'
> sh remove 'bound?dryRun=All&gracePeriodSeconds=7'
> sh remove 'bound?dryRun=All&gracePeriodSeconds=-5'
> kubectl get pod bound -o jsonpath='[{.metadata.deletionTimestamp}]'
  "deletionGracePeriodSeconds":9000
  "deletionGracePeriodSeconds":7
  "deletionGracePeriodSeconds":1
  []

# A pod that has no node, or has finished, has nothing to stop.
$ sh remove unbound
> sh remove done
  "deletionGracePeriodSeconds":0
  "deletionGracePeriodSeconds":0
$ kubectl get pod unbound
  NAME  READY  STATUS  RESTARTS  AGE
  unbound  0/1  Terminating  0  <age>

# The kubelet ends the wait once the containers have stopped.
$ sh remove bound
  "deletionGracePeriodSeconds":9000
~ kubectl get pod bound -o jsonpath='{.metadata.deletionGracePeriodSeconds} {.metadata.finalizers}'
  0 ["example.com/hold"]
$ kubectl patch pod bound --type=json -p '[{"op":"remove","path":"/metadata/deletionTimestamp"}]'
  pod/bound patched (no change)

# Force skips the grace period, but not the finalizers.
$ kubectl delete pod bound --force --grace-period=0 --wait=false
> kubectl get pods -o name
  Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.
  pod "bound" force deleted from default namespace
  pod/bound
  pod/done
  pod/unbound
$ sed 's/NAME/bound/; s/NODE/worker-1/' pod.yaml | kubectl create -f -
  Error from server (AlreadyExists): error when creating "STDIN": object is being deleted: pods "bound" already exists
[1]
$ kubectl patch pod bound unbound done --type=merge -p '{"metadata":{"finalizers":null}}'
  pod/bound patched
  pod/unbound patched
  pod/done patched
~ kubectl get pods
  No resources found in default namespace.

# Other kinds go at once, and the reply is a Status.
$ kubectl create configmap brief
> kubectl delete --raw '/api/v1/namespaces/default/configmaps/brief?gracePeriodSeconds=60'
  configmap/brief created
  {"kind":"Status","apiVersion":"v1","metadata":{},"status":"Success","details":{"name":"brief","kind":"configmaps","uid":"<uid>"}}
$ kubectl delete --raw '/api/v1/namespaces/default/configmaps/brief?propagationPolicy=Sideways'
  The DeleteOptions "" is invalid: propagationPolicy: Unsupported value: "Sideways": supported values: "Foreground", "Background", "Orphan", "nil"
[1]
