# Glassplane's own chart, with three replicas, where restricted Pod Security is enforced. The image is not run, on either cluster.
$ kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
  namespace/default labeled
$ kubectl create secret generic glassplane-database --from-literal=url=postgres://glassplane@db.example.org/glassplane
  secret/glassplane-database created
$ helm install learn "$CHART" -f "$CHART/values-postgres.yaml" --set image=glassplane:1,ingress.host=learn.example.org,metrics.enabled=true --wait --timeout=50s
  NAME: learn
  LAST DEPLOYED: <time>
  NAMESPACE: default
  STATUS: deployed
  REVISION: 1
  DESCRIPTION: Install complete
  TEST SUITE: None
  NOTES:
  Glassplane is at https://learn.example.org

  Until there is an admin, a pod prints a link that makes one as it starts. This shows the latest:
    kubectl -n default logs -l app.kubernetes.io/name=glassplane,app.kubernetes.io/instance=learn --tail=-1 --timestamps | grep 'http.*/invitations/' | sort | tail -1

  Set settings.trusted-proxies to the proxy's addresses. Until then, all visitors count as one for new guests and wrong passwords.
~ kubectl get deployments,poddisruptionbudgets
  NAME  READY  UP-TO-DATE  AVAILABLE  AGE
  deployment.apps/learn-glassplane  3/3  3  3  <age>

  NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE
  poddisruptionbudget.policy/learn-glassplane  N/A  1  1  <age>
$ kubectl get pods -o jsonpath='{range .items[*]}{.spec.nodeName}{"\n"}{end}' | sort
  worker-1
  worker-2
  worker-3
$ helm upgrade learn "$CHART" --reuse-values --set image=glassplane:2 --wait --timeout=50s | grep STATUS
  STATUS: deployed
~ kubectl get pods -o custom-columns='IMAGE:.spec.containers[0].image,READY:.status.containerStatuses[0].ready'
  IMAGE  READY
  glassplane:2  true
  glassplane:2  true
  glassplane:2  true
$ helm uninstall learn
  release "learn" uninstalled
~ kubectl get pods,deployments,poddisruptionbudgets,ingresses,pvc
  No resources found in default namespace.
