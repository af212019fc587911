# Web servers and databases.
- names: [nginx, registry.k8s.io/nginx, registry.k8s.io/nginx-slim, gcr.io/google_containers/nginx-slim, public.ecr.aws/nginx/nginx]
  from: debian
  tags: [0.7..0.27, 1.6..1.39]
  size: 72M
  cmd: [nginx, -g, daemon off;]
  # Its Alpine variants have wget, and tutorials use both.
  commands: [curl, wget, envsubst, openssl]
  files:
    /docker-entrypoint.sh: exec "$@"
    /var/cache/nginx/: ""
    /var/log/nginx/: ""
    /etc/nginx/nginx.conf: |
      user  nginx;
      worker_processes  auto;
      events {
          worker_connections  1024;
      }
      http {
          include /etc/nginx/conf.d/*.conf;
      }
    /etc/nginx/conf.d/default.conf: |
      server {
          listen       80;
          server_name  localhost;
          location / {
              root   /usr/share/nginx/html;
              index  index.html;
          }
      }
    /usr/share/nginx/html/index.html: |
      <!DOCTYPE html>
      <html>
      <head>
      <title>Welcome to nginx!</title>
      </head>
      <body>
      <h1>Welcome to nginx!</h1>
      <p>This is the page that nginx serves until it is given another.</p>
      </body>
      </html>
  servers:
    nginx:
      foreground: daemon off
      writes: /var/cache/nginx/client_temp
      header: nginx
      replies:
        -v: "nginx version: nginx/$(tag)"
        -t: "nginx: the sandbox does not check the configuration"
        -s: "nginx: the sandbox does not simulate signals to nginx; restart the pod to load a new configuration"
      memory: 3Mi
      cpuPerRequest: 1ms
      shutdown: 500ms
      options:
        port: {files: [/etc/nginx/nginx.conf, /etc/nginx/conf.d], pattern: '(?m)^[^#\n]*\blisten\s+([\w.:]+)'}
        root: {files: [/etc/nginx/nginx.conf, /etc/nginx/conf.d], pattern: '(?m)^[^#\n]*\broot\s+([^\s;]+)', default: /etc/nginx/html}
        text: {files: [/etc/nginx/nginx.conf, /etc/nginx/conf.d], pattern: 'location\s+/\s*\{[^}]*\breturn\s+200\s+["'']([^"'']*)'}
      log:
        start: "/docker-entrypoint.sh: Configuration complete; ready for start up"
        ready: |
          $(date) [notice] 1#1: using the "epoll" event method
          $(date) [notice] 1#1: start worker processes
        access: $(client) - - [$(time)] "$(request)" $(status) $(bytes) "-" "$(agent)" "-"
        stop: |
          $(date) [notice] 1#1: signal 3 (SIGQUIT) received, shutting down
          $(date) [notice] 1#1: exit
        portTaken: |
          nginx: [emerg] bind() to 0.0.0.0:$(port) failed (98: $(error))
          nginx: [emerg] still could not bind()
        cannotWrite: 'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed ($(errno): $(error))'

- names: [nginxinc/nginx-unprivileged, bitnami/nginx]
  from: nginx
  tags: [1.14..1.39]
  user: "101"
  files:
    /etc/nginx/conf.d/default.conf: |
      server {
          listen       8080;
          location / {
              root   /usr/share/nginx/html;
          }
      }
  servers:
    nginx:
      writes: /tmp/proxy_temp
      log:
        cannotWrite: 'nginx: [emerg] mkdir() "/tmp/proxy_temp" failed ($(errno): $(error))'

- names: [httpd]
  from: debian
  tags: [2.2..2.6]
  size: 45M
  workingDir: /usr/local/apache2
  cmd: [httpd-foreground]
  commands: [httpd, apachectl]
  files:
    /usr/local/apache2/conf/httpd.conf: |
      Listen 80
      DocumentRoot "/usr/local/apache2/htdocs"
    /usr/local/apache2/htdocs/index.html: |
      <html><body><h1>It works!</h1></body></html>
  servers:
    httpd-foreground:
      header: Apache
      memory: 6Mi
      cpu: 1m
      cpuPerRequest: 1ms
      shutdown: 1s
      options:
        port: {files: [/usr/local/apache2/conf/httpd.conf], pattern: '(?m)^Listen\s+(\S+)'}
        root: {files: [/usr/local/apache2/conf/httpd.conf], pattern: '(?m)^DocumentRoot\s+"?([^"\s]+)', default: /usr/local/apache2/htdocs}
      log:
        ready: "[$(date)] [mpm_event:notice] [pid 1:tid 1] AH00489: Apache (Unix) configured -- resuming normal operations"
        access: $(client) - - [$(time)] "$(request)" $(status) $(bytes)
        stop: "[$(date)] [mpm_event:notice] [pid 1:tid 1] AH00492: caught SIGWINCH, shutting down gracefully"
        portTaken: |
          (98)$(error): AH00072: make_sock: could not bind to address 0.0.0.0:$(port)
          no listening sockets available, shutting down

- names: [redis, registry.k8s.io/redis]
  from: debian
  tags: [2.6..10, e2e]
  size: 45M
  workingDir: /data
  cmd: [redis-server]
  prompts: [redis-cli]
  owned: [/data]
  files:
    /data/: ""
    /usr/local/bin/docker-entrypoint.sh: exec "$@"
    /usr/local/bin/redis-cli: |
      host=127.0.0.1 port=6379
      while :; do
        case $1 in -h) host=$2 ;; -p) port=$2 ;; -a) ;; *) break ;; esac
        shift; shift
      done
      /usr/libexec/nc -z -w 5 "$host" "$port" 2>/dev/null || { echo "Could not connect to Redis at $host:$port: Connection refused" >&2; exit 1; }
      answer() {
        case $(echo "$1 $2 $host" | tr A-Z a-z) in
          "ping "*) echo PONG; return ;;
          "config get 127.0.0.1" | "config get localhost") value=$(grep -e "^$3 " /tmp/.redis-settings | cut -d' ' -f2) ;;
          *) value= ;;
        esac
        case $value in
          "") echo "(error) the sandbox simulates PING and, in the server's container, CONFIG GET of maxmemory and maxmemory-policy"; return 1 ;;
          *[0-9]kb) value=$((${value%kb} * 1024)) ;;
          *[0-9]mb) value=$((${value%mb} * 1024 * 1024)) ;;
          *[0-9]gb) value=$((${value%gb} * 1024 * 1024 * 1024)) ;;
        esac
        printf '1) "%s"\n2) "%s"\n' "$3" "$value"
      }
      [ $# = 0 ] || { answer "$@"; exit; }
      while read -p "$host:$port> " line; do
        case $line in exit | quit) break ;; ?*) answer $line ;; esac
      done
      exit 0
  servers:
    redis-server:
      memory: 3Mi
      cpu: 3m
      shutdown: 500ms
      options:
        port: {flags: [--port], files: [$1], pattern: '(?m)^port\s+(\d+)', default: "6379"}
        address: {flags: [--bind]}
        maxmemory: {flags: [--maxmemory], files: [$1], pattern: '(?m)^maxmemory\s+(\S+)', default: "0"}
        policy: {flags: [--maxmemory-policy], files: [$1], pattern: '(?m)^maxmemory-policy\s+(\S+)', default: noeviction}
      leaves:
        /tmp/.redis-settings: |
          maxmemory $(maxmemory)
          maxmemory-policy $(policy)
      log:
        start: "1:C $(date) * oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo"
        ready: |
          1:M $(date) * Running mode=standalone, port=$(port).
          1:M $(date) * Ready to accept connections tcp
        stop: "1:M $(date) # Redis is now ready to exit, bye bye..."
        portTaken: |
          1:M $(date) # Warning: Could not create server TCP listening socket *:$(port): bind: $(error)
          1:M $(date) # Failed listening on port $(port) (tcp), aborting.

- names: [postgres]
  from: debian
  tags: [9..20]
  size: 160M
  cmd: [postgres]
  commands: [psql, pg_dump, createdb]
  owned: [/var/lib/postgresql]
  files:
    /var/lib/postgresql/data/: ""
    /usr/local/bin/docker-entrypoint.sh: exec "$@"
    /usr/local/bin/pg_isready: |
      host=127.0.0.1 port=5432
      while [ $# -gt 0 ]; do
        case $1 in -h) host=$2 ;; -p) port=$2 ;; esac
        shift
      done
      /usr/libexec/nc -z -w 3 "$host" "$port" 2>/dev/null || { echo "$host:$port - no response"; exit 2; }
      echo "$host:$port - accepting connections"
  servers:
    postgres:
      startup: 3s
      memory: 24Mi
      cpu: 2m
      shutdown: 1s
      options:
        port: {flags: [-p], variable: PGPORT, default: "5432"}
      requires:
      - variables: [POSTGRES_PASSWORD, POSTGRES_PASSWORD_FILE, POSTGRES_HOST_AUTH_METHOD]
        log: |
          Error: Database is uninitialized and superuser password is not specified.
                 You must specify POSTGRES_PASSWORD to a non-empty value for the
                 superuser.
      log:
        start: "$(date) UTC [1] LOG:  starting PostgreSQL"
        ready: |
          $(date) UTC [1] LOG:  listening on IPv4 address "0.0.0.0", port $(port)
          $(date) UTC [1] LOG:  database system is ready to accept connections
        stop: "$(date) UTC [1] LOG:  database system is shut down"
        portTaken: '$(date) UTC [1] LOG:  could not bind IPv4 address "0.0.0.0": $(error)'

- names: [mysql]
  from: debian
  tags: [5.5..10, innovation]
  size: 230M
  cmd: [mysqld]
  prompts: [mysql]
  commands: [mysqldump, curl]
  owned: [/var/lib/mysql]
  files:
    /var/lib/mysql/: ""
    /usr/local/bin/docker-entrypoint.sh: exec "$@"
    /usr/local/bin/mysql: |
      host=127.0.0.1 query=
      while [ $# -gt 0 ]; do
        case $1 in -h) host=$2 ;; -h*) host=${1#-h} ;; --host=*) host=${1#*=} ;; -e) query=$2 ;; esac
        shift
      done
      /usr/libexec/nc -z -w 10 "$host" 3306 2>/dev/null || { echo "ERROR 2003 (HY000): Can't connect to MySQL server on '$host:3306'" >&2; exit 1; }
      echo "Connected to $host. The sandbox checks no password and runs no SQL."
      [ -n "$query" ] || while read -p "mysql> " query; do
        case $query in exit* | quit*) echo Bye; break ;; ?*) echo "SQL is not simulated. Leave with: exit" ;; esac
      done
    /usr/local/bin/mysqladmin: |
      host=127.0.0.1
      while [ $# -gt 0 ]; do
        case $1 in -h) host=$2 ;; esac
        shift
      done
      /usr/libexec/nc -z -w 3 "$host" 3306 2>/dev/null || { echo "mysqladmin: connect to server at '$host' failed" >&2; exit 1; }
      echo "mysqld is alive"
  servers:
    mysqld:
      startup: 10s
      memory: 350Mi
      cpu: 8m
      shutdown: 2s
      options:
        port: {flags: [--port], variable: MYSQL_TCP_PORT, default: "3306"}
      requires:
      - variables: [MYSQL_ROOT_PASSWORD, MYSQL_ROOT_PASSWORD_FILE, MYSQL_ALLOW_EMPTY_PASSWORD, MYSQL_RANDOM_ROOT_PASSWORD]
        log: |
          $(date) [ERROR] [Entrypoint]: Database is uninitialized and password option is not specified
              You need to specify one of the following as an environment variable:
              - MYSQL_ROOT_PASSWORD
              - MYSQL_ALLOW_EMPTY_PASSWORD
              - MYSQL_RANDOM_ROOT_PASSWORD
      log:
        start: "$(date) [Note] [Entrypoint]: Initializing database files"
        ready: "$(date) 0 [System] [MY-010931] [Server] /usr/sbin/mysqld: ready for connections. port: $(port)"
        stop: "$(date) 0 [System] [MY-010910] [Server] /usr/sbin/mysqld: Shutdown complete"
        portTaken: "$(date) 0 [ERROR] [MY-010262] [Server] Can't start server: Bind on TCP/IP port: $(error)"

- names: [mongo]
  from: ubuntu
  tags: [3..9]
  size: 270M
  cmd: [mongod]
  commands: [mongo, mongosh]
  owned: [/data]
  files:
    /data/db/: ""
  servers:
    mongod:
      startup: 2s
      memory: 70Mi
      cpu: 6m
      shutdown: 1s
      options:
        port: {flags: [--port], default: "27017"}
      pages:
        "*": {body: "It looks like you are trying to access MongoDB over HTTP on the native driver port.\n"}
      log:
        ready: '{"t":"$(date)","s":"I","c":"NETWORK","msg":"Waiting for connections","attr":{"port":$(port)}}'
