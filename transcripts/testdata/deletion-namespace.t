# A namespace empties itself, says what holds it up, and takes nothing new meanwhile.
$ kubectl create namespace shop -o jsonpath='{.spec.finalizers} {.status.phase} {.metadata.labels}'
  ["kubernetes"] Active {"kubernetes.io/metadata.name":"shop"}
~ kubectl get serviceaccounts,configmaps -n shop -o name
  serviceaccount/default
  configmap/kube-root-ca.crt

# What every namespace gets is put back when it is deleted.
$ kubectl delete serviceaccount/default configmap/kube-root-ca.crt -n shop --wait=false
  serviceaccount "default" deleted from shop namespace
  configmap "kube-root-ca.crt" deleted from shop namespace
~ kubectl get serviceaccounts,configmaps -n shop -o name
  serviceaccount/default
  configmap/kube-root-ca.crt
$ kubectl label namespace shop kubernetes.io/metadata.name=other --overwrite
> kubectl get namespace shop -o jsonpath='{.metadata.labels}'
  namespace/shop labeled
  {"kubernetes.io/metadata.name":"shop"}
$ kubectl create deployment web -n shop --image=nginx:1.27
> kubectl create configmap held -n shop
> kubectl patch configmap held -n shop -p '{"metadata":{"finalizers":["example.com/hold"]}}'
> kubectl delete namespace shop --wait=false
  deployment.apps/web created
  configmap/held created
  configmap/held patched
  namespace "shop" deleted
$ kubectl wait namespace/shop --for=condition=NamespaceFinalizersRemaining --timeout=50s
  namespace/shop condition met
~ kubectl get namespace shop -o jsonpath='{.status.phase}{range .status.conditions[*]}{"\n"}{.type}={.status} {.reason}: {.message}{end}'
  Terminating
  NamespaceDeletionDiscoveryFailure=False ResourcesDiscovered: All resources successfully discovered
  NamespaceDeletionGroupVersionParsingFailure=False ParsedGroupVersions: All legacy kube types successfully parsed
  NamespaceDeletionContentFailure=False ContentDeleted: All content successfully deleted, may be waiting on finalization
  NamespaceContentRemaining=True SomeResourcesRemain: Some resources are remaining: configmaps. has 1 resource instances
  NamespaceFinalizersRemaining=True SomeFinalizersRemain: Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances
~ kubectl get all,serviceaccounts,configmaps -n shop -o name
  configmap/held
$ kubectl create secret generic late -n shop
  error: failed to create secret secrets "late" is forbidden: unable to create new content in namespace shop because it is being terminated
[1]
$ kubectl label configmap held -n shop still=writable
  configmap/held labeled
$ kubectl create namespace shop
  Error from server (AlreadyExists): object is being deleted: namespaces "shop" already exists
[1]
$ kubectl patch configmap held -n shop --type=merge -p '{"metadata":{"finalizers":null}}'
> kubectl wait namespace/shop --for=delete --timeout=50s > /dev/null
  configmap/held patched
~ kubectl get namespace shop
  Error from server (NotFound): namespaces "shop" not found
[1]
$ kubectl delete namespace default kube-system kube-public
  Error from server (Forbidden): namespaces "default" is forbidden: this namespace may not be deleted
  Error from server (Forbidden): namespaces "kube-system" is forbidden: this namespace may not be deleted
  Error from server (Forbidden): namespaces "kube-public" is forbidden: this namespace may not be deleted
[1]
