package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassplane/sim/images"
)

func TestRegistryKnowsPlausibleTags(t *testing.T) {
	for want, names := range map[error]string{
		nil:                    "nginx nginx:1.7.9 nginx:1.29-alpine nginx:stable-alpine3.20 redis:7 busybox:1.28 ubuntu:24.04 myapp:v3 my-api:9000",
		images.ErrNoTag:        "nginx:1.91 nginx:sometag redis:99 example.com/shop:does-not-exist",
		images.ErrNoRepository: "ngnix nginxx busbox postgress",
	} {
		for name := range strings.FieldsSeq(names) {
			ref, _ := images.Parse(name)
			if _, err := (images.Catalog{}).Find(ref); err != want {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
	}
}

func TestDeclaredImagesFilesAndLogsSurviveARestore(t *testing.T) {
	c := newCluster(t)
	wantWithin(t, "a bad image", c.AddImages("[{names: [shop], prots: [1]}]"), `image 1: json: unknown field "prots"`)
	if err := c.AddImages(`[{names: [shop], from: my-app, tags: [v1], servers: {my-app: {pages: {/cart: {body: empty}}}}}]`); err != nil {
		t.Fatal(err)
	}
	c.apply(workerPod("app", "containers: [{name: shop, image: 'shop:v1'}, "+scripted("echo began; while true; do date >> /tmp/ticks; sleep 5; done")+"]"))
	c.run(time.Minute)
	c.inContainer("app", "shop", "echo kept > note")

	restored := &testCluster{restoreCopy(t, c), t}
	seq := restored.Trace().Seq()
	restored.run(time.Minute)
	wantText(t, "new steps", restored.Trace().Seq()-seq, "0")
	wantText(t, "get", restored.podRow("app"), "2/2 Running 0")
	wantText(t, "the log", restored.logOf("app", "main"), "began\n")
	wantText(t, "the file and the page", restored.inContainer("app", "shop", "cat /app/note; curl -s localhost:8080/cart"), "kept\nempty")
	wantText(t, "ticks", restored.inContainer("app", "main", "grep -c . /tmp/ticks"), "25\n")
}

func TestForkRunsItsOwnScripts(t *testing.T) {
	c := runningPod(t, "containers: ["+scripted("i=0; while true; do i=$((i+1)); echo $i; echo $i > /tmp/i; sleep 1; done")+"]", 10*time.Second)
	fork, before := &testCluster{c.Fork(), t}, c.logOf("app", "main")
	c.run(time.Minute)
	wantText(t, "the fork's log, meanwhile", fork.logOf("app", "main"), before)
	wantText(t, "the fork's file", fork.inContainer("app", "main", "cat /tmp/i"), fmt.Sprintln(strings.Count(before, "\n")))
	fork.run(time.Minute)
	wantText(t, "the fork's log, later", fork.logOf("app", "main"), c.logOf("app", "main"))
}

func TestOnlyWholeVolumesFollowTheirConfigMap(t *testing.T) {
	c := newCluster(t)
	c.apply(settingsMap + "\n" + workerPod("app", `volumes: [{name: config, configMap: {name: settings}}], containers: [{name: main, image: busybox,
		command: [sh, -c, "echo $(BOTH); sleep infinity"],
		env: [{name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}},
			{name: BOTH, value: "$(MODE)@$(NODE)"}],
		volumeMounts: [{name: config, mountPath: /config}, {name: config, mountPath: /etc/mode, subPath: mode}]}]`))
	c.run(time.Minute)
	wantText(t, "the log", c.logOf("app", "main"), "fast@worker-1\n")
	c.apply(strings.Replace(settingsMap, "fast", "slow", 1))
	c.run(time.Minute)
	wantText(t, "volume, subPath and variables", c.inContainer("app", "main", "echo $(cat /config/mode) $(cat /etc/mode) $MODE $KUBERNETES_SERVICE_PORT"), "slow fast fast 443\n")
	wantWithin(t, "a write", c.inContainer("app", "main", "echo x > /config/mode"), "Read-only file system")
}

func TestOnlyAClaimOutlivesItsPod(t *testing.T) {
	c := newCluster(t)
	pod := strings.Replace(workerPod("app", `volumes: [{name: data, persistentVolumeClaim: {claimName: app}}, {name: scratch, emptyDir: {}}], containers: [`+
		scripted("echo run | tee -a /data/runs /scratch/runs /tmp/runs; sleep 40", "volumeMounts: [{name: data, mountPath: /data}, {name: scratch, mountPath: /scratch}]")+"]"),
		"nodeName: worker-1,", "", 1)
	const count = "echo $(grep -c . /data/runs) $(grep -c . /scratch/runs) $(grep -c . /tmp/runs)"
	c.apply(claimManifest("1Gi") + "\n" + pod)
	c.run(time.Minute)
	wantText(t, "after a restart", c.inContainer("app", "main", count), "2 2 1\n")
	deleteKey(c, podKey("app"))
	c.run(time.Minute)
	c.apply(pod)
	c.run(20 * time.Second)
	wantText(t, "in a new pod", c.inContainer("app", "main", count), "3 1 1\n")
}

func TestMountedTokenIsTheServiceAccounts(t *testing.T) {
	c := runningPod(t, plainNginx, time.Minute)
	got := c.inContainer("app", "main", `cd /var/run/secrets/kubernetes.io/serviceaccount
		curl -s --cacert ca.crt -H "Authorization: Bearer $(cat token)" https://kubernetes.default/api/v1/namespaces/$(cat namespace)/pods`)
	wantWithin(t, "the answer", got, `system:serviceaccount:default:default\" cannot list resource`)
}

func TestGreedyContainersUseOnlyTheirOwnBudget(t *testing.T) {
	c := newCluster(t)
	for name, script := range map[string]string{
		"spins":  "while true; do :; done",
		"forks":  "f() { f | f & }; f; wait",
		"floods": "while true; do seq 1 5000; done",
		"fills":  "echo x > /tmp/a; while cat /tmp/a /tmp/a >> /tmp/a; do :; done; sleep infinity",
		"ticks":  "while true; do echo tick; sleep 1; done",
	} {
		c.apply(workerPod(name, "containers: ["+scripted(script)+"]"))
	}
	c.run(time.Minute)
	if ticks := strings.Count(c.logOf("ticks", "main"), "tick"); ticks < 55 {
		t.Errorf("the modest container ticked %d times in a minute", ticks)
	}
	if size := len(c.logOf("floods", "main")); size == 0 || size > 128<<10 {
		t.Errorf("the flooded log has %d bytes", size)
	}
	wantWithin(t, "the full disk", c.logOf("fills", "main"), "No space left on device")
	wantText(t, "the spinner's millicores", c.Runtime().Usage(c.podNamed("spins"))[0].CPU, "1000")
}
