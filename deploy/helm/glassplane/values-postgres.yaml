# Three replicas on a PostgreSQL that you run. Its URL comes from a Secret in the release's namespace:
#   kubectl create secret generic glassplane-database --from-literal=url="$(cat database-url)"
replicas: 3
database:
  existingSecret: glassplane-database
