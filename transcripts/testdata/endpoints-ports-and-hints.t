# Named ports, headless Services, hints and mirroring.
$ kubectl apply -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: a, labels: {app: web}}
> spec: {containers: [{name: app, image: "nginx:1.27", ports: [{name: http, containerPort: 8080}]}], nodeName: worker-1, hostname: a, subdomain: headless}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: b, labels: {app: web}}
> spec: {containers: [{name: app, image: "nginx:1.27", ports: [{name: http, containerPort: 9090}]}], nodeName: worker-2}
> ---
> apiVersion: v1
> kind: Pod
> metadata: {name: c, labels: {app: web}}
> spec: {containers: [{name: app, image: "nginx:1.27"}], nodeName: worker-3}
> ---
> apiVersion: v1
> kind: Service
> metadata: {name: named}
> spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
> ---
> apiVersion: v1
> kind: Service
> metadata: {name: headless}
> spec: {selector: {app: web}, clusterIP: None}
> ---
> apiVersion: v1
> kind: Service
> metadata: {name: close}
> spec: {selector: {app: web}, trafficDistribution: PreferSameZone, ports: [{port: 80}]}
> ---
> apiVersion: v1
> kind: Service
> metadata: {name: manual}
> spec: {ports: [{port: 80}]}
> ---
> apiVersion: v1
> kind: Endpoints
> metadata: {name: manual, labels: {team: db}}
> subsets: [{addresses: [{ip: 192.0.2.1}], notReadyAddresses: [{ip: 192.0.2.2}], ports: [{port: 8000}]}]
> EOF
  pod/a created
  pod/b created
  pod/c created
  service/named created
  service/headless created
  service/close created
  service/manual created
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice
  endpoints/manual created
~ kubectl get endpointslices -l 'kubernetes.io/service-name!=kubernetes' -o jsonpath='{range .items[*]}{.metadata.labels} {.metadata.ownerReferences[*].kind} {.ports} {.metadata.generateName}{"\n"}{end}' | sort
  {"endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"close"} Service [{"name":"","port":80,"protocol":"TCP"}] close-
  {"endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"headless","service.kubernetes.io/headless":""} Service null headless-
  {"endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"named"} Service [{"name":"","port":8080,"protocol":"TCP"}] named-
  {"endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"named"} Service [{"name":"","port":9090,"protocol":"TCP"}] named-
  {"endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io","kubernetes.io/service-name":"named"} Service null named-
  {"endpointslice.kubernetes.io/managed-by":"endpointslicemirroring-controller.k8s.io","kubernetes.io/service-name":"manual","team":"db"} Endpoints [{"name":"","port":8000,"protocol":"TCP"}] manual-
$ kubectl get endpointslices -l 'kubernetes.io/service-name in (headless,close,manual)' -o jsonpath='{range .items[*].endpoints[*]}{.targetRef.name} {.hostname} {.zone} {.nodeName} {.hints} {.conditions}{"\n"}{end}' | sort
       {"ready":false}
       {"ready":true}
  a  zone-a worker-1 {"forZones":[{"name":"zone-a"}]} {"ready":true,"serving":true,"terminating":false}
  a a zone-a worker-1  {"ready":true,"serving":true,"terminating":false}
  b  zone-b worker-2  {"ready":true,"serving":true,"terminating":false}
  b  zone-b worker-2 {"forZones":[{"name":"zone-b"}]} {"ready":true,"serving":true,"terminating":false}
  c  zone-c worker-3  {"ready":true,"serving":true,"terminating":false}
  c  zone-c worker-3 {"forZones":[{"name":"zone-c"}]} {"ready":true,"serving":true,"terminating":false}
$ kubectl get endpoints named headless close -o jsonpath='{range .items[*]}{.metadata.labels}{"\n"}{range .subsets[*]}{.ports}{"\n"}{end}{end}' | sort
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice

  [{"port":80,"protocol":"TCP"}]
  [{"port":8080,"protocol":"TCP"}]
  [{"port":9090,"protocol":"TCP"}]
  {"endpoints.kubernetes.io/managed-by":"endpoint-controller","service.kubernetes.io/headless":""}
  {"endpoints.kubernetes.io/managed-by":"endpoint-controller"}
  {"endpoints.kubernetes.io/managed-by":"endpoint-controller"}
$ kubectl delete endpointslices -l kubernetes.io/service-name=close
> kubectl set selector service named app=none
  endpointslice.discovery.k8s.io "close-<random>" deleted from default namespace
  service/named selector updated
~ kubectl get endpointslices -l 'kubernetes.io/service-name in (close,named)'
  NAME  ADDRESSTYPE  PORTS  ENDPOINTS  AGE
  close-<random>  IPv4  80  <ip>,<ip>,<ip>  <age>
  named-<random>  IPv4  <unset>  <unset>  <age>
$ kubectl get endpointslices -l kubernetes.io/service-name=named -o json | grep -E '"(ports|endpoints|generation)"' | sed 's/generation.*/generation/'
              "endpoints": null,
                  "generation
              "ports": null
$ kubectl delete service manual close
  service "manual" deleted from default namespace
  service "close" deleted from default namespace
~ kubectl get endpoints --field-selector metadata.name!=kubernetes
  Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice
  NAME  ENDPOINTS  AGE
  headless  <ip>,<ip>,<ip>  <age>
  named  <none>  <age>
~ kubectl get endpointslices -l kubernetes.io/service-name=manual
  No resources found in default namespace.
