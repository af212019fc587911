# The pages of one list all show the moment at which the first was taken.
$ for name in a b c d e; do kubectl create secret generic $name --from-literal=name=$name; done
> kubectl label secret a d e pick=yes
  secret/a created
  secret/b created
  secret/c created
  secret/d created
  secret/e created
  secret/a labeled
  secret/d labeled
  secret/e labeled
$ cat > page <<'EOF'
> kubectl get --raw "/api/v1/namespaces/default/secrets?$1" > reply || exit
> grep -o '"metadata":{"name":"[a-z]*"\|"remainingItemCount":[0-9]*' reply | sed 's/.*"name"://'
> sed -n 's/.*"continue":"\([^"]*\)".*/\1/p' reply > token
> if grep -q . token; then echo more; fi
> EOF
> sh page limit=2
  "remainingItemCount":3
  "a"
  "b"
  more
$ kubectl delete secret c
> kubectl create secret generic cc
  secret "c" deleted from default namespace
  secret/cc created
$ sh page "limit=2&continue=$(cat token)"
  "remainingItemCount":1
  "c"
  "d"
  more
$ sh page "limit=2&continue=$(cat token)"
  "e"
$ sh page limit=5
  "a"
  "b"
  "cc"
  "d"
  "e"

# With a selector the server cannot say how many remain.
$ sh page 'limit=2&labelSelector=pick'
  "a"
  "d"
  more
$ sh page "limit=2&continue=$(cat token)&resourceVersion=5"
  Error from server (BadRequest): specifying resource version is not allowed when using continue
[1]
$ sh page 'limit=2&continue=nonsense' 2>&1 | cut -d: -f1-3
  Error from server (BadRequest): invalid continue token: continue key is not valid
$ sh page 'resourceVersionMatch=Exact'
  The ListOptions "" is invalid: resourceVersionMatch: Forbidden: resourceVersionMatch is forbidden unless resourceVersion is provided
[1]

# An exact resourceVersion lists the past.
$ version=$(kubectl create secret generic f -o jsonpath='{.metadata.resourceVersion}')
> kubectl delete secret a b
> sh page "resourceVersion=$version&resourceVersionMatch=Exact"
  secret "a" deleted from default namespace
  secret "b" deleted from default namespace
  "a"
  "b"
  "cc"
  "d"
  "e"
  "f"
$ kubectl get secrets --chunk-size=1
  NAME  TYPE  DATA  AGE
  cc  Opaque  0  <age>
  d  Opaque  1  <age>
  e  Opaque  1  <age>
  f  Opaque  0  <age>
$ kubectl delete --raw '/api/v1/namespaces/default/secrets?labelSelector=pick' | grep -o '^{"kind":"[A-Za-z]*"'
> kubectl get secrets -o name
  {"kind":"SecretList"
  secret/cc
  secret/f
