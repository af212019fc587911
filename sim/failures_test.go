package sim_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

// podFailure is a pod that its manifest breaks. The cure is another object, or else a new pod with one edit.
type podFailure struct {
	spec            string
	row, event, log string
	add             string
	edit            [2]string
}

const (
	settingsMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: fast}}"
	plainNginx  = "containers: [{name: main, image: nginx}]"
)

var podFailures = map[string]podFailure{
	"missing volume source": {
		spec: "volumes: [{name: config, configMap: {name: settings}}], " + plainNginx,
		row:  "0/1 ContainerCreating 0", event: `MountVolume.SetUp failed for volume "config" : configmap "settings" not found`, add: settingsMap,
	},
	"misspelt image": {
		spec: "containers: [{name: main, image: ngnix}]",
		row:  "0/1 ImagePullBackOff 0", event: "repository does not exist or may require authorization", edit: [2]string{"ngnix", "nginx"},
	},
	"tag out of range": {
		spec: "containers: [{name: main, image: 'nginx:1.161'}]",
		row:  "0/1 ImagePullBackOff 0", event: "Error: ErrImagePull", edit: [2]string{"1.161", "1.16.1"},
	},
	"private image": {
		spec: "imagePullSecrets: [{name: login}], containers: [{name: main, image: 'registry.example.com/private/my-app:1.0'}]",
		row:  "0/1 ImagePullBackOff 0", event: "Unable to retrieve some image pull secrets (login)",
		add: `{apiVersion: v1, kind: Secret, metadata: {name: login}, type: kubernetes.io/dockerconfigjson, ` +
			`stringData: {.dockerconfigjson: '{"auths":{"registry.example.com":{"username":"student","password":"glassplane"}}}'}}`,
	},
	"missing variable": {
		spec: "containers: [{name: main, image: nginx, env: [{name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}]}]",
		row:  "0/1 CreateContainerConfigError 0", event: `Error: configmap "settings" not found`, add: settingsMap,
	},
	"root image": {
		spec: "securityContext: {runAsNonRoot: true}, " + plainNginx,
		row:  "0/1 CreateContainerConfigError 0", event: "image will run as root", edit: [2]string{"nginx", "nginxinc/nginx-unprivileged"},
	},
	"init container waits": {
		spec: "initContainers: [" + scripted("until nslookup db.default.svc.cluster.local; do echo waiting; sleep 2; done") + "], containers: [{name: web, image: nginx}]",
		row:  "0/1 Init:0/1 0", log: "waiting", add: "{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}",
	},
	"init container fails": {
		spec: "initContainers: [" + scripted("echo no schema; exit 3") + "], containers: [{name: web, image: nginx}]",
		row:  "0/1 Init:CrashLoopBackOff 3", log: "no schema", edit: [2]string{"exit 3", "exit 0"},
	},
	"script exits": {
		spec: "containers: [" + scripted("sleep 1; exit 1") + "]",
		row:  "0/1 CrashLoopBackOff 3", event: "Back-off restarting failed container main in pod app_default", edit: [2]string{"sleep 1;", "sleep infinity;"},
	},
	"required variable": {
		spec: "containers: [{name: main, image: postgres, env: [{name: PASSWORD, value: x}]}]",
		row:  "0/1 CrashLoopBackOff 3", log: "You must specify POSTGRES_PASSWORD", edit: [2]string{"PASSWORD", "POSTGRES_PASSWORD"},
	},
	"no such command": {
		spec: "containers: [{name: main, image: busybox, command: [bash, -c, sleep infinity]}]",
		row:  "0/1 CrashLoopBackOff 3", event: `exec: "bash": executable file not found in $PATH`, edit: [2]string{"bash", "sh"},
	},
	"port taken": {
		spec: "containers: [{name: first, image: httpd}, {name: main, image: nginx}]",
		row:  "1/2 CrashLoopBackOff 3", log: "bind() to 0.0.0.0:80 failed (98: Address already in use)", edit: [2]string{"httpd", "redis"},
	},
	"read-only root": {
		spec: "volumes: [{name: cache, emptyDir: {}}], containers: [{name: main, image: nginx, securityContext: {readOnlyRootFilesystem: true}, volumeMounts: []}]",
		row:  "0/1 CrashLoopBackOff 3", log: "(30: Read-only file system)", edit: [2]string{"[]", "[{name: cache, mountPath: /var/cache/nginx}]"},
	},
	"out of memory": {
		spec: "restartPolicy: Never, containers: [{name: main, image: polinux/stress, command: [stress, --vm, '1', --vm-bytes, 250M], resources: {limits: {memory: 100Mi}}}]",
		row:  "0/1 OOMKilled 0", edit: [2]string{"100Mi", "300Mi"},
	},
	"liveness command": {
		spec: "terminationGracePeriodSeconds: 5, containers: [" + scripted("touch /tmp/ok; sleep 30; rm /tmp/ok; sleep 600", "livenessProbe: {exec: {command: [cat, /tmp/ok]}, periodSeconds: 5}") + "]",
		row:  "1/1 Running 1", event: "Container main failed liveness probe, will be restarted", edit: [2]string{"rm /tmp/ok;", ""},
	},
	"slow start": {
		spec: "containers: [{name: main, image: 'my-app:slow', livenessProbe: {httpGet: {path: /healthz, port: 8080}}}]",
		row:  "1/1 Running 2", event: `:8080/healthz": dial tcp 10.244.1.2:8080: connect: connection refused`,
		edit: [2]string{"livenessProbe", "startupProbe: {tcpSocket: {port: 8080}, failureThreshold: 30}, livenessProbe"},
	},
	"wrong readiness path": {
		spec: "containers: [{name: main, image: nginx, readinessProbe: {httpGet: {path: /healthz, port: 80}}}]",
		row:  "0/1 Running 0", event: "Readiness probe failed: HTTP probe failed with statuscode: 404", log: `"GET /healthz HTTP/1.1" 404`, edit: [2]string{"/healthz", "/"},
	},
	"postStart fails": {
		spec: "containers: [{name: main, image: nginx, lifecycle: {postStart: {exec: {command: [ls, /nowhere]}}}}]",
		row:  "0/1 CrashLoopBackOff 3", event: "PostStartHook failed", edit: [2]string{"/nowhere", "/tmp"},
	},
}

func TestPodsFailForACauseAndRecover(t *testing.T) {
	for name, failure := range podFailures {
		t.Run(name, func(t *testing.T) {
			c := runningPod(t, failure.spec, time.Minute)
			wantText(t, "get", c.podRow("app"), failure.row)
			var events []string
			for _, event := range store.List[*corev1.Event](c.Store(), "default") {
				events = append(events, event.Message)
			}
			wantWithin(t, "describe", events, failure.event)
			wantWithin(t, "logs", c.logOf("app", "main"), failure.log)

			if failure.add == "" {
				deleteKey(c, podKey("app"))
				c.run(time.Minute)
			}
			c.apply(cmp.Or(failure.add, workerPod("app", strings.Replace(failure.spec, failure.edit[0], failure.edit[1], 1))))
			c.run(3 * time.Minute)
			containers := failure.row[2:3]
			wantText(t, "get, once it is fixed", c.podRow("app"), containers+"/"+containers+" Running 0")
		})
	}
}

func TestNewImageEndsACrashLoopAtOnce(t *testing.T) {
	c := runningPod(t, "containers: [{name: main, image: 'my-app:broken'}]", time.Minute)
	wantWithin(t, "the log before", c.Runtime().Container(c.podNamed("app"), "main").Previous, "panic")
	patchKey(c, podKey("app"), `{"spec":{"containers":[{"name":"main","image":"my-app:v2"}]}}`)
	c.run(5 * time.Second)
	wantText(t, "get", c.podRow("app"), "1/1 Running 4")
	wantText(t, "its page", c.inContainer("app", "main", "curl -s localhost:8080"), "Hello from my-app v2 on app\n")
}

func TestFinalizerKeepsAStoppedPod(t *testing.T) {
	c := runningPod(t, plainNginx, time.Minute)
	patchKey(c, podKey("app"), `{"metadata":{"finalizers":["example.com/hold"]}}`)
	deleteKey(c, podKey("app"))
	c.run(time.Hour)
	wantWithin(t, "logs", c.logOf("app", "main"), "shutting down")
	patchKey(c, podKey("app"), `{"metadata":{"finalizers":null}}`)
	c.run(time.Second)
	wantText(t, "pods", len(appPods(c)), "0")
}
