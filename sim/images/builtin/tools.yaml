# Images that tutorials use to try a cluster out.
- names: [curlimages/curl, quay.io/curl/curl]
  from: alpine
  tags: [7.60..9]
  size: 10M
  user: curl_user
  workingDir: /home/curl_user
  owned: [/home/curl_user]
  entrypoint: [/entrypoint.sh]
  cmd: [curl]
  commands: [curl]
  files:
    /home/curl_user/: ""
    /entrypoint.sh: |
      case $1 in -*|*:*|*.*) exec curl "$@" ;; esac
      exec "$@"

- names: [nicolaka/netshoot, radial/busyboxplus, alpine/curl, registry.k8s.io/e2e-test-images/jessie-dnsutils, tutum/dnsutils]
  from: alpine
  size: 200M
  commands: [bash, curl, dig, host, jq, nmap, ss, tcpdump, zsh]

- names: [hashicorp/http-echo]
  tags: [0.1..1.9]
  size: 4600k
  user: "65532"
  entrypoint: [/http-echo]
  servers:
    http-echo:
      memory: 2Mi
      cpuPerRequest: 1ms
      exitStatus: 2
      options:
        port: {flags: [-listen, --listen], default: ":5678"}
        message: {flags: [-text, --text], variable: ECHO_TEXT, default: hello-world}
      pages:
        "*": {body: "$(message)\n"}
        /health: {body: "{\"status\":\"ok\"}\n"}
      log:
        ready: $(date) [INFO] server is listening on :$(port)
        access: $(date) $(client) "$(request)" $(status) $(bytes) "$(agent)"
        stop: $(date) [INFO] received interrupt, shutting down...

- names: [registry.k8s.io/e2e-test-images/agnhost, k8s.gcr.io/e2e-test-images/agnhost]
  from: alpine
  tags: [2.1..2.99]
  size: 54M
  entrypoint: [/agnhost]
  cmd: [pause]
  commands: [agnhost, bash, curl, dig, ss]
  servers:
    agnhost pause:
      memory: 6Mi
      log: {start: Paused}
    agnhost netexec:
      memory: 6Mi
      cpuPerRequest: 1ms
      options:
        port: {flags: [--http-port], default: "8080"}
      pages:
        "*": {body: "NOW: $(date)"}
        /hostname: {body: $(HOSTNAME)}
        /clientip: {body: $(client)}
        /healthz: {}
      log:
        ready: $(date) Started HTTP server on port $(port)
        access: $(date) GET $(path)
    agnhost serve-hostname:
      memory: 6Mi
      cpuPerRequest: 1ms
      options:
        port: {flags: [--port], default: "9376"}
      pages:
        "*": {body: $(HOSTNAME)}
      log:
        ready: $(date) Serving on port $(port).
        access: $(date) HTTP request from $(client)
    agnhost liveness:
      memory: 6Mi
      ports: [8080]
      exitStatus: 2
      pages:
        /healthz: {body: ok, failsAfter: 10s}
        /started: {}
    agnhost grpc-health-checking:
      memory: 6Mi
      options:
        port: {flags: [--port], default: "5000"}
    agnhost stress:
      memory: 6Mi
      options:
        memory: {flags: [--mem-total]}
        cpus: {flags: [--cpus]}

- names: [registry.k8s.io/liveness, k8s.gcr.io/liveness]
  size: 2M
  cmd: [/server]
  servers:
    server:
      memory: 2Mi
      ports: [8080]
      exitStatus: 2
      pages:
        /healthz: {body: ok, failsAfter: 10s}

- names: [polinux/stress, progrium/stress]
  from: alpine
  size: 4M
  cmd: [stress]
  commands: [bash]
  servers:
    stress:
      memory: 1Mi
      ignoresTerm: true
      options:
        memory: {flags: [--vm-bytes]}
        cpus: {flags: [--cpu, -c]}
        timeout: {flags: [--timeout, -t]}
      log:
        start: "stress: info: [1] dispatching hogs"

- names: [vish/stress]
  size: 2M
  entrypoint: [/stress, -logtostderr]
  servers:
    stress:
      memory: 1Mi
      exitStatus: 2
      options:
        memory: {flags: [-mem-total]}
        cpus: {flags: [-cpus]}
      log:
        start: $(date) Allocating memory and spawning threads to consume CPU

- names: [fluent/fluent-bit, cr.fluentbit.io/fluent/fluent-bit]
  tags: [0.12..6]
  size: 45M
  entrypoint: [/fluent-bit/bin/fluent-bit]
  servers:
    fluent-bit:
      memory: 8Mi
      cpu: 2m
      shutdown: 2s
      ports: [2020]
      pages:
        /: {body: "{\"fluent-bit\":{\"version\":\"$(tag)\"}}"}
        /api/v1/health: {body: "ok\n"}
      log:
        start: Fluent Bit $(tag)
        ready: "[$(date)] [ info] [engine] started (pid=1)"
        stop: "[$(date)] [engine] caught signal (SIGTERM)"

- names: [registry.k8s.io/hpa-example, k8s.gcr.io/hpa-example]
  from: debian
  size: 164M
  cmd: [apache2-foreground]
  commands: [curl, php]
  servers:
    apache2-foreground:
      header: Apache
      ports: [80]
      memory: 10Mi
      cpu: 1m
      cpuPerRequest: 100ms
      shutdown: 1s
      pages:
        /: {body: OK!}
      log:
        ready: "[$(date)] [mpm_prefork:notice] [pid 1] AH00163: Apache (Debian) configured -- resuming normal operations"
        access: $(client) - - [$(time)] "$(request)" $(status) $(bytes) "-" "$(agent)"

- names: [gcr.io/google-samples/hello-app, us-docker.pkg.dev/google-samples/containers/gke/hello-app]
  tags: ["1.0", "2.0", latest]
  size: 13M
  user: "65532"
  cmd: [/hello-app]
  servers:
    hello-app:
      memory: 2Mi
      cpuPerRequest: 1ms
      exitStatus: 2
      options:
        port: {variable: PORT, default: "8080"}
      pages:
        "*": {body: "Hello, world!\nVersion: $(tag).0\nHostname: $(HOSTNAME)\n"}
      log:
        ready: $(date) Server listening on port $(port)
        access: "$(date) Serving request: $(path)"

- names: [registry.k8s.io/serve_hostname, k8s.gcr.io/serve_hostname]
  size: 2M
  entrypoint: [/serve_hostname]
  servers:
    serve_hostname:
      memory: 2Mi
      cpuPerRequest: 1ms
      ports: [9376]
      pages:
        "*": {body: "$(HOSTNAME)\n"}

- names: [gcr.io/google-samples/node-hello]
  from: ubuntu
  tags: ["1.0"]
  size: 250M
  cmd: [node, server.js]
  commands: [curl, wget]
  servers:
    node:
      memory: 10Mi
      cpuPerRequest: 1ms
      ignoresTerm: true
      ports: [8080]
      pages:
        "*": {body: Hello Kubernetes!}

- names: [gcr.io/google-samples/kubernetes-bootcamp, gcr.io/k8s-minikube/kubernetes-bootcamp, jocatalin/kubernetes-bootcamp]
  from: gcr.io/google-samples/node-hello
  tags: [v1, v2]
  size: 84M
  servers:
    node:
      pages:
        "*": {body: "Hello Kubernetes bootcamp! | Running on: $(HOSTNAME) | $(tag)\n"}
      log:
        ready: "Kubernetes Bootcamp App Started At: $(date) | Running On:  $(HOSTNAME)"
