apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: gateway-controller, namespace: gateway-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: gateway-controller}
rules:
- {apiGroups: [""], resources: [namespaces, secrets], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [services], verbs: [get, list, watch, create, update, delete]}
- {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, delete]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
- {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, list, watch, create]}
- {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes, referencegrants], verbs: [get, list, watch]}
- {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status, gateways/status, httproutes/status], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: gateway-controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: gateway-controller}
subjects: [{kind: ServiceAccount, name: gateway-controller, namespace: gateway-system}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway-controller, namespace: gateway-system, labels: {app.kubernetes.io/name: gateway-controller}}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: gateway-controller}}
  template:
    metadata: {labels: {app.kubernetes.io/name: gateway-controller}}
    spec:
      serviceAccountName: gateway-controller
      containers:
      - name: controller
        image: glassplane/gateway-controller:1.0
        resources: {requests: {cpu: 100m, memory: 90Mi}}
