# The deprecated Endpoints, slices mirrored from them, and named ports.
$ kubectl run web --image=nginx:1.27 --labels=app=web --override-type=strategic --overrides='{"spec":{"nodeName":"worker-2","containers":[{"name":"web","ports":[{"name":"http","containerPort":8080}]}]}}'
> kubectl run broken --image=nginx:does-not-exist --labels=app=web --overrides='{"spec":{"nodeName":"worker-3"}}'
> kubectl expose pod web --selector=app=web --port=80 --target-port=8080
  pod/web created
  pod/broken created
  service/web exposed
~ kubectl get endpoints web
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice
  NAME  ENDPOINTS  AGE
  web  <ip>:8080  <age>
~ kubectl get endpoints web -o jsonpath='{.metadata.labels}{"\n"}{.subsets}' 2>/dev/null
  {"app":"web","endpoints.kubernetes.io/managed-by":"endpoint-controller","topology.kubernetes.io/zone":"zone-b"}
  [{"addresses":[{"ip":"<ip>","nodeName":"worker-2","targetRef":{"kind":"Pod","name":"web","namespace":"default","uid":"<uid>"}}],"notReadyAddresses":[{"ip":"<ip>","nodeName":"worker-3","targetRef":{"kind":"Pod","name":"broken","namespace":"default","uid":"<uid>"}}],"ports":[{"port":8080,"protocol":"TCP"}]}]
~ kubectl get endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].metadata.labels}{"\n"}{range .items[*].endpoints[*]}{.nodeName} {.zone} {.conditions}{"\n"}{end}' | sort
  worker-2 zone-b {"ready":true,"serving":true,"terminating":false}
  worker-3 zone-c {"ready":false,"serving":false,"terminating":false}
  {"app":"web","endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"web","topology.kubernetes.io/zone":"zone-b"}
$ kubectl patch service web -p '{"spec":{"publishNotReadyAddresses":true}}'
  service/web patched
~ kubectl get endpointslices -l kubernetes.io/service-name=web -o jsonpath='{range .items[*].endpoints[*]}{.targetRef.name} {.conditions}{"\n"}{end}' | sort
  broken {"ready":true,"serving":false,"terminating":false}
  web {"ready":true,"serving":true,"terminating":false}

# A pod without the named port is left out of Endpoints.
$ kubectl expose pod web --name=named --selector=app=web --port=80 --target-port=http
  service/named exposed
~ kubectl get endpoints named -o jsonpath='{.subsets[*].ports} {.subsets[*].addresses[*].targetRef.name} [{.subsets[*].notReadyAddresses}]' 2>/dev/null
  [{"port":8080,"protocol":"TCP"}] web []

# Without a selector, a Service has the Endpoints that it is given.
$ kubectl create -f - <<EOF
> apiVersion: v1
> kind: Service
> metadata: {name: outside}
> spec: {ports: [{name: sql, port: 5432}]}
> ---
> apiVersion: v1
> kind: Endpoints
> metadata: {name: outside}
> subsets: [{addresses: [{ip: 192.0.2.10}], notReadyAddresses: [{ip: 192.0.2.11}], ports: [{name: sql, port: 5432}]}]
> EOF
  service/outside created
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice
  endpoints/outside created
~ kubectl get endpointslices -l kubernetes.io/service-name=outside -o jsonpath='{range .items[*]}{.metadata.labels} {.metadata.ownerReferences[*].kind} {.ports}{"\n"}{range .endpoints[*]}{.conditions}{"\n"}{end}{end}' | sort
  {"endpointslice.kubernetes.io/managed-by":"endpointslicemirroring-controller.k8s.io","kubernetes.io/service-name":"outside"} Endpoints [{"name":"sql","port":5432,"protocol":"TCP"}]
  {"ready":false}
  {"ready":true}
$ kubectl label endpoints outside endpointslice.kubernetes.io/skip-mirror=true 2>/dev/null
  endpoints/outside labeled
~ kubectl get endpointslices -l kubernetes.io/service-name=outside
  No resources found in default namespace.
$ kubectl delete service web named outside
  service "web" deleted from default namespace
  service "named" deleted from default namespace
  service "outside" deleted from default namespace
~ kubectl get endpoints --field-selector metadata.name!=kubernetes
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice
  No resources found in default namespace.
