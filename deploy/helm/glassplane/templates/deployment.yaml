{{- if .Values.database.existingSecret }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "glassplane.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "glassplane.selector" . | nindent 6 }}
  template:
    {{- include "glassplane.pod" . | nindent 4 }}
{{- end }}
