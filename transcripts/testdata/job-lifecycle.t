# Suspending a Job, its deadline, and cleaning up after it.
$ cat > job.yaml <<EOF
> apiVersion: batch/v1
> kind: Job
> metadata: {name: long}
> spec:
>   suspend: true
>   parallelism: 2
>   template:
>     spec:
>       restartPolicy: Never
>       containers: [{name: work, image: "nginx:1.27"}]
> EOF
> cat > conditions <<'EOF'
> kubectl get job $1 -o jsonpath='active={.status.active} failed={.status.failed}{range .status.conditions[*]}{"\n"}{.type}={.status} {.reason}: {.message}{end}'
> EOF
> kubectl create -f job.yaml -o jsonpath='[{.spec.completions}] {.spec.completionMode} {.spec.podReplacementPolicy}'
  [] NonIndexed TerminatingOrFailed
~ kubectl get jobs; sh conditions long
  NAME  STATUS  COMPLETIONS  DURATION  AGE
  long  Suspended  0/1 of 2  <age>
  active= failed=
  Suspended=True JobSuspended: Job suspended

# Until it first runs, a suspended Job can be steered to other nodes.
$ kubectl patch job long -p '{"spec":{"template":{"spec":{"nodeSelector":{"disktype":"ssd"}}}}}'
> kubectl patch job long -p '{"spec":{"suspend":false}}'
  job.batch/long patched
  job.batch/long patched
~ kubectl get jobs; sh conditions long
  NAME  STATUS  COMPLETIONS  DURATION  AGE
  long  Running  0/1 of 2  <age>  <age>
  active=2 failed=
  Suspended=False JobResumed: Job resumed
~ kubectl get pods -o custom-columns=NODE:.spec.nodeName,FINALIZERS:.metadata.finalizers,PHASE:.status.phase
  NODE  FINALIZERS  PHASE
  worker-1  [batch.kubernetes.io/job-tracking]  Running
  worker-1  [batch.kubernetes.io/job-tracking]  Running
$ kubectl patch job long -p '{"spec":{"parallelism":1}}'
  job.batch/long patched
~ kubectl get pods; sh conditions long
  NAME  READY  STATUS  RESTARTS  AGE
  long-<random>  1/1  Running  0  <age>
  active=1 failed=
  Suspended=False JobResumed: Job resumed
$ kubectl patch job long -p '{"spec":{"suspend":true}}'
  job.batch/long patched
~ kubectl get pods; sh conditions long
  No resources found in default namespace.
  active= failed=
  Suspended=True JobSuspended: Job suspended
~ kubectl get events --field-selector involvedObject.name=long -o jsonpath='{range .items[*]}{.reason}{"\n"}{end}' | sort -u
  Resumed
  SuccessfulCreate
  SuccessfulDelete
  Suspended
$ sed 's/long/late/; s/suspend: true/activeDeadlineSeconds: 2/' job.yaml | kubectl create -f -
> kubectl wait job/late --for=condition=Failed --timeout=50s
  job.batch/late created
  job.batch/late condition met
~ kubectl get pods; sh conditions late
  No resources found in default namespace.
  active= failed=2
  FailureTarget=True DeadlineExceeded: Job was active longer than specified deadline
  Failed=True DeadlineExceeded: Job was active longer than specified deadline
$ kubectl patch job late -p '{"spec":{"ttlSecondsAfterFinished":1}}'
  job.batch/late patched
~ kubectl get jobs -o name
  job.batch/long
