# Cluster IPs and node ports are handed out, kept across updates, and given back.
$ kubectl create service clusterip fixed --tcp=80 --clusterip=10.96.0.77 -o jsonpath='{.spec}'
  {"clusterIP":"<ip>","clusterIPs":["<ip>"],"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"name":"80","port":80,"protocol":"TCP","targetPort":80}],"selector":{"app":"fixed"},"sessionAffinity":"None","type":"ClusterIP"}
$ kubectl create service clusterip clash --tcp=80 --clusterip=10.96.0.77
  error: failed to create ClusterIP service: Service "clash" is invalid: spec.clusterIPs: Invalid value: ["<ip>"]: failed to allocate IP <ip>: provided IP is already allocated
[1]
$ kubectl create service clusterip outside --tcp=80 --clusterip=192.0.2.1
  error: failed to create ClusterIP service: Service "outside" is invalid: spec.clusterIPs: Invalid value: ["<ip>"]: failed to allocate IP <ip>: the provided network does not match the current range
[1]
$ kubectl get ipaddress 10.96.0.77
> kubectl get servicecidrs
  NAME  PARENTREF
  <ip>  services/default/fixed
  NAME  CIDRS  AGE
  kubernetes  10.96.0.0/16  <age>
$ kubectl patch service fixed -p '{"spec":{"type":"NodePort"}}'
> kubectl get service fixed
  service/fixed patched
  NAME  TYPE  CLUSTER-IP  EXTERNAL-IP  PORT(S)  AGE
  fixed  NodePort  <ip>  <none>  80:<node-port>/TCP  <age>
$ kubectl get service fixed -o jsonpath='{.spec.clusterIP} {.spec.ports[0].nodePort}' > before
> kubectl create service nodeport fixed --tcp=80 --dry-run=client -o yaml | kubectl replace -f - -o jsonpath='{.spec.clusterIP} {.spec.ports[0].nodePort}' | cmp - before && echo kept
  kept
$ kubectl patch service fixed -p '{"spec":{"type":"ClusterIP"}}' -o jsonpath='{.spec.ports} [{.spec.externalTrafficPolicy}]'
  [{"name":"80","port":80,"protocol":"TCP","targetPort":80}] []
$ kubectl patch service fixed -p '{"spec":{"type":"LoadBalancer","externalTrafficPolicy":"Local","sessionAffinity":"ClientIP"}}' -o jsonpath='{.spec.allocateLoadBalancerNodePorts} {.spec.sessionAffinityConfig} {.spec.healthCheckNodePort}' | sed -E 's/3[0-9]{4}$/PORT/'
  true {"clientIP":{"timeoutSeconds":10800}} PORT
$ kubectl patch service fixed -p '{"spec":{"type":"ExternalName","externalName":"db.example.com"}}' -o jsonpath='[{.spec.clusterIP}] [{.spec.ipFamilies}] {.spec.ports}'
  [] [] [{"name":"80","port":80,"protocol":"TCP","targetPort":80}]
$ kubectl create service clusterip clash --tcp=80 --clusterip=10.96.0.77
  service/clash created
$ kubectl patch service clash -p '{"spec":{"ipFamilyPolicy":"RequireDualStack"}}'
  The Service "clash" is invalid: spec.ipFamilyPolicy: Invalid value: "RequireDualStack": this cluster is not configured for dual-stack services
[1]
$ kubectl patch service clash -p '{"spec":{"externalIPs":["192.0.2.1"]}}'
  Warning: spec.externalIPs is deprecated and may no longer be implemented in some clusters
  service/clash patched
$ kubectl create service nodeport dry --tcp=80 --node-port=30090 --dry-run=server
> kubectl create service nodeport real --tcp=80 --node-port=30090
  service/dry created (server dry run)
  service/real created
