# Pod Security at each level, for pods and for templates.
$ kubectl create namespace strict
> kubectl label namespace strict pod-security.kubernetes.io/enforce=baseline pod-security.kubernetes.io/warn=restricted
  namespace/strict created
  namespace/strict labeled
$ kubectl label namespace strict pod-security.kubernetes.io/enforce=severe --overwrite
  The Namespace "strict" is invalid: metadata.labels[pod-security.kubernetes.io/enforce]: Invalid value: "severe": must be one of privileged, baseline, restricted
[1]
$ kubectl label namespace strict pod-security.kubernetes.io/enforce-version=1.30
  The Namespace "strict" is invalid: metadata.labels[pod-security.kubernetes.io/enforce-version]: Invalid value: "1.30": must be "latest" or "v1.x"
[1]
~ kubectl run host -n strict --image=nginx:1.27 --dry-run=server --overrides='{"spec":{"hostNetwork":true,"hostPID":true,"volumes":[{"name":"root","hostPath":{"path":"/"}}]}}'
  Error from server (Forbidden): pods "host" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true, hostPID=true), hostPath volumes (volume "root")
[1]
$ kubectl run usual -n strict --image=nginx:1.27
  Warning: would violate PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "usual" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "usual" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or container "usual" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "usual" must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")
  pod/usual created
$ kubectl create -n strict -f - <<EOF
> apiVersion: v1
> kind: Pod
> metadata: {name: careful}
> spec:
>   securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
>   containers:
>   - name: main
>     image: nginx:1.27
>     securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
> EOF
  pod/careful created

# Tightening the level warns about pods that are already there, and leaves them be.
$ kubectl label namespace strict pod-security.kubernetes.io/enforce=restricted pod-security.kubernetes.io/enforce-version=v1.22 --overwrite
  Warning: existing pods in namespace "strict" violate the new PodSecurity enforce level "restricted:v1.22"
  Warning: usual: allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, seccompProfile
  namespace/strict labeled
$ kubectl label pod usual -n strict harmless=yes
  pod/usual labeled
$ kubectl set image pod/usual -n strict usual=nginx:1.28
  error: failed to patch image update to pod template: pods "usual" is forbidden: violates PodSecurity "restricted:v1.22": allowPrivilegeEscalation != false (container "usual" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "usual" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or container "usual" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "usual" must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")
[1]
$ kubectl debug careful -n strict --image=busybox:1.36 --container=debugger --profile=sysadmin
  Warning: Non-root user is configured for the entire target Pod, and some capabilities granted by debug profile may not work. Please consider using "--custom" with a custom profile that specifies "securityContext.runAsUser: 0".
  Error from server (Forbidden): pods "careful" is forbidden: violates PodSecurity "restricted:v1.22": privileged (container "debugger" must not set securityContext.privileged=true), allowPrivilegeEscalation != false (container "debugger" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "debugger" must set securityContext.capabilities.drop=["ALL"])
[1]
$ kubectl create job report -n strict --image=busybox:1.36 -- true
  Warning: would violate PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "report" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "report" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or container "report" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "report" must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")
  job.batch/report created
~ kubectl get events -n strict --field-selector reason=FailedCreate -o jsonpath='{.items[0].involvedObject.kind} {.items[0].message}' | cut -d: -f1-4
  Job Error creating: pods "report-<random>" is forbidden: violates PodSecurity "restricted:v1.22"
