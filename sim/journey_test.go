package sim_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const journey = `
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      initContainers: [{name: setup, image: "busybox:1.36", command: [sh, -c, "sleep 1"]}]
      containers: [{name: web, image: "nginx:1.27", readinessProbe: {httpGet: {port: 80}, initialDelaySeconds: 2}}]
`

func (c *testCluster) operate(verb, target string) {
	c.t.Helper()
	if err := c.Operate(verb, target); err != nil {
		c.t.Fatalf("%s %s: %v", verb, target, err)
	}
}

func (c *testCluster) restored() *testCluster {
	c.t.Helper()
	data, err := c.Snapshot().Encode()
	if err != nil {
		c.t.Fatal(err)
	}
	restored, err := sim.Restore(data, sim.Limits{})
	if err != nil {
		c.t.Fatal(err)
	}
	return &testCluster{restored, c.t}
}

func (c *testCluster) lastSteps(count int64) string {
	var text strings.Builder
	for _, step := range c.Trace().After(c.Trace().Seq() - count) {
		fmt.Fprintf(&text, "%s %s: %s\n", step.Time.Format(time.TimeOnly), step.Actor, step.Summary)
	}
	return text.String()
}

// send makes an HTTP request as the admin. Headers come in pairs, and can replace the defaults.
func (c *testCluster) send(method, path, body string, headers ...string) (code int, reply string) {
	r := httptest.NewRequest(method, path, nil)
	r.Header.Set("Authorization", "Bearer "+c.AdminToken())
	r.Header.Set("Content-Type", "application/yaml")
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	answer := c.Serve(nil, r, []byte(body), nil)
	return answer.Code, answer.Body.String()
}

func TestEveryStepOfAnApplyLeadsBackToTheCommand(t *testing.T) {
	c := newCluster(t)
	service, deployment, _ := strings.Cut(journey, "---")
	c.apply(service)
	c.run(time.Second)
	began := c.Trace().Seq()
	if code, reply := c.send(http.MethodPost, "/apis/apps/v1/namespaces/default/deployments", deployment,
		"Kubectl-Session", "one", "Glassplane-Command", "kubectl+apply+-f+web.yaml"); code != http.StatusCreated {
		t.Fatal(reply)
	}
	c.run(time.Minute)

	steps := c.Trace().After(began)
	wantText(t, "the command", steps[0].Command, "kubectl apply -f web.yaml")
	var proxies []string
	var last *trace.Step
	for _, step := range steps {
		if step.Root != steps[0].Seq {
			t.Errorf("step %d (%s) has the root %d", step.Seq, step.Summary, step.Root)
		}
		if step.Actor == "kube-proxy" {
			proxies, last = append(proxies, step.Node), step
		}
	}
	slices.Sort(proxies)
	wantText(t, "the nodes that got rules", slices.Compact(proxies), "[control-plane worker-1 worker-2 worker-3]")

	var chain []string
	for step := last; step != nil; step = c.Trace().Step(step.Cause) {
		if step.Actor == "kubelet" {
			chain = append(chain, step.Action)
		} else {
			chain = append(chain, step.Actor)
		}
	}
	slices.Reverse(chain)
	wantText(t, "the chain of causes", slices.Compact(chain), "[kubectl apiserver deployment-controller replicaset-controller scheduler "+
		"MountVolumes RunPodSandbox PullImage StartInitContainer ContainerExited PullImage StartContainer Probe endpointslice-controller kube-proxy]")
}

func TestRefusedRequestStopsAtItsStageAndStoresNothing(t *testing.T) {
	const (
		pods    = "/api/v1/namespaces/default/pods"
		pod     = `{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {%s containers: [{name: web, image: nginx}]}}`
		through = "authentication authorization "
	)
	good := fmt.Sprintf(pod, "web", "")
	for name, test := range map[string]struct {
		path, body string
		headers    []string
		code       int
		stages     string
	}{
		"bad token":        {pods, good, []string{"Authorization", "Bearer nonsense"}, 401, "authentication"},
		"no token":         {pods, good, []string{"Authorization", ""}, 403, "authentication authorization"},
		"no role":          {pods, good, []string{"Impersonate-User", "jane"}, 403, "authentication authorization"},
		"misspelt field":   {pods + "?fieldValidation=Strict", fmt.Sprintf(pod, "web", "nodeNaem: x,"), nil, 400, through + "validation"},
		"missing account":  {pods, fmt.Sprintf(pod, "web", "serviceAccountName: nobody,"), nil, 403, through + "mutating-admission"},
		"invalid":          {pods, fmt.Sprintf(pod, "Web", ""), nil, 422, through + "mutating-admission validation"},
		"pod security":     {"/api/v1/namespaces/strict/pods", good, nil, 403, through + "mutating-admission validation validating-admission"},
		"taken name":       {pods, fmt.Sprintf(pod, "taken", ""), nil, 409, through + "mutating-admission validation validating-admission etcd"},
		"too big to send":  {pods, strings.Repeat(" ", 3<<20+1), nil, 413, through + "validation"},
		"too big to store": {pods, fmt.Sprintf(pod, "web", "initContainers: [{name: a, image: b, args: ["+strings.Repeat("x", 2<<20)+"]}],"), nil, 500, through + "mutating-admission validation validating-admission etcd"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.apply(fmt.Sprintf(pod, "taken", "") + "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}")
			c.run(time.Minute)
			revision := c.Store().Revision()
			code, _ := c.send(http.MethodPost, test.path, test.body, test.headers...)
			wantText(t, "the code", code, fmt.Sprint(test.code))
			wantText(t, "the revision", c.Store().Revision(), fmt.Sprint(revision))

			step := c.Trace().Step(c.Trace().Seq())
			var reached []string
			for i, stage := range step.Requests[0].Stages {
				if reached = append(reached, stage.Name); stage.Refused != (i == len(step.Requests[0].Stages)-1) {
					t.Errorf("%s has Refused = %v", stage.Name, stage.Refused)
				}
			}
			wantText(t, "the stages", strings.Join(reached, " "), test.stages)
			wantText(t, "the action", step.Action, "Refuse")
		})
	}
}

func TestTimesAreSimulatedAndAgesAreRight(t *testing.T) {
	c := newCluster(t)
	c.apply(journey)
	c.run(3 * time.Hour)
	for _, pod := range store.List[*corev1.Pod](c.Store(), "default") {
		times := []time.Time{pod.CreationTimestamp.Time}
		for _, manager := range pod.ManagedFields {
			times = append(times, manager.Time.Time)
		}
		for _, condition := range pod.Status.Conditions {
			times = append(times, condition.LastTransitionTime.Time)
		}
		for _, at := range times {
			if at.Before(testStart) || at.After(testStart.Add(time.Minute)) {
				t.Errorf("%s carries the time %v", pod.Name, at)
			}
		}
	}
	const path = "/api/v1/namespaces/default/services/web"
	if _, table := c.send(http.MethodGet, path, "", "Accept", "application/json;as=Table;v=v1;g=meta.k8s.io"); !strings.Contains(table, `"3h"`) {
		t.Errorf("the table does not give an age of 3h: %s", table)
	}
	if _, object := c.send(http.MethodGet, path, ""); !strings.Contains(object, `"creationTimestamp":"2030-03-04T12:00:00Z"`) {
		t.Errorf("the object does not carry simulated time: %s", object)
	}
	if _, events := c.send(http.MethodGet, "/api/v1/events", ""); !strings.Contains(events, `"items":[]`) {
		t.Errorf("events outlived their hour: %.300s", events)
	}
}

func TestKindThatNothingActsOnSaysSo(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: lock}}`)
	c.apply(`{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}`)
	steps := c.Trace().After(0)
	wantText(t, "the Lease's notes", steps[0].Notes, "[Nothing in this sandbox acts on the kind Lease. It is validated and stored, and that is all.]")
	wantText(t, "the Service's notes", steps[1].Notes, "[]")
}

func TestLimitsAreRefusedAsTheSandboxs(t *testing.T) {
	for want, test := range map[string]struct {
		limits   sim.Limits
		manifest string
	}{
		"12 pods":  {sim.Limits{Pods: 12}, `{apiVersion: v1, kind: Pod, metadata: {name: n%d}, spec: {containers: [{name: a, image: nginx}]}}`},
		"5 nodes":  {sim.Limits{Nodes: 5}, `{apiVersion: v1, kind: Node, metadata: {name: n%d}}`},
		"1 MiB of": {sim.Limits{Bytes: 1 << 20}, `{apiVersion: v1, kind: ConfigMap, metadata: {name: n%d}, data: {a: ` + strings.Repeat("x", 300<<10) + `}}`},
		"objects":  {sim.Limits{Objects: newCluster(t).Store().Len() + 2}, `{apiVersion: v1, kind: ConfigMap, metadata: {name: n%d}}`},
	} {
		c := sim.New(sim.Options{Limits: test.limits})
		var err error
		for i := 0; i < 5 && err == nil; i++ {
			err = c.Apply(fmt.Sprintf(test.manifest, i))
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a limit of Glassplane, not of Kubernetes") {
			t.Errorf("past %s the error is %v", want, err)
		}
	}
}

func TestTokenIsGoodForOneClusterUntilItExpiresOnTheSimulatedClock(t *testing.T) {
	c, other := newCluster(t), newCluster(t)
	_, reply := c.send(http.MethodPost, "/api/v1/namespaces/default/serviceaccounts/default/token",
		`{apiVersion: authentication.k8s.io/v1, kind: TokenRequest, spec: {expirationSeconds: 600}}`)
	_, token, _ := strings.Cut(reply, `"token":"`)
	token, _, _ = strings.Cut(token, `"`)
	discover := func(c *testCluster, token string) int {
		code, _ := c.send(http.MethodGet, "/apis", "", "Authorization", "Bearer "+token)
		return code
	}
	wantText(t, "its own cluster", discover(c, token), "200")
	wantText(t, "its cluster restored", discover(c.restored(), token), "200")
	wantText(t, "another cluster", discover(other, token), "401")
	wantText(t, "another cluster's admin", discover(other, c.AdminToken()), "401")
	c.run(12 * time.Minute)
	wantText(t, "after its expiry", discover(c, token), "401")
}

func TestSecretIsReadableInEtcdUntilItIsWrittenEncrypted(t *testing.T) {
	const secret = `{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: swordfish}}`
	c := newCluster(t)
	readable := func() bool {
		entries := c.Etcd()
		i := slices.IndexFunc(entries, func(e sim.EtcdEntry) bool { return e.Path == "/registry/secrets/default/db" })
		return strings.Contains(string(entries[i].Value()), "swordfish")
	}
	c.apply(secret)
	wantText(t, "readable at first", readable(), "true")
	c.operate("start", "encryption")
	wantText(t, "readable until written again", readable(), "true")
	if err := c.Admin().Update(store.Get[*corev1.Secret](c.Store(), "default", "db").DeepCopy()); err != nil {
		t.Fatal(err)
	}
	c = c.restored()
	wantText(t, "readable once written again", readable(), "false")
	if _, dump := c.send(http.MethodGet, "/sandbox/etcd/registry/secrets/default/db", ""); !strings.Contains(dump, "|k8s:enc:aescbc:v|") {
		t.Errorf("the dump begins %.100s", dump)
	}
	if _, object := c.send(http.MethodGet, "/api/v1/namespaces/default/secrets/db", ""); !strings.Contains(object, "c3dvcmRmaXNo") {
		t.Errorf("the API no longer shows the Secret: %s", object)
	}
}
