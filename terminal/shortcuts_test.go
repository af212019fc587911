package terminal

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// With -v, a worker takes no shortcut: kubectl does its own discovery and reads OpenAPI whole.
func (s *student) sameAsPlainKubectl(command string) string {
	s.t.Helper()
	plain := s.expect(command+" -v=6 2>/dev/null", 0)
	s.exactly(command+" 2>/dev/null", plain)
	return plain
}

func TestACommandBuiltAloneIsAsInKubectlsOwnTree(t *testing.T) {
	s := newStudent(t, confined)
	for name := range strings.FieldsSeq("annotate apply create delete describe exec expose get label logs patch rollout run scale set wait") {
		s.exactly("kubectl "+name+" --help", s.expect("kubectl help "+name, 0, "Usage:"))
	}
	everyGlobalFlag := "kubectl get --help"
	for _, flag := range regexp.MustCompile(`(?m) (--[a-z-]+=).*:$`).FindAllStringSubmatch(s.expect("kubectl options", 0, "--profile="), -1) {
		everyGlobalFlag += " " + flag[1] + "0"
	}
	s.expect(everyGlobalFlag, 0, "Display one or many resources")

	// -v=00 says nothing more, but has the whole tree built.
	s.write("web.yaml", deployment)
	for _, args := range []string{
		"get --nonsense", "get", "rollout nonsense", "apply", "-n get create configmap delete --dry-run=client -o yaml", "explain set",
		"get endpoints -o name --warnings-as-errors", "get pods --profile=cpu", "apply -f web.yaml --dry_run=server", "apply -f web.yaml --token=wrong",
	} {
		whole, status := s.run("kubectl -v=00 " + args)
		if alone := s.expect("kubectl "+args, status); alone != whole {
			t.Errorf("kubectl %s printed\n%s--- and in the whole tree\n%s", args, alone, whole)
		}
	}
}

func TestDiscoveryIsAsKubectlsOwnAndOfOneCluster(t *testing.T) {
	pool := newPool(t, Options{Workers: 1})
	s, other := newStudent(t, pool), newStudent(t, pool)
	s.write("web.yaml", deployment)
	s.write("crd.yaml", `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec: {group: example.org, scope: Namespaced, names: {plural: widgets, kind: Widget, shortNames: [wd]},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`)
	s.expect("kubectl get wd", 1, `the server doesn't have a resource type "wd"`)
	s.expect("kubectl apply -f crd.yaml -f web.yaml && kubectl rollout status deploy/web && kubectl wait --for=condition=Established -f crd.yaml", 0)
	s.expect("kubectl get wd", 0, "No resources found")
	other.expect("kubectl get wd", 1, `the server doesn't have a resource type "wd"`)
	for _, command := range []string{"kubectl api-resources -o wide", "kubectl api-versions", "kubectl get all,ev -o name"} {
		s.sameAsPlainKubectl(command)
	}
}

func TestAbridgedOpenAPIGivesKubectlsOwnPatches(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	some := func(choices ...string) string {
		dice.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		return strings.Join(choices[:1+dice.IntN(len(choices))], ", ")
	}
	one := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	manifests := func() string {
		metadata := fmt.Sprintf("metadata: {name: web, labels: {%s}, finalizers: [%s]}", some("a: b", "c: d"), some("example.org/a", "example.org/b", "example.org/c"))
		template := fmt.Sprintf(`template: {metadata: {labels: {app: web}}, spec: {restartPolicy: %%s, tolerations: [%s], volumes: [{name: data, %s}],
    containers: [{name: web, image: nginx, args: [%s], env: [%s], ports: [%s], resources: {limits: {%s}}}]}}`,
			some("{key: a}", "{key: b}"), one("emptyDir: {}", "configMap: {name: a, items: [{key: a, path: a}]}", "secret: {secretName: a}"), some("a", "b"),
			some("{name: A, value: a}", "{name: B, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}", "{name: C}"),
			some("{containerPort: 80}", "{containerPort: 81, name: other}"), some("cpu: 100m", "memory: 1Gi"))
		return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
%[1]s
spec: {replicas: 0, selector: {matchLabels: {app: web}}, paused: true, strategy: {%s}, %s}
---
apiVersion: batch/v1
kind: CronJob
%[1]s
spec: {schedule: "@yearly", jobTemplate: {spec: {%[4]s}}}
---
apiVersion: v1
kind: Service
%[1]s
spec: {ports: [%[5]s]}
`, metadata, one("type: Recreate", "type: RollingUpdate, rollingUpdate: {maxSurge: 2}"), fmt.Sprintf(template, "Always"), fmt.Sprintf(template, "Never"),
			some("{name: a, port: 1}", "{name: b, port: 2, targetPort: web}", "{name: c, port: 3}"))
	}
	s := newStudent(t, confined)
	for range 4 {
		s.write("web.yaml", manifests())
		s.expect("kubectl apply -f web.yaml && kubectl set env deployment/web cronjob/web KEPT=1", 0)
		s.write("web.yaml", manifests())
		const shown = `-o jsonpath='{range .items[*]}{.metadata.labels}{.metadata.finalizers}{.spec}{end}'`
		if patched := s.sameAsPlainKubectl("kubectl apply -f web.yaml --dry-run=server " + shown); strings.Count(patched, "KEPT") != 2 {
			t.Errorf("lists were not merged: %s", patched)
		}
	}
}
