package shell_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glassplane/sim/shell"
	"glassplane/terminal/workspace"
)

// A container runs a Process on a clock of its own, and logs each line with the second it came.
type container struct {
	files   *workspace.Workspace
	process shell.Process
	pause   shell.Pause
	elapsed time.Duration
	log     string
	resumes int
}

func (c *container) system() shell.System {
	return shell.System{
		Files: c.files, Dir: "/tmp", Env: []string{"GREETING=hello"},
		Has: func(name string) bool { return !slices.Contains([]string{"curl", "bash"}, name) },
		Programs: map[string]shell.Program{
			"server": {Run: func(c *shell.Call) int { c.Stay(); return 0 }},
			"slow":   {Run: func(c *shell.Call) int { _ = c.Sleep(3 * time.Second); return 7 }},
		},
	}
}

func start(stdinOpen bool, args ...string) *container {
	c := &container{files: workspace.New(workspace.Limits{})}
	c.process = shell.Start(c.system(), args, stdinOpen)
	c.resume()
	return c
}

func (c *container) resume() {
	var out strings.Builder
	c.process, c.pause = c.process.Resume(c.system(), stillClock{}.Now().Add(c.elapsed), &out, &out)
	c.resumes++
	for line := range strings.Lines(out.String()) {
		c.log += fmt.Sprintf("%v %s|", c.elapsed.Seconds(), strings.TrimSuffix(line, "\n"))
	}
}

// runUntil returns the log, and how the process ended if it has.
func (c *container) runUntil(limit time.Duration) string {
	for !c.pause.Exited && !c.pause.Forever && c.elapsed+c.pause.For <= limit {
		c.elapsed += c.pause.For
		c.resume()
	}
	switch {
	case c.pause.Exited:
		return fmt.Sprintf("%s%v exit %d", c.log, c.elapsed.Seconds(), c.pause.Status)
	case c.pause.Forever:
		return c.log + "stays"
	}
	return c.log
}

var scripts = map[string]string{
	"echo $GREETING; sleep 5; exit 1":                                         "0 hello|5 exit 1",
	"while true; do date +%S; sleep 4; done":                                  "0 05|4 09|8 13|",
	"for i in a b; do for j in 1 2; do sleep 1; echo $i$j; done; done":        "1 a1|2 a2|3 b1|4 b2|4 exit 0",
	"n=0; until slow && false || [ $n = 1 ]; do n=1; done; echo $n":           "6 1|6 exit 0",
	"if ! slow; then echo $?; sleep 1; fi; slow; echo $?":                     "3 0|7 7|7 exit 0",
	"f() { local x=in; sleep $1; echo $x; return 3; }; x=out; f 2; echo $x$?": "2 in|2 out3|2 exit 0",
	"x=1; (x=2; sleep 1; echo $x; exit 4); echo $x$?":                         "1 2|1 14|1 exit 0",
	"case a in a) sleep 1; echo a;& b) echo b;; esac":                         "1 a|1 b|1 exit 0",
	"seq 2 > f; while read n; do sleep 1; echo $n; done < f > g; cat g":       "2 1|2 2|2 exit 0",
	"seq 2 | while read n; do echo $n; sleep 1; done":                         "0 1|1 2|2 exit 0",
	"x=$(sleep 2; echo late); echo $x":                                        "2 late|2 exit 0",
	"set -e; sleep 1; slow; echo no":                                          "4 exit 7",
	"A=1 env B=2 /bin/sh -c 'sleep 1; eval \"sleep 1; echo $A$B\"'; echo $A":  "2 12|2 |2 exit 0",
	"timeout 3 sh -c 'while :; do sleep 2; echo on; done'; echo $?":           "2 on|3 124|3 exit 0",
	"timeout 2 server; timeout 5 sleep 1; echo $?":                            "3 0|3 exit 0",
	"echo up; server; echo no":                                                "0 up|stays",
	"sleep infinity":                                                          "stays",
	"tail -f /dev/null":                                                       "stays",
	"exec sleep 1; echo no":                                                   "1 exit 0",
	"(sleep 2; echo b) & (sleep 1; echo a) & wait; echo done":                 "1 a|2 b|2 done|2 exit 0",
	"server & p=$!; sleep 1; kill $p; wait; echo gone":                        "1 gone|1 exit 0",
	"echo a > f; (sleep 1.5; echo b >> f) & timeout 3 tail -n+1 -F f":         "0 a|2 b|3 exit 124",
	"trap 'echo bye' EXIT; sleep 1; exit 2":                                   "1 bye|1 exit 2",
	"curl x; apk add curl": "0 sh: curl: not found|" +
		"0 sh: apk: the real image has this command, but the sandbox does not simulate it|0 exit 127",
}

func TestProcessesRunOnSimulatedTime(t *testing.T) {
	for script, want := range scripts {
		if got := start(false, "sh", "-c", script).runUntil(10 * time.Second); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", script, got, want)
		}
	}
	if got := start(true, "sh").runUntil(time.Minute) + start(false, "sh").runUntil(time.Minute); got != "stays0 exit 0" {
		t.Errorf("a shell with and without an open input: %s", got)
	}
}

func TestACopyAtAnyPauseGoesOnAlike(t *testing.T) {
	for script, want := range scripts {
		for second := range 5 {
			original := start(false, "sh", "-c", script)
			original.runUntil(time.Duration(second) * time.Second)
			fork := *original
			fork.files = workspace.New(workspace.Limits{})
			for name, data := range original.files.Export() {
				if err := fork.files.Write(name, data); err != nil {
					t.Fatal(err)
				}
			}
			if a, b := original.runUntil(10*time.Second), fork.runUntil(10*time.Second); a != want || b != want {
				t.Errorf("%s, copied at %d s\noriginal %s\ncopy     %s", script, second, a, b)
			}
		}
	}
}

func TestTerminate(t *testing.T) {
	for script, want := range map[string]string{
		"sleep 100": "",
		"trap 'echo bye; exit 0' TERM; while true; do sleep 2; done": "2 bye|2 exit 0",
		"trap 'sleep 1; exit 3' SIGTERM; sleep infinity & wait":      "1 exit 3",
		"trap 'echo no' TERM; exec sleep 100":                        "",
	} {
		c := start(false, "sh", "-c", script)
		var trapped bool
		c.process, trapped = c.process.Terminate()
		c.resume()
		if got := c.runUntil(time.Minute); got != want || trapped != (want != "") {
			t.Errorf("%s\ngot  %s (trapped: %v)\nwant %s", script, got, trapped, want)
		}
	}
}

func TestARunawayProcessSpendsOnlyItsOwnBudget(t *testing.T) {
	if c := start(false, "sh", "-c", "while :; do :; done"); c.runUntil(time.Minute) != "" || !c.pause.Busy || c.resumes != 61 {
		t.Errorf("a spinning loop: %+v after %d resumes", c.pause, c.resumes)
	}
	if c := start(false, "sh", "-c", "while sleep 0.01; do :; done"); c.runUntil(time.Second) != "" || c.pause.Busy || c.resumes != 11 {
		t.Errorf("a fast loop: %+v after %d resumes", c.pause, c.resumes)
	}
	for _, script := range []string{"x=$(while :; do :; done)", "f() { f | f; }; f", "f() { f & f & }; f; wait", "f() { sleep 1; f; }; f"} {
		if got := start(false, "sh", "-c", script).runUntil(time.Hour); !strings.Contains(got, "the sandbox's limit") {
			t.Errorf("%s: %.300s", script, got)
		}
	}
}

func TestJobsAtThePrompt(t *testing.T) {
	s := newSession(t)
	defer s.Close()
	s.want("(echo up; sleep 1000) &", "up\n")
	s.want("jobs; kill %1; jobs; kill %1", "[1]   Running                 (echo up; sleep 1000) &\n"+
		"kill: %1: no such job; the sandbox's kill reaches only this shell's own\n")
	s.want("(until test -f go; do sleep 0.01; done; echo late; exit 3) & touch go; wait; echo done", "late\ndone\n")
}

func TestAttach(t *testing.T) {
	s := newSession(t)
	var screen strings.Builder
	keys := "echo typx\x7fed > file\r" + "(exit 1)\r" + "cat fi\t\r" + "read x\rfor you\r" + "for i in 1; do\recho $x; done\r" + "exit 5\recho never\r"
	status := s.Attach(t.Context(), []string{"sh", "-c", "command -v bash >/dev/null && exec bash"}, strings.NewReader(keys), &screen)
	for _, want := range []string{"student@sandbox:~$ ", "\r\ntyped\r\n", "> echo $x; done\r\nfor you\r\n"} {
		if !strings.Contains(screen.String(), want) || strings.Contains(screen.String(), "never") || status != 5 {
			t.Fatalf("status %d, and no %q in %q", status, want, screen.String())
		}
	}
}
