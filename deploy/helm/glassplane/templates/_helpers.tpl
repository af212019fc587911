{{/* A StatefulSet's name must leave room for a hash in a label of 63 characters. */}}
{{- define "glassplane.name" -}}
{{- ternary .Release.Name (print .Release.Name "-glassplane") (contains "glassplane" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "glassplane.selector" -}}
app.kubernetes.io/name: glassplane
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "glassplane.metadata" -}}
name: {{ include "glassplane.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "glassplane.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
  helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* What values.schema.json cannot say, or could not say clearly. */}}
{{- define "glassplane.check" -}}
{{- if not .Values.image }}
  {{- fail "image is required: build one from the Dockerfile, push it, and pass --set image=NAME:TAG" }}
{{- end }}
{{- if and (gt (int .Values.replicas) 1) (not .Values.database.existingSecret) }}
  {{- fail "SQLite allows one replica: for more, set database.existingSecret to a Secret with a PostgreSQL URL" }}
{{- end }}
{{- if and .Values.database.existingSecret .Values.persistence.existingClaim }}
  {{- fail "PostgreSQL uses no volume: unset persistence.existingClaim or database.existingSecret" }}
{{- end }}
{{- $settings := .Values.settings | default dict }}
{{- range $name, $instead := dict "addr" "service.port" "data" "persistence" "database" "database.existingSecret" "metrics-addr" "metrics" "replica-addr" "replicas" "oidc-client-secret" "oidc.existingSecret" }}
  {{- if hasKey $settings $name }}
    {{- fail (printf "settings.%s is set by the chart: use %s" $name $instead) }}
  {{- end }}
{{- end }}
{{- if and .Values.ingress.host (get $settings "public-url") }}
  {{- fail "ingress.host sets settings.public-url: give only one of them" }}
{{- end }}
{{- $issuer := get $settings "oidc-issuer" }}
{{- if or (ne (empty $issuer) (empty (get $settings "oidc-client-id"))) (and .Values.oidc.existingSecret (not $issuer)) }}
  {{- fail "OpenID Connect needs both settings.oidc-issuer and settings.oidc-client-id" }}
{{- end }}
{{- if and .Values.metrics.enabled (eq (int .Values.metrics.port) 8080) }}
  {{- fail "metrics.port cannot be 8080, which serves the site" }}
{{- end }}
{{- end }}
