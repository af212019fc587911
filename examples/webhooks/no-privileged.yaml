# A validating webhook. It refuses pods that have a privileged container.
apiVersion: v1
kind: Namespace
metadata:
  name: no-privileged
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: no-privileged
  namespace: no-privileged
spec:
  replicas: 1
  selector:
    matchLabels:
      app: no-privileged
  template:
    metadata:
      labels:
        app: no-privileged
    spec:
      containers:
        - name: server
          image: glassplane/no-privileged:1.0
          ports:
            - containerPort: 8443
---
apiVersion: v1
kind: Service
metadata:
  name: no-privileged
  namespace: no-privileged
spec:
  selector:
    app: no-privileged
  ports:
    - port: 443
      targetPort: 8443
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: no-privileged
webhooks:
  - name: no-privileged.glassplane.example
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      # A real cluster also needs a caBundle here, to trust the server's certificate.
      service:
        namespace: no-privileged
        name: no-privileged
        path: /validate
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [pods/ephemeralcontainers]
    # The webhook must leave its own namespace alone: with failurePolicy Fail, its pod could
    # never be created while no other was running.
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [no-privileged, kube-system]
