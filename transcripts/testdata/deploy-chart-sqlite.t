# Glassplane's own chart, with its defaults, where restricted Pod Security is enforced. The image is not run, on either cluster.
$ kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
  namespace/default labeled
# The recorded cluster has no provisioner.
$ kubectl create -f - <<EOF
> apiVersion: v1
> kind: PersistentVolume
> metadata: {name: disk}
> spec:
>   storageClassName: manual
>   capacity: {storage: 10Gi}
>   accessModes: [ReadWriteOnce]
>   hostPath: {path: /mnt/disk}
> EOF
  persistentvolume/disk created
$ helm install glassplane "$CHART" --set image=glassplane:1,persistence.storageClass=manual --wait --timeout=50s
  NAME: glassplane
  LAST DEPLOYED: <time>
  NAMESPACE: default
  STATUS: deployed
  REVISION: 1
  DESCRIPTION: Install complete
  TEST SUITE: None
  NOTES:
  Open http://localhost:8080 after:
    kubectl -n default port-forward service/glassplane 8080:80

  Until there is an admin, a pod prints a link that makes one as it starts. This shows the latest:
    kubectl -n default logs -l app.kubernetes.io/name=glassplane,app.kubernetes.io/instance=glassplane --tail=-1 --timestamps | grep 'http.*/invitations/' | sort | tail -1
$ helm upgrade glassplane "$CHART" --reuse-values --set replicas=2
  Error: UPGRADE FAILED: execution error at (glassplane/templates/statefulset.yaml:16:8): SQLite allows one replica: for more, set database.existingSecret to a Secret with a PostgreSQL URL
[1]
$ helm upgrade glassplane "$CHART" --reuse-values --set image=glassplane:2,settings.max-objects=1000000 --wait --timeout=50s | grep STATUS
  STATUS: deployed
$ kubectl get pod glassplane-0 -o jsonpath='{.spec.containers[0].image} {.spec.containers[0].args} {.spec.volumes[*].name} {.status.conditions[?(@.type=="Ready")].status}'
  glassplane:2 ["serve","--addr=:8080","--log-format=json","--max-heap=1GiB","--max-objects=1000000"] tmp data True
$ helm uninstall glassplane
  These resources were kept due to the resource policy:
  [PersistentVolumeClaim] glassplane

  release "glassplane" uninstalled
~ kubectl get pods,statefulsets,pvc
  NAME  STATUS  VOLUME  CAPACITY  ACCESS MODES  STORAGECLASS  VOLUMEATTRIBUTESCLASS  AGE
  persistentvolumeclaim/glassplane  Bound  disk  10Gi  RWO  manual  <unset>  <age>
