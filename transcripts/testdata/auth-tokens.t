# ServiceAccount tokens: who they are, whom they are for, and when they stop working.
$ kubectl create serviceaccount robot
> kubectl create token robot > robot.jwt
> cat > review <<'EOF'
> echo "{\"apiVersion\":\"authentication.k8s.io/v1\",\"kind\":\"TokenReview\",\"spec\":{\"token\":\"$(cat $1)\"$2}}" |
>   kubectl create -f - -o jsonpath='[{.status.authenticated}] {.status.user.username} {.status.user.groups} {.status.audiences} {.status.error}'
> EOF
> sh review robot.jwt
  serviceaccount/robot created
  [true] system:serviceaccount:default:robot ["system:serviceaccounts","system:serviceaccounts:default","system:authenticated"] ["https://kubernetes.default.svc.cluster.local"]
$ kubectl auth whoami --token="$(cat robot.jwt)"
  ATTRIBUTE  VALUE
  Username  system:serviceaccount:default:robot
  UID  <uid>
  Groups  [system:serviceaccounts system:serviceaccounts:default system:authenticated]
  Extra: authentication.kubernetes.io/credential-id  [JTI=<uid>]
$ kubectl get pods --token="$(cat robot.jwt)"
  Error from server (Forbidden): pods is forbidden: User "system:serviceaccount:default:robot" cannot list resource "pods" in API group "" in the namespace "default"
[1]
$ cut -d. -f2 robot.jwt | tr _- /+ | base64 -d 2>/dev/null | sed -E 's/:[0-9]{10}/:N/g'
  {"aud":["https://kubernetes.default.svc.cluster.local"],"exp":N,"iat":N,"iss":"https://kubernetes.default.svc.cluster.local","jti":"<uid>","kubernetes.io":{"namespace":"default","serviceaccount":{"name":"robot","uid":"<uid>"}},"nbf":N,"sub":"system:serviceaccount:default:robot"}
$ kubectl create token nobody
  error: failed to create token: serviceaccounts "nobody" not found
[1]
$ kubectl create token robot --duration=1m
  error: failed to create token: TokenRequest.authentication.k8s.io "" is invalid: spec.expirationSeconds: Invalid value: 60: may not specify a duration less than 10 minutes
[1]

# A token for another audience is no good to the API server.
$ kubectl create token robot --audience=vault > vault.jwt
> sh review vault.jwt ',"audiences":["vault"]'
  [true] system:serviceaccount:default:robot ["system:serviceaccounts","system:serviceaccounts:default","system:authenticated"] ["vault"]
$ kubectl auth whoami --token="$(cat vault.jwt)"
  error: You must be logged in to the server (Unauthorized)
[1]

# A token that is bound to an object goes with it. Each token is tried only once, since the server caches a success.
$ kubectl create secret generic anchor
> kubectl create token robot --bound-object-kind=Secret --bound-object-name=anchor > bound.jwt
> kubectl delete secret anchor
> sleep 1; sh review bound.jwt
  secret/anchor created
  secret "anchor" deleted from default namespace
  []  [invalid bearer token, service account token has been invalidated]

# A Secret of the old type is filled in with a token.
$ kubectl create -f - <<EOF
> apiVersion: v1
> kind: Secret
> metadata: {name: lasting, annotations: {kubernetes.io/service-account.name: robot}}
> type: kubernetes.io/service-account-token
> EOF
  secret/lasting created
~ kubectl get secret lasting
  NAME  TYPE  DATA  AGE
  lasting  kubernetes.io/service-account-token  3  <age>
$ kubectl get secret lasting -o jsonpath='{.data.token}' | base64 -d > lasting.jwt; sh review lasting.jwt
  [true] system:serviceaccount:default:robot ["system:serviceaccounts","system:serviceaccounts:default","system:authenticated"] ["https://kubernetes.default.svc.cluster.local"]
$ kubectl create token robot > unused.jwt
> kubectl delete serviceaccount robot
> kubectl create serviceaccount robot
> sleep 1; kubectl get pods --token="$(cat unused.jwt)"
  serviceaccount "robot" deleted from default namespace
  serviceaccount/robot created
  error: You must be logged in to the server (Unauthorized)
[1]
~ kubectl get secrets
  No resources found in default namespace.
