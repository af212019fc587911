# A mutating webhook. It adds a container named "sidecar" to each new pod in a namespace
# that has the label sidecar-injection=enabled.
apiVersion: v1
kind: Namespace
metadata:
  name: sidecar-injector
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sidecar-injector
  namespace: sidecar-injector
spec:
  replicas: 1
  selector:
    matchLabels:
      app: sidecar-injector
  template:
    metadata:
      labels:
        app: sidecar-injector
    spec:
      containers:
        - name: server
          image: glassplane/sidecar-injector:1.0
          ports:
            - containerPort: 8443
---
apiVersion: v1
kind: Service
metadata:
  name: sidecar-injector
  namespace: sidecar-injector
spec:
  selector:
    app: sidecar-injector
  ports:
    - port: 443
      targetPort: 8443
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: sidecar-injector
webhooks:
  - name: sidecar-injector.glassplane.example
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      # A real cluster also needs a caBundle here, to trust the server's certificate.
      service:
        namespace: sidecar-injector
        name: sidecar-injector
        path: /mutate
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
    namespaceSelector:
      matchLabels:
        sidecar-injection: enabled
