# One replica on SQLite. values-postgres.yaml has several, and docs/deploying.md is the manual.

# Required: the image that you built from the Dockerfile, with its tag or digest.
image: ""
imagePullSecrets: []

# More than one needs PostgreSQL.
replicas: 1

# A Secret whose key holds a postgres:// URL. Without it, the database is SQLite, on the volume below.
database:
  existingSecret: ""
  key: url

# SQLite's volume. It must be a disk, not a network file system, and is kept when the release is uninstalled.
persistence:
  existingClaim: ""
  storageClass: "" # Empty is the cluster's default.
  size: 10Gi

# The flags of docs/operating.md, without their dashes.
settings:
  log-format: json
  # The heap may grow to twice this, and workers need room beside it. Keep it to a quarter of the memory limit.
  max-heap: 1GiB

# A Secret whose key holds the OpenID Connect client secret. It goes with the settings oidc-issuer and oidc-client-id.
oidc:
  existingSecret: ""
  key: client-secret

service:
  type: ClusterIP
  port: 80
  annotations: {}

# A host makes an Ingress, and sets public-url to https://HOST.
ingress:
  host: ""
  className: ""
  tlsSecret: "" # Empty if the controller, or something in front of it, has the certificate.
  annotations: {}

# Serves /metrics and /debug/pprof/, without a password, on the pods' port "metrics". The Service leaves that port out.
metrics:
  enabled: false
  port: 9090

# There is no CPU limit, since throttling would stall every student at once.
resources:
  requests:
    cpu: "1"
    memory: 4Gi
  limits:
    memory: 4Gi

# A pod saves every cluster before it exits.
terminationGracePeriodSeconds: 120

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    type: RuntimeDefault

podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}

# For such things as the certificate of the database's authority.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
