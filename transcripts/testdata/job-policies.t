# Failure and success policies, and retries counted for each index.
$ cat > job <<'EOF'
> kubectl create -f - <<END
> apiVersion: batch/v1
> kind: Job
> metadata: {name: $1}
> spec: {$3, template: {spec: {restartPolicy: ${4:-Never}, containers: [{name: work, image: "busybox:1.36", command: ["$2"]}]}}}
> END
> EOF
> cat > status <<'EOF'
> kubectl get job $1 -o jsonpath='succeeded={.status.succeeded} failed={.status.failed} indexes={.status.completedIndexes}/{.status.failedIndexes}{range .status.conditions[*]}{"\n"}{.type} {.reason}: {.message}{end}{"\n"}'
> EOF
> sh job fatal false 'podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [1]}}]}'
  job.batch/fatal created
~ sh status fatal | sed 's/fatal-[a-z0-9]*/fatal-POD/'
  succeeded= failed=1 indexes=/
  FailureTarget PodFailurePolicy: Container work for pod default/fatal-POD failed with exit code 1 matching FailJob rule at index 0
  Failed PodFailurePolicy: Container work for pod default/fatal-POD failed with exit code 1 matching FailJob rule at index 0
$ sh job restarting false 'podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [0]}}]}' OnFailure
  The Job "restarting" is invalid:
  * spec.podFailurePolicy.rules[0].onExitCodes.values[0]: Invalid value: 0: must not be 0 for the In operator
  * spec.template.spec.restartPolicy: Invalid value: "OnFailure": only "Never" is supported when podFailurePolicy is specified
[1]
$ sh job each false 'completionMode: Indexed, completions: 3, parallelism: 3, backoffLimitPerIndex: 0'
  job.batch/each created
~ sh status each
  succeeded= failed=3 indexes=/0-2
  FailureTarget FailedIndexes: Job has failed indexes
  Failed FailedIndexes: Job has failed indexes
$ kubectl get job each -o jsonpath='{.spec.backoffLimit}{"\n"}'
> kubectl get pods -l job-name=each,batch.kubernetes.io/job-completion-index=1 -o jsonpath='{.items[0].spec.hostname} {.items[0].metadata.annotations} {.items[0].spec.containers[0].env}'
  2147483647
  each-1 {"batch.kubernetes.io/job-completion-index":"1","batch.kubernetes.io/job-index-failure-count":"0"} [{"name":"JOB_COMPLETION_INDEX","valueFrom":{"fieldRef":{"apiVersion":"v1","fieldPath":"metadata.labels['batch.kubernetes.io/job-completion-index']"}}}]
$ sh job enough true 'completionMode: Indexed, completions: 5, successPolicy: {rules: [{succeededCount: 2}]}'
  job.batch/enough created
~ sh status enough
  succeeded=2 failed= indexes=0,1/
  SuccessCriteriaMet SuccessPolicy: Matched rules at index 0
  Complete SuccessPolicy: Matched rules at index 0

# Without completions, one success ends the Job.
$ sh job queue true 'parallelism: 1'
  job.batch/queue created
~ sh status queue; kubectl get job queue
  succeeded=1 failed= indexes=/
  SuccessCriteriaMet CompletionsReached: Reached expected number of succeeded pods
  Complete CompletionsReached: Reached expected number of succeeded pods
  NAME  STATUS  COMPLETIONS  DURATION  AGE
  queue  Complete  1/1  <age>  <age>
$ sh job retried false 'backoffLimit: 1'
> kubectl wait job/retried --for=condition=Failed --timeout=55s
  job.batch/retried created
  job.batch/retried condition met
$ sh status retried; kubectl get pods -l job-name=retried
  succeeded= failed=2 indexes=/
  FailureTarget BackoffLimitExceeded: Job has reached the specified backoff limit
  Failed BackoffLimitExceeded: Job has reached the specified backoff limit
  NAME  READY  STATUS  RESTARTS  AGE
  retried-<random>  0/1  Error  0  <age>
  retried-<random>  0/1  Error  0  <age>
$ sh job foreign true 'managedBy: example.com/queue'
  job.batch/foreign created
~ kubectl get job foreign -o jsonpath='{.status}{"\n"}'; kubectl get pods -l job-name=foreign
  {}
  No resources found in default namespace.
$ sh job picky true 'selector: {matchLabels: {app: mine}}' 2>&1 | grep -o '`selector` not auto-generated'
  `selector` not auto-generated
