# One server on SQLite, at http://localhost:8080. docs/deploying.md is the manual.
name: glassplane

services:
  glassplane:
    build: ..
    env_file:
      - path: .env # GLASSPLANE_* settings
        required: false
    ports:
      - ${LISTEN:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp] # The workers' scratch folders.
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 2m # It saves every cluster before it exits.

volumes:
  data:
