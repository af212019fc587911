{{/* The pod of both the StatefulSet and the Deployment. */}}
{{- define "glassplane.pod" -}}
{{- include "glassplane.check" . -}}
{{- $postgres := .Values.database.existingSecret -}}
metadata:
  labels:
    {{- include "glassplane.selector" . | nindent 4 }}
  {{- with .Values.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  automountServiceAccountToken: false
  # A Service named glassplane would add GLASSPLANE_* variables, which is how settings are named.
  enableServiceLinks: false
  terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
  securityContext: {{- toYaml .Values.podSecurityContext | nindent 4 }}
  {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
  {{- with get $.Values $field }}
  {{ $field }}: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  {{- if $postgres }}
  topologySpreadConstraints:
    {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - topologyKey: {{ . }}
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "glassplane.selector" $ | nindent 10 }}
      matchLabelKeys: [pod-template-hash]
    {{- end }}
  {{- end }}
  containers:
    - name: glassplane
      image: {{ .Values.image | quote }}
      # Flags and not variables, so that a misspelt setting stops the start.
      args:
        - serve
        - --addr=:8080
        {{- if .Values.metrics.enabled }}
        - --metrics-addr=:{{ .Values.metrics.port }}
        {{- end }}
        {{- with .Values.ingress.host }}
        - --public-url=https://{{ . }}
        {{- end }}
        {{- range $name, $value := .Values.settings }}
        {{- if not (kindIs "invalid" $value) }}
        {{- /* toJson keeps a million from becoming 1e+06, and $$ keeps the kubelet from expanding $(NAME). */}}
        - {{ printf "--%s=%s" $name (kindIs "string" $value | ternary $value (toJson $value)) | replace "$" "$$" | quote }}
        {{- end }}
        {{- end }}
      env:
        {{- if $postgres }}
        - name: GLASSPLANE_DATABASE
          valueFrom:
            secretKeyRef:
              name: {{ $postgres | quote }}
              key: {{ .Values.database.key | quote }}
        - name: GLASSPLANE_REPLICA_ADDR
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        {{- else }}
        - name: GLASSPLANE_DATA
          value: /data
        {{- end }}
        {{- if .Values.oidc.existingSecret }}
        - name: GLASSPLANE_OIDC_CLIENT_SECRET
          valueFrom:
            secretKeyRef:
              name: {{ .Values.oidc.existingSecret | quote }}
              key: {{ .Values.oidc.key | quote }}
        {{- end }}
        {{- with .Values.extraEnv }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      ports:
        - name: http
          containerPort: 8080
        {{- if .Values.metrics.enabled }}
        - name: metrics
          containerPort: {{ .Values.metrics.port }}
        {{- end }}
      # Five minutes, for a migration, or for another replica's.
      startupProbe:
        httpGet: {path: /healthz, port: http}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 150
      # A server that is only busy must not be restarted under its students.
      livenessProbe:
        httpGet: {path: /healthz, port: http}
        periodSeconds: 10
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /readyz, port: http}
        periodSeconds: 5
        timeoutSeconds: 5
        failureThreshold: 3
      {{- if $postgres }}
      # Goes on serving until proxies have heard that the pod is leaving.
      lifecycle:
        preStop:
          sleep: {seconds: 5}
      {{- end }}
      resources: {{- toYaml .Values.resources | nindent 8 }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop: [ALL]
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
        - name: tmp
          mountPath: /tmp
        {{- if not $postgres }}
        - name: data
          mountPath: /data
        {{- end }}
        {{- with .Values.extraVolumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    # The workers' scratch folders.
    - name: tmp
      emptyDir: {}
    {{- if not $postgres }}
    - name: data
      persistentVolumeClaim:
        claimName: {{ .Values.persistence.existingClaim | default (include "glassplane.name" .) | quote }}
    {{- end }}
    {{- with .Values.extraVolumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
