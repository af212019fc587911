package lessons_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/lessons"
	"glassplane/sim"
	"glassplane/sim/store"
)

// sample is written with ' for `, which a Go string cannot hold.
var sample = strings.ReplaceAll(`---
format: 1
id: first
title: A first pod
summary: Run one.
minutes: 5
competencies: [core-concepts]
files:
  pod.yaml: "kind: Pod"
tasks:
  - id: run
    title: Run it
    goal: Apply [the file](file:pod.yaml).
    checks:
      - that: cluster.has("Pod", "default", "web")
        missing: There is no pod.
    hints: [Use *apply*.]
    solution: kubectl apply -f pod.yaml
    debrief: It runs.
quiz: [store]
---

See [the docs][docs].

'''sh run fails
kubectl get pod <web>
'''

'''text output
... not found
'''

::task run

'''yaml
::task shown
'''

[docs]: https://example.com/
`, "'", "`")

func mustParse(t testing.TB, source string) *lessons.Lesson {
	t.Helper()
	lesson, err := lessons.Parse("l.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestTextBecomesBlocks(t *testing.T) {
	for _, source := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		lesson := mustParse(t, source)
		task := lesson.Task("run")
		want := []lessons.Block{
			{Prose: `<p>See <a href="https://example.com/" rel="noreferrer noopener" target="_blank">the docs</a>.</p>`},
			{Command: &lessons.Command{Script: "kubectl get pod <web>", Fails: true, Output: "... not found", Line: 25}},
			{Task: task},
			{Prose: "<pre><code class=\"language-yaml\">::task shown\n</code></pre>"},
		}
		if !reflect.DeepEqual(lesson.Blocks, want) {
			t.Errorf("got %+v\nwant %+v", lesson.Blocks, want)
		}
		if task.Goal != `<p>Apply <button type="button" data-open="pod.yaml">the file</button>.</p>` ||
			task.Hints[0] != "<p>Use <em>apply</em>.</p>" || task.Line != 11 || lesson.Files["pod.yaml"] != "kind: Pod" {
			t.Errorf("got the task %+v and the files %v", task, lesson.Files)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const check = `cluster.has("Pod", "default", "web")`
	for _, c := range []struct{ old, new, want string }{
		{"---\nformat", "format", `1: a lesson begins with YAML front matter`},
		{"format: 1", "format: 2", `2: format 2 needs a newer Glassplane`},
		{"title: A first pod", "titel: A first pod", `4: unknown field "titel"`},
		{"minutes: 5", "minutes: five", `6: expected a whole number`},
		{"core-concepts", "basics", `7: unknown competency "basics"`},
		{"files:\n", "files:\n  ../up.yaml: x\n", `9: "../up.yaml" is not a path inside the workspace`},
		{"::task run", "", `11: the task is not in the text`},
		{"file:pod.yaml", "file:job.yaml", `13: the link opens "job.yaml"`},
		{check, `cluster.find("Pod")`, `15: the check is not valid CEL, on its line 1: undeclared reference to 'find'`},
		{check, `cluster.list("Pod", "").size()`, `15: a check must come to true or false, not to a value of type int`},
		{"        missing: There is no pod.\n", "", `15: "missing" needs some text`},
		{"quiz: [store]", "quiz: [store, store]", `20: the quiz already has the question "store"`},
		{"[the docs][docs]", "\n[it](file:job.yaml)", `24: the link opens "job.yaml"`},
		{"text output", "text outptu", `29: after its language a code block may say`},
		{"```text output", "Then:\n\n```text output", `31: after its language a code block may say`},
		{"::task run", "::task run\n\n::task walk", `35: the front matter has no task "walk"`},
		{"::task run", "::task run\n\n::task run", `35: the task "run" is already in the text`},
		{"::task run", "::task run\n\n::quiz", `35: expected "::task ID"`},
		{"::task run", "::task run\n\n> ```sh run\n> ls\n> ```", `35: a command or task cannot be inside`},
		{"::task run", "::task run\n\n- ::task run", `35: a command or task cannot be inside`},
	} {
		_, err := lessons.Parse("l.md", []byte(strings.Replace(sample, c.old, c.new, 1)))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "l.md:"+c.want) || strings.Contains(got, "\n") {
			t.Errorf("got %s\nwant only l.md:%s", got, c.want)
		}
	}
}

func TestAuthorsCannotRunScriptOrLoadAnything(t *testing.T) {
	for markdown, want := range map[string]lessons.HTML{
		`<script>alert(1)</script>`:             ``,
		`a <b onclick="alert(1)">b</b>`:         `<p>a b</p>`,
		`a <button data-open="x">b</button>`:    `<p>a b</p>`,
		`[a](javascript:alert(1))`:              `<p>a</p>`,
		`a![b](https://example.com/pixel.png)`:  `<p>a</p>`,
		"`<pod>` & more":                        `<p><code>&lt;pod&gt;</code> &amp; more</p>`,
		`[a](file:x"onclick="alert(1))`:         `<p><button type="button" data-open="x&#34;onclick=&#34;alert(1)">a</button></p>`,
		"```x\"onclick=\"alert(1)\ntext\n```\n": "<pre><code>text\n</code></pre>",
	} {
		if got := lessons.Markdown(markdown); got != want {
			t.Errorf("%s\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, source []byte) {
		if _, err := lessons.Parse("l.md", source); err != nil && !strings.HasPrefix(err.Error(), "l.md:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func TestLessonDeclaresItsOwnImages(t *testing.T) {
	with := func(images string) string { return strings.Replace(sample, "tasks:", "images:\n"+images+"\ntasks:", 1) }
	cluster := mustParse(t, with(`  - {names: [shop], tags: ["1.10"], from: alpine, cmd: [sleep, infinity]}`)).NewCluster(sim.Options{})
	for tag, want := range map[string]corev1.PodPhase{"1.10": corev1.PodRunning, "2.0": corev1.PodPending} {
		if err := cluster.Apply(fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: v%s}, spec: {containers: [{name: shop, image: "shop:%[1]s"}]}}`, tag)); err != nil {
			t.Fatal(err)
		}
		cluster.RunFor(time.Minute)
		if got := store.Get[*corev1.Pod](cluster.Store(), "default", "v"+tag).Status.Phase; got != want {
			t.Errorf("shop:%s is %s, want %s", tag, got, want)
		}
	}
	_, err := lessons.Parse("l.md", []byte(with("  - {names: [shop], colour: red}")))
	if err == nil || !strings.HasPrefix(err.Error(), "l.md:1") || !strings.Contains(err.Error(), "colour") {
		t.Errorf("an unknown field gave %v", err)
	}
}
