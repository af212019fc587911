# Three replicas on PostgreSQL behind Caddy, at https://DOMAIN. docs/deploying.md is the manual.
name: glassplane-replicas

x-environment: &environment
  GLASSPLANE_DATABASE: postgres://glassplane@postgres/glassplane
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a password of your own in deploy/.env}
  GLASSPLANE_PUBLIC_URL: https://${DOMAIN:-localhost}
  # Docker picks the network from these. The replicas publish no port, and Caddy drops a visitor's own X-Forwarded-For.
  GLASSPLANE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

# Each is a service of its own, so that they can be replaced one at a time.
x-replica: &replica
  build: ..
  env_file:
    - path: .env # GLASSPLANE_* settings
      required: false
  depends_on:
    postgres: {condition: service_healthy}
  read_only: true
  tmpfs: [/tmp] # The workers' scratch folders.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 2m # It saves every cluster before it exits.

services:
  replica-1:
    <<: *replica
    environment: {<<: *environment, GLASSPLANE_REPLICA_ADDR: replica-1}
  replica-2:
    <<: *replica
    environment: {<<: *environment, GLASSPLANE_REPLICA_ADDR: replica-2}
  replica-3:
    <<: *replica
    environment: {<<: *environment, GLASSPLANE_REPLICA_ADDR: replica-3}

  proxy:
    image: caddy:2.11-alpine
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      REPLICAS: replica-1:8080 replica-2:8080 replica-3:8080
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  postgres:
    image: postgres:15-alpine
    environment:
      POSTGRES_USER: glassplane
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets the database up answers on the socket too.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, glassplane]
      interval: 5s
      start_period: 1m
    shm_size: 256mb
    restart: unless-stopped

volumes:
  certificates:
  database:
