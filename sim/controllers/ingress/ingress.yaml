apiVersion: v1
kind: Namespace
metadata: {name: ingress-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ingress-controller, namespace: ingress-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: ingress-controller}
rules:
- {apiGroups: [""], resources: [services, secrets], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
- {apiGroups: [networking.k8s.io], resources: [ingresses, ingressclasses], verbs: [get, list, watch]}
- {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: ingress-controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ingress-controller}
subjects: [{kind: ServiceAccount, name: ingress-controller, namespace: ingress-system}]
---
# The name is the one that most tutorials write in ingressClassName.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: nginx
  annotations: {ingressclass.kubernetes.io/is-default-class: "true"}
spec: {controller: glassplane.dev/ingress-controller}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ingress-controller, namespace: ingress-system, labels: {app.kubernetes.io/name: ingress-controller}}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: ingress-controller}}
  template:
    metadata: {labels: {app.kubernetes.io/name: ingress-controller}}
    spec:
      serviceAccountName: ingress-controller
      containers:
      - name: controller
        image: glassplane/ingress-controller:1.0
        ports: [{name: http, containerPort: 80}, {name: https, containerPort: 443}]
        resources: {requests: {cpu: 100m, memory: 90Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: ingress-controller, namespace: ingress-system}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: ingress-controller}
  ports: [{name: http, port: 80, targetPort: http}, {name: https, port: 443, targetPort: https}]
