# Glassplane's own images. The sample app has a tag for each way of going wrong.
- names: [my-app, myapp]
  from: alpine
  tags: [0.1..9]
  size: 12M
  user: "1000"
  workingDir: /app
  owned: [/app]
  files: {/app/: ""}
  cmd: [my-app]
  commands: [curl]
  servers:
    my-app:
      startup: 1s
      shutdown: 1s
      memory: 20Mi
      cpu: 1m
      cpuPerRequest: 20ms
      options:
        port: {flags: [--port], variable: PORT, default: "8080"}
        address: {flags: [--host], variable: HOST}
        greeting: {variable: GREETING, default: Hello}
      pages:
        /: {body: "$(greeting) from my-app $(tag) on $(HOSTNAME)\n"}
        /version: {body: "$(tag)\n"}
        /health: {body: "ok\n"}
        /healthz: {body: "ok\n"}
        /ready: {body: "ok\n"}
        /readyz: {body: "ok\n"}
      log:
        start: $(date) my-app $(tag) is starting
        ready: $(date) listening on port $(port)
        access: $(date) $(client) "$(request)" $(status)
        stop: $(date) got SIGTERM, finishing open requests

- names: [my-app, myapp]
  from: my-app
  tags: [broken]
  servers:
    my-app:
      crashesAfter: 500ms
      log: {crash: "$(date) panic: assignment to entry in nil map"}

- names: [my-app, myapp]
  from: my-app
  tags: [slow]
  servers:
    my-app: {startup: 45s}

- names: [my-app, myapp]
  from: my-app
  tags: [leaky]
  servers:
    my-app: {memoryPerSecond: 4Mi}

- names: [my-app, myapp]
  from: my-app
  tags: [unhealthy]
  servers:
    my-app:
      pages:
        /health: {failsAfter: 30s}
        /healthz: {failsAfter: 30s}

- names: [my-app, myapp]
  from: my-app
  tags: [stubborn]
  servers:
    my-app: {ignoresTerm: true}

- names: [my-app, myapp]
  from: my-app
  tags: [needs-database]
  servers:
    my-app:
      requires:
      - variables: [DATABASE_URL]
        log: "$(date) fatal: the variable DATABASE_URL is not set"

- names: [registry.example.com/private/my-app]
  from: my-app
  tags: [0.1..9]
  login: student:glassplane

# The API server answers for these two webhooks while their pods are Ready.
- names: [glassplane/sidecar-injector, glassplane/no-privileged]
  size: 9M
  user: "65532"
  entrypoint: [/webhook]
  servers:
    webhook:
      memory: 4Mi
      ports: [8443]
      pages:
        /healthz: {body: ok}
        /readyz: {body: ok}
      log:
        ready: $(date) serving admission reviews on port 8443
