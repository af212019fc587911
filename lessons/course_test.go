package lessons_test

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"glassplane/lessons"
	"glassplane/quizzes"
)

func parseAll[T any](t testing.TB, files fs.FS, parse func(string, []byte) (T, error)) []T {
	names, err := fs.Glob(files, "*")
	if err != nil || len(names) == 0 {
		t.Fatalf("there are no files (%v)", err)
	}
	var all []T
	for _, name := range names {
		source, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := parse(name, source)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, parsed)
	}
	return all
}

func course(t testing.TB) []*lessons.Lesson { return parseAll(t, lessons.Builtin(), lessons.Parse) }

func TestLessonsAndQuestionsReferToEachOther(t *testing.T) {
	lessonIDs, questionIDs := map[string]bool{}, map[string]bool{}
	for _, lesson := range course(t) {
		if lessonIDs[lesson.ID] {
			t.Errorf("two lessons have the id %s", lesson.ID)
		}
		lessonIDs[lesson.ID] = true
	}
	for _, file := range parseAll(t, quizzes.Builtin(), quizzes.Parse) {
		for _, question := range file {
			questionIDs[question.ID] = true
			if !lessonIDs[question.Lesson] {
				t.Errorf("the question %s names the lesson %q, which does not exist", question.ID, question.Lesson)
			}
		}
	}
	for _, lesson := range course(t) {
		for _, id := range lesson.Quiz {
			if !questionIDs[id] {
				t.Errorf("the quiz of %s names the question %q, which does not exist", lesson.ID, id)
			}
		}
	}
}

// TestCommandsDoWhatTheTextSays reads each lesson from top to bottom, doing each task where it stands.
func TestCommandsDoWhatTheTextSays(t *testing.T) {
	for _, lesson := range course(t) {
		t.Run(lesson.ID, func(t *testing.T) {
			student := newStudent(t, lesson)
			for _, block := range lesson.Blocks {
				if task := block.Task; task != nil && !student.check(task).Done {
					student.solve(task)
				}
				if command := block.Command; command != nil {
					output, status := student.run(command.Script)
					if (status != 0) != command.Fails || !keepsPromise(output, command.Output) {
						t.Errorf("line %d: %s\nexited with %d and printed:\n%s\nThe text says that it fails: %v, and prints:\n%s",
							command.Line, command.Script, status, output, command.Fails, command.Output)
					}
				}
			}
		})
	}
}

// TestTasksNeedTheirSolutions skips the text, so that nothing but a task's own solution can be what solves it.
func TestTasksNeedTheirSolutions(t *testing.T) {
	for _, lesson := range course(t) {
		t.Run(lesson.ID, func(t *testing.T) {
			student := newStudent(t, lesson)
			for i, task := range lesson.Tasks {
				for _, moment := range []string{"before its solution", "once time has passed"} {
					for _, later := range lesson.Tasks[i:] {
						if student.check(later).Done {
							t.Errorf("line %d: the task %s is done %s", later.Line, later.ID, moment)
						}
					}
					student.wait()
				}
				student.solve(task)
			}
		})
	}
}

func TestTheFirstLessonRefusesNearMisses(t *testing.T) {
	lesson := course(t)[0]
	student := newStudent(t, lesson)
	for _, c := range []struct{ task, script, missing string }{
		{"apply", `kubectl apply -f deployment.yaml --dry-run=server`, "no Deployment"},
		{"apply", `sed 's/^    app: web/    app: other/' deployment.yaml | kubectl apply -f -`, "three ready endpoints"},
		{"forbidden", `kubectl auth can-i delete deployments --as=jane; kubectl get pods --token=wrong`, "No request has been refused"},
		{"replace", `kubectl delete pods -l app=web --dry-run=server; kubectl delete pods -l app=web --as=jane`, "not deleted"},
		{"roll", `kubectl set image deployment/web nginx=nginx:does-not-exist`, "does not name the image"},
		{"roll", `kubectl rollout pause deployment/web; kubectl set image deployment/web nginx=nginx:1.28`, "has not finished"},
		{"roll", `kubectl rollout resume deployment/web; kubectl scale deployment web --replicas=0`, "has not finished"},
	} {
		output, _ := student.run(c.script)
		if verdict := student.check(lesson.Task(c.task)); !strings.Contains(verdict.Missing, c.missing) {
			t.Errorf("%s\n%s%s: got %+v, want it to say %q", c.script, output, c.task, verdict, c.missing)
		}
	}
}

// keepsPromise reports whether output has the promised lines in order, whatever their spacing.
func keepsPromise(output, promise string) bool {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	var wanted []*regexp.Regexp
	for line := range strings.Lines(promise) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(squeeze(line)), regexp.QuoteMeta("..."), ".*")
		wanted = append(wanted, regexp.MustCompile("^"+pattern+"$"))
	}
	for line := range strings.Lines(output) {
		if len(wanted) > 0 && wanted[0].MatchString(squeeze(line)) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}
