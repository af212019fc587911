package lessons_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassplane/lessons"
	"glassplane/sim"
)

// taskWith returns a task with those checks, the first on line 15. Check N says "missing N".
func taskWith(t testing.TB, expressions ...string) *lessons.Task {
	var checks strings.Builder
	for i, expression := range expressions {
		fmt.Fprintf(&checks, "      - {that: %q, missing: missing %d}\n", expression, i+1)
	}
	start, end := strings.Index(sample, "      - that:"), strings.Index(sample, "    hints:")
	return mustParse(t, sample[:start]+checks.String()+sample[end:]).Tasks[0]
}

func clusterWithWeb(t testing.TB, replicas int) *sim.Cluster {
	cluster := sim.New(sim.Options{Seed: 1})
	manifests := must(lessons.Playground()).Files["deployment.yaml"]
	manifests = strings.NewReplacer("replicas: 3", fmt.Sprint("replicas: ", replicas), "250m", "10m").Replace(manifests)
	if err := cluster.Apply(manifests); err != nil {
		t.Fatal(err)
	}
	cluster.RunFor(2 * time.Minute)
	return cluster
}

func TestChecksSeeObjectsAndSteps(t *testing.T) {
	cluster := clusterWithWeb(t, 3)
	before := cluster.Trace().Seq()
	for expression, want := range map[string]bool{
		`cluster.has("Service", "default", "web")`:                                                         true,
		`cluster.has("Service", "kube-system", "web")`:                                                     false,
		`cluster.get("Node", "", "worker-1").metadata.labels.disktype == "ssd"`:                            true,
		`cluster.get("Deployment.apps", "default", "web").spec.?paused.orValue(false)`:                     false,
		`cluster.list("Pod", "default").size() == 3`:                                                       true,
		`cluster.list("Pod", "").size() == 3`:                                                              false,
		`cluster.list("Book.example.com", "").size() == 0`:                                                 true,
		`cluster.steps("scheduler", "Bind").size() == 3`:                                                   true,
		`cluster.steps("scheduler", "Bind").all(s, s.scheduling.winner.startsWith("w"))`:                   true,
		`cluster.pods("default", "app=web").size() == 3`:                                                   true,
		`cluster.pods("default", "app!=web").size() > 0`:                                                   false,
		`cluster.ready("Deployment.apps", "default", "web") && cluster.ready("Service", "default", "web")`: true,
		`cluster.ready("Deployment.apps", "default", "other")`:                                             false,
		`cluster.request("default", "app=web", "http://web/").body.contains("nginx")`:                      true,
		`cluster.request("default", "app=web", "web:81").status == 0`:                                      true,
		`cluster.request("default", "app=other", "web").status == 0`:                                       true,
		`cluster.request("http://web/").status == 200`:                                                     false,
		`cluster.can("system:kube-scheduler", "create", "pods/binding", "default")`:                        true,
		`cluster.can("system:serviceaccount:default:default", "list", "deployments.apps", "")`:             false,
		`cluster.pods("default", "").all(p, cluster.logs("default", p.metadata.name, "") != "")`:           true,
		`cluster.stopped().size() == 0 && quantity("1Gi").isGreaterThan(quantity("1G"))`:                   true,
		`cluster.steps("", "Unschedulable").size() > 0`:                                                    false,
	} {
		if verdict := taskWith(t, expression).Check(cluster); verdict.Done != want || verdict.Fault != nil {
			t.Errorf("%s: got %+v, want done: %v", expression, verdict, want)
		}
	}
	if cluster.Trace().Seq() != before {
		t.Error("the checks made steps in the student's cluster")
	}
}

func TestHealthMustLast(t *testing.T) {
	cluster := sim.New(sim.Options{Seed: 1})
	for name, command := range map[string]string{"brief": "sleep 200; exit 1", "steady": "sleep 9999"} {
		const pod = `{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {containers: [{name: app, image: busybox, command: [sh, -c, %q]}]}}`
		if err := cluster.Apply(fmt.Sprintf(pod, name, command)); err != nil {
			t.Fatal(err)
		}
	}
	cluster.RunFor(20 * time.Second)
	before := cluster.Now()
	verdict := func(pod string, lasting bool) lessons.Verdict {
		check := fmt.Sprintf(`cluster.ready("Pod", "default", %q)`+"\n        lasting: %t", pod, lasting)
		return mustParse(t, strings.Replace(sample, `cluster.has("Pod", "default", "web")`, check, 1)).Tasks[0].Check(cluster)
	}
	if !verdict("brief", false).Done || !verdict("steady", true).Done {
		t.Errorf("pods that are ready now gave %+v and %+v", verdict("brief", false), verdict("steady", true))
	}
	if got := verdict("brief", true); got.Done || !strings.Contains(got.Missing, "will not last") || !strings.Contains(got.Missing, " 3m") {
		t.Errorf("a pod that fails in three minutes gave %+v", got)
	}
	if !cluster.Now().Equal(before) {
		t.Error("looking ahead moved the student's clock")
	}
}

func TestAJudgeKnowsAVerdictOnlyWhileItStands(t *testing.T) {
	for expression, foreseeable := range map[string]bool{
		`cluster.has("Pod", "default", "web")`: true,
		`cluster.has("Pod", "default", "web") && cluster.get("Pod", "default", "web").status.phase == "Running"`: true,
		`cluster.list("Pod", "default").exists(p, p.status.phase == "Running")`:                                  true,
		`cluster.pods("default", "app=web").exists(p, p.status.phase == "Running")`:                              true,
		`cluster.ready("Pod", "default", "web")`:                                                                 true,
		`cluster.ready("Service", "default", "web")`:                                                             true,
		`cluster.steps("scheduler", "Bind").size() > 0`:                                                          true,
		`cluster.logs("default", "web", "") != ""`:                                                               false,
	} {
		var judge lessons.Judge
		task, cluster, known := taskWith(t, expression), sim.New(sim.Options{Seed: 1}), false
		for i := 0; !judge.Check(task, cluster).Done; i++ {
			if known = known || judge.Knows(task, cluster); i > 1000 {
				t.Fatalf("%s never came to hold", expression)
			}
			if i == 0 {
				if err := cluster.Apply(`{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: web, image: nginx}]}}`); err != nil {
					t.Fatal(err)
				}
			} else if cluster.Step() == nil {
				cluster.AdvanceTo(cluster.Now().Add(time.Second))
			}
			if judge.Knows(task, cluster) && task.Check(cluster).Done {
				t.Fatalf("%s came to hold, and the judge did not see it", expression)
			}
		}
		if known != foreseeable || judge.Knows(task, cluster) {
			t.Errorf("%s: known while unmet: %v, and once met: %v", expression, known, judge.Knows(task, cluster))
		}
	}
}

func TestTheFirstUnmetCheckSaysWhatIsMissing(t *testing.T) {
	task := taskWith(t, `true`, `cluster.has("Pod", "default", "web")`, `cluster.get("Pod", "default", "web").status.phase == "Running"`)
	want := lessons.Verdict{Met: 1, Checks: 3, Missing: "missing 2"}
	if got := task.Check(sim.New(sim.Options{})); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABrokenCheckIsTheLessonsFault(t *testing.T) {
	cluster := sim.New(sim.Options{})
	for expression, want := range map[string]string{
		`cluster.get("Pod", "default", "web").kind == "Pod"`:                                      "there is no Pod web",
		`cluster.get("Node", "", "worker-1").spec.colour == "red"`:                                "no such key: colour",
		`cluster.get("Node", "", "worker-1").metadata.name`:                                       "must come to true or false",
		`cluster.list("Deployment", "default").size() == 0`:                                       `there is no kind "Deployment"`,
		strings.Repeat(`cluster.list("Node", "").all(n, `, 12) + `true` + strings.Repeat(`)`, 12): "cost limit exceeded",
	} {
		verdict := taskWith(t, expression).Check(cluster)
		fault := fmt.Sprint(verdict.Fault)
		if verdict.Done || !strings.HasPrefix(fault, "l.md:15: ") || !strings.Contains(fault, want) || !strings.Contains(verdict.Missing, "the lesson's fault") {
			t.Errorf("%s: got %+v, want a fault that says %q", expression, verdict, want)
		}
	}
}

// BenchmarkCheck judges every task of the first lesson once.
func BenchmarkCheck(b *testing.B) {
	tasks := must(lessons.Builtin()).Lessons[0].Tasks
	for _, replicas := range []int{3, 150} {
		cluster := clusterWithWeb(b, replicas)
		b.Run(fmt.Sprintf("pods=%d", replicas), func(b *testing.B) {
			for b.Loop() {
				for _, task := range tasks {
					if err := task.Check(cluster).Fault; err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
