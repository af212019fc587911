package sim_test

import (
	"os"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

const injectedNamespace = `{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {sidecar-injection: enabled}}}`

// exampleWebhook returns a manifest of examples/webhooks, after replacing pairs of old and new text.
func exampleWebhook(t *testing.T, name string, edits ...string) string {
	t.Helper()
	data, err := os.ReadFile("../examples/webhooks/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(string(data), edits[i]) {
			t.Fatalf("%s has no %q", name, edits[i])
		}
	}
	return strings.NewReplacer(edits...).Replace(string(data))
}

func TestSidecarInjector(t *testing.T) {
	c := newCluster(t)
	c.apply(exampleWebhook(t, "sidecar-injector"))
	c.run(30 * time.Second)
	c.apply(admissionPod("plain", "", ""))
	c.apply(injectedNamespace)
	c.apply(admissionPod("web", "", ""))
	c.run(30 * time.Second)

	if plain := store.Get[*corev1.Pod](c.Store(), "default", "plain"); len(plain.Spec.Containers) != 1 {
		t.Error("a pod got a sidecar before its namespace had the label")
	}
	pod := store.Get[*corev1.Pod](c.Store(), "default", "web")
	if statuses := pod.Status.ContainerStatuses; len(statuses) != 2 || !statuses[0].Ready || !statuses[1].Ready {
		t.Fatalf("got %v, want two ready containers", statuses)
	}
	if len(pod.Spec.Containers[1].VolumeMounts) != 1 {
		t.Error("the ServiceAccount plugin did not run again for the sidecar")
	}
	wantNotes(t, c.Cluster, 0, "MutatingAdmissionWebhook asked sidecar-injector.glassplane.example (pod sidecar-injector-")
}

func TestWebhookIsReinvokedOnlyIfItAsks(t *testing.T) {
	for policy, want := range map[string]int{"Never": 1, "IfNeeded": 2} {
		c := newCluster(t)
		c.apply(exampleWebhook(t, "sidecar-injector", "sideEffects: None", "sideEffects: None\n    reinvocationPolicy: "+policy))
		c.run(30 * time.Second)
		c.apply(injectedNamespace)
		seq := c.Trace().Seq()
		c.apply(admissionPod("web", "", ""))
		if got := strings.Count(strings.Join(stageNotes(c.Cluster, seq), "\n"), "MutatingAdmissionWebhook asked"); got != want {
			t.Errorf("with %s the webhook was called %d times, want %d", policy, got, want)
		}
	}
}

func TestValidatingWebhook(t *testing.T) {
	const (
		failed   = `Internal error occurred: failed calling webhook "no-privileged.glassplane.example": failed to call webhook: `
		post     = failed + `Post "https://no-privileged.no-privileged.svc:443/validate?timeout=10s": `
		denied   = `admission webhook "no-privileged.glassplane.example" denied the request: privileged containers are not allowed: app`
		service  = "      service:\n        namespace: no-privileged\n        name: no-privileged\n        path: /validate"
		effects  = "sideEffects: None"
		injector = "glassplane/sidecar-injector"
	)
	for name, test := range map[string]struct {
		edits   []string
		refusal string
	}{
		"as shipped":      {nil, denied},
		"no ready pod":    {[]string{"replicas: 1", "replicas: 0"}, post + `no endpoints available for service "no-privileged"`},
		"ignored failure": {[]string{"replicas: 1", "replicas: 0", "failurePolicy: Fail", "failurePolicy: Ignore"}, ""},
		"no service":      {[]string{"        name: no-privileged\n", "        name: gone\n"}, `service "gone" not found`},
		"another image":   {[]string{"glassplane/no-privileged:1.0", "nginx:1.27"}, ":8443: connect: connection refused"},
		"another port":    {[]string{"targetPort: 8443", "targetPort: 80"}, ":80: connect: connection refused"},
		"no such port":    {[]string{"port: 443", "port: 80"}, post + `no service port 443 found for service "no-privileged"`},
		"a URL":           {[]string{service, "      url: https://hook.invalid/check"}, failed + `Post "https://hook.invalid/check?timeout=10s": dial tcp: lookup hook.invalid: no such host`},
		"a patch":         {[]string{"glassplane/no-privileged", injector}, "validating webhook may not return response.patch"},
		"other resources": {[]string{"[pods]", "[secrets]"}, ""},
		"other objects":   {[]string{effects, effects + "\n    objectSelector: {matchLabels: {checked: always}}"}, ""},
		"false condition": {[]string{effects, effects + "\n    matchConditions: [{name: db, expression: \"object.metadata.name == 'db'\"}]"}, ""},
		"true condition":  {[]string{effects, effects + "\n    matchConditions: [{name: web, expression: \"object.metadata.name == 'web'\"}]"}, denied},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(exampleWebhook(t, "no-privileged", test.edits...))
			c.run(30 * time.Second)
			if err := c.Apply(admissionPod("web", "", "securityContext: {privileged: true}")); test.refusal != "" {
				wantRefusal(t, err, test.refusal)
			} else if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestWebhookOnAStoppedNodeTimesOut(t *testing.T) {
	c := newCluster(t)
	c.apply(exampleWebhook(t, "no-privileged"))
	c.run(30 * time.Second)
	c.apply(admissionPod("before", "", ""))
	if err := c.Operate("stop", "node/"+store.List[*corev1.Pod](c.Store(), "no-privileged")[0].Spec.NodeName); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, c.Apply(admissionPod("after", "", "")), "context deadline exceeded")
}
