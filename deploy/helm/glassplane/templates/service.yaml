apiVersion: v1
kind: Service
metadata:
  {{- include "glassplane.metadata" . | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- if eq .Values.service.type "LoadBalancer" }}
  # Keeps visitors' addresses, by which new guests and wrong passwords are counted.
  externalTrafficPolicy: Local
  {{- end }}
  selector:
    {{- include "glassplane.selector" . | nindent 4 }}
  ports:
    - name: http
      port: {{ .Values.service.port }}
      targetPort: http
