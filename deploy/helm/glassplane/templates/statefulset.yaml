{{- if not .Values.database.existingSecret }}
# SQLite needs at most one pod. A Deployment, even with Recreate, starts another while an evicted one is still saving.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "glassplane.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  serviceName: {{ include "glassplane.name" . }}
  # With OrderedReady, a pod that never became ready would block the upgrade that mends it.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "glassplane.selector" . | nindent 6 }}
  template:
    {{- include "glassplane.pod" . | nindent 4 }}
{{- end }}
