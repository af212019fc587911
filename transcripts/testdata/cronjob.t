# A CronJob starts a Job when its schedule says. Winding back its last run makes one due now.
$ cat > cron.yaml <<EOF
> apiVersion: batch/v1
> kind: CronJob
> metadata: {name: yearly}
> spec:
>   schedule: "0 0 1 1 *"
>   timeZone: Etc/UTC
>   jobTemplate:
>     metadata: {labels: {report: yearly}}
>     spec:
>       template:
>         spec:
>           restartPolicy: Never
>           containers: [{name: work, image: "busybox:1.36", command: ["true"]}]
> EOF
> cat > wind <<'EOF'
> kubectl patch cronjob $1 --subresource=status --type=merge -p "{\"status\":{\"lastScheduleTime\":\"$(($(date +%Y) - 1))-06-01T00:00:00Z\"}}"
> EOF
> kubectl create -f cron.yaml -o jsonpath='{.spec.concurrencyPolicy} {.spec.suspend} {.spec.successfulJobsHistoryLimit} {.spec.failedJobsHistoryLimit}'
  Allow false 3 1
$ sed 's|Etc/UTC|Mars/Olympus|' cron.yaml | kubectl create -f -
  The CronJob "yearly" is invalid: spec.timeZone: Invalid value: "Mars/Olympus": unknown time zone Mars/Olympus
[1]
$ sed '/timeZone/d; s/"0 0/"TZ=UTC 0 0/' cron.yaml | kubectl create -f -
  The CronJob "yearly" is invalid: spec.schedule: Invalid value: "TZ=UTC 0 0 1 1 *": cannot use TZ or CRON_TZ in schedule, use timeZone field instead
[1]
$ sed 's/yearly}/a-name-that-leaves-no-room-for-the-suffix-of-each-new-job}/' cron.yaml | kubectl create -f -
  The CronJob "a-name-that-leaves-no-room-for-the-suffix-of-each-new-job" is invalid: metadata.name: Invalid value: "a-name-that-leaves-no-room-for-the-suffix-of-each-new-job": must be no more than 52 characters
[1]
$ sh wind yearly
  cronjob.batch/yearly patched
~ kubectl get jobs --show-labels | sed -E 's/-[0-9]{8}/-<minute>/'
  NAME  STATUS  COMPLETIONS  DURATION  AGE  LABELS
  yearly-<minute>  Complete  1/1  <age>  <age>  report=yearly
$ kubectl get jobs -o jsonpath='{.items[0].metadata.annotations} {.items[0].metadata.ownerReferences}'
  {"batch.kubernetes.io/cronjob-scheduled-timestamp":"<time>"} [{"apiVersion":"batch/v1","blockOwnerDeletion":true,"controller":true,"kind":"CronJob","name":"yearly","uid":"<uid>"}]
~ kubectl get cronjob yearly -o jsonpath='{.status}'
  {"lastScheduleTime":"<time>","lastSuccessfulTime":"<time>"}
~ kubectl get events --field-selector involvedObject.kind=CronJob -o jsonpath='{range .items[*]}{.reason}: {.message}{"\n"}{end}' | grep -E '^(SuccessfulCreate|SawCompletedJob)' | sed -E 's/-[0-9]{8}/-<minute>/' | sort -u
  SawCompletedJob: Saw completed job: yearly-<minute>, condition: Complete
  SuccessfulCreate: Created job yearly-<minute>
$ kubectl patch cronjob yearly -p '{"spec":{"successfulJobsHistoryLimit":0}}'
  cronjob.batch/yearly patched
~ kubectl get jobs,pods
  No resources found in default namespace.

# A suspended CronJob makes up for its missed run when it is resumed.
$ sed 's/yearly/paused/; s/timeZone: .*/suspend: true/; s/"busybox.*]}/"nginx:1.27"}/' cron.yaml | kubectl create -f -
> sh wind paused
> sleep 1; kubectl get jobs
  cronjob.batch/paused created
  cronjob.batch/paused patched
  No resources found in default namespace.
$ kubectl patch cronjob paused -p '{"spec":{"suspend":false}}'
  cronjob.batch/paused patched
~ kubectl get cronjob paused -o jsonpath='{.status.active[*].kind} {.status.active[*].name}' | sed -E 's/-[0-9]{8}/-<minute>/'
  Job paused-<minute>
