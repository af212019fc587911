version: "2"

run:
  # The first run type-checks all of Kubernetes.
  timeout: 40m

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  exclusions:
    presets:
      - std-error-handling # Close, Flush, printing and the like
    paths:
      - node_modules
      - _templ\.go$ # By name too, since a cached result may be of a checkout that is gone.

formatters:
  enable:
    - gofmt
  exclusions:
    paths:
      - node_modules

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
